//! What is taken for walls, and what is asked about.

use wayline::level::Selection;

use super::tiled::{SOLID_TILE_5, row, tiles, tmx};
use super::{Files, layer, values};

fn tile_with(properties: &[(&str, &str)]) -> String {
    let properties: String =
        properties.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
    format!("<tileset firstgid='1'><tile id='1'><properties>{properties}</properties></tile></tileset>")
}

fn shapes(layer: &str, objects: &[(&str, i32)]) -> String {
    let object =
        |(name, x): &(&str, i32)| format!("<object name='{name}' x='{}' width='10' height='10'/>", x * 10);
    format!("<objectgroup name='{layer}'>{}</objectgroup>", objects.iter().map(object).collect::<String>())
}

#[test]
fn layers_match_by_their_words_but_not_by_their_opposites() {
    let with = |name| row(&[&tiles("Obstacles", "1,0,0"), &tiles(name, "0,1,0")]).rows();
    for name in [
        "CollisionTree",
        "lake_blocking",
        "MAP_COLLIDERS2",
        "Boundaries",
        "unwalkable",
        "not walkable",
        "stone walls",
        "Colisiones",
    ] {
        assert_eq!(with(name), ["##."], "{name}");
    }
    for name in
        ["non_blocking", "NoCollision", "nocollide", "not-solid", "Above Player", "walkable", "Shadows"]
    {
        assert_eq!(with(name), ["#.."], "{name}");
    }
}

#[test]
fn properties_say_what_blocks_in_either_direction() {
    let with = |name, value| {
        row(&[&tile_with(&[(name, value)]), &tiles("Obstacles", "1,0,0"), &tiles("Ground", "0,2,1")]).rows()
    };
    for (name, value) in [
        ("ge_collide", "true"),
        ("isSolid", "1"),
        ("walkable", "false"),
        ("blocksMovement", "True"),
        ("type", "wall"),
        ("collision", "full"),
    ] {
        assert_eq!(with(name, value), ["##."], "{name}");
    }
    for (name, value) in [
        ("collides", "false"),
        ("nocollide", "true"),
        ("blocking_light", "true"),
        ("collision_sound", "thud"),
        ("collision", "none"),
    ] {
        assert_eq!(with(name, value), ["#.."], "{name}");
    }
}

#[test]
fn solid_tiles_above_the_player_are_open() {
    assert_eq!(
        row(&[SOLID_TILE_5, &tiles("World", "5,1,1"), &tiles("Above Player", "0,5,0")]).rows(),
        ["#.."]
    );
}

#[test]
fn a_bridge_opens_solid_tiles_but_no_collision_layer() {
    let bridge = tiles("Bridges", "0,1,0");
    assert_eq!(row(&[SOLID_TILE_5, &tiles("River", "5,5,0"), &bridge]).rows(), ["#.."]);
    assert_eq!(row(&[&tiles("Collision", "5,5,0"), &bridge]).rows(), ["##."]);
    let torch = [&tile_with(&[("collides", "false")]), &tiles("Walls", "1,1,0"), &tiles("Decor", "0,2,0")];
    assert_eq!(row(&torch.map(String::as_str)).rows(), ["##."]);
}

#[test]
fn wall_art_is_outranked_only_by_collision_that_covers_it() {
    let walls = tiles("Walls", "1,1,0");
    assert_eq!(row(&[&walls, &shapes("Collision", &[("", 0)])]).rows(), ["#.."]);
    assert_eq!(
        row(&[&tiles("Walls", "1,0,0"), &tiles("Collision", "0,0,1")]).answers(),
        ["Collision", "Walls+Collision"]
    );
}

#[test]
fn objects_that_name_their_walls_leave_the_others_open() {
    assert_eq!(row(&[&shapes("Obstacles", &[("wall1", 0), ("zombie", 1), ("wall2", 2)])]).rows(), ["#.#"]);
    assert_eq!(row(&[&shapes("Obstacles", &[("", 0), ("bed", 1), ("door", 2)])]).rows(), ["##."]);
}

#[test]
fn things_that_often_block_are_asked_about_unless_collision_covers_them() {
    let walls = tiles("Walls", "1,0,0");
    for name in ["Water", "Trees", "furniture", "EnemyCollisions"] {
        assert_eq!(
            row(&[&walls, &tiles(name, "0,1,0")]).answers(),
            ["Walls".to_owned(), format!("Walls+{name}")]
        );
        assert_eq!(row(&[&walls, &tiles(name, "1,0,0")]).rows(), ["#.."]);
    }
    assert_eq!(row(&[&tiles("Collision", "1,0,0"), &tiles("Trees", "0,1,0")]).rows(), ["#.."]);
    let lake = |collision| {
        Files::new("a.tmx", tmx(5, 1, &(tiles("Water", "0,0,0,0,1") + &tiles("Collision", collision))))
    };
    assert_eq!(lake("0,0,0,1,0").rows(), ["...#."]);
    assert_eq!(lake("1,0,0,0,0").answers(), ["Collision", "Water+Collision"]);
}

#[test]
fn one_layer_of_floor_and_walls_is_asked_about_by_its_tiles() {
    assert_eq!(row(&[&tiles("Map", "1,1,2")]).answers(), ["tile:2", "tile:1"]);
    assert_eq!(row(&[&tiles("Collision", "1,1,2")]).answers(), ["tile:2", "tile:1"]);
}

#[test]
fn what_lies_outside_a_walkable_layer_is_wall() {
    let files = row(&[&tiles("Art", "1,1,1"), &tiles("Walkable", "0,1,1")]);
    assert_eq!(files.rows(), ["#.."]);
    assert_eq!(files.rows_of(&Selection { invert: true, ..Selection::default() }), ["#.."]);
}

#[test]
fn a_named_layer_means_all_of_it_or_its_solid_tiles() {
    let files =
        row(&[SOLID_TILE_5, &tiles("Mixed", "5,1,0"), &tiles("Plain", "0,1,2"), &tiles("Walls", "1,0,5")]);
    assert_eq!(files.rows_of(&layer("Mixed")), ["#.."]);
    assert_eq!(files.rows_of(&layer("Plain")), [".##"]);
    assert_eq!(files.rows_of(&layer("Walls")), ["#.#"]);
    assert_eq!(files.rows_of(&Selection { values: vec![2, 0], ..layer("Plain") }), ["#.#"]);
    assert_eq!(files.rows_of(&values(&[1])), ["#.."]);
}

#[test]
fn known_formats_are_refused_by_name() {
    for (name, text, words) in [
        ("Map001.json", r#"{"tilesetId": 1, "data": []}"#, "RPG Maker"),
        ("a.json", r#"{"mapWidth": 1, "layers": []}"#, "Sprite Fusion"),
        ("room.yy", "", "GameMaker"),
        ("a.scn", "", "save the scene as .tscn"),
        ("a.ldtkl", "", "set map.level"),
        ("a.tscn", "[gd_scene load_steps=2 format=2]\n", "Godot 3"),
        ("a.unity", "\0\0\0\u{16}", "Force Text"),
    ] {
        Files::new(name, text).fails_with(words);
    }
}
