//! The same frame from another driver, from a stored picture, and from the SVG export.

use std::path::Path;

use wayline::internals::compare::{self, Options, Source};
use wayline::internals::scene::LOOKS;
use wayline::map::{Cell, Field, Ground, Surface};

use super::rig::{GL, Setup, VULKAN, differing, lock};

#[track_caller]
fn assert_backends_agree(settings: &str) {
    let frame = Setup::demo([400, 250]).walked(0.3).with(settings).frame();
    let [vulkan, gl] = [&VULKAN, &GL].map(|renderer| lock(renderer).capture(&frame).unwrap());
    let different = differing(&vulkan, &gl, 2);
    assert!(different <= 400 * 250 / 10_000, "{settings}: {different}");
}

#[test]
fn vulkan_and_gl_agree_on_every_look_in_both_themes() {
    for look in LOOKS {
        for theme in ["dark", "light"] {
            for view in ["view=orbit", "view=follow", "view=top", "pitch=14 camera.yaw=50"] {
                assert_backends_agree(&format!("look={} stage.theme={theme} camera.{view}", look.name));
            }
        }
    }
}

#[test]
fn vulkan_and_gl_agree_on_a_line_that_overlaps_itself() {
    let line = "route.points=[[3,3],[20,9],[12,14],[12,2],[22,12],[4,12],[16,12]] ribbon.reach=60";
    for look in LOOKS {
        for view in ["view=orbit", "view=top", "pitch=14 camera.yaw=50"] {
            assert_backends_agree(&format!("look={} {line} camera.{view}", look.name));
        }
    }
}

#[test]
fn vulkan_and_gl_agree_where_a_map_recedes_through_its_levels() {
    for pitch in [12, 30, 54] {
        assert_backends_agree(&format!(
            "map.generator=rooms map.size=[700,500] camera.yaw=20 camera.pitch={pitch}"
        ));
    }
}

#[test]
fn vulkan_and_gl_agree_on_hills_and_costs() {
    for (map, wave) in [("stage.theme=light", 4.0), ("map.generator=rooms map.size=[600,400]", 40.0)] {
        for view in ["view=orbit", "view=follow", "view=top", "pitch=14 camera.yaw=50"] {
            let mut frame = Setup::demo([400, 250]).walked(0.3).with(&format!("{map} camera.{view}")).frame();
            for surface in [Surface::Slopes, Surface::Steps] {
                let stage = frame.stage.as_mut().unwrap();
                let swell = |cell: Cell| (f64::from(cell.x) / wave).sin() * (f64::from(cell.y) / wave).cos();
                let height = |cell: Cell| wave * (0.2 * swell(cell) - 0.3 * f64::from(swell(cell) < 0.5));
                stage.ground = Some(Ground::new(Field::from_fn(stage.grid.size(), height), surface, 0.5));
                stage.costs = Some(Field::from_fn(stage.grid.size(), |cell| (2.5 * swell(cell * 3)).exp()));
                let [vulkan, gl] = [&VULKAN, &GL].map(|renderer| lock(renderer).capture(&frame).unwrap());
                let different = differing(&vulkan, &gl, 2);
                assert!(different <= 400 * 250 / 10_000, "{map} {view} {surface:?}: {different}");
            }
        }
    }
}

/// `WAYLINE_RENEW=1` replaces each reference that differs.
#[test]
fn both_backends_draw_the_reference_pictures() {
    let goal = "camera.center=[23.5,12] camera.span=6";
    let terrace = "[16,1,26,1.2],[16,2,26,0.9],[16,3,26,0.6],[16,4,26,0.3],[18,13,20,2],[18,14,20,2]";
    let references = [
        ("demo", 0.2, String::new()),
        ("follow", 0.3, "look=chevrons camera.view=follow stage.theme=light".into()),
        ("arrow", 0.88, format!("look=navigator stage.theme=light {goal}")),
        ("neon", 0.88, format!("look=neon camera.pitch=25 camera.yaw=70 {goal}")),
        ("strip", 0.85, format!("look=unity ribbon.wireframe=true {goal}")),
        (
            "hills",
            0.2,
            format!("map.painted_heights=[{terrace}] map.painted_costs=[[18,8,22,4],[18,9,22,10]]"),
        ),
        ("far", 0.0, "map.generator=rooms map.size=[700,400] look=treasure".into()),
    ];
    let renew = std::env::var_os("WAYLINE_RENEW").is_some();
    for (name, progress, settings) in references {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{name}.png"));
        let frame = Setup::demo([256, 160]).walked(progress).with(&settings).frame();
        for (renderer, update) in [(&VULKAN, renew), (&GL, false)] {
            let picture = lock(renderer).capture(&frame).unwrap();
            let old = Source::File(&path);
            let new = Source::Drawn(Path::new(name), &picture);
            let comparison = compare::pair(old, new, &Options { update, ..Options::default() }).unwrap();
            assert!(comparison.passed(), "{comparison:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_svg_lines_up_with_the_top_view() {
    use wayline::glam::DVec2;
    use wayline::internals::picture::Picture;

    use super::rig::{draw, pixels};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let plain = Setup::demo([448, 256]).with(
        "map.generator=empty map.size=[14,8] map.painted=[[4,6],[5,6],[9,1]] camera.view=top camera.span=8 \
         route.points=[[1,2],[5,2],[8,5],[12,4]] ribbon.colors=[[0,'#00ff00']] ribbon.opacity=[[0,1]] \
         ribbon.glow=0 ribbon.width=0.8 ribbon.period=1.6 stage.grid=false",
    );
    let styles = [
        "ribbon.caps=arrow ribbon.outline=0.1",
        "ribbon.pattern=dashes",
        "ribbon.pattern=dots ribbon.period=0.8",
        "ribbon.pattern=chevrons ribbon.caps=arrow",
    ];
    let palette = plain.scene.stage.theme.palette();
    let is_line = |[red, green, blue, _]: [u8; 4]| green > 150 && red.max(blue) < 128;
    let is_wall = |[red, ..]: [u8; 4]| red > palette.floor.0[0].midpoint(palette.wall_top.0[0]);
    for style in styles {
        let setup = plain.with(style);
        wayline::export::write(&path, &setup.scene, &wayline::Guide::new(&setup.scene).unwrap()).unwrap();
        let svg = crate::exports::svg::rasterise(&path, setup.shot.size);
        let mut frame = setup.frame();
        frame.stage.as_mut().unwrap().props = Default::default();
        let gpu = draw(&frame);
        let is_marker = |at: DVec2| at.x < 70.0 || at.x > 378.0;
        let kind = |picture: &Picture, x: u32, y: u32| {
            let color = picture.pixel(x.min(447), y.min(255));
            (is_line(color), is_wall(color) && color[1] < 150)
        };
        let mut line_pixels = 0;
        for (at, _) in pixels(&gpu).filter(|(at, _)| !is_marker(*at) && at.y > 1.0) {
            let [x, y] = at.as_uvec2().into();
            let around = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let ours = kind(&gpu, x, y);
            let on_edge = around.iter().any(|&(x, y)| kind(&gpu, x, y) != ours);
            assert!(on_edge || around.iter().any(|&(x, y)| kind(&svg, x, y) == ours), "{style} at {at}");
            line_pixels += u32::from(ours.0);
        }
        assert!(line_pixels > 1000, "{style}");
    }
}
