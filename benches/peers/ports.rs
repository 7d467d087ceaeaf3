//! A new 100-tile path in the C# core under Mono, and in the core of the add-on in real Godot.

#[allow(dead_code, reason = "the tests check the answers")]
#[path = "../../tests/suite/ports/vectors.rs"]
mod vectors;

use wayline::Guide;
use wayline::internals::random::Random;
use wayline::map::{Cell, Generator};

use vectors::{Answer, Case, Land, Port};

const TILES: f64 = 100.0;
/// What the Godot add-on gives to shaping in each frame.
const FRAME_MICROSECONDS: u32 = 2000;
const GROUNDS: [(&str, [bool; 2], &str); 4] = [
    ("walls", [false, false], ""),
    ("a margin of 1.5", [false, false], "curve.margin=1.5"),
    ("costs", [true, false], ""),
    ("costs and heights", [true, true], ""),
];

/// The first 100 tiles of a route on each of nine maps.
fn cases(kinds: [bool; 2], assignments: &str) -> Vec<Case> {
    let random = &mut Random::new(1);
    let mut case = |generator: Generator| {
        let land = Land::random(generator, Cell::new(111, 61), kinds, random);
        let scene = land.scene(assignments);
        let route = Guide::new(&scene).unwrap().route.filter(|route| route.length() > TILES)?;
        let mut length = 0.0;
        let steps = route.cells.array_windows().take_while(|[from, to]| {
            length += (to - from).as_dvec2().length();
            length < TILES
        });
        Some(Case::of_cells(land, scene, &route.cells[..steps.count() + 2]))
    };
    let generators = [Generator::Rooms, Generator::Scatter, Generator::Maze].repeat(3);
    generators
        .into_iter()
        .map(|generator| std::iter::repeat_with(|| case(generator)).flatten().next().unwrap())
        .collect()
}

pub fn run() {
    let mut names = Vec::new();
    let mut all = Vec::new();
    for shape in ["spline", "rounded", "flowing"] {
        for (ground, kinds, assignments) in GROUNDS {
            names.push(format!("{shape}, with {ground}"));
            all.extend(cases(kinds, &format!("curve.shape={shape} {assignments}")));
        }
    }
    let csharp = Port::CSharp.answer("timed", &all, 20, 0);
    let gdscript = Port::GdScript.answer("timed", &all, 5, FRAME_MICROSECONDS);
    let each = all.len() / names.len();
    println!("\n| Median, and most | C#, ms | GDScript, frames | Its longest frame, ms |\n|---|---|---|---|");
    for ((name, csharp), gdscript) in names.iter().zip(csharp.chunks(each)).zip(gdscript.chunks(each)) {
        let [usual, slowest] = median_and_most(csharp, |answer| answer.seconds * 1e3);
        let [frames, most_frames] = median_and_most(gdscript, |answer| answer.frames);
        let [_, longest] = median_and_most(gdscript, |answer| answer.longest_frame * 1e3);
        println!("| {name} | {usual:.2}, {slowest:.2} | {frames}, {most_frames} | {longest:.1} |");
    }
}

fn median_and_most(answers: &[Answer], measure: impl Fn(&Answer) -> f64) -> [f64; 2] {
    let mut values: Vec<f64> = answers.iter().map(measure).collect();
    values.sort_by(f64::total_cmp);
    [values[values.len() / 2], values[values.len() - 1]]
}
