// Getting a ray past empty space in a few steps, however large the map is.
//
// The smaller levels of the heights hold the highest cell of each block, and those of the walls say whether it
// has any. A ray moves to a larger block whenever it clears one, and to a smaller one when it does not.

const MAX_SKIPS = 96;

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
