//! JSON and CSV.

use serde_json::{Value, json};

use super::{Case, placed};

fn json_of(case: &Case) -> Value {
    serde_json::from_str(&case.text("out.json")).unwrap()
}

#[test]
fn json_holds_the_route_and_its_measurements() {
    let rows = "map.rows=['...','##.','##.']";
    let json = json_of(&Case::new(&[
        rows,
        "route.start=[0,0]",
        "route.goal=[2,2]",
        "curve.smooth=2",
        "route.waypoints=turns",
    ]));
    assert_eq!(json["map"], json!({"width": 3, "height": 3, "walls": 4, "layers": []}));
    assert_eq!(json["cells"], json!([[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]));
    assert_eq!(json["waypoints"], json!([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0]]));
    assert_eq!(json["samples"], json!([[0.0, 0.2, 0.0], [2.0, 0.2, 0.0], [2.0, 0.2, 2.0]]));
    assert_eq!([&json["grid_cost"], &json["length"], &json["clearance"]], [4.0, 4.0, 0.5]);
}

#[test]
fn both_are_in_the_units_and_axes_of_the_game() {
    for (axes, first) in
        [("y-up", [104.0, 201.0, 302.0]), ("unity", [104.0, 201.0, 298.0]), ("z-up", [104.0, 198.0, 301.0])]
    {
        let case = placed(axes);
        let json = json_of(&case);
        assert_eq!(json["samples"][0], json!(first));
        assert_eq!([&json["length"], &json["clearance"]], [8.0, 1.0]);
        assert_eq!((&json["grid_cost"], &json["cells"]), (&Value::Null, &json!([])));
        let row = format!("108.0,{:?},{:?},4.0,0.5,0.8,#7c7cff,1.0", first[1], first[2]);
        assert_eq!(case.text("out.csv").lines().nth(2), Some(row.as_str()));
    }
}

#[test]
fn csv_has_a_row_for_each_sample() {
    let style =
        ["ribbon.colors=[[0,'#000000'],[1,'#ff0000']]", "ribbon.opacity=[[0,1],[1,0]]", "ribbon.width=1"];
    let case = Case::new(&[&style[..], &["route.points=[[0,0],[0,1],[0,4]]", "curve.smooth=2"]].concat());
    let expected = "x,y,z,distance,t,width,color,opacity
0.0,0.2,0.0,0.0,0.0,1.0,#000000,1.0
0.0,0.2,1.0,1.0,0.25,0.9,#400000,0.75
0.0,0.2,4.0,4.0,1.0,0.6,#ff0000,0.0
";
    assert_eq!(case.text("out.csv"), expected);
}

#[test]
fn an_export_of_one_moment_places_keys_in_tiles_and_says_what_it_leaves_out() {
    let line = ["route.points=[[0,0],[1,0],[8,0]]", "curve.smooth=2"];
    let case =
        Case::new(&[&line[..], &["ribbon.opacity=[['agent',0],['agent+2',1]]", "ribbon.reach=5"]].concat());
    let text = case.text("out.csv");
    let opacities: Vec<_> = text.lines().filter_map(|row| row.rsplit(',').next()).collect();
    assert_eq!(opacities, ["opacity", "0.0", "0.5", "1.0"]);
    let plain = Case::new(&[&line[..], &["ribbon.glow=0"]].concat());
    for (name, agent, reach) in
        [("a.csv", true, true), ("a.glb", true, true), ("a.svg", true, false), ("A.cs", false, true)]
    {
        let said = |case: &Case| wayline::export::caveats(name.as_ref(), &case.scene, &case.guide).concat();
        assert_eq!(
            [said(&case).contains("agent"), said(&case).contains("ribbon.reach")],
            [agent, reach],
            "{name}"
        );
        assert_eq!(said(&plain), "");
    }
}
