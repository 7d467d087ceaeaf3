//! The bar over the view: the tools, the chosen tool's options, and the cameras.

use egui::{Atom, Button, Color32, IdSalt, Ui, Vec2};

use super::PanelContext;
use super::commands::Command;
use super::widgets::capitalised;
use crate::choice::Choice;
use crate::editor::Brush;
use crate::map::CostKind;
use crate::scene::{RouteMode, Theme, Viewpoint};

const ROOM_FOR_VIEWS: f32 = 254.0;
const ROOM_FOR_ISOMETRIC: f32 = ROOM_FOR_VIEWS + 36.0;
/// The bar has the one of these that suits the level. The View menu has both.
const TOP: (Viewpoint, &str) = (Viewpoint::Top, "Straight down, orthographic");
const ISOMETRIC: (Viewpoint, &str) = (Viewpoint::Isometric, "At a slant, orthographic");
/// What a stroke raises or lowers the ground by, in tiles. It is half of the default climb, so that a stroke across a
/// gentle slope makes no cliff.
const RISE: f64 = 0.25;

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
    Cost,
    Height,
}

/// What the Hills tool does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Sculpting {
    #[default]
    Raise,
    Lower,
    /// To the height at which the stroke began.
    Flatten,
    Clear,
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Goal, Self::Wall, Self::Erase, Self::Waypoint, Self::Inspect, Self::Cost, Self::Height];

    /// Whether it paints as it is dragged.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Wall | Self::Erase | Self::Cost | Self::Height)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Goal => "Click to set the goal. Drag a marker to move it, right-drag to orbit",
            Self::Wall => "Drag to paint walls",
            Self::Erase => "Drag to erase walls",
            Self::Waypoint => "Click to add a waypoint, drag to move it, right-click to delete it",
            Self::Backdrop => "Drag the backdrop, or its handles, until it lines up with the walls",
            Self::Cost => "Drag to paint ground that the route prefers or avoids",
            Self::Height => "Drag to raise or lower the ground by a quarter of a tile",
            Self::Inspect => "Click a cell to see why it is wall or floor",
        }
    }
}

pub struct Toolbar {
    pub tool: Tool,
    /// How many cells the brush reaches to each side.
    brush_reach: i32,
    /// The step that free points snap to; zero for none.
    pub snap: f64,
    /// What the Cost tool paints; nothing to take paint off.
    cost_kind: Option<CostKind>,
    sculpting: Sculpting,
}

impl Default for Toolbar {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            brush_reach: 0,
            snap: 0.0,
            cost_kind: Some(CostKind::Road),
            sculpting: Sculpting::default(),
        }
    }
}

impl Toolbar {
    /// How many cells to each side of the pointer the tool affects.
    pub fn reach(&self) -> i32 {
        if self.tool.is_brush() { self.brush_reach } else { 0 }
    }

    /// What the tool does to the terrain, if anything, in a stroke that began at `first_height`.
    pub fn terrain_brush(&self, first_height: f64) -> Option<Brush> {
        match (self.tool, self.sculpting) {
            (Tool::Cost, _) => Some(Brush::Cost(self.cost_kind.map(CostKind::cost))),
            (Tool::Height, Sculpting::Raise) => Some(Brush::Raise(RISE)),
            (Tool::Height, Sculpting::Lower) => Some(Brush::Raise(-RISE)),
            (Tool::Height, Sculpting::Flatten) => Some(Brush::Height(Some(first_height))),
            (Tool::Height, Sculpting::Clear) => Some(Brush::Height(None)),
            _ => None,
        }
    }

    /// The options of the terrain brushes, which have a row of their own.
    fn terrain_options(&mut self, ui: &mut Ui, theme: Theme) {
        if self.tool == Tool::Cost {
            for &kind in CostKind::ALL {
                let [red, green, blue] = theme.palette().floor_of(kind.cost()).0;
                let swatch = IdSalt::new("swatch");
                let label = (Atom::custom(swatch, Vec2::splat(12.0)), capitalised(kind.name()));
                let choice = Button::selectable(self.cost_kind == Some(kind), label).atom_ui(ui);
                if let Some(rect) = choice.rect(swatch) {
                    ui.painter().rect_filled(rect, 3.0, Color32::from_rgb(red, green, blue));
                }
                if choice.response.on_hover_text(format!("A tile of it costs {}", kind.cost())).clicked() {
                    self.cost_kind = Some(kind);
                }
            }
            ui.selectable_value(&mut self.cost_kind, None, "Clear");
        } else {
            for (sculpting, name) in [
                (Sculpting::Raise, "Raise"),
                (Sculpting::Lower, "Lower"),
                (Sculpting::Flatten, "Flatten"),
                (Sculpting::Clear, "Clear"),
            ] {
                ui.selectable_value(&mut self.sculpting, sculpting, name);
            }
        }
        self.brush_size(ui);
    }

    fn brush_size(&mut self, ui: &mut Ui) {
        options(ui, "Brush size", &mut self.brush_reach, [(0, "1"), (1, "3"), (2, "5"), (4, "9")]);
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
                Tool::Wall | Tool::Erase => self.brush_size(ui),
                Tool::Waypoint if cx.scene.route.mode() == RouteMode::FreePoints => {
                    options(
                        ui,
                        "Snap",
                        &mut self.snap,
                        [(0.0, "Off"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "Cell")],
                    );
                }
                Tool::Goal | Tool::Waypoint | Tool::Inspect | Tool::Backdrop | Tool::Cost | Tool::Height => {}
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
                (Viewpoint::Track, "Centred on the agent with north up, as in a 2D game"),
            ] {
                let is_on = cx.scene.camera.view == view;
                Command::SetView(view).toggle_button(ui, cx, is_on, hint);
            }
            Command::Fit.toggle_button(ui, cx, false, "Show the whole map");
        });
        if matches!(self.tool, Tool::Cost | Tool::Height) {
            ui.horizontal_wrapped(|ui| self.terrain_options(ui, cx.scene.stage.theme));
        }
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
