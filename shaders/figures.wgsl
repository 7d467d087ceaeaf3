// The agent and the goal's pin, as capsules; and the rings and shadows on the floor.

struct Limb {
    a: vec3f,
    radius_a: f32,
    b: vec3f,
    radius_b: f32,
    color: vec3f,
    // 0 is lit by the sun, 1 shines by itself.
    shine: f32,
}

struct Decal {
    centre: vec3f,
    radius: f32,
    color: vec4f,
    half_width: f32,
    blur: f32,
    on_top: f32,
}

@group(0) @binding(8) var<storage> limbs: array<Limb>;
@group(0) @binding(9) var<storage> bounds: array<vec4f>;
@group(0) @binding(10) var<storage> decals: array<Decal>;

// A box around each figure. Where two overlap, both draw the same.
@vertex
fn figure_box(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let ball = bounds[vertex / 6u];
    let disc = disc_around(ball.xyz, ball.w, 1.0);
    let is_seen = spread_at(depth_of(ball.xyz) - ball.w) > view.near;
    return select(COLLAPSED, box_corner(disc, disc, vertex), is_seen);
}

// The ball of a limb that is `share` of the way along it, seen along `sight` from `eye`.
struct Ball {
    // Negative outside its outline.
    inside: f32,
    surface: vec3f,
    normal: vec3f,
}

fn ball_of(limb: Limb, share: f32, eye: vec3f, sight: vec3f) -> Ball {
    let centre = mix(limb.a, limb.b, saturate(share));
    let radius = mix(limb.radius_a, limb.radius_b, saturate(share));
    let off = eye + sight * dot(centre - eye, sight) - centre;
    // Kept from zero, where the root would turn rounding into visible noise.
    let bulge = sqrt(max(radius * radius - dot(off, off), 0.02 * radius * radius));
    return Ball(radius - length(off), centre + off - sight * bulge, normalize_or(off - sight * bulge, UP));
}

// How far along a limb the ball is that `offset` from its start is deepest in. Off the axis of a taper,
// that is a larger one than the nearest.
fn deepest_share(limb: Limb, axis: vec3f, offset: vec3f) -> f32 {
    let squared = max(dot(axis, axis), 1e-6);
    let nearest = dot(offset, axis) / squared;
    let growth = limb.radius_b - limb.radius_a;
    let lean = growth * inverseSqrt(squared * max(squared - growth * growth, 1e-6));
    return nearest + lean * length(offset - axis * nearest);
}

fn lit(limb: Limb, normal: vec3f, sight: vec3f) -> vec3f {
    let sun = normalize(vec3f(TO_SUN.x * 0.7, 1.0, TO_SUN.y * 0.7) - sight * 0.9);
    let sunlit = smoothstep(-0.5, 0.95, dot(normal, sun));
    let light = mix(vec3f(0.5, 0.5, 0.64), vec3f(1.04, 1.02, 0.98), sunlit);
    let gleam = 0.2 * pow(max(dot(normal, normalize(sun - sight)), TINY), 36.0);
    return saturate(mix(limb.color * light + gleam, limb.color, limb.shine));
}

@fragment
fn draw_figures(@builtin(position) fragment: vec4f) -> @location(0) vec4u {
    let ray = ray_through(fragment.xy);
    let sight = normalize(ray.step);
    var color = vec4f();
    var depth = 0.0;
    for (var index = 0u; index < arrayLength(&limbs); index++) {
        let limb = limbs[index];
        let axis = limb.b - limb.a;
        let seen_axis = axis - sight * dot(axis, sight);
        let seen_offset = ray.start - limb.a - sight * dot(ray.start - limb.a, sight);
        // The ball that the ray goes deepest into gives the outline; the one under its surface, the shading.
        let outer = ball_of(limb, deepest_share(limb, seen_axis, seen_offset), ray.start, sight);
        let ball = ball_of(limb, deepest_share(limb, axis, outer.surface - limb.a), ray.start, sight);
        let own_depth = depth_of(ball.surface);
        let window = pixel_size_at(own_depth);
        let cover = edge_cover(outer.inside, window) * f32(spread_at(own_depth) > view.near);
        let own = vec4f(lit(limb, ball.normal, sight), 1.0) * cover;
        let in_front = edge_cover(depth - own_depth, window);
        let own_share = cover * mix(1.0 - color.a, 1.0, in_front);
        color = mix(color + own * (1.0 - color.a), own + color * (1.0 - cover), in_front);
        depth = mix(depth, own_depth, saturate(own_share / max(color.a, TINY)));
    }
    color *= seen_past_walls(fragment.xy, depth);
    return pack_layer(Layer(color, Screen(color.a, depth, 0.0), 0.0));
}

struct DecalBox {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) index: u32,
}

@vertex
fn decal_box(@builtin(vertex_index) vertex: u32) -> DecalBox {
    let decal = decals[vertex / 6u];
    let disc = disc_around(decal.centre, decal.radius + decal.half_width + decal.blur, 1.0);
    return DecalBox(box_corner(disc, disc, vertex), vertex / 6u);
}

@fragment
fn draw_decal(in: DecalBox) -> @location(0) vec4f {
    let decal = decals[in.index];
    let ray = ray_through(in.position.xy);
    let depth = depth_at_height(ray, 0.0);
    let off = ray.start + ray.step * depth - decal.centre;
    let window = window_along(footprint_on(ray, depth, UP), normalize_or(off, view.right)) + decal.blur;
    let cover = band_cover(abs(length(off) - decal.radius), decal.half_width, window);
    let open_floor = mix(load_layer(stage_layer, in.position.xy).floor_share, 1.0, decal.on_top);
    return vec4f(decal.color.rgb, 1.0) * decal.color.a * cover * open_floor;
}
