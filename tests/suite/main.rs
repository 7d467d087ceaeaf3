//! Every integration test, in one binary because each links the whole graphics stack.

mod agent;
#[cfg(feature = "app")]
mod app;
mod audit;
mod compare;
mod compare_files;
mod curves;
mod exports;
#[cfg(feature = "app")]
mod frames;
mod guide;
mod key_positions;
mod keys;
mod layering;
#[cfg(feature = "app")]
mod legibility;
mod levels;
mod maps;
mod maps_support;
mod measure;
mod pictures;
mod pictures_film;
mod ports;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod report_browser;
#[cfg(feature = "app")]
mod ribbon;
mod routes;
mod saving;
mod scenes;
mod shapes;
mod support;
mod terrain;
