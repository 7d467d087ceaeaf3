//! Comparing files and folders, and what that writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use png::{BitDepth, ColorType};
use serde_json::json;
use tempfile::{TempDir, tempdir};
use wayline::internals::compare::{self, Comparison, Options, Source, Status, Tolerance};
use wayline::internals::files::FileError;
use wayline::internals::picture::Picture;

use crate::compare::{backdrop, block, marked};
use crate::pictures::write_samples;

/// Writes `picture` as `name` under `folder`, making subfolders as needed.
pub fn put(folder: &TempDir, name: &str, picture: &Picture) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    picture.write(&path).unwrap();
    path
}

/// A picture with a changed square of `side` pixels, and a scene unless that is empty.
pub fn shot(side: u32, scene: &str) -> Picture {
    let scene = (!scene.is_empty()).then(|| scene.to_owned());
    Picture { scene, ..marked(&backdrop(80, 60), 100, block(10, 20, side, side)) }
}

fn compare_files(old: &Path, new: &Path, options: &Options) -> Result<Comparison, FileError> {
    compare::pair(Source::File(old), Source::File(new), options)
}

#[test]
fn files_and_pictures_in_memory_give_the_same_results() {
    let folder = tempdir().unwrap();
    let old = backdrop(700, 500);
    let new = marked(&backdrop(690, 520), 9, block(600, 180, 20, 200));
    let (old_path, new_path) = (put(&folder, "old.png", &old), put(&folder, "picture", &new));
    let diff_path = folder.path().join("diff.png");
    let options = Options { diff: Some(diff_path.clone()), ..Options::default() };
    let (expected, diff) = compare::difference(&old, &new, Tolerance::default()).unwrap();
    for old in [Source::File(&old_path), Source::Drawn(&old_path, &old)] {
        assert_eq!(json!(compare::pair(old, Source::File(&new_path), &options).unwrap()), json!(expected));
        assert_eq!(Picture::read(&diff_path).unwrap(), diff);
    }
}

#[test]
fn exact_sees_the_low_byte_of_a_deep_sample() {
    let folder = tempdir().unwrap();
    let grey = |name: &str, depth, samples: &[u8]| {
        write_samples(&folder.path().join(name), [1, 1], (ColorType::Grayscale, depth), samples);
        folder.path().join(name)
    };
    let shallow = grey("8.png", BitDepth::Eight, &[7]);
    let (equal, near) =
        (grey("a.png", BitDepth::Sixteen, &[7, 7]), grey("b.png", BitDepth::Sixteen, &[7, 200]));
    let exact = Options { tolerance: Tolerance::EXACT, ..Options::default() };
    assert!(compare_files(&shallow, &equal, &exact).unwrap().same);
    assert!(!compare_files(&shallow, &near, &exact).unwrap().same);
    assert!(compare_files(&equal, &near, &Options::default()).unwrap().same);
}

#[test]
fn a_truncated_file_is_an_error_whatever_it_is_compared_with() {
    let folder = tempdir().unwrap();
    let (small, cut) = (put(&folder, "small.png", &backdrop(2, 2)), put(&folder, "cut.png", &shot(0, "")));
    let bytes = fs::read(&cut).unwrap();
    fs::write(&cut, &bytes[..bytes.len() - 1]).unwrap();
    for (old, new) in [(&small, &cut), (&cut, &small), (&cut, &cut)] {
        assert_eq!(compare_files(old, new, &Options::default()).unwrap_err().path, cut);
    }
}

#[test]
fn changed_settings_are_listed_and_never_decide_the_verdict() {
    let folder = tempdir().unwrap();
    let old = put(&folder, "old.png", &shot(0, "curve.alpha = 0.5"));
    let against =
        |side, scene| compare_files(&old, &put(&folder, "new.png", &shot(side, scene)), &Options::default());

    let tuned = against(6, "curve.alpha = 0.8").unwrap();
    let text = "changed  new.png: 36 pixels (0.75%), by up to 100/255\n         curve.alpha 0.5 -> 0.8";
    assert_eq!(tuned.to_string(), text);
    let json = json!(tuned);
    assert_eq!((&json["same"], &json["different_pixels"]), (&json!(false), &json!(36)));
    assert_eq!(
        (&json["settings"], &json["changed_settings"][0]["key"]),
        (&json!("compared"), &json!("curve.alpha"))
    );
    assert!(against(0, "curve.alpha = 0.8").unwrap().same);

    assert!(
        against(6, "curve.alpha = 0.5")
            .unwrap()
            .to_string()
            .ends_with("the pixels differ, but no setting does")
    );
    assert!(!against(6, "").unwrap().to_string().contains("setting"));
    let unreadable = against(6, "[[[").unwrap();
    assert_eq!(unreadable.different_pixels, 36);
    assert!(unreadable.to_string().contains("the settings cannot be compared"));
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = tempdir().unwrap();
    let (old, new) = (put(&folder, "old/a.png", &shot(0, "")), put(&folder, "new/a.png", &shot(5, "")));
    for input in ["new/../old/a.png", "new/./a.png"].map(|spelling| Some(folder.path().join(spelling))) {
        let diff = Options { diff: input.clone(), ..Options::default() };
        let report = Options { report: input, ..Options::default() };
        let in_folders = compare::folders(old.parent().unwrap(), new.parent().unwrap(), &report, |_, _| {});
        for error in [
            compare_files(&old, &new, &diff).err(),
            compare_files(&old, &new, &report).err(),
            in_folders.err(),
        ] {
            assert!(error.unwrap().cause.contains("overwrite"));
        }
    }
    assert_eq!([old, new].map(|path| Picture::read(&path).unwrap()), [shot(0, ""), shot(5, "")]);
}

#[test]
fn updating_a_pair_makes_or_replaces_the_reference() {
    let folder = tempdir().unwrap();
    let (old, update) = (folder.path().join("old.png"), Options { update: true, ..Options::default() });
    assert!(compare_files(&old, &put(&folder, "new.png", &shot(0, "")), &Options::default()).is_err());
    for (side, status) in [(0, Status::Added), (5, Status::Changed)] {
        let new = put(&folder, "new.png", &shot(side, ""));
        let found = compare_files(&old, &new, &update).unwrap();
        assert_eq!((found.status, found.passed()), (status, true));
        assert_eq!(fs::read(&old).unwrap(), fs::read(new).unwrap());
    }
    let scene = Source::Drawn(Path::new("scene.toml"), &shot(0, ""));
    assert!(compare::pair(scene, Source::File(&old), &update).is_err());
}

fn two_folders() -> (TempDir, PathBuf, PathBuf) {
    let folder = tempdir().unwrap();
    for name in ["a-little.png", "deep/much.PNG", "missing.png", "stray.png"] {
        put(&folder, &format!("old/{name}"), &shot(0, ""));
    }
    for (name, side) in [("a-little.png", 3), ("deep/much.PNG", 9), ("sub/added.png", 0), ("stray.png", 1)] {
        put(&folder, &format!("new/{name}"), &shot(side, ""));
    }
    fs::write(folder.path().join("new/notes.txt"), "not a picture").unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    (folder, old, new)
}

#[test]
fn folders_list_what_changed_worst_first() {
    let (_folder, old, new) = two_folders();
    let heard = Mutex::new(Vec::new());
    let progress = |done, total| heard.lock().unwrap().push((done, total));
    let found = compare::folders(&old, &new, &Options::default(), progress).unwrap();
    let lines = [
        "changed  deep/much.PNG: 81 pixels (1.69%), by up to 100/255",
        "changed  a-little.png: 9 pixels (0.19%), by up to 100/255",
        "missing  missing.png: there is no new picture",
        "added    sub/added.png: there is no reference",
        "2 changed, 1 missing, 1 added, 1 same",
    ];
    assert_eq!(found.to_string().replace('\\', "/"), lines.join("\n"));
    assert!(!found.passed());
    assert_eq!(heard.into_inner().unwrap(), [(1, 5), (2, 5), (3, 5), (4, 5), (5, 5)]);
    assert!(compare::folders(&old, &old, &Options::default(), |_, _| {}).unwrap().passed());
}

#[test]
fn updating_folders_accepts_what_differs_and_deletes_nothing() {
    let (folder, old, new) = two_folders();
    let update = Options { update: true, ..Options::default() };
    fs::write(new.join("broken.png"), "not a picture").unwrap();
    assert_eq!(compare::folders(&old, &new, &update, |_, _| {}).unwrap_err().path, new.join("broken.png"));
    assert!(!old.join("sub").exists());

    fs::remove_file(new.join("broken.png")).unwrap();
    assert!(compare::folders(&old, &new, &update, |_, _| {}).unwrap().passed());
    let tally = |old: &Path| compare::folders(old, &new, &Options::default(), |_, _| {}).unwrap().to_string();
    assert!(tally(&old).ends_with("\n1 missing, 4 same"));
    assert_eq!(Picture::read(&old.join("stray.png")).unwrap(), shot(0, ""));

    let inside_new = folder.path().join("new/reference");
    compare::folders(&inside_new, &new, &update, |_, _| {}).unwrap();
    assert_eq!(tally(&inside_new), "4 same");
}

#[test]
fn folders_that_cannot_be_compared_are_an_error() {
    let (folder, old, new) = two_folders();
    let empty = tempdir().unwrap();
    let diff = Options { diff: Some(folder.path().join("diff.png")), ..Options::default() };
    assert!(compare::folders(&old, &new, &diff, |_, _| {}).is_err());
    for (old, new) in
        [(empty.path(), empty.path()), (&old.join("nowhere"), &new), (&old.join("stray.png"), &new)]
    {
        assert!(compare::folders(old, new, &Options::default(), |_, _| {}).is_err(), "{old:?}");
    }
}
