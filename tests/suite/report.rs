//! The HTML report, in a real browser.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use wayline::internals::compare::{self, Options, Source};
use wayline::internals::picture::Picture;

use crate::compare_files::{put, shot};
use crate::report_browser::Browser;

const HOSTILE_NAME: &str = "\"'><img src=x onerror=window.ran=1>&amp;.png";
const HOSTILE_TEXT: &str = "</td><slot/></script><script>window.ran=1</script>";

/// A pixel inside the changed square, and its colour in each picture.
const SPOT: [f64; 2] = [15.5, 25.5];
const OLD: [u8; 4] = [55, 75, 90, 255];
const NEW: [u8; 4] = [55, 175, 90, 255];
const HIGHLIGHT: [u8; 4] = [255, 45, 110, 255];

struct Report {
    browser: Browser,
    folder: TempDir,
}

impl Report {
    /// The report on the folders `old` and `new`, opened after they are gone.
    fn of_folders(pictures: &[(&str, Option<Picture>, Option<Picture>)]) -> Self {
        let (inputs, folder) = (tempdir().unwrap(), tempdir().unwrap());
        for (name, old, new) in pictures {
            for (side, picture) in [("old", old), ("new", new)] {
                if let Some(picture) = &picture {
                    put(&inputs, &format!("{side}/{name}"), picture);
                }
            }
        }
        let path = folder.path().join("report.html");
        let options = Options { report: Some(path.clone()), ..Options::default() };
        compare::folders(&inputs.path().join("old"), &inputs.path().join("new"), &options, |_, _| {})
            .unwrap();
        drop(inputs);
        Self { browser: Browser::open(&path), folder }
    }

    /// The text of every visible element that matches `selector`.
    fn texts(&mut self, selector: &str) -> Value {
        let visible = "filter(e => e.checkVisibility({ visibilityProperty: true }))";
        self.browser
            .eval(&format!("[...document.querySelectorAll('{selector}')].{visible}.map(e => e.textContent)"))
    }

    /// The left, top, width and height of an element of the selected picture.
    fn bounds(&mut self, selector: &str) -> [f64; 4] {
        let element = format!("document.querySelector('section:not([hidden]) {selector}')");
        let script = format!("(r => [r.x, r.y, r.width, r.height])({element}.getBoundingClientRect())");
        serde_json::from_value(self.browser.eval(&script)).unwrap()
    }

    fn middle(&mut self, selector: &str) -> [f64; 2] {
        let [x, y, width, height] = self.bounds(selector);
        [x + width / 2.0, y + height / 2.0]
    }

    /// Where in the window `pane` has [`SPOT`].
    fn spot(&mut self, pane: &str) -> [f64; 2] {
        self.browser.eval(&format!("document.querySelector('section:not([hidden]) {pane} img').decode()"));
        let [x, y, width, _] = self.bounds(&format!("{pane} img"));
        [x + SPOT[0] * width / 80.0, y + SPOT[1] * width / 80.0]
    }

    /// The colour that is really on the screen there.
    fn seen(&mut self, pane: &str) -> [u8; 4] {
        let [x, y] = self.spot(pane);
        let screenshot = self.browser.call("Page.captureScreenshot", &json!({}));
        let path = self.folder.path().join("screen.png");
        fs::write(&path, STANDARD.decode(screenshot["data"].as_str().unwrap()).unwrap()).unwrap();
        Picture::read(&path).unwrap().pixel(x as u32, y as u32)
    }
}

#[track_caller]
fn assert_near(a: [f64; 2], b: [f64; 2]) {
    assert!((a[0] - b[0]).hypot(a[1] - b[1]) < 1.5, "{a:?} is not {b:?}");
}

#[test]
fn names_and_settings_stay_text_and_keys_go_through_them_worst_first() {
    let scene = |layer: &str| format!("map.file = 'a.tmx'\nmap.layer = '{layer}'");
    let mut report = Report::of_folders(&[
        ("<b>added.png", None, Some(shot(0, ""))),
        ("<i>same.png", Some(shot(0, "")), Some(shot(0, ""))),
        ("!slight.png", Some(shot(0, "curve.alpha = 1.0")), Some(shot(3, "curve.alpha = 1.0"))),
        ("missing.png", Some(shot(0, "")), None),
        (HOSTILE_NAME, Some(shot(0, &scene("Walls"))), Some(shot(9, &scene(HOSTILE_TEXT)))),
    ]);
    assert_eq!(
        report.texts("nav .name"),
        json!([HOSTILE_NAME, "!slight.png", "missing.png", "<b>added.png"])
    );
    assert_eq!(report.browser.eval("document.querySelector('li').textContent"), "<i>same.png");
    assert_eq!(report.texts("h2"), json!([HOSTILE_NAME]));
    assert!(report.texts("ins")[0].as_str().unwrap().contains(HOSTILE_TEXT));

    report.browser.press(&["ArrowUp", "ArrowDown"]);
    assert_eq!(
        report.texts("h2, footer p"),
        json!(["!slight.png", "the pixels differ, but no setting does"])
    );
    report.browser.press(&["4", "ArrowDown"]);
    assert_eq!(report.texts("h2, figcaption"), json!(["missing.png", "old"]));
    report.browser.press(&["ArrowDown", "ArrowDown"]);
    assert_eq!(report.texts("h2, figcaption"), json!(["<b>added.png", "new"]));
    assert_eq!(report.seen(".new"), OLD);
    report.browser.eval("document.querySelector('nav button').click()");
    assert_eq!(report.texts("h2, figcaption"), json!([HOSTILE_NAME, "difference"]));

    assert_eq!(report.browser.eval("[window.ran, document.scripts.length]"), json!([null, 1]));
    assert_eq!(report.browser.complaints, [Value::Null; 0]);
}

#[test]
fn each_view_shows_the_right_pixels_at_any_zoom() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("report.html");
    let (old, new) = (put(&folder, "old.png", &shot(0, "")), shot(11, ""));
    let options = Options { report: Some(path.clone()), ..Options::default() };
    compare::pair(Source::File(&old), Source::Drawn("new.toml".as_ref(), &new), &options).unwrap();
    let mut report = Report { browser: Browser::open(&path), folder };
    assert_eq!([report.seen(".old"), report.seen(".new")], [OLD, NEW]);

    report.browser.press(&["2"]);
    assert_eq!(report.seen(".new"), OLD);
    report.browser.press(&["ArrowLeft"; 9]);
    assert_eq!(report.seen(".new"), NEW);
    let (grip, middle) = (report.middle(".divider"), report.middle(".stage"));
    report.browser.drag(grip, middle);
    assert_near(report.middle(".divider"), middle);

    report.browser.press(&[" "]);
    assert_eq!(report.seen(".new"), OLD);
    report.browser.press(&[" "]);
    assert_eq!(report.seen(".new"), NEW);
    report.browser.press(&["3"]);
    let blinks = "new Promise(done => {
        const [pane, start] = [document.querySelector('.new'), Date.now()];
        const hidden = () => getComputedStyle(pane).visibility == 'hidden';
        setInterval(() => (hidden() || Date.now() - start > 30000) && done(hidden()), 20);
    })";
    assert_eq!(report.browser.eval(blinks), true);

    report.browser.eval("document.querySelector('button[data-view=difference]').click()");
    assert_eq!(report.seen(".difference"), HIGHLIGHT);
    let fitted = report.bounds(".difference img");
    report.browser.press(&["+", "+", "+", "-"]);
    assert!((report.bounds(".difference img")[2] / fitted[2] - 2.0).abs() < 0.01);
    report.browser.press(&["n"]);
    assert_near(report.spot(".difference"), middle);
    report.browser.press(&["Shift+ArrowRight"]);
    report.browser.drag(middle, [middle[0], middle[1] + 30.0]);
    let [x, y] = [middle[0] - 80.0, middle[1] + 30.0];
    assert_near(report.spot(".difference"), [x, y]);

    let before = report.texts("output");
    let wheel = json!({ "type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": 200 });
    report.browser.call("Input.dispatchMouseEvent", &wheel);
    assert_eq!(report.seen(".difference"), HIGHLIGHT);
    assert_ne!(report.texts("output"), before);
    assert_near(report.spot(".difference"), [x, y]);
    report.browser.press(&["0"]);
    assert_eq!(report.bounds(".difference img"), fitted);
    assert_eq!(report.browser.complaints, [Value::Null; 0]);
}

#[test]
fn a_report_of_no_differences_says_so() {
    let same = |name| (name, Some(shot(0, "")), Some(shot(0, "")));
    let mut report = Report::of_folders(&[same("a.png"), same("b.png")]);
    assert_eq!(report.texts("main"), json!(["Every picture matches its reference."]));
    assert_eq!(report.browser.complaints, [Value::Null; 0]);
}
