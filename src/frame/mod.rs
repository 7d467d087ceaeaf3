//! Everything that one picture shows, as plain data. The renderer knows nothing else.

mod art;
mod palette;
mod passes;
mod props;

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2};

use crate::agent::{Moment, Walk};
use crate::camera::{Camera, View, height_of, lifted};
use crate::curve::Line;
use crate::guide::Guide;
use crate::map::{Field, Grid, Ground};
use crate::picture::Picture;
use crate::scene::{ColorSpace, LineStyle, RibbonSettings, Scene, StageSettings, Theme, Vision};
use crate::screenshot::Shot;
pub use art::{Backdrop, StageArt, wall_height};
pub use palette::Palette;
pub use passes::{Passes, Repeat};
pub use props::{CHEER_SECONDS, Capsule, Decal, Props};

/// How far along the line, in tiles, a following camera looks to find its heading.
const FOLLOW_REACH: f64 = 5.0;
/// At how many places on each side of the agent it measures the ground.
const FOLLOW_SAMPLES: i32 = 64;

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
        let frame = Self::through(
            View::new(camera_at(scene, guide, &shot.moment, size), size),
            scene,
            guide,
            &shot.moment,
        );
        Self { stage: frame.stage.filter(|_| !shot.only_ribbon), ..frame }
    }

    /// The whole of `scene` at `moment`, through a view other than its own.
    pub fn through(view: View, scene: &Scene, guide: &Guide, moment: &Moment) -> Self {
        let ribbon = Ribbon::new(scene, guide, moment);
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

/// The camera of `scene` at `moment`, for an image of `size`.
pub fn camera_at(scene: &Scene, guide: &Guide, moment: &Moment, size: DVec2) -> Camera {
    let ground = guide.world.ground.as_ref();
    let (position, heading) = match &guide.line {
        Ok(line) => {
            let distance = moment.progress * line.length();
            let position = moment.pose.unwrap_or_else(|| Walk { distance }.pose(line)).position;
            // The mean of the ground before and behind, so that steps do not shake the camera.
            let nearby = (-FOLLOW_SAMPLES..=FOLLOW_SAMPLES).map(|sample| {
                let offset = f64::from(sample) / f64::from(FOLLOW_SAMPLES) * FOLLOW_REACH / 4.0;
                height_of(ground, line.point_at(distance + offset))
            });
            let height = nearby.sum::<f64>() / f64::from(2 * FOLLOW_SAMPLES + 1);
            (lifted(position, height), line.heading_at(distance, FOLLOW_REACH))
        }
        Err(_) => {
            let start = guide.world.ends().unwrap_or_default()[0].as_dvec2();
            let position = moment.pose.map_or(start, |pose| pose.position);
            (lifted(position, height_of(ground, position)), -std::f64::consts::FRAC_PI_2)
        }
    };
    Camera::of(scene, &guide.world, (position, heading), size)
}
