// What each engine's own shader supplies. These bodies are left out of the generated code.

// x, height, y and the distance along the line, in tiles.
fn point_texel(index: i32) -> vec4f {
    return vec4f();
}

// See `style.wgsl` for what the table holds.
fn style_texel(column: i32, row: i32) -> vec4f {
    return vec4f();
}

// One mip level of the ribbon's texture, filtered and repeating. Premultiplied, with v down.
fn picture_texel(uv: vec2f, level: f32) -> vec4f {
    return vec4f();
}

fn picture_size() -> vec2f {
    return vec2f();
}

// naga writes only what an entry point uses.
@fragment
fn main() -> @location(0) vec4f {
    read_style(vec4f(), false);
    look_through(vec4f(), vec4f(), vec4f(), vec4f(), vec2f(), 0.0);
    let vertex = guide_vertex(0, 0);
    return guide_fragment(0, vec2f(), vertex.color, vertex.place, vertex.scales).color;
}
