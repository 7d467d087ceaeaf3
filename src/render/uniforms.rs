//! Rust copies of the shaders' structs. A test compares their layouts field by field.

use glam::{DVec3, UVec2};

use crate::camera::{NEAR, View, lifted};
use crate::frame::Repeat;
use crate::limits::KEYS;

/// Declares plain structs, and for the test the offset of each field. Names that start with `_` are padding.
macro_rules! shader_structs {
    ($($Rust:ident = $wgsl:literal { $($field:ident: $Type:ty,)+ })+) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
            pub(super) struct $Rust {
                $(pub $field: $Type,)+
            }
        )+

        #[cfg(test)]
        const LAYOUTS: &[(&str, usize, &[(&str, usize)])] =
            &[$(($wgsl, size_of::<$Rust>(), &[$((stringify!($field), std::mem::offset_of!($Rust, $field))),+])),+];
    };
}

shader_structs! {
    ViewUniform = "View" {
        look_at: [f32; 3],
        tiles_per_pixel: f32,
        right: [f32; 3],
        convergence: f32,
        up: [f32; 3],
        near: f32,
        forward: [f32; 3],
        _pad: f32,
        image_size: [f32; 2],
        tile_origin: [f32; 2],
        tile_size: [f32; 2],
        origin: [f32; 2],
    }

    StageUniform = "Stage" {
        size: [f32; 2],
        pyramid_size: [i32; 2],
        texel_size: [f32; 2],
        depths: [f32; 2],
        heights: [f32; 2],
        wall_height: f32,
        bottom: f32,
        join: f32,
        climb: f32,
        far_depth: f32,
        far_pixel: f32,
        sky_high: [f32; 3],
        grid: f32,
        sky_low: [f32; 3],
        wall_highlight: f32,
        floor: [f32; 3],
        cost_tint: f32,
        grid_line: [f32; 3],
        contour: f32,
        shade: [f32; 4],
        wall_top: [f32; 4],
        wall_core: [f32; 4],
        wall_rim: [f32; 4],
        wall_side: [f32; 4],
        bank: [f32; 4],
        low_ground: [f32; 4],
        high_ground: [f32; 4],
        highlight: [f32; 4],
    }

    ArtUniform = "Art" {
        background: [f32; 4],
        x_axis: [f32; 2],
        y_axis: [f32; 2],
        offset: [f32; 2],
        center: [i32; 2],
        low: [f32; 2],
        high: [f32; 2],
        texel_size: [f32; 2],
        table_side: i32,
        coarsest_level: i32,
        canopy_height: f32,
        _pad: [f32; 3],
    }

    CapsuleData = "Capsule" {
        a: [f32; 3],
        radius_a: f32,
        b: [f32; 3],
        radius_b: f32,
        color: [f32; 3],
        emission: f32,
    }

    DecalData = "Decal" {
        centre: [f32; 3],
        radius: f32,
        color: [f32; 4],
        half_width: f32,
        blur: f32,
        on_top: f32,
        reach: f32,
    }

    PointData = "Point" {
        x: f32,
        height: f32,
        y: f32,
        whole_tiles: i32,
        part_tile: f32,
        ground: f32,
    }

    DichromatUniform = "Dichromat" {
        first: [[f32; 4]; 3],
        second: [[f32; 4]; 3],
        parting: [f32; 3],
        _pad: f32,
    }

    RepeatData = "Repeat" {
        scale: f32,
        color_shift: f32,
    }

    RibbonUniform = "Ribbon" {
        colors: [[f32; 4]; KEYS],
        opacities: [[f32; 4]; KEYS],
        radii: [[f32; 4]; KEYS],
        key_counts: [u32; 3],
        gradient_mode: u32,
        outline_color: [f32; 3],
        outline: f32,
        arrow_base: [f32; 3],
        arrow_length: f32,
        cut_whole_tiles: i32,
        cut_part_tile: f32,
        arrow_radius: f32,
        cut_segment: u32,
        cut_fraction: f32,
        remaining: f32,
        lowered: f32,
        max_radius: f32,
        lies_flat: u32,
        reach: f32,
        soft_end: f32,
        pattern: u32,
        caps: u32,
        period: f32,
        phase: f32,
        u_at_cut: f32,
        u_per_tile: f32,
        u_per_segment: f32,
        texture_repeats: u32,
        has_texture: u32,
        show_hidden: f32,
        blend_alpha: f32,
        glow_alpha: f32,
        glow: f32,
        shadow: f32,
        mitre_limit: f32,
        wire_shade: f32,
        stamp: u32,
        core: f32,
        backing: f32,
        is_linear: u32,
        shadow_margin: f32,
        steady: [f32; 2],
        _pad: [f32; 2],
    }
}

impl ViewUniform {
    pub(super) fn new(view: &View, tile_origin: UVec2, tile_size: UVec2) -> Self {
        let origin = view.camera.center.round() - 0.5;
        Self {
            look_at: lifted(view.camera.center - origin, view.camera.height).as_vec3().into(),
            tiles_per_pixel: view.tiles_per_pixel() as f32,
            right: view.right.as_vec3().into(),
            convergence: view.convergence() as f32,
            up: view.up.as_vec3().into(),
            near: NEAR as f32,
            forward: view.forward.as_vec3().into(),
            _pad: 0.0,
            image_size: view.size.as_vec2().into(),
            tile_origin: tile_origin.as_vec2().into(),
            tile_size: tile_size.as_vec2().into(),
            origin: origin.as_vec2().into(),
        }
    }

    /// A world position in the shaders' local coordinates.
    pub(super) fn local(&self, world: DVec3) -> [f32; 3] {
        (world - lifted(self.origin.map(f64::from).into(), 0.0)).as_vec3().into()
    }
}

impl PointData {
    pub(super) fn new(position: DVec3, distance: f64, ground: f64) -> Self {
        let whole_tiles = distance as i32;
        Self {
            x: position.x as f32,
            height: position.y as f32,
            y: position.z as f32,
            whole_tiles,
            part_tile: (distance - f64::from(whole_tiles)) as f32,
            ground: ground as f32,
        }
    }
}

impl From<Repeat> for RepeatData {
    fn from(Repeat { scale, color_shift }: Repeat) -> Self {
        Self { scale: scale as f32, color_shift: color_shift as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::LAYOUTS;
    use crate::render::programs::SOURCE;

    fn module() -> naga::Module {
        naga::front::wgsl::parse_str(SOURCE)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(SOURCE)))
    }

    #[test]
    fn every_shader_is_valid_without_optional_features() {
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::empty(),
        );
        validator.validate(&module()).unwrap_or_else(|error| panic!("{}", error.emit_to_string(SOURCE)));
        for path in crate::files::list(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders").as_ref(), "wgsl") {
            assert!(SOURCE.contains(&std::fs::read_to_string(&path).unwrap()), "{path:?} is not built in");
        }
    }

    #[test]
    fn each_struct_has_the_same_layout_as_in_the_shader() {
        let module = module();
        for &(name, size, fields) in LAYOUTS {
            let in_shader =
                module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap().1;
            let naga::TypeInner::Struct { members, span } = &in_shader.inner else {
                panic!("{name} is no struct")
            };
            let theirs: Vec<_> =
                members.iter().map(|field| (field.name.as_deref().unwrap(), field.offset as usize)).collect();
            let ours: Vec<_> = fields.iter().copied().filter(|(field, _)| !field.starts_with('_')).collect();
            assert_eq!((ours, size), (theirs, *span as usize), "{name}");
        }
    }
}
