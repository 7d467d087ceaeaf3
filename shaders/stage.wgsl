// The diorama: walls, floor and slab, traced for each pixel against a texture of the map.
//
// A mesh would cost more on a larger map, need rebuilding when a cell is painted, and have edges that
// depend on the driver. Here each surface that a ray meets adds its exact share of the pixel, nearest
// first, until the pixel is full. Far away, the texture's smaller levels take over.

struct Stage {
    size: vec2f,
    wall_height: f32,
    slab: f32,
    sky_high: vec3f,
    grid: f32,
    sky_low: vec3f,
    floor: vec3f,
    grid_line: vec3f,
    shade: vec3f,
    wall_top: vec3f,
    wall_rim: vec3f,
    wall_side: vec3f,
    slab_side: vec3f,
    wash: vec4f,
}

@group(0) @binding(1) var<uniform> stage: Stage;
@group(0) @binding(2) var walls: texture_2d<f32>;
@group(0) @binding(3) var washed: texture_2d<f32>;

const TO_SUN = vec2f(-0.78, -0.62);
// A ray that passes more borders than this among the walls is lost in the distance.
const MOST_BORDERS = 24;

// The cell whose corner is the local origin.
fn first_cell() -> vec2f {
    return view.origin + 0.5;
}

fn texel_of(map: texture_2d<f32>, level: Level, at: vec2i) -> f32 {
    let inside = clamp(at, vec2(0), level.size - 1);
    return select(0.0, textureLoad(map, level.origin + inside, 0).r, all(at == inside));
}

fn wall_at(cell: vec2i) -> f32 {
    return texel_of(walls, level_in(pyramid_size(walls), 0), cell);
}

fn level_cover(map: texture_2d<f32>, position: vec2f, window: vec2f, index: i32) -> f32 {
    let level = level_in(pyramid_size(map), index);
    let scale = f32(1 << u32(index));
    let whole = floor(first_cell() / scale);
    let at = (position + (first_cell() - whole * scale)) / scale;
    let corner = floor(at + 0.5);
    let share = saturate((at - corner) / min(window / scale, vec2(1.0)) + 0.5);
    let texel = vec2i(whole + corner);
    let above = mix(texel_of(map, level, texel - 1), texel_of(map, level, texel - vec2(0, 1)), share.x);
    let below = mix(texel_of(map, level, texel - vec2(1, 0)), texel_of(map, level, texel), share.x);
    return mix(above, below, share.y);
}

// The share of a window around `position` that is set in `map`.
fn map_cover(map: texture_2d<f32>, position: vec2f, window: vec2f) -> f32 {
    let level = level_among(pyramid_size(map), log2(max(window.x, window.y)) - 0.4);
    var cover = 0.0;
    var index = i32(level);
    // Tested at the end, because a software adapter runs the whole body of the round that leaves a loop.
    loop {
        cover += level_cover(map, position, window, index) * (1.0 - abs(level - f32(index)));
        index++;
        continuing { break if f32(index) >= level + 1.0; }
    }
    return cover;
}

// Where a ray passes a height.
struct Crossing {
    position: vec2f,
    window: vec2f,
    depth: f32,
}

fn crossing_at(ray: Ray, depth: f32) -> Crossing {
    let footprint = footprint_on(ray, depth, UP);
    let window = max(sqrt(footprint.x * footprint.x + footprint.y * footprint.y).xz, vec2(TINY));
    return Crossing(clamp((ray.start + ray.step * depth).xz, vec2(-1e6), vec2(1e6)), window, depth);
}

// Where a ray meets an upright plane between two crossings.
struct Face {
    cover: f32,
    // From 0 at the first crossing to 1 at the second.
    share: f32,
    depth: f32,
    along: f32,
    window: f32,
}

// `normal` is (1, 0) or (0, 1), and the plane lies at `border` along it.
fn face_at(ray: Ray, upper: Crossing, lower: Crossing, normal: vec2f, border: f32) -> Face {
    let heading = select(-1.0, 1.0, dot(ray.step.xz, normal) >= 0.0);
    let past_upper = (border - dot(upper.position, normal)) * heading;
    let past_lower = (border - dot(lower.position, normal)) * heading;
    let cover = edge_cover(past_upper, dot(upper.window, normal))
        - edge_cover(past_lower, dot(lower.window, normal));
    let share = saturate(past_upper / max(past_upper - past_lower, TINY));
    let depth = mix(upper.depth, lower.depth, share);
    let footprint = footprint_on(ray, depth, vec3f(normal.x, 0.0, normal.y));
    let along = dot(mix(upper.position, lower.position, share), normal.yx);
    let window = window_along(footprint, vec3f(normal.y, 0.0, normal.x));
    return Face(max(cover, 0.0), share, depth, along, window);
}

fn sunlight_on(ray: Ray, normal: vec2f) -> f32 {
    return 1.0 - 0.2 * dot(normal * sign(ray.step.xz), TO_SUN);
}

// A pixel as it fills up.
struct Pixel {
    color: vec3f,
    cover: f32,
    // The first two moments of the surfaces' depths.
    depths: vec2f,
}

fn add_surface(pixel: ptr<function, Pixel>, color: vec3f, cover: f32, depth: f32) -> f32 {
    let share = min(cover, 1.0 - (*pixel).cover);
    (*pixel).color += color * share;
    (*pixel).cover += share;
    (*pixel).depths += vec2f(depth, depth * depth) * share;
    return share;
}

fn add_wall_sides(pixel: ptr<function, Pixel>, ray: Ray, upper: Crossing, lower: Crossing) {
    let strength = 1.0 - smoothstep(0.7, 1.6, pixel_size_at(upper.depth));
    let heading = select(vec2(-1.0), vec2(1.0), ray.step.xz >= vec2(0.0));
    let start = upper.position * heading;
    let run = max(lower.position * heading - start, vec2(1e-6));
    var next = ceil(start - min(upper.window, vec2(2.0)) / 2.0);
    let last = start + run + min(lower.window, vec2(2.0)) / 2.0;
    let borders = select(0, MOST_BORDERS, strength > 0.0);
    for (var count = 0; count < borders && (*pixel).cover < 1.0 && any(next < last); count++) {
        let order = select(vec2(1e30), (next - start) / run, next < last);
        let normal = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), order.x <= order.y);
        let border = dot(next * heading, normal);
        next += normal;

        let face = face_at(ray, upper, lower, normal, border);
        let joint = floor(face.along + 0.5);
        let beyond = border + min(dot(heading, normal), 0.0);
        let behind = vec2i(first_cell() + normal * beyond + normal.yx * joint);
        let front = behind - vec2i(heading * normal);
        let beside = vec2i(normal.yx);
        let exposed = vec2f(wall_at(behind - beside), wall_at(behind))
            * (1.0 - vec2f(wall_at(front - beside), wall_at(front)));
        let past_joint = edge_cover(face.along - joint, min(face.window, 1.0));
        let cover = face.cover * mix(exposed.x, exposed.y, past_joint);

        let height = saturate((ray.start.y + ray.step.y * face.depth) / max(stage.wall_height, TINY));
        let light = mix(stage.shade, vec3(1.0), 0.45 + 0.55 * sqrt(height + 0.01));
        let color = stage.wall_side * sunlight_on(ray, normal) * light;
        add_surface(pixel, color, cover * strength, face.depth - upper.depth);
    }
}

// Where three faces meet, their shares fall short. But half a tile on, the ray is well inside the wall.
fn fill_corner(pixel: ptr<function, Pixel>, upper: Crossing, lower: Crossing) {
    let share = 0.5 / max(distance(upper.position, lower.position), 0.5);
    let within = map_cover(walls, mix(upper.position, lower.position, share), upper.window);
    add_surface(pixel, stage.wall_side, max(within - (*pixel).cover, 0.0), 0.0);
}

// How much of a window is on the lines between tiles. They fade before they can shimmer.
fn grid_cover(at: Crossing) -> f32 {
    let off = abs(at.position - floor(at.position + 0.5));
    let window = at.window * 1.4;
    let lines = vec2f(band_cover(off.x, 0.014, window.x), band_cover(off.y, 0.014, window.y));
    let faded = lines * (1.0 - smoothstep(vec2(0.08), vec2(0.3), at.window));
    return max(faded.x, faded.y) * stage.grid;
}

fn top_color(at: Crossing) -> vec3f {
    let rim = 1.0 - map_cover(walls, at.position + TO_SUN * 0.02, max(at.window, vec2(0.15)));
    let plain = mix(stage.wall_top, stage.wall_side, 0.22 * grid_cover(at));
    return mix(plain, stage.wall_rim, saturate(rim * 2.0));
}

fn floor_color(at: Crossing, has_highlight: bool) -> vec3f {
    var color = mix(stage.floor, stage.grid_line, grid_cover(at));
    if has_highlight {
        color = mix(color, stage.wash.rgb, stage.wash.a * map_cover(washed, at.position, at.window));
    }
    let reach = min(stage.wall_height, 1.0);
    let contact = map_cover(walls, at.position, max(at.window, vec2(0.9)));
    let penumbra = max(at.window, vec2(0.15 + 0.6 * reach));
    let sunless = map_cover(walls, at.position + TO_SUN * reach * 0.55, penumbra);
    let dark = (2.0 * contact * contact + 0.5 * sunless) * saturate(reach * 4.0);
    return color * mix(vec3(1.0), stage.shade, saturate(dark));
}

fn sky_color(fragment: vec2f, ray: Ray, under: Crossing) -> vec3f {
    let sky = mix(stage.sky_high, stage.sky_low, (fragment.y + view.tile_origin.y) / view.image_size.y);
    let blur = 0.6 + 0.035 * max(stage.size.x, stage.size.y);
    let off = abs(under.position + first_cell() + TO_SUN * blur * 0.35 - stage.size / 2.0) - stage.size / 2.0;
    let shadow = 1.0 - smoothstep(-blur, blur, length(max(off, vec2(0.0))) + min(max(off.x, off.y), 0.0));
    return sky * mix(vec3(1.0), stage.shade, select(0.0, 0.8 * shadow, ray.step.y < 0.0));
}

fn trace_stage(fragment: vec4f, has_highlight: bool) -> vec4u {
    let ray = ray_through(fragment.xy);
    let nearest = (view.near - 1.0) / max(view.convergence, TINY);
    let sinks = ray.step.y < 1e-5;
    let top_depth = depth_at_height(ray, stage.wall_height);
    let floor_depth = depth_at_height(ray, 0.0);
    // An eye that is lower than the walls' tops starts among them.
    let upper = crossing_at(ray, max(select(floor_depth, top_depth, sinks), nearest));
    let lower = crossing_at(ray, max(select(top_depth, floor_depth, sinks), nearest));
    let under = crossing_at(ray, max(depth_at_height(ray, -stage.slab), nearest));

    var pixel = Pixel();
    let tops = select(0.0, map_cover(walls, upper.position, upper.window), sinks && top_depth > nearest);
    if tops > 0.0 {
        add_surface(&pixel, top_color(upper), tops, 0.0);
    }
    add_wall_sides(&pixel, ray, upper, lower);
    if pixel.cover > 0.0 && pixel.cover < 1.0 && sinks {
        fill_corner(&pixel, upper, lower);
    }
    let hiding = pixel;

    let half_size = stage.size / 2.0;
    let middle = half_size - first_cell();
    let off = lower.position - middle;
    let on_map = band_cover(abs(off.x), half_size.x, lower.window.x)
        * band_cover(abs(off.y), half_size.y, lower.window.y);
    var floor_share = 0.0;
    if sinks && floor_depth > nearest && on_map > 0.0 && pixel.cover < 1.0 {
        floor_share = add_surface(&pixel, floor_color(lower, has_highlight), on_map, 0.0);
    }
    for (var axis = 0; axis < 2 && sinks && pixel.cover < 1.0; axis++) {
        let normal = vec2f(f32(1 - axis), f32(axis));
        let face = face_at(ray, lower, under, normal, dot(middle - half_size * sign(ray.step.xz), normal));
        let off_middle = abs(face.along - dot(middle, normal.yx));
        let cover = face.cover * band_cover(off_middle, dot(half_size, normal.yx), face.window);
        let light = sunlight_on(ray, normal) * (1.0 - 0.15 * face.share);
        add_surface(&pixel, stage.slab_side * light, cover, 0.0);
    }
    add_surface(&pixel, sky_color(fragment.xy, ray, under), 1.0, 0.0);

    let moments = hiding.depths / max(hiding.cover, 1e-4);
    let thickness = sqrt(3.0 * max(moments.y - moments.x * moments.x, 0.0));
    let screen = Screen(hiding.cover, upper.depth + moments.x, thickness);
    return pack_layer(Layer(vec4f(pixel.color, 1.0), screen, floor_share));
}

// The highlight has its own entry point, and must not become a branch on a uniform. Given such a branch
// here, Mesa 22's lavapipe compiles a specialised copy of this shader for every draw and never frees it:
// about 2 MB for each frame in which the map or the camera changes.
@fragment
fn draw_stage(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    return trace_stage(fragment, false);
}

@fragment
fn draw_highlighted_stage(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    return trace_stage(fragment, true);
}
