//! Colour, opacity and width keys that are placed in tiles.

use proptest::prelude::*;
use wayline::internals::scene::LOOKS;
use wayline::scene::{Anchor, Blend, Draw, Keys, Position, RibbonSettings};
use wayline::{Guide, Scene};

use crate::maps_support::scene;
use crate::support::{data, seeded};

/// The distance of each opacity key on a line of `length`.
fn distances(ribbon: &RibbonSettings, length: f64, eaten: f64) -> Vec<f64> {
    let style = ribbon.along(length, eaten);
    style.opacity.iter().map(|key| (style.distance_at(key.t) * 1e6).round() / 1e6).collect()
}

fn with_keys_at(positions: &str) -> RibbonSettings {
    let keys: Vec<String> = positions.split(' ').map(|at| format!("[{at},1]")).collect();
    scene(&format!("ribbon.opacity=[{}]", keys.join(","))).ribbon
}

#[test]
fn a_position_is_spelled_loosely_and_saved_one_way() {
    let text = "format = 2\nribbon.opacity = [['Goal - 2', 1], [0.5, 1], [' agent +.5', 1], ['start-0', 0]]";
    let scene = Scene::parse(text).unwrap();
    let saved = scene.to_toml();
    assert!(
        saved.contains(r#"[["start", 0.0], ["agent+0.5", 1.0], [0.5, 1.0], ["goal-2", 1.0]]"#),
        "{saved}"
    );
    assert_eq!(Scene::parse(&saved).unwrap(), scene);
}

#[test]
fn a_wrong_position_is_refused_with_the_right_spelling() {
    let form = r#"a fraction from 0 to 1, or tiles as in "start+1""#;
    for (at, message) in [
        ("15", form),
        ("'end-1'", form),
        ("'start 1'", form),
        ("'start+1m'", form),
        ("'start+-1'", form),
        ("'start+nan'", form),
        ("true", form),
        ("'goal+1'", r#"before the goal, as in "goal-1""#),
        ("'agent-1'", "after the start or the agent"),
        ("'agent+1e999'", "at most 1000000 tiles"),
    ] {
        let error =
            Scene::default().assign(&format!("ribbon.opacity=[[0,1],[{at},1]]")).unwrap_err().to_string();
        assert!(
            error.starts_with("ribbon.opacity key 2 has a position") && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn keys_that_would_cross_make_room_for_each_other() {
    for (positions, length, eaten, expected) in [
        ("'start' 'start+3' 'goal-1' 'goal'", 100.0, 50.0, &[0.0, 3.0, 99.0, 100.0][..]),
        // Distances from both ends shrink in proportion.
        ("'start' 'start+3' 'goal-1' 'goal'", 2.0, 0.0, &[0.0, 1.5, 1.5, 2.0]),
        ("0 'start+5' 1", 2.0, 0.0, &[0.0, 2.0, 2.0]),
        // With nothing at the other end, they run off the line.
        ("0 'start+5'", 2.0, 0.0, &[0.0, 5.0]),
        ("'goal-5' 1", 2.0, 0.0, &[-3.0, 2.0]),
        // A fraction gives way.
        ("'start+4' 0.1 0.9 'goal-3'", 10.0, 0.0, &[4.0, 4.0, 7.0, 7.0]),
        // The agent's keys leave earlier ones behind, and push on later ones.
        ("0 'agent+2' 0.5 1", 10.0, 1.0, &[0.0, 3.0, 5.0, 10.0]),
        ("0 'agent+2' 0.5 1", 10.0, 9.0, &[0.0, 11.0, 11.0, 11.0]),
    ] {
        assert_eq!(distances(&with_keys_at(positions), length, eaten), expected, "{positions} on {length}");
    }
}

#[test]
fn with_refit_the_line_starts_at_the_agent() {
    let ribbon = RibbonSettings { refit: true, ..with_keys_at("'start+1' 'agent+2' 0.5 'goal-1'") };
    assert_eq!(distances(&ribbon, 30.0, 10.0), [11.0, 12.0, 20.0, 29.0]);
}

#[test]
fn a_curved_width_between_distances_has_one_shape_on_every_line() {
    let ribbon = scene("ribbon.width=1 ribbon.width_curve=[['agent',0,0,3],['agent+4',1,0,0]]").ribbon;
    for (length, eaten) in [(3.0, 0.0), (50.0, 20.0), (5000.0, 4000.0)] {
        // That Hermite piece is 1 - (1 - x)^3.
        assert!((ribbon.along(length, eaten).width_at(eaten + 2.0) - 0.875).abs() < 1e-9, "{length}");
    }
}

#[test]
fn a_scene_of_format_1_keeps_its_fade_of_a_fiftieth() {
    for text in ["", "format = 1"] {
        let old = Scene::parse(text).unwrap();
        assert_eq!(distances(&old.ribbon, 1000.0, 0.0), [0.0, 20.0, 980.0, 1000.0]);
        assert_eq!(Scene::parse(&old.to_toml()).unwrap().ribbon, old.ribbon);
    }
}

/// The tiles of a line with samples at `distances` that have less than half of the full strength or no width.
fn hidden_tiles(ribbon: &RibbonSettings, distances: &[f64]) -> f64 {
    const STEPS: u32 = 64;
    let style = ribbon.along(distances[distances.len() - 1], 0.0);
    let strength = |distance: f64| {
        let brightness = style.color_at(distance).into_iter().fold(0.0, f32::max);
        let light = if ribbon.blend == Blend::Additive { brightness.into() } else { 1.0 };
        style.opacity_at(distance) * light * f64::from(style.width_at(distance) > 0.0)
    };
    let mut hidden = 0.0;
    for &[from, to] in distances.array_windows() {
        for share in (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS)) {
            let shown = match ribbon.draw {
                Draw::Clean => strength(from + (to - from) * share),
                Draw::Strip => strength(from) + (strength(to) - strength(from)) * share,
            };
            hidden += f64::from(shown < 0.5) * (to - from) / f64::from(STEPS);
        }
    }
    hidden
}

#[test]
#[ignore = "needs WAYLINE_DATA"]
fn no_look_hides_more_than_a_tile_and_a_half_of_a_long_maze() {
    let mut maze = Scene::default();
    maze.map.file = Some(data("movingai/maze512-1-0.map"));
    for look in LOOKS {
        let scene = look.applied_to(&maze);
        let line = Guide::new(&scene).unwrap().line.unwrap();
        assert!(line.length() > 4000.0);
        assert!(hidden_tiles(&scene.ribbon, line.distances()) <= 1.5, "{}", look.name);
    }
}

pub fn positions() -> impl Strategy<Value = Position> {
    let anchors = prop::sample::select(&[Anchor::Start, Anchor::Agent, Anchor::Goal]);
    prop_oneof![
        (0..=8u32).prop_map(|eighths| Position::from(f64::from(eighths) / 8.0)),
        (anchors, 0.0..4.0).prop_map(|(anchor, tiles)| Position::new(anchor, tiles)),
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_look_hides_more_than_a_tile_and_a_half_of_any_line(power in -2.0..4.0, segments in 1..40u32) {
        let length = 10f64.powf(power);
        let distances: Vec<f64> = (0..=segments).map(|index| length * f64::from(index) / f64::from(segments)).collect();
        for look in LOOKS {
            let ribbon = look.scene().ribbon;
            prop_assert!(hidden_tiles(&ribbon, &distances) <= 1.5, "{}", look.name);
            prop_assert!(ribbon.along(length, 0.0).opacity_at(length / 2.0) > 0.8, "{}", look.name);
        }
    }

    #[test]
    fn keys_are_where_they_say_unless_they_would_cross(
        positions in prop::collection::vec(positions(), 1..6), length in 0.1..40.0, walked in 0.0..1.0,
    ) {
        let opacity = Keys::new(positions.into_iter().map(|at| (at, 1.0)));
        let ribbon = RibbonSettings { opacity, ..RibbonSettings::default() };
        let eaten = walked * length;
        let said = |at: Position| match at.anchor {
            Anchor::Fraction => at.amount * length,
            Anchor::Start => at.amount,
            Anchor::Agent => eaten + at.amount,
            Anchor::Goal => length - at.amount,
        };
        let stated: Vec<f64> = ribbon.opacity.iter().map(|key| said(key.at)).collect();
        let placed = distances(&ribbon, length, eaten);
        prop_assert!(placed.is_sorted());
        for (index, key) in ribbon.opacity.iter().enumerate() {
            if stated.is_sorted() || key.at.anchor == Anchor::Agent {
                prop_assert!((placed[index] - stated[index]).abs() < 1e-5, "{placed:?} {stated:?}");
            }
        }
        // No key jumps as the agent walks, or as the goal moves.
        for (before, after) in placed.iter().zip(distances(&ribbon, length + 0.001, eaten + 0.001)) {
            prop_assert!((before - after).abs() < 0.0011);
        }
    }
}
