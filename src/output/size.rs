//! The size of each kind of picture, where no other is asked for.

use crate::picture::film::Format;
use crate::scene::Scene;
use crate::screenshot::Shot;

/// The size of each picture on a sheet, for a scene that keeps no size.
const CELL_SIZE: [u32; 2] = [640, 400];
/// The longer side of a GIF or APNG, whose files grow fast, and of a video.
const LOOP_SIDE: u32 = 800;
const VIDEO_SIDE: u32 = 1280;

/// Of a still of `scene`.
pub fn still_size(scene: &Scene) -> [u32; 2] {
    scene.output.size.unwrap_or(Shot::default().size)
}

/// Of a film of it.
pub fn film_size(scene: &Scene, format: Format) -> [u32; 2] {
    shrunk(still_size(scene), if format.is_video() { VIDEO_SIDE } else { LOOP_SIDE })
}

/// Of each picture on a sheet of it.
pub fn cell_size(scene: &Scene) -> [u32; 2] {
    scene.output.size.map_or(CELL_SIZE, |size| shrunk(size, CELL_SIZE[0]))
}

/// `size` in the same shape, with no side above `longest`.
pub fn shrunk(size: [u32; 2], longest: u32) -> [u32; 2] {
    let scale = (f64::from(longest) / f64::from(size[0].max(size[1]))).min(1.0);
    size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32)
}
