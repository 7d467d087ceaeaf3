// The ground's surface as bilinear patches, and how much of a pixel one covers.
//
// A ray walks from one square to the next, where a square joins the centres of four cells. Without a cliff the
// square is one patch, and otherwise each of its quarters is. `src/map/ground.rs` defines the same surface.

// The height at `at`, measured from the square's middle, is `dot(terms, vec4(1, at.x, at.y, at.x * at.y))`.
alias Terms = vec4f;

// The patch through the centres of four cells.
fn smooth_terms(cells: vec4f) -> Terms {
    let rises = cells.yw - cells.xz;
    let sums = cells.xz + cells.yw;
    return Terms((sums.x + sums.y) / 4.0, (rises.x + rises.y) / 2.0, (sums.y - sums.x) / 2.0, rises.y - rises.x);
}

fn are_joined(one: vec4f, other: vec4f) -> vec4<bool> {
    return abs(one - other) <= vec4(stage.join);
}

fn is_one_patch(cells: vec4f) -> bool {
    return all(are_joined(cells, cells.ywxz));
}

// The patches of the four quarters. Each field is one of the terms, for all four.
struct Quarters {
    middle: vec4f,
    rise_x: vec4f,
    rise_z: vec4f,
    twist: vec4f,
}

fn quarters_of(cells: vec4f) -> Quarters {
    if is_one_patch(cells) {
        let terms = smooth_terms(cells);
        return Quarters(terms.xxxx, terms.yyyy, terms.zzzz, terms.wwww);
    }
    let joins_x = are_joined(cells, cells.yxwz);
    let joins_z = are_joined(cells, cells.zwxy);
    let has_opposite = (joins_x & joins_z.yxwz) | (joins_z & joins_x.zwxy);
    let has_x = vec4f(joins_x | (has_opposite & joins_z.yxwz));
    let has_z = vec4f(joins_z | (has_opposite & joins_x.zwxy));
    let to_x = cells.yxwz - cells;
    let to_z = cells.zwxy - cells;
    let to_opposite = (cells.wzyx - cells) * vec4f(has_opposite);
    // All from the height of the quarter's own cell.
    let middle = (to_x * has_x + to_z * has_z + to_opposite) / (1.0 + has_x + has_z + vec4f(has_opposite));
    let edge_x = select(vec4f(), to_x / 2.0, joins_x);
    let edge_z = select(vec4f(), to_z / 2.0, joins_z);
    return Quarters(
        cells + middle,
        (edge_z - middle) * vec4f(-2.0, 2.0, -2.0, 2.0),
        (edge_x - middle) * vec4f(-2.0, -2.0, 2.0, 2.0),
        (middle - edge_x - edge_z) * vec4f(4.0, -4.0, -4.0, 4.0),
    );
}

// The part of a ray that is over one square. `start` is measured from the square's middle.
struct Passage {
    start: vec3f,
    step: vec3f,
    length: f32,
    // The height of a pixel, in tiles.
    aa_height: f32,
}

struct Meeting {
    // How much of the pixel is under the patch as the ray enters the square, and how much goes under it there.
    covered: f32,
    coverage: f32,
    // From the start of the passage.
    depth: f32,
    at: vec2f,
    slope: vec2f,
    // How far the ray is above the patch as it leaves.
    last_gap: f32,
}

// The gap between a ray and a patch is a quadratic. Coverage comes from the heights of its ends and its turning
// point, so it adds up from square to square, and a ray that just misses a crest gets its share.
// `may_bend` is false where every patch is level, which saves half of the work.
fn meet_patch(terms: Terms, passage: Passage, may_bend: bool) -> Meeting {
    let start = passage.start;
    let step = passage.step;
    let first_slope = terms.yz + terms.w * start.zx;
    let first_gap = start.y - terms.x - terms.y * start.x - first_slope.y * start.z;
    let rate = step.y - dot(first_slope, step.xz);
    let bend = -terms.w * step.x * step.z;
    let last_gap = first_gap + (rate + bend * passage.length) * passage.length;
    let covered = edge_coverage(-first_gap, passage.aa_height);
    let last_covered = edge_coverage(-last_gap, passage.aa_height);

    var turn_covered = covered;
    var closing = max(-2.0 * rate, TINY);
    if may_bend {
        let turn = clamp(-rate / select(2.0 * bend, TINY, abs(bend) < TINY), 0.0, passage.length);
        turn_covered = edge_coverage(-first_gap - (rate + bend * turn) * turn, passage.aa_height);
        closing = sqrt(max(rate * rate - 4.0 * bend * first_gap, 0.0)) - rate;
        // It is negative for a ray that starts under a twisted patch, comes out, and goes under again.
        closing = select(closing, TINY, abs(closing) < TINY);
    }
    let coverage = max(turn_covered - covered, 0.0) + max(last_covered - turn_covered, 0.0);
    let depth = clamp(2.0 * first_gap / closing, 0.0, passage.length);
    let at = start.xz + step.xz * depth;
    return Meeting(covered, coverage, depth, at, terms.yz + terms.w * at.yx, last_gap);
}

// A surface that covers part of a pixel.
struct Hit {
    coverage: f32,
    depth: f32,
    slope: vec2f,
}

// The ground in a pixel. On a crest or at the top of a cliff it is in two places, each with its own colour.
struct Floors {
    nearer: Hit,
    further: Hit,
}

fn merged(one: Hit, other: Hit) -> Hit {
    let is_larger = other.coverage > one.coverage;
    return Hit(one.coverage + other.coverage, select(one.depth, other.depth, is_larger), select(one.slope, other.slope, is_larger));
}

// A hit is in the same place as the first if it is within `reach` of its depth.
fn with_floor(floors: Floors, hit: Hit, reach: f32) -> Floors {
    let is_nearer = floors.nearer.coverage == 0.0 || abs(hit.depth - floors.nearer.depth) < reach;
    return Floors(
        merged(floors.nearer, Hit(select(0.0, hit.coverage, is_nearer), hit.depth, hit.slope)),
        merged(floors.further, Hit(select(hit.coverage, 0.0, is_nearer), hit.depth, hit.slope)),
    );
}
