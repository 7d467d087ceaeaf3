//! Every integration test, in one binary because each links the whole graphics stack.

mod levels;
mod pictures;
mod pictures_film;
mod support;
