//! Unity: the package with its own mesh and shader, and the single script for a `LineRenderer`.

mod package;
pub mod script;

pub use package::bundle;
