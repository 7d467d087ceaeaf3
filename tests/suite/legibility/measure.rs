//! Lines over floors whose colours are known.

use std::sync::Arc;

use wayline::glam::{UVec2, ivec2};
use wayline::guide::Planner;
use wayline::internals::art::{Art, Bitmap};
use wayline::internals::choice::Choice;
use wayline::internals::legibility::{LevelContrast, LineContrast, Remedy};
use wayline::internals::level::LevelArt;
use wayline::internals::perception::Contrast;
use wayline::internals::picture::Picture;
use wayline::internals::progress::UNWATCHED;
use wayline::internals::random::Random;
use wayline::internals::scene::LOOKS;
use wayline::scene::Vision;
use wayline::{Guide, Scene};

use super::rgb;
use crate::frames::rig::{Setup, VULKAN, lock};

const NIGHT: u32 = 0x000018;
const RED: u32 = 0xe04020;
/// To a deuteranope it is nearly [`RED`].
const GREEN: u32 = 0x50a010;

struct Case {
    scene: Scene,
    guide: Guide,
}

impl Case {
    /// A red line from x = 0 to 39 on a floor of 40 by 6 cells, each column of which has its `color`.
    fn new(color: impl Fn(u32) -> u32, settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let pixel = |index: u32| (color(index % 640 / 16) << 8 | 255).to_be_bytes();
        let floor =
            Picture { width: 640, height: 96, rgba: (0..640 * 96).flat_map(pixel).collect(), scene: None };
        floor.write(&folder.path().join("floor.png")).unwrap();
        let mut scene = Setup::demo([1, 1])
            .with("map.generator=empty map.size=[40,6] route.points=[[0,3],[39,3]] ribbon.glow=0")
            .with(&format!("ribbon.colors=[[0,'#{RED:06x}']] {settings}"))
            .scene;
        scene.stage.backdrop = Some(folder.path().join("floor.png"));
        Self { guide: Planner::with_art().plan(&scene, None).unwrap(), scene }
    }

    fn line(&self) -> LineContrast {
        LineContrast::measure(&mut lock(&VULKAN), &self.scene, &self.guide, UNWATCHED).unwrap()
    }

    fn level(&self) -> LevelContrast {
        LevelContrast::measure(&mut lock(&VULKAN), &self.scene, &self.guide, UNWATCHED).unwrap()
    }

    fn remedy(&self) -> Option<Remedy> {
        let before = self.line();
        Remedy::find(&mut lock(&VULKAN), &self.scene, &self.guide, &before, UNWATCHED).unwrap()
    }

    fn lost(&self, vision: Vision) -> Vec<[f64; 2]> {
        self.line().lost(vision).iter().map(|stretch| [stretch.from, stretch.to]).collect()
    }
}

/// Night, with a band of red and one of green.
fn banded(column: u32) -> u32 {
    match column {
        10..15 => RED,
        25..29 => GREEN,
        _ => NIGHT,
    }
}

#[test]
fn each_reading_is_the_contrast_of_the_line_with_the_art_under_it() {
    // On the ground it has no shadow, which the pixels of its edge would show.
    let line = Case::new(banded, "ribbon.opacity=[[0,1]] curve.height=0").line();
    assert_eq!(line.readings.len(), 78);
    for reading in &line.readings {
        let floor = rgb(banded(reading.distance.round() as u32));
        for &vision in Vision::ALL {
            // The edge's pixels mix red with the floor. Where those two look alike, the mix is darker than either.
            let covered_by = |tenths: u32| {
                let mix = |at: usize| {
                    (u32::from(rgb(RED)[at]) * tenths + u32::from(floor[at]) * (10 - tenths)) / 10
                };
                Contrast::between([0, 1, 2].map(|at| mix(at) as u8), floor, vision)
            };
            let core = covered_by(10);
            let edge = (5..10).map(|tenths| covered_by(tenths).difference).fold(0.0, f64::max);
            let found = reading.contrast[vision];
            let range = core.difference - 1.0..core.difference.max(edge) + 1.0;
            assert!(range.contains(&found.difference), "{reading:?}, not in {range:?}");
            assert!(
                edge > core.difference || (found.ratio - core.ratio).abs() < 0.05,
                "{reading:?}, not {core:?}"
            );
        }
    }
}

#[test]
fn a_line_is_lost_on_its_own_colour_and_a_deuteranope_loses_it_on_green_too() {
    let case = Case::new(banded, "");
    assert_eq!(case.lost(Vision::Typical), [[9.5, 14.5]]);
    assert_eq!(case.lost(Vision::Deuteranopia), [[9.5, 14.5], [24.5, 28.5]]);
    let level = case.level();
    let walls = &case.guide.world.walls;
    for cell in (0..240).map(|index| ivec2(index % 40, index / 40)).filter(|&cell| !walls.is_wall(cell)) {
        let floor = banded(cell.x as u32);
        let found = [Vision::Typical, Vision::Deuteranopia].map(|vision| level.lost[vision].is_wall(cell));
        assert_eq!(found, [floor == RED, floor != NIGHT], "{cell}");
    }
    let middles: Vec<i32> = level.places[Vision::Deuteranopia].iter().map(|place| place.cell.x).collect();
    assert!(middles == [12, 26] || middles == [12, 27], "{middles:?}");
}

#[test]
fn fades_gaps_and_tapers_are_not_called_lost_but_a_faint_line_is() {
    for meant in [
        "ribbon.pattern=dots ribbon.period=2",
        "ribbon.pattern=dashes ribbon.period=3",
        "ribbon.pattern=chevrons ribbon.caps=arrow",
        "ribbon.opacity=[[0,0],[0.3,1],[0.5,1],[0.7,0]]",
        "ribbon.width_curve=[[0,1],[1,0]]",
        "ribbon.reach=3 ribbon.draw=strip",
    ] {
        let line = Case::new(|_| NIGHT, meant).line();
        assert!(line.lost(Vision::Typical).is_empty() && line.length() > 10.0, "{meant}: {}", line.length());
    }
    assert_eq!(Case::new(|_| NIGHT, "ribbon.opacity=[[0,0.1]]").lost(Vision::Typical), [[0.0, 39.0]]);
    assert_eq!(Case::new(|_| 0xffffff, "ribbon.blend=additive").lost(Vision::Typical).len(), 1);
}

#[test]
fn the_remedy_makes_it_read_and_none_is_offered_where_it_does() {
    for (floor, settings, label) in [
        (banded as fn(u32) -> u32, "", "Outline it in white"),
        (|_| 0xf0f0f0, "ribbon.colors=[[0,'#ffffff']] ribbon.pattern=dashes", "Outline it in black"),
        (|_| 0xffffff, "ribbon.blend=additive", "not additive"),
        (|_| NIGHT, "ribbon.opacity=[[0,0.05]]", "opaque"),
    ] {
        let mut case = Case::new(floor, settings);
        let remedy = case.remedy().expect(label);
        assert!(remedy.label.contains(label), "{settings}: {}", remedy.label);
        case.scene = remedy.applied_to(&case.scene);
        assert!(Vision::ALL.iter().all(|&vision| case.lost(vision).is_empty()), "{settings}");
        assert_eq!(case.remedy(), None);
    }
}

#[test]
fn a_roof_loses_the_line_until_it_shows_through() {
    let mut case = Case::new(|_| NIGHT, "ribbon.colors=[[0,'#ffffff']]");
    let mut art = Art::of_bitmap(Bitmap::filled(UVec2::splat(64), rgb(NIGHT)));
    art.layers[0].is_overhead = true;
    case.guide.art = Some(Arc::new(LevelArt { art: Some(Arc::new(art)), ..LevelArt::default() }));
    assert!(case.line().lost_length(Vision::Typical) > 36.0);
    assert_eq!((case.level().floor, case.level().roofed), (0, 240 - case.guide.world.walls.wall_count()));
    case.scene.ribbon.show_hidden = 0.05;
    assert_eq!(case.level().lost_share(Vision::Typical), 1.0);
    let remedy = case.remedy().unwrap();
    assert_eq!(remedy.label, "Show it through roofs");
    case.scene = remedy.applied_to(&case.scene);
    assert_eq!((case.lost(Vision::Typical), case.level().lost_share(Vision::Typical)), (vec![], 0.0));
}

/// The map of a level works from a sample over greys, where a line is drawn on the floor itself.
#[test]
fn the_map_of_a_level_agrees_with_a_line_that_is_drawn_on_it() {
    let random = &mut Random::new(crate::support::seed());
    let mut verdicts = [0; 2];
    for round in 0..crate::support::case_count(16) {
        let look = LOOKS[round as usize % LOOKS.len()].name;
        let space = ["gamma", "linear"][random.below(2) as usize];
        let theme = ["dark", "light"][random.below(2) as usize];
        let floor = random.below(1 << 24);
        let settings =
            format!("look={look} stage.color_space={space} stage.theme={theme} route.points=[[8,3],[32,3]]");
        let case = Case::new(|_| floor, &settings);
        let (line, level) = (case.line(), case.level());
        for &vision in Vision::ALL {
            let least = line.least(vision).unwrap().difference;
            if (least - 20.0).abs() > 5.0 {
                let expected = f64::from(u8::from(least < 20.0));
                assert_eq!(
                    level.lost_share(vision),
                    expected,
                    "{settings} on {floor:06x}, {vision:?}: {least}"
                );
                verdicts[expected as usize] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}
