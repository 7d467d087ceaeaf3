// The glow around a ribbon and the shadow under it: light in RGB, and darkness in alpha.
//
// They are drawn from the clean ribbon's pieces, keeping the largest value. A blur of the image would
// cost more passes, and could not tell what a wall hides.

@vertex
fn glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(spine_of(vertex / 6u), vertex, glow_reach(), MIN_GLOW_PX);
}

@vertex
fn dashed_glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return piece_box(dashed_spine_of(vertex / 6u), vertex, glow_reach(), MIN_GLOW_PX);
}

@fragment
fn draw_glow(piece: Piece) -> @location(0) vec4f {
    let here = sample_piece(piece, ribbon.lies_flat == 1u, 0.0);
    let color = color_at(here.s + piece.color_shift);
    let visible = visibility(piece.position.xy, here.depth, here.s, piece_past_stage(piece, here));
    let in_front = f32(perspective_scale(here.depth) > view.near);
    return glow_of(here, vec4f(color.rgb, color.a * visible * in_front), pixel_size_at(here.depth));
}

// The height of the ground under the line at `s`.
fn ground_under(s: f32) -> f32 {
    let index = segment_along(s);
    let fraction = saturate((s - distance_from_cut(index)) / max(distance_from_cut(index + 1u) - distance_from_cut(index), TINY));
    return mix(points[index].ground, points[index + 1u].ground, fraction);
}

// A piece with its box on the ground below it.
fn shadow_of(spine: Spine, vertex: u32) -> Piece {
    var dropped = spine;
    dropped.a.position.y = ground_under(spine.a.s);
    dropped.b.position.y = ground_under(spine.b.s);
    let gap = max(spine.a.position.y - dropped.a.position.y, spine.b.position.y - dropped.b.position.y);
    var piece = piece_box(dropped, vertex, shadow_blur(gap) + ribbon.shadow_margin, 0.75);
    piece.a.y = point_between(spine.a, spine.b, piece.a.w).position.y;
    piece.b.y = point_between(spine.a, spine.b, piece.b.w).position.y;
    return piece;
}

@vertex
fn shadow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return shadow_of(spine_of(vertex / 6u), vertex);
}

@vertex
fn dashed_shadow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return shadow_of(dashed_spine_of(vertex / 6u), vertex);
}

@fragment
fn draw_shadow(piece: Piece) -> @location(0) vec4f {
    let ray = ray_through(piece.position.xy);
    let ground = ray.start + ray.step * ground_depth(piece.position.xy, ray, 0.0);
    let run = piece.b.xz - piece.a.xz;
    let fraction = saturate(dot(ground.xz - piece.a.xz, run) / max(dot(run, run), TINY));
    let gap = mix(piece.a.y, piece.b.y, fraction) - ground.y;
    var dropped = piece;
    dropped.a.y = ground.y;
    dropped.b.y = ground.y;
    let here = sample_piece(dropped, true, shadow_blur(gap));
    let opacity = opacity_at(here.s + piece.color_shift) * reach_fade(here.s);
    let coverage = pattern_coverage(here.coverage, own_pattern(here), here.surface) * opacity;
    let past_props = 1.0 - props_at(piece.position.xy).color.a;
    let open_floor = open_floor_at(piece.position.xy) * past_props;
    return vec4f(0.0, 0.0, 0.0, coverage * open_floor * ribbon.shadow * saturate(gap * 10.0));
}
