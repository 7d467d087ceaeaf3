//! The bar over the view: the tools, the chosen tool's options, and the cameras.

use egui::Ui;

use super::PanelContext;
use super::commands::Command;
use crate::scene::{RouteMode, Viewpoint};

const ROOM_FOR_VIEWS: f32 = 200.0;
const ROOM_FOR_ISOMETRIC: f32 = ROOM_FOR_VIEWS + 36.0;
/// The bar has the one of these that suits the level. The View menu has both.
const TOP: (Viewpoint, &str) = (Viewpoint::Top, "Straight down, orthographic");
const ISOMETRIC: (Viewpoint, &str) = (Viewpoint::Isometric, "At a slant, orthographic");

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Goal,
    Wall,
    Erase,
    Waypoint,
    /// Explains a cell, with the wall chooser open.
    Inspect,
    /// Moves and stretches the backdrop.
    Backdrop,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Goal, Self::Wall, Self::Erase, Self::Waypoint, Self::Inspect];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Goal => "Click to set the goal. Drag a marker to move it, right-drag to orbit",
            Self::Wall => "Drag to paint walls",
            Self::Erase => "Drag to erase walls",
            Self::Waypoint => "Click to add a waypoint, drag to move it, right-click to delete it",
            Self::Backdrop => "Drag the backdrop, or its handles, until it lines up with the walls",
            Self::Inspect => "Click a cell to see why it is wall or floor",
        }
    }
}

#[derive(Default)]
pub struct Toolbar {
    pub tool: Tool,
    /// How many cells the brush reaches to each side.
    brush_reach: i32,
    /// The step that free points snap to; zero for none.
    pub snap: f64,
}

impl Toolbar {
    /// How many cells to each side of the pointer the tool affects.
    pub fn reach(&self) -> i32 {
        if matches!(self.tool, Tool::Wall | Tool::Erase) { self.brush_reach } else { 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_wrapped(|ui| {
            let has_choices = !cx.editor.guide().world.level.items.is_empty();
            for tool in Tool::ALL.into_iter().filter(|&tool| tool != Tool::Inspect || has_choices) {
                Command::UseTool(tool).toggle_button(ui, cx, self.tool == tool, tool.hint());
            }
            if cx.scene.stage.backdrop.is_some() {
                let tool = Tool::Backdrop;
                Command::UseTool(tool).toggle_button(ui, cx, self.tool == tool, tool.hint());
            } else if self.tool == Tool::Backdrop {
                self.tool = Tool::Goal;
            }
            match self.tool {
                Tool::Wall | Tool::Erase => {
                    options(
                        ui,
                        "Brush size",
                        &mut self.brush_reach,
                        [(0, "1"), (1, "3"), (2, "5"), (4, "9")],
                    );
                }
                Tool::Waypoint if cx.scene.route.mode() == RouteMode::FreePoints => {
                    options(
                        ui,
                        "Snap",
                        &mut self.snap,
                        [(0.0, "Off"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "Cell")],
                    );
                }
                Tool::Goal | Tool::Waypoint | Tool::Inspect | Tool::Backdrop => {}
            }
            let (without_perspective, room) = match cx.scene.camera.view {
                Viewpoint::Top => (TOP, ROOM_FOR_VIEWS),
                Viewpoint::Isometric => (ISOMETRIC, ROOM_FOR_ISOMETRIC),
                _ if cx.editor.guide().world.level.units.slant().is_some() => (ISOMETRIC, ROOM_FOR_ISOMETRIC),
                _ => (TOP, ROOM_FOR_VIEWS),
            };
            ui.add_space((ui.available_size_before_wrap().x - room).max(0.0));
            for (view, hint) in [
                (Viewpoint::Orbit, "In perspective"),
                without_perspective,
                (Viewpoint::Follow, "From behind the agent"),
            ] {
                let is_on = cx.scene.camera.view == view;
                Command::SetView(view).toggle_button(ui, cx, is_on, hint);
            }
            Command::Fit.toggle_button(ui, cx, false, "Show the whole map");
        });
    }
}

fn options<T: PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: [(T, &str); 4]) {
    ui.add_space(14.0);
    ui.weak(name);
    ui.add_space(4.0);
    for (option, label) in options {
        ui.selectable_value(value, option, label);
    }
}
