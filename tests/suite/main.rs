//! Every integration test, in one binary because each links the whole graphics stack.

mod exports;
mod levels;
mod support;
