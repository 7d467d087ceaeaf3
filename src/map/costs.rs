//! The kinds of ground that have names.

use crate::choice::choice;

choice! {
    /// A kind of ground that the cost brush paints.
    CostKind {
        /// Half the cost of plain floor.
        Road = "road",
        /// Half as much again.
        Grass = "grass",
        /// Four times as much.
        Mud = "mud",
        /// Ten times as much.
        Water = "water",
    }
}

impl CostKind {
    /// What a tile of travel costs on it.
    pub fn cost(self) -> f64 {
        match self {
            Self::Road => 0.5,
            Self::Grass => 1.5,
            Self::Mud => 4.0,
            Self::Water => 10.0,
        }
    }
}
