//! Where a key is along the line: at a fraction of it, or some tiles from its start, its goal or the agent.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// What a key's position is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// A fraction of the line's length, from 0 to 1.
    Fraction,
    /// Tiles after the start.
    Start,
    /// Tiles ahead of the agent.
    Agent,
    /// Tiles before the goal.
    Goal,
}

/// A key's position. A scene spells it `0.5`, `"start+1"`, `"agent+15"` or `"goal-2"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// What it is counted from.
    pub anchor: Anchor,
    /// The fraction, or the number of tiles. It is never negative.
    pub amount: f64,
}

/// Text that is no [`Position`]. Each message says what it must be instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// It names no anchor, or has no sign or no number.
    #[error(r#"a fraction from 0 to 1, or tiles as in "start+1", "agent+15" or "goal-2""#)]
    Form,
    /// It counts away from the line.
    #[error(
        r#"on the line: after the start or the agent, as in "start+1", or before the goal, as in "goal-1""#
    )]
    Direction,
    /// It is past [`Position::MAX_TILES`].
    #[error("at most {} tiles away", Position::MAX_TILES)]
    TooFar,
}

/// Each anchor that counts tiles, with its name and the sign that leads onto the line.
const SPELLINGS: [(Anchor, &str, char); 3] =
    [(Anchor::Start, "start", '+'), (Anchor::Agent, "agent", '+'), (Anchor::Goal, "goal", '-')];

impl Position {
    /// The furthest that a key can be from its anchor.
    pub const MAX_TILES: f64 = 1e6;

    /// `amount` from `anchor`.
    pub const fn new(anchor: Anchor, amount: f64) -> Self {
        Self { anchor, amount }
    }

    /// Whether it is counted in tiles.
    pub fn is_distance(self) -> bool {
        self.anchor != Anchor::Fraction
    }

    /// Where it is before the agent moves: a fraction of the line, and tiles to add to that.
    fn fraction_and_tiles(self) -> (f64, f64) {
        match self.anchor {
            Anchor::Fraction => (self.amount, 0.0),
            Anchor::Start | Anchor::Agent => (0.0, self.amount),
            Anchor::Goal => (1.0, -self.amount),
        }
    }

    /// The order on a very long line, before the agent moves. Keys keep it on every line.
    pub(crate) fn order(self, other: Self) -> Ordering {
        self.fraction_and_tiles().partial_cmp(&other.fraction_and_tiles()).unwrap_or(Ordering::Equal)
    }
}

/// The `t` of each of `positions`, which are in order, on a line of `length` with the agent `agent` tiles along.
///
/// Keys never cross. Distances from the start and the goal shrink in proportion until they fit, a fraction gives
/// way to a distance, and a key that follows the agent pushes on those ahead of it. A `t` can be outside 0 to 1.
/// `assets/unity/GuideLine.cs` and the engines' shader do the same.
pub(super) fn place(positions: &[Position], length: f64, agent: f64) -> Vec<f64> {
    let length = length.max(1e-9);
    let furthest = |anchor: Anchor, end: f64| {
        let tiles = |position: &Position| match position.anchor {
            Anchor::Fraction => (position.amount == end).then_some(0.0),
            _ => (position.anchor == anchor).then_some(position.amount),
        };
        positions.iter().filter_map(tiles).reduce(f64::max)
    };
    let from_goal = furthest(Anchor::Goal, 1.0);
    let needed = furthest(Anchor::Start, 0.0).zip(from_goal).map_or(0.0, |(start, goal)| start + goal);
    let room = length.max(needed);
    let last_fraction = 1.0 - from_goal.unwrap_or(0.0) / room;
    let mut previous = f64::MIN;
    let t_of = |&Position { anchor, amount }: &Position| {
        previous = previous.max(match anchor {
            Anchor::Fraction if amount == 1.0 => 1.0,
            Anchor::Fraction => amount.min(last_fraction),
            Anchor::Start => amount / room,
            Anchor::Agent => (agent + amount) / length,
            Anchor::Goal => 1.0 - amount / room,
        });
        previous
    };
    positions.iter().map(t_of).collect()
}

impl From<f64> for Position {
    fn from(fraction: f64) -> Self {
        Self::new(Anchor::Fraction, fraction)
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// Reads a distance. A fraction is a number, not text.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = text.trim().to_lowercase();
        let named = |&(anchor, name, sign)| Some((anchor, sign, text.strip_prefix(name)?.trim_start()));
        let (anchor, sign, offset) = SPELLINGS.iter().find_map(named).ok_or(PositionError::Form)?;
        if offset.is_empty() {
            return Ok(Self::new(anchor, 0.0));
        }
        let number = offset.strip_prefix(['+', '-']).ok_or(PositionError::Form)?.trim_start();
        let is_unsigned = number.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let tiles: f64 = number.parse().ok().filter(|_| is_unsigned).ok_or(PositionError::Form)?;
        if tiles > 0.0 && !offset.starts_with(sign) {
            Err(PositionError::Direction)
        } else if tiles > Self::MAX_TILES {
            Err(PositionError::TooFar)
        } else {
            Ok(Self::new(anchor, tiles))
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SPELLINGS.iter().find(|(anchor, ..)| *anchor == self.anchor) {
            None => write!(f, "{}", self.amount),
            Some((_, name, _)) if self.amount == 0.0 => f.write_str(name),
            Some((_, name, sign)) => write!(f, "{name}{sign}{}", self.amount),
        }
    }
}
