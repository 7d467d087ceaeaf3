// What both ways of drawing a ribbon share: its points, width, colour and texture.
//
// The keys come already placed, each at its own s. See `look.wgsl` for that, and for the shapes and the paint.

const MAX_KEYS = 32;

// f32 is too coarse for the distance along a long maze, so it comes in two parts.
struct Point {
    x: f32,
    height: f32,
    y: f32,
    whole_tiles: i32,
    part_tile: f32,
    // The height of the ground under it.
    ground: f32,
}

struct Ribbon {
    // The colour in the space where it is mixed, then s.
    colors: array<vec4f, MAX_KEYS>,
    // The opacity, then s last.
    opacities: array<vec4f, MAX_KEYS>,
    // Half the width, its slopes in and out, then s.
    radii: array<vec4f, MAX_KEYS>,
    key_counts: vec3u,
    gradient_mode: u32,
    outline_color: vec3f,
    outline: f32,
    arrow_base: vec3f,
    arrow_length: f32,
    cut_whole_tiles: i32,
    cut_part_tile: f32,
    arrow_radius: f32,
    cut_segment: u32,
    cut_fraction: f32,
    remaining: f32,
    // How far below its points it is drawn.
    lowered: f32,
    max_radius: f32,
    lies_flat: u32,
    // Nothing shows from `reach` on. The line fades over `soft_end` tiles before it.
    reach: f32,
    soft_end: f32,
    pattern: u32,
    caps: u32,
    period: f32,
    phase: f32,
    u_at_cut: f32,
    u_per_tile: f32,
    u_per_segment: f32,
    texture_repeats: u32,
    has_texture: u32,
    show_hidden: f32,
    // 1 covers what is behind, 0 only adds light.
    blend_alpha: f32,
    // The same for the glow.
    glow_alpha: f32,
    glow: f32,
    shadow: f32,
    mitre_limit: f32,
    wire_shade: f32,
    // The pattern, if it is drawn as whole pieces rather than cut out of the band.
    stamp: u32,
    // How far the middle is blended to white.
    core: f32,
    // The opacity of the dark backing behind an additive ribbon.
    backing: f32,
    // 1 if its layers hold linear light, and 0 for sRGB numbers.
    is_linear: u32,
    // How far the ground beside the line may lift or drop its shadow, in tiles.
    shadow_margin: f32,
    // The least and the greatest s of a stretch where its colour and width change only slowly.
    steady: vec2f,
}

@group(0) @binding(11) var<uniform> ribbon: Ribbon;
@group(0) @binding(12) var<storage> points: array<Point>;
@group(0) @binding(13) var ribbon_texture: texture_2d<f32>;

// A point of what is left of the line. `segments` counts from the start of the cut segment.
struct LinePoint {
    position: vec3f,
    s: f32,
    segments: f32,
}

fn position_of(index: u32) -> vec3f {
    let point = points[min(index, arrayLength(&points) - 1u)];
    return local_from_world(vec3f(point.x, point.height - ribbon.lowered, point.y));
}

fn distance_from_cut(index: u32) -> f32 {
    let point = points[index];
    return f32(point.whole_tiles - ribbon.cut_whole_tiles) + (point.part_tile - ribbon.cut_part_tile);
}

// The first point that is left is moved up to the cut.
fn line_point(index: u32) -> LinePoint {
    if index == ribbon.cut_segment {
        let cut = mix(position_of(index), position_of(index + 1u), ribbon.cut_fraction);
        return LinePoint(cut, 0.0, ribbon.cut_fraction);
    }
    return LinePoint(position_of(index), distance_from_cut(index), f32(index - ribbon.cut_segment));
}

// The keys on either side of a place.
struct KeyPair {
    before: vec4f,
    after: vec4f,
}

// Steps through the first four keys, of which `count` are real. Most ribbons have no more, and a software adapter
// reads from fixed places many times faster than it lets each pixel look up its own.
fn among_few(first: vec4f, second: vec4f, third: vec4f, fourth: vec4f, count: u32, s: f32) -> KeyPair {
    var keys = KeyPair(first, first);
    keys = stepped(keys, select(keys.after, second, count > 1u), s);
    keys = stepped(keys, select(keys.after, third, count > 2u), s);
    keys = stepped(keys, select(keys.after, fourth, count > 3u), s);
    return stepped(keys, keys.after, s);
}

// Whether `s` is past the first four keys, and there are more. With `&&` this would be a branch on a uniform.
fn may_be_later(keys: KeyPair, count: u32, s: f32) -> bool {
    return (count > 4u) & (keys.after.w <= s);
}

// Moves on by one key if `s` is past the pair.
fn stepped(keys: KeyPair, next: vec4f, s: f32) -> KeyPair {
    let is_passed = keys.after.w <= s;
    return KeyPair(select(keys.before, keys.after, is_passed), select(keys.after, next, is_passed));
}

fn radius_at(s: f32) -> f32 {
    let count = ribbon.key_counts.z;
    var keys = among_few(ribbon.radii[0], ribbon.radii[1], ribbon.radii[2], ribbon.radii[3], count, s);
    if may_be_later(keys, count, s) {
        var next = 4u;
        for (; next < count && ribbon.radii[min(next, MAX_KEYS - 1u)].w <= s; next++) {}
        keys = KeyPair(ribbon.radii[next - 1u], ribbon.radii[min(next, count - 1u)]);
    }
    let slopes = vec2f(keys.before.z, keys.after.y) * (keys.after.w - keys.before.w);
    return radius_between(keys.before.x, keys.after.x, slopes, fraction_between(keys.before, keys.after, s));
}

fn opacity_at(s: f32) -> f32 {
    let count = ribbon.key_counts.y;
    var keys = among_few(ribbon.opacities[0], ribbon.opacities[1], ribbon.opacities[2], ribbon.opacities[3], count, s);
    if may_be_later(keys, count, s) {
        var next = 4u;
        for (; next < count && ribbon.opacities[min(next, MAX_KEYS - 1u)].w <= s; next++) {}
        keys = KeyPair(ribbon.opacities[next - 1u], ribbon.opacities[min(next, count - 1u)]);
    }
    return gradient_between(keys.before, keys.after, s).x;
}

// sRGB with straight alpha. With `among_few` here too, lavapipe would specialise these shaders for every draw, and leak.
fn color_at(s: f32) -> vec4f {
    var next = 0u;
    for (; next < ribbon.key_counts.x && ribbon.colors[min(next, MAX_KEYS - 1u)].w <= s; next++) {}
    let after = ribbon.colors[min(next, ribbon.key_counts.x - 1u)];
    var color = gradient_between(ribbon.colors[max(next, 1u) - 1u], after, s);
    if ribbon.gradient_mode == PERCEPTUAL {
        color = srgb_from_oklab(color);
    }
    return vec4f(color, opacity_at(s));
}

fn texture_level(uv: vec2f, level: Level) -> vec4f {
    let size = vec2f(level.size);
    let at = uv * size - 0.5;
    var color = vec4f();
    for (var corner = 0; corner < 4; corner++) {
        let texel = floor(at) + vec2f(vec2(corner % 2, corner / 2));
        let repeats = floor((texel.x + 0.5) / size.x) * f32(ribbon.texture_repeats);
        let wrapped = clamp(vec2f(texel.x - repeats * size.x, texel.y), vec2(0.0), size - 1.0);
        let weight = 1.0 - abs(at - texel);
        color += textureLoad(ribbon_texture, level.origin + vec2i(wrapped), 0) * weight.x * weight.y;
    }
    return color;
}

// Premultiplied. The texture spans the width here, so its middle stays on the centre line of a taper.
fn texture_at(surface: Surface) -> vec4f {
    let width = 2.0 * max(surface.radius, 1e-4);
    let u = ribbon.u_at_cut + surface.at.x * ribbon.u_per_tile + surface.segments * ribbon.u_per_segment;
    let uv = vec2f(u, 0.5 + surface.at.y / width);
    let size = pyramid_size(ribbon_texture);
    let rate = vec2f(ribbon.u_per_tile + surface.segments_per_tile * ribbon.u_per_segment, 1.0 / width);
    let texels = surface.aa_width * rate * vec2f(size);
    let level = clamp_level(size, log2(max(texels.x, texels.y)));
    var color = vec4f(f32(1u - ribbon.has_texture));
    for (var index = i32(level); f32(index) < level + 1.0 && ribbon.has_texture == 1u; index++) {
        color += texture_level(uv, level_in(size, index)) * (1.0 - abs(level - f32(index)));
    }
    return color;
}

// How much of the ribbon shows at `s`, given how much of it the stage lets through. It never shows through
// a prop, where it would look like a stripe.
fn visibility(fragment: vec2f, depth: f32, s: f32, past_stage: f32) -> f32 {
    // The line starts inside the agent. A depth bias keeps the agent's legs in front of it.
    let depth_bias = mix(0.9, 0.2, smoothstep(1.0, 2.0, s));
    let props = props_at(fragment);
    let past_props = visible_past(Occluder(props.color.a, props.depth, 0.0), depth + depth_bias);
    return mix(past_stage, 1.0, ribbon.show_hidden) * past_props * reach_fade(s);
}
