//! Sampling a centripetal spline against `CatmullRomCurve3` of three.js under Node.

use std::process::{Command, Stdio};

use glam::{DVec2, dvec2};
use wayline::curve::{Line, Path, Spline};
use wayline::internals::random::Random;

use crate::{node_peers, timed};

const WAYPOINTS: usize = 1000;
const SPLINE: Spline = Spline { alpha: 0.5, smooth: 16 };
/// Enough for Node to compile its loop fully.
const ROUNDS: usize = 500;

/// Prints the time a point for the samples alone, which is the peer's work, and for a measured line.
pub fn run() {
    let random = &mut Random::new(1);
    let waypoints: Vec<DVec2> =
        (0..WAYPOINTS).map(|_| dvec2(random.between(0.0, 100.0), random.between(0.0, 100.0))).collect();
    let mut node = Command::new("node");
    node.arg(node_peers().join("curve.mjs")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().expect("Node is installed");
    let job = serde_json::json!({ "waypoints": waypoints, "smooth": SPLINE.smooth, "rounds": ROUNDS });
    serde_json::to_writer(node.stdin.take().unwrap(), &job).unwrap();
    let (theirs, expected): (f64, Vec<f64>) =
        serde_json::from_slice(&node.wait_with_output().unwrap().stdout).unwrap();

    let (samples, ours) = timed(ROUNDS, || Path::through(&waypoints, SPLINE).unwrap().sample());
    let (_, measured) = timed(ROUNDS, || Line::through(&waypoints, SPLINE).unwrap());
    assert_eq!(2 * samples.len(), expected.len());
    for (sample, expected) in samples.iter().zip(expected.chunks(2).map(DVec2::from_slice)) {
        assert!(sample.distance(expected) < 1e-9, "{sample} against {expected}");
    }
    let [theirs, ours, measured] =
        [theirs, ours, measured].map(|seconds| seconds * 1e9 / samples.len() as f64);
    println!("ns a point: three.js {theirs:.2}, Wayline {ours:.2}, or {measured:.2} with arc lengths");
    println!("curve: {:.1} x three.js", theirs / ours);
}
