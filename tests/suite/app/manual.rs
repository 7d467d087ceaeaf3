//! The manual's commands run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use super::window::{Desktop, Process};
use super::{Folder, ROOM, Ran, WAYLINE, eventually};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    docs.chain([root.join("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The files that the manual's commands speak of.
fn project() -> Folder {
    let folder = Folder::new();
    let data: Vec<&str> =
        ROOM.lines().flat_map(|row| row.chars().map(|cell| if cell == '#' { "1" } else { "0" })).collect();
    let layer = format!(
        r#"<layer name="Walls" width="9" height="5"><data encoding="csv">{}</data></layer>"#,
        data.join(",")
    );
    folder.put(
        "level.tmx",
        format!(
            r#"<map orientation="orthogonal" width="9" height="5" tilewidth="8" tileheight="8">{layer}</map>"#
        ),
    );
    folder.put("level.map", format!("type octile\nheight 5\nwidth 9\nmap\n{}", ROOM.replace('#', "@")));
    folder.put("level.map.scen", "version 1\n0 level.map 9 5 0 0 8 0 8");
    for scene in ["scene.toml", "scenes/a.toml"] {
        folder.put(scene, "route.goal = [2, 11]");
    }
    fs::create_dir(folder.path("reference")).unwrap();
    folder.ok("render scene.toml -o reference/a.png");
    for copy in ["old.png", "new.png"] {
        fs::copy(folder.path("reference/a.png"), folder.path(copy)).unwrap();
    }
    folder
}

#[test]
fn every_wayline_command_in_the_manual_works() {
    let folder = project();
    let desktop = Desktop::new(&folder);
    let path =
        format!("{}:{}", Path::new(WAYLINE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let shell = |script: &str| {
        let mut command = folder.command("bash");
        command.args(["-ec", script]).env("PATH", &path);
        command
    };
    let help = folder.ok("--help");
    let examples = help.lines().filter_map(|line| {
        line.strip_prefix("  ").filter(|line| line.starts_with("wayline"))?.split("   ").next()
    });
    let mut scripts: Vec<String> = examples.map(str::to_owned).collect();
    for (_, page) in pages() {
        for block in blocks(&page, "sh").filter(|block| block.contains("wayline")) {
            let is_list = block.lines().all(|line| line.starts_with("wayline") || line.starts_with("cargo "));
            scripts.extend(
                if is_list {
                    block.lines().filter(|line| line.starts_with("wayline")).collect()
                } else {
                    vec![block]
                }
                .into_iter()
                .map(str::to_owned),
            );
        }
    }
    assert!(scripts.len() > 20);
    for script in scripts {
        let second_word = script.split_whitespace().nth(1).unwrap_or("#");
        if script.starts_with("wayline") && !second_word.chars().all(|letter| letter.is_ascii_lowercase()) {
            let mut app =
                Process(shell(&format!("exec {script}")).env("DISPLAY", &desktop.display).spawn().unwrap());
            eventually(&script, || {
                desktop
                    .window()
                    .or_else(|| app.0.try_wait().unwrap().map(|status| panic!("{script}: {status}")))
            });
            drop(app);
            eventually("the window to go", || desktop.window().is_none().then_some(()));
        } else {
            let ran = Ran::of(&mut shell(&script));
            assert_eq!(ran.status, Some(0), "{script}: {ran:?}");
        }
    }
}

#[test]
fn every_scene_link_and_script_in_the_manual_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (path, page) in pages() {
        for scene in blocks(&page, "toml").filter(|block| !block.contains("[dependencies]")) {
            assert_eq!(wayline::Scene::parse(scene).err(), None, "{path:?}");
        }
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(path.with_file_name("").join(link).exists(), "{path:?} links to {link}");
        }
        for script in page
            .split(|symbol: char| symbol.is_whitespace() || symbol == '`')
            .filter(|word| word.starts_with("scripts/"))
        {
            assert!(root.join(script).exists(), "{path:?} names {script}");
        }
    }
}
