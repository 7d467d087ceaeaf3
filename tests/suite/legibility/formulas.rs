//! The formulas against published values.

use wayline::glam::{DVec3, dvec3};
use wayline::internals::perception::{Contrast, ciede2000, lab, seen};
use wayline::scene::Vision;

use super::rgb;
use crate::frames::rig::{Setup, pixels};

const DICHROMATS: [Vision; 3] = [Vision::Protanopia, Vision::Deuteranopia, Vision::Tritanopia];

/// Table 1 of Sharma, Wu and Dalal (2005): two CIELAB colours and their difference.
#[rustfmt::skip]
const SHARMA: [[f64; 7]; 34] = [
    [50.0, 2.6772, -79.7751, 50.0, 0.0, -82.7485, 2.0425],
    [50.0, 3.1571, -77.2803, 50.0, 0.0, -82.7485, 2.8615],
    [50.0, 2.8361, -74.02, 50.0, 0.0, -82.7485, 3.4412],
    [50.0, -1.3802, -84.2814, 50.0, 0.0, -82.7485, 1.0],
    [50.0, -1.1848, -84.8006, 50.0, 0.0, -82.7485, 1.0],
    [50.0, -0.9009, -85.5211, 50.0, 0.0, -82.7485, 1.0],
    [50.0, 0.0, 0.0, 50.0, -1.0, 2.0, 2.3669],
    [50.0, -1.0, 2.0, 50.0, 0.0, 0.0, 2.3669],
    [50.0, 2.49, -0.001, 50.0, -2.49, 0.0009, 7.1792],
    [50.0, 2.49, -0.001, 50.0, -2.49, 0.001, 7.1792],
    [50.0, 2.49, -0.001, 50.0, -2.49, 0.0011, 7.2195],
    [50.0, 2.49, -0.001, 50.0, -2.49, 0.0012, 7.2195],
    [50.0, -0.001, 2.49, 50.0, 0.0009, -2.49, 4.8045],
    [50.0, -0.001, 2.49, 50.0, 0.001, -2.49, 4.8045],
    [50.0, -0.001, 2.49, 50.0, 0.0011, -2.49, 4.7461],
    [50.0, 2.5, 0.0, 50.0, 0.0, -2.5, 4.3065],
    [50.0, 2.5, 0.0, 73.0, 25.0, -18.0, 27.1492],
    [50.0, 2.5, 0.0, 61.0, -5.0, 29.0, 22.8977],
    [50.0, 2.5, 0.0, 56.0, -27.0, -3.0, 31.903],
    [50.0, 2.5, 0.0, 58.0, 24.0, 15.0, 19.4535],
    [50.0, 2.5, 0.0, 50.0, 3.1736, 0.5854, 1.0],
    [50.0, 2.5, 0.0, 50.0, 3.2972, 0.0, 1.0],
    [50.0, 2.5, 0.0, 50.0, 1.8634, 0.5757, 1.0],
    [50.0, 2.5, 0.0, 50.0, 3.2592, 0.335, 1.0],
    [60.2574, -34.0099, 36.2677, 60.4626, -34.1751, 39.4387, 1.2644],
    [63.0109, -31.0961, -5.8663, 62.8187, -29.7946, -4.0864, 1.263],
    [61.2901, 3.7196, -5.3901, 61.4292, 2.248, -4.962, 1.8731],
    [35.0831, -44.1164, 3.7933, 35.0232, -40.0716, 1.5901, 1.8645],
    [22.7233, 20.0904, -46.694, 23.0331, 14.973, -42.5619, 2.0373],
    [36.4612, 47.858, 18.3852, 36.2715, 50.5065, 21.2231, 1.4146],
    [90.8027, -2.0831, 1.441, 91.1528, -1.6435, 0.0447, 1.4441],
    [90.9257, -0.5406, -0.9208, 88.6381, -0.8985, -0.7239, 1.5381],
    [6.7747, -0.2908, -2.4247, 5.8714, -0.0985, -2.2286, 0.6377],
    [2.0776, 0.0795, -1.135, 0.9033, -0.0636, -0.5514, 0.9082],
];

/// A colour, then what the Python package `daltonlens` 0.1.5 works out from the cones for each of [`DICHROMATS`], when
/// it is given the Judd-Vos values for the primaries and the four anchor wavelengths. It rounds down.
const DALTON_LENS: [[u32; 4]; 10] = [
    [0xff0000, 0x6b5c0c, 0xa48b00, 0xfe004d],
    [0x00ff00, 0xfeed00, 0xf1d02e, 0x78e9fe],
    [0x0000ff, 0x0037fe, 0x0056fe, 0x006288],
    [0xffff00, 0xfefa00, 0xfef216, 0xfeeef1],
    [0xff00ff, 0x006bfe, 0x67a1fb, 0xef657a],
    [0x00ffff, 0xedf2fe, 0xd0defe, 0x47f7fe],
    [0xd04020, 0x6c5e22, 0x8f7a0a, 0xd13755],
    [0x40a040, 0xab963e, 0x988645, 0x5c93a7],
    [0x7c7cff, 0x0084fe, 0x258ffe, 0x5994a9],
    [0x804010, 0x554911, 0x625407, 0x823a44],
];

fn encoded(light: DVec3) -> DVec3 {
    255.0
        * light.map(|part| if part < 0.0031308 { 12.92 * part } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 })
}

fn numbers(color: [u8; 3]) -> DVec3 {
    color.map(f64::from).into()
}

#[test]
fn the_colour_difference_is_that_of_sharmas_table() {
    for row in SHARMA {
        let [one, other] = [&row[..3], &row[3..6]].map(DVec3::from_slice);
        for found in [ciede2000(one, other), ciede2000(other, one)] {
            assert!((found - row[6]).abs() < 1e-4, "{row:?}: {found}");
        }
    }
}

#[test]
fn the_primaries_have_their_known_lab_and_the_ratios_are_wcags() {
    for (color, expected) in [
        (0xff0000, dvec3(53.24, 80.09, 67.20)),
        (0x00ff00, dvec3(87.73, -86.18, 83.18)),
        (0x0000ff, dvec3(32.30, 79.19, -107.86)),
        (0xffffff, dvec3(100.0, 0.0, 0.0)),
    ] {
        let found = lab(seen(rgb(color), Vision::Typical));
        assert!(found.abs_diff_eq(expected, 0.03), "{color:06x}: {found}");
    }
    for (color, ratio) in [(0x000000, 21.0), (0x767676, 4.54), (0x0000ff, 8.59), (0xff0000, 4.0)] {
        let found = Contrast::between(rgb(color), [255; 3], Vision::Typical).ratio;
        assert!((found - ratio).abs() < 0.005, "{color:06x}: {found}");
    }
}

#[test]
fn greys_that_pass_wcag_are_at_least_24_apart() {
    let pairs = (0..=255).flat_map(|dark| (dark..=255).map(move |light| ([dark; 3], [light; 3])));
    let contrasts = pairs.map(|(dark, light)| Contrast::between(dark, light, Vision::Typical));
    let least =
        contrasts.filter(|found| found.ratio >= 3.0).map(|found| found.difference).fold(100.0, f64::min);
    assert!((24.0..25.0).contains(&least), "{least}");
}

#[test]
fn dichromats_see_what_dalton_lens_says_and_greys_stay() {
    for row in DALTON_LENS {
        for (vision, expected) in DICHROMATS.into_iter().zip(&row[1..]) {
            let found = encoded(seen(rgb(row[0]), vision));
            assert!(
                found.abs_diff_eq(numbers(rgb(*expected)) + 0.5, 0.75),
                "{:06x} {vision:?}: {found}",
                row[0]
            );
        }
    }
    for (vision, grey) in
        DICHROMATS.into_iter().flat_map(|vision| [0, 60, 128, 255].map(|grey| (vision, grey)))
    {
        assert!(encoded(seen([grey; 3], vision)).abs_diff_eq(numbers([grey; 3]), 0.05));
    }
}

#[test]
fn the_renderer_shows_each_pixel_as_the_measure_sees_it() {
    for only_ribbon in [false, true] {
        let mut setup = Setup::demo([160, 90]).with("ribbon.width=2 stage.color_space=linear");
        setup.shot.only_ribbon = only_ribbon;
        let typical = setup.draw();
        for vision in DICHROMATS {
            setup.scene.stage.vision = vision;
            let simulated = setup.draw();
            assert!(simulated != typical);
            for ((at, [red, green, blue, alpha]), (_, found)) in pixels(&typical).zip(pixels(&simulated)) {
                let expected = encoded(seen([red, green, blue], vision));
                let is_near = expected.abs_diff_eq(numbers([found[0], found[1], found[2]]), 1.0);
                assert!(is_near && found[3] == alpha, "{vision:?} at {at}: {found:?}, not {expected}");
            }
        }
    }
}
