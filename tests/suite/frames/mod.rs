//! Whole frames: the stage, what is kept between frames, and agreement with other drawings.

mod agreement;
mod art;
mod cameras;
mod extremes;
mod floor;
mod hidden_keys;
mod hills;
#[cfg(target_os = "linux")]
mod memory;
mod reuse;
pub mod rig;
mod stage;
mod textures;
