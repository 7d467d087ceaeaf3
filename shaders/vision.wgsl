// The finished picture as a dichromat sees it. `src/perception/dichromat.rs` has the method and the numbers.

struct Dichromat {
    first: mat3x3f,
    second: mat3x3f,
    parting: vec3f,
}

@group(0) @binding(40) var<uniform> dichromat: Dichromat;

@fragment
fn show_as_dichromat(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let color = textureLoad(behind_layer, vec2i(fragment.xy), 0);
    let light = linear_from_srgb(color.rgb);
    let seen = select(dichromat.second * light, dichromat.first * light, dot(dichromat.parting, light) >= 0.0);
    return vec4f(srgb_from_linear(saturate(seen)), color.a);
}
