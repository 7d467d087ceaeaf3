// Getting a ray past empty space in a few steps, however large the map is.
//
// The smaller levels of the heights hold the highest cell of each block, and those of the walls say whether it
// has any. A ray moves to a larger block whenever it clears one, and to a smaller one when it does not.
//
// Over hills, one wide ray first does this for each square of pixels, so that the rest start just above the ground.

const BEAM_PIXELS = 8;
// Half the diagonal of that square, and a pixel for anti-aliasing.
const BEAM_RADIUS_PX = 6.7;
const MAX_SKIPS = 96;
// The last steps of that ray: how many tiles along x or z each one takes it, and how many there may be.
const APPROACH_STEP = 0.25;
const MAX_APPROACH_STEPS = 16;

// The bits of the depth at which the rays of each square start.
@group(0) @binding(23) var beam_layer: texture_2d<u32>;

// Nothing on the four blocks around `corner` is higher than this.
fn ceiling_around(corner: MapCorner) -> f32 {
    let has_walls = any(with_edges(mask_around(walls, corner.uv), corner) > vec4(0.0));
    var ground = vec4f();
    if HAS_GROUND {
        ground = heights_around(corner);
    }
    return highest(ground) + select(0.0, stage.wall_height, has_walls);
}

// The ray that runs `radius_px` under `ray`.
fn underside_of(ray: Ray, radius_px: f32) -> Ray {
    let drop = UP * radius_px * view.tiles_per_pixel;
    return Ray(ray.start - drop, ray.step - drop * view.convergence);
}

// A depth up to which nothing comes within `radius_px` of `ray`, searching from `begin` to `end`.
fn clear_until(ray: Ray, begin: f32, end: f32, radius_px: f32, first_level: i32) -> f32 {
    let underside = underside_of(ray, radius_px);
    let heading = select(vec2(-1.0), vec2(1.0), ray.step.xz >= vec2(0.0));
    let speed = max(abs(ray.step.xz), vec2(TINY));
    var depth = begin;
    var level = min(first_level, top_level());
    var count = 0;
    loop {
        let block = block_of(level);
        let position = ray.start.xz + ray.step.xz * depth + first_cell();
        let index = floor(position / block + 0.5);
        // A slope reaches into the next cell, or into the next block of those that distant ground is made of.
        let pixel = pixel_size_at(min(depth + 1.5 * block / max(speed.x, speed.y), end));
        let margin = radius_px * pixel + max(0.5, 2.0 * pixel);
        let room = (block - margin - (position - index * block) * heading) / speed;
        let at_side = depth + min(room.x, room.y);

        let gap = underside.start.y + underside.step.y * depth - ceiling_around(map_corner(index, level));
        let at_ceiling = depth + gap / max(-underside.step.y, TINY);
        let is_clear = gap > 0.0 && margin < 0.5 * block;
        depth = select(depth, min(at_side, at_ceiling), is_clear);
        level = select(level - 1, min(level + 1, top_level()), is_clear && at_side < at_ceiling);
        count++;
        // Tested at the end, because a software adapter runs the whole body of the round that leaves a loop.
        // With `break if` in the stage's loops, Mesa 22 takes a quarter to a half longer.
        if level < 1 || depth >= end || count == MAX_SKIPS {
            break;
        }
    }
    return depth;
}

// The ground in the box from `low` to `high` is no higher than this, on the square that holds `inside`.
fn ground_ceiling(inside: vec2f, low: vec2f, high: vec2f) -> f32 {
    let middle = floor(inside + 0.5);
    let cells = heights_around(map_corner(middle + first_cell(), 0));
    let terms = smooth_terms(cells);
    // A patch is highest in a corner of the box.
    let sides = clamp(vec4f(low - middle, high - middle), vec4(-0.5), vec4(0.5));
    let corners = terms.x + terms.y * sides.xzxz + (terms.z + terms.w * sides.xzxz) * sides.yyww;
    return highest(select(cells, corners, is_one_patch(cells)));
}

// Nothing within `reach` of `position` is higher than this. The reach is under half a tile.
fn ceiling_near(position: vec2f, reach: vec2f) -> f32 {
    let low = position - reach;
    let high = position + reach;
    let ground = highest(vec4f(
        ground_ceiling(low, low, high),
        ground_ceiling(vec2f(high.x, low.y), low, high),
        ground_ceiling(vec2f(low.x, high.y), low, high),
        ground_ceiling(high, low, high),
    ));
    let middle = floor(position + 0.5);
    let corner = map_corner(middle + first_cell(), 0);
    // A cell's corner is the mean of cells that up to three slopes lead to.
    let floors = min(heights_around(corner) + 1.5 * stage.join, vec4(ground));
    let tops = floors + with_edges(mask_around(walls, corner.uv), corner) * stage.wall_height;
    let is_touched = quadrants(position - middle, 2.0 * reach) > vec4(0.0);
    return highest(select(vec4(stage.bottom), tops, is_touched));
}

// Takes a beam on from `begin` in small steps, so that most of its rays start in the square where they end.
fn approach(ray: Ray, begin: f32, end: f32) -> f32 {
    let underside = underside_of(ray, BEAM_RADIUS_PX);
    let speed = max(abs(ray.step.xz), vec2(TINY));
    var depth = begin;
    var count = 0;
    loop {
        let next = clamp(end, depth, depth + APPROACH_STEP / max(speed.x, speed.y));
        let reach = speed * (next - depth) / 2.0 + BEAM_RADIUS_PX * pixel_size_at(next);
        let ceiling = ceiling_near(ray.start.xz + ray.step.xz * (depth + next) / 2.0, reach);
        let gap = underside.start.y + underside.step.y * depth - ceiling;
        let at_ceiling = depth + gap / max(-underside.step.y, TINY);
        let is_clear = gap > 0.0 && all(reach < vec2(0.5));
        depth = select(depth, min(next, at_ceiling), is_clear);
        count++;
        if !is_clear || at_ceiling < next || depth >= end || count == MAX_APPROACH_STEPS {
            break;
        }
    }
    return depth;
}

@fragment
fn trace_beam(@builtin(position) fragment: vec4f) -> @location(0) u32 {
    let ray = ray_through(fragment.xy * f32(BEAM_PIXELS));
    let radius = BEAM_RADIUS_PX * pixel_size_at(stage.depths.y);
    let descent = depth_at_height(ray, stage.heights.y + stage.wall_height + radius);
    let begin = max(select(stage.depths.x, descent, ray.step.y < 0.0), stage.depths.x);
    let cleared = clear_until(ray, begin, stage.depths.y, BEAM_RADIUS_PX, 4);
    return bitcast<u32>(approach(ray, cleared, stage.depths.y));
}

fn beam_depth(fragment: vec2f) -> f32 {
    return bitcast<f32>(textureLoad(beam_layer, vec2i(fragment) / BEAM_PIXELS, 0).x);
}
