// A level's art, as a virtual texture. `src/render/art/` draws the pages that are in view, at the levels that the
// view needs, into an atlas, and a table says where each is.
//
// One texture of the whole level would take gigabytes for a large map. Looking up each layer's tile for each pixel
// would cost more with every layer, and cannot do sprites. Here a pixel costs the same whatever the art is.

struct Art {
    // What is behind it on the map. Premultiplied.
    background: vec4f,
    // From local positions to the art's pixels, measured from the corner of the page `center`.
    x_axis: vec2f,
    y_axis: vec2f,
    offset: vec2f,
    // The page of level 0 that the table is centred on.
    center: vec2i,
    // The box around the art, in those pixels.
    low: vec2f,
    high: vec2f,
    // Of the atlas, in texture coordinates.
    texel_size: vec2f,
    table_side: i32,
    coarsest_level: i32,
    // Overhead layers hide what is less than this far above the ground.
    canopy_height: f32,
}

@group(0) @binding(30) var<uniform> art: Art;
@group(0) @binding(31) var art_atlas: texture_2d<u32>;
@group(0) @binding(32) var art_table: texture_2d<u32>;

const PAGE_SIDE = 128;
const ATLAS_COLUMNS = 32u;

struct ArtSample {
    // Premultiplied.
    color: vec4f,
    // How much of it is overhead.
    cover: f32,
    // Whether its page is in the atlas.
    is_found: bool,
}

// One level of the art under a filter box that is `width` of its texels wide.
fn art_in_level(px: vec2f, width: vec2f, level: i32) -> ArtSample {
    let middle = art.center >> vec2(u32(level));
    let at = (px + vec2f((art.center - (middle << vec2(u32(level)))) * PAGE_SIDE)) / block_of(level);
    let corner = floor(at + 0.5);
    let page = floor(corner / f32(PAGE_SIDE));
    let place = vec2i(page) + art.table_side / 2;
    let inside = clamp(place, vec2(0), vec2(art.table_side - 1));
    let entry = textureLoad(art_table, inside + vec2(0, level * art.table_side), 0).r;

    let slot = vec2f(vec2u((entry - 1u) % ATLAS_COLUMNS, (entry - 1u) / ATLAS_COLUMNS));
    let texel = slot * f32(PAGE_SIDE + 1) + corner - page * f32(PAGE_SIDE) + 1.0;
    let packed = textureGather(0, art_atlas, gatherer, texel * art.texel_size).wzxy;
    let texels = mat4x4f(unpack4x8unorm(packed.x), unpack4x8unorm(packed.y), unpack4x8unorm(packed.z), unpack4x8unorm(packed.w));
    // The last byte runs from 0 to 127 with the opacity, and on to 254 with the cover.
    let both = vec4f(packed >> vec4(24u)) / 127.0;
    let weights = quadrants(at - corner, width);
    let color = vec4f((texels * weights).rgb, dot(saturate(both), weights));
    return ArtSample(color, dot(saturate(both - 1.0), weights), entry != 0u && all(place == inside));
}

// The art in the pixel at a crossing. Close up, its pixels are squares with edges one pixel soft.
fn art_at(at: Crossing) -> ArtSample {
    let matrix = mat2x2f(art.x_axis, art.y_axis);
    let along_x = matrix * at.along_x;
    let along_y = matrix * at.along_y;
    let width = max(sqrt(along_x * along_x + along_y * along_y), vec2(1e-4));
    let px = matrix * at.position + art.offset;
    let wanted = clamp(log2(max(width.x, width.y)) - 0.15, 0.0, f32(art.coarsest_level));

    var sum = ArtSample();
    var level = i32(wanted);
    var share = 1.0 - saturate(fract(wanted) * 1.6 - 0.3);
    if share == 0.0 {
        level++;
        share = 1.0;
    }
    var left = f32(all(px > art.low - width) && all(px < art.high + width));
    // A page that is missing leaves its share to the next level.
    loop {
        let box = select(vec2(1.0), min(width, vec2(1.0)), level == 0);
        let sample = art_in_level(clamp(px, art.low - width, art.high + width), box, level);
        let weight = select(0.0, min(share, left), sample.is_found);
        sum.color += sample.color * weight;
        sum.cover += sample.cover * weight;
        left -= weight;
        share = 1.0;
        level++;
        if left <= 0.0 || level > art.coarsest_level {
            break;
        }
    }
    return sum;
}
