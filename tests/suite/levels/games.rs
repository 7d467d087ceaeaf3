//! The levels of real games, against model-labelled walls.

use wayline::level::{self, Level, Selection};
use wayline::map::{Cell, Grid};

use super::question;
use crate::support::data;

fn read(path: &str) -> Level {
    level::read(&data(path), &Selection::default()).unwrap()
}

/// The walls of `game` that `grid` lacks, and those that it adds.
fn differences(game: &str, grid: &Grid) -> (usize, usize) {
    let text = std::fs::read_to_string(data(&format!("games/{game}.walls.txt"))).unwrap();
    let labelled = level::parse_rows(text.lines()).unwrap();
    assert_eq!(grid.size(), labelled.size(), "{game}");
    let (lacking, added): (Vec<Cell>, Vec<Cell>) =
        labelled.changes(grid).partition(|&cell| labelled.is_wall(cell));
    (lacking.len(), added.len())
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn levels_that_say_what_blocks_have_their_games_walls() {
    // The labels count shapes by cell centre, and so lack a few thin walls.
    for (game, path, thin_walls) in [
        ("bevy_ecs_ldtk", "assets/tile-based-game.ldtk", 0),
        ("top-down-react-phaser-game", "src/game/assets/sprites/maps/cities/home_page_city.json", 0),
        ("pygame_tutorials", "tilemap/part 18/maps/level1.tmx", 5),
        ("2d-portfolio-kaboom", "public/map.json", 3),
        ("The-Stolen-Crown-RPG", "resources/tmx/town.tmx", 0),
        ("TOSIOS", "packages/common/src/maps/gigantic.json", 0),
        ("phaser3-dungeon-crawler-starter", "reresources/dungeon-01.tmx", 0),
        ("darkness_dungeon", "assets/images/tiled/map.json", 0),
        ("flixel-demos", "Input/GridMovement/assets/data/map.tmx", 0),
    ] {
        let (lacking, added) = differences(game, &read(&format!("games/{game}/{path}")).grid);
        assert!(lacking == 0 && added <= thin_walls, "{game} lacks {lacking} and adds {added}");
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn levels_that_do_not_say_can_be_answered() {
    let lua = question(level::read(&data("games/legend-of-lua/maps/test.tmx"), &Selection::default()));
    assert!(lua.answers.iter().any(|answer| differences("legend-of-lua", &answer.preview) == (0, 0)));

    let path = data("games/SkyOffice/client/public/assets/map/map.json");
    let mut selection = question(level::read(&path, &Selection::default())).answers.remove(0).selection;
    for (name, on) in [("Basement", true), ("VendingMachine", true), ("Wall", false)] {
        let level = level::read(&path, &selection).unwrap();
        selection = level.switched(level.items.iter().position(|item| item.name == name).unwrap(), on);
    }
    assert_eq!(differences("SkyOffice", &level::read(&path, &selection).unwrap().grid), (0, 0));
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn the_void_around_a_dungeon_is_found() {
    for path in [
        "games/phaser3-dungeon-crawler-starter/reresources/dungeon-01.tmx",
        "games/darkness_dungeon/assets/images/tiled/map.json",
        "games/2d-portfolio-kaboom/public/map.json",
    ] {
        let level = read(path);
        let floor = level.grid.size().element_product() as usize - level.grid.wall_count();
        assert!(level.is_void(level.grid.size() - 1), "{path}");
        assert!((floor / 2..floor - 50).contains(&level.void.wall_count()), "{path}");
    }
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn thin_isometric_shapes_are_walls() {
    let level = read("games/melonjs-examples/isometric_rpg/data/map/isometric.tmx");
    assert_eq!(level.wall_names, ["collision"]);
    assert!(level.grid.is_wall(Cell::new(5, 5)) && level.start.is_some());
    assert!((0..4).all(|y| level.grid.is_wall(Cell::new(13, y)) || level.grid.is_wall(Cell::new(12, y))));
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn engine_scenes_have_their_solid_cells() {
    for (path, layers, walls) in [
        ("godot/navigation_astar/game.tscn", &["TileMapLayer"][..], 37),
        ("godot/dynamic_tilemap_layers/world.tscn", &["Ground", "Secret"], 268 + 21),
        ("unity/2d-techdemos/Brick.unity", &["Tilemap"], 128),
        ("unity/through-the-dungeon/Forest_1.unity", &["Fences"], 67),
    ] {
        let level = read(path);
        assert_eq!(level.wall_names, layers, "{path}");
        assert_eq!(level.grid.wall_count(), walls, "{path}");
    }
    let forest = read("unity/through-the-dungeon/Forest_1.unity");
    assert_eq!(forest.units.position(forest.start.unwrap().as_dvec2(), 0.0).to_array(), [0.5, 8.5, 0.0]);
}
