//! Which layers are art, and which of those are above the player.

use wayline::internals::level::Role::{self, Floor, Hidden, Overhead};

use super::{BLUE, Folder, GREEN, RED, layer, read};

fn patch(name: &str) -> String {
    layer(name, "", |x, y| if x == 1 && y == 1 { 3 } else { 0 })
}

fn roles(layers: &str) -> Vec<Role> {
    read(&Folder::new().put_level(layers)).layers[2..].iter().map(|(_, role)| *role).collect()
}

#[test]
fn a_name_or_a_property_says_where_a_layer_is_drawn() {
    for (name, role) in [
        ("Decoration", Floor),
        ("Walls", Floor),
        ("Above Player", Overhead),
        ("roofs", Overhead),
        ("Tree tops", Overhead),
        ("Foreground", Overhead),
        ("collision", Hidden),
        ("Spawn points", Hidden),
        ("Triggers", Hidden),
        ("NavMesh", Hidden),
    ] {
        assert_eq!(roles(&patch(name)), [role], "{name}");
    }
    let property = r#"<properties><property name="overhead" type="bool" value="true"/></properties><data"#;
    assert_eq!(roles(&patch("Leaves").replace("<data", property)), [Overhead]);
    assert_eq!(roles(&format!(r#"<group name="Debug">{}</group>"#, patch("Arrows"))), [Hidden]);
}

#[test]
fn what_comes_after_the_player_is_overhead_unless_it_fills_the_map() {
    let player = r#"<objectgroup name="Things"><object name="player" x="4" y="4"/></objectgroup>"#;
    assert_eq!(roles(&format!("{}{player}{}", patch("A"), patch("B"))), [Floor, Overhead]);
    assert_eq!(roles(&format!("{player}{}", layer("B", "", |_, _| 3))), [Floor]);
}

#[test]
fn the_scene_has_the_last_word() {
    let folder = Folder::new();
    let level = folder.put_level(&patch("Flowers"));
    let shown = |settings: &[&str]| {
        let art =
            folder.art_of(&level, &settings.iter().map(|&setting| setting.to_owned()).collect::<Vec<_>>());
        [art.pixel(12, 12), art.pixel(36, 4)]
    };
    assert_eq!(shown(&[]), [BLUE, GREEN]);
    assert_eq!(shown(&["stage.hidden_layers=flowers", "stage.floor_layers=Collisions"]), [GREEN, RED]);
    folder
        .run("render level.tmx -o a.png --only art --set stage.hidden_layers=Flwers")
        .expect(0, "no layer \"Flwers\"");
}
