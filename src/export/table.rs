//! The line as numbers, in JSON and CSV, and the walls as text.

use std::io::{self, Write};

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Out, Placement, Subject};
use crate::choice::Choice;
use crate::curve::Line;
use crate::map::Grid;
use crate::scene::Scene;
use crate::style::Rgb;

pub fn write_json(out: &mut Out, Subject { scene, guide, line, placement }: Subject) -> io::Result<()> {
    let Scene { export, curve, .. } = scene;
    let world = &guide.world;
    let grid = &world.solid;
    let route = guide.route.as_deref();
    let summary: [(&str, Value); 7] = [
        (
            "map",
            json!({"width": grid.width(), "height": grid.height(), "walls": grid.wall_count(), "layers": world.level.wall_names}),
        ),
        (
            "curve",
            json!({
                "shape": curve.shape.name(), "alpha": curve.alpha, "radius": curve.radius, "margin": curve.margin,
                "smooth": curve.smooth, "height": curve.height,
            }),
        ),
        (
            "export",
            json!({
                "units": export.units.name(),
                "tile_size": placement.tile_size,
                "origin": placement.position(DVec2::ZERO, 0.0),
                "axes": placement.axes.name(),
            }),
        ),
        ("grid_cost", json!(route.map(|route| route.cost))),
        (
            "cost",
            json!(world.costs.as_ref().map_or(line.plan().length(), |costs| costs.along(line.samples()))),
        ),
        ("length", json!(placement.distances(line).last())),
        ("clearance", json!(world.walls.least_clearance(line.samples()) * placement.tile_size)),
    ];
    writeln!(out, "{{")?;
    for (key, value) in summary {
        writeln!(out, "  \"{key}\": {value},")?;
    }
    write_list(out, "cells", route.map_or(&[][..], |route| &route.cells), ",")?;
    write_list(out, "waypoints", line.path().waypoints(), ",")?;
    write_list(out, "samples", positions(placement, line), "")?;
    writeln!(out, "}}")
}

/// Where each sample is in the game.
fn positions(placement: Placement, line: &Line) -> impl Iterator<Item = DVec3> {
    line.positions().map(move |sample| placement.position(sample.xz(), sample.y))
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

pub fn write_csv(out: &mut Out, Subject { scene, line, placement, .. }: Subject) -> io::Result<()> {
    let style = scene.ribbon.along(line.length(), 0.0);
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["x", "y", "z", "distance", "t", "width", "color", "opacity"])?;
    // Neighbours mostly share a colour, and spelling it costs as much as the rest of a row.
    let mut last_color = None;
    let mut spelled = String::new();
    let in_game = positions(placement, line).zip(placement.distances(line));
    for ((position, game_distance), &distance) in in_game.zip(line.distances()) {
        let t = line.share(distance);
        let color = Rgb::from(style.color_at(distance));
        if last_color != Some(color) {
            last_color = Some(color);
            spelled = color.to_string();
        }
        let width = style.width_at(distance) * placement.tile_size;
        table.serialize((position, game_distance, t, width, &spelled, style.opacity_at(distance)))?;
    }
    table.flush()
}

pub fn write_walls(out: &mut dyn Write, walls: &Grid) -> io::Result<()> {
    walls.text_rows().try_for_each(|row| writeln!(out, "{row}"))
}
