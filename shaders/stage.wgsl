// The stage: walls, floor and the slab under it, ray traced for each pixel against a texture of the map.
//
// A mesh would cost more on a larger map, need rebuilding when a cell is painted, and have edges that
// depend on the driver. Here each surface that a ray meets adds its exact coverage to the pixel, nearest
// first, until the pixel is full. Far away, the texture's smaller levels take over.

struct Stage {
    size: vec2f,
    wall_height: f32,
    slab: f32,
    sky_high: vec3f,
    grid: f32,
    sky_low: vec3f,
    // 1 if the highlight tints the walls' tops too.
    wall_highlight: f32,
    floor: vec3f,
    grid_line: vec3f,
    shade: vec3f,
    wall_top: vec3f,
    wall_rim: vec3f,
    wall_side: vec3f,
    slab_side: vec3f,
    highlight: vec4f,
}

@group(0) @binding(1) var<uniform> stage: Stage;
@group(0) @binding(2) var walls: texture_2d<f32>;
@group(0) @binding(3) var highlighted: texture_2d<f32>;
@group(0) @binding(16) var void_cells: texture_2d<f32>;

const TO_SUN = vec2f(-0.78, -0.62);
// A ray that passes more cell borders than this among the walls stops there.
const MAX_BORDERS = 24;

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

fn level_coverage(map: texture_2d<f32>, position: vec2f, aa_width: vec2f, index: i32) -> f32 {
    let level = level_in(pyramid_size(map), index);
    let scale = f32(1 << u32(index));
    let whole = floor(first_cell() / scale);
    let at = (position + (first_cell() - whole * scale)) / scale;
    let corner = floor(at + 0.5);
    let fraction = saturate((at - corner) / min(aa_width / scale, vec2(1.0)) + 0.5);
    let texel = vec2i(whole + corner);
    let above = mix(texel_of(map, level, texel - 1), texel_of(map, level, texel - vec2(0, 1)), fraction.x);
    let below = mix(texel_of(map, level, texel - vec2(1, 0)), texel_of(map, level, texel), fraction.x);
    return mix(above, below, fraction.y);
}

// The fraction of a filter box around `position` that is set in `map`.
fn map_coverage(map: texture_2d<f32>, position: vec2f, aa_width: vec2f) -> f32 {
    let level = clamp_level(pyramid_size(map), log2(max(aa_width.x, aa_width.y)) - 0.4);
    var coverage = 0.0;
    var index = i32(level);
    // Tested at the end, because a software adapter runs the whole body of the round that leaves a loop.
    loop {
        coverage += level_coverage(map, position, aa_width, index) * (1.0 - abs(level - f32(index)));
        index++;
        continuing { break if f32(index) >= level + 1.0; }
    }
    return coverage;
}

// Where a ray passes a height.
struct Crossing {
    position: vec2f,
    aa_width: vec2f,
    depth: f32,
}

fn crossing_at(ray: Ray, depth: f32) -> Crossing {
    let footprint = footprint_on(ray, depth, UP);
    let aa_width = max(sqrt(footprint.x * footprint.x + footprint.y * footprint.y).xz, vec2(TINY));
    return Crossing(clamp((ray.start + ray.step * depth).xz, vec2(-1e6), vec2(1e6)), aa_width, depth);
}

// Where a ray meets an upright plane between two crossings.
struct Face {
    coverage: f32,
    // From 0 at the first crossing to 1 at the second.
    fraction: f32,
    depth: f32,
    along: f32,
    aa_width: f32,
}

// `normal` is (1, 0) or (0, 1), and the plane lies at `border` along it.
fn face_at(ray: Ray, upper: Crossing, lower: Crossing, normal: vec2f, border: f32) -> Face {
    let heading = select(-1.0, 1.0, dot(ray.step.xz, normal) >= 0.0);
    let past_upper = (border - dot(upper.position, normal)) * heading;
    let past_lower = (border - dot(lower.position, normal)) * heading;
    let coverage = edge_coverage(past_upper, dot(upper.aa_width, normal))
        - edge_coverage(past_lower, dot(lower.aa_width, normal));
    let fraction = saturate(past_upper / max(past_upper - past_lower, TINY));
    let depth = mix(upper.depth, lower.depth, fraction);
    let footprint = footprint_on(ray, depth, vec3f(normal.x, 0.0, normal.y));
    let along = dot(mix(upper.position, lower.position, fraction), normal.yx);
    let aa_width = aa_width_along(footprint, vec3f(normal.y, 0.0, normal.x));
    return Face(max(coverage, 0.0), fraction, depth, along, aa_width);
}

fn sunlight_on(ray: Ray, normal: vec2f) -> f32 {
    return 1.0 - 0.2 * dot(normal * sign(ray.step.xz), TO_SUN);
}

// The surfaces that have been added to a pixel so far.
struct Pixel {
    color: vec3f,
    coverage: f32,
    // The first two moments of the surfaces' depths.
    depths: vec2f,
}

fn add_surface(pixel: ptr<function, Pixel>, color: vec3f, coverage: f32, depth: f32) -> f32 {
    let fraction = min(coverage, 1.0 - (*pixel).coverage);
    (*pixel).color += color * fraction;
    (*pixel).coverage += fraction;
    (*pixel).depths += vec2f(depth, depth * depth) * fraction;
    return fraction;
}

fn add_wall_sides(pixel: ptr<function, Pixel>, ray: Ray, upper: Crossing, lower: Crossing) {
    let strength = 1.0 - smoothstep(0.7, 1.6, pixel_size_at(upper.depth));
    let heading = select(vec2(-1.0), vec2(1.0), ray.step.xz >= vec2(0.0));
    let start = upper.position * heading;
    let run = max(lower.position * heading - start, vec2(1e-6));
    var next = ceil(start - min(upper.aa_width, vec2(2.0)) / 2.0);
    let last = start + run + min(lower.aa_width, vec2(2.0)) / 2.0;
    let borders = select(0, MAX_BORDERS, strength > 0.0);
    for (var count = 0; count < borders && (*pixel).coverage < 1.0 && any(next < last); count++) {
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
        let past_joint = edge_coverage(face.along - joint, min(face.aa_width, 1.0));
        let coverage = face.coverage * mix(exposed.x, exposed.y, past_joint);

        let height = saturate((ray.start.y + ray.step.y * face.depth) / max(stage.wall_height, TINY));
        let light = mix(stage.shade, vec3(1.0), 0.45 + 0.55 * sqrt(height + 0.01));
        let color = stage.wall_side * sunlight_on(ray, normal) * light;
        add_surface(pixel, color, coverage * strength, face.depth - upper.depth);
    }
}

// Where three faces meet, their coverages add up to less than 1. But half a tile on, the ray is well
// inside the wall.
fn fill_corner(pixel: ptr<function, Pixel>, upper: Crossing, lower: Crossing) {
    let fraction = 0.5 / max(distance(upper.position, lower.position), 0.5);
    let within = map_coverage(walls, mix(upper.position, lower.position, fraction), upper.aa_width);
    add_surface(pixel, stage.wall_side, max(within - (*pixel).coverage, 0.0), 0.0);
}

// How much of a pixel is on the lines between tiles. They fade before they can shimmer.
fn grid_coverage(at: Crossing) -> f32 {
    let off = abs(at.position - floor(at.position + 0.5));
    let aa_width = at.aa_width * 1.4;
    let lines = vec2f(band_coverage(off.x, 0.014, aa_width.x), band_coverage(off.y, 0.014, aa_width.y));
    let faded = lines * (1.0 - smoothstep(vec2(0.08), vec2(0.3), at.aa_width));
    return max(faded.x, faded.y) * stage.grid;
}

fn with_highlight(color: vec3f, at: Crossing, strength: f32) -> vec3f {
    let coverage = map_coverage(highlighted, at.position, at.aa_width);
    return mix(color, stage.highlight.rgb, stage.highlight.a * coverage * strength);
}

fn top_color(at: Crossing, has_highlight: bool) -> vec3f {
    let rim = 1.0 - map_coverage(walls, at.position + TO_SUN * 0.02, max(at.aa_width, vec2(0.15)));
    let plain = mix(stage.wall_top, stage.wall_side, 0.22 * grid_coverage(at));
    let color = mix(plain, stage.wall_rim, saturate(rim * 2.0));
    if has_highlight {
        return with_highlight(color, at, stage.wall_highlight);
    }
    return color;
}

fn floor_color(at: Crossing, has_highlight: bool) -> vec3f {
    var color = mix(stage.floor, stage.grid_line, grid_coverage(at));
    if has_highlight {
        color = with_highlight(color, at, 1.0);
    }
    let reach = min(stage.wall_height, 1.0);
    let contact = map_coverage(walls, at.position, max(at.aa_width, vec2(0.9)));
    let penumbra = max(at.aa_width, vec2(0.15 + 0.6 * reach));
    let sun_shadow = map_coverage(walls, at.position + TO_SUN * reach * 0.55, penumbra);
    let dark = (2.0 * contact * contact + 0.5 * sun_shadow) * saturate(reach * 4.0);
    return color * mix(vec3(1.0), stage.shade, saturate(dark));
}

// The fraction of a filter box around `position` that has ground: it is on the map, and not void.
fn ground_coverage(position: vec2f, aa_width: vec2f, has_void: bool) -> f32 {
    let half_size = stage.size / 2.0;
    let off = abs(position - (half_size - first_cell()));
    let on_map = band_coverage(off.x, half_size.x, aa_width.x) * band_coverage(off.y, half_size.y, aa_width.y);
    if has_void {
        return saturate(on_map - map_coverage(void_cells, position, aa_width));
    }
    return on_map;
}

// The sides of the slab under a whole map.
fn add_slab_sides(pixel: ptr<function, Pixel>, ray: Ray, lower: Crossing, under: Crossing) {
    let half_size = stage.size / 2.0;
    let middle = half_size - first_cell();
    for (var axis = 0; axis < 2 && (*pixel).coverage < 1.0; axis++) {
        let normal = vec2f(f32(1 - axis), f32(axis));
        let face = face_at(ray, lower, under, normal, dot(middle - half_size * sign(ray.step.xz), normal));
        let off_middle = abs(face.along - dot(middle, normal.yx));
        let coverage = face.coverage * band_coverage(off_middle, dot(half_size, normal.yx), face.aa_width);
        let light = sunlight_on(ray, normal) * (1.0 - 0.15 * face.fraction);
        add_surface(pixel, stage.slab_side * light, coverage, 0.0);
    }
}

// The sides of a slab that has the shape of the play area: a ray meets them if it is under the ground by the
// time that it is halfway down, or all the way.
fn add_cut_slab_sides(pixel: ptr<function, Pixel>, lower: Crossing, under: Crossing) {
    let halfway = ground_coverage(mix(lower.position, under.position, 0.5), under.aa_width, true);
    let coverage = max(halfway, ground_coverage(under.position, under.aa_width, true));
    add_surface(pixel, stage.slab_side, max(coverage - (*pixel).coverage, 0.0), 0.0);
}

fn sky_color(fragment: vec2f, ray: Ray, under: Crossing, has_void: bool) -> vec3f {
    let sky = mix(stage.sky_high, stage.sky_low, (fragment.y + view.tile_origin.y) / view.image_size.y);
    if has_void {
        return sky;
    }
    let blur = 0.6 + 0.035 * max(stage.size.x, stage.size.y);
    let off = abs(under.position + first_cell() + TO_SUN * blur * 0.35 - stage.size / 2.0) - stage.size / 2.0;
    let shadow = 1.0 - smoothstep(-blur, blur, length(max(off, vec2(0.0))) + min(max(off.x, off.y), 0.0));
    return sky * mix(vec3(1.0), stage.shade, select(0.0, 0.8 * shadow, ray.step.y < 0.0));
}

fn trace_stage(fragment: vec4f, has_highlight: bool, has_void: bool) -> vec4u {
    let ray = ray_through(fragment.xy);
    let nearest = (view.near - 1.0) / max(view.convergence, TINY);
    let points_down = ray.step.y < 1e-5;
    let top_depth = depth_at_height(ray, stage.wall_height);
    let floor_depth = depth_at_height(ray, 0.0);
    // An eye that is lower than the walls' tops starts among them.
    let upper = crossing_at(ray, max(select(floor_depth, top_depth, points_down), nearest));
    let lower = crossing_at(ray, max(select(top_depth, floor_depth, points_down), nearest));
    let under = crossing_at(ray, max(depth_at_height(ray, -stage.slab), nearest));

    var pixel = Pixel();
    let sees_tops = points_down && top_depth > nearest;
    let tops = select(0.0, map_coverage(walls, upper.position, upper.aa_width), sees_tops);
    if tops > 0.0 {
        add_surface(&pixel, top_color(upper, has_highlight), tops, 0.0);
    }
    add_wall_sides(&pixel, ray, upper, lower);
    if pixel.coverage > 0.0 && pixel.coverage < 1.0 && points_down {
        fill_corner(&pixel, upper, lower);
    }
    let wall_pixel = pixel;

    let on_map = ground_coverage(lower.position, lower.aa_width, has_void);
    var floor_coverage = 0.0;
    if points_down && floor_depth > nearest && on_map > 0.0 && pixel.coverage < 1.0 {
        floor_coverage = add_surface(&pixel, floor_color(lower, has_highlight), on_map, 0.0);
    }
    if points_down {
        if has_void {
            add_cut_slab_sides(&pixel, lower, under);
        } else {
            add_slab_sides(&pixel, ray, lower, under);
        }
    }
    add_surface(&pixel, sky_color(fragment.xy, ray, under, has_void), 1.0, 0.0);

    let moments = wall_pixel.depths / max(wall_pixel.coverage, 1e-4);
    let thickness = sqrt(3.0 * max(moments.y - moments.x * moments.x, 0.0));
    let occluder = Occluder(wall_pixel.coverage, upper.depth + moments.x, thickness);
    return pack_layer(Layer(vec4f(pixel.color, 1.0), occluder, floor_coverage));
}

// The highlight and the void have their own entry points, and must not become branches on a uniform. Given
// such a branch here, Mesa 22's lavapipe compiles a specialised copy of this shader for every draw and
// never frees it: about 2 MB for each frame in which the map or the camera changes.
@fragment
fn draw_stage(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    return trace_stage(fragment, false, false);
}

@fragment
fn draw_highlighted_stage(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    return trace_stage(fragment, true, false);
}

@fragment
fn draw_stage_with_void(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    return trace_stage(fragment, false, true);
}

@fragment
fn draw_highlighted_stage_with_void(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    return trace_stage(fragment, true, true);
}
