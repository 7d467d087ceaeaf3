//! The nodes' lines, signals and adapters.

use std::fs;

use serde::Deserialize;
use serde_json::{Value, json};
use wayline::export::{Engine, EngineExport};
use wayline::glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Project, export, result};
use crate::exports::{Case, unity_package};

#[test]
#[ignore = "needs Godot"]
fn a_game_can_use_the_nodes_and_play_the_sample() {
    let project = Project::new("behaviour");
    project.import();
    let outcome: Value = result(&project.run("behaviour.gd", None));
    assert_eq!(outcome["failed"], json!([]));
    assert!(outcome["count"].as_u64().unwrap() > 40, "{outcome}");
}

#[derive(Deserialize)]
struct Shaped {
    name: String,
    flat: Vec<DVec2>,
    upright: Vec<DVec3>,
    length: f64,
    style: Vec<f64>,
}

#[test]
#[ignore = "needs Godot"]
fn the_points_are_the_exports_samples_and_the_style_is_unitys() {
    const NAME: &str = "a \"b\" \\\" ]\n[sub_resource] ; 地図.tmx";
    let mut cases = unity_package::varied_cases();
    cases[0].scene.map.file = Some(NAME.into());
    let project = Project::new("lines");
    let mut listed = Vec::new();
    for (number, case) in cases.iter().enumerate() {
        project.add_settings(&number.to_string(), &case.scene, &case.guide);
        let walls = case.text("walls.txt");
        let cells = &case.guide.route.as_ref().unwrap().cells;
        let table = |name: &str| fs::read_to_string(case.folder.path().join(name)).ok();
        listed.push(json!({
            "name": number.to_string(), "cells": cells, "rows": walls.lines().collect::<Vec<_>>(),
            "costs": table("costs.csv"), "heights": table("heights.csv"),
        }));
    }
    project.put("cases.json", &Value::from(listed).to_string());
    project.import();
    let shaped: Vec<Shaped> = result(&project.run("lines.gd", None));
    assert_eq!((shaped.len(), shaped[0].name.clone()), (cases.len(), NAME.replace('\n', " ")));

    for ((case, shaped), in_unity) in cases.iter().zip(&shaped).zip(unity_package::shape_all(&cases)) {
        let differences = shaped.style.iter().zip(&in_unity.style).map(|(one, other)| (one - other).abs());
        assert!(shaped.style.len() == in_unity.style.len() && differences.fold(0.0, f64::max) < 1e-5);
        check_points(case, shaped);
    }
}

#[test]
#[ignore = "needs Godot"]
fn settings_that_godot_has_saved_again_are_no_edit() {
    let project = Project::new("resave");
    let mut cases = unity_package::varied_cases();
    cases.push(Case::new(&[
        "export.axes=unity",
        "export.tile_size=0.000013",
        "ribbon.colors=[[0,'#ffffff']]",
    ]));
    let folder_of = |number: usize| match number {
        0 => project.folder.join("exports/edited"),
        _ => project.folder.join(format!("exports/{number}")),
    };
    for (number, case) in cases.iter().enumerate() {
        // They share the project's one add-on.
        let folder = folder_of(number);
        export(&folder, &case.scene, &case.guide);
        fs::write(folder.join("addons/.gdignore"), "").unwrap();
        let settings = fs::read_to_string(folder.join("guide_line.tres")).unwrap();
        fs::write(folder.join("guide_line.tres"), settings.replace("\"addons/", "\"res://addons/")).unwrap();
    }
    project.import();
    project.run("resave.gd", None);
    let other = Case::new(&["look=neon"]);
    for number in 0..cases.len() {
        let export =
            EngineExport::prepare(Engine::Godot, &folder_of(number), &other.scene, &other.guide).unwrap();
        let saved = fs::read_to_string(&export.settings).unwrap();
        assert!(saved.contains("uid://") && !saved.contains("show_hidden = 0.0"), "{saved}");
        assert_eq!(export.conflicts().len(), usize::from(number == 0), "{saved}");
        export.write(export.conflicts()).unwrap();
        assert_eq!(fs::read_to_string(&export.settings).unwrap().lines().next(), saved.lines().next());
    }
}

fn check_points(case: &Case, shaped: &Shaped) {
    let exported: Value = serde_json::from_str(&case.text("line.json")).unwrap();
    let samples: Vec<DVec3> = serde_json::from_value(exported["samples"].clone()).unwrap();
    let tolerance = 0.01 * case.scene.export.tile_size;
    let is_upright = exported["export"]["axes"] == "y-up";
    assert_eq!([shaped.flat.len(), shaped.upright.len()], [samples.len(); 2]);
    for ((sample, flat), upright) in samples.iter().zip(&shaped.flat).zip(&shaped.upright) {
        assert!(sample.distance(*upright) < tolerance, "{sample} {upright}");
        assert!(
            flat.distance(if is_upright { sample.xz() } else { sample.xy() }) < tolerance,
            "{sample} {flat}"
        );
    }
    assert!((exported["length"].as_f64().unwrap() - shaped.length).abs() < tolerance);
}
