//! The guide line that a game draws from a character to its goal: searched, smoothed, drawn and eaten.
//!
//! ```
//! use wayline::{Guide, Scene, Walk};
//!
//! let mut scene = Scene::default(); // or Scene::load(path)?
//! scene.curve.alpha = 0.25;
//! let line = Guide::new(&scene)?.line?;
//!
//! let mut walk = Walk::default();
//! while !walk.has_arrived(&line) {
//!     walk.advance(&line, scene.agent.speed, 1.0 / 60.0);
//!     let points_to_draw: Vec<_> = line.remaining(walk.distance).collect();
//!     assert_eq!(points_to_draw[0], walk.pose(&line).position);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Data flows one way: [`scene`] → [`level`] → [`route`] → [`curve`], joined by [`guide`]. With default
//! features off, that is all there is beside the file formats: no wgpu, winit or egui.

pub mod agent;
mod cache;
pub mod camera;
pub mod choice;
pub mod compare;
pub mod curve;
pub mod document;
pub mod export;
pub mod files;
pub mod frame;
pub mod guide;
pub mod level;
pub mod limits;
pub mod map;
pub mod measure;
pub mod picture;
pub mod progress;
pub mod random;
pub mod route;
pub mod scene;
pub mod style;

#[cfg(feature = "app")]
pub mod cli;
#[cfg(feature = "app")]
pub mod editor;
#[cfg(feature = "app")]
pub mod render;
#[cfg(feature = "app")]
pub mod studio;
#[cfg(feature = "app")]
pub mod ui;
#[cfg(feature = "app")]
pub mod window;

pub use agent::Walk;
pub use glam;
pub use guide::Guide;
pub use scene::Scene;
