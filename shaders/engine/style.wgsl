// The settings, and the keys placed on the line. It is all worked out here, so that eating changes one uniform.
//
// The style table is 32 texels wide. Colours, opacity and width have two rows each:
//
// - A key's place: its anchor and amount, then for the whole list the tiles that the keys from both ends need, and the
//   tiles that those from the goal need.
// - Its value: sRGB; an opacity; or a width factor, its slopes in and out, and 1 if it states those.
//
// The last row holds the other settings, in the order of `read_style`.
//
// Constants that no shader declares come from the Rust, through `tests/suite/exports/shaders.rs`.

const COLOR_ROW = 0;
const OPACITY_ROW = 2;
const WIDTH_ROW = 4;
const SETTINGS_ROW = 6;

const AT_FRACTION = 0.0;
const FROM_START = 1.0;
const FROM_AGENT = 2.0;

const STRETCHED = 0u;
const TILED = 1u;
const SPREAD = 2u;
const PER_SEGMENT = 3u;

const FAR = 1e30;

// The fields that `look.wgsl` reads are described in `ribbon.wgsl`.
struct Ribbon {
    eaten: f32,
    remaining: f32,
    cut_segment: i32,
    last_point: i32,
    // The keys are placed on a line that starts at this s, and is this long.
    keyed_from: f32,
    keyed_length: f32,
    refit: bool,
    key_counts: vec3i,
    gradient_mode: u32,
    radius: f32,
    max_radius: f32,
    height: f32,
    lies_flat: bool,
    is_strip: bool,
    reach: f32,
    soft_end: f32,
    caps: u32,
    arrow_length: f32,
    arrow_radius: f32,
    pattern: u32,
    stamp: u32,
    period: f32,
    phase: f32,
    has_texture: bool,
    texture_mode: u32,
    outline: f32,
    outline_color: vec3f,
    show_hidden: f32,
    blend_alpha: f32,
    glow: f32,
    glow_alpha: f32,
    core: f32,
    backing: f32,
    is_linear: u32,
}

var<private> ribbon: Ribbon;

// The s of a key. Keys from the start and the goal shrink until they fit, and a fraction gives way to them.
fn key_distance(place: vec4f) -> f32 {
    let room = max(ribbon.keyed_length, place.z);
    var t = 1.0 - place.y / room;
    if place.x == AT_FRACTION {
        t = select(min(place.y, 1.0 - place.w / room), 1.0, place.y == 1.0);
    } else if place.x == FROM_START {
        t = place.y / room;
    } else if place.x == FROM_AGENT {
        return place.y;
    }
    return ribbon.keyed_from + t * ribbon.keyed_length;
}

// The keys on either side of a place: their values, and their s in w.
struct KeyPair {
    before: vec4f,
    after: vec4f,
    states_slopes: vec2f,
    are_fractions: bool,
}

fn keys_around(row: i32, count: i32, s: f32) -> KeyPair {
    var distances = vec2f(-FAR);
    var anchors = vec2f();
    var next = 0;
    for (; next < count; next++) {
        let place = style_texel(next, row);
        // A key that follows the agent pushes on those ahead of it.
        distances = vec2f(distances.y, max(distances.y, key_distance(place)));
        anchors = vec2f(anchors.y, place.x);
        if distances.y > s {
            break;
        }
    }
    if next == 0 || next == count {
        distances.x = distances.y;
    }
    let before = style_texel(max(next - 1, 0), row + 1);
    let after = style_texel(min(next, count - 1), row + 1);
    let are_fractions = max(anchors.x, anchors.y) == AT_FRACTION;
    return KeyPair(vec4f(before.xyz, distances.x), vec4f(after.xyz, distances.y), vec2f(before.w, after.w), are_fractions);
}

fn radius_at(s: f32) -> f32 {
    let keys = keys_around(WIDTH_ROW, ribbon.key_counts.z, s);
    // Between two fractions a slope is stated over the whole line, and otherwise over the piece.
    let run = select(1.0, (keys.after.w - keys.before.w) / ribbon.keyed_length, keys.are_fractions);
    let slopes = mix(vec2f(keys.after.x - keys.before.x), vec2f(keys.before.z, keys.after.y) * run, keys.states_slopes);
    return ribbon.radius * radius_between(keys.before.x, keys.after.x, slopes, fraction_between(keys.before, keys.after, s));
}

fn oklab_from_srgb(srgb: vec3f) -> vec3f {
    let light = linear_from_srgb(srgb);
    let cones = vec3f(
        dot(light, vec3f(0.41222147, 0.53633254, 0.051445993)),
        dot(light, vec3f(0.2119035, 0.6806995, 0.10739696)),
        dot(light, vec3f(0.08830246, 0.28171884, 0.6299787)),
    );
    let roots = pow(max(cones, vec3f(TINY)), vec3f(1.0 / 3.0));
    return vec3f(
        dot(roots, vec3f(0.21045426, 0.7936178, -0.004072047)),
        dot(roots, vec3f(1.9779985, -2.4285922, 0.4505937)),
        dot(roots, vec3f(0.025904037, 0.78277177, -0.80867577)),
    );
}

// sRGB with straight alpha.
fn color_at(s: f32) -> vec4f {
    let opacities = keys_around(OPACITY_ROW, ribbon.key_counts.y, s);
    let opacity = gradient_between(opacities.before, opacities.after, s).x;
    let keys = keys_around(COLOR_ROW, ribbon.key_counts.x, s);
    if ribbon.gradient_mode != PERCEPTUAL {
        return vec4f(gradient_between(keys.before, keys.after, s), opacity);
    }
    let before = vec4f(oklab_from_srgb(keys.before.xyz), keys.before.w);
    let after = vec4f(oklab_from_srgb(keys.after.xyz), keys.after.w);
    return vec4f(srgb_from_oklab(gradient_between(before, after, s)), opacity);
}

// `walk` holds the tiles eaten, the tiles that the pattern has flowed, the cut's segment and the last point's number.
fn read_style(walk: vec4f, is_linear: bool) {
    // Width, period, reach or 0, and glow.
    let sizes = style_texel(0, SETTINGS_ROW);
    // The outline's colour and width.
    let border = style_texel(1, SETTINGS_ROW);
    // Pattern, caps, gradient mode and texture mode.
    let modes = style_texel(2, SETTINGS_ROW);
    // Lies flat, is a strip, is additive, and refits.
    let flags = style_texel(3, SETTINGS_ROW);
    // The number of keys in each list, and whether there is a texture.
    let counts = style_texel(4, SETTINGS_ROW);
    // The greatest width, how much shows through walls, whether the floor is light, and the height above it.
    let others = style_texel(5, SETTINGS_ROW);

    ribbon.eaten = walk.x;
    ribbon.cut_segment = i32(walk.z);
    ribbon.last_point = i32(walk.w);
    ribbon.remaining = point_texel(ribbon.last_point).w - walk.x;
    ribbon.refit = flags.w > 0.0;
    ribbon.keyed_from = select(-walk.x, 0.0, ribbon.refit);
    ribbon.keyed_length = max(ribbon.remaining - ribbon.keyed_from, TINY);
    ribbon.key_counts = vec3i(counts.xyz);
    ribbon.gradient_mode = u32(modes.z);
    ribbon.radius = sizes.x / 2.0;
    ribbon.max_radius = others.x / 2.0;
    ribbon.height = others.w;
    ribbon.lies_flat = flags.x > 0.0;
    ribbon.is_strip = flags.y > 0.0;
    ribbon.reach = select(FAR, sizes.z, sizes.z > 0.0);
    ribbon.soft_end = min(ribbon.reach * SOFT_END_SHARE, LONGEST_SOFT_END);
    ribbon.caps = select(u32(modes.y), BUTT, ribbon.is_strip);
    ribbon.pattern = u32(modes.x);
    ribbon.stamp = 0u;
    ribbon.period = sizes.y;
    ribbon.phase = fract((walk.x - walk.y) / sizes.y) * sizes.y;
    ribbon.has_texture = counts.w > 0.0;
    ribbon.texture_mode = u32(modes.w);
    ribbon.outline = border.w;
    ribbon.outline_color = border.xyz;
    ribbon.show_hidden = others.y;
    ribbon.blend_alpha = 1.0 - flags.z;
    ribbon.is_linear = u32(is_linear);

    let floor_kind = vec2f(1.0 - others.z, others.z);
    ribbon.glow = sizes.w * dot(GLOW_STRENGTH, floor_kind);
    ribbon.glow_alpha = dot(GLOW_ALPHA, floor_kind);
    ribbon.backing = dot(BACKING, floor_kind) * flags.z;
    ribbon.core = dot(CORE, floor_kind) * max((sizes.w - CORE_GLOW) / (1.0 - CORE_GLOW), 0.0);

    ribbon.arrow_length = 0.0;
    ribbon.arrow_radius = 0.0;
    if ribbon.caps == ARROW {
        let width = 2.0 * radius_at(max(ribbon.remaining - ARROW_LENGTH * sizes.x, ribbon.keyed_from));
        let whole_length = min(ARROW_LENGTH * width, ribbon.keyed_length);
        // It shrinks as it is eaten.
        ribbon.arrow_length = min(whole_length, ribbon.remaining);
        ribbon.arrow_radius = ARROW_WIDTH * width / 2.0 * ribbon.arrow_length / max(whole_length, TINY);
    }
}
