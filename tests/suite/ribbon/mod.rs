//! The ribbon's pixels, drawn alone.

mod distance;
mod faults;
mod oracle;
mod overlap;
mod shape;
mod style;

use std::sync::Arc;

use proptest::prelude::*;
use wayline::glam::{DVec2, dvec2};
use wayline::internals::picture::Picture;

use crate::frames::rig::{Setup, draw, pixel_at, pixels};
use crate::support::seeded;
use oracle::TestCamera;

/// Pixels to a tile in the top view of [`white_ribbon`].
const TILE_PX: f64 = 20.0;
const TEN_TILES: [(f64, f64); 2] = [(0.0, 0.0), (10.0, 0.0)];
const DRAW_MODES: [&str; 2] = ["ribbon.draw=clean", "ribbon.draw=strip"];
const ALIGNMENTS: [&str; 2] = ["ribbon.align=camera", "ribbon.align=ground"];
/// How far the strip's vertices are moved outwards for anti-aliasing, before the mitre lengthens that.
const STRIP_MARGIN_PX: f64 = 0.75;
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// A white ribbon one tile wide, seen from above from (-1, -2) to (11, 6).
fn white_ribbon(points: &[impl Into<DVec2> + Copy]) -> Setup {
    let mut setup = Setup::demo([240, 160]).with(
        "curve.smooth=2 ribbon.width=1 ribbon.width_curve=[[0,1]] ribbon.opacity=[[0,1]] \
         ribbon.colors=[[0,'#ffffff']] camera.view=top camera.center=[5,2] camera.span=8",
    );
    setup.scene.route.points = points.iter().map(|&point| point.into()).collect();
    setup.shot.only_ribbon = true;
    setup
}

/// Reading the top view of [`white_ribbon`] in tiles.
trait TopView {
    fn at(&self, x: f64, y: f64) -> [u8; 4];
    fn coverage(&self) -> impl Iterator<Item = (DVec2, f64)>;

    fn covers(&self, x: f64, y: f64) -> bool {
        self.at(x, y)[3] > 127
    }

    fn area(&self) -> f64 {
        self.coverage().map(|(_, coverage)| coverage).sum::<f64>() / TILE_PX.powi(2)
    }

    /// How much is covered of the column of pixels just right of `x`.
    fn width_at(&self, x: f64) -> f64 {
        let column = self.coverage().filter(|(at, _)| (0.0..1.0).contains(&((at.x - x) * TILE_PX)));
        column.map(|(_, coverage)| coverage).sum::<f64>() / TILE_PX
    }
}

impl TopView for Picture {
    fn at(&self, x: f64, y: f64) -> [u8; 4] {
        pixel_at(self, dvec2(x + 1.0, y + 2.0) * TILE_PX + 1e-6)
    }

    fn coverage(&self) -> impl Iterator<Item = (DVec2, f64)> {
        pixels(self).map(|(at, color)| (at / TILE_PX - dvec2(1.0, 2.0), f64::from(color[3]) / 255.0))
    }
}

/// `setup` with a texture that is red in its first half along `axis`, and blue in its second.
fn draw_red_and_blue(setup: &Setup, axis: usize) -> Picture {
    let texels = (0..64 * 64).flat_map(|index| if [index % 64, index / 64][axis] < 32 { RED } else { BLUE });
    let mut frame = setup.frame();
    frame.ribbons[0].texture =
        Some(Arc::new(Picture { width: 64, height: 64, rgba: texels.collect(), scene: None }));
    draw(&frame)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

/// Each case draws, so a failure is not shrunk.
pub fn cases(count: u32) -> ProptestConfig {
    ProptestConfig { max_shrink_iters: 0, ..seeded(count) }
}

/// Lines around the origin that turn sharply and cross themselves.
fn wandering() -> impl Strategy<Value = Vec<DVec2>> {
    prop::collection::vec((-3.0..3.0, -3.0..3.0).prop_map(DVec2::from), 2..7)
}

/// Lines that bend but keep heading right, so that no part hides another.
fn advancing() -> impl Strategy<Value = Vec<DVec2>> {
    let points = |ys: [f64; 4]| (0..4).map(|index| dvec2(2.0 * index as f64 - 3.0, ys[index])).collect();
    prop::array::uniform4(-0.7..0.7).prop_map(points)
}

/// Top and orbit cameras that see all of such a line.
fn cameras(min_pitch: f64) -> impl Strategy<Value = TestCamera> {
    let angles = prop::option::weighted(0.8, (-180.0..180.0, min_pitch..90.0));
    (10.0..13.0, angles).prop_map(|(span, angles)| TestCamera { span, angles })
}
