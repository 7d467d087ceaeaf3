//! A game's use of the library: load a tuned scene, route to a goal, and eat the line frame by frame.
//!
//! `cargo run --no-default-features --example guide_line [SCENE.toml]`

use wayline::guide::Planner;
use wayline::{Scene, Walk};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = match std::env::args_os().nth(1) {
        Some(path) => Scene::load(path.as_ref())?,
        None => Scene::default(),
    };
    // Keep the planner: after a change of `scene.route.goal`, it searches again without reloading the map.
    let mut planner = Planner::default();
    let line = planner.plan(&scene, None)?.line?;

    let mut walk = Walk::default();
    while !walk.has_arrived(&line) {
        walk.advance(&line, scene.agent.speed, 0.5);
        let (position, points_left) = (walk.pose(&line).position, line.remaining(walk.distance).count());
        println!("at {position:.2}, with {points_left} points left to draw");
    }
    Ok(())
}
