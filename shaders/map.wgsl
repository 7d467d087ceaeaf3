// The map as the stage's shaders see it: textures with a texel for each cell, and their smaller levels.
//
// One gather reads the four cells around a corner, which is all that a pixel near a border can cover. Every
// `vec4f` of cells here is in reading order: top left, top right, bottom left, bottom right.

// What a frame has. These must not become uniforms: given a branch on one, Mesa 22's lavapipe compiles a
// specialised copy of the shader for every draw and never frees it.
override HAS_GROUND = false;
// Whether the ground is made of slopes, rather than of level cells.
override HAS_SLOPES = false;
override HAS_VOID = false;
override HAS_COSTS = false;
override HAS_HIGHLIGHT = false;
override HAS_ART = false;
// Whether walls are shown as a tint on the art.
override HAS_OVERLAY = false;
// Whether any of the map may be in view before `stage.far_depth`, and beyond it.
override HAS_NEAR = true;
override HAS_FAR = true;

struct Stage {
    size: vec2f,
    // Of the largest level of each texture, and of one texel in texture coordinates.
    pyramid_size: vec2i,
    texel_size: vec2f,
    // The least and the greatest depth at which the map may be seen.
    depths: vec2f,
    // The least and the greatest height of the ground.
    heights: vec2f,
    wall_height: f32,
    // The height of the slab's underside.
    bottom: f32,
    // The greatest difference in height that a slope joins, and the greatest that is no cliff.
    join: f32,
    climb: f32,
    // From this depth on, a pixel is at least `far_pixel` tiles wide and walls are painted on the ground.
    far_depth: f32,
    far_pixel: f32,
    sky_high: vec3f,
    grid: f32,
    sky_low: vec3f,
    // 1 if the highlight tints the walls' tops too.
    wall_highlight: f32,
    floor: vec3f,
    cost_tint: f32,
    // Added to the floor's colour.
    grid_line: vec3f,
    // The difference in height between two contour lines.
    contour: f32,
    shade: vec3f,
    wall_top: vec3f,
    wall_core: vec3f,
    wall_rim: vec3f,
    wall_side: vec3f,
    // The sides of the slab and of cliffs.
    bank: vec3f,
    // What the lowest and the highest ground are multiplied by.
    low_ground: vec3f,
    high_ground: vec3f,
    highlight: vec4f,
}

@group(0) @binding(1) var<uniform> stage: Stage;
@group(0) @binding(2) var walls: texture_2d<f32>;
@group(0) @binding(3) var highlighted: texture_2d<f32>;
@group(0) @binding(16) var void_cells: texture_2d<f32>;
// Walls that have no floor near them.
@group(0) @binding(18) var cores: texture_2d<f32>;
// The bits of each cell's height. A smaller level holds the greatest of four.
@group(0) @binding(19) var heights: texture_2d<u32>;
// How the sun lights each cell, where a half is level ground.
@group(0) @binding(20) var relief: texture_2d<f32>;
// Premultiplied colours, packed.
@group(0) @binding(21) var cost_tints: texture_2d<u32>;
@group(0) @binding(22) var gatherer: sampler;

// The cell whose corner is the local origin.
fn first_cell() -> vec2f {
    return view.origin + 0.5;
}

// A corner between the texels of one level.
struct MapCorner {
    uv: vec2f,
    is_first: vec2<bool>,
    is_last: vec2<bool>,
}

// The side of one texel of a level, in cells.
fn block_of(level: i32) -> f32 {
    return f32(1 << u32(level));
}

fn top_level() -> i32 {
    return firstLeadingBit(max(stage.pyramid_size.x, stage.pyramid_size.y));
}

// The corner that is `index` texels from the map's own, or the nearest on the map.
fn map_corner(index: vec2f, level: i32) -> MapCorner {
    let size = ceil(stage.size / block_of(level));
    let texel = vec2f(level_in(stage.pyramid_size, level).origin) + clamp(index, vec2(0.0), size);
    return MapCorner(texel * stage.texel_size, index <= vec2(0.0), index >= size);
}

// Beyond the map, the edge goes on.
fn with_edges(cells: vec4f, corner: MapCorner) -> vec4f {
    let columns = select(select(cells, cells.yyww, corner.is_first.x), cells.xxzz, corner.is_last.x);
    return select(select(columns, columns.zwzw, corner.is_first.y), columns.xyxy, corner.is_last.y);
}

fn mask_around(mask: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureGather(0, mask, gatherer, uv).wzxy;
}

fn heights_around(corner: MapCorner) -> vec4f {
    return with_edges(bitcast<vec4f>(textureGather(0, heights, gatherer, corner.uv).wzxy), corner);
}

fn highest(cells: vec4f) -> f32 {
    return max(max(cells.x, cells.y), max(cells.z, cells.w));
}

// How much of a filter box is on each cell, when its centre is `offset` from their corner.
fn quadrants(offset: vec2f, aa_width: vec2f) -> vec4f {
    let past = saturate(offset / aa_width + 0.5);
    return vec2f(1.0 - past.x, past.x).xyxy * vec2f(1.0 - past.y, past.y).xxyy;
}

// The four texels of a level around a position.
struct Taps {
    corner: MapCorner,
    // From their corner, in texels.
    offset: vec2f,
}

// The position is kept between the outermost centres, so a texel beyond the map has no weight.
fn taps_at(position: vec2f, level: i32) -> Taps {
    let block = block_of(level);
    let whole = floor(first_cell() / block);
    let unclamped = (position + (first_cell() - whole * block)) / block;
    let at = clamp(unclamped, 0.5 - whole, ceil(stage.size / block) - 0.5 - whole);
    let corner = floor(at + 0.5);
    return Taps(map_corner(whole + corner, level), at - corner);
}

fn weights_of(taps: Taps, aa_width: vec2f, level: i32) -> vec4f {
    return quadrants(taps.offset, min(aa_width / block_of(level), vec2(1.0)));
}

// The fraction of a filter box around `position` that is set in one level of `mask`.
fn level_coverage(mask: texture_2d<f32>, position: vec2f, aa_width: vec2f, level: i32) -> f32 {
    let taps = taps_at(position, level);
    return dot(mask_around(mask, taps.corner.uv), weights_of(taps, aa_width, level));
}

// Where a ray meets the ground or the top of a wall.
struct Crossing {
    position: vec2f,
    height: f32,
    depth: f32,
    // How the position moves from one pixel to the next, and the box around that.
    along_x: vec2f,
    along_y: vec2f,
    aa_width: vec2f,
    // The rise of the surface for each tile in x and z.
    slope: vec2f,
    // Whether it is beyond `stage.far_depth`, where the smaller levels are used.
    is_far: bool,
}

fn crossing_at(ray: Ray, depth: f32, slope: vec2f, is_far: bool) -> Crossing {
    let footprint = footprint_on(ray, depth, vec3f(-slope.x, 1.0, -slope.y));
    let aa_width = max(sqrt(footprint.x * footprint.x + footprint.y * footprint.y).xz, vec2(TINY));
    let point = clamp(ray.start + ray.step * depth, vec3(-1e6), vec3(1e6));
    return Crossing(point.xz, point.y, depth, footprint.x.xz, footprint.y.xz, aa_width, slope, is_far);
}

// The two levels that suit a filter box, and the share of the smaller one.
struct Levels {
    larger: i32,
    blend: f32,
}

fn levels_for(aa_width: vec2f) -> Levels {
    let level = clamp_level(stage.pyramid_size, log2(max(aa_width.x, aa_width.y)) - 0.4);
    return Levels(i32(level), fract(level));
}

// The fraction of the pixel at a crossing that is set in `mask`. The filter is at least `blur` tiles wide.
fn mask_coverage(mask: texture_2d<f32>, at: Crossing, blur: f32) -> f32 {
    let aa_width = max(at.aa_width, vec2(blur));
    if !at.is_far {
        return level_coverage(mask, at.position, aa_width, 0);
    }
    let levels = levels_for(aa_width);
    var coverage = level_coverage(mask, at.position, aa_width, levels.larger);
    if levels.blend > 0.0 {
        coverage = mix(coverage, level_coverage(mask, at.position, aa_width, levels.larger + 1), levels.blend);
    }
    return coverage;
}

fn level_tint(at: Crossing, level: i32) -> vec4f {
    let taps = taps_at(at.position, level);
    let cells = textureGather(0, cost_tints, gatherer, taps.corner.uv).wzxy;
    let tints = mat4x4f(unpack4x8unorm(cells.x), unpack4x8unorm(cells.y), unpack4x8unorm(cells.z), unpack4x8unorm(cells.w));
    return tints * weights_of(taps, at.aa_width, level);
}

fn cost_tint_at(at: Crossing) -> vec4f {
    if !at.is_far {
        return level_tint(at, 0);
    }
    let levels = levels_for(at.aa_width);
    var tint = level_tint(at, levels.larger);
    if levels.blend > 0.0 {
        tint = mix(tint, level_tint(at, levels.larger + 1), levels.blend);
    }
    return tint;
}
