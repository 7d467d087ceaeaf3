// The glow around a ribbon and the shadow under it: light in RGB, and darkness in alpha.
//
// They are drawn from the clean ribbon's pieces, keeping the largest value. A blur of the image would
// cost more passes, and could not tell what a wall hides.

@vertex
fn glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(spine_of(vertex / 6u), vertex, 0.0, glow_reach(), MIN_GLOW_PX);
}

@vertex
fn dashed_glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(dashed_spine_of(vertex / 6u), vertex, 0.0, glow_reach(), MIN_GLOW_PX);
}

@fragment
fn draw_glow(piece: Piece) -> @location(0) vec4f {
    let here = sample_piece(piece, ribbon.lies_flat == 1u, 0.0);
    let color = color_at(here.s + piece.color_shift);
    let past_walls = visible_past_walls(piece.position.xy, here.depth);
    let visible = visibility(piece.position.xy, here.depth, here.s, past_walls);
    let in_front = f32(perspective_scale(here.depth) > view.near);
    return glow_of(here, vec4f(color.rgb, color.a * visible * in_front), pixel_size_at(here.depth));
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
