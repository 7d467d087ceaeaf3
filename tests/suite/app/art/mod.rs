//! A level's art: reading it, and what the commands and the window do with it.

mod faults;
#[cfg(target_os = "linux")]
mod godot;
mod ldtk;
mod roles;
mod tiled;
mod window;

use std::path::{Path, PathBuf};

use wayline::internals::level::{ArtSelection, LevelArt};
use wayline::internals::picture::Picture;
use wayline::internals::random::Random;

use super::{Folder, Ran};
use crate::frames::rig::pixels;

const GREEN: [u8; 4] = [40, 160, 60, 255];
const RED: [u8; 4] = [220, 30, 30, 255];
const BLUE: [u8; 4] = [30, 30, 220, 255];

impl Folder {
    fn put_picture(&self, name: &str, picture: &Picture) -> PathBuf {
        let path = self.put(name, "");
        picture.write(&path).unwrap();
        path
    }

    fn put_copy_of(&self, source: &Path) {
        for file in walkdir::WalkDir::new(source).into_iter().flatten().filter(|file| file.path().is_file()) {
            let name = file.path().strip_prefix(source).unwrap();
            self.put(&name.to_string_lossy(), std::fs::read(file.path()).unwrap());
        }
    }

    /// A map of 8 by 4 cells of 8 pixels, with `layers` on a green floor. Tile 1 is green and tile 2 red, and
    /// tile 3 is blue and from an image of its own.
    fn put_level(&self, layers: &str) -> PathBuf {
        let mut sheet = Picture::filled([16, 8], GREEN);
        sheet.paste(&Picture::filled([8, 8], RED), [8, 0]);
        self.put_picture("sheet.png", &sheet);
        self.put_picture("blue.png", &Picture::filled([8, 8], BLUE));
        let ground = layer("Ground", "", |_, _| 1);
        let walls = layer("Collisions", "", |x, y| if x == 4 && y < 2 { 2 } else { 0 });
        let map = format!(
            r#"<map orientation="orthogonal" width="8" height="4" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>
            <tileset firstgid="3" name="b" tilewidth="8" tileheight="8"><image source="blue.png"/></tileset>
            {ground}{walls}{layers}</map>"#
        );
        self.put("level.tmx", map)
    }

    /// What `--only art` makes of `level`.
    #[track_caller]
    fn art_of(&self, level: &Path, settings: &[String]) -> Picture {
        let mut command = self.command(super::WAYLINE);
        command.arg("render").arg(level).args(["-o", "art.png", "--only", "art"]);
        Ran::of(command.args(settings.iter().flat_map(|setting| ["--set", setting]))).expect(0, "");
        self.picture("art.png")
    }

    /// What Tiled makes of `level` without the layers that are `hidden`.
    #[track_caller]
    fn rasterized(&self, level: &Path, hidden: &[&str]) -> Picture {
        let mut command = self.command("tmxrasterizer");
        command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
        command.args(hidden.iter().flat_map(|name| ["--hide-layer", name]));
        Ran::of(command.arg(level).arg("tiled.png")).expect(0, "");
        self.picture("tiled.png")
    }
}

/// A tile layer of 8 by 4 cells.
fn layer(name: &str, attributes: &str, mut tile: impl FnMut(u32, u32) -> u32) -> String {
    let tiles: Vec<String> = (0..32).map(|index| tile(index % 8, index / 8).to_string()).collect();
    let tiles = tiles.join(",");
    format!(
        r#"<layer name="{name}" width="8" height="4" {attributes}><data encoding="csv">{tiles}</data></layer>"#
    )
}

/// Random colours, of which a quarter are transparent, and with `key` some are that.
fn noise(size: [u32; 2], random: &mut Random, key: Option<[u8; 4]>) -> Picture {
    let mut picture = Picture::filled(size, [0; 4]);
    for pixel in picture.rgba.as_chunks_mut().0 {
        let [red, green, blue, _] = random.below(1 << 24).to_le_bytes();
        *pixel = if random.below(4) == 0 { key.unwrap_or_default() } else { [red, green, blue, 255] };
    }
    picture
}

fn read(level: &Path) -> LevelArt {
    LevelArt::read(level, &ArtSelection::default())
}

/// Checks that no pixel differs by more than 2 of 255, in its opacity or in the light that it gives.
#[track_caller]
fn assert_alike(ours: &Picture, theirs: &Picture, what: &str) {
    assert_eq!([ours.width, ours.height], [theirs.width, theirs.height], "{what}");
    assert!(pixels(theirs).any(|(_, pixel)| pixel != theirs.pixel(0, 0)), "{what} is blank");
    let mut wrong = pixels(ours)
        .zip(pixels(theirs))
        .filter(|(ours, theirs)| crate::frames::rig::color_difference(ours.1, theirs.1) > 2);
    let first = wrong.next();
    assert!(first.is_none(), "{what}: {first:?} and {} more pixels differ", wrong.count());
}
