//! The private modules, for this repository's tests, benchmarks and fuzz targets. None of it is stable.

macro_rules! expose {
    ($($module:ident),+) => {
        $(pub mod $module {
            pub use crate::$module::*;
        })+
    };
}

expose!(art, audit, camera, choice, compare, files, frame, input, limits, measure, picture, progress);
expose!(random, screenshot, style, tune);
#[cfg(feature = "app")]
expose!(document, editor, legibility, output, perception, render, ui, window);

pub mod agent {
    pub use crate::agent::steer::*;
    pub use crate::agent::*;
}

pub mod curve {
    pub use crate::curve::spline::pieces;
    pub use crate::curve::thin::thin;
    pub mod strip {
        pub use crate::curve::strip::*;
    }
}

pub mod guide {
    pub use crate::guide::pipeline::{Options, Pipeline};
}

pub mod level {
    pub use crate::level::art::{ArtSelection, LevelArt, Role};
}

pub mod route {
    pub use crate::route::router::Router;
    pub use crate::route::search::{GridPath, Search};
    pub use crate::route::terrain::Terrain;
}

pub mod scene {
    pub use crate::scene::change::Change;
    pub use crate::scene::draft::Draft;
    pub use crate::scene::manual::keys as keys_page;
    pub use crate::scene::meta::{Group, PipelineStage, Scope};
    pub use crate::scene::parameter::Parameter;
    pub use crate::scene::parameters::PARAMETERS;
    pub use crate::scene::presets::{EXAMPLES, LOOKS};
    pub use crate::scene::saved_looks::SavedLooks;
    pub use crate::scene::text::SceneText;
    pub use crate::scene::value::Control;
    pub mod points {
        pub use crate::scene::points::*;
    }
}
