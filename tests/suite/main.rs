//! Every integration test, in one binary because each links the whole graphics stack.

#[cfg(feature = "app")]
mod app;
mod agent;
mod audit;
mod compare;
mod compare_files;
mod curves;
mod exports;
mod guide;
#[cfg(feature = "app")]
mod frames;
mod levels;
mod maps;
mod maps_support;
mod measure;
mod pictures;
mod pictures_film;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod report_browser;
mod scenes;
mod routes;
#[cfg(feature = "app")]
mod ribbon;
mod support;
