//! Every integration test, in one binary because each links the whole graphics stack.

mod levels;
mod support;
