//! Whatever the renderer keeps, skips or splits up to save work must not show.

use std::sync::Arc;

use wayline::glam::DVec2;
use wayline::internals::frame::Frame;
use wayline::internals::picture::Picture;
use wayline::internals::random::Random;
use wayline::internals::style::TextureMode;
use wayline::map::Cell;

use super::rig::{Setup, VULKAN, differing, draw, lock, middle};
use crate::support::{case_count, seed};

/// A spiral of 25,000 samples, long enough to be simplified.
fn spiral(size: [u32; 2]) -> Setup {
    let mut setup =
        Setup::demo(size).with("map.generator=empty map.size=[60,60] curve.smooth=64 camera.center=[30,30]");
    let point =
        |index: u32| DVec2::from_angle(f64::from(index) * 0.2) * (1.0 + f64::from(index) * 0.06) + 30.0;
    setup.scene.route.points = (0..400).map(point).collect();
    setup
}

#[test]
fn a_used_renderer_draws_the_same_bytes_as_a_fresh_one() {
    let edits = [
        "map.painted=[[3,3],[20,9]]",
        "map.painted=[[4,12]]",
        "map.generator=maze map.size=[300,70]",
        "map.generator=rooms map.size=[28,17]",
        "map.seed=2",
        "map.painted_heights=[[2,5,9,1],[2,6,9,0.4]]",
        "map.painted_heights=[]",
        "stage.theme=light",
        "stage.theme=dark stage.wall_height=1.2",
        "look=unity ribbon.wireframe=true",
        "look=chevrons",
        "curve.alpha=0",
        "camera.yaw=40",
        "camera.view=follow",
        "camera.view=orbit",
    ];
    let mut setup = Setup::demo([96, 64]);
    let mut random = Random::new(seed());
    let mut used = lock(&VULKAN).sibling();
    for step in 0..case_count(80) {
        match random.below(8) {
            0 => setup = setup.sized([90 + random.below(3), 64]),
            1 => setup = setup.walked(f64::from(random.below(5)) / 4.0),
            2 => setup.shot.only_ribbon = random.below(3) == 0,
            _ => setup = setup.with(edits[random.below(edits.len() as u32) as usize]),
        }
        let mut frame = setup.frame();
        if let Some(stage) = frame.stage.as_mut()
            && random.below(3) == 0
        {
            stage
                .highlight
                .insert(stage.grid.cleared())
                .set_wall(Cell::new(random.below(20) as i32, 5), true);
            frame.ribbons.splice(0..0, setup.with("curve.alpha=1 look=neon").frame().ribbons);
        }
        let fresh = lock(&VULKAN).sibling().capture(&frame).unwrap();
        let _device = lock(&VULKAN);
        assert!((0..2).all(|_| used.capture(&frame).unwrap().rgba == fresh.rgba), "step {step}");
    }
}

#[test]
fn walking_sends_no_points_and_painting_only_what_changed() {
    let mut frame = spiral([64, 48]).with("map.size=[1024,1024] ribbon.draw=strip").frame();
    let mut renderer = lock(&VULKAN);
    let mut sent_for = |frame: &Frame| {
        let before = renderer.gpu().uploaded_bytes();
        renderer.capture(frame).unwrap();
        renderer.gpu().uploaded_bytes() - before
    };
    assert!(sent_for(&frame) > 25_000 * 16);
    let still = sent_for(&frame);
    frame.ribbons[0].eaten = 100.0;
    assert!(sent_for(&frame) == still && still < 8192, "{still}");
    frame.stage.as_mut().unwrap().grid.set_wall(Cell::new(700, 300), true);
    assert!((1..512).contains(&(sent_for(&frame) - still)));
}

#[test]
fn a_simplified_line_is_within_a_quarter_pixel_of_the_whole() {
    for view in ["camera.view=top camera.span=60", "camera.span=12 camera.pitch=30"] {
        let mut setup = spiral([160, 120]).walked(0.013).with("ribbon.width=0.8").with(view);
        setup.shot.only_ribbon = true;
        let mut frame = setup.frame();
        let simplified = draw(&frame);
        // A texture on each segment needs every one of them, and a white one changes nothing else.
        frame.ribbons[0].texture = Some(Arc::new(Picture::filled([1, 1], [255; 4])));
        frame.ribbons[0].settings.texture_mode = TextureMode::Segment;
        let whole = draw(&frame);
        assert!(differing(&simplified, &whole, 0) > 0, "{view}");
        assert_eq!(differing(&simplified, &whole, 64), 0, "{view}");
    }
}

#[test]
fn skipping_what_is_out_of_view_loses_nothing() {
    for look in ["look=neon", "look=chevrons ribbon.width=3 ribbon.period=4", "look=navigator curve.height=3"]
    {
        let setup = spiral([480, 96]).with(look).with("curve.smooth=40 camera.center=[41,33] camera.span=9");
        assert_eq!(
            differing(&middle(&setup.draw(), [24, 96]), &setup.sized([24, 96]).draw(), 1),
            0,
            "{look}"
        );
    }
}

#[test]
fn drawing_a_steady_halo_from_the_nearest_segment_does_not_show() {
    for view in
        ["camera.span=9 camera.center=[6,4]", "camera.view=follow ribbon.align=ground", "camera.pitch=15"]
    {
        let setup = Setup::demo([320, 200])
            .with("ribbon.glow=1 curve.height=0.5 ribbon.gradient_mode=fixed")
            .with(view);
        let steady = setup.with("ribbon.colors=[[0,'#40c0ff']]");
        let many = "[0,'#40c0ff'],[0.2,'#40c0fe'],[0.4,'#40c0ff'],[0.7,'#40c0fe'],[1,'#40c0ff']";
        assert!(
            differing(&steady.draw(), &setup.with(&format!("ribbon.colors=[{many}]")).draw(), 3) <= 2,
            "{view}"
        );
    }
}

#[test]
fn a_picture_drawn_in_tiles_has_no_seams() {
    for look in ["look=breadcrumbs", "look=unity ribbon.wireframe=true"] {
        let setup = Setup::demo([80, 48]).walked(0.8).with(look).with("camera.center=[22.7,8] camera.span=3");
        assert_eq!(
            differing(&middle(&setup.sized([2100, 48]).draw(), [80, 48]), &setup.draw(), 2),
            0,
            "{look}"
        );
        let top = setup.with("camera.view=top");
        let tall = top.sized([80, 2112]).with("camera.span=132").frame();
        // Props grow with the span, so both pictures get the same ones.
        let small = Frame { view: top.frame().view, ..tall.clone() };
        assert_eq!(differing(&middle(&draw(&tall), [80, 48]), &draw(&small), 2), 0, "{look}");
    }
}
