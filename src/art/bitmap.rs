//! Pixels in memory: decoded images, and the sprites that are cut from them.

use std::io::{BufRead, Seek};
use std::sync::{Arc, OnceLock};

use glam::{IVec2, UVec2, Vec4};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::limits::{ART_PIXELS, READ_SIDE};

/// The extensions of the images that can be decoded.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "bmp", "gif"];

/// sRGB pixels with premultiplied alpha. It has at least one.
pub struct Bitmap {
    size: UVec2,
    /// Four bytes a pixel, row by row.
    bytes: Vec<u8>,
}

impl Bitmap {
    /// Decodes an image, whose format is told by its content. Pixels of the colour `transparent` are left out.
    /// `admit` is asked for its number of pixels before any memory is taken for them.
    pub fn decode(
        mut file: impl BufRead + Seek,
        transparent: Option<[u8; 3]>,
        admit: impl FnOnce(u64) -> Result<(), String>,
    ) -> Result<Self, String> {
        if file.fill_buf().is_ok_and(|head| head.starts_with(b"version https://git-lfs")) {
            return Err("it is a Git LFS pointer, not the image; run git lfs pull".into());
        }
        let mut reader = ImageReader::new(file).with_guessed_format().map_err(|cause| cause.to_string())?;
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(8 * ART_PIXELS);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(unreadable)?;
        let size = UVec2::from(decoder.dimensions());
        if size.max_element() > READ_SIDE || size.min_element() == 0 {
            let UVec2 { x, y } = size;
            return Err(format!("{x} x {y} pixels is past the limit of 1 to {READ_SIDE} pixels a side"));
        }
        admit(size.as_u64vec2().element_product())?;
        // A camera stores its picture as the sensor saw it, and notes which way is up.
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        image.apply_orientation(orientation);
        let size = UVec2::new(image.width(), image.height());
        let mut bytes = image.into_rgba8().into_raw();
        for pixel in bytes.as_chunks_mut().0 {
            let [red, green, blue, alpha] = *pixel;
            if transparent == Some([red, green, blue]) {
                *pixel = [0; 4];
            } else if alpha != u8::MAX {
                let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
                *pixel = [scaled(red), scaled(green), scaled(blue), alpha];
            }
        }
        Ok(Self { size, bytes })
    }

    /// An opaque one of one colour.
    pub fn filled(size: UVec2, [red, green, blue]: [u8; 3]) -> Self {
        Self { size, bytes: [red, green, blue, u8::MAX].repeat(size.element_product() as usize) }
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(super) fn pixels(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    /// A copy of the part at `corner`. Beyond its edges it `repeats`, or else is transparent.
    pub fn cut(&self, corner: IVec2, size: UVec2, repeats: bool) -> Self {
        let whole = self.size.as_ivec2();
        Self::from_fn(size, |at| {
            let wanted = corner.saturating_add(at.as_ivec2());
            let inside =
                if wanted.as_uvec2().cmplt(self.size).all() { wanted } else { wanted.rem_euclid(whole) };
            if repeats || inside == wanted {
                self.pixels()[(inside.y * whole.x + inside.x) as usize]
            } else {
                [0; 4]
            }
        })
    }

    fn from_fn(size: UVec2, pixel: impl Fn(UVec2) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            pixels.extend((0..size.x).map(|x| pixel(UVec2::new(x, y))));
        }
        Self { size, bytes: pixels.into_flattened() }
    }

    /// It at a smaller `size`, each pixel the mean of those that it stands for.
    fn shrunk(&self, size: UVec2) -> Self {
        Self::from_fn(size, |at| {
            let low = at * self.size / size;
            let high = (at + 1) * self.size / size;
            let mut sum = Vec4::ZERO;
            for y in low.y..high.y {
                let row = &self.pixels()[(y * self.size.x) as usize..];
                for &pixel in &row[low.x as usize..high.x as usize] {
                    sum += unit_color(pixel);
                }
            }
            color_bytes(sum / (high - low).element_product() as f32)
        })
    }
}

fn unreadable(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => "it is not a PNG, JPEG, WebP, BMP or GIF that can be read".into(),
        ImageError::IoError(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
            "the file is truncated".into()
        }
        other => format!("not a readable image: {}", other.to_string().trim_end()),
    }
}

/// A pixel with each channel from 0 to 1.
#[inline]
pub(super) fn unit_color([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    Vec4::new(red.into(), green.into(), blue.into(), alpha.into()) * (1.0 / 255.0)
}

#[inline]
pub(super) fn color_bytes(color: Vec4) -> [u8; 4] {
    let scaled = color * 255.0 + 0.5;
    [scaled.x as u8, scaled.y as u8, scaled.z as u8, scaled.w as u8]
}

/// A premultiplied colour as a PNG holds it.
pub(super) fn straight_bytes(color: Vec4) -> [u8; 4] {
    if color.w < 0.5 / 255.0 { [0; 4] } else { color_bytes((color / color.w).with_w(color.w)) }
}

/// A picture to be placed, with its mip levels. Each is made when it is first drawn.
pub struct Sprite {
    bitmap: Arc<Bitmap>,
    /// From half its size down to one pixel.
    mips: Vec<OnceLock<Bitmap>>,
}

impl Sprite {
    /// The sprite that shows all of `bitmap`.
    pub fn new(bitmap: Arc<Bitmap>) -> Self {
        let levels = bitmap.size.max_element().next_power_of_two().ilog2();
        Self { bitmap, mips: (0..levels).map(|_| OnceLock::new()).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.bitmap.size
    }

    /// Its pixels.
    pub fn bitmap(&self) -> &Arc<Bitmap> {
        &self.bitmap
    }

    /// It halved `level` times, or as often as it can be.
    #[inline]
    pub(super) fn mip(&self, level: u32) -> &Bitmap {
        let level = level.min(self.mips.len() as u32);
        let Some(index) = level.checked_sub(1) else { return &self.bitmap };
        // Coming from two levels down halves the unevenness that an odd size brings.
        self.mips[index as usize].get_or_init(|| {
            self.mip(level.saturating_sub(2)).shrunk(self.size().map(|side| side.div_ceil(1 << level)))
        })
    }
}
