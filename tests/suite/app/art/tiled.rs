//! Tiled's art, against Tiled's own `tmxrasterizer`.

use std::path::Path;

use wayline::internals::random::Random;

use super::{Folder, assert_alike, layer, noise};
use crate::support::{case_count, data, seed};

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn real_games_levels_look_as_they_do_in_tiled() {
    let folder = Folder::new();
    folder.put_copy_of(&data("games"));
    // Tiled draws a red cross for each tile of an image that the data lacks, so those get stand-ins.
    for (image, size) in [
        ("SkyOffice/client/public/assets/items/Modern_Office_Black_Shadow.png", [512, 1696]),
        ("SkyOffice/client/public/assets/items/Generic.png", [512, 2496]),
        ("SkyOffice/client/public/assets/items/Basement.png", [512, 1600]),
        ("phaser3-dungeon-crawler-starter/public/tiles/dungeon_tiles.png", [160, 256]),
    ] {
        folder.put_picture(image, &noise(size, &mut Random::new(1), None));
    }
    // The editing aids are model-labelled. TOSIOS is left out: it shows nothing but aids.
    let games: [(&str, &[&str]); 10] = [
        ("top-down-react-phaser-game/src/game/assets/sprites/maps/cities/home_page_city.json", &["actions"]),
        ("The-Stolen-Crown-RPG/resources/tmx/town.tmx", &["Object Layer 1"]),
        (
            "legend-of-lua/maps/test.tmx",
            &["Walls", "Loot", "Trees", "Chests", "Enemies", "Water", "Transitions"],
        ),
        ("melonjs-examples/isometric_rpg/data/map/isometric.tmx", &["Player", "collision"]),
        ("flixel-demos/Input/GridMovement/assets/data/map.tmx", &["player start"]),
        ("pygame_tutorials/tilemap/part 18/maps/level1.tmx", &["Obstacles"]),
        ("phaser3-dungeon-crawler-starter/reresources/dungeon-01.tmx", &[]),
        ("SkyOffice/client/public/assets/map/map.json", &[]),
        ("darkness_dungeon/assets/images/tiled/map.json", &["objects"]),
        ("2d-portfolio-kaboom/public/map.json", &["boundaries", "spawnpoints"]),
    ];
    for (name, aids) in games {
        let level = folder.path(name);
        assert_alike(&folder.art_of(&level, &[]), &folder.rasterized(&level, aids), name);
    }
}

#[test]
fn the_village_looks_as_it_does_in_tiled() {
    let folder = Folder::new();
    let level = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/examples/village/village.tmx");
    assert_alike(&folder.art_of(&level, &[]), &folder.rasterized(&level, &["Markers"]), "the village");
}

/// A map with every kind of layer, tileset and flip.
fn random_map(folder: &Folder, random: &mut Random, orientation: &str) -> String {
    folder.put_picture("spaced.png", &noise([38, 20], random, None));
    folder.put_picture("sets/keyed.png", &noise([48, 20], random, Some([255, 0, 255, 255])));
    folder.put_picture("own.png", &noise([10, 14], random, None));
    folder.put(
        "sets/large.tsx",
        r#"<tileset name="large" tilewidth="24" tileheight="20"><tileoffset x="-3" y="2"/>
        <image source="keyed.png" trans="ff00ff"/></tileset>"#,
    );
    let offset = |random: &mut Random| {
        let [x, y] = [(); 2].map(|()| random.below(13) as i32 - 6);
        format!(r#"offsetx="{x}" offsety="{y}""#)
    };
    let tiles = |random: &mut Random, name: &str, style: &str| {
        let attributes = format!("{} {style}", offset(random));
        layer(name, &attributes, |_, _| match random.below(14) {
            0..7 => 0,
            tile => (tile - 6) | random.below(8) << 29,
        })
    };
    let objects = |random: &mut Random, order: &str| {
        let object = |_| {
            let gid = (5 + random.below(3)) | random.below(4) << 30;
            let [width, height] =
                if gid & 7 == 7 { [10, 14] } else { [24, 20] }.map(|side| side << random.below(2));
            let [x, y] = [64, 32].map(|side| 2 * random.below(side / 2));
            let turn = 90 * random.below(4);
            format!(
                r#"<object gid="{gid}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{turn}"/>"#
            )
        };
        let objects: String = (0..4).map(object).collect();
        format!(
            r#"<objectgroup name="Things" draworder="{order}" {}>{objects}</objectgroup>"#,
            offset(random)
        )
    };
    let order = ["right-down", "right-up", "left-down", "left-up"][random.below(4) as usize];
    let layers = [
        tiles(random, "One", ""),
        format!(r#"<imagelayer name="Picture" {}><image source="own.png"/></imagelayer>"#, offset(random)),
        objects(random, "topdown"),
        format!(
            r#"<group name="G" opacity="0.8" {}>{}</group>"#,
            offset(random),
            tiles(random, "Two", r#"opacity="0.5""#)
        ),
        objects(random, "index"),
        tiles(random, "Three", r##"tintcolor="#ff9040""##),
        layer("Four", r#"visible="0""#, |_, _| 1),
    ];
    format!(
        r#"<map orientation="{orientation}" renderorder="{order}" width="8" height="4" tilewidth="16" tileheight="8">
        <tileset firstgid="1" name="spaced" tilewidth="16" tileheight="8" margin="1" spacing="2">
        <image source="spaced.png"/></tileset>
        <tileset firstgid="5" source="sets/large.tsx"/>
        <tileset firstgid="7" name="single" tilewidth="10" tileheight="14">
        <tile id="0"><image source="own.png" width="10" height="14"/></tile></tileset>
        {}</map>"#,
        layers.concat()
    )
}

#[test]
fn random_maps_look_as_they_do_in_tiled() {
    let folder = Folder::new();
    let random = &mut Random::new(seed() as _);
    for case in 0..case_count(12) {
        let map = random_map(&folder, random, ["orthogonal", "isometric"][case as usize % 2]);
        let level = folder.put("map.tmx", &map);
        assert_alike(&folder.art_of(&level, &[]), &folder.rasterized(&level, &[]), &map);
    }
}
