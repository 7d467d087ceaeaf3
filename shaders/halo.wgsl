// The glow around a ribbon and the shadow under it: light in RGB, and darkness in alpha.
//
// They are drawn from the clean ribbon's pieces, keeping the largest value. A blur of the image would
// cost more passes, and could not tell what a wall hides.

// However far away the line is, its glow is this wide, so that it can still be found.
const MIN_GLOW_PX = 4.0;

fn glow_reach() -> f32 {
    return (0.3 + 0.35 * ribbon.glow) * select(1.0, 0.6, ribbon.stamp + ribbon.pattern != 0u);
}

@vertex
fn glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(spine_of(vertex / 6u), vertex, 0.0, glow_reach(), MIN_GLOW_PX);
}

@vertex
fn dashed_glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(dashed_spine_of(vertex / 6u), vertex, 0.0, glow_reach(), MIN_GLOW_PX);
}

// The pattern as this piece alone would continue it, which is smooth enough for a blur.
fn own_pattern(here: PieceSample) -> Edge {
    var surface = here.surface;
    surface.at = vec2f(here.s, 0.0) + here.offset;
    return pattern_edge(surface);
}

@fragment
fn draw_glow(piece: Piece) -> @location(0) vec4f {
    let here = sample_piece(piece, ribbon.lies_flat == 1u, 0.0);
    let inside = min(here.outer.inside, own_pattern(here).inside);
    let nearness = saturate(1.0 + inside / max(glow_reach(), MIN_GLOW_PX * pixel_size_at(here.depth)));
    let backing = smoothstep(-0.08 - 2.5 * here.outer.aa_width, 0.04, inside) * ribbon.backing;

    let color = color_at(here.s + piece.color_shift);
    let past_walls = visible_past_walls(piece.position.xy, here.depth);
    let visible = visibility(piece.position.xy, here.depth, here.s, past_walls);
    // Where the ribbon narrows to nothing, so does its light.
    let presence = saturate(here.half_thickness * 50.0) * f32(perspective_scale(here.depth) > view.near);
    let light = color.rgb * color.a * visible * presence;
    return vec4f(light * nearness * nearness * nearness * 0.8 * ribbon.glow, brightest(light) * backing);
}

fn shadow_blur() -> f32 {
    return 0.06 + 0.35 * min(ribbon.height, 2.0);
}

@vertex
fn shadow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(spine_of(vertex / 6u), vertex, ribbon.height, shadow_blur(), 0.75);
}

@vertex
fn dashed_shadow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(dashed_spine_of(vertex / 6u), vertex, ribbon.height, shadow_blur(), 0.75);
}

@fragment
fn draw_shadow(piece: Piece) -> @location(0) vec4f {
    let here = sample_piece(piece, true, shadow_blur());
    let opacity = opacity_at(here.s + piece.color_shift) * reach_fade(here.s);
    let coverage = pattern_coverage(here.coverage, own_pattern(here), here.surface) * opacity;
    let past_props = 1.0 - load_layer(prop_layer, piece.position.xy).color.a;
    let open_floor = load_layer(stage_layer, piece.position.xy).floor_coverage * past_props;
    return vec4f(0.0, 0.0, 0.0, coverage * open_floor * ribbon.shadow);
}
