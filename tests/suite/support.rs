//! What tests of several topics share.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

/// A file among the outside benchmark data. Tests that call this are `#[ignore]`d, and CI runs them.
pub fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WAYLINE_DATA").expect("WAYLINE_DATA names the data folder")).join(path)
}

/// Property tests try the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
