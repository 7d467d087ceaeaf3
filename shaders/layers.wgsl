// The layers that hold the stage and the props, and the passes that put all layers together.
//
// A depth buffer would give hard edges where a wall hides the line. So a layer records how much of each
// pixel is hidden, and from what depth on. The floor is never part of that, so it cannot cut a ribbon.

@group(0) @binding(4) var stage_layer: texture_2d<u32>;
@group(0) @binding(5) var prop_layer: texture_2d<u32>;
@group(0) @binding(6) var ribbon_layer: texture_2d<f32>;
@group(0) @binding(7) var halo_layer: texture_2d<f32>;
@group(0) @binding(17) var behind_layer: texture_2d<f32>;

// Something that hides `coverage` of one pixel. It reaches `thickness` to either side of `depth`.
struct Occluder {
    coverage: f32,
    depth: f32,
    thickness: f32,
}

struct Layer {
    // Premultiplied.
    color: vec4f,
    occluder: Occluder,
    floor_coverage: f32,
}

fn pack_layer(layer: Layer) -> vec4u {
    let shares = pack2x16unorm(vec2f(layer.occluder.coverage, layer.floor_coverage));
    let depths = bitcast<vec2u>(vec2f(layer.occluder.depth, layer.occluder.thickness));
    return vec4u(pack4x8unorm(layer.color), shares, depths);
}

fn load_layer(layer: texture_2d<u32>, fragment: vec2f) -> Layer {
    let texel = textureLoad(layer, vec2i(fragment), 0);
    let shares = unpack2x16unorm(texel.y);
    let depths = bitcast<vec2f>(texel.zw);
    return Layer(unpack4x8unorm(texel.x), Occluder(shares.x, depths.x, depths.y), shares.y);
}

// How much of something at `depth` is seen past `occluder`.
fn visible_past(occluder: Occluder, depth: f32) -> f32 {
    let aa_width = 2.0 * (occluder.thickness + pixel_size_at(depth));
    return 1.0 - occluder.coverage * edge_coverage(depth - occluder.depth, aa_width);
}

fn visible_past_walls(fragment: vec2f, depth: f32) -> f32 {
    return visible_past(load_layer(stage_layer, fragment).occluder, depth);
}

@fragment
fn show_stage(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    return load_layer(stage_layer, fragment.xy).color;
}

@fragment
fn show_props(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    return load_layer(prop_layer, fragment.xy).color;
}

@fragment
fn show_ribbon(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let body = textureLoad(ribbon_layer, vec2i(fragment.xy), 0);
    let halo = textureLoad(halo_layer, vec2i(fragment.xy), 0);
    return over_halo(body, halo);
}

// The same in linear light. The shadow belongs to the stage, so it is as dark in both.
@fragment
fn show_linear_ribbon(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let body = textureLoad(ribbon_layer, vec2i(fragment.xy), 0);
    let halo = textureLoad(halo_layer, vec2i(fragment.xy), 0);
    let behind = linear_from_srgb(mix(textureLoad(behind_layer, vec2i(fragment.xy), 0), SHADOW, halo.a).rgb);
    let lit = halo.rgb + behind * (1.0 - brightest(halo.rgb) * ribbon.glow_alpha);
    return vec4f(srgb_from_linear(body.rgb + lit * (1.0 - body.a * ribbon.blend_alpha)), 1.0);
}

// The ribbon alone, in sRGB with straight alpha.
@fragment
fn show_ribbon_alone(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let body = textureLoad(ribbon_layer, vec2i(fragment.xy), 0);
    let straight = body.rgb / max(body.a, TINY);
    let color = select(straight, srgb_from_linear(straight), ribbon.is_linear == 1u);
    return select(vec4f(), vec4f(color, body.a), body.a >= 0.5 / 255.0);
}
