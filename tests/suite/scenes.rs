//! Scene files, `--set`, and the table behind both.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use wayline::glam::{dvec2, ivec2};
use wayline::internals::random::Random;
use wayline::internals::scene::{Change, Control, Group, PARAMETERS, Parameter, keys_page, points};
use wayline::internals::scene::{EXAMPLES, LOOKS};
use wayline::internals::style::{Align, Rgb};
use wayline::map::Grid;
use wayline::scene::Points;
use wayline::{Guide, Scene};

use crate::support::seeded;

/// A valid value for `row` as it would be typed, often at an end of its range.
pub fn random_value(row: &Parameter, random: &mut Random) -> String {
    let (low, high) = (*row.meta.range.start(), *row.meta.range.end());
    let number = |random: &mut Random| match random.below(8) {
        0 => low,
        1 => high,
        _ => random.between(row.meta.slider.start().max(-40.0), row.meta.slider.end().min(40.0)),
    };
    let cell = |random: &mut Random| format!("[{}, {}]", 1 + random.below(30), 1 + random.below(18));
    let color = |random: &mut Random| format!("\"#{:06x}\"", random.below(1 << 24));
    let list = |random: &mut Random, item: &dyn Fn(&mut Random) -> String| {
        format!("[{}]", (0..=random.below(4)).map(|_| item(random)).collect::<Vec<_>>().join(", "))
    };
    let t = |random: &mut Random| match random.below(9) {
        6 => format!("'start+{}'", random.between(0.0, 9.0)),
        7 => format!("'agent+{}'", random.below(20)),
        8 => format!("'goal-{}'", random.below(3)),
        fifths => (f64::from(fifths) / 5.0).to_string(),
    };
    match (row.control, row.key) {
        (Control::Number, _) => format!("{:?}", number(random)),
        (Control::Whole, _) => number(random).round().to_string(),
        (Control::Switch, _) => (random.below(2) == 0).to_string(),
        (Control::Choice(names), _) => names[random.below(names.len() as u32) as usize].to_owned(),
        (Control::Color, _) => color(random),
        (_, "map.rows") => {
            list(random, &|random| format!("\"..{}..\"", ["#.", "..", ".#"][random.below(3) as usize]))
        }
        (_, "map.file" | "map.layer" | "map.passable" | "map.level") => "'a \"name\" \u{e9}'".into(),
        (_, "stage.backdrop" | "stage.hidden_layers" | "stage.floor_layers" | "stage.overhead_layers") => {
            "'a name'".into()
        }
        (_, "stage.backdrop_corners") => format!("[{}, {}]", cell(random), cell(random)),
        (_, "map.cost_file" | "map.height_file") => "'cells.csv'".into(),
        (_, "map.costs" | "map.heights") => format!("{{ road = 0.5, 'a \"name\"' = {:?} }}", number(random)),
        (_, "map.painted_costs" | "map.painted_heights") => list(random, &|random| {
            format!("[{}, {}, 20, {:?}]", random.below(20), random.below(18), number(random))
        }),
        (_, "curve.look_smooth") => "[9, 4]".into(),
        (_, "output.size") => cell(random),
        (_, "output.shots") => format!(
            "{{ gate = {{ view = 'track', progress = {:?} }}, 'a, \"b\"' = {{ center = {}, fov = 70 }}, c = {{}} }}",
            random.between(0.0, 1.0),
            cell(random)
        ),
        (_, "map.values") => "[1, 7]".into(),
        (_, "map.size" | "map.origin" | "route.start" | "route.goal" | "export.origin_cell") => cell(random),
        (_, "map.painted" | "map.erased" | "route.via") => list(random, &cell),
        (_, "route.points") => {
            list(random, &|random| format!("[{:?}, {:?}]", number(random), number(random)))
        }
        (_, "camera.center") => format!("[{:?}, {:?}]", number(random), number(random)),
        (_, "export.origin") => format!("[{:?}, 0, {:?}]", number(random), number(random)),
        (_, "ribbon.texture") => "arrow".into(),
        (_, "ribbon.colors") => list(random, &|random| format!("[{}, {}]", t(random), color(random))),
        (_, "ribbon.opacity") => list(random, &|random| format!("[{}, {:?}]", t(random), number(random))),
        (_, "ribbon.width_curve") => list(random, &|random| {
            format!("[{}, {:?}{}]", t(random), number(random), ["", ", -3, 1000"][random.below(2) as usize])
        }),
        (_, key) => panic!("no values are made for {key}"),
    }
}

fn refusal(text: &str) -> String {
    Scene::parse(text).unwrap_err().in_file(Path::new("s.toml")).to_string()
}

#[test]
fn the_defaults_are_the_documented_ones() {
    let stated = "route = { via = [], diagonals = true, waypoints = 'taut' }
        curve = { alpha = 0.5, smooth = 16, height = 0.2, clearance = 0.25, avoid_walls = true }
        ribbon = { width = 0.4, align = 'camera', draw = 'clean', pattern = 'solid', caps = 'round' }
        agent.speed = 4
        camera.view = 'orbit'
        format = 2";
    assert_eq!(Scene::parse(stated).unwrap(), Scene::default());
    assert_eq!(Scene::default().to_toml(), "format = 2\n");
}

#[test]
fn a_fault_names_the_file_the_place_and_the_cause() {
    for (text, message) in [
        (
            "[curve]\n\n  alhpa = 1",
            "s.toml, line 3, column 3: unknown key curve.alhpa; did you mean curve.alpha?",
        ),
        ("smooth = 4", "line 1, column 1: unknown key smooth; did you mean curve.smooth?"),
        ("[ribbon]\ncolours = []", "did you mean ribbon.colors?"),
        ("[curve]\nalpha = 1.5", "line 2, column 1: curve.alpha must be a number from 0 to 1, not 1.5"),
        ("curve.alpha = nan", "curve.alpha must be a finite number, not nan"),
        ("curve.height = inf", "curve.height must be a finite number"),
        ("curve.smooth = 2.5", "curve.smooth must be a whole number from 2 to 64"),
        ("curve.smooth = 1", "curve.smooth must be a whole number from 2 to 64"),
        ("route.start = [1]", "route.start must be [x, y], not [1]"),
        ("route.points = [[0, 0], [1, nan]]", "route.points item 2 must be a finite number"),
        ("ribbon.align = 'up'", "ribbon.align must be one of camera, ground"),
        ("ribbon.colors = [[0, '#12']]", "ribbon.colors key 1 must be a colour"),
        (
            "ribbon.opacity = [[2, 1]]",
            "ribbon.opacity key 1 has a position that must be a fraction from 0 to 1",
        ),
        ("ribbon.opacity = []", "a list of 1 to 32 keys"),
        ("map.rows = ['...', '..']", "map.rows is wrong in row 2"),
        ("map.size = [4097, 1]", "4096"),
        ("[map]\nrows = ['.']\nfile = 'a.map'", "both give the map"),
        ("[curve]\nalpha = ", "s.toml, line 2"),
        ("format = 3\nwarp = 9", "format 3, which needs a newer Wayline"),
    ] {
        assert!(refusal(text).contains(message), "{text:?} gave {:?}", refusal(text));
    }
}

#[test]
fn set_takes_toml_bare_words_and_nothing() {
    let mut scene = Scene::default();
    for assignment in [
        "curve.alpha=.25",
        " route.start = [3,4]",
        "ribbon.align=Ground",
        "ribbon.outline_color=#0a0B0c",
        "map.level=2",
    ] {
        scene.assign(assignment).unwrap();
    }
    assert_eq!(
        (scene.curve.alpha, scene.route.start, scene.ribbon.align),
        (0.25, Some(ivec2(3, 4)), Align::Ground)
    );
    assert_eq!((scene.ribbon.outline_color, scene.map.level.as_deref()), (Rgb([10, 11, 12]), Some("2")));
    for assignment in ["map.rows=['..']", "map.generator=maze", "route.start="] {
        scene.assign(assignment).unwrap();
    }
    assert_eq!((&scene.map.rows, scene.route.start), (&None, None));
    let before = scene.clone();
    for wrong in ["curve.alpha", "curve.alpha=NaN", "look=plaid", "format=3"] {
        assert!(scene.assign(wrong).is_err() && scene == before, "{wrong}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let clean = "[map]\nrows = ['.#.', '...']\n\n[ribbon]\nalign = 'ground'\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace("ground", "GROUND").into_bytes(),
        utf16,
    ] {
        fs::write(folder.path().join("A.TOML"), bytes).unwrap();
        assert_eq!(Scene::load(&folder.path().join("A.TOML")).unwrap(), Scene::parse(clean).unwrap());
    }
}

#[test]
fn saving_elsewhere_keeps_the_level_and_spares_newer_scenes() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("a")).unwrap();
    fs::create_dir(at("b")).unwrap();
    fs::write(at("a/level.txt"), ".#.\n...").unwrap();
    fs::write(at("a/scene.toml"), "map.file = 'level.txt'").unwrap();
    let scene = Scene::load(&at("a/scene.toml")).unwrap();
    scene.save(&at("b/copy.toml")).unwrap();
    assert!(fs::read_to_string(at("b/copy.toml")).unwrap().contains("\"../a/level.txt\""));
    assert_eq!(Guide::new(&Scene::load(&at("b/copy.toml")).unwrap()).unwrap().world.walls.wall_count(), 1);

    fs::write(at("new.toml"), "format = 3").unwrap();
    assert!(scene.save(&at("new.toml")).unwrap_err().to_string().contains("newer Wayline"));
    assert_eq!(fs::read_to_string(at("new.toml")).unwrap(), "format = 3");
}

#[test]
fn painting_lies_on_top_of_a_level_file_and_undoing_it_leaves_nothing() {
    let mut base = Grid::new(4, 1).unwrap();
    base.set_wall(ivec2(0, 0), true);
    let untouched = Scene::parse("map.file = 'a.txt'").unwrap().map;
    let mut map = untouched.clone();
    map.paint(&base, [ivec2(0, 0), ivec2(2, 0), ivec2(9, 0)], true);
    map.paint(&base, [ivec2(0, 0), ivec2(1, 0)], false);
    let cells = |cells: &wayline::map::Cells| cells.iter().collect::<Vec<_>>();
    assert_eq!((cells(&map.painted), cells(&map.erased)), (vec![ivec2(2, 0)], vec![ivec2(0, 0)]));
    map.paint(&base, [ivec2(0, 0)], true);
    map.paint(&base, [ivec2(2, 0)], false);
    assert_eq!(map, untouched);
}

#[test]
fn painted_cells_are_saved_as_runs() {
    let scene = Scene::parse("map.painted = [[3, 1], [1, 1, 2], [5, 1], [0, 2, 4095]]").unwrap();
    assert!(scene.to_toml().contains("painted = [[1, 1, 3], [5, 1], [0, 2, 4095]]"));
    assert!(refusal("map.painted = [[3, 1, 2]]").contains("[x, y, last x]"));
}

#[test]
fn looks_differ_and_replace_each_other_whole() {
    let ribbons: Vec<_> = LOOKS.iter().map(|look| look.applied_to(&Scene::default()).ribbon).collect();
    assert!(
        ribbons.len() >= 6 && (1..ribbons.len()).all(|index| !ribbons[..index].contains(&ribbons[index]))
    );
    assert_eq!(LOOKS[0].applied_to(&LOOKS[2].applied_to(&Scene::default())), Scene::default());
    assert!(LOOKS.iter().chain(EXAMPLES).all(|asset| asset.description().ends_with('.')));
}

#[test]
fn a_look_that_sets_the_smooth_gives_the_users_own_back() {
    for (assignments, smooth) in [
        ("curve.smooth=8 look=unity", 4),
        ("curve.smooth=8 look=unity look=neon", 8),
        ("curve.smooth=8 look=unity ribbon.width=1 look=unity look=neon", 8),
        ("curve.smooth=8 look=unity curve.smooth=5 look=neon", 5),
        ("curve.smooth=4 look=unity look=neon", 4),
        ("look=unity look=neon", 16),
    ] {
        // Saved and opened again after each step.
        let mut scene = Scene::default();
        for assignment in assignments.split(' ') {
            scene.assign(assignment).unwrap();
            scene = Scene::parse(&scene.to_toml()).unwrap();
        }
        assert_eq!(scene.curve.smooth, smooth, "{assignments}");
    }
}

#[test]
fn the_page_of_keys_is_the_table() {
    assert!(
        include_str!("../../docs/scene-keys.md") == keys_page(),
        "run: wayline keys > docs/scene-keys.md"
    );
}

#[test]
fn pasted_points_come_in_many_forms() {
    for text in [
        "1.5,2\n3,-4",
        "\u{feff}x,y\r\n1.5,2\r\n\r\n3,-4\r\n",
        "My path\n1,5;2\n;\n3;-4",
        "id\tY\tX\n7\t2\t1.5\n8\t-4\t3",
        "1.5 0.2 2\n3 0.2 -4",
        "1.5, 2, 0\n3, -4, 0",
        "[[1.5, 2], [3, -4]]",
        r#"{"waypoints": [{"X": 1.5, "y": 9, "z": 2}, {"x": 3, "y": 8, "z": -4}]}"#,
        "[12:00:01] corner 0: (1.50, 0.08, 2.00)\nUnityEngine.Debug:Log (object)\n[12:00:02] corner 1: (3.00, 0.08, -4.00)",
        "new Vector3(1.5f, 0f, 2f), new Vector3(3f, 0f, -4f)",
        "(1,50, 0,00, 2,00)\n(3,00, 0,00, -4,00)",
        "X=1.5 Y=2 Z=90\nX=3 Y=-4 Z=90",
    ] {
        assert_eq!(
            points::parse(text, None).map(|(points, _)| points.to_vec()),
            Ok(vec![dvec2(1.5, 2.0), dvec2(3.0, -4.0)]),
            "{text:?}"
        );
    }
    assert_eq!(
        points::parse("1 2 3", Some(points::Up::Z)),
        Ok((Points::with_heights([(dvec2(1.0, 2.0), 3.0)]), Some(points::Up::Z)))
    );
    for (text, cause) in [
        ("", "no points"),
        ("1,2\n3,x", "two or three"),
        ("1,2\n3,4,5", "3 numbers"),
        ("1,2\nnan,1", "finite"),
        ("{}", "JSON"),
    ] {
        assert!(points::parse(text, None).unwrap_err().cause.contains(cause), "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_key_survives_saving_and_is_listed_as_changed(seed: u64) {
        let (random, mut scene) = (&mut Random::new(seed), Scene::default());
        for row in PARAMETERS {
            if random.below(3) > 0 {
                scene.assign(&format!("{}={}", row.key, random_value(row, random))).unwrap();
            }
        }
        prop_assert_eq!(&Scene::parse(&scene.to_toml()).unwrap(), &scene);
        let mut rebuilt = Scene::default();
        for change in Change::list(&Scene::default(), &scene) {
            rebuilt.assign(&format!("{}={}", change.key, change.new.unwrap())).unwrap();
        }
        prop_assert_eq!(Change::list(&rebuilt, &scene), []);
        let differs = |row: &&Parameter| row.meta.group != Group::Automatic && row.differs(&rebuilt, &scene);
        prop_assert!(!PARAMETERS.iter().any(|row| differs(&row)));
    }
}
