// The glow around a ribbon and the shadow under it: light in RGB, and darkness in alpha.
//
// They are drawn from the clean ribbon's pieces, keeping the largest value. A blur of the image would
// cost more passes, and could not tell what a wall hides.

override HAS_TEXTURE = false;

// How far past `joint` a segment's halo must reach, as a share of its radius. The segment comes from `other`, and the
// line goes on to `beyond`. Whole discs would have each pixel drawn by four or more segments, nearly all in vain.
fn overhang(other: vec3f, joint: vec3f, beyond: vec3f, lies_flat: bool) -> f32 {
    let towards = normalize(ray_through(disc_around(joint, 0.0, 0.0).xy - view.tile_origin).step);
    let normal = select(towards, UP, lies_flat);
    let arriving = normalize_or(reject_from(joint - other, normal), vec3f());
    let leaving = normalize_or(reject_from(beyond - joint, normal), -arriving);
    // Each segment covers half of the wedge on the outside of the turn.
    let wedge = length(leaving - arriving) / 2.0;
    // What is square to the segment in its plane need not be so in the image.
    let along = normalize_or(on_image(joint - other, towards), vec3f());
    let skew = abs(dot(on_image(cross(normal, arriving), towards), along));
    return select(wedge + skew, 1.0, all(along == vec3f()));
}

// How `offset` appears in the image at a place that is seen along `towards`.
fn on_image(offset: vec3f, towards: vec3f) -> vec3f {
    return offset - towards * dot(offset, view.forward) / dot(towards, view.forward);
}

// The overhangs at both ends of piece `index`, whose halo is `margin` wide. Where the line is not steady, a piece that
// is not the nearest may give the strongest halo.
fn overhangs_of(index: u32, spine: Spine, margin: f32, lies_flat: bool) -> vec2f {
    if spine.kind != SEGMENT {
        return vec2(1.0);
    }
    let a = spine.a.position;
    let b = spine.b.position;
    let before = position_of(max(index, 1u) - 1u);
    let overhangs = vec2f(overhang(b, a, before, lies_flat), overhang(a, b, position_of(index + 2u), lies_flat));
    let reach = spine.reach + margin;
    let s = vec2f(spine.a.s, spine.b.s);
    return select(vec2(1.0), overhangs, (s > vec2(ribbon.steady.x + reach)) & (s < vec2(ribbon.steady.y - reach)));
}

@vertex
fn glow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    let spine = spine_of(vertex / 6u);
    let overhangs = overhangs_of(vertex / 6u, spine, glow_reach(), ribbon.lies_flat == 1u);
    return trimmed_piece_box(spine, vertex, glow_reach(), MIN_GLOW_PX, overhangs);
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
    let shown = vec4f(color.rgb, color.a * visible * in_front);
    if HAS_TEXTURE {
        return textured_glow_of(here, shown, pixel_size_at(here.depth));
    }
    return glow_of(here, shown, pixel_size_at(here.depth));
}

// The height of the ground under the line at `s`.
fn ground_under(s: f32) -> f32 {
    let index = segment_along(s);
    let fraction = saturate((s - distance_from_cut(index)) / max(distance_from_cut(index + 1u) - distance_from_cut(index), TINY));
    return mix(points[index].ground, points[index + 1u].ground, fraction);
}

// A piece with its box on the ground below it.
fn shadow_of(spine: Spine, vertex: u32, is_whole: bool) -> Piece {
    var dropped = spine;
    dropped.a.position.y = ground_under(spine.a.s);
    dropped.b.position.y = ground_under(spine.b.s);
    let gap = max(spine.a.position.y - dropped.a.position.y, spine.b.position.y - dropped.b.position.y);
    // Hills move a shadow up or down, which shows less from above.
    let towards = normalize(view.forward + (dropped.a.position - view.look_at) * view.convergence);
    let on_hills = ribbon.shadow_margin * length(towards.xz);
    // Half of a soft edge lies outside the shape.
    let margin = shadow_blur(gap) / 2.0 + on_hills;
    var overhangs = vec2(1.0);
    if !is_whole {
        overhangs = overhangs_of(vertex / 6u, dropped, margin, true) + on_hills / (spine.reach + margin);
    }
    var piece = trimmed_piece_box(dropped, vertex, margin, 0.75, overhangs);
    piece.a.y = point_between(spine.a, spine.b, piece.a.w).position.y;
    piece.b.y = point_between(spine.a, spine.b, piece.b.w).position.y;
    return piece;
}

@vertex
fn shadow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return shadow_of(spine_of(vertex / 6u), vertex, false);
}

@vertex
fn dashed_shadow_box(@builtin(vertex_index) vertex: u32) -> Piece {
    return shadow_of(dashed_spine_of(vertex / 6u), vertex, true);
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
    var opacity = opacity_at(here.s + piece.color_shift) * reach_fade(here.s);
    if HAS_TEXTURE {
        opacity *= texture_at(blurred_surface(here, here.offset.y, shadow_blur(gap))).a;
    }
    let coverage = pattern_coverage(here.coverage, own_pattern(here), here.surface) * opacity;
    let past_props = 1.0 - props_at(piece.position.xy).color.a;
    let open_floor = open_floor_at(piece.position.xy) * past_props;
    return vec4f(0.0, 0.0, 0.0, coverage * open_floor * ribbon.shadow * saturate(gap * 10.0));
}
