//! Scenes: as files, as a screenshot records them, as `--set` changes them, and pasted points.
#![no_main]

use wayline::Scene;
use wayline::internals::scene::points;
use wayline::internals::screenshot::Record;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(scene) = Scene::parse(text) {
        assert_eq!(Scene::parse(&scene.to_toml()), Ok(scene));
    }
    _ = Record::parse(text);
    _ = Scene::default().assign(text);
    _ = points::parse(text, None);
});
