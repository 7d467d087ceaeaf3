// Any engine's camera, 2D or 3D, as rays through the line's own space: x, height and y, in tiles.

struct View {
    // The rows of the matrix that takes a position to clip space, and the one that gives its depth in tiles.
    clip_x: vec4f,
    clip_y: vec4f,
    clip_w: vec4f,
    depth: vec4f,
    near: f32,
    half_size: vec2f,
    // How a position moves for a unit of clip x, of clip y and of depth.
    per_x: vec3f,
    per_y: vec3f,
    per_depth: vec3f,
    // Clip w at depth zero, and its growth with depth.
    w: vec2f,
    // The longest and the shortest way across a pixel where w is 1. They differ if tiles are not square.
    pixel_sizes: vec2f,
}

var<private> view: View;

// `depth` is the row that gives the distance in front of the camera, in the unit of `near`. `size` is in pixels.
fn look_through(clip_x: vec4f, clip_y: vec4f, clip_w: vec4f, depth: vec4f, size: vec2f, near: f32) {
    let per_tile = length(depth.xyz);
    let forward = depth.xyz / per_tile;
    let volume = dot(clip_x.xyz, cross(clip_y.xyz, forward));
    view.clip_x = clip_x;
    view.clip_y = clip_y;
    view.clip_w = clip_w;
    view.depth = depth / per_tile;
    view.near = near / per_tile;
    view.half_size = size / 2.0;
    view.per_x = cross(clip_y.xyz, forward) / volume;
    view.per_y = cross(forward, clip_x.xyz) / volume;
    view.per_depth = cross(clip_x.xyz, clip_y.xyz) / volume;
    let growth = dot(clip_w.xyz, forward);
    view.w = vec2f(clip_w.w - growth * view.depth.w, growth);

    let across = view.per_x / view.half_size.x;
    let down = view.per_y / view.half_size.y;
    let mean = (dot(across, across) + dot(down, down)) / 2.0;
    let skew = length(vec2f((dot(across, across) - dot(down, down)) / 2.0, dot(across, down)) / mean);
    view.pixel_sizes = sqrt(mean * vec2f(1.0 + skew, max(1.0 - skew, 1e-6)));
}

// `start` is at depth zero, and `stride` leads one tile deeper.
struct Ray {
    start: vec3f,
    stride: vec3f,
}

// `ndc` runs from -1 to 1 across the image.
fn ray_through(ndc: vec2f) -> Ray {
    let aside = view.per_x * ndc.x + view.per_y * ndc.y;
    let origin = view.per_x * view.clip_x.w + view.per_y * view.clip_y.w + view.per_depth * view.depth.w;
    return Ray(aside * view.w.x - origin, view.per_depth + aside * view.w.y);
}

fn depth_of(position: vec3f) -> f32 {
    return dot(view.depth, vec4f(position, 1.0));
}

fn w_at(depth: f32) -> f32 {
    return view.w.x + view.w.y * max(depth, view.near);
}

fn pixel_size_at(depth: f32) -> f32 {
    return view.pixel_sizes.x * w_at(depth);
}

// Clip x, y and w.
fn clip_of(position: vec3f) -> vec3f {
    let whole = vec4f(position, 1.0);
    return vec3f(dot(view.clip_x, whole), dot(view.clip_y, whole), dot(view.clip_w, whole));
}

fn ray_to(position: vec3f) -> Ray {
    return ray_through(clip_of(position).xy / w_at(depth_of(position)));
}

fn depth_at_plane(ray: Ray, position: vec3f, down: vec3f) -> f32 {
    let incidence = dot(ray.stride, down);
    return dot(position - ray.start, down) / select(incidence, 1e-5, abs(incidence) < 1e-5);
}

// How a point on a surface moves from one pixel to the next, in x and in y.
struct Footprint {
    x: vec3f,
    y: vec3f,
}

// On a flat ribbon with `normal`, or else on one that faces the camera.
fn footprint_at(ray: Ray, depth: f32, normal: vec3f) -> Footprint {
    let x = view.per_x * (w_at(depth) / view.half_size.x);
    let y = view.per_y * (w_at(depth) / view.half_size.y);
    let incidence = dot(ray.stride, normal);
    let slide = ray.stride * f32(ribbon.lies_flat) / select(incidence, 1e-4, abs(incidence) < 1e-4);
    return Footprint(x - slide * dot(x, normal), y - slide * dot(y, normal));
}

// All that is within `radius` of the line from `a` to `b`.
struct Capsule {
    a: vec3f,
    b: vec3f,
    radius: f32,
}

// The centre of a sphere in pixels from the image's, and a radius that is sure to hold it.
fn disc_around(centre: vec3f, radius: f32) -> vec3f {
    let depth = depth_of(centre);
    let ndc = clip_of(centre).xy / w_at(depth);
    let nearest = max(view.w.x + view.w.y * (depth - 1.25 * radius), 1e-6);
    return vec3f(ndc * view.half_size, radius * length(ray_through(ndc).stride) / (nearest * view.pixel_sizes.y) + 1.0);
}

fn is_beyond(capsule: Capsule, side: vec4f) -> bool {
    return max(dot(side, vec4f(capsule.a, 1.0)), dot(side, vec4f(capsule.b, 1.0))) < -capsule.radius * length(side.xyz);
}

// One of the four corners of a box on the screen around `capsule`, in NDC.
fn box_corner(capsule: Capsule, corner: i32) -> vec2f {
    // A capsule beside the eye would have a box as large as the image.
    if is_beyond(capsule, view.clip_w + view.clip_x) || is_beyond(capsule, view.clip_w - view.clip_x)
        || is_beyond(capsule, view.clip_w + view.clip_y) || is_beyond(capsule, view.clip_w - view.clip_y) {
        return vec2f();
    }
    let a = disc_around(capsule.a, capsule.radius);
    let b = disc_around(capsule.b, capsule.radius);
    let along = normalize_or(vec3f(b.xy - a.xy, 0.0), vec3f(1.0, 0.0, 0.0)).xy;
    let across = vec2f(-along.y, along.x);
    let one = vec2f(dot(a.xy, along), dot(a.xy, across));
    let other = vec2f(dot(b.xy, along), dot(b.xy, across));
    let limit = vec2f(length(view.half_size));
    let low = clamp(min(one - a.z, other - b.z), -limit, limit);
    let high = clamp(max(one + a.z, other + b.z), -limit, limit);
    return (along * select(low.x, high.x, corner >= 2) + across * select(low.y, high.y, (corner & 1) == 1)) / view.half_size;
}
