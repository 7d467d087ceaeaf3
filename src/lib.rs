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
//! Data flows one way: [`scene`] → [`level`] → [`route`] → [`curve`], joined by [`guide`], and [`export`] writes
//! the result. With default features off, that is all there is: no wgpu, winit or egui.

#![cfg_attr(
    not(feature = "app"),
    allow(dead_code, unused_imports, reason = "the window and the commands use the rest")
)]

// A module may use only those above it. A test holds them to that.

mod limits;

mod cache;
mod choice;
mod progress;
mod random;

mod files;

pub mod map;

mod picture;

mod art;
mod style;

pub mod level;

pub mod scene;

mod world;

pub mod route;

pub mod curve;

pub mod guide;

mod agent;
mod measure;

mod audit;
mod camera;
mod screenshot;

mod frame;
mod input;
mod tune;

mod compare;
pub mod export;

#[cfg(feature = "app")]
mod perception;

#[cfg(feature = "app")]
mod render;
#[cfg(feature = "app")]
mod theme;
#[cfg(feature = "app")]
mod worker;

#[cfg(feature = "app")]
mod legibility;
#[cfg(feature = "app")]
mod output;

#[cfg(feature = "app")]
mod document;

#[cfg(feature = "app")]
mod editor;

#[cfg(feature = "app")]
mod ui;

#[cfg(feature = "app")]
mod window;

#[cfg(feature = "app")]
mod cli;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use agent::{Pose, Walk};
#[cfg(feature = "app")]
pub use cli::run_command_line;
pub use files::{FileError, ParseError, Place};
pub use glam;
pub use guide::Guide;
pub use picture::Picture;
pub use scene::Scene;
