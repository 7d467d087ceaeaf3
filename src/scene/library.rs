//! The scenes and scene fragments that are built in: looks and examples.

use std::path::Path;
use std::sync::LazyLock;

use super::{PARAMETERS, RibbonSettings, Scene, SettingError};
use crate::files::FileError;

/// A TOML file from `assets/`. Its first line is a comment that describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset {
    /// Its file name, without the extension.
    pub name: &'static str,
    text: &'static str,
}

macro_rules! assets {
    ($folder:literal: $($name:literal),+) => {
        &[$(Asset { name: $name, text: include_str!(concat!("../../assets/", $folder, "/", $name, ".toml")) }),+]
    };
}

/// Named styles for the ribbon.
pub const LOOKS: &[Asset] =
    assets!("looks": "aurora", "neon", "navigator", "breadcrumbs", "chevrons", "treasure", "ember", "unity");
/// Scenes that each teach one thing.
pub const EXAMPLES: &[Asset] =
    assets!("examples": "cusp", "loop", "overshoot", "too-coarse", "folding-strip");

/// The default scene in each of [`LOOKS`].
static WORN: LazyLock<Vec<Scene>> = LazyLock::new(|| {
    LOOKS.iter().map(|look| Scene::parse(look.text).expect("built-in looks are valid")).collect()
});

/// The index in [`LOOKS`] of the one that `scene` wears.
pub fn worn_look(scene: &Scene) -> Option<usize> {
    WORN.iter().position(|worn| worn.ribbon == scene.ribbon)
}

/// The built-in look called `name`.
pub fn look(name: &str) -> Result<Asset, SettingError> {
    LOOKS.iter().copied().find(|look| look.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = LOOKS.iter().map(|look| look.name).collect();
        SettingError::BadValue { key: "look", cause: format!("must be one of {}", names.join(", ")) }
    })
}

impl Asset {
    /// What it shows.
    pub fn description(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// `scene` with this asset's keys, and defaults for the rest of the ribbon.
    pub fn applied_to(self, scene: &Scene) -> Scene {
        unstyled(scene).overlaid(self.text).expect("built-in scenes are valid")
    }
}

impl Scene {
    /// This scene in the look that the file at `path` holds.
    pub fn with_look_file(&self, path: &Path) -> Result<Self, FileError> {
        let styled = unstyled(self).overlaid_with_file(path)?;
        Ok(Self { ribbon: styled.ribbon, curve: styled.curve, ..self.clone() })
    }

    /// Its ribbon alone, which is a look when saved.
    pub fn look(&self) -> Self {
        Self { ribbon: self.ribbon.clone(), ..Self::default() }
    }
}

fn unstyled(scene: &Scene) -> Scene {
    let mut plain = Scene { ribbon: RibbonSettings::default(), ..scene.clone() };
    // A look may set keys beyond the ribbon. They come off with it, unless they have been changed since.
    if let Some(worn) = worn_look(scene) {
        let defaults = Scene::default();
        let unchanged = PARAMETERS.iter().filter(|row| !row.differs(&WORN[worn], scene));
        unchanged.for_each(|row| row.copy(&defaults, &mut plain));
    }
    plain
}
