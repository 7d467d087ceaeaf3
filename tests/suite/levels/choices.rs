//! Questions, tick boxes and explanations.

use proptest::prelude::*;
use wayline::level::{ItemKind, Level, LevelError, Selection};
use wayline::map::Cell;

use super::tiled::{SOLID_TILE_5, row, tiles, tmx};
use super::{Files, layer, question};
use crate::support::seeded;

const TILESET: &str = "<tileset firstgid='1' name='t'>
    <tile id='1'><properties><property name='collides' value='true'/></properties></tile>
    <tile id='2'><properties><property name='collides' value='false'/></properties></tile>
    <tile id='3' type='water'/><tile id='4' type='wall'/></tileset>";

/// A map of 4 x 3 cells with layers and objects of every kind of name.
fn any_level() -> impl Strategy<Value = String> {
    const NAMES: &[&str] = &[
        "Ground",
        "Walls",
        "Collision",
        "Water",
        "Bridge",
        "Above",
        "Stuff",
        "it&apos;s \\ &quot;odd&quot;",
    ];
    let tile_layer = (
        prop::sample::select(NAMES),
        prop::collection::vec(prop::sample::select(&[0, 0, 0, 1, 2, 3, 4, 5]), 12),
    )
        .prop_map(|(name, gids)| tiles(name, &gids.iter().map(i32::to_string).collect::<Vec<_>>().join(",")));
    let object = (prop::sample::select(&["", "wall", "tree", "door", "player"]), 0..4, 0..3).prop_map(
        |(name, x, y)| {
            format!("<object name='{name}' x='{}' y='{}' width='10' height='10'/>", x * 10, y * 10)
        },
    );
    let object_layer =
        (prop::sample::select(NAMES), prop::collection::vec(object, 1..4)).prop_map(|(name, objects)| {
            format!("<objectgroup name=\"{name}\">{}</objectgroup>", objects.concat())
        });
    prop::collection::vec(prop_oneof![3 => tile_layer, 1 => object_layer], 1..4)
        .prop_map(|layers| tmx(4, 3, &format!("{TILESET}{}", layers.concat())))
}

fn found_or_answered(files: &Files) -> Level {
    match files.read(&Selection::default()) {
        Err(LevelError::Ambiguous(question)) => files.read(&question.answers[0].selection).unwrap(),
        other => other.unwrap(),
    }
}

/// The names in `key=value`, read as the command line reads them.
fn names_in(assignment: &str) -> Vec<String> {
    let value = assignment.split_once('=').unwrap().1;
    match value.parse::<toml::Value>() {
        Ok(toml::Value::Array(names)) => names.iter().map(|name| name.as_str().unwrap().to_owned()).collect(),
        Ok(name) => vec![name.as_str().unwrap().to_owned()],
        Err(_) => vec![value.to_owned()],
    }
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn every_answer_is_fair_and_gives_what_it_shows(map in any_level()) {
        let files = Files::new("a.tmx", map);
        match files.read(&Selection::default()) {
            Err(LevelError::Ambiguous(question)) => for answer in &question.answers {
                prop_assert!((1..12).contains(&answer.preview.wall_count()));
                prop_assert_eq!(&files.read(&answer.selection).unwrap().grid, &answer.preview);
                prop_assert_eq!(&names_in(&answer.assignments()[0]), &answer.selection.layers);
                prop_assert!(answer.assignments().iter().all(|assignment| !assignment.contains('\'')));
                prop_assert!(question.to_string().contains(&answer.arguments()));
            },
            found => {
                let found = found.unwrap();
                let named = Selection { layers: found.wall_names.clone(), ..Selection::default() };
                prop_assert_eq!(files.read(&named).unwrap().grid, found.grid);
            }
        }
    }

    #[test]
    fn a_tick_box_does_what_it_says(map in any_level(), clicks in prop::collection::vec(any::<prop::sample::Index>(), 1..6)) {
        let files = Files::new("a.tmx", map);
        let mut level = found_or_answered(&files);
        for click in clicks {
            prop_assume!(!level.items.is_empty());
            let index = click.index(level.items.len());
            let item = level.items[index].clone();
            let next = files.read(&level.switched(index, !item.on)).unwrap();
            let is_on = next.items.iter().any(|other| other.name == item.name && other.on);
            prop_assert_eq!(is_on, !item.on, "{}", item.name);
            level = next;
        }
    }

    #[test]
    fn switching_off_what_explains_a_wall_opens_it_in_the_end(map in any_level(), x in 0..4, y in 0..3) {
        let (files, cell) = (Files::new("a.tmx", map), Cell::new(x, y));
        let mut level = found_or_answered(&files);
        // Each layer and each object may have its own reason.
        for _ in 0..9 {
            let explanation = level.explain(cell);
            prop_assert_eq!(explanation.sentence.starts_with("Wall"), level.grid.is_wall(cell));
            if level.grid.is_wall(cell) {
                level = files.read(&level.switched(explanation.item.unwrap(), false)).unwrap();
            }
        }
        prop_assert!(!level.grid.is_wall(cell));
    }
}

#[test]
fn items_have_counts_and_say_what_is_in_doubt() {
    let files = Files::new("a.tmx", tmx(4, 1, &format!("{TILESET}{}", tiles("Map", "2,4,4,1"))));
    assert_eq!(
        question(files.read(&Selection::default())).text,
        "The file does not say whether these block: class water."
    );
    let items = files.read(&layer("solid-tiles")).unwrap().items;
    let listed = items.iter().filter(|item| item.kind != ItemKind::Tile);
    assert_eq!(
        listed.map(|item| (item.label.as_str(), item.cells, item.on, item.in_doubt)).collect::<Vec<_>>(),
        [
            ("Map", 4, true, false),
            ("Solid tiles", 1, true, false),
            ("Property collides", 1, true, false),
            ("Class water", 2, false, true)
        ]
    );
}

#[test]
fn the_more_exact_name_wins() {
    let files = row(&[SOLID_TILE_5, &tiles("Low", "5,5,0"), &tiles("High", "0,1,5")]);
    let rows = |layers: &[&str], passable: &[&str]| {
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        files.rows_of(&Selection { layers: names(layers), passable: names(passable), ..Selection::default() })
    };
    assert_eq!(rows(&["solid-tiles"], &["High"]), ["##."]);
    assert_eq!(rows(&["tile:0"], &["High"]), [".#."]);
    assert_eq!(rows(&["Low"], &["property:collides"]), ["..."]);
    assert_eq!(rows(&["Low"], &["Low"]), ["..."]);
}

#[test]
fn a_tile_that_is_gone_is_named_but_a_layer_that_is_gone_is_an_error() {
    let files = row(&[&tiles("Walls", "1,0,0")]);
    let with = |name: &str| {
        files.read(&Selection { layers: vec!["Walls".into(), name.into()], ..Selection::default() })
    };
    assert!(with("tile:t/9").unwrap().summary.ends_with(r#"not in this level: "tile:t/9""#));
    assert!(with("Wals").unwrap_err().to_string().contains(r#"no single layer is named "Wals""#));
}

#[test]
fn a_cell_is_explained_by_its_evidence() {
    let level = row(&[TILESET, &tiles("Map", "2,3,1")]).level();
    let sentence = |x| level.explain(Cell::new(x, 0)).sentence;
    assert_eq!(sentence(0), r#"Wall: tile 1 of t on "Map" has collides = true."#);
    assert_eq!(sentence(1), r#"Floor: tile 2 of t on "Map" has collides = false."#);
    assert_eq!(sentence(2), r#"Floor: nothing says that tile 0 of t on "Map" blocks."#);
    assert_eq!(level.items[level.explain(Cell::ZERO).item.unwrap()].name, "property:collides");
    assert_eq!(level.explain(Cell::new(3, 0)).item, None);
}
