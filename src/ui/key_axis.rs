//! The horizontal axis of the key editors: the line from start to goal, before the agent moves.
//!
//! A tile of a long line is less than a pixel. So an end that has keys counted in tiles is magnified.

use crate::style::{Anchor, Key, Position};

/// The share of the axis that a magnified end takes.
const END_SHARE: f64 = 0.22;

/// An end of the line that is drawn larger than the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MagnifiedEnd {
    /// What a key that is added there is counted from.
    pub anchor: Anchor,
    pub tiles: f64,
}

/// Maps distances along a line to `x`, which runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyAxis {
    pub length: f64,
    pub start: Option<MagnifiedEnd>,
    pub goal: Option<MagnifiedEnd>,
}

impl KeyAxis {
    pub fn new<T>(keys: &[Key<T>], length: f64) -> Self {
        let end = |anchors: &[Anchor]| {
            let positions = keys.iter().map(|key| key.at).filter(|at| anchors.contains(&at.anchor));
            let furthest = positions.max_by(|one, other| one.amount.total_cmp(&other.amount))?;
            // With room to drag the furthest key further.
            let tiles = (1.5 * furthest.amount).ceil().max(1.0);
            (tiles < END_SHARE * length).then_some(MagnifiedEnd { anchor: furthest.anchor, tiles })
        };
        Self { length, start: end(&[Anchor::Start, Anchor::Agent]), goal: end(&[Anchor::Goal]) }
    }

    /// The `x` and the distance where the axis starts, where each magnified end meets the middle, and where it ends.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        let start = self.start.map_or([0.0, 0.0], |end| [END_SHARE, end.tiles]);
        let goal = self.goal.map_or([1.0, self.length], |end| [1.0 - END_SHARE, self.length - end.tiles]);
        [[0.0, 0.0], start, goal, [1.0, self.length]]
    }

    /// Takes `value` from column `from` of the corners to the other column.
    fn convert(&self, value: f64, from: usize) -> f64 {
        let part = |[low, high]: &[[f64; 2]; 2]| {
            let share = (value - low[from]) / (high[from] - low[from]).max(f64::MIN_POSITIVE);
            share.clamp(0.0, 1.0) * (high[1 - from] - low[1 - from])
        };
        self.corners().array_windows().map(part).sum()
    }

    pub fn x_at(&self, distance: f64) -> f64 {
        self.convert(distance, 1)
    }

    pub fn distance_at(&self, x: f64) -> f64 {
        self.convert(x, 0)
    }

    /// What a key that is added at `x` is counted from.
    pub fn anchor_at(&self, x: f64) -> Anchor {
        let end = self.start.filter(|_| x < END_SHARE).or(self.goal.filter(|_| x > 1.0 - END_SHARE));
        end.map_or(Anchor::Fraction, |end| end.anchor)
    }

    /// The position at `distance`, counted from `anchor`, to a hundredth of the line or a twentieth of a tile.
    pub fn position_at(&self, distance: f64, anchor: Anchor) -> Position {
        let distance = distance.clamp(0.0, self.length);
        let tiles = |tiles: f64| ((tiles * 20.0).round() / 20.0).min(Position::MAX_TILES);
        let amount = match anchor {
            Anchor::Fraction => (distance / self.length * 100.0).round() / 100.0,
            Anchor::Start | Anchor::Agent => tiles(distance),
            Anchor::Goal => tiles(self.length - distance),
        };
        Position::new(anchor, amount)
    }
}
