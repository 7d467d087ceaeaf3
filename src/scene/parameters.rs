//! The one table of scene keys. The structs, their defaults, validation, `--set`, saving, caching, A/B, the
//! window's controls and `docs/scene-keys.md` all come from it.
//!
//! A row is `name: Type = default => the stage that reads it, how it is shown`. A saved scene holds only what
//! it changes, so changing a released default needs a new format: see `migrate.rs`.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use super::choices::{Axes, ColorSpace, ExportUnits, Shape, Theme, Thinning, Viewpoint, Vision, WallDisplay};
use super::declare::{parameters, sort_by_stage, stage_options};
use super::free_points::Points;
use super::meta::{Group, PipelineStage, of_level, shared, tuning};
use super::names::Names;
use super::parameter::Parameter;
use super::ribbon::PERIODS;
use super::shots::NamedShots;
use super::terrain::NamedNumbers;
use super::value::SettingValue;
use crate::files;
use crate::limits::{COSTS, HEIGHT, MAP_SIDE, RENDERED_SIDE, SPANS};
use crate::map::{Cell, Cells, Generator, Grid, Painted, Surface};
use crate::style::{
    Align, Anchor, Blend, Caps, Draw, GradientMode, Keys, Pattern, Position, Rgb, TextureMode, TextureSource,
    Width,
};

const SIDE: f64 = MAP_SIDE as f64;
/// Positions may leave the map, but not by so much that `f32` loses them.
const FAR: f64 = 4.0 * SIDE;
const MOST_U32: f64 = u32::MAX as f64;

fn has_file(scene: &Scene) -> bool {
    scene.map.file.is_some()
}

fn may_have_art(scene: &Scene) -> bool {
    scene.stage.backdrop.is_none() && scene.map.may_have_art()
}

/// Whether the map may have heights. Another scene's map may bring its own.
fn has_heights(Scene { map, .. }: &Scene) -> bool {
    let is_borrowed = map.file.as_deref().is_some_and(|file| files::extension(file) == "toml");
    is_borrowed || map.height_file.is_some() || !map.heights.0.is_empty() || !map.painted_heights.is_empty()
}

fn has_height_picture(scene: &Scene) -> bool {
    scene.map.height_file.as_deref().is_some_and(|file| files::extension(file) == "png")
}

fn can_drape(scene: &Scene) -> bool {
    has_heights(scene) && scene.route.points.heights().is_none()
}

fn exports_tiles(scene: &Scene) -> bool {
    scene.export.units == ExportUnits::Tiles
}

fn is_searched(scene: &Scene) -> bool {
    scene.route.mode() == super::RouteMode::Searched
}

/// A flowing line, and one with a margin, always start from the fewest waypoints.
fn is_thinned(scene: &Scene) -> bool {
    is_searched(scene) && scene.curve.shape != Shape::Flowing && scene.curve.margin <= scene.curve.clearance
}

fn is_spline(scene: &Scene) -> bool {
    scene.curve.shape == Shape::Spline
}

fn is_rounded(scene: &Scene) -> bool {
    scene.curve.shape == Shape::Rounded
}

fn lays_texture(Scene { ribbon, .. }: &Scene, mode: TextureMode) -> bool {
    ribbon.texture.is_some() && ribbon.texture_mode == mode
}

fn has_period(scene: &Scene) -> bool {
    scene.ribbon.pattern != Pattern::Solid || lays_texture(scene, TextureMode::Tile)
}

fn can_flow(scene: &Scene) -> bool {
    has_period(scene) || lays_texture(scene, TextureMode::Natural)
}

fn has_gradient(Scene { ribbon, .. }: &Scene) -> bool {
    ribbon.colors.len() > 1 || ribbon.opacity.len() > 1
}

/// Whether anything is fitted to the length of the line.
fn can_refit(scene: &Scene) -> bool {
    let is_stretched = lays_texture(scene, TextureMode::Stretch) || lays_texture(scene, TextureMode::Spread);
    has_gradient(scene) || scene.ribbon.width_curve.len() > 1 || is_stretched
}

fn is_seeded(scene: &Scene) -> bool {
    scene.map.generator != Some(Generator::Empty)
}

parameters! {
    /// Where the walls come from: rows, a file or a generator. With none of them, the demo level.
    map: MapSettings {
        /// The map as a list of strings: `#` is wall and `.` is floor.
        rows: Option<Grid> = None => Level, of_level("Rows", Group::View);
        /// A level file, or another scene whose map is used, relative to this scene.
        file: Option<PathBuf> = None => Level, of_level("File", Group::View);
        /// The level of an LDtk project, by name or by number from 0. The first, unless given.
        level: Option<String> = None => Level, of_level("Level", Group::Map).only_if(has_file);
        /// The layers, classes, tiles or values of the file that block: one name, or a list. Unless given, they
        /// are found.
        layer: Names = Names::default() => Level, of_level("Layers", Group::View);
        /// Those that do not block, whatever the file says.
        passable: Names = Names::default() => Level, of_level("Passable", Group::View);
        /// The numbers that are walls in those layers, in place of what their tiles say.
        values: Vec<u32> = Vec::new() => Level, of_level("Wall values", Group::View).range(0.0, MOST_U32);
        /// Where the file leaves its walls in doubt, take the likeliest answer instead of asking.
        guess: bool = false => Level, of_level("Guess", Group::Automatic);
        /// Swaps wall and floor in the file.
        invert: bool = false => Level, of_level("Invert", Group::Map).only_if(has_file);
        /// Makes the map from a seed.
        generator: Option<Generator> = None => Level, of_level("Kind", Group::NewMap);
        /// The width and height of a generated map, in cells.
        size: Cell = Cell::new(41, 25) => Level, of_level("Size", Group::NewMap).range(1.0, SIDE);
        /// The seed of a generated map.
        seed: u32 = 1 => Level, of_level("Seed", Group::NewMap).range(0.0, MOST_U32).only_if(is_seeded);
        /// For a level that can grow: the tile, in its editor's coordinates, that this scene's cells count from.
        /// Saving writes it, so that they stay on their tiles. Unless given, the level's top left tile.
        origin: Option<Cell> = None => Output, of_level("Origin tile", Group::Automatic).range(-1e9, 1e9);
        /// Keep routes and audits out of the floor that lies outside the play area, and draw it as void.
        void: bool = true => World, of_level("Hide the void", Group::Map).only_if(has_file);
        /// Cells that are painted as wall on top of the file or generated map: `[x, y]`, or `[x, y, last x]`
        /// for a run along a row.
        painted: Cells = Cells::default() => World, of_level("Painted", Group::View).range(0.0, SIDE - 1.0);
        /// Cells that are made floor, likewise.
        erased: Cells = Cells::default() => World, of_level("Erased", Group::View).range(0.0, SIDE - 1.0);
        /// What a tile of travel costs, by layer name, tile class, value name or number: `{ road = 0.5, 3 = 4 }`.
        /// For a property that holds a number, it multiplies that. All else costs 1.
        costs: NamedNumbers = NamedNumbers::default() => Level, of_level("Costs", Group::Terrain).range(COSTS[0], COSTS[1]);
        /// A CSV with one cost for each cell, relative to this scene.
        cost_file: Option<PathBuf> = None => Level, of_level("Cost file", Group::Terrain);
        /// Costs that are painted on top of those: `[x, y, cost]`, or `[x, y, last x, cost]`.
        painted_costs: Painted = Painted::default() => World, of_level("Painted costs", Group::View).range(COSTS[0], COSTS[1]);
        /// Heights in tiles, by name as for costs. All else is at 0.
        heights: NamedNumbers = NamedNumbers::default() => Level, of_level("Heights", Group::Terrain).range(-HEIGHT, HEIGHT);
        /// A CSV with one height for each cell, or a grey PNG with one pixel for each.
        height_file: Option<PathBuf> = None => Level, of_level("Height file", Group::Terrain);
        /// The height of white in that PNG, in tiles.
        height_scale: f64 = 4.0
            => Level, of_level("White is", Group::Terrain).range(-HEIGHT, HEIGHT).slider(0.0, 32.0).only_if(has_height_picture);
        /// Heights that are painted on top of those, written as painted costs are.
        painted_heights: Painted = Painted::default() => World, of_level("Painted heights", Group::View).range(-HEIGHT, HEIGHT);
        /// Join neighbouring heights smoothly, or keep each cell flat.
        ground: Surface = Surface::Slopes => World, of_level("Ground", Group::Terrain).only_if(has_heights);
    }

    /// What the curve passes through.
    route: RouteSettings {
        /// The first cell. Unless given, the level's own start, or one of two cells far apart.
        start: Option<Cell> = None
            => World, of_level("Start", Group::Route).range(-FAR, FAR).only_if(is_searched);
        /// The last cell, chosen like the start unless given.
        goal: Option<Cell> = None
            => World, of_level("Goal", Group::Route).range(-FAR, FAR).only_if(is_searched);
        /// Cells to pass through, in order.
        via: Vec<Cell> = Vec::new() => World, of_level("Via", Group::View).range(-FAR, FAR);
        /// Free waypoints, used as given: no search, no thinning and no added points. Each is `[x, y]`, or each
        /// `[x, y, height]`.
        points: Points = Points::default() => World, of_level("Points", Group::View).range(-FAR, FAR);
        /// How far from walls an automatic start and goal are placed, in tiles. It is ignored where it would
        /// confine them to a small part of the map.
        end_clearance: f64 = 0.0 => World, of_level("Room at the ends", Group::Automatic).range(0.0, 4.0);
        /// The greatest difference in height that a step joins, in tiles. More is a cliff, which blocks like a wall.
        climb: f64 = 0.5
            => World, of_level("Climb", Group::Terrain).range(0.0, 2.0 * HEIGHT).slider(0.0, 4.0).only_if(has_heights);
        /// Search in 8 directions, never across a wall's corner. Otherwise in 4.
        diagonals: bool = true => Route, tuning("Diagonals", Group::Route).only_if(is_searched);
        /// When the goal cannot be reached, go to the nearest cell that can.
        nearest: bool = false => Route, tuning("Go as near as possible", Group::Route).only_if(is_searched);
        /// The cells that the curve passes through: all of them, the turns, or as few as a line of sight allows.
        waypoints: Thinning = Thinning::Taut => Path, tuning("Waypoints", Group::Route).only_if(is_thinned);
    }

    /// The shape of the line.
    curve: CurveSettings {
        /// A Catmull-Rom spline, straight runs joined by arcs, or the curve that bends least.
        shape: Shape = Shape::Spline => Path, tuning("Shape", Group::Main);
        /// How the curve spaces its knots. 0 (uniform) swings wide and can loop, 0.5 (centripetal) hugs its
        /// waypoints, and 1 (chordal) rounds corners broadly.
        alpha: f64 = 0.5 => Path, tuning("Alpha", Group::Main).range(0.0, 1.0).only_if(is_spline);
        /// The radius of a rounded turn, in tiles. It is smaller only where there is no room.
        radius: f64 = 1.5
            => Path, tuning("Radius", Group::Main).range(0.1, 32.0).slider(0.1, 8.0).only_if(is_rounded);
        /// The distance from walls that the line prefers, in tiles. Where there is less room, it takes the
        /// middle. It never closes a way.
        margin: f64 = 0.0 => Path, tuning("Margin", Group::Main).range(0.0, 4.0).only_if(is_searched);
        /// Points on each piece of the curve, both ends counted: from one waypoint to the next, on 45° of an arc,
        /// or on about two tiles of a flowing line. 2 gives straight legs.
        smooth: u32 = 16 => Path, tuning("Smooth", Group::Main).range(2.0, 64.0);
        /// How far the line floats above the ground, in tiles.
        height: f64 = 0.2 => Line, tuning("Height", Group::Main).range(0.0, 10.0).slider(0.0, 2.0);
        /// Lay the line over the ground, so that none of its width is under it. Otherwise only its waypoints are
        /// lifted, as most games do, and it is marked where it sinks.
        drape: bool = true => Path, tuning("Drape", Group::Main).only_if(can_drape);
        /// The least distance from the line's centre to a wall, in tiles: an agent's radius. From 0.5 up, the
        /// search avoids narrow gaps.
        clearance: f64 = 0.25 => Route, tuning("Clearance", Group::Route).range(0.0, 4.0);
        /// Make a searched route keep the clearance, which a spline does by adding waypoints. Otherwise the raw curve is shown.
        avoid_walls: bool = true => Path, tuning("Avoid walls", Group::Route).only_if(is_searched);
        /// After a look that sets `curve.smooth`: your own value, then the look's. The next look restores yours.
        look_smooth: Option<[u32; 2]> = None
            => Output, tuning("Smooth before the look", Group::Automatic).range(2.0, 64.0);
    }

    /// How the line is drawn.
    ribbon: RibbonSettings {
        /// The width in tiles. It multiplies the width curve.
        width: f64 = 0.4 => Output, tuning("Width", Group::ColorAndWidth).range(0.0, 16.0).slider(0.0, 2.0);
        /// Keys `[at, "#rrggbb"]`, in sRGB. `at` is a fraction `t`, or tiles: `"start+1"`, `"agent+15"`, `"goal-2"`.
        colors: Keys<Rgb> =
            Keys::new([(0.0, Rgb::hex(0x19d3da)), (0.5, Rgb::hex(0x7c7cff)), (1.0, Rgb::hex(0xff5f9e))])
            => Output, tuning("Colours", Group::ColorAndWidth);
        /// Between keys: mix the sRGB numbers, take the next key, or mix in Oklab.
        gradient_mode: GradientMode = GradientMode::Blend
            => Output, tuning("Gradient mode", Group::ColorAndWidth).only_if(has_gradient);
        /// Keys `[at, value]`.
        opacity: Keys<f64> = Keys::new([
            (Position::new(Anchor::Start, 0.0), 0.0),
            (Position::new(Anchor::Start, 0.75), 1.0),
            (Position::new(Anchor::Goal, 0.75), 1.0),
            (Position::new(Anchor::Goal, 0.0), 0.0),
        ])
            => Output, tuning("Opacity", Group::ColorAndWidth).range(0.0, 1.0);
        /// Keys `[at, value]` or `[at, value, in slope, out slope]`. Without slopes the pieces are straight.
        width_curve: Keys<Width> = Keys::straight([(0.0, 1.0), (1.0, 0.6)])
            => Output, tuning("Width curve", Group::ColorAndWidth).range(0.0, 16.0);
        /// Show only this many tiles ahead of the agent, with a soft end. Unless given, all of the line.
        reach: Option<f64> = None
            => Output, tuning("Reach", Group::ColorAndWidth).range(0.1, 1e6).slider(1.0, 50.0);
        /// Fit the keys to what is left of the line, as if it started at the agent. Otherwise they stay put.
        refit: bool = false => Output, tuning("Refit as eaten", Group::ColorAndWidth).only_if(can_refit);
        /// Draw the line with clean joins, or as the triangle strip that a game engine makes of it.
        draw: Draw = Draw::Clean => Output, tuning("Draw as", Group::Ribbon);
        /// Show the triangles of the engine strip.
        wireframe: bool = false
            => Output, tuning("Wireframe", Group::Ribbon).only_if(|scene| scene.ribbon.draw == Draw::Strip);
        /// How the clean ribbon ends. The engine strip always ends square.
        caps: Caps = Caps::Round
            => Output, tuning("End caps", Group::Ribbon).only_if(|scene| scene.ribbon.draw == Draw::Clean);
        /// Face the camera, like a billboard, or lie flat.
        align: Align = Align::Camera => Output, tuning("Alignment", Group::Ribbon);
        /// Cover what is behind, or add light to it.
        blend: Blend = Blend::Normal => Output, tuning("Blend mode", Group::Ribbon);
        /// The shapes that the line is made of.
        pattern: Pattern = Pattern::Solid => Output, tuning("Pattern", Group::Ribbon);
        /// The length of one repeat of the pattern or of a tiled texture, in tiles.
        period: f64 = 1.0
            => Output, tuning("Period", Group::Ribbon).range(PERIODS[0], PERIODS[1]).slider(0.1, 4.0).only_if(has_period);
        /// How fast the pattern or a tiled texture scrolls towards the goal, in tiles a second.
        flow: f64 = 0.0
            => Output, tuning("Scroll speed", Group::Ribbon).range(-20.0, 20.0).slider(-4.0, 4.0).only_if(can_flow);
        /// The strength of the light around the line.
        glow: f64 = 0.35 => Output, tuning("Glow", Group::Ribbon).range(0.0, 1.0);
        /// How much of the line shows where a wall hides it.
        show_hidden: f64 = 0.0 => Output, tuning("Through walls", Group::Ribbon).range(0.0, 1.0);
        /// The width of a border inside the edge, in tiles.
        outline: f64 = 0.0 => Output, tuning("Outline", Group::Ribbon).range(0.0, 1.0).slider(0.0, 0.25);
        /// The colour of that border.
        outline_color: Rgb = Rgb::hex(0xffffff)
            => Output, tuning("Outline colour", Group::Ribbon).only_if(|scene| scene.ribbon.outline > 0.0);
        /// A PNG that multiplies the colours, relative to the scene, with x towards the goal; or `"arrow"`,
        /// which is built in. A saved look holds its PNG as a data URL.
        texture: Option<TextureSource> = None => Output, tuning("Texture", Group::Ribbon);
        /// Stretch the texture, tile it by length, spread it evenly over the segments, repeat it on each, or tile it
        /// at its own shape.
        texture_mode: TextureMode = TextureMode::Natural
            => Output, tuning("Texture mode", Group::Ribbon).only_if(|scene| scene.ribbon.texture.is_some());
    }

    /// The character.
    agent: AgentSettings {
        /// Tiles a second.
        speed: f64 = 4.0 => Output, shared("Speed", Group::Stage).range(0.01, 1000.0).slider(0.5, 40.0);
        /// In the window, start again after arriving.
        repeat: bool = true => Output, shared("Loop", Group::View);
    }

    /// The floor, the walls and the background.
    stage: StageSettings {
        /// The colours of the stage and the panels.
        theme: Theme = Theme::Dark => Output, shared("Theme", Group::Stage);
        /// The height of the walls, in tiles.
        wall_height: f64 = 0.55 => Output, shared("Wall height", Group::Stage).range(0.0, 2.0);
        /// Draw the lines between tiles.
        grid: bool = true => Output, shared("Grid", Group::Stage);
        /// On an overview of a large map, draw the line, its pattern and its outline larger, as the agent is.
        /// Exports and the ribbon alone keep the true width.
        enlarge: bool = true => Output, shared("Enlarge far off", Group::Stage);
        /// Blend the ribbon as the game does: linear for Godot's 3D and linear Unity projects.
        color_space: ColorSpace = ColorSpace::Gamma => Output, shared("Colour space", Group::Stage);
        /// Show every picture as people with this colour vision see it.
        vision: Vision = Vision::Typical => Output, shared("Vision", Group::Stage);
        /// Draw the level's own art, where it has any.
        art: bool = true => Output, of_level("Level's art", Group::Art).only_if(may_have_art);
        /// Layers of the art that are not drawn: one name, or a list.
        hidden_layers: Names = Names::default() => Output, of_level("Hidden layers", Group::View);
        /// Layers that are drawn under the line, even if they look like editing aids or roofs.
        floor_layers: Names = Names::default() => Output, of_level("Floor layers", Group::View);
        /// Layers that are drawn over the line and the agent.
        overhead_layers: Names = Names::default() => Output, of_level("Overhead layers", Group::View);
        /// A picture to lay over the whole map instead of its art, relative to the scene: PNG, JPEG, WebP, BMP or GIF.
        backdrop: Option<PathBuf> = None => Output, of_level("Backdrop", Group::Art);
        /// The points of the floor under its top left and bottom right corners. Unless given, it fits the map.
        backdrop_corners: Option<[DVec2; 2]> = None
            => Output, of_level("Backdrop corners", Group::View).range(-FAR, FAR);
        /// How walls are shown on art or a backdrop: not at all, as a tint, or as blocks.
        walls: WallDisplay = WallDisplay::Hidden => Output, of_level("Walls", Group::Art);
    }

    /// The view.
    camera: CameraSettings {
        /// In perspective, straight down (x right, y down), from behind the agent, isometric, or tracking the agent
        /// with north up. A level file with art opens as its game shows it.
        view: Viewpoint = Viewpoint::Orbit => Output, shared("View", Group::View);
        /// The point of the floor at the centre of the image. Unless given, the map is centred.
        center: Option<DVec2> = None => Output, of_level("Centre", Group::View).range(-FAR, FAR);
        /// The height of that point, in tiles. Unless given, it is on the ground.
        height: Option<f64> = None => Output, of_level("Centre height", Group::View).range(-FAR, FAR);
        /// Tiles from the image's top edge to its bottom, at the centre. Unless given, the map fits; 9 when
        /// following and 14 when tracking.
        span: Option<f64> = None => Output, of_level("Span", Group::View).range(SPANS[0], SPANS[1]);
        /// Degrees clockwise from looking up the map, or along the line when following.
        yaw: f64 = 0.0 => Output, of_level("Yaw", Group::View).range(-360.0, 360.0);
        /// Degrees down from the horizon. The follow camera takes three quarters of it.
        pitch: f64 = 54.0 => Output, of_level("Pitch", Group::View).range(0.0, 90.0);
        /// The vertical field of view, in degrees. Unless given, 27 in orbit and 45.6 when following. With one,
        /// tracking is in perspective, at the yaw and the pitch.
        fov: Option<f64> = None => Output, of_level("Field of view", Group::View).range(5.0, 120.0);
        /// Tracking from above stops at the edges of a level that has art, as a 2D game's camera does.
        confine: bool = true => Output, of_level("Stop at edges", Group::View);
    }

    /// Pictures and clips.
    output: OutputSettings {
        /// The width and height of a still, in pixels, which the window frames. Clips and sheets take its shape.
        /// Unless given, 1920 by 1080.
        size: Option<[u32; 2]> = None => Output, shared("Size", Group::View).range(1.0, RENDERED_SIDE as f64);
        /// Cameras by name, for `--shot`. Each has `camera` keys and a `progress`:
        /// `{ gate = { view = "track", progress = 0.4 } }`.
        shots: NamedShots = NamedShots::default() => Output, of_level("Shots", Group::View);
    }

    /// The units and axes of exported positions.
    export: ExportSettings {
        /// Tiles, placed by the next keys; or the level's own coordinates, as its editor shows them.
        units: ExportUnits = ExportUnits::Tiles => Output, shared("Units", Group::Export);
        /// The size of one tile, in the game's units.
        tile_size: f64 = 1.0
            => Output, shared("Tile size", Group::Export).range(1e-6, 1e6).only_if(exports_tiles);
        /// Where the centre of `export.origin_cell` is in the game, at floor level.
        origin: DVec3 = DVec3::ZERO
            => Output, shared("Origin", Group::Export).range(-1e9, 1e9).only_if(exports_tiles);
        /// The cell that is at `export.origin`. It moves with its tile when the level grows.
        origin_cell: Cell = Cell::ZERO => Output, of_level("Origin cell", Group::Automatic).range(-FAR, FAR);
        /// `[x, height, y]`, Unity's left-handed `[x, height, -y]`, `[x, -y, height]`, or `[x, y, height]`.
        axes: Axes = Axes::YUp => Output, shared("Axes", Group::Export);
    }
}
