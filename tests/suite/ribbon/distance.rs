//! Keys in tiles, and the reach, as they are drawn.

use proptest::prelude::*;
use wayline::internals::style::Keys;

use super::*;
use crate::frames::rig::differing;
use crate::key_positions::positions;

#[test]
fn a_fade_in_tiles_is_exact_at_the_end_of_a_very_long_line() {
    let laps = (0..60).map(|lap| (f64::from(lap % 2) * 16_000.0 - 8000.0, 100.0));
    let points: Vec<_> = laps.chain([(-20.0, 100.0), (-20.0, 0.0), (10.0, 0.0)]).collect();
    let keys = "ribbon.opacity=[['agent',0],['agent+2',1],['goal-1',1],['goal',0]]";
    let mut frame = white_ribbon(&points).with(keys).frame();
    frame.ribbons[0].eaten = frame.ribbons[0].line.length() - 8.0;
    let picture = draw(&frame);
    for (x, opacity) in [(2.5, 0.2625), (3.5, 0.7625), (6.0, 1.0), (9.25, 0.725), (9.75, 0.225)] {
        assert_near(picture.at(x, 0.0)[3].into(), 255.0 * opacity, 1.0);
    }
}

#[test]
fn nothing_of_the_line_shows_on_the_stage_past_its_reach() {
    let styles = [
        "ribbon.glow=1",
        "ribbon.caps=arrow ribbon.pattern=dashes",
        "ribbon.draw=strip ribbon.wireframe=true",
    ];
    for style in styles {
        let mut setup =
            white_ribbon(&TEN_TILES).walked(0.1).with("map.generator=empty ribbon.reach=4").with(style);
        setup.shot.only_ribbon = false;
        let mut frame = setup.frame();
        let with_line = draw(&frame);
        frame.ribbons.clear();
        let without = draw(&frame);
        assert!(differing(&with_line, &without, 8) > 500, "{style}");
        for (at, _) in with_line.coverage().filter(|(at, _)| at.x > 6.0) {
            assert_eq!(with_line.at(at.x, at.y), without.at(at.x, at.y), "{style} at {at}");
        }
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_reach_ends_softly_in_both_ways_of_drawing(
        reach in 1.0..14.0f64, walked in 0.0..0.5, smooth in 2..9u32, draw_mode in prop::sample::select(&DRAW_MODES),
    ) {
        let settings = format!("ribbon.reach={reach} curve.smooth={smooth} {draw_mode}");
        let picture = white_ribbon(&TEN_TILES).walked(walked).with(&settings).draw();
        let soft_end = f64::min(reach / 3.0, 3.0);
        for (at, opacity) in picture.coverage().filter(|(at, _)| at.y.abs() < 0.4 && at.x < 9.9) {
            let ahead = at.x - 10.0 * walked;
            let faded = ((ahead - reach) / soft_end + 1.0).clamp(0.0, 1.0);
            if ahead > 0.1 {
                assert_near(opacity, 1.0 - 3.0 * faded.powi(2) + 2.0 * faded.powi(3), 0.006);
            }
        }
    }

    #[test]
    fn the_shader_places_keys_as_the_editors_and_exports_do(
        opacity in prop::collection::vec((positions(), 0.3..1.0), 1..6), walked in 0.0..0.8, refit: bool,
    ) {
        let mut setup = white_ribbon(&TEN_TILES).walked(walked).with(&format!(
            "ribbon.refit={refit} ribbon.width_curve=[['agent',0.6,0,1],['agent+3',1.2,0,0],['goal',0.8]]"
        ));
        setup.scene.ribbon.opacity = Keys::new(opacity);
        let picture = setup.draw();
        let style = setup.scene.ribbon.along(10.0, 10.0 * walked);
        for x in (1..40).map(|step| f64::from(step) / 4.0).filter(|&x| x > 10.0 * walked) {
            let distance = x + 0.5 / TILE_PX;
            let opacity = style.opacity_at(distance);
            assert_near(picture.at(x, 0.0)[3].into(), 255.0 * opacity, 1.5);
            // Where the agent's key has pushed the goal's, the width steps.
            if 10.0 * walked + 3.0 < 9.0 {
                assert_near(picture.width_at(x) / opacity, style.width_at(distance), 0.015);
            }
        }
    }
}
