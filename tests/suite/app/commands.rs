//! What each command does, says and exits with.

use std::fs::File;
use std::io::BufReader;

use serde_json::json;

use super::{Folder, ROOM, Ran, WAYLINE};
use crate::support::data;

#[test]
fn help_has_examples_and_version_has_the_number() {
    let folder = Folder::new();
    assert!(folder.ok("--help").contains("wayline sweep --vary"));
    assert_eq!(folder.ok("--version").trim(), concat!("wayline ", env!("CARGO_PKG_VERSION")));
    assert!(folder.ok("completions bash").contains("--scenarios"));
}

#[test]
fn export_audit_and_compare_need_no_gpu_and_the_rest_say_what_to_install() {
    let folder = Folder::new();
    folder.put("room.txt", ROOM);
    folder.ok("render -o a.png --size 32x32");
    let without_gpu = |arguments: &str| {
        Ran::of(folder.command(WAYLINE).args(arguments.split(' ')).env("WGPU_BACKEND", "noop"))
    };
    without_gpu(
        "export room.txt --set route.start=[0,2] --set route.goal=[8,2] --set curve.smooth=5 -o out.json",
    )
    .expect(0, "");
    without_gpu("audit --routes 5").expect(0, "");
    without_gpu("compare a.png a.png").expect(0, "");
    without_gpu("render -o b.png").expect(2, "mesa-vulkan-drivers");
    if cfg!(target_os = "linux") {
        folder.run("").expect(2, "X11 or Wayland display");
    }

    let out: serde_json::Value = serde_json::from_str(&folder.text("out.json")).unwrap();
    let count = |key: &str| out[key].as_array().unwrap().len();
    assert_eq!(out["map"], json!({ "width": 9, "height": 5, "walls": 3, "layers": ["symbols"] }));
    assert!((out["grid_cost"].as_f64().unwrap() - (4.0 + 4.0 * 2f64.sqrt())).abs() < 1e-9);
    assert_eq!((count("cells"), count("samples")), (9, (count("waypoints") - 1) * 4 + 1));
    assert_eq!(out["samples"][0], json!([0.0, 0.2, 2.0]));
}

#[test]
fn no_route_is_a_negative_answer_and_writes_nothing() {
    let folder = Folder::new();
    folder.put("split.txt", "..#..\n..#..");
    folder.put("door.txt", "...#...\n.......\n.......\n...#...");
    let wide = "--set curve.clearance=1.2 --set route.start=[1,1] --set route.goal=[5,1]";
    folder
        .run(&format!("export door.txt {wide} -o out.json"))
        .expect(1, "a clearance of 1.2, which needs 3 cells");
    for command in ["export -o out.json", "render -o out.png"] {
        let run = |stops: &str| {
            folder.run(&format!("{command} split.txt --set route.start=[0,0] --set route.goal={stops}"))
        };
        run("[4,0]").expect(1, "split.txt: no route from [0, 0] to [4, 0]");
        run("[2,1]").expect(1, "the goal [2, 1] is in a wall");
        run("[5,0]").expect(2, "route.goal [5, 0] is outside the map");
        assert!(!folder.path(command.rsplit(' ').next().unwrap()).exists());
        run("[0,0]").expect(0, "");
    }
}

#[test]
fn bad_input_gives_status_2_and_one_line_with_file_place_and_cause() {
    let folder = Folder::new();
    folder.put("short.map", "type octile\nheight 3\nwidth 2\nmap\n..\n");
    folder.put("ragged.csv", "0,0,0\n0,0\n0,0,0");
    folder.put("typo.toml", "[curve]\nalpah = 1");
    folder.put("nan.toml", "\ncurve.height = nan");
    for (input, message) in [
        ("missing.map", "missing.map: "),
        ("short.map", "short.map, line "),
        ("ragged.csv", "ragged.csv, line 2"),
        ("typo.toml", "typo.toml, line 2, column 1: unknown key curve.alpah; did you mean curve.alpha?"),
        ("nan.toml", "nan.toml, line 2, column 7: curve.height must be a finite number"),
        ("--set curve.alpha=7", "--set curve.alpha=7: curve.alpha must be a number from 0 to 1"),
    ] {
        for command in
            ["", "export -o a.json", "render -o a.png", "audit", "sweep --vary curve.smooth=2 -o a.png"]
        {
            let ran = folder.run(&format!("{command} {input}")).expect(2, message);
            assert_eq!((ran.out.as_str(), ran.err.lines().count()), ("", 1), "{ran:?}");
        }
    }
    folder.run("render -o a.jpg").expect(2, ".png, .gif, .apng, .mp4 or .webm");
    folder.run("render -o a.png --progress 1.5").expect(2, "from 0 to 1");
    folder.run("sweep --vary curve.alpha=0,9 -o a.png").expect(2, "--vary curve.alpha: ");
}

#[test]
fn render_honours_size_progress_and_only() {
    let folder = Folder::new();
    folder.put(
        "s.toml",
        "route.points = [[0, 0], [10, 0]]\ncamera = { view = 'top', center = [5, 0], span = 4 }",
    );
    folder.ok("render s.toml -o a.png --size 120x40 --progress 0.5 --only ribbon");
    let picture = folder.picture("a.png");
    assert_eq!((picture.width, picture.height), (120, 40));
    assert_eq!([(40, 20), (80, 20), (80, 5)].map(|(x, y)| picture.pixel(x, y)[3]), [0, 255, 0]);
}

#[test]
fn an_audit_fails_on_walls_and_its_worst_routes_show_it() {
    let folder = Folder::new();
    let level = "--set map.generator=maze --set map.size=[31,31]";
    assert_eq!(folder.run(&format!("audit {level} --routes 60 --json")).expect(0, "").json()["too_close"], 0);
    let raw = format!("{level} --set curve.avoid_walls=false");
    let report = folder.run(&format!("audit {raw} --routes 60 --json")).expect(1, "").json();
    assert!(report["too_close"].as_u64() > Some(0) && report["routes"] == 60);
    for route in report["worst"].as_array().unwrap() {
        folder.ok(&format!(
            "export {raw} --set route.start={} --set route.goal={} -o worst.json",
            route["start"], route["goal"]
        ));
        let opened: serde_json::Value = serde_json::from_str(&folder.text("worst.json")).unwrap();
        assert!(opened["clearance"].as_f64() < Some(0.25) && opened["clearance"] == route["clearance"]);
    }
    assert!(folder.ok(&format!("audit {level} --routes 20 --alphas")).contains("  best"));
}

#[test]
fn an_audit_checks_its_scenario_file() {
    let folder = Folder::new();
    folder.put("room.txt", ROOM);
    let audit = |rows: &str| {
        folder.put("room.scen", format!("version 1\n0 room 9 5 0 0 8 0 8\n{rows}"));
        folder.run("audit room.txt --scenarios room.scen --json")
    };
    assert_eq!(audit("0\troom\t9\t5\t0\t0\t1\t1\t1.41421").expect(0, "").json()["routes"], 2);
    assert_eq!(audit("0 room 9 5 0 0 3 0 2.5").expect(1, "").json()["not_optimal"], 1);
    audit("0 other 49 49 0 0 3 0 3").expect(2, "room.scen, line 3");
    audit("0 room 9 5 0 0 x").expect(2, "room.scen, line 3");
}

#[test]
fn a_sweep_holds_each_render_with_a_caption() {
    let folder = Folder::new();
    folder.ok("sweep --vary curve.smooth=2,9 --vary route.goal=[25,14],[14,2] --size 240x120 -o sheet.png");
    folder.ok("render --set curve.smooth=2 --set route.goal=[14,2] --size 240x120 -o cell.png");
    let (sheet, cell) = (folder.picture("sheet.png"), folder.picture("cell.png"));
    let (left, top) = (16, 16 + 120 + 64 + 16);
    assert_eq!((sheet.width, sheet.height), (2 * 256 + 16, 2 * 200 + 16));
    assert!((0..120).all(|y| (0..240).all(|x| sheet.pixel(left + x, top + y) == cell.pixel(x, y))));
    let caption = |left: u32| {
        (0..64)
            .flat_map(|y| (0..240).map(move |x| (left + x, top + 120 + y)))
            .map(|(x, y)| sheet.pixel(x, y))
            .collect::<Vec<_>>()
    };
    assert_ne!(caption(16), caption(272));
}

#[test]
fn a_film_walks_the_line_at_a_fixed_step_and_ends_where_it_began() {
    let folder = Folder::new();
    folder.put("s.toml", "route.points = [[13, 14], [17, 14]]\ncamera = { center = [15, 14], span = 4 }");
    folder.ok("render s.toml -o walk.apng --size 96x54 --fps 10");
    folder.ok("render s.toml -o walk.gif --size 96x54 --fps 10");
    folder.ok("render s.toml -o first.png --size 96x54");
    let reader =
        png::Decoder::new(BufReader::new(File::open(folder.path("walk.apng")).unwrap())).read_info().unwrap();
    let animation = reader.info().animation_control.unwrap();
    // A second of walking, the cheer, and the dissolve.
    assert_eq!((animation.num_frames, animation.num_plays), (25, 0));
    assert!(folder.picture("walk.apng").rgba == folder.picture("first.png").rgba);
    assert_eq!(
        gif::Decoder::new(File::open(folder.path("walk.gif")).unwrap()).unwrap().into_iter().count(),
        25
    );
    folder.run("render s.toml -o slow.gif --seconds 201 --fps 50").expect(2, "limit of 10000");
}

#[test]
#[ignore = "reads WAYLINE_DATA"]
fn a_real_level_gets_the_same_far_ends_on_every_run() {
    let folder = Folder::new();
    for name in ["a.json", "b.json"] {
        Ran::of(folder.command(WAYLINE).arg("export").arg(data("movingai/den520d.map")).args(["-o", name]))
            .expect(0, "");
    }
    let out: serde_json::Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert!(out["length"].as_f64() > Some(200.0) && out["clearance"].as_f64() >= Some(0.25));
    assert_eq!(folder.text("a.json"), folder.text("b.json"));
}
