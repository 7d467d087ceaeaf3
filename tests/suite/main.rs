//! Every integration test, in one binary because each links the whole graphics stack.

mod compare;
mod compare_files;
mod exports;
#[cfg(feature = "app")]
mod frames;
mod levels;
mod pictures;
mod pictures_film;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod report_browser;
#[cfg(feature = "app")]
mod ribbon;
mod support;
