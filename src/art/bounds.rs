//! An upright box in the plane.

use glam::{DAffine2, DVec2};

/// All that lies between two corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub low: DVec2,
    /// The bottom right corner.
    pub high: DVec2,
}

impl Bounds {
    /// The box around nothing.
    pub const EMPTY: Self = Self { low: DVec2::INFINITY, high: DVec2::NEG_INFINITY };

    /// The box of `size` whose top left corner is `low`.
    pub fn sized(low: DVec2, size: DVec2) -> Self {
        Self { low, high: low + size }
    }

    /// Its width and height; zero if it is empty.
    pub fn size(self) -> DVec2 {
        (self.high - self.low).max(DVec2::ZERO)
    }

    /// Its middle.
    pub fn center(self) -> DVec2 {
        self.low.midpoint(self.high)
    }

    /// Its corners, clockwise from the top left.
    pub fn corners(self) -> [DVec2; 4] {
        [self.low, self.low.with_x(self.high.x), self.high, self.low.with_y(self.high.y)]
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// What is in both.
    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Whether they share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmplt(other.high).all() && other.low.cmplt(self.high).all()
    }

    /// The same box, moved by `offset`.
    #[inline]
    pub fn moved(self, offset: DVec2) -> Self {
        Self { low: self.low + offset, high: self.high + offset }
    }

    /// The same box, with `margin` on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// The box around what `transform` makes of it.
    pub fn transformed(self, transform: DAffine2) -> Self {
        let corners = self.corners().map(|corner| transform.transform_point2(corner));
        corners.into_iter().map(|corner| Self { low: corner, high: corner }).fold(Self::EMPTY, Self::union)
    }
}
