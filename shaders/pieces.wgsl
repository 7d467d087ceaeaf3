// The pieces that a clean ribbon is the union of, and a box on the screen for each.
//
// They are numbered like the points: first the segments, then the arrowhead in place of the last point,
// which starts no segment, then one for each repeat of the pattern. Cut out of the band, a repeat would
// bend with it and tear on the inside of a turn. So a dot or a chevron is a stamp, and a dash is a short
// line of its own: its repeat draws it to the end of its first segment, and each later segment carries on.

// How a repeat is drawn where the line overlaps itself. See `src/frame/passes.rs`.
struct Repeat {
    scale: f32,
    color_shift: f32,
}

// The last one stands for all that follow.
@group(0) @binding(14) var<storage> repeats: array<Repeat>;

struct Piece {
    @builtin(position) position: vec4f,
    // A position, then s. A stamp lies at a, and points to b.
    @location(0) @interpolate(flat, either) a: vec4f,
    @location(1) @interpolate(flat, either) b: vec4f,
    // The segment count at a and at b.
    @location(2) @interpolate(flat, either) counts: vec2f,
    @location(3) @interpolate(flat, either) kind: f32,
    @location(4) @interpolate(flat, either) scale: f32,
    @location(5) @interpolate(flat, either) color_shift: f32,
}

// No part of a piece is further than `reach` from the line between its two points.
struct Spine {
    a: LinePoint,
    b: LinePoint,
    reach: f32,
    kind: f32,
    repeat: Repeat,
}

const ALONE = Repeat(1.0, 0.0);

// The place at `s` on a segment, or its nearer end.
fn point_between(a: LinePoint, b: LinePoint, s: f32) -> LinePoint {
    let fraction = saturate((s - a.s) / max(b.s - a.s, TINY));
    let position = mix(a.position, b.position, fraction);
    return LinePoint(position, mix(a.s, b.s, fraction), mix(a.segments, b.segments, fraction));
}

fn segment_along(s: f32) -> u32 {
    var low = ribbon.cut_segment;
    var high = arrayLength(&points) - 1u;
    while low + 1u < high {
        let middle = (low + high) / 2u;
        let is_passed = distance_from_cut(middle) <= s;
        low = select(low, middle, is_passed);
        high = select(middle, high, is_passed);
    }
    return low;
}

fn point_along(s: f32) -> LinePoint {
    let index = segment_along(s);
    return point_between(line_point(index), line_point(index + 1u), s);
}

fn segment_spine(index: u32) -> Spine {
    let a = line_point(index);
    var b = line_point(index + 1u);
    let shaft = ribbon.remaining - FREE_HEAD * ribbon.arrow_length;
    let meets_head = ribbon.arrow_length > 0.0 && b.s > shaft;
    if meets_head {
        b = point_between(a, b, shaft);
    }
    return Spine(a, b, select(ribbon.max_radius, 0.0, meets_head && a.s >= shaft), SEGMENT, ALONE);
}

fn head_spine(last: u32) -> Spine {
    let tip = line_point(last);
    let base = local_from_world(ribbon.arrow_base);
    let reach = max(ribbon.arrow_radius, FREE_HEAD * ribbon.arrow_length);
    return Spine(LinePoint(base, tip.s - ribbon.arrow_length, tip.segments), tip, reach, HEAD, ALONE);
}

fn repeat_at(repeat: u32) -> Repeat {
    return repeats[min(repeat, arrayLength(&repeats) - 1u)];
}

// A `DashSpan`, with how it is drawn where the line overlaps itself.
struct Dash {
    start: f32,
    end: f32,
    repeat: Repeat,
}

fn dash_at(number: u32) -> Dash {
    let span = dash_span(number);
    if span.joins_head {
        return Dash(span.start, span.end, ALONE);
    }
    let repeat = repeat_at(number);
    return Dash(span.start, span.end, Repeat(repeat.scale * span.scale, repeat.color_shift));
}

// The part of `dash` that is on `segment`.
fn dash_spine(dash: Dash, segment: Spine) -> Spine {
    let a = point_between(segment.a, segment.b, dash.start);
    let b = point_between(segment.a, segment.b, dash.end);
    return Spine(a, b, segment.reach * dash.repeat.scale, SEGMENT, dash.repeat);
}

fn stamp_spine(number: u32) -> Spine {
    let s = middle_of(number);
    var repeat = repeat_at(number);
    repeat.scale *= stamp_scale(s);
    let middle = point_along(s);
    let step = ribbon.period / 3.0;
    let heading = normalize_or(point_along(s + step).position - point_along(s - step).position, view.right);
    let ahead = LinePoint(middle.position + heading * step, middle.s + step, middle.segments);
    let reach = ribbon.max_radius * length(vec2f(SWEEP, 1.0)) + CHEVRON * ribbon.period;
    return Spine(middle, ahead, reach * repeat.scale, STAMP, repeat);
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

// The same for a dashed line. It has entry points of its own, so that other lines do not pay for it.
fn dashed_spine_of(index: u32) -> Spine {
    let last = arrayLength(&points) - 1u;
    if index < last {
        var segment = segment_spine(index);
        let s = segment.a.s;
        if ribbon.arrow_length > 0.0 && s >= ribbon.remaining - NECK * ribbon.arrow_length {
            return segment;
        }
        let dash = dash_at(u32((s + ribbon.phase) / ribbon.period));
        segment.reach *= f32(dash.start <= s && s < dash.end);
        return dash_spine(dash, segment);
    } else if index == last {
        return head_spine(last);
    }
    let dash = dash_at(index - last - 1u);
    if dash.start > dash.end {
        return stamp_spine(index - last - 1u);
    }
    return dash_spine(dash, segment_spine(segment_along(dash.start)));
}

// The box of a piece, with room for `margin` around it.
fn piece_box(spine: Spine, vertex: u32, margin: f32, margin_px: f32) -> Piece {
    return trimmed_piece_box(spine, vertex, margin, margin_px, vec2(1.0));
}

// The same, but past each end it reaches only that share of its radius.
fn trimmed_piece_box(spine: Spine, vertex: u32, margin: f32, margin_px: f32, overhangs: vec2f) -> Piece {
    let whole_a = vec4f(spine.a.position, spine.a.s);
    let whole_b = vec4f(spine.b.position, spine.b.s);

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
    let disc_b = disc_around(b.xyz, reach, margin_px);
    let radii = vec2f(disc_a.z, disc_b.z);
    let overhangs_px = select(min(radii * overhangs + 1.0, radii), radii, any(is_behind));
    let corner = trimmed_box_corner(disc_a, disc_b, overhangs_px, vertex);
    // Only a segment keeps its shape when it is clipped.
    let is_clipped_away = all(is_behind) || (any(is_behind) && spine.kind != SEGMENT);
    let is_hidden = spine.reach == 0.0 || is_clipped_away || is_outside_view(a.xyz, b.xyz, reach, margin_px);
    let position = select(corner, COLLAPSED, is_hidden);
    return Piece(position, a, b, counts, spine.kind, spine.repeat.scale, spine.repeat.color_shift);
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
