// Tracing the stage where cells and walls are too small to be told apart.
//
// The ground is the smooth surface through a smaller level of the heights, with blocks of two to four pixels.
// Walls, the void and the slab's sides are painted on it from filtered textures, so they cannot shimmer.

fn far_level(pixel: f32) -> i32 {
    return clamp(i32(ceil(log2(2.0 * pixel))), 0, top_level());
}

// Where `ray` goes under distant hills between `begin` and `end`.
fn trace_far_ground(ray: Ray, begin: f32, end: f32) -> Floors {
    let heading = select(vec2(-1.0), vec2(1.0), ray.step.xz >= vec2(0.0));
    let pace = 1.0 / max(abs(ray.step.xz), vec2(TINY));
    let origin = ray.start + vec3f(first_cell().x, 0.0, first_cell().y);
    var floors = Floors();
    var coverage = 0.0;
    var depth = begin;
    var rounds = 0;
    loop {
        let pixel = pixel_size_at(depth);
        let level = far_level(pixel);
        let block = block_of(level);
        let shrink = vec3f(1.0 / block, 1.0, 1.0 / block);
        let reach = 4.0 * pixel / max(abs(ray.step.y), 0.1);
        var index = floor((origin.xz + ray.step.xz * depth) / block + 0.5);
        var squares = 0;
        loop {
            let exits = ((index * block - origin.xz) * heading + block / 2.0) * pace;
            let exit = clamp(min(exits.x, exits.y), depth, end);
            let start = (origin + ray.step * depth) * shrink - vec3f(index.x, 0.0, index.y);
            let passage = Passage(start, ray.step * shrink, exit - depth, max(pixel * view.up.y, 1e-6));
            let meeting = meet_patch(smooth_terms(heights_around(map_corner(index, level))), passage, true);
            let taken = max(min(meeting.covered + meeting.coverage, 1.0) - coverage, 0.0);
            floors = with_floor(floors, Hit(taken, depth + meeting.depth, meeting.slope / block), reach);
            coverage += taken;
            index += heading * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), exits.x <= exits.y);
            depth = exit;
            squares++;
            if coverage > FULL || depth >= end || squares == SQUARES_BETWEEN_SKIPS {
                break;
            }
        }
        if coverage <= FULL && depth < end {
            depth = clear_until(ray, depth, end, 1.0, level + 3);
        }
        rounds++;
        if coverage > FULL || depth >= end || rounds == MAX_ROUNDS {
            break;
        }
    }
    return floors;
}

// The fraction of the pixel at a crossing that is on the map.
fn map_coverage(at: Crossing) -> f32 {
    let half_size = stage.size / 2.0;
    let off = abs(at.position - (half_size - first_cell()));
    return band_coverage(off.x, half_size.x, at.aa_width.x) * band_coverage(off.y, half_size.y, at.aa_width.y);
}

// The fraction that has ground: it is on the map, and not void.
fn ground_coverage(at: Crossing) -> f32 {
    var coverage = map_coverage(at);
    if HAS_VOID {
        coverage *= 1.0 - mask_coverage(void_cells, at, 0.0);
    }
    return coverage;
}

// The same crossing, moved along its ray.
fn moved_to(at: Crossing, ray: Ray, depth: f32) -> Crossing {
    var moved = at;
    moved.position = clamp(ray.start.xz + ray.step.xz * depth, vec2(-1e6), vec2(1e6));
    moved.depth = depth;
    return moved;
}

// Paints the ground that `ray` meets, and what stands on it. The ray leaves the stage at `end`.
fn paint_far(ray: Ray, hit: Hit, end: f32) -> Paint {
    let depth = hit.depth;
    let lower = crossing_at(ray, depth, vec2f(), true);
    let upper = moved_to(lower, ray, max(depth - stage.wall_height / max(-ray.step.y, 0.05), stage.far_depth));
    let on_map = ground_coverage(lower);
    let tops = mask_coverage(walls, upper, 0.0) * map_coverage(upper);
    let sides = max(mask_coverage(walls, lower, 0.0) * map_coverage(lower) - tops, 0.0);
    let floor = max(on_map - tops - sides, 0.0);

    // A ray meets the slab's side if it is under the ground when it is halfway down, or all the way.
    var bank = 0.0;
    if tops + sides + floor < FULL {
        let halfway = ground_coverage(moved_to(lower, ray, (depth + end) / 2.0));
        let under = ground_coverage(moved_to(lower, ray, depth_at_height(ray, stage.bottom)));
        bank = max(max(halfway, under) - tops - sides - floor, 0.0);
    }
    var color = stage.bank * 0.85 * bank;
    if HAS_ART {
        color += far_art_color(moved_to(lower, ray, mix(depth, upper.depth, tops)), vec3f(floor, tops, sides));
    } else {
        color += stage.wall_side * 0.85 * sides;
        if tops > 0.0 {
            color += top_color(upper) * tops;
        }
        if floor > 0.0 {
            color += floor_color(lower) * floor;
        }
    }
    if HAS_GROUND {
        // No ground that can be walked is this steep.
        let cliff = saturate(max(abs(hit.slope.x), abs(hit.slope.y)) / max(stage.climb, 0.25) - 1.5);
        color = mix(color, stage.bank * 0.85 * (tops + sides + floor + bank), cliff);
    }
    let rise = depth - upper.depth;
    let wall_depths = vec2f(-rise, rise * rise) * (tops + sides / 2.0);
    let facing = dot(hit.slope, ray.step.xz) * floor + bank;
    return Paint(color, tops + sides + floor + bank, floor, tops + sides, depth, wall_depths, vec2f(), facing);
}
