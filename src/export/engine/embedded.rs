//! The components' source, built into the program. A test checks that no file of theirs is missing here.

/// A file's path inside its folder, and its text.
pub type Embedded = &'static [(&'static str, &'static str)];

macro_rules! embed {
    ($folder:literal: $($path:literal,)+) => {
        &[$(($path, include_str!(concat!("../../../assets/", $folder, "/", $path)))),+]
    };
}

pub const GODOT_ADDON: Embedded = embed! {
    "godot/addons/wayline":
    "core/line.gd",
    "core/shape_settings.gd",
    "core/shaper.gd",
    "core/terrain.gd",
    "core/tracker.gd",

    "guide.gd",
    "guide_line_2d.gd",
    "guide_line_3d.gd",
    "path.gd",
    "ribbon.gd",
    "sample/sample.gd",
    "sample/sample.tscn",
    "settings.gd",
    "shaders/hidden_3d.gdshader",
    "shaders/line_2d.gdshader",
    "shaders/line_3d.gdshader",
    "shaders/line_3d.gdshaderinc",
    "shaders/ribbon.gdshaderinc",
    "shaders/tables.gdshaderinc",
    "style_table.gd",
};

pub const UNITY_PACKAGE: Embedded = embed! {
    "unity/package":
    "Runtime/Core/Line.cs",
    "Runtime/Core/ShapeSettings.cs",
    "Runtime/Core/Shaper.cs",
    "Runtime/Core/Terrain.cs",
    "Runtime/Core/Tracker.cs",

    "Runtime/GuideLineAdapters.cs",
    "Runtime/GuideLineRenderer.cs",
    "Runtime/GuideLineSettings.cs",
    "Runtime/Placement.cs",
    "Runtime/Ribbon.cs",
    "Runtime/StyleTable.cs",
    "Runtime/Wayline.asmdef",
    "Shaders/GuideLine.shader",
    "Shaders/Ribbon.hlsl",
    "package.json",
};
