// A picture and its ever smaller levels, side by side in one texture: the whole picture on the left, and
// the rest in a column. `src/render/pyramid.rs` lays them out.
//
// Mip levels would do, but some drivers read the same one for every pixel of a block of four.

const SPARE_ROWS = 16;

// Where a level lies in the texture.
struct Level {
    origin: vec2i,
    size: vec2i,
}

fn pyramid_size(pyramid: texture_2d<f32>) -> vec2i {
    let whole = vec2i(textureDimensions(pyramid));
    return vec2(whole.x * 2 / 3, whole.y - SPARE_ROWS);
}

fn level_in(size: vec2i, index: i32) -> Level {
    let halved = size >> vec2(u32(index));
    return Level(vec2(size.x, size.y - 2 * halved.y + index) * min(index, 1), max(halved, vec2(1)));
}

// The level whose texels are 2 to the power of `wanted` wide, or the nearest that there is.
fn clamp_level(size: vec2i, wanted: f32) -> f32 {
    return clamp(wanted, 0.0, max(f32(firstLeadingBit(max(size.x, size.y))) - 0.01, 0.0));
}
