//! Art in frames, against the art's own pixels.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use wayline::glam::{DVec2, UVec2, dvec2, dvec3};
use wayline::guide::Planner;
use wayline::internals::frame::Frame;
use wayline::internals::level::{ArtSelection, LevelArt};
use wayline::internals::picture::Picture;
use wayline::internals::random::Random;
use wayline::internals::render::Renderer;
use wayline::map::{Cell, Field, Ground, Surface};

use super::rig::{GL, Setup, VULKAN, color_difference, differing, draw, lock, pixel_at, pixels};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const GREEN: [u8; 4] = [20, 140, 40, 255];

/// A name, and the tile of each cell.
type Layer<'a> = (&'a str, &'a dyn Fn(u32, u32) -> u32);

/// A level of square extent in a folder of its own. Its tiles are 16 pixels wide, and as high as their sheet.
struct Level(TempDir);

impl Level {
    fn new(orientation: &str, side: u32, sheet: &Picture, layers: &[Layer]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        sheet.write(&folder.path().join("sheet.png")).unwrap();
        let size = format!(r#"width="{side}" height="{side}""#);
        let tile_size = format!(r#"tilewidth="16" tileheight="{}""#, sheet.height);
        let mut text = format!(
            r#"<map orientation="{orientation}" {size} {tile_size}>
            <tileset firstgid="1" name="a" {tile_size}><image source="sheet.png"/></tileset>"#
        );
        for (name, tile) in layers {
            let tiles: Vec<String> =
                (0..side * side).map(|index| tile(index % side, index / side).to_string()).collect();
            text += &format!(
                r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#,
                tiles.join(",")
            );
        }
        std::fs::write(folder.path().join("a.tmx"), text + "</map>").unwrap();
        Self(folder)
    }

    /// One of random pixels, with a wall in the corner.
    fn of_noise(orientation: &str, side: u32, tile_height: u32) -> Self {
        let ground = |x: u32, y: u32| 1 + (x * x + 3 * y + x * y / 3) % 4;
        let sheet = noise([64, tile_height]);
        Self::new(
            orientation,
            side,
            &sheet,
            &[("Ground", &ground), ("Collisions", &|x, y| u32::from(x + y == 0))],
        )
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("a.tmx")
    }

    fn setup(&self, size: [u32; 2], settings: &str) -> Setup {
        let mut setup = Setup::demo(size).with("map.void=false").with(settings);
        setup.scene.map.file = Some(self.path());
        setup
    }

    fn picture(&self) -> Picture {
        LevelArt::read(&self.path(), &ArtSelection::default()).art.unwrap().picture().unwrap()
    }
}

fn noise(size: [u32; 2]) -> Picture {
    let random = &mut Random::new(1);
    let mut picture = Picture::filled(size, BLACK);
    picture.rgba.as_chunks_mut().0.fill_with(|| (random.below(1 << 24) | 255 << 24).to_le_bytes());
    picture
}

fn frame_of(setup: &Setup) -> Frame {
    Frame::new(&setup.scene, &Planner::with_art().plan(&setup.scene, None).unwrap(), &setup.shot)
}

/// The frame without the line and the props.
fn bare(setup: &Setup) -> Frame {
    let mut frame = frame_of(setup);
    frame.ribbons.clear();
    frame.stage.as_mut().unwrap().props = Default::default();
    frame
}

fn village(size: [u32; 2]) -> Setup {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/examples/village.toml");
    Setup { scene: wayline::Scene::load(&path).unwrap(), ..Setup::demo(size) }
}

/// Checks that each pixel of `drawn` is the one of `art` that is `zoom` times nearer to the corner.
#[track_caller]
fn assert_magnified(drawn: &Picture, art: &Picture, zoom: f64) {
    let mut compared = 0;
    for (at, pixel) in pixels(drawn).filter(|&(at, _)| pixel_at(art, at / zoom)[3] == 255) {
        assert!(color_difference(pixel, pixel_at(art, at / zoom)) <= 1, "{at} at a zoom of {zoom}");
        compared += 1;
    }
    assert!(compared > drawn.width * drawn.height / 3);
}

#[test]
fn from_above_each_pixel_of_the_art_is_a_crisp_square() {
    let level = Level::of_noise("orthogonal", 18, 16);
    for zoom in [1, 3] {
        let setup = level.setup([288 * zoom; 2], "camera.view=top camera.span=18");
        assert_magnified(&draw(&bare(&setup)), &level.picture(), zoom.into());
    }
}

#[test]
fn the_isometric_view_shows_a_slanted_map_as_its_editor_does() {
    for tile_height in [8, 12] {
        let level = Level::of_noise("isometric", 12, tile_height);
        // A cell's diagonal is 16 pixels of the art.
        let span = f64::from(12 * tile_height) * 2.0_f64.sqrt() / 16.0;
        let settings = format!("camera.view=isometric camera.center=[5.5,5.5] camera.span={span}");
        assert_magnified(
            &draw(&bare(&level.setup([384, 24 * tile_height], &settings))),
            &level.picture(),
            2.0,
        );
    }
}

#[test]
fn a_backdrop_fills_the_map_or_lies_between_its_corners() {
    let folder = tempfile::tempdir().unwrap();
    let picture = noise([40, 10]);
    picture.write(&folder.path().join("a.png")).unwrap();
    for place in
        ["map.size=[20,5]", "map.size=[30,9] stage.backdrop_corners=[[2,1],[22,6]] camera.center=[12,3.5]"]
    {
        let mut setup =
            Setup::demo([160, 40]).with("map.generator=empty camera.view=top camera.span=5").with(place);
        setup.scene.stage.backdrop = Some(folder.path().join("a.png"));
        assert_magnified(&draw(&bare(&setup)), &picture, 4.0);
    }
}

#[test]
fn far_away_a_fine_pattern_is_its_mean_colour_without_seams() {
    let mut checks = Picture::filled([16, 16], BLACK);
    for (index, pixel) in checks.rgba.as_chunks_mut().0.iter_mut().enumerate() {
        *pixel = if (index + index / 16) % 2 == 0 { WHITE } else { BLACK };
    }
    let level = Level::new(
        "orthogonal",
        700,
        &checks,
        &[("Ground", &|_, _| 1), ("Collisions", &|x, y| u32::from(x + y == 0))],
    );
    for camera in [
        "view=top camera.span=21",
        "view=top camera.span=47.3",
        "view=top camera.span=400",
        "span=40 camera.pitch=28 camera.yaw=33",
        "span=90 camera.yaw=-70 stage.walls=raised",
    ] {
        let drawn =
            draw(&bare(&level.setup([200, 150], &format!("camera.center=[350.3,349.1] camera.{camera}"))));
        let worst =
            pixels(&drawn).map(|(_, pixel)| color_difference(pixel, [128, 128, 128, 255])).max().unwrap();
        assert!(worst <= 2, "{camera}: {worst}");
    }
}

#[test]
fn art_lies_on_hills_where_picking_finds_them() {
    let colors = [[200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255]];
    let mut sheet = Picture::filled([48, 16], BLACK);
    for (index, color) in (0..).zip(colors) {
        sheet.paste(&Picture::filled([16, 16], color), [16 * index, 0]);
    }
    let tile = |x: u32, y: u32| (x + 2 * y) % 3;
    let wall = |x, y| u32::from(x + y == 0);
    let level =
        Level::new("orthogonal", 16, &sheet, &[("Ground", &|x, y| 1 + tile(x, y)), ("Collisions", &wall)]);
    let heights = Field::from_fn(Cell::splat(16), |cell| {
        1.5 + (0.3 * f64::from(cell.x)).sin() + 0.15 * f64::from(cell.y)
    });
    let ground = Ground::new(heights, Surface::Slopes, 0.5);
    let mut frame = bare(&level.setup([400, 300], "camera.yaw=30"));
    frame.stage.as_mut().unwrap().ground = Some(ground.clone());
    let mut compared = 0;
    for (at, pixel) in pixels(&draw(&frame)) {
        let Some(point) = frame.view.point_over(at, Some(&ground), 0.0).map(|point| dvec2(point.x, point.z))
        else {
            continue;
        };
        let cell = point.round();
        if cell.min_element() >= 1.0 && cell.max_element() < 15.0 && (point - cell).abs().max_element() < 0.3
        {
            let lit: Vec<usize> = (0..3).filter(|&channel| pixel[channel] > 30).collect();
            assert_eq!(lit, [tile(cell.x as u32, cell.y as u32) as usize], "{at}");
            compared += 1;
        }
    }
    assert!(compared > 5000, "{compared}");
}

/// Green all over, with a white roof on the cells of column 4 and a wall at [1, 1].
fn roofed() -> Level {
    let mut sheet = Picture::filled([32, 16], GREEN);
    sheet.paste(&Picture::filled([16, 16], WHITE), [16, 0]);
    let wall = |x, y| u32::from(x == 1 && y == 1);
    Level::new(
        "orthogonal",
        9,
        &sheet,
        &[("Ground", &|_, _| 1), ("Collisions", &wall), ("Roof", &|x, _| 2 * u32::from(x == 4))],
    )
}

#[test]
fn overhead_layers_cover_the_line_and_the_agent() {
    let level = roofed();
    let setup = level.setup(
        [180, 180],
        "route.start=[0,5] route.goal=[8,5] camera.view=top ribbon.colors=[[0,'#ff0000']]",
    );
    let colors = |setup: &Setup| {
        let frame = frame_of(setup);
        let drawn = draw(&frame);
        [4.0, 6.0].map(|x| pixel_at(&drawn, frame.view.project(dvec3(x, 0.2, 5.0)).unwrap()))
    };
    for settings in ["stage.walls=hidden", "stage.walls=raised", "camera.view=orbit", "ribbon.draw=strip"] {
        let [under_roof, open] = colors(&setup.with(settings));
        assert!(under_roof == WHITE && open[0] > 200 && open[1] < 90, "{settings}: {under_roof:?} {open:?}");
    }
    assert_eq!(colors(&setup.walked(0.5))[0], WHITE);
    for settings in ["stage.floor_layers=Roof", "ribbon.show_hidden=1"] {
        assert!(colors(&setup.with(settings))[0][1] < 90, "{settings}");
    }
}

#[test]
fn walls_are_hidden_or_tinted_or_raised_and_painted_ones_always_show() {
    let level = roofed();
    let seen = |settings: &str, at: DVec2| {
        let frame = bare(&level.setup([180, 180], settings));
        pixel_at(&draw(&frame), frame.view.project(dvec3(at.x, 0.0, at.y)).unwrap())
    };
    let is_tinted = |pixel: [u8; 4]| pixel[0] > 70 && pixel[1] > 70;
    let [wall, foot, floor] = [dvec2(1.0, 1.0), dvec2(1.0, 1.35), dvec2(7.0, 3.0)];
    assert_eq!([wall, foot].map(|at| seen("", at)), [GREEN; 2]);
    assert!(is_tinted(seen("stage.walls=overlay", wall)) && seen("stage.walls=overlay", floor) == GREEN);
    assert!(is_tinted(seen("map.painted=[[7,3]]", floor)) && seen("map.painted=[[7,3]]", wall) == GREEN);
    assert!(
        seen("map.painted_costs=[[7,3,7,4]]", floor) != GREEN && seen("map.costs={Ground=4}", floor) == GREEN
    );
    assert_ne!(seen("map.costs={Ground=4} stage.walls=overlay", floor), GREEN);
    let side = seen("stage.walls=raised", foot);
    assert!(side[1] < 120 && side[1] > 2 * side[2], "the side of a block has its art, in shade: {side:?}");
    // With only its roofs left, the art cannot show the level.
    let sparse =
        "stage.hidden_layers=Ground map.painted=[[6,0,8],[6,1,8],[6,2,8],[6,3,8],[6,4,8],[6,5,8],[6,6,8]]";
    assert!(seen(sparse, wall)[0] > 70);
}

#[test]
fn a_frame_does_not_depend_on_those_before_it_and_memory_follows_the_view() {
    let level = Level::of_noise("orthogonal", 1000, 16);
    let mut frame = bare(&level.setup([320, 200], "camera.span=12 camera.pitch=35"));
    let shared = &mut *lock(&VULKAN);
    let renderer = &mut shared.sibling();
    let random = &mut Random::new(1);
    for _ in 0..12 {
        let mut camera = frame.view.camera;
        camera.center = dvec2(random.between(0.0, 999.0), random.between(0.0, 999.0));
        camera.span = random.between(1.5, 5.0).exp();
        camera.yaw = random.between(0.0, 6.0);
        frame.view = wayline::internals::camera::View::new(camera, frame.view.size);
        let sent = |renderer: &mut Renderer| {
            let before = renderer.gpu().uploaded_bytes();
            (renderer.capture(&frame).unwrap(), renderer.gpu().uploaded_bytes() - before)
        };
        let (kept, _) = sent(renderer);
        let (fresh, bytes) = sent(&mut shared.sibling());
        assert_eq!(kept, fresh, "{camera:?}");
        // The whole picture would take 1,024 MB.
        assert!(bytes < 16 << 20, "{bytes}");
        assert!(sent(renderer).1 < 4096);
    }
}

#[test]
fn vulkan_and_gl_agree_on_art() {
    let slanted = Level::of_noise("isometric", 60, 8);
    let size = UVec2::new(400, 250);
    let village = village(size.into()).walked(0.3);
    for setup in [
        village.clone(),
        village.with("camera.view=follow stage.walls=raised"),
        village.with("camera.view=top stage.walls=overlay"),
        slanted.setup(size.into(), "camera.view=isometric"),
        slanted.setup(size.into(), "camera.view=follow camera.pitch=20 stage.walls=overlay"),
    ] {
        let frame = frame_of(&setup);
        let [vulkan, gl] = [&VULKAN, &GL].map(|renderer| lock(renderer).capture(&frame).unwrap());
        let different = differing(&vulkan, &gl, 2);
        assert!(different as u32 <= size.element_product() / 10_000, "{:?}: {different}", setup.scene.camera);
    }
}
