//! The map and the line from above, as an illustration for documents.
//!
//! SVG has no gradient along a path, and see-through pieces blend twice where they meet. So the line's
//! shape is one path, which clips opaque strokes of colour, and its opacity is a mask painted the same way.

mod pen;
mod silhouette;

use std::io::{self, Write};

use glam::{DVec2, Vec3, Vec3Swizzles};
use quick_xml::escape::escape;

use super::{Out, Subject};
use crate::curve::Line;
use crate::frame::Palette;
use crate::map::Grid;
use crate::scene::RibbonSettings;
use crate::scene::Shape;
use crate::style::{Blend, Rgb};
use pen::{Number, Point};
use silhouette::{Silhouette, samples_between};

/// The size at which a viewer opens it: so many pixels a tile, up to so many a side.
const TILE_PX: f64 = 32.0;
const LONGEST_SIDE_PX: f64 = 1600.0;
/// Places along the line where its colour and opacity are sampled.
const PAINT_STEPS: u32 = 4096;

pub fn write(out: &mut Out, subject: Subject) -> io::Result<()> {
    let Subject { scene, guide, line } = subject;
    let export = &scene.export;
    let palette = scene.stage.theme.palette();
    // Free points may leave the map.
    let widen = |(low, high): (DVec2, DVec2), &point: &DVec2| (low.min(point), high.max(point));
    let (low, high) =
        line.samples().iter().fold((DVec2::ZERO, guide.world.walls.size().as_dvec2() - 1.0), widen);
    let corner = low - 0.5;
    let size = high - low + 1.0;
    let tile_px = TILE_PX.min(LONGEST_SIDE_PX / size.max_element());

    let origin = (export.axes.basis().transpose() * export.origin).xz();
    let view_corner = origin + corner * export.tile_size;
    let view_size = size * export.tile_size;
    let DVec2 { x: width, y: height } = (size * tile_px).round().max(DVec2::ONE);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="{} {} {} {}">"#,
        view_corner.x, view_corner.y, view_size.x, view_size.y,
    )?;
    writeln!(out, "<title>{}</title>", escape(subject.title()))?;
    let shape = match scene.curve.shape {
        Shape::Spline => format!("at alpha {}", scene.curve.alpha),
        Shape::Rounded => format!("rounded, at radius {}", scene.curve.radius),
        Shape::Flowing => format!("flowing, at margin {}", scene.curve.margin),
    };
    let smooth = scene.curve.smooth;
    let length = line.length();
    writeln!(out, "<desc>A guide line of {length:.1} tiles, {shape} and smooth {smooth}.</desc>")?;
    writeln!(out, r#"<g transform="translate({} {}) scale({})">"#, origin.x, origin.y, export.tile_size)?;
    let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(Number);
    let area = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    writeln!(out, r#"<rect id="floor" {area} fill="{}"/>"#, palette.floor)?;
    write_map(out, &guide.world.walls, &palette, scene.stage.grid && tile_px >= 10.0, tile_px)?;
    if length > 0.0 {
        write_line(out, subject, &area, tile_px)?;
    }
    write_markers(out, line, &palette, tile_px)?;
    writeln!(out, "</g>\n</svg>")
}

fn write_map(
    out: &mut Out,
    grid: &Grid,
    palette: &Palette,
    with_lines: bool,
    tile_px: f64,
) -> io::Result<()> {
    let width = grid.width();
    let height = grid.height();
    writeln!(out, r#"<g id="map" transform="translate(-0.5 -0.5)">"#)?;
    if with_lines {
        write!(
            out,
            r#"<path id="grid" stroke="{}" stroke-width="{}" d=""#,
            palette.grid_line,
            Number(1.0 / tile_px)
        )?;
        for x in 1..width {
            write!(out, "M{x} 0v{height}")?;
        }
        for y in 1..height {
            write!(out, "M0 {y}h{width}")?;
        }
        writeln!(out, r#""/>"#)?;
    }
    let shadow = Rgb::from((Vec3::from(palette.floor.unit()) * Vec3::from(palette.shade.unit())).to_array());
    writeln!(out, r##"<use id="shadow" xlink:href="#walls" x="0.08" y="0.12" fill="{shadow}"/>"##)?;
    write!(out, r#"<g fill="{}"><path id="walls" d=""#, palette.wall_top)?;
    for y in 0..height {
        let mut walls = grid.walls_in_row(y, 0..=width).peekable();
        while let Some(x) = walls.next() {
            let mut run = 1;
            while walls.next_if_eq(&(x + run)).is_some() {
                run += 1;
            }
            write!(out, "M{x} {y}h{run}v1H{x}z")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "\"/></g>\n</g>")
}

fn write_line(
    out: &mut Out,
    Subject { scene, line, .. }: Subject,
    area: &str,
    tile_px: f64,
) -> io::Result<()> {
    // On a large map a line of true width would be lost.
    let min_width = 4.0 / tile_px - 4.0 / TILE_PX;
    let ribbon = &RibbonSettings { width: scene.ribbon.width.max(min_width), ..scene.ribbon.clone() };
    let silhouette = Silhouette::new(line, ribbon, 0.125 / tile_px);
    let stroke_width = silhouette.widest() + 4.0 / tile_px;
    let paint = |out: &mut Out, color_at: &dyn Fn(f64) -> [f32; 3]| {
        write_strokes(out, line, stroke_width, 1.0 / tile_px, color_at)
    };

    write!(out, r#"<defs><clipPath id="shape"><path d=""#)?;
    silhouette.write(out, ribbon.outline)?;
    writeln!(out, "\"/></clipPath>\n<mask id=\"opacity\" maskUnits=\"userSpaceOnUse\" {area}>")?;
    paint(out, &|t| [ribbon.opacity_at(t) as f32; 3])?;
    writeln!(out, "</mask>")?;
    let blur = Number(0.6 * ribbon.width);
    let filter = format!(r#"filterUnits="userSpaceOnUse" {area} color-interpolation-filters="sRGB""#);
    writeln!(out, r#"<filter id="blur" {filter}><feGaussianBlur stdDeviation="{blur}"/></filter></defs>"#)?;

    let blend = if ribbon.blend == Blend::Additive { r#" style="mix-blend-mode:screen""# } else { "" };
    writeln!(out, r#"<g id="line"{blend}>"#)?;
    if ribbon.glow > 0.0 {
        let opacity = Number(ribbon.glow.sqrt());
        writeln!(out, r##"<use id="glow" xlink:href="#ribbon" filter="url(#blur)" opacity="{opacity}"/>"##)?;
    }
    writeln!(out, r#"<g id="ribbon" mask="url(#opacity)">"#)?;
    if ribbon.outline > 0.0 {
        write!(out, r#"<path id="outline" fill="{}" d=""#, ribbon.outline_color)?;
        silhouette.write(out, 0.0)?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, r#"<g clip-path="url(#shape)">"#)?;
    paint(out, &|t| ribbon.color_at(t))?;
    writeln!(out, "</g>\n</g>\n</g>")
}

/// Covers the line with one stroke for each stretch over which `color_at` changes too little to see.
/// The stroke is wider than the line, so steps shorter than `detail` can be left out.
fn write_strokes(
    out: &mut Out,
    line: &Line,
    stroke_width: f64,
    detail: f64,
    color_at: &dyn Fn(f64) -> [f32; 3],
) -> io::Result<()> {
    let length = line.length();
    let step = |step| {
        (
            length * f64::from(step) / f64::from(PAINT_STEPS),
            Rgb::from(color_at((f64::from(step) + 0.5) / f64::from(PAINT_STEPS))),
        )
    };
    let mut stretches: Vec<(f64, Rgb)> = (0..PAINT_STEPS).map(step).collect();
    stretches.dedup_by(|(_, next), (_, kept)| {
        next.0.iter().zip(kept.0).all(|(next, kept)| next.abs_diff(kept) < 2)
    });

    writeln!(out, r#"<g fill="none" stroke-width="{}" stroke-linejoin="round">"#, Number(stroke_width))?;
    for t in [0.0, 1.0] {
        let center = line.point_at(t * length);
        let color = Rgb::from(color_at(t));
        writeln!(out, r#"<path fill="{color}" d="{}"/>"#, pen::disc(center, stroke_width / 2.0))?;
    }
    for (index, &(from, color)) in stretches.iter().enumerate() {
        // Each runs on under the next, so that no seam shows.
        let to = stretches.get(index + 1).map_or(length, |(next, _)| length.min(next + stroke_width));
        write!(out, r#"<path stroke="{color}" d="M"#)?;
        let mut points: Vec<DVec2> =
            line.remaining(from).take(1 + samples_between(line, from, to).len()).collect();
        points.dedup_by(|next, last| next.distance(*last) < detail);
        for point in points {
            write!(out, "{} ", Point(point))?;
        }
        writeln!(out, r#"{}"/>"#, Point(line.point_at(to)))?;
    }
    writeln!(out, "</g>")
}

/// A dot at the start and a ring at the goal.
fn write_markers(out: &mut Out, line: &Line, palette: &Palette, tile_px: f64) -> io::Result<()> {
    let radius = (9.0 / tile_px).max(0.3);
    let mut circle = |id: &str, t: f64, radius: f64, paint: String| {
        let [x, y] = line.point_at(t * line.length()).to_array().map(Number);
        writeln!(out, r#"<circle id="{id}" cx="{x}" cy="{y}" r="{}" {paint}/>"#, Number(radius))
    };
    let thickness = Number(radius / 3.0);
    circle(
        "start",
        0.0,
        radius,
        format!(r#"fill="{}" stroke="{}" stroke-width="{thickness}""#, palette.start, palette.floor),
    )?;
    circle(
        "goal",
        1.0,
        radius * 1.3,
        format!(r#"fill="none" stroke="{}" stroke-width="{thickness}""#, palette.goal),
    )
}
