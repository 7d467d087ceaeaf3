//! The images of one level. Each is decoded once, and only if a tile that is shown comes from it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;

use crate::art::{Bitmap, Bounds, Sprite};
use crate::files::FileError;
use crate::level::source::{Budget, Source};
use crate::limits::{ART_PIXELS, LINKED_FILES, READ_SIDE};

/// The notices name this many images, and count the rest.
const NAMED_FAULTS: usize = 4;

type ImageKey = (PathBuf, Option<[u8; 3]>);
/// The address of a bitmap that `Images` keeps alive, the part of it, and whether it repeats.
type SpriteKey = (usize, [i32; 4], bool);

pub struct Images {
    source: Source,
    decoded: HashMap<ImageKey, Option<Arc<Bitmap>>>,
    sprites: HashMap<SpriteKey, Arc<Sprite>>,
    files: Budget,
    decoded_pixels: Budget,
    cut_pixels: Budget,
    /// Those that were looked for, found or not.
    wanted: BTreeSet<PathBuf>,
    faults: BTreeMap<PathBuf, String>,
    /// The limit that has left some out.
    passed_limit: Option<String>,
}

impl Images {
    pub(super) fn new(within: Option<&Path>) -> Self {
        Self {
            source: Source::new(within),
            decoded: HashMap::new(),
            sprites: HashMap::new(),
            files: Budget::new(LINKED_FILES, "images"),
            decoded_pixels: Budget::new(ART_PIXELS, "pixels in its images"),
            cut_pixels: Budget::new(ART_PIXELS, "pixels in its different tiles and sprites"),
            wanted: BTreeSet::new(),
            faults: BTreeMap::new(),
            passed_limit: None,
        }
    }

    pub(super) fn decode(&mut self, path: &Path, transparent: Option<[u8; 3]>) -> Result<Bitmap, FileError> {
        self.source.admit(path)?;
        let file = File::open(path).map_err(|cause| FileError::new(path, cause))?;
        Bitmap::decode(BufReader::new(file), transparent, |pixels| self.decoded_pixels.spend_if_left(pixels))
            .map_err(|cause| FileError::new(path, cause))
    }

    /// The image at `path`, without its pixels of the colour `transparent`. If there is none, that is noted.
    pub fn image(&mut self, path: &Path, transparent: Option<[u8; 3]>) -> Option<Arc<Bitmap>> {
        let key = (path.to_owned(), transparent);
        if let Some(known) = self.decoded.get(&key) {
            return known.clone();
        }
        self.files.spend(1).map_err(|cause| self.passed_limit = Some(cause)).ok()?;
        self.wanted.insert(path.to_owned());
        let decoded =
            self.decode(path, transparent).map_err(|error| self.faults.insert(error.path, error.cause));
        self.decoded.entry(key).or_insert(decoded.ok().map(Arc::new)).clone()
    }

    /// The sprite that is all of `image`.
    pub fn whole(&mut self, image: &Arc<Bitmap>) -> Option<Arc<Sprite>> {
        self.part(image, Bounds::sized(DVec2::ZERO, image.size().as_dvec2()), false)
    }

    /// The sprite that is `part` of `image`, to the nearest pixel. Beyond its edges the image `repeats`, or ends.
    pub fn part(&mut self, image: &Arc<Bitmap>, part: Bounds, repeats: bool) -> Option<Arc<Sprite>> {
        let corner = part.low.round().as_ivec2();
        let size = part.size().round().as_uvec2();
        if size.min_element() == 0 {
            return None;
        }
        if size.max_element() > READ_SIDE {
            self.passed_limit = Some(format!("a sprite is past the limit of {READ_SIDE} pixels a side"));
            return None;
        }
        let key = (Arc::as_ptr(image).addr(), [corner.x, corner.y, size.x as i32, size.y as i32], repeats);
        if let Some(known) = self.sprites.get(&key) {
            return Some(known.clone());
        }
        let bitmap = if corner == glam::IVec2::ZERO && size == image.size() {
            image.clone()
        } else {
            // A sprite takes about as much as this many pixels before it has any.
            let cost = 64 + u64::from(size.element_product());
            self.cut_pixels.spend_if_left(cost).map_err(|cause| self.passed_limit = Some(cause)).ok()?;
            Arc::new(image.cut(corner, size, repeats))
        };
        Some(self.sprites.entry(key).or_insert(Arc::new(Sprite::new(bitmap))).clone())
    }

    /// The files that were looked for, and what the user should know. That names them from the level's `folder`.
    pub(super) fn finish(self, folder: &Path) -> (Vec<PathBuf>, Vec<String>) {
        let mut by_cause: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (path, cause) in self.faults.iter().take(NAMED_FAULTS) {
            by_cause
                .entry(cause)
                .or_default()
                .push(path.strip_prefix(folder).unwrap_or(path).display().to_string());
        }
        let notice = |(cause, names): (&str, Vec<String>)| {
            format!("the art from {} is left out: {cause}", names.join(", "))
        };
        let mut notices: Vec<String> = by_cause.into_iter().map(notice).collect();
        match self.faults.len().saturating_sub(NAMED_FAULTS) {
            0 => {}
            1 => notices.push("one more image cannot be read".into()),
            more => notices.push(format!("{more} more images cannot be read")),
        }
        notices.extend(self.passed_limit.map(|cause| format!("some art is left out: {cause}")));
        (self.wanted.into_iter().collect(), notices)
    }
}
