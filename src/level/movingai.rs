//! The maps and scenario files of the Moving AI pathfinding benchmarks.

use std::path::Path;
use std::str::FromStr;

use super::canvas::Canvas;
use super::lookup::shortened;
use super::rows::{Legend, Line, lines};
use crate::files::{self, FileError, ParseError, Place};
use crate::limits::SYMBOL_BYTES;
use crate::map::{Cell, Grid};

const TERRAIN: Legend = Legend { wall: "@OTWotw", floor: ".GSgs" };

/// One row of a scenario file: a route and the least that it can cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// Where the route starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The cost of the best route in 8 directions.
    pub cost: f64,
}

pub fn parse_map(text: &str) -> Result<Canvas, ParseError> {
    let mut lines = lines(text);
    let mut canvas = parse_header(&mut lines)?;
    let (height, mut last_line) = (canvas.height(), None);
    for y in 0..height {
        let row = lines.next().ok_or_else(|| {
            let cause = format!("the file ends after {y} of the {height} rows that its header states");
            ParseError::new(last_line.map_or(Place::Whole, Place::Line), cause)
        })?;
        TERRAIN.fill(canvas.row_mut(y), row)?;
        last_line = Some(row.0);
    }
    match lines.next() {
        Some((line, _)) => Err(ParseError::new(
            Place::Line(line),
            format_args!("more rows than the {height} that the header states"),
        )),
        None => Ok(canvas),
    }
}

/// Reads up to the line `map`, passing over titles and the `type`.
fn parse_header<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Canvas, ParseError> {
    let (mut width, mut height) = (None, None);
    for (line, text) in lines {
        let at_line = |cause| ParseError::new(Place::Line(line), cause);
        let text = text.trim_start();
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if key.eq_ignore_ascii_case("width") {
            width = Some((number(value.trim(), "width").map_err(at_line)?, line));
        } else if key.eq_ignore_ascii_case("height") {
            height = Some((number(value.trim(), "height").map_err(at_line)?, line));
        } else if text.eq_ignore_ascii_case("map") {
            let (width, height) =
                width.zip(height).ok_or_else(|| at_line("the header lacks a width or a height".into()))?;
            return Canvas::new(width.0, height.0, Place::Line(width.max(height).1));
        }
    }
    Err(ParseError::new(Place::Whole, "no Moving AI header: the lines \"height N\", \"width N\" and \"map\""))
}

/// Reads a scenario file (`.scen`) and checks that each row is meant for `grid`.
pub fn read_scenarios(path: &Path, grid: &Grid) -> Result<Vec<Scenario>, FileError> {
    let text = files::read_text(path, SYMBOL_BYTES)?;
    // The version line, a title or column names: nothing that begins or runs on like a row.
    let is_heading = |row: &str| {
        let is_number = |field: &&str| field.parse::<f64>().is_ok();
        !row.trim_start().starts_with(|first: char| first.is_ascii_digit())
            && row.split_whitespace().filter(is_number).count() < 4
    };
    let scenarios = lines(&text)
        .skip_while(|(_, row)| is_heading(row))
        .map(|row| {
            parse_scenario(row, grid)
                .map_err(|cause| ParseError::new(Place::Line(row.0), cause).in_file(path))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if scenarios.is_empty() { Err(FileError::new(path, "it holds no scenarios")) } else { Ok(scenarios) }
}

fn parse_scenario((line, row): Line, grid: &Grid) -> Result<Scenario, String> {
    // From the right, because the map's name may hold spaces.
    let mut fields = row.split_whitespace();
    let bucket = fields.next().unwrap_or_default();
    let [cost, goal_y, goal_x, start_y, start_x, height, width, map] =
        [(); 8].map(|()| fields.next_back().unwrap_or_default());
    if map.is_empty() {
        let fields = "bucket, map, width, height, start x and y, goal x and y, length";
        return Err(format!("a row has 9 fields between tabs or spaces: {fields}"));
    }
    let pair = |x, y, what| Ok::<_, String>(Cell::new(number(x, what)?, number(y, what)?));
    number::<u32>(bucket, "bucket")?;
    let size = pair(width, height, "map size")?;
    let (start, goal) = (pair(start_x, start_y, "start")?, pair(goal_x, goal_y, "goal")?);
    let cost: f64 = number(cost, "length")?;
    if !(0.0..f64::INFINITY).contains(&cost) {
        return Err(format!("{cost} is not a valid length"));
    }
    if size != grid.size() {
        let (width, height) = (grid.width(), grid.height());
        return Err(format!("this row is for a map of {} x {}, not {width} x {height}", size.x, size.y));
    }
    match [("start", start), ("goal", goal)].into_iter().find(|&(_, cell)| grid.is_wall(cell)) {
        Some((end, cell)) => {
            Err(format!("this row is for another map: its {end} {cell} is not on the floor"))
        }
        None => Ok(Scenario { line, start, goal, cost }),
    }
}

fn number<T: FromStr>(field: &str, what: &str) -> Result<T, String> {
    field.parse().map_err(|_| format!("{:?} is not a valid {what}", shortened(field)))
}
