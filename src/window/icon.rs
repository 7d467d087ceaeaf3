//! The window's icon: the default ribbon, swinging across a dark tile.

use glam::{DVec2, Vec4, dvec2};

use crate::curve::{Line, Spline};
use crate::map::distance_to_segment;
use crate::scene::{RibbonSettings, Theme};

const SIDE: u32 = 64;

pub fn icon() -> Option<winit::window::Icon> {
    let waypoints = [dvec2(15.0, 49.0), dvec2(42.0, 43.0), dvec2(22.0, 22.0), dvec2(49.0, 15.0)];
    let line = Line::through(&waypoints, Spline { alpha: 0.5, smooth: 12 }).ok()?;
    let ribbon = RibbonSettings::default();
    let tile = Vec4::from(Theme::Dark.palette().floor.with(1.0));
    let coverage = |inside: f64| (inside + 0.5).clamp(0.0, 1.0) as f32;
    let pixel = |index: u32| {
        let at = dvec2((index % SIDE).into(), (index / SIDE).into()) + 0.5;
        let distances = line.samples().array_windows().map(|&[from, to]| distance_to_segment(at, from, to));
        let (from_line, &distance) =
            distances.zip(line.distances()).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::MAX, &0.0));
        let line_color = glam::Vec3::from(ribbon.along(line.length(), 0.0).color_at(distance)).extend(1.0);
        let corner = ((at - 32.0).abs() - 18.0).max(DVec2::ZERO).length();
        (tile.lerp(line_color, coverage(4.5 - from_line)).with_w(coverage(13.0 - corner)) * 255.0)
            .to_array()
            .map(|channel| channel as u8)
    };
    winit::window::Icon::from_rgba((0..SIDE * SIDE).flat_map(pixel).collect(), SIDE, SIDE).ok()
}
