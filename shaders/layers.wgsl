// The layers that hold the stage and the props, and the passes that put all layers together.
//
// A depth buffer would give hard edges where a wall hides the line. So a layer records how much of each
// pixel is hidden, and from what depth on. A flat floor is never part of that, so it cannot cut a ribbon.

@group(0) @binding(4) var wall_layer: texture_2d<u32>;
@group(0) @binding(5) var prop_layer: texture_2d<u32>;
@group(0) @binding(6) var ribbon_layer: texture_2d<f32>;
@group(0) @binding(7) var halo_layer: texture_2d<f32>;
@group(0) @binding(17) var behind_layer: texture_2d<f32>;
// Only drawn and read if there are hills.
@group(0) @binding(24) var ground_layer: texture_2d<u32>;

// Something that hides `coverage` of one pixel. It reaches `thickness` to either side of `depth`.
struct Occluder {
    coverage: f32,
    depth: f32,
    thickness: f32,
}

// The thickness keeps only its upper half, which leaves a byte for the coverage and one for an `extra` from 0 to 1.
// For walls that is how much of the pixel shows the floor, and for the ground how fast it rises against the ray.
fn pack_occluder(occluder: Occluder, extra: f32) -> vec2u {
    let bytes = vec2u(saturate(vec2f(occluder.coverage, extra)) * 255.0 + 0.5);
    let thickness = bitcast<u32>(occluder.thickness) & 0xffff0000u;
    return vec2u(bitcast<u32>(occluder.depth), thickness | (bytes.y << 8u) | bytes.x);
}

fn occluder_in(layer: texture_2d<u32>, fragment: vec2f) -> Occluder {
    let texel = textureLoad(layer, vec2i(fragment), 0);
    return Occluder(f32(texel.y & 255u) / 255.0, bitcast<f32>(texel.x), bitcast<f32>(texel.y & 0xffff0000u));
}

fn extra_in(layer: texture_2d<u32>, fragment: vec2f) -> f32 {
    return f32((textureLoad(layer, vec2i(fragment), 0).y >> 8u) & 255u) / 255.0;
}

// How much of a pixel shows the floor.
fn open_floor_at(fragment: vec2f) -> f32 {
    return extra_in(wall_layer, fragment);
}

// The depth of the ground in a pixel. Where it shows no hill, that of the level plane at `height`.
fn ground_depth(fragment: vec2f, ray: Ray, height: f32) -> f32 {
    let ground = occluder_in(ground_layer, fragment);
    return select(depth_at_height(ray, height), ground.depth, HAS_GROUND && ground.coverage > 0.0);
}

// The props in one pixel.
struct PropPixel {
    // Premultiplied.
    color: vec4f,
    depth: f32,
}

fn pack_props(props: PropPixel) -> vec2u {
    return vec2u(pack4x8unorm(props.color), bitcast<u32>(props.depth));
}

fn props_at(fragment: vec2f) -> PropPixel {
    let texel = textureLoad(prop_layer, vec2i(fragment), 0);
    return PropPixel(unpack4x8unorm(texel.x), bitcast<f32>(texel.y));
}

// How much of something at `depth` is seen past `occluder`.
fn visible_past(occluder: Occluder, depth: f32) -> f32 {
    let aa_width = 2.0 * (occluder.thickness + pixel_size_at(depth));
    return 1.0 - occluder.coverage * edge_coverage(depth - occluder.depth, aa_width);
}

// How much of something at `depth` is seen past the walls and the hills. It may lie `sunk` tiles deep in the ground
// and still show, so that the ground under a line does not cut its edge or its glow.
fn visible_past_stage(fragment: vec2f, depth: f32, sunk: f32) -> f32 {
    let walls = occluder_in(wall_layer, fragment);
    if !HAS_GROUND {
        return visible_past(walls, depth);
    }
    var ground = occluder_in(ground_layer, fragment);
    let sinking = max(extra_in(ground_layer, fragment) - ray_through(fragment).step.y, 0.2);
    // Distant ground is up to two pixels too high.
    let slack = (sunk + 0.02 + 2.0 * pixel_size_at(depth)) / sinking;
    ground.depth += 1.25 * slack;
    ground.thickness += 0.25 * slack;
    return saturate(visible_past(walls, depth) + visible_past(ground, depth) - 1.0);
}

@fragment
fn show_props(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    return props_at(fragment.xy).color;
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
