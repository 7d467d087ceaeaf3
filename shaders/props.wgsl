// The props: the agent and the goal's pin, ray traced as capsules, and the decals on the floor (rings and
// blob shadows).

struct Capsule {
    a: vec3f,
    radius_a: f32,
    b: vec3f,
    radius_b: f32,
    color: vec3f,
    // 0 is lit by the sun, and 1 is unlit.
    emission: f32,
}

struct Decal {
    centre: vec3f,
    radius: f32,
    color: vec4f,
    half_width: f32,
    blur: f32,
    on_top: f32,
    // No part of it is further than this from its centre, whatever ground it lies on.
    reach: f32,
}

@group(0) @binding(8) var<storage> capsules: array<Capsule>;
@group(0) @binding(9) var<storage> bounds: array<vec4f>;
@group(0) @binding(10) var<storage> decals: array<Decal>;

// A box around each model. Each pixel traces every capsule, so overlapping boxes draw the same.
@vertex
fn prop_box(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let sphere = bounds[vertex / 6u];
    let disc = disc_around(sphere.xyz, sphere.w, 1.0);
    let is_visible = perspective_scale(depth_of(sphere.xyz) - sphere.w) > view.near;
    return select(COLLAPSED, box_corner(disc, disc, vertex), is_visible);
}

// The sphere of a capsule that is `fraction` of the way along it, seen along `view_dir` from `eye`.
struct Sphere {
    // Negative outside its outline.
    inside: f32,
    surface: vec3f,
    normal: vec3f,
}

fn sphere_at(capsule: Capsule, fraction: f32, eye: vec3f, view_dir: vec3f) -> Sphere {
    let centre = mix(capsule.a, capsule.b, saturate(fraction));
    let radius = mix(capsule.radius_a, capsule.radius_b, saturate(fraction));
    let off = eye + view_dir * dot(centre - eye, view_dir) - centre;
    // Kept from zero, where the root would turn rounding into visible noise.
    let bulge = sqrt(max(radius * radius - dot(off, off), 0.02 * radius * radius));
    let normal = normalize_or(off - view_dir * bulge, UP);
    return Sphere(radius - length(off), centre + off - view_dir * bulge, normal);
}

// How far along a capsule to find the sphere that contains the point `offset` most deeply. Beside a
// tapered capsule, that sphere is larger than the nearest one.
fn deepest_fraction(capsule: Capsule, axis: vec3f, offset: vec3f) -> f32 {
    let squared = max(dot(axis, axis), 1e-6);
    let nearest = dot(offset, axis) / squared;
    let growth = capsule.radius_b - capsule.radius_a;
    let lean = growth * inverseSqrt(squared * max(squared - growth * growth, 1e-6));
    return nearest + lean * length(offset - axis * nearest);
}

fn shade_capsule(capsule: Capsule, normal: vec3f, view_dir: vec3f) -> vec3f {
    let sun = normalize(vec3f(TO_SUN.x * 0.7, 1.0, TO_SUN.y * 0.7) - view_dir * 0.9);
    let sunlit = smoothstep(-0.5, 0.95, dot(normal, sun));
    let light = mix(vec3f(0.5, 0.5, 0.64), vec3f(1.04, 1.02, 0.98), sunlit);
    let specular = 0.2 * pow(max(dot(normal, normalize(sun - view_dir)), TINY), 36.0);
    return saturate(mix(capsule.color * light + specular, capsule.color, capsule.emission));
}

@fragment
fn draw_props(@builtin(position) fragment: vec4f) -> @location(0) vec2u {
    let ray = ray_through(fragment.xy);
    let view_dir = normalize(ray.step);
    var color = vec4f();
    var depth = 0.0;
    for (var index = 0u; index < arrayLength(&capsules); index++) {
        let capsule = capsules[index];
        let axis = capsule.b - capsule.a;
        let flat_axis = axis - view_dir * dot(axis, view_dir);
        let flat_offset = ray.start - capsule.a - view_dir * dot(ray.start - capsule.a, view_dir);
        // The sphere that the ray enters most deeply gives the outline. The sphere under the surface
        // there gives the shading.
        let outer_fraction = deepest_fraction(capsule, flat_axis, flat_offset);
        let outer = sphere_at(capsule, outer_fraction, ray.start, view_dir);
        let fraction = deepest_fraction(capsule, axis, outer.surface - capsule.a);
        let sphere = sphere_at(capsule, fraction, ray.start, view_dir);
        let own_depth = depth_of(sphere.surface);
        let aa_width = pixel_size_at(own_depth);
        let coverage = edge_coverage(outer.inside, aa_width) * f32(perspective_scale(own_depth) > view.near);
        let own = vec4f(shade_capsule(capsule, sphere.normal, view_dir), 1.0) * coverage;
        let in_front = edge_coverage(depth - own_depth, aa_width);
        let own_weight = coverage * mix(1.0 - color.a, 1.0, in_front);
        color = mix(color + own * (1.0 - color.a), own + color * (1.0 - coverage), in_front);
        depth = mix(depth, own_depth, saturate(own_weight / max(color.a, TINY)));
    }
    color *= visible_past_stage(fragment.xy, depth, 0.1);
    return pack_props(PropPixel(color, depth));
}

struct DecalBox {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) index: u32,
}

@vertex
fn decal_box(@builtin(vertex_index) vertex: u32) -> DecalBox {
    let decal = decals[vertex / 6u];
    let disc = disc_around(decal.centre, decal.reach, 1.0);
    return DecalBox(box_corner(disc, disc, vertex), vertex / 6u);
}

@fragment
fn draw_decal(in: DecalBox) -> @location(0) vec4f {
    let decal = decals[in.index];
    let ray = ray_through(in.position.xy);
    let depth = mix(ground_depth(in.position.xy, ray, decal.centre.y), depth_at_height(ray, decal.centre.y), decal.on_top);
    let point = ray.start + ray.step * depth;
    let off = reject_from(point - decal.centre, UP);
    let aa_width = aa_width_along(footprint_on(ray, depth, UP), normalize_or(off, view.right)) + decal.blur;
    let coverage = band_coverage(abs(length(off) - decal.radius), decal.half_width, aa_width);
    let is_in_reach = distance(point, decal.centre) <= decal.reach + aa_width;
    let open_floor = mix(open_floor_at(in.position.xy), 1.0, decal.on_top) * f32(is_in_reach);
    return vec4f(decal.color.rgb, 1.0) * decal.color.a * coverage * open_floor;
}
