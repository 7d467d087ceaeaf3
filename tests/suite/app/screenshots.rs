//! Pictures that carry their scene, and nothing private.

use std::fs;
use std::path::Path;

use serde_json::json;
use wayline::Scene;
use wayline::internals::input::Input;
use wayline::internals::picture::Picture;

use super::{Folder, ROOM};

const SMALL: &str = "--size 160x90";

/// The text of every chunk but the pixels, as the `png` crate finds it.
fn texts(path: &Path) -> String {
    let reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let info = reader.info();
    assert!(
        info.uncompressed_latin1_text.is_empty()
            && info.compressed_latin1_text.is_empty()
            && info.exif_metadata.is_none()
    );
    info.utf8_text.iter().map(|chunk| chunk.get_text().unwrap()).collect()
}

#[test]
fn a_screenshot_renders_again_to_the_same_bytes() {
    let folder = Folder::new();
    folder.put("level.txt", ROOM);
    folder.put("rows.toml", "map.rows = ['..#.', '....']");
    Picture::filled([2, 2], [255, 0, 0, 200]).write(&folder.path("red.png")).unwrap();
    for source in [
        "--set look=chevrons --set camera.view=follow --progress 0.37",
        "--set map.generator=rooms --set map.seed=9 --only ribbon",
        "--set map.rows=['.#.','...']",
        "level.txt --set ribbon.texture=red.png",
        "rows.toml",
    ] {
        folder.ok(&format!("render {source} {SMALL} -o a.png"));
        folder.ok("render a.png -o b.png");
        assert!(
            fs::read(folder.path("a.png")).unwrap() == fs::read(folder.path("b.png")).unwrap(),
            "{source}"
        );
    }
}

#[test]
fn a_screenshot_holds_neither_the_path_nor_the_rows_of_a_level() {
    let folder = Folder::new();
    let level = folder.put("secret-project/level.txt", ROOM);
    let scene =
        folder.put("secret-project/scene.toml", format!("map.rows = {:?}", ROOM.lines().collect::<Vec<_>>()));
    for (input, name) in [(level, "\"level.txt\""), (scene, "\"scene.toml\"")] {
        folder.ok(&format!("render {} {SMALL} -o a.png", input.display()));
        let text = texts(&folder.path("a.png"));
        assert!(text.contains(name) && text.contains("map_hash"), "{text}");
        assert!(!text.contains('/') && !text.contains("secret") && !text.contains("...#"), "{text}");
    }
    folder.ok(&format!("render secret-project/scene.toml {SMALL} --include-map -o a.png"));
    assert!(texts(&folder.path("a.png")).contains("....#...."));
    folder.put("painted.toml", "map.painted = [[1, 1]]");
    folder.ok(&format!("render painted.toml --set map.rows=['...','...'] {SMALL} -o a.png"));
    assert!(!texts(&folder.path("a.png")).contains("[[1, 1]]"));
    folder.ok(&format!("render {SMALL} --no-scene -o a.png"));
    assert_eq!(texts(&folder.path("a.png")), "");
}

#[test]
fn a_level_that_is_missing_or_changed_is_asked_for() {
    let folder = Folder::new();
    folder.put("levels/room.txt", ROOM);
    folder.ok(&format!("render levels/room.txt {SMALL} -o a.png"));
    folder.run("export a.png -o a.json").expect(2, "needs room.txt beside it");
    folder.ok("export a.png -o a.json --set map.file=levels/room.txt");
    folder.put("room.txt", ROOM.replace('\n', "\r\n"));
    folder.ok("export a.png -o a.json");
    folder.put("room.txt", ROOM.replacen('#', ".", 1));
    folder.run("export a.png -o a.json").expect(2, "has changed");
}

#[test]
fn a_strangers_screenshot_cannot_reach_outside_its_folder() {
    let folder = Folder::new();
    let outside = folder.put("outside.txt", ROOM);
    folder.put("inbox/hop.toml", "map.file = '../outside.txt'");
    folder.ok(&format!("render outside.txt {SMALL} -o honest.png"));
    let honest = folder.picture("honest.png");
    let mut names = vec![
        "../outside.txt".to_owned(),
        "..\\\\outside.txt".into(),
        outside.display().to_string(),
        "hop.toml".into(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("inbox/link.txt")).unwrap();
        names.push("link.txt".into());
    }
    for name in names {
        let scene = honest.scene.as_ref().map(|text| text.replace("outside.txt", &name));
        Picture { scene, ..honest.clone() }.write(&folder.path("inbox/a.png")).unwrap();
        let ran = folder.run("export inbox/a.png -o a.json").expect(2, "a.png");
        assert!(
            ran.err.contains("outside the picture's folder") || ran.err.contains("no such file inside"),
            "{ran:?}"
        );
    }
    for (text, message) in [
        ("[picture.moment]\nprogress = nan", "out of range"),
        ("format = 99", "newer Wayline"),
        ("[picture]\nsize = [9000, 1]", "8192"),
    ] {
        Picture { scene: Some(text.into()), ..honest.clone() }.write(&folder.path("inbox/a.png")).unwrap();
        folder.run("render inbox/a.png -o b.png").expect(2, message);
    }
}

#[test]
fn compare_says_which_settings_changed_in_pictures_scenes_and_folders() {
    let folder = Folder::new();
    folder.put("a.toml", "");
    folder.put("b.toml", "curve.alpha = 0.8");
    for (name, side) in [("a", "old"), ("b", "new")] {
        fs::create_dir(folder.path(side)).unwrap();
        folder.ok(&format!("render {name}.toml --size 480x270 -o {side}/x.png"));
    }
    for pair in ["old/x.png new/x.png", "a.toml b.toml --size 480x270", "old/x.png b.toml"] {
        let found = folder.run(&format!("compare {pair} --json")).expect(1, "").json();
        assert_eq!(
            found["changed_settings"],
            json!([{ "key": "curve.alpha", "old": 0.5, "new": 0.8 }]),
            "{pair}"
        );
        assert!(found["same"] == false && found["different_pixels"].as_u64() > Some(50));
    }
    folder.ok("compare old/x.png a.toml --exact");
    assert!(folder.run("compare old new").expect(1, "").out.contains("curve.alpha 0.5 -> 0.8"));
    folder.ok("compare old new --update");
    folder.ok("compare old new --exact");
    folder.run("compare old/x.png a.txt").expect(2, "a.txt");
}

/// These files were written by the first release, and must never be made anew.
#[test]
fn files_of_format_1_open_whole() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    let text = fs::read_to_string(frozen.join("format-1.toml")).unwrap();
    let scene = Scene::parse(&text).unwrap();
    let mut as_then = scene.clone();
    // Opening it adds this key, which keeps its picture as it was.
    as_then.stage.enlarge = true;
    let (then, now): (toml::Table, toml::Table) = (text.parse().unwrap(), as_then.to_toml().parse().unwrap());
    assert!(then.iter().all(|(section, keys)| section == "format" || now[section] == *keys));

    let picture = Input::open(Some(&frozen.join("format-1.png")), &[]).unwrap();
    assert_eq!(picture.scene, scene);
    assert_eq!(picture.shot.map(|shot| (shot.size, shot.moment.progress)), Some(([240, 135], 0.25)));
    // A scene holds only what it changes, so the defaults, the demo and the hash of a level are frozen too.
    assert_eq!(Scene::load(&frozen.join("format-1-defaults.toml")).unwrap(), Scene::parse("").unwrap());
    let demo = Input::open(Some(&frozen.join("format-1-level.png")), &[]).unwrap().scene;
    let [then, now] = [demo, Scene::default()].map(|scene| {
        wayline::Guide::new(&scene).map(|guide| (guide.world.walls.clone(), guide.world.ends())).unwrap()
    });
    assert_eq!(then, now);
}
