//! The sizes past which input is refused, before any memory is taken for it.

/// Cells along one side of a map.
pub const MAP_SIDE: u32 = 4096;
/// Samples in one line.
pub const SAMPLES: usize = 4_000_000;
/// Pixels along one side of a rendered image.
pub const RENDERED_SIDE: u32 = 8192;
/// Pixels along one side of an image that is read.
pub const READ_SIDE: u32 = 16384;
/// Pixels along one side of a ribbon texture: what every graphics adapter can hold.
pub const TEXTURE_SIDE: u32 = 2048;
/// Keys in one gradient or width curve.
pub const KEYS: usize = 32;
/// Bytes in a scene: the largest map as rows, with room to spare.
pub const SCENE_BYTES: u64 = 32 << 20;
/// Bytes in any other text file: the largest map as several layers of decimal tile numbers.
pub const TEXT_BYTES: u64 = 256 << 20;
