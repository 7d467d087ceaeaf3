//! Generated level files of any size, for the sections that start from a file.

use std::fs;
use std::path::{Path, PathBuf};

use wayline::Picture;
use wayline::map::{Cell, Generator, Grid};

fn rooms(side: i32) -> Grid {
    Generator::Rooms.generate(Cell::splat(side), 3).expect("it is within the limit")
}

fn put(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(name);
    fs::write(&path, text).expect("it is written");
    path
}

/// The rows of a CSV file with `value` for each cell.
fn table(side: i32, value: impl Fn(Cell) -> f64) -> Vec<String> {
    let row = |y| (0..side).map(|x| value(Cell::new(x, y)).to_string()).collect::<Vec<_>>().join(",");
    (0..side).map(row).collect()
}

/// A text map of rooms.
pub fn plain_level(folder: &Path, side: i32) -> PathBuf {
    put(folder, &format!("rooms-{side}.txt"), &rooms(side).text_rows().collect::<Vec<_>>().join("\n"))
}

/// A scene of those rooms, with patches of cost on rolling hills.
pub fn hilly_level(folder: &Path, side: i32) -> PathBuf {
    let swell = |cell: Cell, wave: f64| (f64::from(cell.x) / wave).sin() * (f64::from(cell.y) / wave).cos();
    let costs = table(side, |cell| [0.5, 1.0, 1.0, 4.0][(2.0 + 1.99 * swell(cell, 7.0)) as usize]);
    let heights = table(side, |cell| (500.0 * swell(cell, 25.0)).round() / 100.0);
    plain_level(folder, side);
    put(folder, &format!("costs-{side}.csv"), &costs.join("\n"));
    put(folder, &format!("heights-{side}.csv"), &heights.join("\n"));
    let scene = format!(
        "format = 2\n[map]\nfile = 'rooms-{side}.txt'\ncost_file = 'costs-{side}.csv'\nheight_file = 'heights-{side}.csv'"
    );
    put(folder, &format!("hills-{side}.toml"), &scene)
}

/// A Tiled map of those rooms, with a layer of floor tiles and one of wall tiles.
pub fn painted_level(folder: &Path, side: i32) -> PathBuf {
    let mut tiles = Picture::filled([24, 8], [70, 110, 60, 255]);
    tiles.paste(&Picture::filled([8, 8], [90, 130, 70, 255]), [8, 0]);
    tiles.paste(&Picture::filled([8, 8], [120, 100, 90, 255]), [16, 0]);
    tiles.write(&folder.join("tiles.png")).expect("it is written");
    let walls = rooms(side);
    let layer = |name: &str, rows: Vec<String>| {
        format!(
            "<layer name='{name}' width='{side}' height='{side}'><data encoding='csv'>{}</data></layer>",
            rows.join(",\n")
        )
    };
    let map = format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='8' tileheight='8'>\
         <tileset firstgid='1' name='tiles' tilewidth='8' tileheight='8' tilecount='3' columns='3'>\
         <image source='tiles.png' width='24' height='8'/></tileset>{}{}</map>",
        layer("floor", table(side, |cell| f64::from(1 + (cell.x + cell.y) % 2))),
        layer("walls", table(side, |cell| 3.0 * f64::from(walls.is_wall(cell)))),
    );
    put(folder, &format!("art-{side}.tmx"), &map)
}
