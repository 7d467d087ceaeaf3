//! The line as numbers: JSON and CSV.

use std::io::{self, Write};

use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Out, Subject};
use crate::choice::Choice;
use crate::curve::Line;
use crate::scene::Scene;
use crate::style::Rgb;

pub fn write_json(out: &mut Out, Subject { scene, guide, line }: Subject) -> io::Result<()> {
    let Scene { export, curve, .. } = scene;
    let grid = &guide.world.walls;
    let route = guide.route.as_deref();
    let summary: [(&str, Value); 6] = [
        ("map", json!({"width": grid.width(), "height": grid.height(), "walls": grid.wall_count()})),
        (
            "curve",
            json!({
                "shape": curve.shape.name(), "alpha": curve.alpha, "radius": curve.radius, "margin": curve.margin,
                "smooth": curve.smooth, "height": curve.height,
            }),
        ),
        (
            "export",
            json!({"tile_size": export.tile_size, "origin": export.origin, "axes": export.axes.name()}),
        ),
        ("grid_cost", json!(route.map(|route| route.cost))),
        ("length", json!(line.length() * export.tile_size)),
        ("clearance", json!(grid.least_clearance(line.samples()) * export.tile_size)),
    ];
    writeln!(out, "{{")?;
    for (key, value) in summary {
        writeln!(out, "  \"{key}\": {value},")?;
    }
    write_list(out, "cells", route.map_or(&[][..], |route| &route.cells), ",")?;
    write_list(out, "waypoints", line.path().waypoints(), ",")?;
    write_list(out, "samples", positions(scene, line), "")?;
    writeln!(out, "}}")
}

/// Where each sample is in the game.
fn positions(scene: &Scene, line: &Line) -> impl Iterator<Item = DVec3> {
    line.positions().map(|sample| scene.export.position(sample.xz(), sample.y))
}

/// Writes an item a line, so that two exports can be compared as text.
fn write_list(
    out: &mut Out,
    key: &str,
    items: impl IntoIterator<Item: Serialize>,
    end: &str,
) -> io::Result<()> {
    write!(out, "  \"{key}\": [")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
        serde_json::to_writer(&mut *out, &item)?;
    }
    writeln!(out, "\n  ]{end}")
}

pub fn write_csv(out: &mut Out, Subject { scene, line, .. }: Subject) -> io::Result<()> {
    let ribbon = &scene.ribbon;
    let tile_size = scene.export.tile_size;
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["x", "y", "z", "distance", "t", "width", "color", "opacity"])?;
    // Neighbours mostly share a colour, and spelling it costs as much as the rest of a row.
    let mut last_color = None;
    let mut spelled = String::new();
    for (position, &distance) in positions(scene, line).zip(line.distances()) {
        let t = line.share(distance);
        let color = Rgb::from(ribbon.color_at(t));
        if last_color != Some(color) {
            last_color = Some(color);
            spelled = color.to_string();
        }
        let width = ribbon.width_at(t) * tile_size;
        table.serialize((position, distance * tile_size, t, width, &spelled, ribbon.opacity_at(t)))?;
    }
    table.flush()
}
