// The line's points, its texture, and the search for the segments that a ray passes.

// No glow is drawn further than this from the ribbon, beyond `glow_reach`, and no soft edge.
const EDGE_PX = 1.0;

// A point of what is left of the line. `segments` counts from the start of the cut segment.
struct LinePoint {
    position: vec3f,
    s: f32,
    segments: f32,
}

// The place at `s` on a segment, or its nearer end.
fn point_between(a: LinePoint, b: LinePoint, s: f32) -> LinePoint {
    let fraction = saturate((s - a.s) / max(b.s - a.s, TINY));
    return LinePoint(mix(a.position, b.position, fraction), clamp(s, a.s, b.s), mix(a.segments, b.segments, fraction));
}

fn stored_point(index: i32) -> LinePoint {
    let texel = point_texel(index);
    return LinePoint(texel.xyz, texel.w - ribbon.eaten, f32(index - ribbon.cut_segment));
}

// The first point that is left is moved up to the cut.
fn line_point(index: i32) -> LinePoint {
    let stored = stored_point(index);
    if index == ribbon.cut_segment {
        return point_between(stored, stored_point(index + 1), 0.0);
    }
    return stored;
}

fn position_along(s: f32) -> vec3f {
    var low = ribbon.cut_segment;
    var high = ribbon.last_point;
    while low + 1 < high {
        let middle = (low + high) / 2;
        let is_passed = stored_point(middle).s <= s;
        low = select(low, middle, is_passed);
        high = select(middle, high, is_passed);
    }
    return point_between(stored_point(low), stored_point(low + 1), max(s, 0.0)).position;
}

// Premultiplied. The texture spans the width here, so its middle stays on the centre line of a taper.
fn texture_at(surface: Surface) -> vec4f {
    if !ribbon.has_texture {
        return vec4f(1.0);
    }
    // The coordinate along the line, and its growth for each tile.
    var u = vec2f(surface.segments, surface.segments_per_tile);
    if ribbon.texture_mode == STRETCHED {
        u = vec2f(surface.at.x - ribbon.keyed_from, 1.0) / ribbon.keyed_length;
    } else if ribbon.texture_mode == TILED {
        u = vec2f(surface.at.x + ribbon.phase, 1.0) / ribbon.period;
    } else if ribbon.texture_mode == SPREAD {
        let first = select(f32(-ribbon.cut_segment), line_point(ribbon.cut_segment).segments, ribbon.refit);
        u = vec2f(u.x - first, u.y) / max(f32(ribbon.last_point - ribbon.cut_segment) - first, 1e-6);
    }
    let width = 2.0 * max(surface.radius, 1e-4);
    let uv = vec2f(u.x, 0.5 + surface.at.y / width);
    let size = picture_size();
    let texels = surface.aa_width * vec2f(u.y, 1.0 / width) * size;
    let coarsest = max(floor(log2(max(size.x, size.y) + 0.5)) - 0.01, 0.0);
    let level = clamp(log2(max(max(texels.x, texels.y), TINY)), 0.0, coarsest);
    let repeats = ribbon.texture_mode == TILED || ribbon.texture_mode == PER_SEGMENT;
    var color = vec4f();
    for (var index = 0; index < 2; index++) {
        let whole = floor(level) + f32(index);
        let border = 0.5 / max(floor(size / exp2(whole)), vec2f(1.0));
        let inner = clamp(uv, border, 1.0 - border);
        color += picture_texel(vec2f(select(inner.x, fract(uv.x), repeats), inner.y), whole) * (1.0 - abs(level - whole));
    }
    return color;
}

fn has_halo() -> bool {
    return ribbon.glow + ribbon.backing > 0.0;
}

// How far from the line anything is drawn, up to `s`.
fn drawn_reach(s: f32, pixel_size: f32) -> f32 {
    var reach = ribbon.max_radius;
    if ribbon.pattern + ribbon.stamp == CHEVRONS {
        reach = reach * length(vec2f(SWEEP, 1.0)) + CHEVRON * ribbon.period;
    }
    if s > ribbon.remaining - ribbon.arrow_length {
        reach = max(reach, ribbon.arrow_radius + FREE_HEAD * ribbon.arrow_length);
    }
    return reach + EDGE_PX * pixel_size + select(0.0, max(glow_reach(), MIN_GLOW_PX * pixel_size), has_halo());
}

// A capsule that holds all that is drawn for the line from `a` to `b`, in front of the near plane. If that is nothing,
// its radius is negative.
fn capsule_around(a: LinePoint, b: LinePoint) -> Capsule {
    // A path strays from its chord by at most this, so no tree of bounds has to be built for a new line.
    let chord = distance(a.position, b.position);
    let arc = b.s - a.s + 4e-7 * (b.s + ribbon.eaten);
    let bulge = select(0.0, sqrt(max(arc * arc - chord * chord, 0.0)) / 2.0, b.segments - a.segments > 1.0);
    let depths = vec2f(depth_of(a.position), depth_of(b.position)) + bulge;
    let deepest = max(depths.x, depths.y);
    if deepest <= view.near || a.s > ribbon.reach {
        return Capsule(a.position, b.position, -1.0);
    }
    var capsule = Capsule(a.position, b.position, bulge + drawn_reach(b.s, pixel_size_at(deepest)));
    if depths.x < view.near {
        capsule.a = mix(a.position, b.position, (view.near - depths.x) / (depths.y - depths.x));
    } else if depths.y < view.near {
        capsule.b = mix(b.position, a.position, (view.near - depths.y) / (depths.x - depths.y));
    }
    return capsule;
}

// How far from `a` to `b` the ray passes nearest, from 0 to 1; how near; and how long that line looks along the ray.
fn approach(ray: Ray, a: vec3f, b: vec3f) -> vec3f {
    let direction = normalize(ray.stride);
    let offset = reject_from(ray.start - a, direction);
    let run = reject_from(b - a, direction);
    let fraction = saturate(dot(offset, run) / max(dot(run, run), TINY));
    return vec3f(fraction, length(offset - run * fraction), length(run));
}

// The first segment from `first` on that may show on `ray`, or else the last point. It looks at `count` segments at
// once, at half as many after a hit, and at twice as many after a miss.
fn next_segment(ray: Ray, first: i32, count: i32) -> i32 {
    var segment = first;
    var stride = count;
    while segment < ribbon.last_point {
        let stop = min(segment + stride, ribbon.last_point);
        let capsule = capsule_around(stored_point(segment), stored_point(stop));
        if approach(ray, capsule.a, capsule.b).y > capsule.radius {
            stride = 2 * (stop - segment);
            segment = stop;
        } else if stop == segment + 1 {
            break;
        } else {
            stride = (stop - segment) / 2;
        }
    }
    return segment;
}
