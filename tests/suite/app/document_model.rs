//! The document against a simple model: three numbers, a side A, two files and a crash now and then.
//!
//! The map is large, and the test waits for files only, so most steps are taken with planning in flight.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use wayline::Scene;
use wayline::internals::editor::{Action, Editor, Prompt};
use wayline::internals::random::Random;
use wayline::internals::scene::{Draft, SceneText};

use super::{Folder, after_crash, editor};
use crate::support::seeded;

const KEYS: [(&str, &str); 3] = [("curve", "alpha"), ("curve", "height"), ("ribbon", "width")];
const MAP: &str = "[map]\ngenerator = 'maze'\nsize = [701, 701]\n";

/// Each edit gives a value that none has given before, in thousandths.
type Values = [u32; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sides {
    b: Values,
    a: Option<Values>,
}

impl Sides {
    fn of(draft: &Draft) -> Self {
        let values = |scene: &Scene| {
            [scene.curve.alpha, scene.curve.height, scene.ribbon.width]
                .map(|value| (value * 1000.0).round() as u32)
        };
        Self { b: values(&draft.scene), a: draft.side_a.as_ref().map(values) }
    }

    fn work(self) -> Self {
        Self { a: self.a.filter(|&a| a != self.b), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum File {
    Good(Sides),
    Broken,
    Deleted,
}

#[derive(Debug)]
struct Model {
    files: [File; 2],
    /// The comments that each file must have, whenever it is good.
    comments: [Vec<String>; 2],
    open: usize,
    window: Sides,
    /// What the window and its file last agreed on.
    agreed: Sides,
}

impl Model {
    /// The window takes what only the file has changed. It answers whether both have changed something.
    fn notice_file(&mut self) -> bool {
        fn take<T: Copy + PartialEq>(window: &mut T, agreed: &mut T, file: T) -> bool {
            if *window == *agreed {
                *window = file;
            }
            if *window == file {
                *agreed = file;
            }
            *agreed != file
        }
        let File::Good(file) = self.files[self.open] else { return false };
        let mut has_conflict = take(&mut self.window.a, &mut self.agreed.a, file.a);
        for key in 0..3 {
            has_conflict |= take(&mut self.window.b[key], &mut self.agreed.b[key], file.b[key]);
        }
        has_conflict
    }

    fn is_unsaved(&self) -> bool {
        self.files[self.open] == File::Deleted || self.window.work() != self.agreed.work()
    }
}

struct Run {
    folder: Folder,
    editor: Editor,
    model: Model,
    random: Random,
    last_value: u32,
    /// The text of each file when it was last good.
    good_texts: [String; 2],
}

impl Run {
    fn new(seed: u64) -> Self {
        let folder = Folder::new();
        let sides = Sides::of(&Draft::default());
        let model = Model {
            files: [File::Good(sides), File::Good(sides)],
            comments: Default::default(),
            open: 0,
            window: sides,
            agreed: sides,
        };
        let editor = editor(Some(folder.path("data")));
        let mut run = Self {
            folder,
            editor,
            model,
            random: Random::new(seed),
            last_value: 0,
            good_texts: [MAP.into(), MAP.into()],
        };
        fs::write(run.path(0), MAP).unwrap();
        fs::write(run.path(1), MAP).unwrap();
        run.apply(Action::open(run.path(0)));
        run
    }

    fn path(&self, file: usize) -> PathBuf {
        self.folder.path(["one.toml", "two.toml"][file])
    }

    /// A key, and a value for it that is new, and below every default.
    fn fresh_value(&mut self) -> (usize, u32) {
        self.last_value += 1;
        (self.random.below(3) as usize, self.last_value)
    }

    fn chance(&mut self) -> bool {
        self.random.below(2) == 0
    }

    fn apply(&mut self, action: Action) {
        self.editor.apply(action);
        self.editor.apply(Action::EndGesture);
        self.editor.tick(0.0);
        while !self.editor.tasks().is_empty() || self.editor.document().is_writing_recovery_copy() {
            std::thread::sleep(std::time::Duration::from_micros(200));
            self.editor.tick(0.0);
        }
    }

    fn edit(&mut self) {
        let (key, value) = self.fresh_value();
        let (section, name) = KEYS[key];
        let assignment = format!("{section}.{name}={}", f64::from(value) / 1000.0);
        self.apply(Action::edit(self.editor.scene(), |scene| scene.assign(&assignment).unwrap()));
        self.model.window.b[key] = value;
    }

    fn pin_or_swap(&mut self) {
        let Sides { a, b } = self.model.window;
        match a {
            Some(a) if self.chance() => {
                self.apply(Action::Swap);
                self.model.window = Sides { a: Some(b), b: a };
            }
            _ => {
                self.apply(Action::Pin);
                self.model.window.a = Some(b);
            }
        }
    }

    /// Somebody changes the open file. A file that was broken or deleted comes back with the change.
    fn edit_outside(&mut self) {
        let file = self.model.open;
        let (key, value) = self.fresh_value();
        let (section, name) = KEYS[key];
        let mut document: toml_edit::DocumentMut = self.good_texts[file].parse().unwrap();
        let table = document.entry(section).or_insert_with(toml_edit::table);
        table[name] = toml_edit::value(f64::from(value) / 1000.0);
        let comment = format!("# Note {value}.");
        let text = format!("{document}{comment}\n");
        self.model.files[file] = File::Good(Sides::of(&SceneText::parse(&text).unwrap().draft));
        self.model.comments[file].push(comment);
        self.replace_file(&text);
        self.good_texts[file] = text;
    }

    fn break_or_delete(&mut self) {
        let file = self.model.open;
        if self.chance() {
            self.replace_file("[curve\nalpha = 0.9");
            self.model.files[file] = File::Broken;
        } else {
            _ = fs::remove_file(self.path(file));
            self.model.files[file] = File::Deleted;
        }
    }

    /// All at once, so that the watcher cannot see half of it.
    fn replace_file(&self, text: &str) {
        fs::rename(self.folder.put("next", text), self.path(self.model.open)).unwrap();
    }

    fn notice_file(&mut self) {
        self.editor.reload_scene_file();
        self.apply(Action::EndGesture);
        self.model.notice_file();
    }

    fn save(&mut self) {
        let file = self.model.open;
        let before = fs::read(self.path(file)).ok();
        self.apply(Action::save(self.path(file)));
        let must_ask = self.model.notice_file() || !matches!(self.model.files[file], File::Good(_));
        match self.editor.prompt.take() {
            Some(Prompt::SaveBlocked { retry, .. }) => {
                assert!(must_ask && fs::read(self.path(file)).ok() == before, "{:?}", self.model);
                if self.chance() {
                    return;
                }
                self.apply(Action::Save(retry));
            }
            prompt => assert!(!must_ask && prompt.is_none(), "{prompt:?} in {:?}", self.model),
        }
        self.model.agreed = self.model.window;
        self.model.files[file] = File::Good(self.model.window);
        self.good_texts[file] = fs::read_to_string(self.path(file)).unwrap();
    }

    fn open(&mut self) {
        let file = self.random.below(2) as usize;
        self.apply(Action::open(self.path(file)));
        let prompt = self.editor.prompt.take();
        assert_eq!(prompt.is_some(), self.model.is_unsaved(), "{:?}", self.model);
        if let Some(Prompt::Unsaved(open)) = prompt {
            if self.chance() {
                return;
            }
            self.apply(open.discarding());
        }
        match self.model.files[file] {
            File::Good(sides) => {
                self.model.open = file;
                self.model.window = sides;
                self.model.agreed = sides;
            }
            _ => assert!(self.editor.error.take().is_some()),
        }
    }

    fn crash_and_recover(&mut self) {
        self.editor = editor(None);
        // Comments that were only in the window's memory of a lost file go with it.
        if self.chance() {
            self.edit_outside();
        } else if !matches!(self.model.files[self.model.open], File::Good(_)) {
            self.model.comments[self.model.open].clear();
        }
        self.editor = after_crash(&self.folder.path("data"));
        let [copy] = &self.editor.user_data.recovery_copies[..] else { panic!("one window died") };
        self.apply(Action::Open(wayline::internals::editor::Openable::Recovery(copy.clone()).into()));
        self.model.notice_file();
    }

    fn step(&mut self) {
        match self.random.below(12) {
            0..=2 => self.edit(),
            3 => self.pin_or_swap(),
            4..=5 => self.save(),
            6 => self.open(),
            7 if self.model.is_unsaved() => self.crash_and_recover(),
            7 => {}
            kind => {
                if kind == 8 {
                    self.break_or_delete();
                } else {
                    self.edit_outside();
                }
                // A save may come before the window has noticed.
                if self.chance() { self.notice_file() } else { self.save() }
            }
        }
    }

    fn check(&self) {
        let model = &self.model;
        assert_eq!(Sides::of(self.editor.document().draft()), model.window, "{model:?}");
        assert_eq!(self.editor.document().is_unsaved(), model.is_unsaved(), "{model:?}");
        let copies = wayline::internals::files::list(&self.folder.path("data/unsaved"), "toml");
        assert_eq!(copies.len(), usize::from(model.is_unsaved()), "{model:?}");
        for file in 0..2 {
            if let File::Good(sides) = model.files[file] {
                let text = fs::read_to_string(self.path(file)).unwrap();
                assert_eq!(Sides::of(&SceneText::parse(&text).unwrap().draft), sides, "{model:?}");
                assert!(
                    model.comments[file].iter().all(|comment| text.contains(comment)),
                    "{text} in {model:?}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn nothing_is_dropped_or_overwritten_without_a_question(seed: u64) {
        let mut run = Run::new(seed);
        for _ in 0..70 {
            run.step();
            run.check();
        }
        run.editor.settle();
        prop_assert_eq!(run.editor.guide(), &wayline::Guide::new(run.editor.scene()).unwrap());
    }
}
