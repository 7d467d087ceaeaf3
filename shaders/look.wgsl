// The ribbon's look, whatever draws it: its shapes, patterns, paint and glow at one pixel.
//
// The Godot and Unity shaders are generated from this file and those in `engine/`. So it uses no matrix, texture or
// camera, and only three things from outside, which both this renderer and those files define: `radius_at`, `texture_at`,
// and the plain fields of `ribbon`.
//
// `s` is the distance along the line from the cut, the point up to which the agent has eaten it.

const TINY = 1e-9;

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

// The kinds of piece that a clean ribbon is the union of.
const SEGMENT = 0.0;
const HEAD = 1.0;
const STAMP = 2.0;

// The fraction of an arrowhead's length that the shaft does not enter. It is visible from any side.
const FREE_HEAD = 0.75;

// Pieces that are this many of the line's greatest radii apart along it belong to different passes.
const PASS_RADII = 4.0;

// However far away the line is, its glow is this wide, so that it can still be found.
const MIN_GLOW_PX = 4.0;

// Black would look muddy on a warm floor.
const SHADOW = vec4f(0.02, 0.04, 0.16, 1.0);

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn normalize_or(vector: vec3f, otherwise: vec3f) -> vec3f {
    let size = length(vector);
    return select(vector / max(size, TINY), otherwise, size <= TINY);
}

// The part of `vector` that is perpendicular to the unit vector `normal`.
fn reject_from(vector: vec3f, normal: vec3f) -> vec3f {
    return vector - normal * dot(vector, normal);
}

// The normal, pointing down, of a flat ribbon that runs along `axis`. It climbs with the line, and never banks.
fn flat_normal(axis: vec3f) -> vec3f {
    let down = vec3f(0.0, -1.0, 0.0);
    let level = vec3f(1.0, 0.0, 0.0);
    return select(normalize_or(reject_from(down, normalize_or(axis, level)), level), down, axis.y == 0.0);
}

// The fraction of a pixel that is inside an edge, when its centre is the distance `inside` within it.
fn edge_coverage(inside: f32, aa_width: f32) -> f32 {
    return saturate(inside / aa_width + 0.5);
}

// The same for a band, so that one thinner than a pixel fades by its true coverage.
fn band_coverage(off_centre: f32, radius: f32, aa_width: f32) -> f32 {
    return edge_coverage(radius - off_centre, aa_width) - edge_coverage(-radius - off_centre, aa_width);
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

// The cubic from one radius to the next. `slopes` are those out of the first and into the second, over the piece.
fn radius_between(before: f32, after: f32, slopes: vec2f, fraction: f32) -> f32 {
    let bends = slopes - (after - before);
    let bulge = fraction * (1.0 - fraction) * ((1.0 - fraction) * bends.x - fraction * bends.y);
    return max(mix(before, after, fraction) + bulge, 0.0);
}

fn linear_from_srgb(srgb: vec3f) -> vec3f {
    return select(pow((max(srgb, vec3(0.0)) + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb < vec3(0.04045));
}

fn srgb_from_linear(linear: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(linear, vec3(TINY)), vec3(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * linear, linear < vec3(0.0031308));
}

// A premultiplied sRGB colour, in the numbers that the ribbon is blended in.
fn blendable(color: vec4f) -> vec4f {
    let linear = linear_from_srgb(color.rgb / max(color.a, TINY)) * color.a;
    return vec4f(select(color.rgb, linear, ribbon.is_linear == 1u), color.a);
}

fn srgb_from_oklab(lab: vec3f) -> vec3f {
    let roots = lab.x + lab.y * vec3f(0.39633778, -0.10556135, -0.08948418)
        + lab.z * vec3f(0.21580376, -0.06385417, -1.2914855);
    let cones = roots * roots * roots;
    let linear = saturate(vec3f(
        dot(cones, vec3f(4.0767417, -3.3077116, 0.23096994)),
        dot(cones, vec3f(-1.268438, 2.6097574, -0.34131938)),
        dot(cones, vec3f(-0.0041960863, -0.7034186, 1.7076147)),
    ));
    return srgb_from_linear(linear);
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

// The premultiplied colour of a place on the ribbon, before coverage. `texel` is premultiplied too.
fn paint(color: vec4f, texel: vec4f, surface: Surface, outer: Edge, pattern: Edge) -> vec4f {
    // A core needs a few pixels, or it would only turn the whole line pale.
    let inwards = min(outer.inside, pattern.inside) / (surface.radius + outer.aa_width);
    let core = ribbon.core * smoothstep(0.15, 0.8, inwards) * brightest(color.rgb);
    let fill = vec4f(mix(color.rgb, vec3(1.0), core), 1.0) * texel;
    let within = min(
        edge_coverage(outer.inside - ribbon.outline, outer.aa_width),
        edge_coverage(pattern.inside - ribbon.outline, pattern.aa_width),
    );
    // From afar, a border that is thinner than a pixel covers only its true fraction of the pixel.
    let border = min(1.0 - within, 2.0 * ribbon.outline / min(outer.aa_width, 2.0 * surface.radius + TINY));
    return blendable(mix(fill, vec4f(ribbon.outline_color, 1.0), border)) * color.a;
}

fn middle_of(repeat: u32) -> f32 {
    return (f32(repeat) + 0.5) * ribbon.period - ribbon.phase;
}

// Stamps shrink away at both ends of the line, so that none pops in or out.
fn stamp_scale(s: f32) -> f32 {
    return saturate(min(s, ribbon.remaining - ribbon.arrow_length - s) / (0.5 * min(ribbon.period, 1.0)));
}

// A dash, from the centre of one round end to the other's. One that is wider than it is long has them reversed.
struct DashSpan {
    start: f32,
    end: f32,
    scale: f32,
    joins_head: bool,
}

fn dash_span(number: u32) -> DashSpan {
    let middle = middle_of(number);
    let radius = radius_at(middle);
    let arm = DASH * ribbon.period - radius;
    let neck = ribbon.remaining - NECK * ribbon.arrow_length;
    if ribbon.arrow_length > 0.0 && middle + max(arm, 0.0) >= neck {
        return DashSpan(min(middle - max(arm, 0.0), neck), ribbon.remaining, 1.0, true);
    }
    // The last of a dash shrinks away at either end of the line.
    let outside = max(-(middle + arm), middle - arm - ribbon.remaining);
    return DashSpan(middle - arm, middle + arm, saturate(1.0 - outside / max(radius, TINY)), false);
}

// What a piece is, apart from where it lies.
struct PieceShape {
    // s and the count of segments, each at the piece's two ends.
    s: vec2f,
    counts: vec2f,
    kind: f32,
    scale: f32,
}

// A pixel in the plane where a piece is measured: the ribbon's if that is flat, else the one that faces
// the ray. x runs along the piece from its start, and y to the walker's right.
struct PlanePixel {
    at: vec2f,
    // The piece's length in that plane, and its true length divided by that.
    length: f32,
    foreshortening: f32,
    // How far along the piece its nearest point is, from 0 to 1.
    fraction: f32,
    depth: f32,
    // The steps to the next pixel in the image's x and y.
    step_x: vec2f,
    step_y: vec2f,
    blur: f32,
}

// The width of a pixel in `direction`; across the piece if that is zero.
fn aa_width_towards(pixel: PlanePixel, direction: vec2f) -> f32 {
    let unit = normalize_or(vec3f(direction, 0.0), vec3f(0.0, 1.0, 0.0)).xy;
    return max(length(vec2f(dot(unit, pixel.step_x), dot(unit, pixel.step_y))), TINY) + pixel.blur;
}

// The part of a piece's outline that is nearest to a pixel.
struct Outline {
    inside: f32,
    normal: vec2f,
    // From there to the piece's middle.
    half_thickness: f32,
}

fn offset_from(at: vec2f, a: vec2f, b: vec2f) -> vec2f {
    return at - mix(a, b, saturate(dot(at - a, b - a) / max(dot(b - a, b - a), TINY)));
}

fn shorter(one: vec2f, other: vec2f) -> vec2f {
    return select(other, one, dot(one, one) < dot(other, other));
}

// A shape with two arms, mirrored in y, whose front and back edges run from `middle` to `ends` in x.
// A chevron's arms are as thick at their ends as in the middle, and an arrowhead's come to a point.
fn arrow_outline(at: vec2f, middle: vec2f, ends: vec2f, radius: f32) -> Outline {
    let folded = vec2f(at.x, abs(at.y));
    let front = offset_from(folded, vec2f(middle.x, 0.0), vec2f(ends.x, radius));
    let back = offset_from(folded, vec2f(middle.y, 0.0), vec2f(ends.y, radius));
    let side = offset_from(folded, vec2f(ends.x, radius), vec2f(ends.y, radius));
    let offset = shorter(shorter(front, back), side);
    let edges = mix(middle, ends, folded.y / max(radius, TINY));
    let is_inside = folded.y < radius && at.x < edges.x && at.x > edges.y;
    let normal = vec2f(offset.x, select(offset.y, -offset.y, at.y < 0.0));
    let half_thickness = min(radius, (middle.x - middle.y) / 2.0);
    return Outline(select(-1.0, 1.0, is_inside) * length(offset), normal, half_thickness);
}

// `offset` leads to the pixel from the nearest point of the piece's spine.
fn outline_of(piece: PieceShape, pixel: PlanePixel, offset: vec2f, radius: f32) -> Outline {
    if piece.kind == SEGMENT {
        return Outline(radius - length(offset), offset, radius);
    } else if piece.kind == HEAD {
        let tip = max(pixel.length, FREE_HEAD * ribbon.arrow_length);
        return arrow_outline(pixel.at, vec2f(tip, 0.0), vec2(0.0), ribbon.arrow_radius);
    }
    if ribbon.stamp != CHEVRONS {
        // A dash that is wider than it is long is a dot, drawn out across the line.
        let is_dash = ribbon.stamp == DASHES;
        let size = min(radius, select(MAX_DOT, DASH, is_dash) * ribbon.period * piece.scale);
        let arm = select(0.0, radius - size, is_dash);
        let from_arm = offset - vec2f(0.0, clamp(offset.y, -arm, arm));
        return Outline(size - length(from_arm), from_arm, size);
    }
    let middle = vec2f(CHEVRON, -CHEVRON) * ribbon.period * piece.scale;
    return arrow_outline(pixel.at, middle, middle - SWEEP * radius, radius);
}

// A pixel, measured against one piece.
struct PieceSample {
    surface: Surface,
    // The s of the piece's nearest point, and from there to the pixel, in tiles along the line and across.
    s: f32,
    offset: vec2f,
    depth: f32,
    outer: Edge,
    half_thickness: f32,
    coverage: f32,
    foreshortening: f32,
}

fn sample_shape(piece: PieceShape, pixel: PlanePixel) -> PieceSample {
    let s = mix(piece.s.x, piece.s.y, pixel.fraction);
    let radius = radius_at(s) * piece.scale;
    let spine = select(clamp(pixel.at.x, 0.0, pixel.length), 0.0, piece.kind == STAMP);
    let flat_offset = pixel.at - vec2f(spine, 0.0);
    let offset = flat_offset * vec2f(pixel.foreshortening, 1.0);
    let lengthwise = aa_width_towards(pixel, vec2f(1.0, 0.0)) * pixel.foreshortening;
    let aa_width = vec2f(lengthwise, aa_width_towards(pixel, vec2f(0.0, 1.0)));

    let outline = outline_of(piece, pixel, flat_offset, radius);
    let size = outline.half_thickness;
    var outer = Edge(outline.inside, aa_width_towards(pixel, outline.normal));
    var coverage = band_coverage(size - outer.inside, size, outer.aa_width);
    if piece.kind != SEGMENT {
        // Unlike a band, it is small both ways.
        coverage *= saturate(2.0 * size / outer.aa_width);
    } else if ribbon.caps == BUTT {
        let from_middle = abs(s + offset.x - ribbon.remaining / 2.0);
        coverage *= band_coverage(from_middle, ribbon.remaining / 2.0, aa_width.x);
        let end = vec2f(ribbon.remaining / 2.0 - from_middle, aa_width.x) / pixel.foreshortening;
        if end.x < outer.inside {
            outer = Edge(end.x, end.y);
        }
    }

    // Around the outside of a join both segments must agree, so only the line's own ends are extended.
    let at_end = (s <= 0.0 && offset.x < 0.0) || (s >= ribbon.remaining - 1e-4 && offset.x > 0.0);
    let is_extended = at_end || piece.kind != SEGMENT;
    let at = select(vec2f(s, sign(offset.y) * length(flat_offset)), vec2f(s, 0.0) + offset, is_extended);
    let rate = (piece.counts.y - piece.counts.x) / max(piece.s.y - piece.s.x, TINY);
    let surface = Surface(at, radius, aa_width, mix(piece.counts.x, piece.counts.y, pixel.fraction), rate);
    return PieceSample(surface, s, offset, pixel.depth, outer, size, coverage, pixel.foreshortening);
}

fn glow_reach() -> f32 {
    return (0.3 + 0.35 * ribbon.glow) * select(1.0, 0.6, ribbon.stamp + ribbon.pattern != 0u);
}

// The pattern as this piece alone would continue it, which is smooth enough for a blur.
fn own_pattern(here: PieceSample) -> Edge {
    var surface = here.surface;
    surface.at = vec2f(here.s, 0.0) + here.offset;
    return pattern_edge(surface);
}

// The glow of one piece: light in RGB, and darkness in alpha. `color` has its visibility in its alpha.
fn glow_of(here: PieceSample, color: vec4f, pixel_size: f32) -> vec4f {
    let inside = min(here.outer.inside, own_pattern(here).inside);
    let nearness = saturate(1.0 + inside / max(glow_reach(), MIN_GLOW_PX * pixel_size));
    let backing = smoothstep(-0.08 - 2.5 * here.outer.aa_width, 0.04, inside) * ribbon.backing;
    // Where the ribbon narrows to nothing, so does its light.
    let strength = color.a * saturate(here.half_thickness * 50.0);
    let light = blendable(vec4f(color.rgb, 1.0)).rgb * nearness * nearness * nearness * 0.8 * ribbon.glow;
    return vec4f(light, brightest(color.rgb) * backing) * strength;
}

// The surface under a pixel as this piece alone would continue it, for a texture that is blurred along the line.
fn blurred_surface(here: PieceSample, across: f32, blur: f32) -> Surface {
    var surface = here.surface;
    surface.at = vec2f(here.s + here.offset.x, across);
    surface.segments += here.offset.x * surface.segments_per_tile;
    surface.aa_width = vec2f(max(surface.aa_width.x, blur), 0.0);
    return surface;
}

// The glow of a textured piece. It is cut into three lanes, and each glows as far as its texture is opaque nearby.
// One blur of the whole width would smear a stretched texture along much of the line.
fn textured_glow_of(here: PieceSample, color: vec4f, pixel_size: f32) -> vec4f {
    let lane_width = 2.0 * here.surface.radius / 3.0;
    var glow = vec4f();
    for (var lane = -1; lane <= 1; lane++) {
        let middle = f32(lane) * lane_width;
        let gap = max(abs(here.offset.y - middle) - lane_width / 2.0, 0.0);
        let opacity = texture_at(blurred_surface(here, middle, lane_width + gap)).a;
        var part = here;
        part.outer.inside = select(here.outer.inside, min(here.outer.inside, -gap), gap > 0.0);
        glow = max(glow, glow_of(part, vec4f(color.rgb, color.a * opacity), pixel_size));
    }
    return glow;
}

// How soft the shadow is of a piece that is `gap` above the ground.
fn shadow_blur(gap: f32) -> f32 {
    return 0.06 + 0.35 * clamp(gap, 0.0, 2.0);
}

// A ribbon, over its glow, over its shadow; premultiplied.
fn over_halo(body: vec4f, halo: vec4f) -> vec4f {
    let glow = vec4f(halo.rgb, brightest(halo.rgb) * ribbon.glow_alpha);
    let behind = glow + SHADOW * halo.a * (1.0 - glow.a);
    let coverage = body.a * ribbon.blend_alpha;
    return vec4f(body.rgb, coverage) + behind * (1.0 - coverage);
}
