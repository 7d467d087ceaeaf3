// The clean ribbon: the exact union of its segments.
//
// Each segment gets a box on the screen. A fragment measures its distance to the segment, and writes how
// far it is inside the edge as its depth, with blending off. So the segment that a pixel is deepest in
// wins it, and the layer is blended once. Mitred strips fold and blend twice at tight turns, and
// separate join geometry still overlaps.
//
// The glow and the shadow use the same boxes, and keep the largest value instead.

struct Segment {
    @builtin(position) position: vec4f,
    // A position, then s.
    @location(0) @interpolate(flat, either) a: vec4f,
    @location(1) @interpolate(flat, either) b: vec4f,
    // The segment count at a and at b, then 1 for the arrowhead.
    @location(2) @interpolate(flat, either) counts: vec3f,
}

// The box of a segment that is `drop` below the line, with room for `margin` beside the ribbon.
// The last point starts no segment, so its box holds the arrowhead.
fn segment_box(vertex: u32, drop: f32, margin: f32, margin_px: f32) -> Segment {
    let index = vertex / 6u;
    let is_head = index + 1u == arrayLength(&points);
    var from_knot = knot_at(index);
    var to_knot = knot_at(index + u32(!is_head));
    if is_head {
        from_knot.position = local_from_floor(ribbon.arrow_base, ribbon.height);
        from_knot.s = ribbon.remaining - ribbon.arrow_length;
    }
    let a = vec4f(from_knot.position - UP * drop, from_knot.s);
    let b = vec4f(to_knot.position - UP * drop, to_knot.s);

    // Clip at the near plane before dividing, or a point behind the eye lands on the wrong side.
    let past_near = vec2f(spread_at(depth_of(a.xyz)), spread_at(depth_of(b.xyz))) - view.near;
    let crossing = past_near.x / select(past_near.x - past_near.y, 1.0, past_near.x == past_near.y);
    let kept = select(vec2f(0.0, 1.0), vec2(crossing), past_near < vec2(0.0));
    let near_a = select(a, mix(a, b, crossing), past_near.x < 0.0);
    let near_b = select(b, mix(a, b, crossing), past_near.y < 0.0);

    let radius = select(ribbon.most_radius, ribbon.arrow_radius, is_head) + margin;
    let corner = box_corner(disc_around(near_a.xyz, radius, margin_px), disc_around(near_b.xyz, radius, margin_px), vertex);
    let counts = mix(vec2(from_knot.segments), vec2(to_knot.segments), kept);
    let is_unseen = all(past_near < vec2(0.0)) || is_outside_view(near_a.xyz, near_b.xyz, radius, margin_px);
    return Segment(select(corner, COLLAPSED, is_unseen), near_a, near_b, vec3f(counts, f32(is_head)));
}

// A segment beside the eye has a box as large as the image, so it is worth knowing that it is unseen.
fn is_outside_view(a: vec3f, b: vec3f, radius: f32, margin_px: f32) -> bool {
    let half_size = (view.image_size / 2.0 + 2.0 * margin_px) * view.tiles_per_pixel;
    let reach = radius * sqrt(1.0 + half_size * half_size * view.convergence * view.convergence);
    let one = eye_from_local(a);
    let other = eye_from_local(b);
    let limit_one = half_size * spread_at(one.z) + reach;
    let limit_other = half_size * spread_at(other.z) + reach;
    return any((one.xy > limit_one) & (other.xy > limit_other)) || any((one.xy < -limit_one) & (other.xy < -limit_other));
}

// A pixel, measured against one segment.
struct Measure {
    surface: Surface,
    // The s of the nearest point of the segment, and how far the pixel is past the segment's end.
    s: f32,
    overshoot: f32,
    depth: f32,
    outer: Edge,
    cover: f32,
}

// `blur` widens every edge. The measuring is done in the ribbon's plane if it is flat, else in the
// plane that faces the ray.
fn measure(segment: Segment, lies_flat: bool, blur: f32) -> Measure {
    let ray = ray_through(segment.position.xy);
    let plane_depth = select(0.0, depth_at_height(ray, segment.a.y), lies_flat);
    let normal = select(normalize(ray.step), -UP, lies_flat);
    let from_a = ray.start + ray.step * plane_depth - segment.a.xyz;
    let axis = segment.b.xyz - segment.a.xyz;
    let seen_axis = axis - normal * dot(axis, normal);
    let seen_length = max(length(seen_axis), TINY);
    let forwards = normalize_or(seen_axis, normalize_or(cross(view.right, normal), view.up));
    let right = cross(normal, forwards);

    let along = dot(from_a, forwards);
    let share = saturate(along / seen_length);
    let off = vec2f(along - clamp(along, 0.0, seen_length), dot(from_a, right));
    let s = mix(segment.a.w, segment.b.w, share);
    let depth = select(depth_of(segment.a.xyz + axis * share), plane_depth, lies_flat);
    var footprint = facing_footprint(depth);
    if lies_flat {
        footprint = footprint_on(ray, depth, UP);
    }
    let foreshortening = min(length(axis) / seen_length, 8.0);
    let window = vec2f(window_along(footprint, forwards) * max(foreshortening, 1.0), window_along(footprint, right)) + blur;
    let outwards = normalize_or(forwards * off.x + right * off.y, right);
    let radius = radius_at(s);
    var outer = Edge(radius - length(off), window_along(footprint, select(outwards, right, off.x == 0.0)) + blur);
    var cover = band_cover(length(off), radius, outer.window);

    // Around the outside of a join both segments must agree, so only the line's own ends run on.
    let overshoot = off.x * foreshortening;
    let beyond = s + overshoot;
    let at_end = (s <= 0.0 && off.x < 0.0) || (s >= ribbon.remaining - 1e-4 && off.x > 0.0);
    var at = select(vec2f(s, sign(off.y) * length(off)), vec2f(beyond, off.y), at_end);

    if segment.counts.z == 1.0 {
        let slope = ribbon.arrow_radius * foreshortening / max(ribbon.arrow_length, TINY);
        let flank = normalize(vec2f(slope, 1.0));
        let flank_window = window_along(footprint, forwards * flank.x + right * flank.y * select(-1.0, 1.0, off.y >= 0.0)) + blur;
        let half_width = ribbon.arrow_radius * (1.0 - along / seen_length);
        let sides = Edge((half_width - abs(off.y)) * flank.y, flank_window);
        // The shaft runs on into the head, so no border crosses the neck.
        let back = Edge(max(along, radius_at(segment.a.w) - abs(off.y)), window.x);
        cover = max(band_cover(abs(off.y) * flank.y, half_width * flank.y, flank_window), 0.0) * edge_cover(along, window.x);
        outer = sides;
        if back.inside / back.window < sides.inside / sides.window {
            outer = back;
        }
        at = vec2f(beyond, off.y);
    } else if ribbon.caps == ARROW {
        cover *= edge_cover(ribbon.remaining - ribbon.arrow_length + 1.5 * window.x - beyond, window.x);
    } else if ribbon.caps == BUTT {
        cover *= band_cover(abs(beyond - ribbon.remaining / 2.0), ribbon.remaining / 2.0, window.x);
    }
    cover *= f32(spread_at(depth) > view.near * 0.99);
    let counts = segment.counts;
    let surface = Surface(at, radius, window, mix(counts.x, counts.y, share), (counts.y - counts.x) / max(segment.b.w - segment.a.w, TINY));
    return Measure(surface, s, overshoot, depth, outer, cover);
}

@vertex
fn clean_box(@builtin(vertex_index) vertex: u32) -> Segment {
    return segment_box(vertex, 0.0, 0.0, 0.75);
}

struct Ranked {
    @location(0) color: vec4f,
    @builtin(frag_depth) rank: f32,
}

@fragment
fn draw_clean(segment: Segment) -> Ranked {
    let here = measure(segment, ribbon.lies_flat == 1u, 0.0);
    if here.cover <= 0.0 {
        discard;
    }
    let pattern = pattern_edge(here.surface);
    let past_walls = seen_past_walls(segment.position.xy, here.depth);
    let cover = patterned_cover(here.cover, pattern, here.surface) * shown(segment.position.xy, here.depth, past_walls);

    // A near tie goes to the segment that the pixel is beside, so that rounding cannot decide it.
    var inside_px = here.outer.inside / here.outer.window - select(0.002, 0.0, here.overshoot == 0.0);
    // At the neck, whichever of shaft and head is not fading out has the pixel.
    if ribbon.caps == ARROW && here.cover < 0.999 {
        inside_px = min(inside_px, here.cover - 0.5);
    }
    // A part that is behind a wall must not punch a hole in one that is in front of it.
    let rank = (0.5 + 0.5 * inside_px / (abs(inside_px) + 16.0)) * mix(0.4, 1.0, past_walls);
    return Ranked(paint(color_at(here.s), here.surface, here.outer, pattern) * cover, rank);
}

// However far away the line is, its glow is this wide, so the eye can find it.
const LEAST_GLOW_PX = 5.0;

fn glow_reach() -> f32 {
    return 0.3 + 0.35 * ribbon.glow;
}

@vertex
fn glow_box(@builtin(vertex_index) vertex: u32) -> Segment {
    return segment_box(vertex, 0.0, glow_reach(), LEAST_GLOW_PX);
}

// The pattern as this segment alone would continue it, which is smooth enough for a blur.
fn own_pattern(here: Measure) -> Edge {
    var surface = here.surface;
    surface.at = vec2f(here.s + here.overshoot, sqrt(max(surface.at.y * surface.at.y - here.overshoot * here.overshoot, 0.0)));
    return pattern_edge(surface);
}

@fragment
fn draw_glow(segment: Segment) -> @location(0) vec4f {
    let here = measure(segment, ribbon.lies_flat == 1u, 0.0);
    let reach = max(glow_reach(), LEAST_GLOW_PX * pixel_size_at(here.depth));
    let pattern = select(own_pattern(here).inside, 1e6, ribbon.pattern == 0u);
    let behind_head = select(0.0, max(-here.overshoot, 0.0), segment.counts.z == 1.0);
    let outside = length(max(-vec2f(here.outer.inside, pattern), vec2(0.0))) + behind_head;
    let nearness = saturate(1.0 - outside / reach) * f32(spread_at(here.depth) > view.near);
    let color = color_at(here.s);
    let seen = shown(segment.position.xy, here.depth, seen_past_walls(segment.position.xy, here.depth));
    return vec4f(color.rgb * color.a * nearness * nearness * nearness * 0.8 * ribbon.glow * seen, 0.0);
}

fn shadow_blur() -> f32 {
    return 0.1 + 0.35 * min(ribbon.height, 2.0);
}

@vertex
fn shadow_box(@builtin(vertex_index) vertex: u32) -> Segment {
    return segment_box(vertex, ribbon.height, shadow_blur(), 0.75);
}

@fragment
fn draw_shadow(segment: Segment) -> @location(0) vec4f {
    let here = measure(segment, true, shadow_blur());
    let cover = patterned_cover(here.cover, own_pattern(here), here.surface) * opacity_at(here.s);
    let open_floor = load_layer(stage_layer, segment.position.xy).floor_share * (1.0 - load_layer(figure_layer, segment.position.xy).color.a);
    return vec4f(0.0, 0.0, 0.0, cover * open_floor * ribbon.shadow);
}
