//! Reading a pasted list of points: CSV, JSON, or a game's log of `(x, y, z)` lines.

use glam::DVec2;
use serde_json::Value;

use super::Points;
use crate::files::{ParseError, Place};

/// Which of three coordinates is the height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// The middle one, as in Unity and Godot.
    Y,
    /// The last, as in Unreal and in 2D games.
    Z,
}

/// The points in `text`, and which coordinate is their height if they have one. Unless `up` is given, that
/// is Y, or Z if the points lie in one plane of Z and spread over more than a tile in Y.
pub fn parse(text: &str, up: Option<Up>) -> Result<(Points, Option<Up>), ParseError> {
    let text = text.trim_start_matches('\u{feff}');
    let rows = match serde_json::from_str::<Value>(text) {
        Ok(json) => json_rows(&json)
            .ok_or_else(|| ParseError::new(Place::Whole, "this JSON is not a list of points"))?,
        Err(_) => text_rows(text)?,
    };
    let Some(size) = rows.first().map(Vec::len) else {
        return Err(ParseError::new(Place::Whole, "there are no points here; try one x, y on each line"));
    };
    if let Some(odd) = rows.iter().position(|row| row.len() != size || !(2..=3).contains(&size)) {
        let cause = format!("it has {} numbers; every point needs 2, or every point 3", rows[odd].len());
        return Err(ParseError::new(Place::Part(format!("point {}", odd + 1)), cause));
    }
    let within = |axis: usize, reach: f64| rows.iter().all(|row| (row[axis] - rows[0][axis]).abs() <= reach);
    let up = (size == 3).then(|| up.unwrap_or(if within(2, 0.0) && !within(1, 1.0) { Up::Z } else { Up::Y }));
    let [depth, height] = if up == Some(Up::Y) { [2, 1] } else { [1, 2] };
    let places = rows.iter().map(|row| DVec2::new(row[0], row[depth]));
    let heights = rows.iter().map(|row| row[height]);
    Ok((if up.is_some() { Points::with_heights(places.zip(heights)) } else { places.collect() }, up))
}

fn json_rows(json: &Value) -> Option<Vec<Vec<f64>>> {
    let list = ["waypoints", "points", "path"].iter().find_map(|key| json.get(key)).unwrap_or(json);
    let row = |point: &Value| match point {
        Value::Object(fields) => {
            let named = |axis: &&str| fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(axis));
            ["x", "y", "z"].iter().filter_map(named).map(|(_, value)| value.as_f64()).collect()
        }
        _ => point.as_array()?.iter().map(Value::as_f64).collect(),
    };
    list.as_array()?.iter().map(row).collect()
}

fn text_rows(text: &str) -> Result<Vec<Vec<f64>>, ParseError> {
    let lines = || text.split_terminator(if text.contains('\n') { '\n' } else { '\r' });
    // In a log, whatever stands outside the brackets is noise: times, names, stack traces.
    let bracketed = |line: &str| -> Vec<Vec<f64>> {
        let groups = line.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        groups.filter_map(|group| numbers(&fields(group))).filter(|row| row.len() > 1).collect()
    };
    let logged: Vec<_> = lines().flat_map(bracketed).collect();
    if !logged.is_empty() {
        return Ok(logged);
    }
    let mut rows = Vec::new();
    let mut columns = Vec::new();
    for (line, mut fields) in
        (1..).zip(lines().map(fields)).filter(|(_, fields)| fields.iter().any(|f| !f.is_empty()))
    {
        let column = |name: &&str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
        let named: Vec<usize> = ["x", "y", "z"].iter().filter_map(column).collect();
        if rows.is_empty() && named.len() > 1 {
            columns = named;
            continue;
        } else if !columns.is_empty() {
            fields = columns.iter().map(|&index| fields.get(index).copied().unwrap_or("none")).collect();
        }
        match numbers(&fields) {
            Some(row) => rows.push(row),
            None if rows.is_empty() && numbers(&fields[..1]).is_none() => {}
            None => {
                return Err(ParseError::new(
                    Place::Line(line),
                    "a point must be two or three finite numbers",
                ));
            }
        }
    }
    Ok(rows)
}

/// A semicolon or a tab leaves the comma free to be a decimal mark.
fn fields(line: &str) -> Vec<&str> {
    let line = line.trim().trim_end_matches([';', ',']);
    let fields: Vec<&str> =
        match [";", "\t", ", ", ","].into_iter().find(|separator| line.contains(separator)) {
            Some(separator) => line.split(separator).collect(),
            None => line.split_whitespace().collect(),
        };
    fields.into_iter().map(|field| field.trim_matches([' ', '"', '[', ']'])).collect()
}

fn numbers(fields: &[&str]) -> Option<Vec<f64>> {
    let number = |field: &&str| {
        let digits = field.rsplit([':', '=']).next()?.trim().trim_end_matches('f');
        digits.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    };
    fields.iter().map(number).collect()
}
