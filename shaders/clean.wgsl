// The clean ribbon: the exact union of its pieces.
//
// A fragment measures its distance to a piece, and writes how far it is inside the edge as its depth,
// with blending off. So the piece that a pixel is deepest in wins it, and the layer is blended once.
// Mitred strips fold and blend twice at tight turns, and separate join geometry still overlaps.
//
// A line that crosses or retraces itself is drawn twice. The first time finds the strongest pass at each
// pixel, and the second time only the pieces of that pass compete.

// Pieces that are this many of the line's greatest radii apart along it belong to different passes.
const PASS_RADII = 4.0;

// The bits of the s of the strongest piece.
@group(0) @binding(15) var strongest_layer: texture_2d<u32>;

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
    footprint: mat2x2f,
    blur: f32,
}

// The part of `vector` that is perpendicular to the unit vector `normal`.
fn reject_from(vector: vec3f, normal: vec3f) -> vec3f {
    return vector - normal * dot(vector, normal);
}

fn project_onto_plane(piece: Piece, lies_flat: bool, blur: f32) -> PlanePixel {
    let ray = ray_through(piece.position.xy);
    let plane_depth = select(0.0, depth_at_height(ray, piece.a.y), lies_flat);
    let normal = select(normalize(ray.step), -UP, lies_flat);
    let axis = piece.b.xyz - piece.a.xyz;
    // Seen end-on, little is left of the axis but rounding error, which would tilt the plane. Projecting
    // a second time removes that.
    let flat_axis = reject_from(reject_from(axis, normal), normal);
    let flat_length = max(length(flat_axis), TINY);
    let forwards = normalize_or(flat_axis, normalize_or(cross(view.right, normal), view.up));
    let plane = mat2x3f(forwards, cross(normal, forwards));

    let at = (ray.start + ray.step * plane_depth - piece.a.xyz) * plane;
    let fraction = select(saturate(at.x / flat_length), 0.0, piece.kind == STAMP);
    let depth = select(depth_of(piece.a.xyz + axis * fraction), plane_depth, lies_flat);
    var footprint = facing_footprint(depth);
    if lies_flat {
        footprint = footprint_on(ray, depth, UP);
    }
    let steps = mat2x2f(footprint.x * plane, footprint.y * plane);
    let foreshortening = clamp(length(axis) / flat_length, 1.0, 8.0);
    return PlanePixel(at, flat_length, foreshortening, fraction, depth, steps, blur);
}

// The width of a pixel in `direction`; across the piece if that is zero.
fn aa_width_towards(pixel: PlanePixel, direction: vec2f) -> f32 {
    let unit = normalize_or(vec3f(direction, 0.0), vec3f(0.0, 1.0, 0.0)).xy;
    return max(length(unit * pixel.footprint), TINY) + pixel.blur;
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
fn outline_of(piece: Piece, pixel: PlanePixel, offset: vec2f, radius: f32) -> Outline {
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

// `blur` widens every edge.
fn sample_piece(piece: Piece, lies_flat: bool, blur: f32) -> PieceSample {
    let pixel = project_onto_plane(piece, lies_flat, blur);
    let s = mix(piece.a.w, piece.b.w, pixel.fraction);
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
    coverage *= f32(perspective_scale(pixel.depth) > view.near * 0.99);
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
    let rate = (piece.counts.y - piece.counts.x) / max(piece.b.w - piece.a.w, TINY);
    let surface = Surface(at, radius, aa_width, mix(piece.counts.x, piece.counts.y, pixel.fraction), rate);
    return PieceSample(surface, s, offset, pixel.depth, outer, size, coverage, pixel.foreshortening);
}

@vertex
fn clean_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(spine_of(vertex / 6u), vertex, 0.0, 0.0, 0.75);
}

@vertex
fn dashed_clean_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(dashed_spine_of(vertex / 6u), vertex, 0.0, 0.0, 0.75);
}

struct RankedColor {
    @location(0) color: vec4f,
    @builtin(frag_depth) rank: f32,
}

fn shade_piece(piece: Piece, here: PieceSample) -> RankedColor {
    let pattern = pattern_edge(here.surface);
    let past_walls = visible_past_walls(piece.position.xy, here.depth);
    let visible = visibility(piece.position.xy, here.depth, here.s, past_walls);
    let coverage = pattern_coverage(here.coverage, pattern, here.surface) * visible;

    // A near tie goes to the segment that the pixel is beside, so that rounding cannot decide it.
    let inside_px = here.outer.inside / pixel_size_at(here.depth) - select(0.002, 0.0, here.offset.x == 0.0);
    // A part that is behind a wall must not punch a hole in one that is in front of it.
    let rank = (0.5 + 0.5 * inside_px / (abs(inside_px) + 16.0)) * mix(0.4, 1.0, past_walls);
    let color = color_at(here.s + piece.color_shift);
    return RankedColor(paint(color, here.surface, here.outer, pattern) * coverage, rank);
}

@fragment
fn draw_clean(piece: Piece) -> RankedColor {
    let here = sample_piece(piece, ribbon.lies_flat == 1u, 0.0);
    if here.coverage <= 0.0 {
        discard;
    }
    return shade_piece(piece, here);
}

struct RankedPlace {
    @location(0) s: u32,
    @builtin(frag_depth) rank: f32,
}

@fragment
fn find_strongest(piece: Piece) -> RankedPlace {
    let here = sample_piece(piece, ribbon.lies_flat == 1u, 0.0);
    if here.coverage <= 0.0 {
        discard;
    }
    let color = color_at(here.s + piece.color_shift);
    let past_walls = visible_past_walls(piece.position.xy, here.depth);
    let visible = visibility(piece.position.xy, here.depth, here.s, past_walls);
    // Added light is only as strong as it is bright.
    let strength = color.a * here.coverage * visible * max(brightest(color.rgb), ribbon.blend_alpha);
    // In steps, so that equal passes tie exactly. The one that is drawn first then keeps the pixel.
    return RankedPlace(bitcast<u32>(here.s), (round(strength * 256.0) + 1.0) / 258.0);
}

@fragment
fn draw_strongest(piece: Piece) -> RankedColor {
    let here = sample_piece(piece, ribbon.lies_flat == 1u, 0.0);
    if here.coverage <= 0.0 {
        discard;
    }
    let strongest = bitcast<f32>(textureLoad(strongest_layer, vec2i(piece.position.xy), 0).x);
    let pass_length = (PASS_RADII * ribbon.max_radius + 2.0 * pixel_size_at(here.depth)) * here.foreshortening;
    let shaded = shade_piece(piece, here);
    return RankedColor(shaded.color, (shaded.rank + f32(abs(here.s - strongest) <= pass_length)) / 2.0);
}
