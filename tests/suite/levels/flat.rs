//! The formats that hold one grid, and scenario files.

use std::io::Write;

use proptest::prelude::*;
use wayline::internals::files::Place;
use wayline::level::{self, Scenario, Selection};
use wayline::map::Cell;

use super::{Files, any_rows, as_numbers, values};
use crate::support::seeded;

/// One way in which an editor or a spreadsheet might save `lines`.
fn saved(lines: &[String], (line_end, title, gap, encoding): (&str, &str, bool, u8)) -> Vec<u8> {
    let text = format!("{title}{line_end}{}", lines.join(&line_end.repeat(1 + usize::from(gap))));
    match encoding {
        0 => text.into_bytes(),
        1 => format!("\u{feff}{text}{line_end}").into_bytes(),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

fn any_habits() -> impl Strategy<Value = (&'static str, &'static str, bool, u8)> {
    let titles = &["", "Château level 2", "# Level one; draft"];
    (prop::sample::select(&["\n", "\r\n", "\r"]), prop::sample::select(titles), any::<bool>(), 0..3u8)
}

fn png(size: [u32; 2], color: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 90, 0, 0, 0]);
        encoder.set_trns(&[255, 255, 0]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// The encoder cannot interlace, so this follows the pattern in the PNG specification.
fn interlaced_png(rows: &[String]) -> Vec<u8> {
    let pattern =
        ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];
    let mut packed = flate2::write::ZlibEncoder::new(vec![], flate2::Compression::fast());
    for pass in '1'..='7' {
        for (row, passes) in rows.iter().zip(pattern.iter().cycle()) {
            let cells = row.chars().zip(passes.chars().cycle()).filter(|&(_, its_pass)| its_pass == pass);
            let pixels: Vec<u8> = cells.map(|(symbol, _)| if symbol == '#' { 0 } else { 255 }).collect();
            if !pixels.is_empty() {
                packed.write_all(&[&[0], &pixels[..]].concat()).unwrap();
            }
        }
    }
    let mut info = png::Info::with_size(rows[0].len() as u32, rows.len() as u32);
    info.interlaced = true;
    let mut bytes = vec![];
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &packed.finish().unwrap()).unwrap();
    drop(writer);
    bytes
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn symbols_read_the_same_however_they_were_saved(rows in any_rows(), habits in any_habits()) {
        prop_assert_eq!(&Files::new("a.TXT", saved(&rows, habits)).rows(), &rows);
        let header = ["type octile".into(), format!("Height {}", rows.len()), format!("width\t{}", rows[0].len()), "map".into()];
        let lines: Vec<String> = header.into_iter().chain(rows.iter().map(|row| row.replace('#', "@"))).collect();
        prop_assert_eq!(Files::new("a.Map", saved(&lines, habits)).rows(), rows);
    }

    #[test]
    fn sheets_read_the_same_however_they_were_saved(
        rows in any_rows(),
        habits in any_habits(),
        separator in prop::sample::select(&[",", ";", "\t", "|", ", "]),
        wall in prop::sample::select(&["1", "12", "1.0", "\"3\""]),
    ) {
        prop_assume!(separator != ", " || !wall.contains('"'));
        prop_assert_eq!(Files::new("a.CSV", saved(&as_numbers(&rows, wall, separator), habits)).rows(), rows);
    }

    #[test]
    fn interlaced_masks_put_each_pixel_in_its_place(rows in any_rows()) {
        prop_assert_eq!(Files::new("a.png", interlaced_png(&rows)).rows(), rows);
    }
}

#[test]
fn rows_name_the_place_of_a_fault() {
    let place = |rows: &[&str]| level::parse_rows(rows.iter().copied()).unwrap_err().place;
    assert_eq!(place(&["##", "#"]), Place::Line(2));
    assert_eq!(place(&["##", "##", "###"]), Place::Line(3));
    assert_eq!(place(&["###", ".é."]), Place::Column(2, 2));
    assert_eq!(place(&[]), Place::Whole);
    Files::new("a.txt", "Title\n\n#\t##\n####").fails_with("a.txt, line 3, column 2: '\\t' is not a symbol");
}

#[test]
fn moving_ai_maps_are_held_to_their_header() {
    let map = |body: &str| Files::new("a.map", format!("type octile\nheight 2\nwidth 4\nmap\n{body}"));
    assert_eq!(map(".GS.\n@OTW").rows(), ["....", "####"]);
    map("....\n").fails_with("line 5: the file ends after 1 of the 2 rows");
    map("....\n..").fails_with("line 6: this row has 2 cells, but the map is 4 wide");
    map("....\n....\n....").fails_with("line 7: more rows");
    map("....\n..?.").fails_with("line 6, column 3");
    Files::new("a.map", "height two\n").fails_with("line 1: \"two\" is not a valid height");
    Files::new("a.map", "....\n").fails_with("no Moving AI header");
}

#[test]
fn sheets_may_have_margins_headings_and_decimal_commas() {
    for text in [
        ",,,\n,A,B,\n,1,0,\n,,,\n,0,1,\n",
        "sep=;\n1,0;0,0\n0,0;1,00",
        "1  0\n 0 1\n",
        "1,0,\n0,1",
        "```csv\n1,0\n0,1610612737.0\n```\n",
    ] {
        assert_eq!(Files::new("a.csv", text).rows(), ["#.", ".#"], "{text}");
    }
}

#[test]
fn sheets_that_could_mean_two_things_are_refused() {
    Files::new("a.csv", "1,1,1\r\n\r\n1,,1\r\n").fails_with("line 3: column 2 is empty");
    Files::new("a.csv", "1,1\r1,1,1").fails_with("line 2: this row has 3 cells");
    Files::new("a.csv", "x,1\n1,1").fails_with("line 1: column 1 is \"x\"");
    Files::new("a.csv", "0,1,2,3,4\n1,0,0,0,1").fails_with("column numbers");
    let exported = Files::new("a.csv", "-2,0,5000,5001");
    exported.fails_with("map.values");
    assert_eq!(exported.rows_of(&values(&[5000, 0])), [".##."]);
}

#[test]
fn masks_of_any_colour_type_have_walls_where_they_are_dark_and_opaque() {
    use png::BitDepth::{Eight, One, Sixteen, Two};
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let masks: [(_, _, &[u8]); 7] = [
        (Grayscale, One, &[0b1010_0000]),
        (Grayscale, Eight, &[128, 127, 255]),
        (Grayscale, Sixteen, &[200, 0, 20, 255, 255, 0]),
        (GrayscaleAlpha, Eight, &[255, 255, 0, 200, 0, 20]),
        (Indexed, Two, &[0b0001_1000]),
        (Rgb, Eight, &[0, 255, 0, 255, 0, 255, 255, 255, 0]),
        (Rgba, Eight, &[255, 255, 255, 255, 0, 0, 255, 255, 0, 0, 0, 0]),
    ];
    for (color, depth, data) in masks {
        let mask = Files::new("a.png", png([3, 1], color, depth, data));
        assert_eq!(mask.rows(), [".#."], "{color:?} {depth:?}");
        assert_eq!(mask.rows_of(&Selection { invert: true, ..Selection::default() }), ["#.#"]);
    }
    let whole = png([3, 1], Grayscale, Eight, &[0; 3]);
    Files::new("a.png", &whole[..whole.len() - 14]).fails_with("not a readable PNG");
    Files::new("a.png", &png([4097, 1], Grayscale, Eight, &[0; 4097])[..45]).fails_with("limit of 4096");
}

#[test]
fn scenario_rows_are_checked_against_the_map() {
    let grid = level::parse_rows(["...", ".#."].into_iter()).unwrap();
    let read = |text: &str| level::read_scenarios(&Files::new("a.scen", text).level, &grid);
    let expected = [Scenario { line: 3, start: Cell::new(0, 1), goal: Cell::new(2, 0), cost: 3.5 }];
    assert_eq!(read("version 1\n\n0\tmy maps/a.map\t3\t2\t0\t1\t2\t0\t3.5\n\n").unwrap(), expected);
    assert_eq!(read("\u{feff}Title\r\nversion 1.0\r\n0 a.map 3 2 0 1 2 0 3.50").unwrap(), expected);
    for (row, words) in [
        ("0 a.map 3 2 0 1 2 0", "9 fields"),
        ("x a.map 3 2 0 1 2 0 1", "\"x\" is not a valid bucket"),
        ("0 a.map 3 2 0 1 2 0 NaN", "not a valid length"),
        ("0 a.map 2 3 0 1 1 0 1", "for a map of 2 x 3"),
        ("0 a.map 3 2 0 1 1 1 1", "goal [1, 1]"),
        ("0 a.map 3 2 9 1 0 0 1", "start [9, 1]"),
    ] {
        let error = read(&format!("version 1\n{row}")).unwrap_err();
        assert!(error.place == Place::Line(2) && error.cause.contains(words), "{error}");
    }
    assert!(read("version 1\n").is_err());
}
