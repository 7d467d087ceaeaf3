// What both ways of drawing a ribbon share: its points, width, colour, pattern and texture.
//
// `s` is the distance along the line from the cut, the point up to which the agent has eaten it. The keys
// come already placed, each at its own s.

const MAX_KEYS = 32;

const DASHES = 1u;
const DOTS = 2u;
const CHEVRONS = 3u;

// Half the length of each, in periods. The SVG export draws the same shapes.
const DASH = 0.32;
const MAX_DOT = 0.42;
const CHEVRON = 0.22;
// How far back a chevron's arms are swept, for each unit across.
const SWEEP = 0.9;

// Where the line turns solid before an arrowhead, so that the two join, in lengths of the head from its tip.
const NECK = 1.3;

const BUTT = 1u;
const ARROW = 2u;

const FIXED = 1u;
const PERCEPTUAL = 2u;

// f32 is too coarse for the distance along a long maze, so it comes in two parts.
struct Point {
    position: vec2f,
    whole_tiles: i32,
    part_tile: f32,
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
    cut: Point,
    arrow_base: vec2f,
    arrow_length: f32,
    arrow_radius: f32,
    cut_segment: u32,
    cut_fraction: f32,
    remaining: f32,
    height: f32,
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
    return local_from_floor(points[min(index, arrayLength(&points) - 1u)].position, ribbon.height);
}

fn distance_from_cut(index: u32) -> f32 {
    let point = points[index];
    return f32(point.whole_tiles - ribbon.cut.whole_tiles) + (point.part_tile - ribbon.cut.part_tile);
}

// The first point that is left is moved up to the cut.
fn line_point(index: u32) -> LinePoint {
    if index == ribbon.cut_segment {
        let cut = mix(position_of(index), position_of(index + 1u), ribbon.cut_fraction);
        return LinePoint(cut, 0.0, ribbon.cut_fraction);
    }
    return LinePoint(position_of(index), distance_from_cut(index), f32(index - ribbon.cut_segment));
}

fn reach_fade(s: f32) -> f32 {
    let left = saturate((ribbon.reach - s) / ribbon.soft_end);
    return left * left * (3.0 - 2.0 * left);
}

// How far `s` is from one key to the next.
fn fraction_between(before: vec4f, after: vec4f, s: f32) -> f32 {
    return select(1.0, (s - before.w) / max(after.w - before.w, TINY), after.w > before.w);
}

fn gradient_between(before: vec4f, after: vec4f, s: f32) -> vec3f {
    let fraction = select(fraction_between(before, after, s), 1.0, ribbon.gradient_mode == FIXED);
    return mix(before.xyz, after.xyz, fraction);
}

fn radius_at(s: f32) -> f32 {
    var next = 0u;
    for (; next < ribbon.key_counts.z && ribbon.radii[min(next, MAX_KEYS - 1u)].w <= s; next++) {}
    let before = ribbon.radii[max(next, 1u) - 1u];
    let after = ribbon.radii[min(next, ribbon.key_counts.z - 1u)];
    let fraction = fraction_between(before, after, s);
    let bends = vec2f(before.z, after.y) * (after.w - before.w) - (after.x - before.x);
    let bulge = fraction * (1.0 - fraction) * ((1.0 - fraction) * bends.x - fraction * bends.y);
    return max(mix(before.x, after.x, fraction) + bulge, 0.0);
}

fn opacity_at(s: f32) -> f32 {
    var next = 0u;
    for (; next < ribbon.key_counts.y && ribbon.opacities[min(next, MAX_KEYS - 1u)].w <= s; next++) {}
    let after = ribbon.opacities[min(next, ribbon.key_counts.y - 1u)];
    return gradient_between(ribbon.opacities[max(next, 1u) - 1u], after, s).x;
}

// sRGB with straight alpha.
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

fn srgb_from_oklab(lab: vec3f) -> vec3f {
    let roots = lab * mat3x3f(
        1.0, 0.39633778, 0.21580376,
        1.0, -0.10556135, -0.06385417,
        1.0, -0.08948418, -1.2914855,
    );
    let linear = saturate((roots * roots * roots) * mat3x3f(
        4.0767417, -3.3077116, 0.23096994,
        -1.268438, 2.6097574, -0.34131938,
        -0.0041960863, -0.7034186, 1.7076147,
    ));
    let curved = 1.055 * pow(max(linear, vec3(TINY)), vec3(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * linear, linear < vec3(0.0031308));
}

// A place on the ribbon's surface: along the line and across it, to the walker's right.
struct Surface {
    at: vec2f,
    radius: f32,
    // The width of a pixel in each of those directions.
    aa_width: vec2f,
    segments: f32,
    segments_per_tile: f32,
}

// How far a place is inside an outline, and the width of a pixel across that outline.
struct Edge {
    inside: f32,
    aa_width: f32,
}

fn pattern_edge(surface: Surface) -> Edge {
    let period = ribbon.period;
    // A cap takes the pattern of the line's end, or a sliver of the next repeat would show in it.
    let along = clamp(surface.at.x, 0.0, ribbon.remaining);
    let across = length(surface.at - vec2f(along, 0.0));
    let swept = along + ribbon.phase + select(0.0, SWEEP * across, ribbon.pattern == CHEVRONS);
    let off = vec2f(abs(fract(swept / period) - 0.5) * period, across);
    var edge = Edge(1e6, 1.0);
    if ribbon.pattern == CHEVRONS {
        edge = Edge(CHEVRON * period - off.x, length(surface.aa_width * vec2f(1.0, SWEEP)));
    } else if ribbon.pattern == DASHES || ribbon.pattern == DOTS {
        // Both are rounded boxes. A dot's corner radius is half its size.
        let dot_radius = min(surface.radius, MAX_DOT * period);
        let size = select(vec2f(DASH * period, surface.radius), vec2(dot_radius), ribbon.pattern == DOTS);
        let corner = min(size.x, size.y);
        let outside = off - size + corner;
        let outwards = max(outside, vec2(0.0)) + 1e-4;
        let inside = corner - length(max(outside, vec2(0.0))) - min(max(outside.x, outside.y), 0.0);
        edge = Edge(inside, length(normalize(outwards) * surface.aa_width));
    }
    let neck = surface.at.x - (ribbon.remaining - NECK * ribbon.arrow_length);
    if ribbon.caps == ARROW && neck > edge.inside {
        edge = Edge(neck, surface.aa_width.x);
    }
    return edge;
}

// A pattern too fine to see becomes its average, instead of shimmering.
fn pattern_coverage(band: f32, pattern: Edge, surface: Surface) -> f32 {
    let blur = select(smoothstep(0.25, 0.6, surface.aa_width.x / ribbon.period), 0.0, ribbon.pattern == 0u);
    return mix(min(band, edge_coverage(pattern.inside, pattern.aa_width)), band * 0.55, blur);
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

// The premultiplied colour of a place on the ribbon, before coverage.
fn paint(color: vec4f, surface: Surface, outer: Edge, pattern: Edge) -> vec4f {
    // A core needs a few pixels, or it would only turn the whole line pale.
    let inwards = min(outer.inside, pattern.inside) / (surface.radius + outer.aa_width);
    let core = ribbon.core * smoothstep(0.15, 0.8, inwards) * brightest(color.rgb);
    let fill = vec4f(mix(color.rgb, vec3(1.0), core), 1.0) * texture_at(surface);
    let within = min(
        edge_coverage(outer.inside - ribbon.outline, outer.aa_width),
        edge_coverage(pattern.inside - ribbon.outline, pattern.aa_width),
    );
    // From afar, a border that is thinner than a pixel covers only its true fraction of the pixel.
    let border = min(1.0 - within, 2.0 * ribbon.outline / min(outer.aa_width, 2.0 * surface.radius + TINY));
    return mix(fill, vec4f(ribbon.outline_color, 1.0), border) * color.a;
}

// How much of the ribbon shows at `s`, given how much of it the walls let through. It never shows through
// a prop, where it would look like a stripe.
fn visibility(fragment: vec2f, depth: f32, s: f32, past_walls: f32) -> f32 {
    // The line starts inside the agent. A depth bias keeps the agent's legs in front of it.
    let depth_bias = mix(0.9, 0.2, smoothstep(1.0, 2.0, s));
    let past_props = visible_past(load_layer(prop_layer, fragment).occluder, depth + depth_bias);
    return mix(past_walls, 1.0, ribbon.show_hidden) * past_props * reach_fade(s);
}
