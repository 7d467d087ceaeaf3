// The pieces that a clean ribbon is the union of, and a box on the screen for each.
//
// They are numbered like the points: first the segments, then the arrowhead in place of the last point,
// which starts no segment, then the stamps. A stamp is one dot or chevron. Cut out of the band, those
// would bend with it and tear on the inside of a turn.

const SEGMENT = 0.0;
const HEAD = 1.0;
const STAMP = 2.0;

// The fraction of an arrowhead's length that the shaft does not enter. It is visible from any side.
const FREE_HEAD = 0.75;

struct Piece {
    @builtin(position) position: vec4f,
    // A position, then s. A stamp lies at a, and points to b.
    @location(0) @interpolate(flat, either) a: vec4f,
    @location(1) @interpolate(flat, either) b: vec4f,
    // The segment count at a and at b.
    @location(2) @interpolate(flat, either) counts: vec2f,
    @location(3) @interpolate(flat, either) kind: f32,
}

// No part of a piece is further than `reach` from the line between its two points.
struct Spine {
    a: LinePoint,
    b: LinePoint,
    reach: f32,
    kind: f32,
}

// The place at `s` on a segment, or its nearer end.
fn point_between(a: LinePoint, b: LinePoint, s: f32) -> LinePoint {
    let fraction = saturate((s - a.s) / max(b.s - a.s, TINY));
    let position = mix(a.position, b.position, fraction);
    return LinePoint(position, mix(a.s, b.s, fraction), mix(a.segments, b.segments, fraction));
}

fn point_along(s: f32) -> LinePoint {
    var low = ribbon.cut_segment;
    var high = arrayLength(&points) - 1u;
    while low + 1u < high {
        let middle = (low + high) / 2u;
        let is_passed = distance_from_cut(middle) <= s;
        low = select(low, middle, is_passed);
        high = select(middle, high, is_passed);
    }
    return point_between(line_point(low), line_point(high), s);
}

fn segment_spine(index: u32) -> Spine {
    let a = line_point(index);
    var b = line_point(index + 1u);
    let shaft = ribbon.remaining - FREE_HEAD * ribbon.arrow_length;
    let meets_head = ribbon.arrow_length > 0.0 && b.s > shaft;
    if meets_head {
        b = point_between(a, b, shaft);
    }
    return Spine(a, b, select(ribbon.max_radius, 0.0, meets_head && a.s >= shaft), SEGMENT);
}

fn head_spine(last: u32) -> Spine {
    let tip = line_point(last);
    let base = local_from_floor(ribbon.arrow_base, ribbon.height);
    let reach = max(ribbon.arrow_radius, FREE_HEAD * ribbon.arrow_length);
    return Spine(LinePoint(base, tip.s - ribbon.arrow_length, tip.segments), tip, reach, HEAD);
}

fn stamp_spine(repeat: u32) -> Spine {
    let s = (f32(repeat) + 0.5) * ribbon.period - ribbon.phase;
    let middle = point_along(s);
    let step = ribbon.period / 3.0;
    let heading = normalize_or(point_along(s + step).position - point_along(s - step).position, view.right);
    let ahead = LinePoint(middle.position + heading * step, middle.s + step, middle.segments);
    let reach = ribbon.max_radius * length(vec2f(SWEEP, 1.0)) + CHEVRON * ribbon.period;
    return Spine(middle, ahead, reach * stamp_scale(s), STAMP);
}

// Stamps shrink away at both ends of the line, so that none pops in or out.
fn stamp_scale(s: f32) -> f32 {
    return saturate(min(s, ribbon.remaining - ribbon.arrow_length - s) / (0.5 * min(ribbon.period, 1.0)));
}

fn spine_of(index: u32) -> Spine {
    let last = arrayLength(&points) - 1u;
    if index < last {
        return segment_spine(index);
    } else if index == last {
        return head_spine(last);
    }
    return stamp_spine(index - last - 1u);
}

// The box of a piece that is `drop` below the line, with room for `margin` beside it.
fn piece_box(vertex: u32, drop: f32, margin: f32, margin_px: f32) -> Piece {
    let spine = spine_of(vertex / 6u);
    let whole_a = vec4f(spine.a.position - UP * drop, spine.a.s);
    let whole_b = vec4f(spine.b.position - UP * drop, spine.b.s);

    // Clip at the near plane before dividing, or a point behind the eye lands on the wrong side.
    let scales = vec2f(perspective_scale(depth_of(whole_a.xyz)), perspective_scale(depth_of(whole_b.xyz)));
    let past_near = scales - view.near;
    let is_behind = past_near < vec2(0.0);
    let crossing = past_near.x / select(past_near.x - past_near.y, 1.0, past_near.x == past_near.y);
    let a = select(whole_a, mix(whole_a, whole_b, crossing), is_behind.x);
    let b = select(whole_b, mix(whole_a, whole_b, crossing), is_behind.y);
    let kept = select(vec2f(0.0, 1.0), vec2(crossing), is_behind);
    let counts = mix(vec2(spine.a.segments), vec2(spine.b.segments), kept);

    let reach = spine.reach + margin;
    let disc_a = disc_around(a.xyz, reach, margin_px);
    let corner = box_corner(disc_a, disc_around(b.xyz, reach, margin_px), vertex);
    // Only a segment keeps its shape when it is clipped.
    let is_clipped_away = all(is_behind) || (any(is_behind) && spine.kind != SEGMENT);
    let is_hidden = spine.reach == 0.0 || is_clipped_away || is_outside_view(a.xyz, b.xyz, reach, margin_px);
    return Piece(select(corner, COLLAPSED, is_hidden), a, b, counts, spine.kind);
}

// A piece beside the eye has a box as large as the image, so it is worth knowing that it is unseen.
fn is_outside_view(a: vec3f, b: vec3f, radius: f32, margin_px: f32) -> bool {
    let half_size = (view.image_size / 2.0 + 2.0 * margin_px) * view.tiles_per_pixel;
    let reach = radius * sqrt(1.0 + half_size * half_size * view.convergence * view.convergence);
    let one = eye_from_local(a);
    let other = eye_from_local(b);
    let limit_one = half_size * perspective_scale(one.z) + reach;
    let limit_other = half_size * perspective_scale(other.z) + reach;
    return any((one.xy > limit_one) & (other.xy > limit_other))
        || any((one.xy < -limit_one) & (other.xy < -limit_other));
}
