// The stage: the ground, the walls and the slab under them, ray traced for each pixel against textures of the map.
//
// A mesh would cost more on a larger map, need rebuilding when a cell is painted, and have edges that depend on
// the driver. Here each surface that a ray meets adds its coverage to the pixel, nearest first, until that is full.
// `near.wgsl` does so with the true shapes, and `far.wgsl` takes over where they are smaller than a few pixels.

// What some surfaces add to a pixel. All but `depth` is multiplied by their coverage.
struct Paint {
    color: vec3f,
    coverage: f32,
    floor: f32,
    walls: f32,
    depth: f32,
    // The first two moments of the depths past `depth`.
    wall_depths: vec2f,
    ground_depths: vec2f,
    // How fast the ground rises against the ray, for each unit of depth.
    facing: f32,
}

// The moments of depths that are `shift` further away.
fn shifted(moments: vec2f, coverage: f32, shift: f32) -> vec2f {
    return vec2f(moments.x + coverage * shift, moments.y + (2.0 * moments.x + coverage * shift) * shift);
}

// `paint` with `share` of the pixel taken from `other`.
fn with_paint(paint: Paint, other: Paint, share: f32) -> Paint {
    let depth = select(paint.depth, other.depth, paint.coverage == 0.0);
    return Paint(
        paint.color + other.color * share,
        paint.coverage + other.coverage * share,
        paint.floor + other.floor * share,
        paint.walls + other.walls * share,
        depth,
        paint.wall_depths + shifted(other.wall_depths, other.walls, other.depth - depth) * share,
        paint.ground_depths + shifted(other.ground_depths, other.coverage - other.walls, other.depth - depth) * share,
        paint.facing + other.facing * share,
    );
}

// The premultiplied colour of what `trace` has met.
fn near_color(ray: Ray, trace: Trace) -> vec3f {
    if HAS_ART {
        return near_art_color(ray, trace);
    }
    let riser = stage.floor * 0.8;
    var color = side_color(stage.wall_side, trace.wall_side)
        + side_color(mix(stage.bank, riser, trace.bank.w / max(trace.bank.x, TINY)), trace.bank.xyz);
    if trace.top.coverage > 0.0 {
        let depth = select(depth_at_height(ray, stage.wall_height), trace.top.depth, HAS_GROUND);
        color += top_color(crossing_at(ray, depth, trace.top.slope, false)) * trace.top.coverage;
    }
    if trace.floors.nearer.coverage > 0.0 {
        var hit = trace.floors.nearer;
        var next = trace.floors.further;
        loop {
            let depth = select(depth_at_height(ray, 0.0), hit.depth, HAS_GROUND);
            color += floor_color(crossing_at(ray, depth, hit.slope, false)) * hit.coverage;
            hit = next;
            next.coverage = 0.0;
            if !HAS_GROUND || hit.coverage == 0.0 {
                break;
            }
        }
    }
    return color;
}

fn paint_near(ray: Ray, trace: Trace) -> Paint {
    let color = near_color(ray, trace);
    let floor = trace.floors.nearer.coverage + trace.floors.further.coverage;
    let walls = trace.top.coverage + trace.wall_side.x;
    let cliffs = trace.bank.x - trace.bank.w;
    let facing = dot(trace.floors.nearer.slope, ray.step.xz) * floor + cliffs;
    let paint = Paint(color, trace.coverage, floor, walls, trace.first_depth, trace.wall_depths, trace.ground_depths, facing);
    if trace.is_buried && !is_finished(trace) {
        // The eye is inside the ground.
        return Paint(stage.bank * stage.shade, 1.0, 0.0, 0.0, stage.depths.y, vec2f(), vec2f(), 0.0);
    }
    return with_paint(Paint(), paint, select(1.0, 1.0 / max(trace.coverage, TINY), is_finished(trace)));
}

fn with_far(near: Paint, ray: Ray, begin: f32, end: f32) -> Paint {
    var floors = Floors(Hit(f32(ray.step.y < 0.0), max(depth_at_height(ray, 0.0), stage.far_depth), vec2f()), Hit());
    if HAS_GROUND {
        floors = trace_far_ground(ray, begin, end);
    }
    var paint = near;
    var hit = floors.nearer;
    var next = floors.further;
    loop {
        paint = with_paint(paint, paint_far(ray, hit, end), hit.coverage * (1.0 - near.coverage));
        hit = next;
        next.coverage = 0.0;
        if !HAS_GROUND || hit.coverage == 0.0 {
            break;
        }
    }
    return paint;
}

// The depths between which `ray` is in the box around the stage, with room for soft edges.
fn depths_on_stage(ray: Ray) -> vec2f {
    let top = stage.heights.y + stage.wall_height;
    let margin = pixel_size_at(clamp(depth_at_height(ray, top), stage.depths.x, stage.depths.y));
    let rim = 0.5 + 2.0 * view.tiles_per_pixel;
    let low = vec3f(-first_cell().x - rim, stage.bottom + min(margin, 0.2), -first_cell().y - rim);
    let high = vec3f(stage.size.x - first_cell().x + rim, top + margin, stage.size.y - first_cell().y + rim);
    let pace = 1.0 / select(ray.step, vec3(TINY), abs(ray.step) < vec3(TINY));
    let entries = min((low - ray.start) * pace, (high - ray.start) * pace);
    let exits = max((low - ray.start) * pace, (high - ray.start) * pace);
    return vec2f(
        max(max(entries.x, entries.y), max(entries.z, stage.depths.x)),
        min(min(exits.x, exits.y), min(exits.z, stage.depths.y)),
    );
}

fn occluder_of(coverage: f32, depth: f32, moments: vec2f) -> Occluder {
    let means = moments / max(coverage, 1e-4);
    return Occluder(coverage, depth + means.x, sqrt(3.0 * max(means.y - means.x * means.x, 0.0)));
}

struct StagePixel {
    @location(0) color: vec4f,
    @location(1) walls: vec2u,
    // Only hills have this target.
    @location(2) ground: vec2u,
}

@fragment
fn draw_stage(@builtin(position) fragment: vec4f) -> StagePixel {
    let ray = ray_through(fragment.xy);
    let depths = depths_on_stage(ray);
    var begin = depths.x;
    let end = depths.y;
    var paint = Paint();
    if begin < end {
        if HAS_GROUND {
            begin = max(begin, beam_depth(fragment.xy));
        }
        if HAS_NEAR && begin < min(stage.far_depth, end) {
            paint = paint_near(ray, trace_near(ray, begin, min(stage.far_depth, end), end));
        }
        if HAS_FAR && paint.coverage < FULL && max(begin, stage.far_depth) < end {
            paint = with_far(paint, ray, max(begin, stage.far_depth), end);
        }
    }
    var color = paint.color;
    if paint.coverage < FULL {
        color += sky_color(fragment.xy, ray) * (1.0 - paint.coverage);
    }
    let hiding = with_canopy(occluder_of(paint.walls, paint.depth, paint.wall_depths), ray, paint.depth);
    let ground = occluder_of(paint.coverage - paint.walls, paint.depth, paint.ground_depths);
    return StagePixel(
        vec4f(color, 1.0),
        pack_occluder(hiding, paint.floor * (1.0 - canopy)),
        pack_occluder(ground, paint.facing / max(ground.coverage, 1e-4)),
    );
}

// The same where the stage cannot be.
@fragment
fn draw_sky(@builtin(position) fragment: vec4f) -> StagePixel {
    return StagePixel(vec4f(sky_color(fragment.xy, ray_through(fragment.xy)), 1.0), vec2u(), vec2u());
}
