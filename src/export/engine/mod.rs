//! A game engine's own component, with the scene's settings as an asset beside it.

pub(super) mod embedded;
mod folder;
mod project;

use std::path::{Path, PathBuf};

use glam::DVec3;

use super::{ExportError, godot, unity};
use crate::choice::choice;
use crate::curve::Footprint;
use crate::files;
use crate::guide::Guide;
use crate::map::Cell;
use crate::scene::{RibbonSettings, Scene};
use crate::style::{ARROW_LENGTH, Caps, Draw};
use folder::Update;
pub(super) use folder::{Bundle, fingerprint};

/// A tuned line of more samples than this is thinned to within this distance of itself, in tiles.
const MAX_TUNED_POINTS: usize = 2000;
const THINNING_TOLERANCE: f64 = 0.002;

choice! {
    /// A game engine that has a component.
    Engine {
        /// Godot 4: an add-on with `GuideLine2D` and `GuideLine3D`.
        Godot = "godot",
        /// Unity: a package with `GuideLineRenderer`.
        Unity = "unity",
    }
}

/// An export to a game's folder that is worked out, but not yet written.
///
/// ```
/// use wayline::export::{Engine, EngineExport};
/// use wayline::{Guide, Scene};
///
/// let (scene, folder) = (Scene::default(), tempfile::tempdir()?);
/// let export = EngineExport::prepare(Engine::Godot, folder.path(), &scene, &Guide::new(&scene)?)?;
/// export.write(&[])?;
/// assert!(folder.path().join("guide_line.tres").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct EngineExport {
    /// A sentence for each thing that will not be in the game as it is in the preview.
    pub caveats: Vec<String>,
    /// The asset that holds the settings.
    pub settings: PathBuf,
    update: Update,
}

impl EngineExport {
    /// Works out what `folder` needs for `scene`, whose guide is `guide`. It writes nothing, and needs no line.
    pub fn prepare(engine: Engine, folder: &Path, scene: &Scene, guide: &Guide) -> Result<Self, ExportError> {
        let counted = super::with_laid_texture(&scene.counted_from(guide.world.level.origin), guide);
        let (folder, bundle, mut caveats) = match engine {
            Engine::Godot => {
                (folder.to_owned(), godot::bundle(&counted, guide, folder), godot::caveats(&counted, guide))
            }
            Engine::Unity => (project::unity_assets(folder), unity::bundle(&counted, guide), Vec::new()),
        };
        caveats.extend(project::color_space_caveat(engine, &folder, scene.stage.color_space));
        caveats.extend(caveats_of_any_engine(scene, guide));
        let settings = folder.join(bundle.settings);
        let update = Update::plan(&folder, bundle)?;
        for path in update.paths() {
            files::protect_inputs(path, guide.files(scene))?;
        }
        Ok(Self { caveats, settings, update })
    }

    /// The files that the user has edited, or made, and that this export has to replace.
    pub fn conflicts(&self) -> &[PathBuf] {
        &self.update.conflicts
    }

    /// The files that the user has edited, and that this export has nothing new for.
    pub fn kept(&self) -> &[PathBuf] {
        &self.update.kept
    }

    /// Writes what has changed. Unless each of [`Self::conflicts`] is among `agreed`, it writes nothing.
    pub fn write(&self, agreed: &[PathBuf]) -> Result<(), ExportError> {
        let unasked: Vec<PathBuf> =
            self.conflicts().iter().filter(|path| !agreed.contains(path)).cloned().collect();
        if !unasked.is_empty() {
            return Err(ExportError::Edited(unasked));
        }
        Ok(self.update.apply()?)
    }
}

fn caveats_of_any_engine(scene: &Scene, guide: &Guide) -> Vec<String> {
    let mut caveats = Vec::new();
    if !scene.route.via.is_empty() {
        caveats.push(
            "Via cells are not exported. Pass the game's own with each path, or a shortcut may leave them out.".to_owned(),
        );
    }
    if guide.world.costs.is_some() || guide.world.ground.is_some() {
        caveats.push(
            "The level's costs and heights are not exported. Pass the game's own with each path.".to_owned(),
        );
    }
    if let Some(origin) = guide.world.level.origin.filter(|&origin| origin != Cell::ZERO) {
        caveats.push(format!(
            "If you call set_path or SetPath, its cell (0, 0) is the level's tile ({}, {}). The calls for a tile map or a grid take the level's own.",
            origin.x, origin.y
        ));
    }
    if scene.ribbon.wireframe && scene.ribbon.draw == Draw::Strip {
        caveats.push("The wireframe is only in the preview.".to_owned());
    }
    caveats
}

/// The width curve's value where an arrowhead would start. Draping keeps the head above the ground.
pub(super) fn head_factor(ribbon: &RibbonSettings) -> f64 {
    let with_head = RibbonSettings { caps: Caps::Arrow, draw: Draw::Clean, ..ribbon.clone() };
    Footprint::from(&with_head).head_length / (ARROW_LENGTH * ribbon.width).max(f64::MIN_POSITIVE)
}

/// The scene's own line, for an engine's editor to show: `[x, height, y]` in tiles.
pub(super) fn tuned_line(guide: &Guide) -> Vec<DVec3> {
    let Ok(line) = &guide.line else { return Vec::new() };
    let positions: Vec<DVec3> = line.positions().collect();
    let mut tolerance = THINNING_TOLERANCE;
    let mut kept = line.simplified(0.0);
    // A line that winds through a large maze is cut short instead.
    while kept.len() > MAX_TUNED_POINTS && tolerance < 0.1 {
        kept = line.simplified(tolerance);
        tolerance *= 4.0;
    }
    kept.into_iter().take(MAX_TUNED_POINTS).map(|index| positions[index as usize]).collect()
}
