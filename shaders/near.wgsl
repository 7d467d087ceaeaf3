// Tracing the stage where a cell is larger than a pixel.
//
// Each cell is a column that stands on the slab's underside. Over each square, the ray adds the coverage of the four
// tops and of the faces between them to the pixel, nearest first, until that is full. Colours are found afterwards.
// The map is mirrored so that the ray heads towards +x and +z, which makes the order the same in every square.

// After so many squares, a ray looks for empty space to skip.
const SQUARES_BETWEEN_SKIPS = 8;
const MAX_ROUNDS = 400;
const FULL = 0.998;

// The surfaces that a ray has met so far.
struct Trace {
    coverage: f32,
    floors: Floors,
    top: Hit,
    // The coverage, that times the sunlight, and that times how far up the face the ray is.
    wall_side: vec3f,
    // The same for the sides of the slab and of cliffs, and then the coverage of steps that can be climbed.
    bank: vec4f,
    // For art: the coverage of both kinds of side, that times their depth, and that of those that face along x.
    faces: vec3f,
    // The first two moments of the depths past `first_depth`.
    wall_depths: vec2f,
    ground_depths: vec2f,
    first_depth: f32,
    // Whether the ray has been inside a column, as it is when the eye is.
    is_buried: bool,
}

// A ray in the mirrored map.
struct Walker {
    ray: Ray,
    heading: vec2f,
    // For a pixel of one tile: its width across an edge that runs along z and along x, and across an upright edge.
    // Each is multiplied by the length of the ray's step, as seen along that edge.
    edge_aa: vec2f,
    upright_aa: f32,
}

fn walker_of(ray: Ray) -> Walker {
    let heading = select(vec2(-1.0), vec2(1.0), ray.step.xz >= vec2(0.0));
    let mirror = vec3f(heading.x, 1.0, heading.y);
    let speed = max(abs(ray.step.xz), vec2(TINY));
    let right = cross(ray.step, view.right);
    let up = cross(ray.step, view.up);
    let aa = max(sqrt(right * right + up * up), vec3(TINY));
    return Walker(Ray(ray.start * mirror, vec3f(speed.x, ray.step.y, speed.y)), heading, aa.zx, aa.y);
}

fn mirrored(cells: vec4f, heading: vec2f) -> vec4f {
    let columns = select(cells, cells.yxwz, heading.x < 0.0);
    return select(columns, columns.zwxy, heading.y < 0.0);
}

// The four cells of a square.
struct Square {
    ground: vec4f,
    is_wall: vec4f,
    // 0 beyond the map and in the void.
    exists: vec4f,
}

fn square_at(middle: vec2f, heading: vec2f) -> Square {
    let index = middle * heading + first_cell();
    let corner = map_corner(index, 0);
    let before = vec2f((index >= vec2(1.0)) & (index <= stage.size));
    let after = vec2f((index >= vec2(0.0)) & (index < stage.size));
    var exists = vec2f(before.x, after.x).xyxy * vec2f(before.y, after.y).xxyy;
    if HAS_VOID {
        exists *= 1.0 - mask_around(void_cells, corner.uv);
    }
    var ground = vec4f();
    if HAS_GROUND {
        ground = mirrored(heights_around(corner), heading);
    }
    return Square(ground, mirrored(mask_around(walls, corner.uv) * exists, heading), mirrored(exists, heading));
}

// Whether the tops of a square are one patch.
fn is_smooth(square: Square) -> bool {
    let is_even = all(square.is_wall == square.is_wall.xxxx) && all(square.exists == vec4(1.0));
    return is_even && (!HAS_GROUND || is_one_patch(square.ground));
}

// The part of `coverage` that the pixel has room for.
fn take(trace: ptr<function, Trace>, coverage: f32) -> f32 {
    let taken = min(coverage, 1.0 - (*trace).coverage);
    (*trace).coverage += taken;
    return taken;
}

// Where a ray is in its walk.
struct Place {
    passage: Passage,
    depth: f32,
    pixel: f32,
}

fn add_top(trace: ptr<function, Trace>, walker: Walker, place: Place, meeting: Meeting, share: f32, is_wall: f32) {
    let taken = take(trace, meeting.coverage * share);
    let depth = place.depth + meeting.depth;
    let slope = meeting.slope * walker.heading;
    let on_wall = taken * is_wall;
    let past = depth - (*trace).first_depth;
    (*trace).top = merged((*trace).top, Hit(on_wall, depth, slope));
    (*trace).wall_depths += vec2f(past, past * past) * on_wall;
    if HAS_GROUND {
        let reach = 2.0 * place.pixel / max(abs(walker.ray.step.y), 0.1);
        (*trace).floors = with_floor((*trace).floors, Hit(taken - on_wall, depth, slope), reach);
        (*trace).ground_depths += vec2f(past, past * past) * (taken - on_wall);
    } else {
        (*trace).floors.nearer.coverage += taken - on_wall;
    }
}

// The two faces on one plane through a square's middle. Each `vec2f` is for the nearer and the further.
struct Faces {
    wall: vec2f,
    bank: vec2f,
    is_step: vec2f,
    // How far up the wall and the bank the ray is, from 0 to 1.
    wall_rise: f32,
    bank_rise: f32,
    depth: f32,
}

// `start` and `step` are across the plane, up, and along it. The cells are the two in front and the two behind.
fn meet_faces(start: vec3f, step: vec3f, aa: vec2f, middle: vec4f, rise: vec4f, is_wall: vec4f, exists: vec4f) -> Faces {
    let plane_depth = -start.x / step.x;
    let plane_along = clamp(start.z + step.z * plane_depth, -0.5, 0.5);
    let ground = select(vec4(stage.bottom), middle + rise * plane_along, exists > vec4(0.0));
    let tops = ground + is_wall * stage.wall_height;
    let low = tops.xy;
    let high = max(tops.zw, low);
    let foot = max(ground.zw, low);

    // A face that is seen edge-on is met far above or below itself, so the ray's nearest point to it stands in.
    let bounds = select(vec3f(low.x, foot.x, high.x), vec3f(low.y, foot.y, high.y), select(high.y > low.y, plane_along > 0.0, all(high > low)));
    let height = clamp(start.y + step.y * plane_depth, bounds.x, bounds.z);
    let depth = ((height - start.y) * step.y - start.x * step.x) / dot(step.xy, step.xy);
    let along = start.z + step.z * depth;
    let further = edge_coverage(along, min(aa.y / step.x, 1.0));
    let shares = vec2f(1.0 - further, further) * f32(along >= -0.5 && along < 0.5);

    let scale = step.x / aa.x;
    let at_zero = (start.x * step.y - start.y * step.x) / aa.x + 0.5;
    let under_foot = saturate(foot * scale + at_zero);
    return Faces(
        (saturate(high * scale + at_zero) - under_foot) * shares,
        (under_foot - saturate(low * scale + at_zero)) * shares,
        vec2f(foot - low <= vec2(stage.climb)) * exists.xy * f32(HAS_GROUND && !HAS_SLOPES),
        saturate((height - bounds.y) / max(stage.wall_height, TINY)),
        saturate((height - bounds.x) / max(bounds.y - bounds.x, TINY)),
        depth,
    );
}

// Adds the nearer face if `which` is (1, 0), and the further if it is (0, 1).
fn add_face(trace: ptr<function, Trace>, place: Place, faces: Faces, which: vec2f, sunlight: f32, faces_x: f32) {
    let depth = place.depth + faces.depth;
    let is_ahead = f32(perspective_scale(depth) > view.near);
    let wall = take(trace, dot(faces.wall, which) * is_ahead);
    let bank = take(trace, dot(faces.bank, which) * is_ahead);
    let past = depth - (*trace).first_depth;
    (*trace).faces += vec3f(1.0, depth, faces_x) * (wall + bank);
    (*trace).wall_side += vec3f(1.0, sunlight, faces.wall_rise) * wall;
    (*trace).bank += vec4f(1.0, sunlight, faces.bank_rise, dot(faces.is_step, which)) * bank;
    (*trace).wall_depths += vec2f(past, past * past) * wall;
    (*trace).ground_depths += vec2f(past, past * past) * bank;
}

// Adds a square that has edges in it. Returns how much of the pixel is inside its columns as the ray leaves.
fn add_columns(trace: ptr<function, Trace>, walker: Walker, place: Place, square: Square) -> f32 {
    var quarters = Quarters(square.ground, vec4f(), vec4f(), vec4f());
    if HAS_SLOPES {
        quarters = quarters_of(square.ground);
    }
    let tops = quarters.middle + square.is_wall * stage.wall_height;
    let passage = place.passage;
    let first = meet_patch(Terms(tops.x, quarters.rise_x.x, quarters.rise_z.x, quarters.twist.x), passage, HAS_SLOPES);
    let across_x = meet_patch(Terms(tops.y, quarters.rise_x.y, quarters.rise_z.y, quarters.twist.y), passage, HAS_SLOPES);
    let across_z = meet_patch(Terms(tops.z, quarters.rise_x.z, quarters.rise_z.z, quarters.twist.z), passage, HAS_SLOPES);
    let last = meet_patch(Terms(tops.w, quarters.rise_x.w, quarters.rise_z.w, quarters.twist.w), passage, HAS_SLOPES);
    let aa_width = min(walker.edge_aa * place.pixel / max(abs(passage.step.y), TINY), vec2(1.0));
    let shares = square.exists * vec4f(
        quadrants(first.at, aa_width).x,
        quadrants(across_x.at, aa_width).y,
        quadrants(across_z.at, aa_width).z,
        quadrants(last.at, aa_width).w,
    );

    let aa = vec3f(walker.edge_aa, walker.upright_aa) * place.pixel;
    let facing_x = meet_faces(
        passage.start, passage.step, aa.xz, quarters.middle.xzyw, quarters.rise_z.xzyw, square.is_wall.xzyw, square.exists.xzyw,
    );
    let facing_z = meet_faces(
        passage.start.zyx, passage.step.zyx, aa.yz, quarters.middle, quarters.rise_x, square.is_wall, square.exists,
    );
    let sunlight = 1.0 - 0.2 * walker.heading * TO_SUN;

    add_top(trace, walker, place, first, shares.x, square.is_wall.x);
    add_face(trace, place, facing_x, vec2f(1.0, 0.0), sunlight.x, 1.0);
    add_face(trace, place, facing_z, vec2f(1.0, 0.0), sunlight.y, 0.0);
    add_top(trace, walker, place, across_x, shares.y, square.is_wall.y);
    add_top(trace, walker, place, across_z, shares.z, square.is_wall.z);
    add_face(trace, place, facing_x, vec2f(0.0, 1.0), sunlight.x, 1.0);
    add_face(trace, place, facing_z, vec2f(0.0, 1.0), sunlight.y, 0.0);
    add_top(trace, walker, place, last, shares.w, square.is_wall.w);

    let gaps = vec4f(first.last_gap, across_x.last_gap, across_z.last_gap, last.last_gap);
    let exit = passage.start.xz + passage.step.xz * passage.length;
    return dot(quadrants(exit, vec2(place.pixel)), square.exists * vec4f(gaps < vec4(-passage.aa_height / 2.0)));
}

// The part of the ray from `depth` to `exit`, which is over the square whose middle is `middle`.
fn place_of(walker: Walker, middle: vec2f, depth: f32, exit: f32) -> Place {
    let pixel = pixel_size_at(min((depth + exit) / 2.0, depth + 0.5));
    let start = walker.ray.start + walker.ray.step * depth - vec3f(middle.x, 0.0, middle.y);
    return Place(Passage(start, walker.ray.step, exit - depth, max(pixel * view.up.y, 1e-6)), depth, pixel);
}

// Whether the ray comes low enough over a square to meet anything on it.
fn may_meet(square: Square, place: Place) -> bool {
    let ceiling = highest(square.ground) + select(0.0, stage.wall_height, any(square.is_wall > vec4(0.0)));
    let lowest = place.passage.start.y + min(place.passage.step.y * place.passage.length, 0.0);
    return lowest < ceiling + place.pixel && any(square.exists > vec4(0.0));
}

fn add_square(trace: ptr<function, Trace>, walker: Walker, square: Square, place: Place) {
    (*trace).first_depth = select((*trace).first_depth, place.depth, (*trace).coverage == 0.0);
    if is_smooth(square) {
        let tops = square.ground + square.is_wall.x * stage.wall_height;
        let terms = select(Terms(tops.x, 0.0, 0.0, 0.0), smooth_terms(tops), HAS_SLOPES);
        let meeting = meet_patch(terms, place.passage, HAS_SLOPES);
        add_top(trace, walker, place, meeting, 1.0, square.is_wall.x);
        (*trace).is_buried = meeting.last_gap < -place.passage.aa_height / 2.0;
    } else {
        (*trace).is_buried = add_columns(trace, walker, place, square) > FULL;
    }
}

// Where three surfaces meet, their coverages add up to less than 1. But a ray that is inside a column has
// nothing more to meet, unless it started there.
fn is_finished(trace: Trace) -> bool {
    return trace.coverage > select(FULL, 0.02, trace.is_buried);
}

// Walks the squares that `ray` enters between `begin` and `limit`. It ends at `end`.
fn trace_near(ray: Ray, begin: f32, limit: f32, end: f32) -> Trace {
    let walker = walker_of(ray);
    let pace = 1.0 / walker.ray.step.xz;
    var trace = Trace();
    var depth = begin;
    var rounds = 0;
    loop {
        var middle = floor(walker.ray.start.xz + walker.ray.step.xz * depth + 0.5);
        var squares = 0;
        loop {
            // The rays of neighbouring pixels run in step. So each first finds a square that it may meet, and then
            // they do the costly part together.
            var square: Square;
            var place: Place;
            var is_low: bool;
            loop {
                let exits = (middle + 0.5 - walker.ray.start.xz) * pace;
                let exit = clamp(min(exits.x, exits.y), depth, end);
                square = square_at(middle, walker.heading);
                place = place_of(walker, middle, depth, exit);
                is_low = may_meet(square, place);
                middle += select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), exits.x <= exits.y);
                depth = exit;
                squares++;
                // After a plain `break`, Mesa 22's GL would go on changing the square of a ray that has left.
                continuing { break if is_low || depth >= limit || squares == SQUARES_BETWEEN_SKIPS; }
            }
            trace.is_buried = false;
            if is_low {
                add_square(&trace, walker, square, place);
            }
            if is_finished(trace) || depth >= limit || squares == SQUARES_BETWEEN_SKIPS {
                break;
            }
        }
        if !is_finished(trace) && depth < limit {
            depth = clear_until(ray, depth, limit, 1.0, 2);
        }
        rounds++;
        if is_finished(trace) || depth >= limit || rounds == MAX_ROUNDS {
            break;
        }
    }
    return trace;
}
