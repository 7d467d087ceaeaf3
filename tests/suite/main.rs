//! Every integration test, in one binary because each links the whole graphics stack.

mod agent;
mod audit;
mod compare;
mod compare_files;
mod curves;
mod exports;
mod guide;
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
mod routes;
mod support;
