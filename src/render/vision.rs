//! Shows the finished picture as a dichromat sees it. See `shaders/vision.wgsl`.

use glam::DMat3;

use super::pass::FULL_SCREEN;
use super::uniforms::DichromatUniform;
use super::{Binding, DrawContext, Program, Target};
use crate::perception::Dichromat;
use crate::scene::Vision;

pub(super) fn paint(context: &mut DrawContext, vision: Vision) {
    let Some(Dichromat { first, second, parting }) = Dichromat::of(vision) else { return };
    let padded = |matrix: DMat3| matrix.as_mat3().to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]);
    let uniform = DichromatUniform {
        first: padded(first),
        second: padded(second),
        parting: parting.as_vec3().into(),
        _pad: 0.0,
    };
    let buffer = context.gpu.buffer("dichromat", &[uniform], wgpu::BufferUsages::UNIFORM);
    context.keep_output();
    let bindings = [(Binding::Dichromat, buffer.as_entire_binding())];
    context.pass(Target::Output, &bindings, &[(Program::ShowAsDichromat, FULL_SCREEN)]);
}
