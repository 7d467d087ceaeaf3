//! What can be typed.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::compare::Tolerance;
use crate::limits::AUDIT_ROUTES;
use crate::output::{FILM_RATE, Variation};
use crate::tune::Goal;

const EXAMPLES: &str = "\
Examples:
  wayline                                  open the demo
  wayline level.tmx                        open your own level
  wayline render -o line.png --set curve.alpha=0.25 --set look=neon
  wayline render scene.toml -o walk.gif
  wayline export scene.toml --engine godot -o game
  wayline audit level.tmx --routes 5000 --alphas
  wayline tune level.tmx --for smooth -o scene.toml
  wayline sweep --vary curve.alpha=0,0.5,1 --vary curve.smooth=3,16 -o sheet.png
  wayline compare old.png new.png --report report.html

Exit status: 0 done; 1 no route, pictures differ, or the audit failed; 2 an error.";

/// Tune, show and compare the guide line that a game draws from a character to its goal.
#[derive(Debug, Parser)]
#[command(name = "wayline", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub input: InputArguments,
}

#[derive(Debug, Args)]
pub struct InputArguments {
    /// A scene (.toml), a level (.tmx .tmj .json .ldtk .tscn .unity .prefab .txt .csv .map .png) or a screenshot [default: the demo]
    pub file: Option<PathBuf>,
    /// Change a scene key (see `wayline keys`), or take a look with look=NAME or look=FILE.toml
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Draw a picture or a film, without a display
    Render(Render),
    /// Write the line, the walls, the scene, or a component for Godot or Unity, without a GPU
    Export(Export),
    /// Try the settings on many routes of a level
    Audit(Audit),
    /// Find the shape and the curve settings that suit a level
    Tune(Tune),
    /// Draw a contact sheet over one or two keys, still or as a film
    Sweep(Sweep),
    /// Compare two PNGs, two scenes or two folders
    Compare(Compare),
    /// List the looks, or save, rename, delete and hand over your own
    Looks {
        #[command(subcommand)]
        change: Option<LookChange>,
    },
    /// List every scene key
    Keys,
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct Framing {
    /// In pixels [default: the scene's output.size or 1920x1080, shrunk to 1280 for a video, 800 for a GIF or APNG
    /// and 640 for each picture of a sheet; a screenshot's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// How much of the line is eaten [default: 0; a screenshot's own]
    #[arg(long, value_name = "0..1", value_parser = share, allow_negative_numbers = true)]
    pub progress: Option<f64>,
    /// Take the camera and the progress from one of the scene's output.shots
    #[arg(long, value_name = "NAME")]
    pub shot: Option<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Films")]
pub struct Timing {
    /// Where on the line it starts [default: 0]
    #[arg(long, value_name = "0..1", value_parser = share, allow_negative_numbers = true, conflicts_with = "progress")]
    pub from: Option<f64>,
    /// Where it ends [default: 1]
    #[arg(long, value_name = "0..1", value_parser = share, allow_negative_numbers = true)]
    pub to: Option<f64>,
    /// How long it lasts [default: the walk's own time, sped up to last at most 20]
    #[arg(long, value_name = "N", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Frames a second
    #[arg(long, default_value_t = FILM_RATE)]
    pub fps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Only {
    /// The ribbon, without glow, on a transparent background
    Ribbon,
    /// The level's art, as its editor shows it, in its own pixels
    Art,
    /// The whole stage, even from a screenshot of the ribbon alone
    Everything,
}

#[derive(Debug, Args)]
pub struct Render {
    #[command(flatten)]
    pub input: InputArguments,
    /// A .png, or a film: .gif, .apng, .mp4 or .webm
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub framing: Framing,
    /// What to draw
    #[arg(long, ignore_case = true)]
    pub only: Option<Only>,
    /// Write pixels only, without the scene
    #[arg(long)]
    pub no_scene: bool,
    /// Put the walls that the scene file holds into the PNG too
    #[arg(long, conflicts_with = "no_scene")]
    pub include_map: bool,
    #[command(flatten)]
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Engine {
    /// An add-on with GuideLine2D and GuideLine3D, and guide_line.tres
    #[expect(clippy::doc_markdown, reason = "it is shown as plain text")]
    Godot,
    /// A package, and GuideLineSettings.asset
    Unity,
}

#[derive(Debug, Args)]
pub struct Export {
    #[command(flatten)]
    pub input: InputArguments,
    /// A .json, .csv, .svg, .glb, .cs or .toml file, or .txt for the walls; with --engine, a folder of the game
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Write the component that draws this line in the game, with the scene's settings
    #[arg(long, ignore_case = true)]
    pub engine: Option<Engine>,
    /// Replace the files that you have edited and that it has changed too, without asking
    #[arg(long, requires = "engine")]
    pub replace: bool,
}

#[derive(Debug, Args)]
pub struct Sweep {
    #[command(flatten)]
    pub input: InputArguments,
    /// A key, look, shot or side, and its values; the first runs across the sheet, a second down it
    #[arg(long, value_name = "KEY=A,B,C", required = true)]
    pub vary: Vec<Variation>,
    /// A .png, or a film of the walks side by side: .gif, .apng, .mp4 or .webm
    #[arg(short, long, value_name = "SHEET")]
    pub output: PathBuf,
    #[command(flatten)]
    pub framing: Framing,
    #[command(flatten)]
    pub timing: Timing,
}

#[derive(Debug, Args)]
pub struct Audit {
    #[command(flatten)]
    pub input: InputArguments,
    /// How many routes to try [default: 1000; every row of a scenario file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(AUDIT_ROUTES)))]
    pub routes: Option<u32>,
    /// Picks the random routes
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Take the routes and their optimal lengths from a Moving AI scenario file
    #[arg(long, value_name = "FILE.scen")]
    pub scenarios: Option<PathBuf>,
    /// Also try the routes at each tenth of alpha, and name the best and the safe range
    #[arg(long)]
    pub alphas: bool,
    /// In place of routes, find where the line and its look get lost against the level; it draws, as render does
    #[arg(long, conflicts_with_all = ["routes", "seed", "scenarios", "alphas"])]
    pub contrast: bool,
    /// Write a picture of the level with the places hatched where the look fails
    #[arg(long, value_name = "OUT.png", requires = "contrast")]
    pub map: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum LookChange {
    /// Keep the ribbon of a scene under a name, in place of any look of yours that has it
    Save {
        /// What to call it
        name: String,
        #[command(flatten)]
        input: InputArguments,
    },
    /// Give a look another name
    Rename {
        /// Its name
        name: String,
        /// The new one
        new_name: String,
    },
    /// Delete a look; the scenes that took it keep it
    Delete {
        /// Its name
        name: String,
    },
    /// Write a look to one file, with its texture
    Export {
        /// Its name
        name: String,
        /// A .toml file
        #[arg(short, long, value_name = "LOOK.toml")]
        output: PathBuf,
    },
    /// Add the look in a file to your own
    Import {
        /// A look or a scene
        file: PathBuf,
    },
}

#[derive(Debug, Args)]
pub struct Tune {
    #[command(flatten)]
    pub input: InputArguments,
    /// What the lines should be above all
    #[arg(long = "for", value_enum, ignore_case = true, default_value_t)]
    pub goal: Goal,
    /// Write the scene with the advised settings
    #[arg(short, long, value_name = "SCENE.toml")]
    pub output: Option<PathBuf>,
    /// Picks the routes that the advice is checked on
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Compare {
    /// The reference
    pub old: PathBuf,
    /// What to compare with it
    pub new: PathBuf,
    /// Write a picture with the changes highlighted and boxed
    #[arg(long, value_name = "OUT.png")]
    pub diff: Option<PathBuf>,
    /// Write a self-contained report
    #[arg(long, value_name = "OUT.html")]
    pub report: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
    /// Allow no difference at all
    #[arg(long, conflicts_with_all = ["noise", "stray_size", "strays"])]
    pub exact: bool,
    /// How far a channel may be off, out of 255, in any number of pixels
    #[arg(long, value_name = "N", default_value_t = Tolerance::DEFAULT.noise)]
    pub noise: u8,
    /// The most pixels in a group that counts as stray
    #[arg(long, value_name = "N", default_value_t = Tolerance::DEFAULT.stray_size)]
    pub stray_size: u32,
    /// How many stray groups pass
    #[arg(long, value_name = "N", default_value_t = Tolerance::DEFAULT.strays)]
    pub strays: u32,
    /// Replace the references with the new pictures; nothing is deleted
    #[arg(long)]
    pub update: bool,
    /// The size at which scenes are drawn [default: that of the PNG on the other side, or their own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Change a key of each side that is a scene
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    let sides = sides.ok_or("expected a width and a height, such as 1920x1080, within the limit of 8192")?;
    crate::render::Renderer::check_size(sides).map(|()| sides).map_err(|error| error.to_string())
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let is_length = |seconds: &f64| seconds.is_finite() && *seconds >= 0.001;
    text.parse().ok().filter(is_length).ok_or("expected a number of seconds above 0")
}
