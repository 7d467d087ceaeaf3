//! The one table of scene keys. The structs, their defaults, validation, `--set`, saving, differences,
//! the window's controls and `docs/scene-keys.md` all come from it.
//!
//! A saved scene holds only what it changes, so a default is part of the file format.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::parameter::parameters;
use super::{Axes, FilePath, Theme, Viewpoint};
use crate::limits::MAP_SIDE;
use crate::map::{Cell, Cells, Generator, Grid};
use crate::route::Thinning;
use crate::style::{
    Align, Blend, Caps, Draw, GradientMode, Keys, Pattern, Rgb, TextureMode, TextureSource, Width,
};

const SIDE: f64 = MAP_SIDE as f64;
/// Free points may leave the map, but not by so much that `f32` loses them.
const FAR: f64 = 4.0 * SIDE;

parameters! {
    /// Where the walls come from: rows, a file or a generator. With none of them, the demo level.
    map: MapSettings {
        /// The map as a list of strings: `#` is wall and `.` is floor.
        rows: Option<Grid> = None, "Rows";
        /// A level file, or another scene whose map is used, relative to this scene.
        file: Option<FilePath> = None, "File";
        /// The layer of the file that holds the walls. It is found if there is one plain candidate.
        layer: Option<String> = None, "Layer";
        /// The level of an LDtk project, by name or by number from 0. The first, unless given.
        level: Option<String> = None, "Level";
        /// The cell values of the file that are walls. Every value but 0, unless given.
        values: Vec<u32> = Vec::new(), "Wall values", 0.0..=u32::MAX as f64;
        /// Swaps wall and floor in the file.
        invert: bool = false, "Invert";
        /// Makes the map from a seed.
        generator: Option<Generator> = None, "Kind";
        /// The width and height of a generated map, in cells.
        size: Cell = Cell::new(41, 25), "Size", 1.0..=SIDE;
        /// The seed of a generated map.
        seed: u32 = 1, "Seed", 0.0..=u32::MAX as f64;
        /// Cells that are painted as wall on top of the file or generated map: `[x, y]`, or `[x, y, last x]`
        /// for a run along a row.
        painted: Cells = Cells::default(), "Painted", 0.0..=SIDE - 1.0;
        /// Cells that are made floor, likewise.
        erased: Cells = Cells::default(), "Erased", 0.0..=SIDE - 1.0;
    }

    /// What the curve passes through.
    route: RouteSettings {
        /// The first cell. Unless given, the level's own start, or one of two cells far apart.
        start: Option<Cell> = None, "Start", 0.0..=SIDE - 1.0;
        /// The last cell, chosen like the start unless given.
        goal: Option<Cell> = None, "Goal", 0.0..=SIDE - 1.0;
        /// Cells to pass through, in order.
        via: Vec<Cell> = Vec::new(), "Via", 0.0..=SIDE - 1.0;
        /// Search in 8 directions, never across a wall's corner. Otherwise in 4.
        diagonals: bool = true, "Diagonals";
        /// The cells that the curve passes through: all of them, the turns, or as few as a line of sight allows.
        waypoints: Thinning = Thinning::Taut, "Waypoints";
        /// Free waypoints, used as given: no search, no thinning and no added points.
        points: Arc<[DVec2]> = Arc::default(), "Points", -FAR..=FAR;
    }

    /// The spline.
    curve: CurveSettings {
        /// How the curve spaces its knots. 0 (uniform) swings wide and can loop, 0.5 (centripetal) hugs its
        /// waypoints, and 1 (chordal) rounds corners broadly.
        alpha: f64 = 0.5, "Alpha", 0.0..=1.0;
        /// Points from one waypoint to the next, both counted. 2 gives straight legs.
        smooth: u32 = 16, "Smooth", 2.0..=64.0;
        /// How far the line floats above the floor, in tiles.
        height: f64 = 0.2, "Height", 0.0..=10.0, usually 0.0..=2.0;
        /// The least distance from the line's centre to a wall, in tiles. From 0.5 up, the search avoids
        /// narrow gaps.
        clearance: f64 = 0.25, "Clearance", 0.0..=4.0;
        /// Add waypoints until a searched route keeps the clearance. Otherwise the raw curve is shown.
        avoid_walls: bool = true, "Avoid walls";
    }

    /// How the line is drawn.
    ribbon: RibbonSettings {
        /// The width in tiles. It multiplies the width curve.
        width: f64 = 0.4, "Width", 0.0..=16.0, usually 0.0..=2.0;
        /// Keys `[t, value]` or `[t, value, in slope, out slope]`. Without slopes the pieces are straight.
        width_curve: Keys<Width> = Keys::straight([(0.0, 1.0), (1.0, 0.6)]), "Width curve", 0.0..=16.0;
        /// Keys `[t, "#rrggbb"]`, in sRGB.
        colors: Keys<Rgb> =
            Keys::new([(0.0, Rgb::hex(0x19d3da)), (0.5, Rgb::hex(0x7c7cff)), (1.0, Rgb::hex(0xff5f9e))]), "Colours";
        /// Keys `[t, value]`.
        opacity: Keys<f64> = Keys::new([(0.0, 0.0), (0.02, 1.0), (0.98, 1.0), (1.0, 0.0)]), "Opacity", 0.0..=1.0;
        /// Between keys: mix the sRGB numbers, take the next key, or mix in Oklab.
        gradient_mode: GradientMode = GradientMode::Blend, "Mixing";
        /// Face the camera, or lie flat.
        align: Align = Align::Camera, "Facing";
        /// Draw the line as it should look, or as the strip that a game engine makes of it.
        draw: Draw = Draw::Clean, "Drawing";
        /// Show the triangles of the engine strip.
        wireframe: bool = false, "Wireframe";
        /// The shapes that the line is made of.
        pattern: Pattern = Pattern::Solid, "Pattern";
        /// The length of one repeat of the pattern or of a tiled texture, in tiles.
        period: f64 = 1.0, "Period", 0.01..=100.0, usually 0.1..=4.0;
        /// How fast the pattern or a tiled texture moves towards the goal, in tiles a second.
        flow: f64 = 0.0, "Flow", -20.0..=20.0, usually -4.0..=4.0;
        /// How the clean ribbon ends. The engine strip always ends square.
        caps: Caps = Caps::Round, "Caps";
        /// A PNG that multiplies the colours, relative to the scene, with x towards the goal; or `"arrow"`,
        /// which is built in.
        texture: Option<TextureSource> = None, "Texture";
        /// Stretch the texture, tile it by length, spread it evenly over the segments, or repeat it on each.
        texture_mode: TextureMode = TextureMode::Stretch, "Laid";
        /// Cover what is behind, or add light to it.
        blend: Blend = Blend::Normal, "Blending";
        /// The width of a border inside the edge, in tiles.
        outline: f64 = 0.0, "Outline", 0.0..=1.0, usually 0.0..=0.25;
        /// The colour of that border.
        outline_color: Rgb = Rgb::hex(0xffffff), "Outline colour";
        /// The strength of the light around the line.
        glow: f64 = 0.35, "Glow", 0.0..=1.0;
        /// How much of the line shows where a wall hides it.
        show_hidden: f64 = 0.0, "Show hidden", 0.0..=1.0;
        /// Fit the gradient and the width curve to what is left of the line. Otherwise they stay put.
        refit: bool = false, "Refit as eaten";
    }

    /// The character.
    agent: AgentSettings {
        /// Tiles a second.
        speed: f64 = 4.0, "Speed", 0.01..=1000.0, usually 0.5..=40.0;
        /// In the window, start again after arriving.
        repeat: bool = true, "Loop";
    }

    /// The diorama.
    stage: StageSettings {
        /// The colours of the stage and the panels.
        theme: Theme = Theme::Dark, "Theme";
        /// The height of the walls, in tiles.
        wall_height: f64 = 0.55, "Wall height", 0.0..=2.0;
        /// Draw the lines between tiles.
        grid: bool = true, "Grid";
    }

    /// The view.
    camera: CameraSettings {
        /// In perspective, straight down (x right, y down), or from behind the agent.
        view: Viewpoint = Viewpoint::Orbit, "View";
        /// The point of the floor at the centre of the image. Unless given, the map is centred.
        center: Option<DVec2> = None, "Centre", -FAR..=FAR;
        /// Tiles from the image's top edge to its bottom, at the centre. Unless given, the map fits.
        span: Option<f64> = None, "Span", 0.1..=1e6;
        /// Degrees clockwise from looking up the map, or along the line when following.
        yaw: f64 = 0.0, "Yaw", -360.0..=360.0;
        /// Degrees down from the horizon.
        pitch: f64 = 54.0, "Pitch", 0.0..=90.0;
    }

    /// The units and axes of exported positions.
    export: ExportSettings {
        /// The size of one tile, in the game's units.
        tile_size: f64 = 1.0, "Tile size", 1e-6..=1e6;
        /// Where the centre of cell `[0, 0]` is in the game, at floor level.
        origin: DVec3 = DVec3::ZERO, "Origin", -1e9..=1e9;
        /// `[x, height, y]`, Unity's left-handed `[x, height, -y]`, or `[x, -y, height]`.
        axes: Axes = Axes::YUp, "Axes";
    }
}
