// The stage with art on it: on the ground, on raised walls and on their sides.
//
// Each function here looks the art up in one place, in a loop if need be, because a software adapter runs every
// lookup in a shader for every pixel.

@group(0) @binding(33) var overlaid_walls: texture_2d<f32>;

const OVERLAY_FILL = vec4f(0.86, 0.13, 0.25, 0.36);
const OVERLAY_EDGE = vec4f(1.0, 0.42, 0.48, 0.95);
const OVERLAY_HILLS = vec4f(1.0, 0.9, 0.5, 0.55);
// The light on an upright face, and how much of its cell's art a cliff shows from its foot to its top.
const SIDE_LIGHT = 0.8;
const CLIFF_SHARE = 0.7;

// How much of this pixel the overhead layers cover.
var<private> canopy: f32;

fn over_color(top: vec4f, color: vec3f) -> vec3f {
    return top.rgb + color * (1.0 - top.a);
}

// Tints the walls, with a line along their inner edge. While the grid shows, high ground is tinted too.
fn with_overlay(color: vec3f, at: Crossing) -> vec3f {
    var edge = 0.0;
    if !at.is_far {
        let core = level_coverage(overlaid_walls, at.position, 3.0 * at.aa_width, 0);
        edge = saturate(3.0 * (1.0 - core)) * nearness(at);
    }
    var ground = color;
    if HAS_GROUND {
        let share = saturate((at.height - stage.heights.x) / max(stage.heights.y - stage.heights.x, 1.0));
        ground = mix(color, OVERLAY_HILLS.rgb, OVERLAY_HILLS.a * share * (2.0 - share) * stage.grid);
    }
    let tint = mix(OVERLAY_FILL, OVERLAY_EDGE, edge);
    return mix(ground, tint.rgb, tint.a * mask_coverage(overlaid_walls, at, 0.0));
}

// The walls of a pixel, or its canopy. That is painted on the ground at `depth`, and hides as if it floated.
fn with_canopy(walls: Occluder, ray: Ray, depth: f32) -> Occluder {
    if canopy > 0.0 && canopy >= walls.coverage {
        return Occluder(canopy, depth - art.canopy_height / max(-ray.step.y, 0.2), 0.0);
    }
    return walls;
}

// An upright face shows the art of the cell behind it, standing on its near edge.
fn behind_face(face: Crossing, ray: Ray, trace: Trace) -> Crossing {
    let normal = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), trace.faces.z > trace.faces.x / 2.0);
    let rise = trace.wall_side.z * min(stage.wall_height, 1.0) + trace.bank.z * CLIFF_SHARE;
    let inward = clamp(rise / max(trace.wall_side.x + trace.bank.x, TINY), 0.04, 0.96);
    let footprint = footprint_on(ray, face.depth, vec3f(normal.x, 0.0, normal.y));
    var at = face;
    at.position = mix(face.position, floor(face.position + 0.5) + sign(ray.step.xz) * inward, normal);
    at.along_x = mix(footprint.x.xz, footprint.x.yy, normal);
    at.along_y = mix(footprint.y.xz, footprint.y.yy, normal);
    return at;
}

// The premultiplied colour of what `trace` has met.
fn near_art_color(ray: Ray, trace: Trace) -> vec3f {
    let floors = trace.floors;
    // The nearer floor, the further floor, the top of a wall, and the upright faces.
    var coverages = vec4f(floors.nearer.coverage, floors.further.coverage, trace.top.coverage, trace.faces.x);
    var depths = vec4f(floors.nearer.depth, floors.further.depth, trace.top.depth, trace.faces.y / max(trace.faces.x, TINY));
    if !HAS_GROUND {
        depths = vec4f(vec2(depth_at_height(ray, 0.0)), depth_at_height(ray, stage.wall_height), depths.w);
    }
    var sum = vec3f();
    loop {
        let is_left = coverages > vec4(0.0);
        let is_first = is_left & !vec4(false, is_left.x, any(is_left.xy), any(is_left.xyz));
        let which = vec4f(is_first);
        let slope = floors.nearer.slope * which.x + floors.further.slope * which.y + trace.top.slope * which.z;
        let level = crossing_at(ray, dot(depths, which), slope, false);
        var at = level;
        if is_first.w {
            at = behind_face(level, ray, trace);
        }
        let sample = art_at(at);
        let bare = over_color(art.background, stage.floor) * (which.x + which.y) + stage.wall_top * which.z + stage.wall_side * which.w;
        let color = over_color(sample.color, bare);
        let coverage = dot(coverages, which);
        if is_first.w {
            // The slab under the map is no part of the level.
            let is_rim = any(abs(level.position + first_cell() - stage.size / 2.0) > stage.size / 2.0 - 0.02);
            sum += side_color(color * SIDE_LIGHT, trace.wall_side)
                + side_color(select(color * SIDE_LIGHT, stage.bank, is_rim), trace.bank.xyz);
        } else {
            let marked = with_marks(color, level);
            sum += select(lit_floor(marked, level), marked, is_first.z) * coverage;
            canopy += sample.cover * coverage;
        }
        coverages *= 1.0 - which;
        if all(coverages <= vec4(0.0)) {
            break;
        }
    }
    return sum;
}

// The same where walls are painted on the ground. `shares` are those of the floor, the tops and the sides.
fn far_art_color(at: Crossing, shares: vec3f) -> vec3f {
    let sample = art_at(at);
    let color = over_color(sample.color, mix(stage.wall_top, over_color(art.background, stage.floor), shares.x));
    canopy = max(canopy, sample.cover);
    return lit_floor(with_marks(color, at), at) * (shares.x + shares.y + shares.z * SIDE_LIGHT * SIDE_LIGHT);
}

// A level that is flat and has no raised walls needs no tracing. Its art may reach past the map's edge.
@fragment
fn draw_flat_art(@builtin(position) fragment: vec4f) -> StagePixel {
    let ray = ray_through(fragment.xy);
    let depth = depth_at_height(ray, 0.0);
    let at = crossing_at(ray, depth, vec2f(), HAS_FAR && (!HAS_NEAR || depth > stage.far_depth));
    let is_seen = f32(ray.step.y < 0.0 && depth > nearest_depth());
    let sky = plain_sky(fragment.xy);
    let sample = art_at(at);
    // As in an editor, there is nothing behind the art, unless the cells are on show.
    let bare = over_color(art.background, select(sky, stage.floor, HAS_OVERLAY));
    let painted = over_color(sample.color, mix(sky, bare, ground_coverage(at)));
    let color = mix(sky, mix(painted, with_marks(painted, at), map_coverage(at)), is_seen);
    canopy = sample.cover * is_seen;
    return StagePixel(vec4f(color, 1.0), pack_occluder(with_canopy(Occluder(), ray, depth), is_seen - canopy), vec2u());
}
