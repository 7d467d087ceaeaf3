//! Small files that ask for a great deal, and levels that reach out of their folder.

use wayline::level::{self, Selection};

use super::Files;
use super::tiled::{packed, tiles, tmx};

#[test]
fn sizes_past_the_limit_are_refused_in_every_format() {
    let chunk = |x: i32| format!("<chunk x='{x}' y='0' width='1' height='1'>1</chunk>");
    let far_apart = tmx(1, 1, &tiles("A", &(chunk(i32::MIN) + &chunk(i32::MAX))));
    for (name, text) in [
        ("a.map", "height 4000000000\nwidth 4000000000\nmap\n".to_owned()),
        ("a.txt", ".".repeat(4097)),
        ("a.txt", ".\n".repeat(4097)),
        ("a.csv", "0,".repeat(4097)),
        ("a.csv", "0\n".repeat(4097)),
        ("a.csv", "title\n".repeat(30_000)),
        ("a.tmx", tmx(1 << 40, 1, "")),
        ("a.tmx", tmx(1, 1, &tiles("A", "1").replace("<layer", "<layer width='4000000000'"))),
        ("a.tmx", far_apart.replace(r#"infinite="0""#, r#"infinite="1""#)),
    ] {
        Files::new(name, text).fails_with("past the limit of 4096 cells a side");
    }
    assert_eq!(Files::new("a.csv", "1\n".repeat(4096)).level().grid.wall_count(), 4096);
}

#[test]
fn inflating_stops_at_the_size_of_the_layer() {
    for compression in ["zlib", "gzip"] {
        // Cut short, so that only a reader that went on to the end would find it broken.
        let bomb = packed(&vec![0; 1 << 24], compression);
        let data = format!("<data encoding='base64' compression='{compression}'>{}</data>", &bomb[..4000]);
        Files::new("a.tmx", tmx(2, 2, &format!("<layer>{data}</layer>")))
            .fails_with("more data than its 4 cells");
    }
}

#[test]
fn endless_parts_are_refused() {
    let map = |body: &str| Files::new("a.tmx", tmx(4096, 4096, body));
    let objects = |object: &str, count| map(&format!("<objectgroup>{}</objectgroup>", object.repeat(count)));
    map(&"<group>".repeat(100_000)).fails_with("limit of 64 elements");
    map(&format!("<tileset source='{}'/>", "a".repeat(5000))).fails_with("limit of 4096 bytes");
    Files::new("a.csv", vec![0xff; 3 << 20]).fails_with("not plain text");
    map(&"<layer/>".repeat(1025)).fails_with("limit of 1024 layers");
    map(&"<tileset/>".repeat(4097)).fails_with("limit of 4096 tilesets");
    map(&tiles("A", "1").repeat(17)).fails_with("cells in all its layers");
    objects("<object width='1e300' height='1e300'/>", 200).fails_with("corners times rows");
    objects("<object width='inf' height='1'/>", 1).fails_with("not a finite number");
    objects(&format!("<object><polygon points='{}'/></object>", "0,0 ".repeat(1000)), 1000)
        .fails_with("limit of 1000000");
    Files::new("a.tmj", "{\"layers\":[".repeat(100_000)).fails_with("recursion limit");
    Files::new("a.tmj", "{\"layers\":[".repeat(500_001)).fails_with("limit of 1000000");
    let levels = "{\"identifier\":\"\"},".repeat(70_000);
    Files::new("a.ldtk", format!("{{\"levels\":[{levels}0]}}")).fails_with("limit of 65536");
}

#[test]
fn a_confined_level_opens_nothing_outside_its_folder() {
    let linking = |source: &str| tmx(1, 1, &format!("<tileset source='{source}'/>{}", tiles("A", "1")));
    let files = Files::new("out.tsx", "<tileset/>").with("in/own.tsx", "<tileset/>").with("out.txt", "#");
    let (inside, outside) = (files.folder.path().join("in"), files.level.clone());
    let read = |name: &str, text: String| {
        std::fs::write(inside.join(name), text).unwrap();
        level::read_within(&inside.join(name), &Selection::default(), &inside)
            .map_err(|error| error.to_string())
    };
    assert!(read("a.tmx", linking("../in/own.tsx")).is_ok());
    let mut escapes = vec![
        read("a.tmx", linking("../out.tsx")),
        read("a.tmx", linking("../absent.tsx")),
        read("a.tmx", linking(outside.to_str().unwrap())),
        read("a.tmx", tmx(1, 1, "<objectgroup><object template='../out.tsx'/></objectgroup>")),
        read("a.ldtk", r#"{"levels": [{"identifier": "A", "externalRelPath": "../out.tsx"}]}"#.into()),
        read("../out.txt", "#".into()),
        read("../out.png", String::new()),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, inside.join("link.tsx")).unwrap();
        escapes.push(read("a.tmx", linking("link.tsx")));
    }
    for escape in escapes {
        assert!(escape.as_ref().is_err_and(|message| message.contains("no such file inside")), "{escape:?}");
    }
}
