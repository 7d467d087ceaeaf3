//! Looks and examples: the built-in ones, and how a look is applied.

use std::path::Path;
use std::sync::LazyLock;

use super::{RibbonSettings, Scene, SceneText, SettingError};
use crate::files::{self, FileError};
use crate::limits::SCENE_BYTES;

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
pub fn look(name: &str) -> Result<Preset, SettingError> {
    LOOKS.iter().copied().find(|look| look.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = LOOKS.iter().map(|look| look.name).collect();
        SettingError::BadValue { key: "look", cause: format!("must be one of {}", names.join(", ")) }
    })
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
        Look::new(self.scene(), self.text).applied_to(scene)
    }
}

/// A style for the ribbon.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    ribbon: RibbonSettings,
    /// The `curve.smooth` that it needs, as one does whose texture repeats on each segment.
    smooth: Option<u32>,
}

impl Look {
    /// The look of `scene`, which was read from `text`.
    fn new(scene: Scene, text: &str) -> Self {
        let table = SceneText::table(text).unwrap_or_default();
        let states_smooth = table.get("curve").is_some_and(|curve| curve.get("smooth").is_some());
        Self { ribbon: scene.ribbon, smooth: states_smooth.then_some(scene.curve.smooth) }
    }

    /// Reads a look file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = files::read_text(path, SCENE_BYTES)?;
        Ok(Self::new(SceneText::parse_file(&text, path)?.draft.scene, &text))
    }

    /// `scene` in this look. If the look before it set the smooth, and the user has left that alone, the
    /// user's own comes back.
    pub fn applied_to(&self, scene: &Scene) -> Scene {
        let own_smooth = match scene.curve.look_smooth {
            Some([own, of_look]) if of_look == scene.curve.smooth => own,
            _ => scene.curve.smooth,
        };
        let smooth = self.smooth.unwrap_or(own_smooth);
        let mut styled = Scene { ribbon: self.ribbon.clone(), ..scene.clone() };
        styled.curve.smooth = smooth;
        styled.curve.look_smooth = (smooth != own_smooth).then_some([own_smooth, smooth]);
        styled
    }
}
