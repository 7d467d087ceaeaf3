//! Saving over scenes that people have written, and reading those of earlier formats.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use wayline::internals::input::Input;
use wayline::internals::random::Random;
use wayline::internals::scene::{Draft, PARAMETERS, SceneText};
use wayline::{Guide, Scene, export};

use crate::scenes::random_value;
use crate::support::seeded;

const BY_HAND: &str = r#"# Our guide line.
format = 2   # do not change

[ribbon]     # the art director's
colors = [
    [0, 'red'],      # the start
    [1, '#00F'],     # the goal
]
align   = 'GROUND'

[curve]
# Tried 0.3 and hated it.
alpha = 0.50   # centripetal
smooth = 0x10

[route]
goal = [8, 2]  # the shop
"#;

/// `text` after a scene that is read from it has been changed by `assignments` and saved over it.
fn saved_over(text: &str, assignments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    fs::write(&path, text).unwrap();
    let mut scene = Scene::load(&path).unwrap();
    for assignment in assignments {
        scene.assign(assignment).unwrap();
    }
    scene.save(&path).unwrap();
    assert_eq!(Scene::load(&path).unwrap(), scene);
    fs::read_to_string(&path).unwrap()
}

#[test]
fn comments_order_and_spelling_survive_a_save() {
    assert_eq!(saved_over(BY_HAND, &[]), BY_HAND);
    assert_eq!(saved_over(BY_HAND, &["curve.alpha=0.25"]), BY_HAND.replace("0.50 ", "0.25 "));
    assert_eq!(saved_over(BY_HAND, &["curve.height=1"]), BY_HAND.replace("0x10\n", "0x10\nheight = 1.0\n"));
    let windows = BY_HAND.replace('\n', "\r\n");
    assert_eq!(saved_over(&windows, &["route.goal=[9,2]"]), windows.replace("[8, 2]", "[9, 2]"));

    let by_hand = "format = 2\nmap.file = './a.txt'\ncurve = { smooth = 5 } # few\n";
    assert_eq!(saved_over(by_hand, &["curve.smooth=6"]), by_hand.replace('5', "6"));
}

#[test]
fn a_comment_outlives_its_key_or_its_item() {
    let saved = saved_over(BY_HAND, &["route.goal=", "ribbon.colors=[[0,'red']]"]);
    assert!(
        ["# the shop", "# the start", "# the goal"].iter().all(|comment| saved.contains(comment)),
        "{saved}"
    );
}

#[test]
fn a_scene_of_format_1_is_saved_as_format_2() {
    // The defaults that have changed are now stated.
    let fade = "\n[ribbon]\nopacity = [[0.0, 0.0], [0.02, 1.0], [0.98, 1.0], [1.0, 0.0]]\ntexture_mode = \"stretch\"\n";
    assert_eq!(
        saved_over("# Mine.\n[curve]\nalpha = 0.3\n", &[]),
        format!("format = 2\n\n# Mine.\n[curve]\nalpha = 0.3\n{fade}")
    );
    assert_eq!(saved_over("format = 1 # old\n", &[]), format!("format = 2 # old\n{fade}"));
}

#[test]
fn side_a_holds_tuning_only() {
    let read = SceneText::parse("curve.alpha = 1\n[side_a.curve]\nsmooth = 3").unwrap().draft;
    assert_eq!(read.scene_a().map(|scene| (scene.curve.alpha, scene.curve.smooth)), Some((0.5, 3)));
    let error = SceneText::parse("[side_a.route]\ngoal = [1, 1]").unwrap_err().to_string();
    assert!(error.contains("line 2") && error.contains("share route.goal"), "{error}");
}

/// Each `.csv` is what the first release exported from the scene beside it. They are never made anew.
#[test]
fn scenes_and_screenshots_of_format_1_keep_their_line_and_ribbon() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-1");
    let folder = tempfile::tempdir().unwrap();
    let exported = |scene: &Scene| {
        export::write(&folder.path().join("line.csv"), scene, &Guide::new(scene).unwrap()).unwrap();
        fs::read_to_string(folder.path().join("line.csv")).unwrap()
    };
    for (input, expected) in [
        ("demo.toml", "demo.csv"),
        ("automatic-ends.toml", "automatic-ends.csv"),
        ("wide-clearance.toml", "wide-clearance.csv"),
        ("unity-look.toml", "unity-look.csv"),
        ("../format-1.png", "every-key.csv"),
    ] {
        let Input { scene, notices, .. } = Input::open(Some(&frozen.join(input)), &[]).unwrap();
        let is_wide = scene.curve.clearance >= 0.5;
        let saved_again = Scene::parse(&scene.to_toml()).unwrap();
        for scene in [scene, saved_again] {
            assert!(exported(&scene) == fs::read_to_string(frozen.join(expected)).unwrap(), "{input}");
        }
        assert_eq!(notices.len(), usize::from(is_wide), "{input}");
    }
}

#[test]
fn a_scene_of_format_1_does_not_keep_ends_that_its_clearance_had_confined() {
    let old = SceneText::parse("map.generator = 'maze'\ncurve.clearance = 0.5").unwrap();
    let guide = Guide::new(&old.draft.scene).unwrap();
    assert_eq!(
        guide.world.ends(),
        Guide::new(&Scene::parse("map.generator = 'maze'").unwrap()).unwrap().world.ends()
    );
    assert!(guide.line.is_err() && old.notices.len() == 1);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_series_of_saves_says_the_last_draft_and_keeps_every_comment(seed: u64) {
        let random = &mut Random::new(seed);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scene.toml");
        let mut text = BY_HAND.to_owned();
        let mut draft = SceneText::parse(&text).unwrap().draft;
        for _ in 0..4 {
            for row in PARAMETERS.iter().filter(|row| !["map.file", "map.cost_file", "map.height_file", "stage.backdrop"].contains(&row.key)) {
                match random.below(6) {
                    0 => draft.scene.assign(&format!("{}=", row.key)).unwrap(),
                    1 => draft.scene.assign(&format!("{}={}", row.key, random_value(row, random))).unwrap(),
                    _ => {}
                }
            }
            text = draft.save(&path, Some(&text)).unwrap();
            prop_assert_eq!(&SceneText::read(&path).unwrap().draft, &draft, "{}", text);
            for comment in BY_HAND.lines().filter_map(|line| Some(&line[line.find("# ")?..])) {
                prop_assert_eq!(text.matches(comment).count(), 1, "{}", text);
            }
            draft = if random.below(3) == 0 { draft.scene.into() } else { Draft::comparing(draft.scene.clone(), &draft.scene) };
        }
    }
}
