// The clean ribbon and its glow, in one pass that blends once.
//
// Wayline's own renderer lets a depth buffer pick the piece that a pixel is deepest in, and blends layers. A game's
// material has neither. So each run of segments has a box on the screen, and a pixel belongs to the box of the first
// segment that its ray passes. That one fragment measures every piece nearby, and the others are discarded.

// No more repeats than this are measured to either side of a pixel on one segment.
const MAX_REPEATS = 16.0;

// A piece runs from `a` to `b`. A stamp lies at `a`, and points to `b`. With a scale of 0 there is none.
struct Spine {
    a: LinePoint,
    b: LinePoint,
    kind: f32,
    scale: f32,
}

fn project_onto_plane(ray: Ray, spine: Spine) -> PlanePixel {
    let axis = spine.b.position - spine.a.position;
    let normal = select(normalize(ray.stride), flat_normal(axis), ribbon.lies_flat);
    let plane_depth = select(depth_of(spine.a.position), depth_at_plane(ray, spine.a.position, normal), ribbon.lies_flat);
    // Seen end-on, little is left of the axis but rounding error. Projecting a second time removes that.
    let flat_axis = reject_from(reject_from(axis, normal), normal);
    let flat_length = max(length(flat_axis), TINY);
    let forwards = normalize_or(flat_axis, normalize_or(cross(view.per_x, normal), normalize(view.per_y)));
    let right = cross(normal, forwards);

    let offset = ray.start + ray.stride * plane_depth - spine.a.position;
    let at = vec2f(dot(offset, forwards), dot(offset, right));
    let fraction = select(saturate(at.x / flat_length), 0.0, spine.kind == STAMP);
    let depth = select(depth_of(spine.a.position + axis * fraction), plane_depth, ribbon.lies_flat);
    let footprint = footprint_at(ray, depth, normal);
    let step_x = vec2f(dot(footprint.x, forwards), dot(footprint.x, right));
    let step_y = vec2f(dot(footprint.y, forwards), dot(footprint.y, right));
    return PlanePixel(at, flat_length, clamp(length(axis) / flat_length, 1.0, 8.0), fraction, depth, step_x, step_y, 0.0);
}

// The part of the segment from `a` to `b` that lies between two distances, and short of the arrowhead.
fn band_spine(a: LinePoint, b: LinePoint, start: f32, end: f32, scale: f32) -> Spine {
    let shaft = ribbon.remaining - FREE_HEAD * ribbon.arrow_length;
    let is_in_head = ribbon.arrow_length > 0.0 && (a.s >= shaft || ribbon.arrow_length >= ribbon.remaining);
    let first = point_between(a, b, min(start, shaft));
    return Spine(first, point_between(a, b, min(end, shaft)), SEGMENT, select(scale, 0.0, is_in_head));
}

// What repeat `number` of the pattern has on the segment from `a` to `b`.
fn repeat_spine(a: LinePoint, b: LinePoint, number: u32) -> Spine {
    if ribbon.stamp == DASHES {
        let dash = dash_span(number);
        if dash.start <= dash.end {
            // The last of a dash waits at the line's end while it shrinks.
            let is_on = (dash.end > a.s || a.s <= 0.0) && (dash.start < b.s || b.s >= ribbon.remaining);
            return band_spine(a, b, dash.start, dash.end, dash.scale * f32(is_on));
        }
    }
    let s = middle_of(number);
    if s < a.s || s >= b.s {
        return Spine(a, b, STAMP, 0.0);
    }
    let middle = point_between(a, b, s);
    let arm = ribbon.period / 3.0;
    let heading = normalize_or(position_along(s + arm) - position_along(s - arm), normalize(view.per_x));
    return Spine(middle, LinePoint(middle.position + heading * arm, s + arm, middle.segments), STAMP, stamp_scale(s));
}

// The first and the last repeat of the segment from `a` to `b` that may show on `ray`.
fn repeats_near(ray: Ray, a: LinePoint, b: LinePoint) -> vec2i {
    let passing = approach(ray, a.position, b.position);
    let reach = drawn_reach(b.s, pixel_size_at(depth_of(mix(a.position, b.position, passing.x))));
    let window = min(reach * (b.s - a.s) / max(passing.z, TINY), MAX_REPEATS * ribbon.period);
    let ends = clamp(mix(a.s, b.s, passing.x) + vec2f(-window, window), vec2f(a.s), vec2f(b.s));
    // The dash after the last may be the one that leads into the arrowhead.
    return vec2i((ends + ribbon.phase) / ribbon.period) + vec2i(0, i32(ribbon.arrow_length > 0.0));
}

// The floor never hides the ribbon or its glow: what would lie under it comes forward until it lies on it.
fn depth_above_floor(ray: Ray, depth: f32, position: vec3f, axis: vec3f) -> f32 {
    let down = flat_normal(axis);
    let on_floor = depth_at_plane(ray, position + down * (0.5 * ribbon.height), down);
    let is_seen_from_above = dot(ray.stride, down) > 0.0 && on_floor > view.near;
    return select(depth, min(depth, on_floor), is_seen_from_above);
}

// What the pieces so far have made of a pixel.
struct Union {
    // The piece that shows, its colour, how deep in it the pixel is, and how strongly it shows: -1 if none does.
    body: PieceSample,
    color: vec4f,
    rank: f32,
    strength: f32,
    halo: vec4f,
    // That of the body, or else of the brightest glow.
    depth: f32,
    // Whether the pixel lies beyond the end of the last piece.
    is_beyond_last: bool,
}

fn add_piece(so_far: ptr<function, Union>, ray: Ray, spine: Spine) {
    let shape = PieceShape(vec2f(spine.a.s, spine.b.s), vec2f(spine.a.segments, spine.b.segments), spine.kind, spine.scale);
    let pixel = project_onto_plane(ray, spine);
    let here = sample_shape(shape, pixel);
    // Of an unbroken band, only the segments that are nearer than their neighbours need to glow.
    let is_last = spine.b.s >= ribbon.remaining - FREE_HEAD * ribbon.arrow_length;
    let is_nearest = (pixel.fraction > 0.0 || (*so_far).is_beyond_last) && (pixel.fraction < 1.0 || is_last);
    (*so_far).is_beyond_last = pixel.fraction >= 1.0;
    let is_broken = ribbon.stamp + ribbon.pattern != 0u || ribbon.has_texture;
    let glows = has_halo() && (is_nearest || spine.kind != SEGMENT || is_broken);
    let covers = here.coverage > 0.0 && !ribbon.is_strip;
    if !(glows || covers) || here.depth < view.near {
        return;
    }
    let color = color_at(here.s);
    let opacity = color.a * reach_fade(here.s);
    let pixel_size = pixel_size_at(here.depth);
    var is_in_front = false;
    if glows {
        var halo = glow_of(here, vec4f(color.rgb, opacity), pixel_size);
        if ribbon.has_texture {
            halo = textured_glow_of(here, vec4f(color.rgb, opacity), pixel_size);
        }
        is_in_front = (*so_far).strength < 0.0 && dot(halo - (*so_far).halo, vec4f(1.0)) > 0.0;
        (*so_far).halo = max((*so_far).halo, halo);
    }
    if covers {
        // Within one pass of the line the deepest piece shows, and of two passes the stronger.
        let rank = here.outer.inside / pixel_size - select(0.002, 0.0, here.offset.x == 0.0);
        let strength = round(256.0 * opacity * here.coverage * max(brightest(color.rgb), ribbon.blend_alpha));
        let pass_length = (PASS_RADII * ribbon.max_radius + 2.0 * pixel_size) * here.foreshortening;
        let is_same_pass = (*so_far).strength >= 0.0 && abs(here.s - (*so_far).body.s) <= pass_length;
        if select(strength > (*so_far).strength, rank > (*so_far).rank, is_same_pass) {
            (*so_far).body = here;
            (*so_far).color = color;
            (*so_far).rank = rank;
            (*so_far).strength = strength;
            is_in_front = true;
        }
    }
    if is_in_front {
        (*so_far).depth = depth_above_floor(ray, here.depth, spine.a.position, spine.b.position - spine.a.position);
    }
}

// `first` is the first segment that `ray` passes.
fn measure_pieces(ray: Ray, first: i32) -> Union {
    let entry = line_point(first);
    let exit = stored_point(first + 1);
    let depth = depth_of(mix(entry.position, exit.position, approach(ray, entry.position, exit.position).x));
    if !ribbon.is_strip && ribbon.period >= MIN_STAMP_PX * pixel_size_at(depth) {
        ribbon.stamp = ribbon.pattern;
        ribbon.pattern = 0u;
    }
    var so_far: Union;
    so_far.strength = -1.0;
    so_far.depth = depth;
    so_far.is_beyond_last = true;
    var is_near_head = false;
    for (var segment = first; segment < ribbon.last_point; segment = next_segment(ray, segment + 1, 1)) {
        let a = line_point(segment);
        let b = stored_point(segment + 1);
        is_near_head = b.s > ribbon.remaining - ribbon.arrow_length;
        var repeats = vec2i();
        if ribbon.stamp != 0u {
            repeats = repeats_near(ray, a, b);
        }
        for (var number = repeats.x; number <= repeats.y; number++) {
            var spine = band_spine(a, b, a.s, b.s, 1.0);
            if ribbon.stamp != 0u {
                spine = repeat_spine(a, b, u32(number));
            }
            if spine.scale > 0.0 {
                add_piece(&so_far, ray, spine);
            }
        }
    }
    if is_near_head {
        let tip = stored_point(ribbon.last_point);
        let s = tip.s - ribbon.arrow_length;
        add_piece(&so_far, ray, Spine(LinePoint(position_along(s), s, tip.segments), tip, HEAD, 1.0));
    }
    return so_far;
}

// Premultiplied.
fn paint_union(pieces: Union) -> vec4f {
    var body = vec4f();
    if pieces.strength >= 0.0 {
        let here = pieces.body;
        let pattern = pattern_edge(here.surface);
        let coverage = pattern_coverage(here.coverage, pattern, here.surface) * reach_fade(here.s);
        body = paint(pieces.color, texture_at(here.surface), here.surface, here.outer, pattern) * coverage;
    }
    let lit = over_halo(body, vec4f(pieces.halo.rgb, 0.0));
    // The dark backing is as dark in linear light as in sRGB.
    let backing = select(pieces.halo.a, 1.0 - pow(max(1.0 - pieces.halo.a, TINY), 2.2), ribbon.is_linear == 1u);
    return lit + blendable(SHADOW) * backing * (1.0 - lit.a);
}
