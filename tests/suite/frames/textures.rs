//! A texture with holes.

use wayline::glam::dvec3;
use wayline::internals::picture::Picture;

use super::rig::{Setup, color_difference, differing, draw, pixel_at};

/// A line half a tile wide from x = 2, whose texture is eight times as long as it is high, and empty after a quarter.
fn holed(folder: &std::path::Path) -> Setup {
    let pixel = |index: u32| [255, 255, 255, if index % 128 < 32 { 255 } else { 0 }];
    let texture =
        Picture { width: 128, height: 16, rgba: (0..128 * 16).flat_map(pixel).collect(), scene: None };
    texture.write(&folder.join("holes.png")).unwrap();
    Setup::demo([480, 160])
        .with("map.generator=empty map.size=[17,9] route.points=[[2,4],[14,4]] camera.view=top camera.span=5")
        .with("ribbon.width=0.5 ribbon.width_curve=[[0,1]] ribbon.opacity=[[0,1]] ribbon.glow=1")
        .with(&format!("ribbon.texture={}", folder.join("holes.png").display()))
}

#[test]
fn a_new_texture_is_tiled_at_its_own_shape_and_an_old_scene_keeps_it_stretched() {
    let folder = tempfile::tempdir().unwrap();
    let setup = holed(folder.path());
    for (width, period) in [(0.5, 4.0), (0.25, 2.0)] {
        let setup = setup.with(&format!("ribbon.width={width}"));
        let tiled = setup.with(&format!("ribbon.texture_mode=tile ribbon.period={period}"));
        assert_eq!(differing(&setup.draw(), &tiled.draw(), 0), 0);
    }
    let old = wayline::Scene::parse("format = 1\nribbon.texture = 'a.png'").unwrap();
    assert_eq!(old.ribbon.texture_mode, wayline::scene::TextureMode::Stretch);
}

#[test]
fn glow_and_shadow_are_only_where_the_texture_is() {
    let folder = tempfile::tempdir().unwrap();
    for (mode, solid, empty) in [("natural", 6.5, 8.5), ("stretch", 3.5, 9.5), ("segment", 3.5, 10.0)] {
        for style in ["ribbon.draw=clean", "ribbon.draw=strip", "stage.theme=light ribbon.blend=additive"] {
            let settings = format!("ribbon.texture_mode={mode} curve.smooth=2 {style}");
            let mut frame = holed(folder.path()).with(&settings).frame();
            frame.stage.as_mut().unwrap().props = Default::default();
            let drawn = draw(&frame);
            frame.ribbons.clear();
            let floor = draw(&frame);
            let change = |x: f64, y: f64| {
                let at = frame.view.project(dvec3(x, 0.0, y)).unwrap();
                color_difference(pixel_at(&drawn, at), pixel_at(&floor, at))
            };
            assert!(change(solid, 4.32) > 20, "{settings}: {}", change(solid, 4.32));
            assert_eq!([change(empty, 4.0), change(empty, 4.32)], [0, 0], "{settings}");
        }
    }
}
