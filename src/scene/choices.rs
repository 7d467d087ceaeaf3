//! The keys that take one of a few names. Those of the ribbon are in [`crate::style`].

use crate::choice::choice;

choice! {
    /// Which cells of a route become waypoints. The start, via cells and goal always do.
    Thinning {
        /// Every cell.
        Cells = "cells",
        /// The cells where the route turns.
        Turns = "turns",
        /// As few as a line of sight allows.
        Taut = "taut",
    }
}

choice! {
    /// How a route is smoothed.
    Shape {
        /// A Catmull-Rom spline through the waypoints.
        Spline = "spline",
        /// Straight runs joined by arcs.
        Rounded = "rounded",
        /// The curve that bends least.
        Flowing = "flowing",
    }
}

choice! {
    /// How the camera looks at the map.
    Viewpoint {
        /// In perspective, from any side.
        Orbit = "orbit",
        /// Straight down, without perspective: x to the right, y down.
        Top = "top",
        /// From behind the agent.
        Follow = "follow",
        /// At a slant, without perspective: as an isometric level's own editor shows it.
        Isometric = "isometric",
        /// Centred on the agent with north up, as in a 2D game.
        Track = "track",
    }
}

impl Viewpoint {
    /// Whether the camera moves with the agent.
    pub fn follows_agent(self) -> bool {
        matches!(self, Self::Follow | Self::Track)
    }
}

choice! {
    /// The colours of the stage and the panels.
    Theme {
        /// Night blue.
        Dark = "dark",
        /// Paper white.
        Light = "light",
    }
}

choice! {
    /// A kind of colour vision.
    Vision {
        /// With all three kinds of cone.
        Typical = "typical",
        /// Without the cones for long wavelengths: red is dark, and like green.
        Protanopia = "protanopia",
        /// Without those for medium wavelengths: green is like red.
        Deuteranopia = "deuteranopia",
        /// Without those for short wavelengths: blue is like green, and yellow like pink.
        Tritanopia = "tritanopia",
    }
}

choice! {
    /// How walls are shown on a level's art.
    WallDisplay {
        /// Not at all, except those that are painted on the level.
        Hidden = "hidden",
        /// As a tint.
        Overlay = "overlay",
        /// As blocks, with the art on them.
        Raised = "raised",
    }
}

choice! {
    /// The numbers in which the ribbon is blended over what is behind it.
    ColorSpace {
        /// The sRGB numbers themselves, as in Godot's 2D and a gamma Unity project.
        Gamma = "gamma",
        /// Amounts of light, as in Godot's 3D and a linear Unity project.
        Linear = "linear",
    }
}

choice! {
    /// The axes of exported positions. With each of them the level, seen from above, is unmirrored.
    Axes {
        /// Right-handed, Y up: `[x, height, y]`, as in glTF, Godot and Bevy.
        YUp = "y-up",
        /// Left-handed, Y up: `[x, height, -y]`.
        Unity = "unity",
        /// Right-handed, Z up: `[x, -y, height]`, as in Blender.
        ZUp = "z-up",
        /// Y down: `[x, y, height]`, as in most 2D engines.
        Screen = "screen",
    }
}

choice! {
    /// What exported positions are measured in.
    ExportUnits {
        /// Tiles, scaled by `export.tile_size` and moved to `export.origin`.
        Tiles = "tiles",
        /// The level's own coordinates, as its editor shows them.
        Level = "level",
    }
}
