//! The map and the line from above, as an illustration for documents.
//!
//! SVG has no gradient along a path, and see-through pieces blend twice where they meet. So the line's
//! shape is one path, which clips opaque strokes of colour, and its opacity is a mask painted the same way.

mod pen;
mod silhouette;
mod strokes;

use std::io::{self, Write};

use glam::{DVec2, Vec3};
use quick_xml::escape::escape;

use super::{Out, Subject};
use crate::curve::Line;
use crate::frame::{Palette, Passes};
use crate::guide::World;
use crate::map::Grid;
use crate::scene::RibbonSettings;
use crate::scene::Shape;
use crate::style::{Blend, Rgb};
use pen::Number;
use silhouette::Silhouette;
use strokes::Strokes;

/// The size at which a viewer opens it: so many pixels a tile, up to so many a side.
const TILE_PX: f64 = 32.0;
const LONGEST_SIDE_PX: f64 = 1600.0;

pub fn write(out: &mut Out, subject: Subject) -> io::Result<()> {
    let Subject { scene, guide, line, placement } = subject;
    let palette = scene.stage.theme.palette();
    // Free points may leave the map.
    let widen = |(low, high): (DVec2, DVec2), point: DVec2| (low.min(point), high.max(point));
    let (low, high) =
        line.samples().iter().copied().fold((DVec2::ZERO, guide.world.walls.size().as_dvec2() - 1.0), widen);
    let corner = low - 0.5;
    let size = high - low + 1.0;
    let tile_px = TILE_PX.min(LONGEST_SIDE_PX / size.max_element());

    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
        .map(|unit| placement.drawing_from_tiles.transform_point2(corner + unit * size));
    let (view_corner, view_end) = corners.into_iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), widen);
    let view_size = view_end - view_corner;
    let DVec2 { x: width, y: height } = (view_size / placement.tile_size * tile_px).round().max(DVec2::ONE);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="{} {} {} {}">"#,
        view_corner.x, view_corner.y, view_size.x, view_size.y,
    )?;
    writeln!(out, "<title>{}</title>", escape(super::title(subject.scene)))?;
    let shape = match scene.curve.shape {
        Shape::Spline => format!("at alpha {}", scene.curve.alpha),
        Shape::Rounded => format!("rounded, at radius {}", scene.curve.radius),
        Shape::Flowing => format!("flowing, at margin {}", scene.curve.margin),
    };
    let smooth = scene.curve.smooth;
    let length = line.length();
    writeln!(out, "<desc>A guide line of {length:.1} tiles, {shape} and smooth {smooth}.</desc>")?;
    let [a, b, c, d, e, f] = placement.drawing_from_tiles.to_cols_array();
    writeln!(out, r#"<g transform="matrix({a} {b} {c} {d} {e} {f})">"#)?;
    let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(Number);
    let area = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    writeln!(out, r#"<rect id="floor" {area} fill="{}"/>"#, palette.floor)?;
    write_map(out, &guide.world, &palette, scene.stage.grid && tile_px >= 10.0, tile_px)?;
    if length > 0.0 {
        write_line(out, subject, &area, tile_px)?;
    }
    write_markers(out, line, &palette, tile_px)?;
    writeln!(out, "</g>\n</svg>")
}

fn write_map(
    out: &mut Out,
    world: &World,
    palette: &Palette,
    with_lines: bool,
    tile_px: f64,
) -> io::Result<()> {
    let width = world.walls.width();
    let height = world.walls.height();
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
    if let Some(void) = &world.void {
        write!(out, r#"<path id="void" fill="{}" d=""#, palette.sky[1])?;
        write_cells(out, void)?;
        writeln!(out, r#""/>"#)?;
    }
    let shadow = Rgb::from((Vec3::from(palette.floor.unit()) * Vec3::from(palette.shade.unit())).to_array());
    writeln!(out, r##"<use id="shadow" xlink:href="#walls" x="0.08" y="0.12" fill="{shadow}"/>"##)?;
    write!(out, r#"<g fill="{}"><path id="walls" d=""#, palette.wall_top)?;
    write_cells(out, &world.solid)?;
    writeln!(out, "\"/></g>\n</g>")
}

/// The walls of `grid` as path data, a rectangle for each run along a row.
fn write_cells(out: &mut Out, grid: &Grid) -> io::Result<()> {
    for y in 0..grid.height() {
        let mut walls = grid.walls_in_row(y, 0..=grid.width()).peekable();
        while let Some(x) = walls.next() {
            let mut run = 1;
            while walls.next_if_eq(&(x + run)).is_some() {
                run += 1;
            }
            write!(out, "M{x} {y}h{run}v1H{x}z")?;
        }
        writeln!(out)?;
    }
    Ok(())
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
    let style = ribbon.along(line.length(), 0.0);
    let passes = Passes::find(line, style.greatest_width());
    let silhouette = Silhouette::new(line, &style, passes.as_ref(), 0.125 / tile_px);
    let strokes = Strokes::new(line, &style, silhouette.widest() + 4.0 / tile_px, 1.0 / tile_px);

    write!(out, r#"<defs><clipPath id="shape"><path d=""#)?;
    silhouette.write(out, ribbon.outline)?;
    writeln!(out, "\"/></clipPath>\n<mask id=\"opacity\" maskUnits=\"userSpaceOnUse\" {area}>")?;
    strokes.write(out, |paint| Rgb([paint.opacity; 3]))?;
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
    strokes.write(out, |paint| paint.color)?;
    writeln!(out, "</g>\n</g>\n</g>")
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
