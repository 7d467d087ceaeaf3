//! An export into a game's folder changes only its own files, and never loses an edit unasked.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use wayline::export::{Engine, EngineExport, ExportError};

use super::Case;

/// Each engine, with its settings and a file of its code.
const ENGINES: [(Engine, &str, &str); 2] = [
    (Engine::Godot, "guide_line.tres", "addons/wayline/guide.gd"),
    (Engine::Unity, "GuideLineSettings.asset", "Wayline/Runtime/Ribbon.cs"),
];

fn prepare(engine: Engine, folder: &Path, settings: &[&str]) -> EngineExport {
    let case = Case::new(settings);
    EngineExport::prepare(engine, folder, &case.scene, &case.guide).unwrap()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let read = |path: &Path| (fs::read(path).unwrap(), path.metadata().unwrap().modified().unwrap());
    files.map(|entry| (entry.path().strip_prefix(folder).unwrap().to_owned(), read(entry.path()))).collect()
}

#[test]
fn all_of_each_component_is_built_in() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for (engine, source, code) in [
        (Engine::Godot, "godot/addons/wayline", "addons/wayline"),
        (Engine::Unity, "unity/package", "Wayline"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        prepare(engine, folder.path(), &["map.rows=['.#.']", "route.start=[0,0]", "route.goal=[2,0]"])
            .write(&[])
            .unwrap();
        for (name, (text, _)) in contents(&assets.join(source)) {
            let written = fs::read(folder.path().join(code).join(&name));
            assert!(
                written.is_ok_and(|written| written == text),
                "add {name:?} to src/export/engine/embedded.rs"
            );
        }
    }
}

#[test]
fn a_second_export_touches_only_the_settings() {
    for (engine, settings, code) in ENGINES {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        prepare(engine, folder, &[]).write(&[]).unwrap();
        fs::write(folder.join(code).with_file_name("mine.txt"), "mine").unwrap();
        // As Git does on Windows.
        for name in [settings, code] {
            fs::write(
                folder.join(name),
                fs::read_to_string(folder.join(name)).unwrap().replace('\n', "\r\n"),
            )
            .unwrap();
        }
        let before = contents(folder);
        prepare(engine, folder, &[]).write(&[]).unwrap();
        assert!(contents(folder) == before);
        prepare(engine, folder, &["ribbon.width=0.9"]).write(&[]).unwrap();
        let after = contents(folder);
        let changed =
            after.keys().filter(|name| after.get(*name) != before.get(*name) && !name.ends_with(".exported"));
        assert_eq!(
            (changed.collect::<Vec<_>>(), after.len()),
            (vec![&PathBuf::from(settings)], before.len())
        );
    }
}

#[test]
fn an_edited_file_is_replaced_only_by_agreement() {
    for (engine, settings, code) in ENGINES {
        let folder = tempfile::tempdir().unwrap();
        let [settings, code] = [settings, code].map(|name| folder.path().join(name));
        let is_mine = |path: &Path| fs::read_to_string(path).unwrap() == "mine";
        // One that was there before the first export is the user's too.
        fs::write(&settings, "mine").unwrap();
        let export = prepare(engine, folder.path(), &[]);
        assert_eq!(export.write(&[]), Err(ExportError::Edited(vec![settings.clone()])));
        assert_eq!(contents(folder.path()).len(), 1);
        export.write(export.conflicts()).unwrap();

        fs::write(&code, "mine").unwrap();
        for width in ["ribbon.width=0.7", "ribbon.width=0.8"] {
            let export = prepare(engine, folder.path(), &[width]);
            export.write(&[]).unwrap();
            assert!(is_mine(&code) && export.kept() == [code.clone()]);
        }

        fs::write(&settings, "mine").unwrap();
        let before = contents(folder.path());
        let export = prepare(engine, folder.path(), &["look=unity"]);
        assert!(export.write(&[]).is_err() && contents(folder.path()) == before);
        export.write(export.conflicts()).unwrap();
        assert!(!is_mine(&settings) && is_mine(&code));
    }
}

#[test]
fn only_unedited_code_of_an_earlier_version_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let addon = folder.path().join("addons/wayline");
    prepare(Engine::Godot, folder.path(), &[]).write(&[]).unwrap();
    let mut record = fs::read_to_string(addon.join(".exported")).unwrap();
    let line = record.lines().find(|line| line.ends_with("/guide.gd")).unwrap().to_owned();
    let names =
        ["addons/wayline/old.gd", "addons/wayline/edited.gd", "player.gd", "addons/wayline/../other.gd"];
    for name in names {
        fs::copy(addon.join("guide.gd"), folder.path().join(name)).unwrap();
        record += &format!("{}\n", line.replace("addons/wayline/guide.gd", name));
    }
    fs::write(addon.join("edited.gd"), "mine").unwrap();
    fs::write(addon.join(".exported"), record).unwrap();
    prepare(Engine::Godot, folder.path(), &[]).write(&[]).unwrap();
    assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, true, true, true]);
}

#[test]
fn the_scenes_own_texture_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let texture = folder.path().join("guide_line.png");
    let mut picture = wayline::Picture::filled([2, 2], [255; 4]);
    picture.scene = Some("format = 2".into());
    picture.write(&texture).unwrap();
    let case = Case::new(&[&format!("ribbon.texture={}", texture.display())]);
    let error = EngineExport::prepare(Engine::Godot, folder.path(), &case.scene, &case.guide).unwrap_err();
    assert!(error.to_string().contains("overwrite the input"), "{error}");
}

#[test]
fn it_says_when_the_game_blends_otherwise() {
    let compatible = "renderer/rendering_method=\"gl_compatibility\"";
    let unity = "ProjectSettings/ProjectSettings.asset";
    for (engine, file, text, says_for_gamma, says_for_linear) in [
        (Engine::Godot, "other", "", "In 3D", "In 2D"),
        (Engine::Godot, "project.godot", compatible, "", "This Godot project blends in gamma"),
        (Engine::Godot, "project.godot", "viewport/hdr_2d=true", "This Godot project blends in linear", ""),
        (Engine::Unity, "other", "", "Color Space is Linear", "Color Space is Gamma"),
        (Engine::Unity, unity, "  m_ActiveColorSpace: 1\r\n", "This Unity project blends in linear", ""),
        (Engine::Unity, unity, "  m_ActiveColorSpace: 0\n", "", "This Unity project blends in gamma"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("ProjectSettings")).unwrap();
        fs::write(folder.path().join(file), text).unwrap();
        for (space, says) in [("gamma", says_for_gamma), ("linear", says_for_linear)] {
            let setting = format!("stage.color_space={space}");
            let caveats = prepare(engine, &folder.path().join("Assets/line"), &[&setting]).caveats.concat();
            assert!(
                caveats.contains(says) && caveats.is_empty() == says.is_empty(),
                "{text}, {space}: {caveats}"
            );
        }
        // Unity would see nothing in the root of its project.
        let in_root = prepare(engine, folder.path(), &[]).settings;
        assert_eq!(in_root.starts_with(folder.path().join("Assets")), file == unity);
    }
}
