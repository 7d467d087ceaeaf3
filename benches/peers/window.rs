//! What an edit costs in the window: the real panels and renderer, drawn into a texture.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use wayline::internals::editor::{Action, Brush, Editor, OpenRequest, Openable, Opened};
use wayline::internals::random::Random;
use wayline::internals::render::{Gpu, OUTPUT_FORMAT};
use wayline::internals::ui::App;
use wayline::internals::window::Screen;
use wayline::map::Region;

use crate::data;
use crate::levels::hilly_level;

const SIZE: [u32; 2] = [1360, 820];
const EDITS: usize = 21;

struct Window {
    app: App,
    screen: Screen,
    context: egui::Context,
}

impl Window {
    /// Draws a frame. It gives the milliseconds that the panels and the planning took, without the drawing.
    fn frame(&mut self) -> f64 {
        let screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|side| side as f32).into()));
        let start = Instant::now();
        let output = self.context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
            self.app.show(ui, &mut self.screen);
        });
        let logic = milliseconds(start);
        self.screen.ui_renderer.capture(&self.context, output, SIZE).expect("the frame is drawn");
        logic
    }

    /// Prints the medians of an edit, and how often its line was in the very next frame.
    fn time(&mut self, name: &str, mut edit: impl FnMut(&Editor) -> Action) {
        let (mut logic, mut shown, mut in_next_frame) = (Vec::new(), Vec::new(), 0);
        for _ in 0..EDITS {
            let start = Instant::now();
            self.app.editor.apply(edit(&self.app.editor));
            logic.push(milliseconds(start) + self.frame());
            in_next_frame += usize::from(!self.app.editor.is_planning());
            while self.app.editor.is_planning() {
                self.frame();
            }
            shown.push(milliseconds(start));
        }
        let [logic, shown] =
            [logic, shown].map(|mut times| *times.select_nth_unstable_by(EDITS / 2, f64::total_cmp).1);
        println!("  {name:<14}{logic:>10.2}{shown:>14.2}{in_next_frame:>12} of {EDITS}");
    }
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

/// Prints a table for each level.
pub fn run() {
    let largest = ["map.generator=rooms", "map.size=[4096,4096]"].map(String::from);
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let terrain = hilly_level(folder.path(), 512);
    let village = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/examples/village.toml");
    let flowing = ["curve.shape=flowing", "curve.margin=1.5"].map(String::from);
    let levels: [(&str, Option<PathBuf>, &[String]); 8] = [
        ("demo", None, &[]),
        ("the village", Some(village), &[]),
        ("The Stolen Crown's town", Some(data("games/The-Stolen-Crown-RPG/resources/tmx/town.tmx")), &[]),
        ("512 x 512 with costs and hills", Some(terrain), &[]),
        ("Berlin_0_1024", Some(data("movingai/Berlin_0_1024.map")), &[]),
        ("Berlin_0_1024, flowing with a margin", Some(data("movingai/Berlin_0_1024.map")), &flowing),
        ("brc202d, with the bench and every overlay", Some(data("movingai/brc202d.map")), &[]),
        ("4096 x 4096 rooms", None, &largest),
    ];
    for (name, file, assignments) in levels {
        let start = Instant::now();
        let mut editor = Editor::new(None, Arc::new(|| ()));
        let what = file.map_or(Openable::Demo, Openable::File);
        let request = OpenRequest { what, assignments: assignments.to_vec() };
        editor.show(Opened::read(&request, &Default::default()).expect("the level opens"));
        editor.apply(Action::Play(false));
        let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
        let mut window = Window {
            app: App::new(editor),
            screen: Screen::new(&gpu, OUTPUT_FORMAT),
            context: Default::default(),
        };
        if name.contains("bench") {
            window.app.show_everything();
        }
        window.frame();
        println!(
            "window on {}: {name}; first frame after {:.0} ms",
            gpu.adapter.get_info().name,
            milliseconds(start)
        );
        println!("  edit            logic ms  on screen ms  in the next frame");
        window.app.editor.settle();

        let (floor, random) = (
            Region::largest(&window.app.editor.guide().world.walls).expect("it has floor"),
            &mut Random::new(5),
        );
        window.time("slider", |editor| {
            Action::edit(editor.scene(), |scene| scene.curve.smooth = 8 + random.below(16))
        });
        window.time("click", |editor| {
            Action::edit(editor.scene(), |scene| scene.route.goal = Some(floor.pick(random)))
        });
        window.time("brush", |_| Action::Paint { cells: vec![floor.pick(random)], wall: true });
        for (name, brush) in [("cost", Brush::Cost(Some(4.0))), ("hill", Brush::Raise(0.25))] {
            window.time(name, |_| Action::PaintTerrain { cells: vec![floor.pick(random)], brush });
        }
        window.time("undo", |_| Action::Undo);
    }
}
