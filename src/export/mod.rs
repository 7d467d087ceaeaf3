//! Writing the tuned line in the formats that games and documents take.

mod engine;
mod glb;
mod godot;
mod placement;
mod svg;
mod table;
mod unity;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::curve::Line;
use crate::files::{self, FileError};
use crate::guide::{Guide, NoLine};
use crate::scene::{Anchor, Keys, RibbonSettings, Scene};
pub use engine::{Engine, EngineExport};
use placement::Placement;

/// The extensions of the files that [`write()`] makes.
pub const EXTENSIONS: &[&str] = &["json", "csv", "svg", "glb", "cs", "toml", "txt"];

/// Why nothing was exported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExportError {
    /// The file has an unusable name, is an input, or cannot be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The scene has no line, and the format needs one.
    #[error(transparent)]
    NoLine(#[from] NoLine),
    /// The user has edited these files of an engine export, and has not agreed to lose that.
    #[error("nothing was written, because that would replace your changes to {}", listed(.0))]
    Edited(Vec<PathBuf>),
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}

/// What every format is made from.
#[derive(Clone, Copy)]
struct Subject<'a> {
    scene: &'a Scene,
    guide: &'a Guide,
    line: &'a Line,
    placement: Placement,
}

/// A buffer of a known type, so that the many small writes of a number are inlined.
type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Replaces `path` with `guide`, the guide of `scene`, in the format that its extension names.
///
/// A `.toml` file is the scene itself and a `.txt` file its walls, and they need no line. No file that the guide was read from is
/// overwritten, and on any failure the old file stays whole.
///
/// ```
/// use wayline::{Guide, Scene, export};
///
/// let (scene, folder) = (Scene::default(), tempfile::tempdir()?);
/// export::write(&folder.path().join("line.glb"), &scene, &Guide::new(&scene)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(path: &Path, scene: &Scene, guide: &Guide) -> Result<(), ExportError> {
    files::protect_inputs(path, guide.files(scene))?;
    let scene = scene.counted_from(guide.world.level.origin).into_owned();
    let extension = files::extension(path);
    let fill: &dyn Fn(&mut Out, Subject) -> io::Result<()> = match extension.as_str() {
        "toml" => return Ok(scene.save(path)?),
        "txt" => return Ok(files::write_with(path, |out| table::write_walls(out, &guide.world.solid))?),
        "json" => &table::write_json,
        "csv" => &table::write_csv,
        "svg" => &svg::write,
        "glb" => &glb::write,
        "cs" => &|out, subject| unity::script::write(out, subject, path),
        _ => {
            let cause = format!("the name of an export ends in .{}", EXTENSIONS.join(", ."));
            return Err(FileError::new(path, cause).into());
        }
    };
    let line = &guide.line.clone()?;
    let scene = with_laid_texture(&scene, guide);
    Ok(files::write_with(path, |file| {
        let mut out = BufWriter::with_capacity(1 << 18, file);
        fill(&mut out, Subject::new(&scene, guide, line))?;
        out.flush()
    })?)
}

/// What the user should know about an export to `path`: a sentence for each thing that it loses.
pub fn caveats(path: &Path, scene: &Scene, guide: &Guide) -> Vec<String> {
    match (files::extension(path).as_str(), &guide.line) {
        ("cs", Ok(line)) => {
            unity::script::caveats(Subject::new(&with_laid_texture(scene, guide), guide, line))
        }
        ("csv" | "glb", Ok(line)) => {
            [agent_caveat(&scene.ribbon), reach_caveat(&scene.ribbon, line)].into_iter().flatten().collect()
        }
        ("svg", Ok(_)) => agent_caveat(&scene.ribbon).into_iter().collect(),
        _ => vec![],
    }
}

/// `scene` with a texture mode that other programs have.
fn with_laid_texture(scene: &Scene, guide: &Guide) -> Scene {
    Scene { ribbon: scene.ribbon.laid(guide.texture.as_deref()), ..scene.clone() }
}

/// For a format that holds one moment of the walk.
fn agent_caveat(ribbon: &RibbonSettings) -> Option<String> {
    fn follows<T>(keys: &Keys<T>) -> bool {
        keys.iter().any(|key| key.at.anchor == Anchor::Agent)
    }
    (follows(&ribbon.colors) || follows(&ribbon.opacity) || follows(&ribbon.width_curve)).then(|| {
        "Keys that follow the agent cannot move in this format; they are placed from the start.".into()
    })
}

/// For a format that holds all of the line.
fn reach_caveat(ribbon: &RibbonSettings, line: &Line) -> Option<String> {
    let reach = ribbon.reach.filter(|_| ribbon.reach_fade(line.length()) < 1.0)?;
    Some(format!("ribbon.reach is not in this format; it holds the whole line, not the next {reach} tiles."))
}

impl<'a> Subject<'a> {
    fn new(scene: &'a Scene, guide: &'a Guide, line: &'a Line) -> Self {
        Self { scene, guide, line, placement: Placement::new(&scene.export, &guide.world.level.units) }
    }
}

/// The name of the level's file, or else of the product, on one line.
fn title(scene: &Scene) -> String {
    let name = scene.map.file.as_deref().map_or_else(|| "Wayline".to_owned(), files::name);
    // XML cannot hold these at all, and C# takes some of them for the end of a comment.
    name.replace(|c: char| c.is_control() || "\u{2028}\u{2029}\u{fffe}\u{ffff}".contains(c), " ")
}
