//! A row in the table of keys is all that a key needs. Each test here holds for every row.

use std::sync::Arc;

use wayline::guide::Planner;
use wayline::internals::random::Random;
use wayline::internals::scene::{Draft, PARAMETERS, Parameter, PipelineStage, Scope, keys_page};
use wayline::{Guide, Scene};

use crate::maps_support::scene;
use crate::scenes::random_value;

/// `base` with other values for `row`.
pub fn varied(base: &Scene, row: &Parameter) -> Vec<Scene> {
    let random = &mut Random::new(1);
    let mut scenes = Vec::new();
    for _ in 0..12 {
        let mut scene = base.clone();
        scene.assign(&format!("{}={}", row.key, random_value(row, random))).unwrap();
        if row.differs(base, &scene) {
            scenes.push(scene);
        }
    }
    assert!(!scenes.is_empty(), "{} never changed", row.key);
    scenes
}

/// Each stage, with whether two guides share the very same result of it; nothing where one has none.
fn shared_stages(old: &Guide, new: &Guide) -> [(PipelineStage, Option<bool>); 5] {
    let routes = old.route.as_ref().zip(new.route.as_ref());
    let lines = old.line.as_ref().ok().zip(new.line.as_ref().ok());
    [
        (PipelineStage::Level, Some(Arc::ptr_eq(&old.world.level, &new.world.level))),
        (PipelineStage::World, Some(Arc::ptr_eq(&old.world, &new.world))),
        (PipelineStage::Route, routes.map(|(old, new)| Arc::ptr_eq(old, new))),
        (PipelineStage::Path, lines.map(|(old, new)| std::ptr::eq(old.path(), new.path()))),
        (PipelineStage::Line, lines.map(|(old, new)| Arc::ptr_eq(old, new))),
    ]
}

#[test]
fn a_key_redoes_its_own_stage_and_the_later_ones_and_no_other() {
    let base = scene("map.generator=rooms");
    for row in PARAMETERS {
        for changed in varied(&base, row) {
            let mut planner = Planner::default();
            let old = planner.plan(&base, None).unwrap();
            let new = planner.plan(&changed, None);
            assert_eq!(new, Guide::new(&changed), "{} left something stale", row.key);
            let Ok(new) = new else { continue };
            for (stage, is_shared) in shared_stages(&old, &new) {
                let should_be_shared = stage < row.stage;
                assert!(
                    is_shared.is_none_or(|is_shared| is_shared == should_be_shared),
                    "{} and {stage:?}",
                    row.key
                );
            }
        }
    }
}

#[test]
fn side_a_keeps_each_key_of_the_tuning_and_shares_every_other() {
    for row in PARAMETERS {
        let changed = varied(&Scene::default(), row).remove(0);
        let draft = Draft::comparing(changed.clone(), &Scene::default());
        let is_tuning = row.meta.scope == Scope::Tuning;
        assert_eq!(row.differs(&draft.scene_a().unwrap(), &changed), is_tuning, "{}", row.key);
        // What makes the world cannot be tuning, or A and B would have different ends.
        assert!(!is_tuning || row.stage > PipelineStage::World, "{}", row.key);
        assert!(
            is_tuning || row.stage <= PipelineStage::World || row.stage == PipelineStage::Output,
            "{}",
            row.key
        );
    }
}

#[test]
fn another_level_gets_each_key_that_does_not_belong_to_this_one() {
    for row in PARAMETERS {
        let changed = varied(&Scene::default(), row).remove(0);
        let moved = changed.on_map(Scene::default().map);
        assert_eq!(row.differs(&moved, &changed), row.meta.scope == Scope::Level, "{}", row.key);
    }
}

#[test]
fn each_key_is_in_the_manual() {
    let page = keys_page();
    for row in PARAMETERS {
        let listed = page.lines().find(|line| line.starts_with(&format!("| `{}` |", row.key)));
        assert!(
            listed.is_some_and(|line| line.contains(row.help()) && row.help().ends_with('.')),
            "{}",
            row.key
        );
    }
}
