//! Looks and examples: the built-in ones.

use std::sync::LazyLock;

use super::look::Look;
use super::{RibbonSettings, Scene};

/// A scene file from `assets/`. Its first line is a comment that describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// Its file name, without the extension.
    pub name: &'static str,
    text: &'static str,
}

macro_rules! presets {
    ($folder:literal: $($name:literal),+) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../assets/", $folder, "/", $name, ".toml")) }),+]
    };
}

/// Named styles for the ribbon.
pub const LOOKS: &[Preset] =
    presets!("looks": "aurora", "neon", "navigator", "breadcrumbs", "chevrons", "treasure", "ember", "unity");
/// Scenes that each teach one thing.
pub const EXAMPLES: &[Preset] =
    presets!("examples": "cusp", "loop", "overshoot", "too-coarse", "folding-strip");

/// The example with art, costs and heights.
pub const VILLAGE: Preset = presets!("examples": "village")[0];

/// The one of [`LOOKS`] that `ribbon` is.
pub fn current_look(ribbon: &RibbonSettings) -> Option<Preset> {
    static RIBBONS: LazyLock<Vec<RibbonSettings>> =
        LazyLock::new(|| LOOKS.iter().map(|look| look.scene().ribbon).collect());
    RIBBONS.iter().position(|built_in| built_in == ribbon).map(|index| LOOKS[index])
}

/// The built-in look called `name`.
pub fn built_in_look(name: &str) -> Option<Preset> {
    LOOKS.iter().copied().find(|look| look.name.eq_ignore_ascii_case(name))
}

impl Preset {
    /// What it shows.
    pub fn description(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The scene that it holds.
    pub fn scene(self) -> Scene {
        Scene::parse(self.text).expect("built-in scenes are valid")
    }

    /// `scene` in this look.
    pub fn applied_to(self, scene: &Scene) -> Scene {
        self.look().applied_to(scene)
    }

    pub(super) fn look(self) -> Look {
        Look::stated(self.scene(), self.text)
    }
}
