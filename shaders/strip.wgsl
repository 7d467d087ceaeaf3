// The ribbon as a game engine draws it: two vertices a point, a limited mitre, and colour and width read
// at the vertices only. It folds and blends twice just where an engine's does. Only its edges are
// better, because they are computed. `src/curve/strip.rs` builds the same strip on the CPU.

struct StripVertex {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    // s, the distance across, the radius and the depth.
    @location(1) place: vec4f,
    // The width of a pixel along and across, then the segment count and its rate.
    @location(2) scales: vec4f,
}

struct Corner {
    position: vec3f,
    vertex: StripVertex,
}

// The strip's corner number `vertex`, moved out by `margin_px`.
fn strip_corner(vertex: u32, margin_px: f32) -> Corner {
    let index = vertex / 2u;
    let side = f32(vertex % 2u) * 2.0 - 1.0;
    let point = line_point(index);
    let eye = eye_from_local(point.position);
    let off_axis = (view.right * eye.x + view.up * eye.y) / max(perspective_scale(eye.z), view.near);
    let ray = Ray(point.position, view.forward + off_axis * view.convergence);
    let normal = select(normalize(ray.step), -UP, ribbon.lies_flat == 1u);

    let before = position_of(index) - position_of(max(index, ribbon.cut_segment + 1u) - 1u);
    let after = position_of(index + 1u) - position_of(index);
    let right_in = normalize_or(cross(normal, before), normalize_or(cross(normal, after), view.right));
    let right_out = normalize_or(cross(normal, after), right_in);
    let reverses = dot(right_in, right_out) <= -0.9999;
    let right = select(normalize_or(right_in + right_out, right_in), right_in, reverses);
    let mitre = right / max(dot(right, right_in), 1.0 / ribbon.mitre_limit);

    let plane_normal = select(normal, flat_normal(before + after), ribbon.lies_flat == 1u);
    var footprint = facing_footprint(eye.z);
    if ribbon.lies_flat == 1u {
        footprint = footprint_on(ray, eye.z, -plane_normal);
    }
    let forwards = cross(right, plane_normal);
    let aa_width = vec2f(aa_width_along(footprint, forwards), aa_width_along(footprint, right));
    let radius = radius_at(point.s);
    let across = side * (radius + margin_px * min(aa_width.y, 8.0 * pixel_size_at(eye.z)));
    let position = point.position + mitre * across;
    let scales = vec4f(aa_width, point.segments, 1.0 / max(max(length(before), length(after)), TINY));
    let place = vec4f(point.s, across, radius, depth_of(position));
    return Corner(position, StripVertex(clip_from_local(position), color_at(point.s), place, scales));
}

@vertex
fn strip_vertex(@builtin(vertex_index) vertex: u32) -> StripVertex {
    return strip_corner(vertex, 0.75).vertex;
}

@fragment
fn draw_strip(in: StripVertex) -> @location(0) vec4f {
    let surface = Surface(in.place.xy, in.place.z, in.scales.xy, in.scales.z, in.scales.w);
    let outer = Edge(surface.radius - abs(surface.at.y), surface.aa_width.y);
    let pattern = pattern_edge(surface);
    // The ends fade inwards over a pixel, so that no rule for filling triangles decides them.
    let ends = saturate(min(surface.at.x, ribbon.remaining - surface.at.x) / surface.aa_width.x);
    let band = band_coverage(abs(surface.at.y), surface.radius, outer.aa_width);
    let coverage = pattern_coverage(band, pattern, surface) * ends;
    let past_stage = visible_past_stage(in.position.xy, in.place.w, abs(surface.at.y));
    let visible = visibility(in.position.xy, in.place.w, surface.at.x, past_stage);
    return paint(in.color, texture_at(surface), surface, outer, pattern) * coverage * visible;
}

struct Wire {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends_px: vec4f,
    @location(1) @interpolate(flat, either) ends_s: vec2f,
}

// Each corner of the strip starts two edges: to the next corner, and to the one after.
@vertex
fn wire_box(@builtin(vertex_index) vertex: u32) -> Wire {
    let edge = vertex / 6u;
    let one = strip_corner(edge / 2u, 0.0);
    let other = strip_corner(min(edge / 2u + 1u + edge % 2u, 2u * arrayLength(&points) - 1u), 0.0);
    let a = disc_around(one.position, 0.0, 1.5);
    let b = disc_around(other.position, 0.0, 1.5);
    let is_visible = perspective_scale(min(depth_of(one.position), depth_of(other.position))) > view.near;
    let ends_s = vec2f(one.vertex.place.x, other.vertex.place.x);
    return Wire(select(COLLAPSED, box_corner(a, b, vertex), is_visible), vec4f(a.xy, b.xy), ends_s);
}

@fragment
fn draw_wire(wire: Wire) -> @location(0) vec4f {
    let at = wire.position.xy + view.tile_origin;
    let off = length(offset_from(at, wire.ends_px.xy, wire.ends_px.zw));
    let fraction = distance(at, wire.ends_px.xy) / max(distance(wire.ends_px.zw, wire.ends_px.xy), TINY);
    let fade = reach_fade(mix(wire.ends_s.x, wire.ends_s.y, saturate(fraction)));
    return vec4f(vec3(ribbon.wire_shade), 1.0) * 0.8 * band_coverage(off, 0.45, 1.0) * fade;
}
