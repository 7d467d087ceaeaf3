//! The places in a level where a look fails. Any part of a line may come to lie on any cell, so a cell fails if any
//! part of the look is lost on it.

use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};
use serde::Serialize;

use super::lanes::{bare_frame, color_at, from_above};
use super::response::Response;
use super::{ByVision, ContrastError};
use crate::camera::lifted;
use crate::curve::{Line, Spline};
use crate::frame::{Frame, Ribbon};
use crate::guide::Guide;
use crate::map::{Cell, Grid, Ground, cell_at};
use crate::picture::Picture;
use crate::progress::{self, Progress};
use crate::render::{GpuError, Renderer};
use crate::scene::{CameraSettings, RibbonSettings, Scene, Viewpoint, Vision};
use crate::screenshot::Shot;
use crate::style::{Align, Keys, Rgb};

/// The side of each picture, in pixels.
const BLOCK_PX: i32 = 512;
/// The colour of the sheet that finds the roofs, which art hardly has.
const SHEET: [u8; 3] = [255, 0, 255];
/// The longer side of a map of the failures.
const MAP_PX: f64 = 1600.0;

/// Neighbouring cells on which a look fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The one that is nearest to their middle.
    pub cell: Cell,
    /// How many there are.
    pub cells: usize,
}

/// Where a look fails in a level.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelContrast {
    /// The number of cells that were measured.
    pub floor: usize,
    /// The number that were not, because a roof is meant to hide the line there.
    pub roofed: usize,
    /// The cells on which it is lost, marked as walls.
    pub lost: ByVision<Grid>,
    /// The largest groups of those, largest first.
    pub places: ByVision<Vec<Place>>,
}

impl LevelContrast {
    /// How many places are listed.
    const PLACES: usize = 10;

    /// Tries the look of `scene` on every floor cell of `guide`, which has its art. It needs no line.
    pub fn measure(
        renderer: &mut Renderer,
        scene: &Scene,
        guide: &Guide,
        progress: Progress,
    ) -> Result<Self, ContrastError> {
        let walls = &guide.world.walls;
        let mut verdicts = Verdicts::new(Response::of(renderer, scene, guide)?, scene.ribbon.show_hidden);
        let scale = match walls.size().max_element() {
            ..=256 => 8,
            257..=1024 => 4,
            _ => 2,
        };
        let side = (BLOCK_PX / scale).min(walls.size().max_element());
        let blocks = (walls.size() + side - 1) / side;
        let top = guide.world.ground.as_ref().map_or([0.0; 2], Ground::range)[1] + scene.stage.wall_height;
        let mut lost = ByVision::new(|_| walls.cleared());
        let mut floor = 0;
        let mut roofed = 0;
        for (index, block) in cells_within(blocks).enumerate() {
            progress::report(progress, index, blocks.element_product() as usize)?;
            let corner = block * side;
            let cells = cells_within(IVec2::splat(side)).map(|offset| corner + offset);
            let cells: Vec<Cell> =
                cells.filter(|&cell| walls.contains(cell) && !walls.is_wall(cell)).collect();
            if cells.is_empty() {
                continue;
            }
            let centre = corner.as_dvec2() + f64::from(side - 1) / 2.0;
            let view = from_above(lifted(centre, 0.0), scale.into(), DVec2::splat((side * scale).into()));
            let bare = bare_frame(view, scene, guide);
            let behind = renderer.capture(&bare)?;
            let sheeted = if guide.has_overhead_art() {
                let ribbons = vec![sheet(scene, centre, side.into(), top + 1.0)];
                Some(renderer.capture(&Frame { ribbons, ..bare })?)
            } else {
                None
            };
            for cell in cells {
                let mut counts = [0; 4];
                let mut measured = 0;
                for offset in cells_within(IVec2::splat(scale)) {
                    let pixel = ((cell - corner) * scale + offset).as_uvec2();
                    let is_roofed =
                        sheeted.as_ref().is_some_and(|sheeted| is_roofed(pixel, &behind, sheeted));
                    if is_roofed && scene.ribbon.show_hidden == 0.0 {
                        continue;
                    }
                    measured += 1;
                    for (count, is_lost) in
                        counts.iter_mut().zip(verdicts.on(color_at(&behind, pixel), is_roofed).0)
                    {
                        *count += i32::from(is_lost);
                    }
                }
                if 2 * measured < scale * scale {
                    roofed += 1;
                    continue;
                }
                floor += 1;
                for (grid, count) in lost.0.iter_mut().zip(counts) {
                    if 2 * count > measured {
                        grid.set_wall(cell, true);
                    }
                }
            }
        }
        Ok(Self { floor, roofed, places: ByVision::new(|vision| places(&lost[vision])), lost })
    }

    /// The share of the floor on which it is lost.
    pub fn lost_share(&self, vision: Vision) -> f64 {
        self.lost[vision].wall_count() as f64 / self.floor.max(1) as f64
    }

    /// The whole level from above, with the cells hatched that fail with the vision of `scene`.
    pub fn map(&self, renderer: &mut Renderer, scene: &Scene, guide: &Guide) -> Result<Picture, GpuError> {
        let camera = CameraSettings { view: Viewpoint::Top, ..CameraSettings::default() };
        let [first, last] = guide.world.area;
        let extent = (last - first + 1).as_dvec2();
        let size = (extent / extent.max_element() * MAP_PX).ceil().as_uvec2();
        let whole = Frame::new(
            &Scene { camera, ..scene.clone() },
            guide,
            &Shot { size: size.into(), ..Shot::default() },
        );
        let lost = &self.lost[scene.stage.vision];
        let mut picture = renderer.capture(&bare_frame(whole.view, scene, guide))?;
        for (pixel, color) in cells_within(size.as_ivec2()).zip(picture.rgba.as_chunks_mut().0) {
            let cell = whole.view.point_under(pixel.as_dvec2() + 0.5, 0.0).map(cell_at);
            if cell.is_some_and(|cell| lost.contains(cell) && lost.is_wall(cell)) {
                // Black and white show on any art, and to anyone.
                match (pixel.x + pixel.y) % 12 {
                    0..2 => *color = [0, 0, 0, 255],
                    2..4 => *color = [255; 4],
                    _ => {}
                }
            }
        }
        Ok(picture)
    }
}

/// Whether the look is lost on each colour, worked out when it is first asked for. Colours count in steps of 4.
struct Verdicts {
    response: Response,
    show_hidden: f64,
    known: Vec<Option<ByVision<bool>>>,
}

impl Verdicts {
    fn new(response: Response, show_hidden: f64) -> Self {
        Self { response, show_hidden, known: vec![None; 2 << 18] }
    }

    fn on(&mut self, color: [u8; 3], is_roofed: bool) -> ByVision<bool> {
        let index =
            color.iter().fold(usize::from(is_roofed), |index, &byte| index << 6 | usize::from(byte >> 2));
        let visible = if is_roofed { self.show_hidden } else { 1.0 };
        let middle = color.map(|byte| byte & !3 | 2);
        *self.known[index]
            .get_or_insert_with(|| ByVision::new(|vision| self.response.is_lost_on(middle, visible, vision)))
    }
}

fn cells_within(size: IVec2) -> impl Iterator<Item = Cell> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Cell::new(x, y)))
}

/// A plain ribbon at `height` that covers all within `reach` of `centre`. Only a roof hides it.
fn sheet(scene: &Scene, centre: DVec2, reach: f64, height: f64) -> Ribbon {
    let ends = [centre - DVec2::X * reach, centre + DVec2::X * reach];
    let line =
        Line::through(&ends, Spline { alpha: 0.5, smooth: 2 }).expect("two samples are within the limit");
    let settings = RibbonSettings {
        colors: Keys::new([(0.0, Rgb(SHEET))]),
        opacity: Keys::new([(0.0, 1.0)]),
        width_curve: Keys::straight([(0.0, 1.0)]),
        width: 2.0 * reach,
        align: Align::Ground,
        glow: 0.0,
        ..RibbonSettings::default()
    };
    Ribbon {
        line: Arc::new(line),
        settings,
        texture: None,
        lowered: -height,
        eaten: 0.0,
        time: 0.0,
        theme: scene.stage.theme,
        color_space: scene.stage.color_space,
    }
}

/// Whether a pixel of the picture with the sheet shows more of what is `behind` than of the sheet.
fn is_roofed(pixel: UVec2, behind: &Picture, sheeted: &Picture) -> bool {
    let shown = color_at(sheeted, pixel);
    let from = |color: [u8; 3]| {
        (0..3).map(|channel| u32::from(color[channel].abs_diff(shown[channel]))).sum::<u32>()
    };
    from(color_at(behind, pixel)) < from(SHEET)
}

fn places(lost: &Grid) -> Vec<Place> {
    let mut left = lost.clone();
    let mut places = Vec::new();
    for y in 0..lost.height() {
        for x in lost.walls_in_row(y, 0..=lost.width() - 1) {
            let group = take_group(&mut left, Cell::new(x, y));
            let middle = group.iter().copied().map(Cell::as_dvec2).sum::<DVec2>() / group.len() as f64;
            let off = |cell: &Cell| cell.as_dvec2().distance_squared(middle);
            if let Some(&cell) = group.iter().min_by(|one, other| off(one).total_cmp(&off(other))) {
                places.push(Place { cell, cells: group.len() });
            }
        }
    }
    places.sort_by_key(|place| std::cmp::Reverse(place.cells));
    places.truncate(LevelContrast::PLACES);
    places
}

/// Clears the marked cells that `first` is joined to, and returns them.
fn take_group(marked: &mut Grid, first: Cell) -> Vec<Cell> {
    let mut group = Vec::new();
    let mut waiting = std::collections::VecDeque::from([first]);
    while let Some(cell) = waiting.pop_front() {
        if marked.contains(cell) && marked.is_wall(cell) {
            marked.set_wall(cell, false);
            group.push(cell);
            waiting.extend([Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y].map(|step| cell + step));
        }
    }
    group
}
