// The two functions that an engine's shader calls, after `read_style` and `look_through`.
//
// The mesh is a list of quads with no data of their own. First comes a box for each run of segments, and then, for
// `ribbon.draw = "strip"`, a quad for each segment. The boxes of a strip draw only its glow.

// The segments that share a box.
const RUN = 8u;
// How far a strip's corners are moved out, to make room for its soft edge.
const STRIP_EDGE_PX = 0.75;

struct GuideVertex {
    // Clip x, y and w. The fragments give the depth.
    in_clip: vec3f,
    // The rest is a strip's.
    color: vec4f,
    // s, the distance across, the radius and the depth.
    place: vec4f,
    // The width of a pixel along and across, then the segment count and its rate.
    scales: vec4f,
}

fn box_count() -> i32 {
    return i32((u32(ribbon.last_point) + RUN - 1u) / RUN);
}

fn aa_width_along(footprint: Footprint, direction: vec3f) -> f32 {
    return max(length(vec2f(dot(footprint.x, direction), dot(footprint.y, direction))), TINY);
}

// `side` is -1 on the walker's left, and 1 on the right.
fn strip_vertex(index: i32, side: f32) -> GuideVertex {
    let centre = line_point(index);
    let ray = ray_to(centre.position);
    let normal = select(normalize(ray.stride), vec3f(0.0, -1.0, 0.0), ribbon.lies_flat);
    let stored = stored_point(index).position;
    let before = stored - stored_point(max(index - 1, ribbon.cut_segment)).position;
    let after = stored_point(min(index + 1, ribbon.last_point)).position - stored;
    let right_in = normalize_or(cross(normal, before), normalize_or(cross(normal, after), normalize(view.per_x)));
    let right_out = normalize_or(cross(normal, after), right_in);
    let right = select(normalize_or(right_in + right_out, right_in), right_in, dot(right_in, right_out) <= -0.9999);
    let mitre = right / max(dot(right, right_in), 1.0 / MITRE_LIMIT);

    let depth = depth_of(centre.position);
    let plane_normal = select(normal, flat_normal(before + after), ribbon.lies_flat);
    let footprint = footprint_at(ray, depth, plane_normal);
    let aa_width = vec2f(aa_width_along(footprint, cross(right, plane_normal)), aa_width_along(footprint, right));
    let radius = radius_at(centre.s);
    let across = side * (radius + STRIP_EDGE_PX * min(aa_width.y, 8.0 * pixel_size_at(depth)));
    let position = centre.position + mitre * across;
    let shown_depth = depth_above_floor(ray_to(position), depth_of(position), centre.position, before + after);
    let scales = vec4f(aa_width, centre.segments, 1.0 / max(max(length(before), length(after)), TINY));
    return GuideVertex(clip_of(position), color_at(centre.s), vec4f(centre.s, across, radius, shown_depth), scales);
}

// A quad's triangles have the corners 0, 1, 2 and 2, 1, 3.
fn guide_vertex(quad: i32, corner: i32) -> GuideVertex {
    var vertex = GuideVertex(vec3f(0.0, 0.0, 1.0), vec4f(), vec4f(), vec4f());
    if ribbon.remaining <= 0.0 {
        return vertex;
    }
    let segment = quad - box_count();
    if segment < 0 {
        let first = max(quad * i32(RUN), ribbon.cut_segment);
        let stop = min((quad + 1) * i32(RUN), ribbon.last_point);
        let capsule = capsule_around(stored_point(first), stored_point(stop));
        if first < stop && capsule.radius > 0.0 && (has_halo() || !ribbon.is_strip) {
            vertex.in_clip = vec3f(box_corner(capsule, corner), 1.0);
        }
    } else if ribbon.is_strip && segment >= ribbon.cut_segment && segment < ribbon.last_point {
        if stored_point(segment).s <= ribbon.reach {
            vertex = strip_vertex(segment + corner / 2, f32(corner & 1) * 2.0 - 1.0);
        }
    }
    return vertex;
}

fn paint_strip(color: vec4f, place: vec4f, scales: vec4f) -> vec4f {
    let surface = Surface(place.xy, place.z, scales.xy, scales.z, scales.w);
    let outer = Edge(surface.radius - abs(surface.at.y), surface.aa_width.y);
    let pattern = pattern_edge(surface);
    // The ends fade inwards over a pixel, so that no rule for filling triangles decides them.
    let ends = saturate(min(surface.at.x, ribbon.remaining - surface.at.x) / surface.aa_width.x);
    let band = band_coverage(abs(surface.at.y), surface.radius, outer.aa_width);
    let coverage = pattern_coverage(band, pattern, surface) * ends * reach_fade(surface.at.x);
    return over_halo(paint(color, texture_at(surface), surface, outer, pattern) * coverage, vec4f());
}

struct GuideFragment {
    // Premultiplied. Added light has no alpha.
    color: vec4f,
    // What to test against the depth buffer, in tiles.
    position: vec3f,
    is_drawn: bool,
}

// `ndc` must be the very same for all fragments of one pixel. The rest is interpolated from `GuideVertex`.
fn guide_fragment(quad: i32, ndc: vec2f, color: vec4f, place: vec4f, scales: vec4f) -> GuideFragment {
    let ray = ray_through(ndc);
    var painted = vec4f();
    var depth = place.w;
    if quad >= box_count() {
        painted = paint_strip(color, place, scales);
    } else {
        let first = next_segment(ray, ribbon.cut_segment, ribbon.last_point);
        if first < ribbon.last_point && u32(first) / RUN == u32(quad) {
            let pieces = measure_pieces(ray, first);
            painted = paint_union(pieces);
            depth = pieces.depth;
        }
    }
    // A line that lies right on the floor must not flicker in it.
    let position = ray.start + ray.stride * max(depth - 2.0 * pixel_size_at(depth), view.near);
    return GuideFragment(painted, position, dot(painted, vec4f(1.0)) > 0.0 && depth >= view.near);
}
