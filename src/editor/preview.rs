//! Drawing a sheet in the background, to be looked at before it is written.

use std::sync::{Arc, Mutex, PoisonError};

use image::{RgbaImage, imageops};

use super::outputs::new_renderer;
use super::{Editor, Output, TaskKind};
use crate::limits::TEXTURE_SIDE;
use crate::output::{self, OutputError, Sheet};
use crate::picture::Picture;
use crate::progress::Progress;
use crate::render::Renderer;

/// Kept from one preview to the next, since its shaders take longer to compile than a sheet takes to draw.
pub(super) type SharedRenderer = Arc<Mutex<Option<Renderer>>>;

/// A sheet, as it would be written.
#[derive(Clone, Debug)]
pub struct SheetPreview {
    /// Its pixels, no larger than the view.
    pub picture: Arc<Picture>,
    /// Its whole width and height.
    pub size: [u32; 2],
    /// The seconds that the slowest of its agents takes.
    pub longest_walk: f64,
}

impl Editor {
    pub(super) fn preview_sheet(&mut self, output: Option<Output>) {
        let Some(output) = output else {
            self.tasks.cancel_all(|kind| kind == TaskKind::Preview);
            self.sheet_preview = None;
            self.preview_renderer = SharedRenderer::default();
            return;
        };
        let renderer = Arc::clone(&self.preview_renderer);
        // Shrinking it to the view here is smoother than leaving that to the graphics adapter.
        let side = (self.viewing.size.max_element() as u32).min(TEXTURE_SIDE);
        let draft = self.document.draft().clone();
        let walked = self.moment().progress;
        self.tasks.spawn(
            TaskKind::Preview,
            // Laying it out may read the files of saved looks, so that is part of the task.
            move |progress| {
                Some(output.sheet(&draft, walked)?.and_then(|sheet| draw(&sheet, side, &renderer, progress)))
            },
            |editor, drawn| editor.sheet_preview = drawn,
        );
    }
}

fn draw(
    sheet: &Sheet,
    side: u32,
    shared: &SharedRenderer,
    progress: Progress,
) -> Result<SheetPreview, OutputError> {
    let mut slot = shared.lock().unwrap_or_else(PoisonError::into_inner);
    // One that fails is not put back, since its device may be lost.
    let mut renderer = slot.take().map_or_else(new_renderer, Ok)?;
    let drawn = sheet.draw(&mut renderer, None, progress);
    if !matches!(drawn, Err(OutputError::Gpu(_))) {
        *slot = Some(renderer);
    }
    let drawn = drawn?;
    let mut picture = drawn.picture;
    let [width, height] = output::shrunk(sheet.size(), side);
    if [width, height] != sheet.size() {
        let whole =
            RgbaImage::from_raw(picture.width, picture.height, picture.rgba).expect("it has its size");
        picture = Picture {
            width,
            height,
            rgba: imageops::thumbnail(&whole, width, height).into_raw(),
            scene: None,
        };
    }
    Ok(SheetPreview { picture: Arc::new(picture), size: sheet.size(), longest_walk: drawn.longest_walk })
}
