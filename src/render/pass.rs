//! Running programs on a target.

use std::ops::Range;

use super::screen_area::Rect;
use super::{Binding, DrawContext, Program};

/// The target of a pass. All but `Output` start cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Output,
    Beams,
    /// The stage's colour and the wall layer.
    FlatStage,
    /// Those and the ground layer.
    HillyStage,
    Props,
    Strongest,
    Ribbon,
    Halo,
}

/// What a program is run over.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shapes<'a> {
    Vertices(&'a [Range<u32>]),
    /// Parts of the target, for the `full_screen` vertex shader.
    Rects(&'a [Rect]),
}

/// The vertices of the `full_screen` shader.
const TRIANGLE: Range<u32> = 0..3;
pub(super) const FULL_SCREEN: Shapes = Shapes::Vertices(std::slice::from_ref(&TRIANGLE));
/// The vertices of one screen-space box. See `box_corner` in `shaders/view.wgsl`.
pub(super) const BOX_VERTICES: u32 = 6;

impl DrawContext<'_> {
    /// Starts the output with the stage.
    pub(super) fn show_stage(&mut self) {
        copy(&mut self.encoder, &self.targets.stage, &self.targets.output);
    }

    /// Copies the output as it is now to where a shader can read it.
    pub(super) fn keep_output(&mut self) {
        copy(&mut self.encoder, &self.targets.output, &self.targets.behind);
    }

    /// Runs each program over its shapes. `bindings` holds what they read, apart from the view and the layers.
    pub(super) fn pass(
        &mut self,
        target: Target,
        bindings: &[(Binding, wgpu::BindingResource)],
        draws: &[(Program, Shapes)],
    ) {
        let targets = &*self.targets;
        let views: &[&wgpu::TextureView] = match target {
            Target::Output => &[&targets.output],
            Target::Beams => &[&targets.beams],
            Target::FlatStage => &[&targets.stage, &targets.walls],
            Target::HillyStage => &[&targets.stage, &targets.walls, &targets.ground],
            Target::Props => &[&targets.props],
            Target::Strongest => &[&targets.strongest],
            Target::Ribbon => &[&targets.ribbon],
            Target::Halo => &[&targets.halo],
        };
        let load = if target == Target::Output {
            wgpu::LoadOp::Load
        } else {
            wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
        };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment = |&view| {
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        };
        let rank = wgpu::RenderPassDepthStencilAttachment {
            view: &targets.rank,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&format!("{target:?}")),
            color_attachments: &views.iter().map(attachment).collect::<Vec<_>>(),
            depth_stencil_attachment: matches!(draws, [(program, _)] if program.is_ranked()).then_some(rank),
            ..Default::default()
        });
        let resource = |binding: Binding| match binding {
            Binding::View => self.view_buffer.as_entire_binding(),
            Binding::BeamLayer => wgpu::BindingResource::TextureView(&targets.beams),
            Binding::WallLayer => wgpu::BindingResource::TextureView(&targets.walls),
            Binding::GroundLayer => wgpu::BindingResource::TextureView(&targets.ground),
            Binding::PropLayer => wgpu::BindingResource::TextureView(&targets.props),
            Binding::RibbonLayer => wgpu::BindingResource::TextureView(&targets.ribbon),
            Binding::StrongestLayer => wgpu::BindingResource::TextureView(&targets.strongest),
            Binding::HaloLayer => wgpu::BindingResource::TextureView(&targets.halo),
            Binding::Behind => wgpu::BindingResource::TextureView(&targets.behind),
            _ => {
                let own =
                    bindings.iter().find(|(name, _)| *name == binding).map(|(_, resource)| resource.clone());
                own.or_else(|| self.programs.defaults.resource(binding))
                    .expect("the painter binds its buffers")
            }
        };
        for &(program, shapes) in draws {
            if matches!(shapes, Shapes::Vertices([]) | Shapes::Rects([])) {
                continue;
            }
            let pipeline = self.programs.pipeline(self.gpu, program, self.has_ground);
            let entry = |&binding: &Binding| wgpu::BindGroupEntry {
                binding: binding as u32,
                resource: resource(binding),
            };
            let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries: &program.bindings().iter().map(entry).collect::<Vec<_>>(),
            });
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
            match shapes {
                Shapes::Vertices(ranges) => {
                    for range in ranges {
                        pass.draw(range.clone(), 0..1);
                    }
                }
                Shapes::Rects(rects) => {
                    for Rect { corner, size } in rects {
                        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                        pass.draw(TRIANGLE, 0..1);
                    }
                    let whole = views[0].texture();
                    pass.set_scissor_rect(0, 0, whole.width(), whole.height());
                }
            }
        }
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::TextureView, to: &wgpu::TextureView) {
    let [from, to] = [from, to].map(wgpu::TextureView::texture);
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
}
