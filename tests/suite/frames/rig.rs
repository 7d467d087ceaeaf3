//! Setting up a picture, drawing it on a shared device, and reading it.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use wayline::glam::{DVec2, UVec2};
use wayline::internals::agent::Moment;
use wayline::internals::frame::Frame;
use wayline::internals::picture::Picture;
use wayline::internals::render::{Gpu, Renderer};
use wayline::internals::screenshot::Shot;
use wayline::{Guide, Scene};

pub type Shared = LazyLock<Mutex<Renderer>>;

pub static VULKAN: Shared = LazyLock::new(|| open(wgpu::Backends::VULKAN));
pub static GL: Shared = LazyLock::new(|| open(wgpu::Backends::GL));

fn open(backends: wgpu::Backends) -> Mutex<Renderer> {
    Mutex::new(Renderer::new(&Gpu::on(backends).unwrap()))
}

/// While this is held, no other test uses the device.
pub fn lock(renderer: &Shared) -> MutexGuard<'_, Renderer> {
    renderer.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn draw(frame: &Frame) -> Picture {
    lock(&VULKAN).capture(frame).unwrap()
}

/// A scene, and the shot to take of it.
#[derive(Clone, Debug)]
pub struct Setup {
    pub scene: Scene,
    pub shot: Shot,
}

impl Setup {
    pub fn demo(size: [u32; 2]) -> Self {
        Self { scene: Scene::default(), shot: Shot { size, ..Shot::default() } }
    }

    /// With `settings` as `--set` takes them, parted by spaces.
    #[track_caller]
    pub fn with(&self, settings: &str) -> Self {
        let mut setup = self.clone();
        for setting in settings.split_whitespace() {
            setup.scene.assign(setting).unwrap();
        }
        setup
    }

    pub fn walked(&self, progress: f64) -> Self {
        Self { shot: Shot { moment: Moment::at(progress), ..self.shot.clone() }, ..self.clone() }
    }

    pub fn sized(&self, size: [u32; 2]) -> Self {
        Self { shot: Shot { size, ..self.shot.clone() }, ..self.clone() }
    }

    pub fn frame(&self) -> Frame {
        Frame::new(&self.scene, &Guide::new(&self.scene).unwrap(), &self.shot)
    }

    pub fn draw(&self) -> Picture {
        draw(&self.frame())
    }
}

/// `frame` without its line and its props.
pub fn bare(mut frame: Frame) -> Frame {
    frame.ribbons.clear();
    frame.stage.as_mut().unwrap().props = Default::default();
    frame
}

/// `picture` with each square of `factor` pixels a side replaced by its mean.
pub fn shrunk(picture: &Picture, factor: u32) -> Picture {
    let [width, height] = [picture.width / factor, picture.height / factor];
    let mean = |index: u32| {
        let corner = UVec2::new(index % width, index / width) * factor;
        let square =
            (0..factor * factor).map(move |at| picture.pixel(corner.x + at % factor, corner.y + at / factor));
        [0, 1, 2, 3].map(|channel| {
            (square.clone().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (factor * factor)) as u8
        })
    };
    Picture { width, height, rgba: (0..width * height).flat_map(mean).collect(), scene: None }
}

/// The centre and the colour of each pixel.
pub fn pixels(picture: &Picture) -> impl Iterator<Item = (DVec2, [u8; 4])> {
    let centre = |index: u32| UVec2::new(index % picture.width, index / picture.width).as_dvec2() + 0.5;
    (0..).map(centre).zip(picture.rgba.as_chunks().0.iter().copied())
}

#[track_caller]
pub fn pixel_at(picture: &Picture, at: DVec2) -> [u8; 4] {
    assert!(at.min_element() >= 0.0 && at.x < f64::from(picture.width), "{at} is outside the picture");
    picture.pixel(at.x as u32, at.y as u32)
}

/// The largest difference of a channel, with colour counted as far as it is opaque.
pub fn color_difference(one: [u8; 4], other: [u8; 4]) -> u8 {
    let color = (0..3).map(|channel| one[channel].abs_diff(other[channel])).fold(0, u8::max);
    one[3].abs_diff(other[3]).max((u32::from(color) * u32::from(one[3].min(other[3])) / 255) as u8)
}

/// How many pixels differ by more than `noise`.
#[track_caller]
pub fn differing(one: &Picture, other: &Picture, noise: u8) -> usize {
    assert_eq!((one.width, one.height), (other.width, other.height));
    pixels(one).zip(pixels(other)).filter(|(one, other)| color_difference(one.1, other.1) > noise).count()
}

/// The part of `picture` that is `size` large, around its centre.
pub fn middle(picture: &Picture, [width, height]: [u32; 2]) -> Picture {
    let left = (picture.width - width) / 2;
    let top = (picture.height - height) / 2;
    let rgba = (0..width * height).flat_map(|index| picture.pixel(left + index % width, top + index / width));
    Picture { width, height, rgba: rgba.collect(), scene: None }
}
