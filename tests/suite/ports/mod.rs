//! The library call for a game's own path, and its ports for Unity and Godot, against Wayline's own lines.

mod cases;
mod constants;
mod given;
#[allow(dead_code, reason = "the benchmark reads the times")]
mod vectors;

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use wayline::curve::Line;
use wayline::internals::agent::{ARRIVAL, track};
use wayline::map::Cell;

use crate::support::case_count;
use cases::{Vector, own_routes, unruly_paths};
use vectors::{Answer, Case, Port};

/// How far a port's line may be from Wayline's, in tiles.
const TOLERANCE: f64 = 0.01;
/// Other coordinates round otherwise, which may tip a close decision in one of so many routes.
const ONE_MOVED_IN: usize = 200;

/// The furthest that a sample of either line is from the point of the other at the same distance along it.
fn apart(line: &Line, samples: &[DVec3], distances: &[f64]) -> f64 {
    let positions: Vec<DVec3> = line.positions().collect();
    let at = |samples: &[DVec3], distances: &[f64], distance: f64| {
        let next = distances.partition_point(|&own| own < distance).min(samples.len() - 1);
        let before = next.saturating_sub(1);
        let share = (distance - distances[before]) / (distances[next] - distances[before]).max(1e-300);
        samples[before].lerp(samples[next], share.clamp(0.0, 1.0))
    };
    let gap = |&distance: &f64| {
        at(&positions, line.distances(), distance).distance(at(samples, distances, distance))
    };
    // A gap that is not a number is the greatest.
    line.distances()
        .iter()
        .chain(distances)
        .map(|distance| gap(distance).abs())
        .max_by(f64::total_cmp)
        .unwrap()
}

/// How far `answer` is from the line of `vector`, or what is wrong with it.
fn judged(vector: &Vector, answer: &Answer, is_own_route: bool) -> Result<f64, String> {
    let Vector { case, walls, .. } = vector;
    let Some(line) = vector.line.as_ref().filter(|_| !answer.samples.is_empty()) else {
        let is_same = vector.line.is_none() && answer.samples.is_empty();
        return if is_same { Ok(0.0) } else { Err("only one has a line".into()) };
    };
    let gap = apart(line, &answer.samples, &answer.distances);
    if gap.is_nan() || gap > TOLERANCE {
        return Err(format!("it is {gap} from the line"));
    }
    if is_own_route && case.scene.curve.avoid_walls && case.from.is_none() {
        let plan: Vec<DVec2> = answer.samples.iter().map(|sample| DVec2::new(sample.x, sample.z)).collect();
        let room = walls.least_clearance(&plan);
        if room < case.scene.curve.clearance {
            return Err(format!("it is {room} from a wall"));
        }
    }
    if answer.allocated != 0.0 {
        return Err(format!("tracking allocated {}", answer.allocated));
    }
    let mut eaten = 0.0;
    for (frame, (&place, &found)) in
        case.walk.iter().zip(&answer.tracked).enumerate().filter(|_| case.tells_walls)
    {
        let tracking = track(line, walls, eaten, place);
        eaten = if line.length() - tracking.distance < ARRIVAL { line.length() } else { tracking.distance };
        if (found.0 - eaten).abs() > TOLERANCE || found.1 != tracking.strayed {
            return Err(format!(
                "in frame {frame} it tracks {found:?}, not {eaten} and {}",
                tracking.strayed
            ));
        }
    }
    Ok(gap)
}

fn assert_agrees(port: Port, name: &str, vectors: &[Vector], is_own_route: bool) {
    let share = vectors.len().div_ceil(rayon::current_num_threads().min(4));
    let answer = |(part, vectors): (usize, &[Vector])| {
        let cases: Vec<Case> = vectors.iter().map(|vector| vector.case.clone()).collect();
        // Frames so short that every line is interrupted many times.
        port.answer(&format!("{name}-{part}"), &cases, 1, 300)
    };
    let answers: Vec<Answer> = vectors.par_chunks(share).enumerate().flat_map_iter(answer).collect();
    let mut worst: f64 = 0.0;
    let mut faults = Vec::new();
    for (index, (vector, answer)) in vectors.iter().zip(&answers).enumerate() {
        match judged(vector, answer, is_own_route) {
            Ok(gap) => worst = worst.max(gap),
            Err(fault) => faults.push(format!("case {index}: {fault}, with {}", vector.assignments)),
        }
    }
    let frames = answers.iter().flat_map(|answer| &answer.tracked);
    let strayed = frames.clone().filter(|frame| frame.1).count();
    println!(
        "{port:?}, {} {name}: at most {worst:.1e} apart; {} frames, {strayed} strayed",
        vectors.len(),
        frames.count()
    );
    let is_moved = vectors[0].case.origin != Cell::ZERO;
    assert!(
        faults.len() <= if is_moved { vectors.len() / ONE_MOVED_IN } else { 0 },
        "{} of {}:\n{}",
        faults.len(),
        vectors.len(),
        faults[..faults.len().min(40)].join("\n")
    );
    assert!(strayed > 0);
}

/// Wayline's own routes in a game whose cells are numbered from elsewhere.
fn moved_routes(count: u32) -> Vec<Vector> {
    let mut vectors = own_routes(count);
    for (vector, origin) in vectors
        .iter_mut()
        .zip([[-13, -9], [-700, 300], [5000, -20]].into_iter().cycle().flat_map(|origin| [origin; 4]))
    {
        vector.case.origin = Cell::from(origin);
    }
    vectors
}

#[test]
fn csharp_draws_and_eats_waylines_lines() {
    assert_agrees(Port::CSharp, "routes", &own_routes(case_count(1000)), true);
}

#[test]
fn csharp_mends_paths_as_the_library_does() {
    assert_agrees(Port::CSharp, "unruly", &unruly_paths(case_count(432)), false);
}

#[test]
fn csharp_draws_the_same_lines_anywhere() {
    assert_agrees(Port::CSharp, "moved", &moved_routes(case_count(1000)), true);
}

#[test]
#[ignore = "needs Godot"]
fn gdscript_draws_and_eats_waylines_lines() {
    assert_agrees(Port::GdScript, "routes", &own_routes(case_count(1000)), true);
}

#[test]
#[ignore = "needs Godot"]
fn gdscript_mends_paths_as_the_library_does() {
    assert_agrees(Port::GdScript, "unruly", &unruly_paths(case_count(432)), false);
}

#[test]
#[ignore = "needs Godot"]
fn gdscript_draws_the_same_lines_anywhere() {
    assert_agrees(Port::GdScript, "moved", &moved_routes(case_count(240)), true);
}
