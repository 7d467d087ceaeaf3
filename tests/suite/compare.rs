//! The verdict on two pictures, and the picture of their difference.

use proptest::prelude::*;
use wayline::internals::compare::{self, Comparison, Region, Tolerance};
use wayline::internals::picture::{Picture, Rect};
use wayline::internals::random::Random;

use crate::pictures::painted;
use crate::support::seeded;

const HIGHLIGHT: [u8; 4] = [255, 45, 110, 255];
const BOX: [u8; 4] = [255, 214, 10, 255];

/// Opaque, with every colour channel well inside its range.
pub fn backdrop(width: u32, height: u32) -> Picture {
    painted(width, height, |x, y| [40 + (x % 100) as u8, 50 + (y % 90) as u8, 90, 255])
}

/// `picture` with the green of `pixels` raised by `amount`.
pub fn marked(picture: &Picture, amount: u8, pixels: impl IntoIterator<Item = (u32, u32)>) -> Picture {
    let mut marked = picture.clone();
    for (x, y) in pixels {
        marked.rgba[(y * picture.width + x) as usize * 4 + 1] = picture.pixel(x, y)[1] + amount;
    }
    marked
}

pub fn block(x: u32, y: u32, width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..width * height).map(move |index| (x + index % width, y + index / width))
}

fn noisy(picture: &Picture, seed: u64) -> Picture {
    let mut random = Random::new(seed);
    let rgba =
        picture.rgba.iter().map(|byte| byte.saturating_add_signed(random.below(5) as i8 - 2)).collect();
    Picture { rgba, ..picture.clone() }
}

fn judge(old: &Picture, new: &Picture, tolerance: Tolerance) -> Comparison {
    compare::difference(old, new, tolerance).unwrap().0
}

fn same(old: &Picture, new: &Picture) -> bool {
    judge(old, new, Tolerance::default()).same
}

#[test]
fn a_shade_passes_unless_exact() {
    let [old, new] = [50, 51].map(|green| painted(8, 8, |_, _| [100, green, 0, 255]));
    assert!(same(&old, &new));
    let exact = judge(&old, &new, Tolerance::EXACT);
    assert_eq!((exact.same, exact.different_pixels, exact.largest_difference), (false, 64, 1));
    assert!(judge(&old, &old, Tolerance::EXACT).same);
}

#[test]
fn a_removed_line_is_not_averaged_away() {
    let new = backdrop(1920, 1080);
    let found = judge(&marked(&new, 100, block(700, 500, 600, 6)), &new, Tolerance::default());
    assert_eq!((found.same, found.different_pixels, found.largest_difference), (false, 3600, 100));
    assert_eq!(
        found.regions,
        [Region { bounds: Rect { x: 700, y: 500, width: 600, height: 6 }, pixels: 3600 }]
    );
}

#[test]
fn a_tint_or_a_change_of_opacity_fails() {
    let flat = |pixel| painted(20, 20, |_, _| pixel);
    assert!(!same(&flat([90, 90, 90, 255]), &flat([90, 90, 93, 255])));
    assert!(!same(&flat([90, 90, 90, 128]), &flat([98, 90, 90, 128])));
    assert!(!same(&flat([0, 0, 0, 128]), &flat([0, 0, 0, 131])));
}

#[test]
fn color_that_cannot_be_seen_counts_only_when_exact() {
    for alpha in [0, 1] {
        let [old, new] = [0, 255].map(|red| painted(8, 8, |_, _| [red, 0, 0, alpha]));
        assert!(same(&old, &new));
        assert!(!judge(&old, &new, Tolerance::EXACT).same);
    }
}

#[test]
fn strays_pass_only_while_they_are_few_small_and_apart() {
    let old = backdrop(400, 20);
    let dots = |count: u32, step: u32| marked(&old, 100, (0..count).map(|dot| (dot * step, 5)));
    assert!(same(&old, &dots(32, 4)));
    assert!(!same(&old, &dots(33, 12)));
    assert!(same(&old, &dots(2, 1)));
    assert!(!same(&old, &dots(3, 3)));
    assert!(judge(&old, &dots(40, 1), Tolerance { stray_size: 40, strays: 40, ..Tolerance::DEFAULT }).same);
    assert!(!judge(&old, &dots(1, 1), Tolerance::EXACT).same);
    assert!(!same(&backdrop(1, 1), &marked(&backdrop(1, 1), 100, [(0, 0)])));
}

#[test]
fn another_size_is_a_difference() {
    let lenient = Tolerance { noise: 255, stray_size: u32::MAX, strays: u32::MAX };
    let (found, diff) = compare::difference(&backdrop(70, 50), &backdrop(69, 51), lenient).unwrap();
    assert_eq!((found.same, found.different_pixels, diff.width, diff.height), (false, 50 + 69, 70, 51));
    assert!(found.to_string().contains("the size went from 70 x 50 to 69 x 51"));
}

#[test]
fn the_diff_boxes_each_region_over_the_new_picture() {
    let old = painted(200, 100, |x, _| if x < 100 { [0, 0, 0, 255] } else { [250, 150, 250, 255] });
    let new = marked(&old, 50, block(20, 30, 4, 4).chain(block(150, 60, 30, 10)));
    let (found, diff) = compare::difference(&old, &new, Tolerance::default()).unwrap();
    assert_eq!(found.regions.iter().map(|region| region.pixels).collect::<Vec<_>>(), [300, 16]);
    for (x, y) in [(15, 31), (28, 31), (21, 25), (21, 38), (145, 55), (184, 74)] {
        assert_eq!(diff.pixel(x, y), BOX, "at {x}, {y}");
    }
    assert_eq!(diff.pixel(17, 31), diff.pixel(0, 0));
    assert!(diff.pixel(199, 99)[0] > diff.pixel(0, 0)[0] + 50);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn noise_and_scattered_pixels_pass(seed: u64, cells in prop::collection::btree_set(0..130u32, 0..12)) {
        let mut random = Random::new(seed);
        let any_colors = painted(130, 100, |_, _| (random.bits() as u32).to_le_bytes());
        prop_assert_eq!(judge(&any_colors, &noisy(&any_colors, seed), Tolerance::default()).different_pixels, 0);
        let old = backdrop(130, 100);
        let strays = cells.iter().map(|cell| (cell % 13 * 10 + random.below(6), cell / 13 * 10 + random.below(6)));
        prop_assert!(same(&old, &noisy(&marked(&old, 100, strays), seed)));
    }

    #[test]
    fn a_faint_short_line_or_small_block_fails(
        seed: u64, x in 8..122u32, y in 8..92u32, length in 3..8u32, angle in 0.0..std::f64::consts::TAU,
    ) {
        let old = backdrop(130, 100);
        let step = glam::DVec2::from_angle(angle);
        let line = (0..length).map(|along| {
            let offset = (step / step.abs().max_element() * f64::from(along)).round().as_ivec2();
            (x.wrapping_add_signed(offset.x), y.wrapping_add_signed(offset.y))
        });
        prop_assert!(!same(&old, &noisy(&marked(&old, 5, line), seed)));
        prop_assert!(!same(&old, &noisy(&marked(&old, 5, block(x, y, 2, 2)), seed)));
    }

    #[test]
    fn exactly_the_changed_pixels_are_counted_lit_and_boxed(
        width in 1..200u32, height in 1..2500u32, spots in prop::collection::vec(any::<(u32, u32)>(), 0..60),
    ) {
        let old = backdrop(width, height);
        let spots: std::collections::BTreeSet<_> = spots.iter().map(|(x, y)| (x % width, y % height)).collect();
        let new = marked(&old, 3, spots.iter().copied());
        let (found, diff) = compare::difference(&old, &new, Tolerance::default()).unwrap();
        let lit = block(0, 0, width, height).filter(|&(x, y)| diff.pixel(x, y) == HIGHLIGHT);
        prop_assert_eq!(&spots, &lit.collect());
        prop_assert_eq!(found.different_pixels, spots.len() as u64);
        prop_assert_eq!(found.regions.iter().map(|region| region.pixels).sum::<u32>(), spots.len() as u32);
        for (x, y) in spots {
            let holds = |at: Rect| (at.x..at.x + at.width).contains(&x) && (at.y..at.y + at.height).contains(&y);
            prop_assert!(found.regions.iter().any(|region| holds(region.bounds)));
        }
    }
}
