// Over hills, one wide ray goes first for each square of pixels, so that the rest start just above the ground.
//
// It skips empty space as any ray does. Near ground is then approached in small steps. Distant ground has several
// blocks under one square, so a plane is laid just over them, and each ray starts where it meets that.

const BEAM_PIXELS = 8;
// Half the diagonal of that square, and a pixel for anti-aliasing.
const BEAM_RADIUS_PX = 6.7;
// How many tiles along x or z each small step takes, and how many there may be.
const APPROACH_STEP = 0.25;
const MAX_APPROACH_STEPS = 16;
// A plane is laid over at most this many gathers.
const MAX_GATHERS = 24.0;
// Its depth grows by at most this many pixels from one pixel to the next, which is the range that is stored.
const MAX_GRADIENT = 16.0;

// The `Start` of each square.
@group(0) @binding(23) var beam_layer: texture_2d<u32>;

// The depth at which the ray through a square's middle starts, and how that grows with each pixel in x and y.
struct Start {
    depth: f32,
    gradient: vec2f,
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

// A plane that lies over all the distant ground that a beam passes from `begin` on, until it meets that ground.
fn plane_over(ray: Ray, begin: f32, end: f32) -> Start {
    let hit = trace_far_ground(ray, begin, end).nearer;
    let pixel = pixel_size_at(hit.depth);
    let normal = vec3f(-hit.slope.x, 1.0, -hit.slope.y);
    let sinking = max(-dot(ray.step, normal), 1e-3);
    let gradient = vec2f(dot(view.right, normal), -dot(view.up, normal)) * pixel / sinking;

    // Blocks twice as large as those that are traced need a quarter of the gathers.
    let level = min(far_level(pixel) + 1, top_level());
    let block = block_of(level);
    let point = ray.start + ray.step * hit.depth + vec3f(first_cell().x, 0.0, first_cell().y);
    let before = ray.step.xz * (begin - hit.depth);
    let after = ray.step.xz * length(gradient) * BEAM_RADIUS_PX;
    let reach = BEAM_RADIUS_PX * pixel + block / 4.0;
    let first = floor((point.xz + min(before, after) - reach) / block) + 1.0;
    let counts = floor(((point.xz + max(before, after) + reach) / block - first + 1.0) / 2.0) + 1.0;
    let total = counts.x * counts.y;
    var lift = 0.0;
    var gathers = 0.0;
    loop {
        let row = floor((gathers + 0.5) / counts.x);
        let index = first + 2.0 * vec2f(gathers - row * counts.x, row);
        let rises = hit.slope * block / 2.0;
        let plane = point.y + dot(hit.slope, index * block - point.xz) + vec2f(-rises.x, rises.x).xyxy + vec2f(-rises.y, rises.y).xxyy;
        lift = max(lift, highest(heights_around(map_corner(index, level)) - plane));
        gathers += 1.0;
        if gathers >= min(total, MAX_GATHERS) {
            break;
        }
    }
    // The highest part of a block may be on its lower side, and the ground's soft edge starts above it.
    lift += dot(abs(hit.slope), vec2(block / 4.0)) + 0.5 * pixel;
    let depth = hit.depth - lift / sinking;
    let fits = total <= MAX_GATHERS && length(gradient) < MAX_GRADIENT * pixel_size_at(depth);
    let is_better = hit.coverage > 0.0 && fits && begin > stage.far_depth && depth > begin;
    return Start(select(begin, depth, is_better), select(vec2f(), gradient, is_better));
}

@fragment
fn trace_beam(@builtin(position) fragment: vec4f) -> @location(0) vec2u {
    let ray = ray_through(fragment.xy * f32(BEAM_PIXELS));
    let end = stage.depths.y;
    let radius = BEAM_RADIUS_PX * pixel_size_at(end);
    let descent = depth_at_height(ray, stage.heights.y + stage.wall_height + radius);
    let begin = max(select(stage.depths.x, descent, ray.step.y < 0.0), stage.depths.x);
    var start = Start(approach(ray, clear_until(ray, begin, end, BEAM_RADIUS_PX, 4), end), vec2f());
    if HAS_FAR && start.depth < end {
        start = plane_over(ray, start.depth, end);
    }
    return vec2u(bitcast<u32>(start.depth), pack2x16snorm(start.gradient / (MAX_GRADIENT * pixel_size_at(start.depth))));
}

fn beam_depth(fragment: vec2f) -> f32 {
    let texel = textureLoad(beam_layer, vec2i(fragment) / BEAM_PIXELS, 0);
    var depth = bitcast<f32>(texel.x);
    if HAS_FAR {
        let gradient = unpack2x16snorm(texel.y) * MAX_GRADIENT * pixel_size_at(depth);
        depth += dot(gradient, fract(fragment / f32(BEAM_PIXELS)) - 0.5) * f32(BEAM_PIXELS);
    }
    return depth;
}
