// The camera, and the tools that every other shader draws with.
//
// No shader uses multisampling, derivatives or texture filtering, because drivers differ in all three.
// Each works out how large a pixel is where it looks, and how much of that a shape covers.
// An `aa_width` is that size, measured across an edge: the width of the anti-aliasing box filter.
//
// Positions are "local": world positions less `View.origin`, a cell's corner near the camera's target.
// So cell borders lie on whole numbers, and f32 is as exact on a large map as on a small one.

struct View {
    look_at: vec3f,
    tiles_per_pixel: f32,
    right: vec3f,
    convergence: f32,
    up: vec3f,
    near: f32,
    forward: vec3f,
    image_size: vec2f,
    // The part of the image that is being drawn, in pixels.
    tile_origin: vec2f,
    tile_size: vec2f,
    origin: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

const UP = vec3f(0.0, 1.0, 0.0);
// Every vertex of a hidden box goes here, which leaves its neighbours in the strip whole.
const COLLAPSED = vec4f(0.0, 0.0, 0.0, 1.0);

// `start` is at depth zero, and `step` leads one unit deeper.
struct Ray {
    start: vec3f,
    step: vec3f,
}

fn ray_through(fragment: vec2f) -> Ray {
    let from_centre = (fragment + view.tile_origin - view.image_size / 2.0) * view.tiles_per_pixel;
    let offset = view.right * from_centre.x - view.up * from_centre.y;
    return Ray(view.look_at + offset, view.forward + offset * view.convergence);
}

fn local_from_world(position: vec3f) -> vec3f {
    return position - vec3f(view.origin.x, 0.0, view.origin.y);
}

// Right of, above and behind the target.
fn eye_from_local(position: vec3f) -> vec3f {
    let offset = position - view.look_at;
    return vec3f(dot(offset, view.right), dot(offset, view.up), dot(offset, view.forward));
}

fn depth_of(position: vec3f) -> f32 {
    return dot(position - view.look_at, view.forward);
}

// How much larger a pixel is at `depth` than at the target.
fn perspective_scale(depth: f32) -> f32 {
    return 1.0 + view.convergence * depth;
}

// The depth of the near plane.
fn nearest_depth() -> f32 {
    return (view.near - 1.0) / max(view.convergence, TINY);
}

fn pixel_size_at(depth: f32) -> f32 {
    return view.tiles_per_pixel * max(perspective_scale(depth), view.near);
}

// The depth at which `ray` reaches the plane through `point` whose normal, which points down, is `down`.
fn depth_at_plane(ray: Ray, point: vec3f, down: vec3f) -> f32 {
    let incidence = dot(ray.step, down);
    return dot(point - ray.start, down) / select(incidence, 1e-5, abs(incidence) < 1e-5);
}

// The depth at which `ray` reaches `height`. A horizontal ray is treated as pointing slightly down.
fn depth_at_height(ray: Ray, height: f32) -> f32 {
    return (height - ray.start.y) / select(ray.step.y, -1e-5, abs(ray.step.y) < 1e-5);
}

// How a point on a surface moves from one pixel to the next, in x and in y.
struct Footprint {
    x: vec3f,
    y: vec3f,
}

fn facing_footprint(depth: f32) -> Footprint {
    return Footprint(view.right * pixel_size_at(depth), view.up * pixel_size_at(depth));
}

fn footprint_on(ray: Ray, depth: f32, normal: vec3f) -> Footprint {
    let facing = facing_footprint(depth);
    let incidence = dot(ray.step, normal);
    let slide = ray.step / select(incidence, 1e-4, abs(incidence) < 1e-4);
    return Footprint(facing.x - slide * dot(facing.x, normal), facing.y - slide * dot(facing.y, normal));
}

// The width of a pixel, measured in `direction`.
fn aa_width_along(footprint: Footprint, direction: vec3f) -> f32 {
    return max(length(vec2f(dot(footprint.x, direction), dot(footprint.y, direction))), TINY);
}

// `pixel` is in the whole image, and already multiplied by `w`.
fn clip_from_pixel(pixel: vec2f, w: f32) -> vec4f {
    let fraction = (pixel - view.tile_origin * w) / view.tile_size;
    return vec4f(2.0 * fraction.x - w, w - 2.0 * fraction.y, (w - view.near) / 2.0, w);
}

fn clip_from_local(position: vec3f) -> vec4f {
    let eye = eye_from_local(position);
    let w = perspective_scale(eye.z);
    return clip_from_pixel(view.image_size / 2.0 * w + vec2f(eye.x, -eye.y) / view.tiles_per_pixel, w);
}

// The centre, in pixels, of a sphere, and a radius that is sure to hold it with its soft edge.
fn disc_around(centre: vec3f, radius: f32, margin_px: f32) -> vec3f {
    let eye = eye_from_local(centre);
    let w = max(perspective_scale(eye.z), view.near);
    let stretch = length(vec3f(eye.xy / w * view.convergence, 1.0));
    let nearest = max(w - radius * view.convergence, 1e-4);
    let pixel = view.image_size / 2.0 + vec2f(eye.x, -eye.y) / (w * view.tiles_per_pixel);
    return vec3f(pixel, (radius / (nearest * view.tiles_per_pixel) + margin_px) * stretch);
}

// One of the six vertices of a box around two discs. The first and the last are doubled, so that any
// number of boxes make one triangle strip.
fn box_corner(a: vec3f, b: vec3f, vertex: u32) -> vec4f {
    return trimmed_box_corner(a, b, vec2f(a.z, b.z), vertex);
}

// The same for a box that reaches only `overhangs` pixels past the discs' centres, along the line between them.
fn trimmed_box_corner(a: vec3f, b: vec3f, overhangs: vec2f, vertex: u32) -> vec4f {
    let corner = clamp(vertex % 6u, 1u, 4u) - 1u;
    let along = normalize_or(vec3f(b.xy - a.xy, 0.0), vec3f(1.0, 0.0, 0.0)).xy;
    let across = vec2f(-along.y, along.x);
    // Measured from the tile's centre, and cut to its size, the corners stay small enough to be exact.
    let centre = view.tile_origin + view.tile_size / 2.0;
    let reach = length(view.tile_size) / 2.0;
    let one = vec2f(dot(a.xy - centre, along), dot(a.xy - centre, across));
    let other = vec2f(dot(b.xy - centre, along), dot(b.xy - centre, across));
    let low = clamp(min(one - vec2f(overhangs.x, a.z), other - vec2f(overhangs.y, b.z)), vec2f(-reach), vec2f(reach));
    let high = clamp(max(one + vec2f(overhangs.x, a.z), other + vec2f(overhangs.y, b.z)), vec2f(-reach), vec2f(reach));
    let at = select(low, high, vec2(corner >= 2u, corner % 2u == 1u));
    return clip_from_pixel(centre + along * at.x + across * at.y, 1.0);
}

// One triangle that covers the tile.
@vertex
fn full_screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex / 2u) * 4.0 - 1.0, f32(vertex % 2u) * 4.0 - 1.0, 0.0, 1.0);
}
