//! Every integration test, in one binary because each links the whole graphics stack.

#[cfg(feature = "app")]
mod app;
mod compare;
mod compare_files;
mod exports;
mod levels;
mod pictures;
mod pictures_film;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod report_browser;
mod scenes;
mod support;
