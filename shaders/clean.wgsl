// The clean ribbon: the exact union of its pieces.
//
// A fragment measures its distance to a piece, and writes how far it is inside the edge as its depth,
// with blending off. So the piece that a pixel is deepest in wins it, and the layer is blended once.
// Mitred strips fold and blend twice at tight turns, and separate join geometry still overlaps.
//
// A line that crosses or retraces itself is drawn twice. The first time finds the strongest pass at each
// pixel, and the second time only the pieces of that pass compete.

// The bits of the s of the strongest piece.
@group(0) @binding(15) var strongest_layer: texture_2d<u32>;

fn project_onto_plane(piece: Piece, lies_flat: bool, blur: f32) -> PlanePixel {
    let ray = ray_through(piece.position.xy);
    let axis = piece.b.xyz - piece.a.xyz;
    let normal = select(normalize(ray.step), flat_normal(axis), lies_flat);
    let plane_depth = select(0.0, depth_at_plane(ray, piece.a.xyz, normal), lies_flat);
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
        footprint = footprint_on(ray, depth, -normal);
    }
    let foreshortening = clamp(length(axis) / flat_length, 1.0, 8.0);
    return PlanePixel(at, flat_length, foreshortening, fraction, depth, footprint.x * plane, footprint.y * plane, blur);
}

// `blur` widens every edge.
fn sample_piece(piece: Piece, lies_flat: bool, blur: f32) -> PieceSample {
    let shape = PieceShape(vec2f(piece.a.w, piece.b.w), piece.counts, piece.kind, piece.scale);
    var here = sample_shape(shape, project_onto_plane(piece, lies_flat, blur));
    here.coverage *= f32(perspective_scale(here.depth) > view.near * 0.99);
    return here;
}

// What lies beside or under the spine may be in the ground that the line runs on, but not what lies above it.
fn piece_past_stage(piece: Piece, here: PieceSample) -> f32 {
    let ray = ray_through(piece.position.xy);
    let spine_height = mix(piece.a.y, piece.b.y, saturate((here.s - piece.a.w) / max(piece.b.w - piece.a.w, TINY)));
    let above = saturate((ray.start.y + ray.step.y * here.depth - spine_height) / max(abs(here.offset.y), TINY));
    return visible_past_stage(piece.position.xy, here.depth, abs(here.offset.y) * (1.0 - above));
}

@vertex
fn clean_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(spine_of(vertex / 6u), vertex, 0.0, 0.75);
}

@vertex
fn dashed_clean_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(dashed_spine_of(vertex / 6u), vertex, 0.0, 0.75);
}

struct RankedColor {
    @location(0) color: vec4f,
    @builtin(frag_depth) rank: f32,
}

fn shade_piece(piece: Piece, here: PieceSample) -> RankedColor {
    let pattern = pattern_edge(here.surface);
    let past_stage = piece_past_stage(piece, here);
    let visible = visibility(piece.position.xy, here.depth, here.s, past_stage);
    let coverage = pattern_coverage(here.coverage, pattern, here.surface) * visible;

    // A near tie goes to the segment that the pixel is beside, so that rounding cannot decide it.
    let inside_px = here.outer.inside / pixel_size_at(here.depth) - select(0.002, 0.0, here.offset.x == 0.0);
    // A part that is behind a wall must not punch a hole in one that is in front of it.
    let rank = (0.5 + 0.5 * inside_px / (abs(inside_px) + 16.0)) * mix(0.4, 1.0, past_stage);
    let color = color_at(here.s + piece.color_shift);
    return RankedColor(paint(color, texture_at(here.surface), here.surface, here.outer, pattern) * coverage, rank);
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
    let past_stage = piece_past_stage(piece, here);
    let visible = visibility(piece.position.xy, here.depth, here.s, past_stage);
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
