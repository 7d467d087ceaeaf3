// The colours of the floor, the walls and the sky.

// `src/render/relief.rs` lights the hills from the same side.
const TO_SUN = vec2f(-0.78, -0.62);

// How much of the detail that only near ground has is shown. It fades out before `stage.far_depth`.
fn nearness(at: Crossing) -> f32 {
    return 1.0 - smoothstep(0.5 * stage.far_pixel, stage.far_pixel, pixel_size_at(at.depth));
}

// How much of a pixel is on the lines between tiles. They fade before they can shimmer.
fn grid_coverage(at: Crossing) -> f32 {
    let off = abs(at.position - floor(at.position + 0.5));
    let aa_width = at.aa_width * 1.4;
    let lines = vec2f(band_coverage(off.x, 0.014, aa_width.x), band_coverage(off.y, 0.014, aa_width.y));
    let faded = lines * (1.0 - smoothstep(vec2(0.08), vec2(0.3), at.aa_width));
    return max(faded.x, faded.y) * stage.grid;
}

// The same for the contour lines of a slope. They lie just under round heights, which level ground often has.
fn contour_coverage(at: Crossing) -> f32 {
    let rise = max(length(vec2f(dot(at.slope, at.along_x), dot(at.slope, at.along_y))), TINY) / stage.contour;
    let off = abs(fract(at.height / stage.contour + 0.55) - 0.5);
    let fade = smoothstep(0.01, 0.04, length(at.slope)) * (1.0 - smoothstep(0.12, 0.3, rise));
    return saturate(1.1 - off / rise) * fade * stage.grid;
}

fn with_highlight(color: vec3f, at: Crossing, strength: f32) -> vec3f {
    var coverage = mask_coverage(highlighted, at, 0.0);
    if HAS_COSTS {
        // A square in the middle of each cell leaves its cost in sight.
        let off = abs(fract(at.position) - 0.5);
        let square = vec2f(band_coverage(off.x, 0.24, at.aa_width.x), band_coverage(off.y, 0.24, at.aa_width.y));
        coverage *= mix(2.0 * square.x * square.y, 0.6, smoothstep(0.15, 0.4, max(at.aa_width.x, at.aa_width.y)));
    }
    return mix(color, stage.highlight.rgb, stage.highlight.a * coverage * strength);
}

// What a surface is multiplied by for the ground's `height` under it: high ground is lighter. Art keeps its colours.
fn height_tint(height: f32) -> vec3f {
    if HAS_ART {
        return vec3(1.0);
    }
    let share = saturate((height - stage.heights.x) / max(stage.heights.y - stage.heights.x, 2.0));
    return mix(stage.low_ground, stage.high_ground, share);
}

// Lights the ground by its slope and height. Near by, the foot of a cliff or a step is dark and its edge is bright.
fn with_relief(color: vec3f, at: Crossing) -> vec3f {
    if at.is_far {
        return color * height_tint(at.height) * (0.4 + 1.2 * mask_coverage(relief, at, 1.0));
    }
    let taps = taps_at(at.position, 0);
    let rises = heights_around(taps.corner) - at.height;
    let is_apart = saturate((abs(rises) - stage.join - 0.01) * 12.0) * nearness(at);
    let weights = weights_of(taps, vec2(1.0), 0);
    let joined = weights * (1.001 - is_apart);
    let sunlight = dot(joined, mask_around(relief, taps.corner.uv)) / dot(joined, vec4(1.0));

    let strength = is_apart * select(vec4(0.45), vec4(1.0), abs(rises) > vec4(stage.climb + 0.01));
    let foot = dot(weights, select(vec4f(), strength, rises > vec4(0.0)));
    let edge = dot(weights_of(taps, max(2.0 * at.aa_width, vec2(0.14)), 0), select(vec4f(), strength, rises < vec4(0.0)));
    let lit = color * height_tint(at.height) * (0.4 + 1.2 * sunlight) * mix(vec3(1.0), stage.shade, saturate(4.0 * foot * foot + foot));
    let contour = select(0.0, contour_coverage(at), HAS_SLOPES);
    return mix(lit + stage.grid_line * 1.3 * contour, stage.wall_rim, select(saturate(1.5 * edge), 0.0, HAS_ART));
}

// What the floor is multiplied by for the walls beside it.
fn wall_shadow(at: Crossing) -> vec3f {
    let reach = min(stage.wall_height, 1.0);
    let contact = level_coverage(walls, at.position, max(at.aa_width, vec2(0.9)), 0);
    let penumbra = max(at.aa_width, vec2(0.15 + 0.6 * reach));
    let sun_shadow = level_coverage(walls, at.position + TO_SUN * reach * 0.55, penumbra, 0);
    let dark = (2.0 * contact * contact + 0.5 * sun_shadow) * saturate(reach * 4.0);
    return mix(vec3(1.0), stage.shade, saturate(dark) * nearness(at));
}

// Adds the costs, the grid and the tinted cells to a colour of the floor.
fn with_marks(base: vec3f, at: Crossing) -> vec3f {
    var color = base;
    if HAS_COSTS {
        let tint = cost_tint_at(at) * stage.cost_tint;
        color = color * (1.0 - tint.a) + tint.rgb;
    }
    if !at.is_far {
        color += stage.grid_line * grid_coverage(at);
    }
    if HAS_OVERLAY {
        color = with_overlay(color, at);
    }
    if HAS_HIGHLIGHT {
        color = with_highlight(color, at, 1.0);
    }
    return color;
}

fn lit_floor(unlit: vec3f, at: Crossing) -> vec3f {
    var color = unlit;
    if HAS_GROUND {
        color = with_relief(color, at);
    }
    if !at.is_far {
        color *= wall_shadow(at);
    }
    return color;
}

fn floor_color(at: Crossing) -> vec3f {
    return lit_floor(with_marks(stage.floor, at), at);
}

// The core of a mass of walls sinks into the background, so that the floor is what reads as land.
fn top_color(at: Crossing) -> vec3f {
    var color = stage.wall_top;
    if HAS_GROUND {
        color *= mix(vec3(1.0), height_tint(at.height - stage.wall_height), 0.5);
    }
    if !at.is_far {
        let rim = 1.0 - level_coverage(walls, at.position + TO_SUN * 0.02, max(at.aa_width, vec2(0.15)), 0);
        color = mix(mix(color, stage.wall_side, 0.22 * grid_coverage(at)), stage.wall_rim, saturate(rim * 2.0) * nearness(at));
    }
    color = mix(color, stage.wall_core, mask_coverage(cores, at, 0.0));
    if HAS_HIGHLIGHT {
        color = with_highlight(color, at, stage.wall_highlight);
    }
    return color;
}

// Premultiplied. `sums` holds the coverage, that times the sunlight, and that times how far up the face it is.
fn side_color(color: vec3f, sums: vec3f) -> vec3f {
    return color * sums.y * mix(stage.shade, vec3(1.0), 0.45 + 0.55 * sqrt(sums.z / max(sums.x, TINY) + 0.01));
}

fn plain_sky(fragment: vec2f) -> vec3f {
    return mix(stage.sky_high, stage.sky_low, (fragment.y + view.tile_origin.y) / view.image_size.y);
}

// A whole map casts a soft shadow on the background.
fn sky_color(fragment: vec2f, ray: Ray) -> vec3f {
    let sky = plain_sky(fragment);
    if HAS_VOID {
        return sky;
    }
    let depth = max(depth_at_height(ray, stage.bottom), nearest_depth());
    let under = clamp(ray.start.xz + ray.step.xz * depth, vec2(-1e6), vec2(1e6));
    let blur = 0.6 + 0.035 * max(stage.size.x, stage.size.y);
    let off = abs(under + first_cell() + TO_SUN * blur * 0.35 - stage.size / 2.0) - stage.size / 2.0;
    if max(off.x, off.y) > blur {
        return sky;
    }
    let shadow = 1.0 - smoothstep(-blur, blur, length(max(off, vec2(0.0))) + min(max(off.x, off.y), 0.0));
    return sky * mix(vec3(1.0), stage.shade, select(0.0, 0.8 * shadow, ray.step.y < 0.0));
}
