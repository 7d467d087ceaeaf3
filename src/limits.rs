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
/// Tilesets, templates, scenes and prefabs that one level links to.
pub const LINKED_FILES: u64 = 4096;
/// Layers in one level.
pub const LAYERS: u64 = 1024;
/// Cells in the layers of one level, added up. Each is kept in two bytes.
pub const LAYER_CELLS: u64 = 16 * (MAP_SIDE as u64).pow(2);
/// Tiles in a Godot or Unity scene, which lists them one by one: the largest map, filled once.
pub const LISTED_TILES: u64 = (MAP_SIDE as u64).pow(2);
/// Bytes in one Godot scene or resource, which its parser keeps three times over.
pub const GODOT_BYTES: u64 = 128 << 20;
/// Items of lists in the files of a Godot scene. A property counts as six.
pub const GODOT_VALUES: u64 = 6_000_000;
/// Values in a Unity scene and its prefabs, apart from the scene's own tiles.
pub const UNITY_VALUES: u64 = 8_000_000;
/// Files of a Unity project that are looked through for its prefabs and tiles.
pub const PROJECT_FILES: usize = 500_000;
/// Worlds and levels in one LDtk project.
pub const LEVELS: u64 = 65_536;
/// Objects, corners, chunks and other parts of one level.
pub const LEVEL_PARTS: u64 = 1_000_000;
/// Corners and properties that the tiles and objects of one level take over from their definitions.
pub const LEVEL_COPIES: u64 = 4_000_000;
/// Corners times rows, added up over the collision shapes of one level.
pub const SHAPE_STEPS: u64 = 32_000_000;
/// Bytes in a file of symbols or scenarios: the largest map in UTF-16, with room to spare.
pub const SYMBOL_BYTES: u64 = 40 << 20;
/// Bytes in a CSV grid: the largest map at six bytes a cell.
pub const SHEET_BYTES: u64 = 96 << 20;
/// Values and separators in a scene, each of which costs the parser about a hundred bytes.
pub const SCENE_TOKENS: usize = 4_000_000;
/// Bytes in a scene: the largest map as rows, with room to spare.
pub const SCENE_BYTES: u64 = 32 << 20;
/// Bytes in any other text file: the largest map as several layers of decimal tile numbers.
/// Bytes that are not text triple as they are decoded, and that has to fit in 1 GiB.
pub const TEXT_BYTES: u64 = 224 << 20;
/// Random routes in one audit.
pub const AUDIT_ROUTES: u32 = 1_000_000;
/// Frames in one film.
pub const FILM_FRAMES: u32 = 10_000;
/// Pictures in a sheet that is a film, each of which keeps a renderer.
pub const FILM_SHEET_PICTURES: usize = 16;
/// Pixels along one side of such a sheet.
pub const FILM_SHEET_SIDE: u32 = 4096;
/// Named shots in one scene.
pub const SHOTS: usize = 256;
/// Pixels along one side of a picture that the window holds its view against.
pub const REFERENCE_SIDE: u32 = 4096;
/// Pixels in the images of one level, and again in the different tiles and sprites that are cut from them.
pub const ART_PIXELS: u64 = 1 << 27;
/// How many times over a level's sprites may cover it.
pub const ART_OVERDRAW: f64 = 256.0;
/// The least and the greatest cost of a cell. Much further apart, the cheap steps would be lost in the sum.
pub const COSTS: [f64; 2] = [1e-6, 1e9];
/// The height of a cell above or below the floor, in tiles.
pub const HEIGHT: f64 = 4096.0;
/// The least and the most tiles from the top of a picture to its bottom.
pub const SPANS: [f64; 2] = [0.1, 1e6];
