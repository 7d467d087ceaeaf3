//! Everything that one picture shows, as plain data. The renderer knows nothing else.

mod art;
mod follow;
mod palette;
mod passes;
mod props;

use std::sync::Arc;

use glam::{DVec3, UVec2};

use crate::agent::Moment;
use crate::camera::{View, lifted};
use crate::curve::Line;
use crate::guide::Guide;
use crate::map::{Field, Grid, Ground};
use crate::picture::Picture;
use crate::scene::{ColorSpace, LineStyle, RibbonSettings, Scene, StageSettings, Theme, Vision};
use crate::screenshot::Shot;
pub use art::{Backdrop, StageArt, wall_height};
pub use follow::camera_at;
pub use palette::Palette;
pub use passes::{Passes, Repeat};
pub use props::{CHEER_SECONDS, Capsule, Decal, Props};

/// A line is enlarged in this many steps to each doubling, so that its pattern holds still during a zoom.
const ENLARGEMENT_STEPS: f64 = 4.0;
/// It grows this much faster than the agent does, since a pattern needs more pixels to be told than a figure to be found.
const ENLARGEMENT_RATE: f64 = 1.5;
/// It grows at most this many times for each tile between its passes. A line of the usual width then covers a tenth
/// of its map, where it would otherwise bury the map and itself.
const ENLARGEMENT_PER_SPACING: f64 = 0.3;

/// One picture.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The camera and the image's size.
    pub view: View,
    /// The map; without it, the last ribbon is drawn alone on a transparent background.
    pub stage: Option<Stage>,
    /// The ribbons, lowest first.
    pub ribbons: Vec<Ribbon>,
    /// Whose eyes it is seen with.
    pub vision: Vision,
}

/// The map, and what stands on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The walls.
    pub grid: Grid,
    /// How they look.
    pub settings: StageSettings,
    /// Cells that have no floor, marked as walls.
    pub void: Option<Grid>,
    /// The cost of each cell, unless that is 1 everywhere.
    pub costs: Option<Field>,
    /// How strongly those tint the floor, from 0 to 1.
    pub cost_tint: f64,
    /// The heights, unless the floor is flat.
    pub ground: Option<Ground>,
    /// What is drawn on the ground in place of the plain floor.
    pub art: Option<StageArt>,
    /// Cells to tint, marked as walls.
    pub highlight: Option<Grid>,
    /// Whether the tops of walls are tinted too, and not only the floor.
    pub highlights_walls: bool,
    /// The agent and the markers.
    pub props: Props,
}

/// A line, and how to draw it.
#[derive(Clone, Debug)]
pub struct Ribbon {
    /// Its points.
    pub line: Arc<Line>,
    /// Its style.
    pub settings: RibbonSettings,
    /// The pixels of `settings.texture`.
    pub texture: Option<Arc<Picture>>,
    /// How far below its line it is drawn, in tiles.
    pub lowered: f64,
    /// How much of it is eaten, in tiles.
    pub eaten: f64,
    /// Seconds on the clock that makes its pattern flow.
    pub time: f64,
    /// The stage that its glow and shadow must suit.
    pub theme: Theme,
    /// How it is blended over that stage.
    pub color_space: ColorSpace,
}

impl Ribbon {
    /// The ribbon of `scene` at `moment`, if it has a line.
    pub fn new(scene: &Scene, guide: &Guide, moment: &Moment) -> Option<Self> {
        let line = guide.line.clone().ok()?;
        let eaten = moment.progress * line.length();
        Some(Self {
            settings: scene.ribbon.laid(guide.texture.as_deref()),
            texture: guide.texture.clone(),
            lowered: 0.0,
            time: moment.time.unwrap_or(eaten / scene.agent.speed),
            theme: scene.stage.theme,
            color_space: scene.stage.color_space,
            eaten,
            line,
        })
    }

    /// This ribbon, with its pattern and outline, drawn `factor` times as large.
    pub fn enlarged(mut self, factor: f64) -> Self {
        let settings = &mut self.settings;
        settings.width *= factor;
        settings.outline *= factor;
        settings.period *= factor;
        settings.flow *= factor;
        // Walls would cut a line that is wider than the way.
        settings.show_hidden = settings.show_hidden.max((factor - 1.0).min(1.0));
        self
    }

    /// Where it is drawn at `distance` along its line, as `[x, height, y]`.
    pub fn position_at(&self, distance: f64) -> DVec3 {
        lifted(self.line.point_at(distance), self.line.height_at(distance) - self.lowered)
    }

    /// Its keys, placed for this moment.
    pub fn style(&self) -> LineStyle<'_> {
        self.settings.along(self.line.length(), self.eaten)
    }

    /// The distance along the line at which the picture of it ends: the goal, or the end of `ribbon.reach`.
    pub fn shown_to(&self) -> f64 {
        self.settings.reach.map_or(f64::MAX, |reach| self.eaten + reach).min(self.line.length())
    }
}

impl Frame {
    /// The picture that `shot` takes of `scene`, whose guide is `guide`.
    pub fn new(scene: &Scene, guide: &Guide, shot: &Shot) -> Self {
        let size = UVec2::from(shot.size).as_dvec2();
        let view = View::new(camera_at(scene, guide, &shot.moment, size), size);
        if shot.only_ribbon {
            Self {
                view,
                stage: None,
                ribbons: Ribbon::new(scene, guide, &shot.moment).into_iter().collect(),
                vision: scene.stage.vision,
            }
        } else {
            Self::through(view, scene, guide, &shot.moment)
        }
    }

    /// The whole of `scene` at `moment`, through a view other than its own.
    pub fn through(view: View, scene: &Scene, guide: &Guide, moment: &Moment) -> Self {
        let ribbon =
            Ribbon::new(scene, guide, moment).map(|ribbon| ribbon.enlarged(enlargement(scene, guide, &view)));
        let props = Props::new(scene, guide, moment, ribbon.as_ref(), &view);
        let stage = Stage {
            grid: guide.world.solid.clone(),
            settings: scene.stage.clone(),
            void: guide.world.void.clone(),
            costs: guide.world.costs.clone(),
            cost_tint: 1.0,
            ground: guide.world.ground.clone(),
            art: None,
            highlight: None,
            highlights_walls: false,
            props,
        };
        Self {
            view,
            stage: Some(stage.with_art(scene, guide, &view)),
            ribbons: ribbon.into_iter().collect(),
            vision: scene.stage.vision,
        }
    }
}

/// How many times its true size the line of `scene` is drawn in `view`. It starts to grow where the agent does.
pub fn enlargement(scene: &Scene, guide: &Guide, view: &View) -> f64 {
    let Some(line) = guide.line.as_ref().ok().filter(|_| scene.stage.enlarge) else { return 1.0 };
    let side = f64::from(guide.world.solid.size().max_element()).max(view.camera.span);
    let spacing = side * side / line.length();
    let wanted = 1.0 + ENLARGEMENT_RATE * (props::scale_in(view) - 1.0);
    let factor = wanted.min(ENLARGEMENT_PER_SPACING * spacing).max(1.0);
    ((factor.log2() * ENLARGEMENT_STEPS).round() / ENLARGEMENT_STEPS).exp2()
}
