//! No value that a scene may hold makes the device fail, or leaves a hole in the picture.

use wayline::internals::random::Random;
use wayline::internals::scene::{Control, PARAMETERS};

use super::rig::{GL, Setup, VULKAN, lock, pixels};
use crate::support::{case_count, seed};

/// Each key at each end of its range, or at each of its choices, and the smallest maps and lines.
fn extremes() -> Vec<String> {
    let keys = PARAMETERS.iter().filter(|parameter| !["export", "map"].contains(&parameter.section()));
    let settings = keys.flat_map(|parameter| {
        let values = match parameter.control {
            Control::Number | Control::Whole => {
                [parameter.meta.range.start(), parameter.meta.range.end()].map(f64::to_string).into()
            }
            Control::Switch => vec!["true".into(), "false".into()],
            Control::Choice(names) => names.iter().map(|&name| name.into()).collect(),
            _ => Vec::new(),
        };
        values.into_iter().map(|value: String| format!("{}={value}", parameter.key))
    });
    let typed = [
        "map.rows=['.']",
        "map.rows=['#']",
        "map.rows=['.#.'] route.start=[0,0] route.goal=[2,0]",
        "map.generator=empty map.size=[4096,1]",
        "map.generator=empty map.size=[1,4096]",
        "route.start=[2,2] route.goal=[2,2]",
        "route.points=[[3,3]]",
        "route.points=[[3,3],[3.000001,3]]",
        "route.points=[[-16384,-16384],[16384,16384]]",
        "ribbon.width_curve=[[0,0]]",
        "ribbon.width_curve=[[0.5,0],[0.5,16]]",
        "ribbon.width_curve=[['agent',0,0,1000],['agent+1000000',16,-1000,0],['goal-1000000',1,9,9]]",
        "route.points=[[3,3],[9,3],[3,3],[9,3]]",
        "ribbon.texture=arrow",
        "camera.center=[16384,-16384]",
    ];
    settings.chain(typed.map(String::from)).collect()
}

#[test]
fn extreme_values_draw_alone_and_together() {
    let extremes = extremes();
    let mut random = Random::new(seed());
    let mut mixed = Vec::new();
    for _ in 0..case_count(150) {
        let chosen: Vec<&str> =
            (0..8).map(|_| extremes[random.below(extremes.len() as u32) as usize].as_str()).collect();
        mixed.push(chosen.join(" "));
    }
    for (index, settings) in extremes.iter().chain(&mixed).enumerate() {
        let size = [[40, 30], [1, 1], [40, 30], [300, 1], [1, 300]][index % 5];
        let frame = Setup::demo(size).walked([0.0, 0.5, 0.999_999, 1.0][index % 4]).with(settings).frame();
        for renderer in [&VULKAN, &GL] {
            let picture =
                lock(renderer).capture(&frame).unwrap_or_else(|error| panic!("{settings}: {error}"));
            // Nothing on the stage is pure black, which is what a value that is not a number turns into.
            assert!(pixels(&picture).all(|(_, color)| color[3] == 255 && color[..3] != [0; 3]), "{settings}");
        }
    }
}

#[test]
fn a_size_past_the_limit_is_refused() {
    for size in [[8193, 1], [1, 8193], [0, 5]] {
        let error = lock(&VULKAN).capture(&Setup::demo(size).frame()).unwrap_err();
        assert!(error.to_string().contains("8192"), "{error}");
    }
}
