//! Finding the change that makes a lost line read. Each candidate is drawn and measured.

use super::{ContrastError, LineContrast};
use crate::choice::Choice;
use crate::guide::Guide;
use crate::progress::Progress;
use crate::render::Renderer;
use crate::scene::{Scene, Vision};
use crate::style::Blend;

/// An outline takes this share of the line's width on each side.
const OUTLINE_SHARE: f64 = 0.18;
/// How much of a line shows under a roof that hid it.
const THROUGH_ROOFS: f64 = 0.7;
/// A later candidate changes more, so it has to save this many more tiles, over all kinds of vision.
const WORTH_A_CHANGE: f64 = 0.25;

/// A change of the look, and what it achieves.
#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    /// What it does, in words for a button.
    pub label: String,
    /// The same, as `--set` takes it.
    pub assignments: Vec<String>,
    /// The contrast after it.
    pub after: LineContrast,
}

impl Remedy {
    /// The change that leaves least of the line lost, over all kinds of vision, if any improves on `before`.
    pub fn find(
        renderer: &mut Renderer,
        scene: &Scene,
        guide: &Guide,
        before: &LineContrast,
        progress: Progress,
    ) -> Result<Option<Self>, ContrastError> {
        let lost =
            |line: &LineContrast| Vision::ALL.iter().map(|&vision| line.lost_length(vision)).sum::<f64>();
        let mut least = lost(before);
        if least == 0.0 {
            return Ok(None);
        }
        let candidates = candidates(scene, guide);
        let scenes: Vec<Scene> = candidates.iter().map(|remedy| remedy.applied_to(scene)).collect();
        let mut best = None;
        for (remedy, after) in
            candidates.into_iter().zip(LineContrast::of_each(renderer, &scenes, guide, progress)?)
        {
            if lost(&after) < least - WORTH_A_CHANGE {
                least = lost(&after);
                best = Some(Self { after, ..remedy });
            }
        }
        Ok(best)
    }

    /// `scene` with this change.
    pub fn applied_to(&self, scene: &Scene) -> Scene {
        let mut changed = scene.clone();
        for assignment in &self.assignments {
            changed.assign(assignment).expect("a remedy sets keys within their ranges");
        }
        changed
    }

    fn untried(label: &str, assignments: Vec<String>) -> Self {
        Self { label: label.to_owned(), assignments, after: LineContrast::default() }
    }

    /// The same with one more step.
    fn and(&self, words: &str, assignment: &str) -> Self {
        let assignments = [self.assignments.as_slice(), &[assignment.to_owned()]].concat();
        Self::untried(&format!("{}, {words}", self.label), assignments)
    }
}

/// From the smallest change to the largest.
fn candidates(Scene { ribbon, .. }: &Scene, guide: &Guide) -> Vec<Remedy> {
    let width = ((OUTLINE_SHARE * ribbon.width * 100.0).ceil() / 100.0).clamp(ribbon.outline, 1.0);
    let outline = |name: &str, color: &str| {
        let assignments = vec![format!("ribbon.outline={width}"), format!("ribbon.outline_color={color}")];
        Remedy::untried(&format!("Outline it in {name}"), assignments)
    };
    let mut candidates = vec![outline("white", "#ffffff"), outline("black", "#000000")];
    if ribbon.blend == Blend::Additive {
        candidates[1] = candidates[1].and("not additive", "ribbon.blend=normal");
    }
    if ribbon.opacity.iter().any(|key| key.value > 0.0 && key.value < 1.0) {
        let opaque = "ribbon.opacity=[[0,1]]";
        let both: Vec<Remedy> = candidates.iter().map(|remedy| remedy.and("opaque", opaque)).collect();
        candidates.push(Remedy::untried("Make it opaque", vec![opaque.to_owned()]));
        candidates.extend(both);
    }
    if guide.has_overhead_art() && ribbon.show_hidden < THROUGH_ROOFS {
        let through = format!("ribbon.show_hidden={THROUGH_ROOFS}");
        let both: Vec<Remedy> =
            candidates.iter().map(|remedy| remedy.and("through roofs", &through)).collect();
        candidates.push(Remedy::untried("Show it through roofs", vec![through]));
        candidates.extend(both);
    }
    candidates
}
