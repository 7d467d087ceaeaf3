//! Keeps on the GPU the pages of the art that are in view. See `shaders/art.wgsl`.

mod atlas;
mod pages;
mod table;

use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2};

use super::uniforms::ArtUniform;
use super::{Binding, DrawContext, Gpu};
use crate::art::{Art, Bounds, Tint};
use crate::cache::{Cache, Identity};
use crate::frame::{Stage, StageArt};
use crate::map::Ground;
use atlas::{Atlas, MOST_PAGES};
use pages::{PAGE_SIDE, Sight};
use table::Table;

#[derive(Default)]
pub(super) struct ArtPainter {
    atlas: Cache<Identity<Art>, Atlas>,
    table: Table,
    table_texture: Cache<UVec2, wgpu::TextureView>,
}

/// Whether the art of `stage` lies in one plane.
pub(super) fn is_flat(stage: &Stage) -> bool {
    stage.ground.is_none() && stage.settings.wall_height == 0.0
}

/// The lowest and the highest that it lies.
fn heights(stage: &Stage) -> [f64; 2] {
    if is_flat(stage) {
        return [0.0; 2];
    }
    let [lowest, highest] = stage.ground.as_ref().map_or([0.0; 2], Ground::range);
    // An upright face shows art from up to a tile behind it.
    [lowest - 1.0, highest + stage.settings.wall_height + 1.0]
}

impl ArtPainter {
    /// Gets ready to draw the art of `stage`, and adds what the shader reads to `textures`. Without art, all is freed.
    pub(super) fn prepare(
        &mut self,
        context: &DrawContext,
        stage: &Stage,
        textures: &mut Vec<(Binding, wgpu::TextureView)>,
    ) -> ArtUniform {
        let Some(art) = &stage.art else {
            *self = Self::default();
            return ArtUniform::default();
        };
        let gpu = context.gpu;
        let tile = Bounds::sized(context.tile.corner.as_dvec2(), context.tile.size.as_dvec2());
        let pages = Sight::new(art, context.camera, tile, heights(stage)).pages(MOST_PAGES);
        let atlas = self.atlas(gpu, &art.art, pages.len());
        let table = Table::new(&pages, &atlas.hold(gpu, &art.art, &pages));
        let atlas = atlas.texture.clone();

        let size = table.size();
        let make =
            || gpu.texture("art table", size, wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::COPY_DST);
        let texture = self.table_texture.get(size, make).clone();
        if table != self.table {
            gpu.write_texels(&texture, UVec2::ZERO, size, bytemuck::cast_slice(&table.entries));
            self.table = table;
        }
        let origin = DVec2::from(context.view.origin.map(f64::from));
        let uniform = self.uniform(art, origin, &atlas);
        textures.extend([(Binding::ArtAtlas, atlas), (Binding::ArtTable, texture)]);
        uniform
    }

    fn atlas(&mut self, gpu: &Gpu, art: &Arc<Art>, pages: usize) -> &mut Atlas {
        let atlas = self.atlas.get(Identity::of(art), || Atlas::new(gpu, pages));
        if atlas.capacity() < pages {
            *atlas = Atlas::new(gpu, pages);
        }
        atlas
    }

    /// `origin` is the point of the floor that the shader's positions are measured from.
    fn uniform(&self, art: &StageArt, origin: DVec2, atlas: &wgpu::TextureView) -> ArtUniform {
        let anchor = self.table.center.as_dvec2() * f64::from(PAGE_SIDE);
        let px_from_local = art.px_from_floor * DAffine2::from_translation(origin);
        let extent = art.art.extent().moved(-anchor);
        let atlas_size = UVec2::new(atlas.texture().width(), atlas.texture().height());
        ArtUniform {
            background: art.art.background.map(Tint::premultiplied).unwrap_or_default().into(),
            x_axis: px_from_local.x_axis.as_vec2().into(),
            y_axis: px_from_local.y_axis.as_vec2().into(),
            offset: (px_from_local.translation - anchor).as_vec2().into(),
            center: self.table.center.into(),
            low: extent.low.as_vec2().into(),
            high: extent.high.as_vec2().into(),
            texel_size: atlas_size.as_vec2().recip().into(),
            table_side: self.table.side as i32,
            coarsest_level: self.table.coarsest_level as i32,
            canopy_height: art.canopy_height as f32,
            _pad: [0.0; 3],
        }
    }
}
