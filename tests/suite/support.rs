//! What tests of several topics share.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

/// A file among the outside benchmark data. Tests that call this are `#[ignore]`d, and CI runs them.
pub fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WAYLINE_DATA").expect("WAYLINE_DATA names the data folder")).join(path)
}

/// The seed of every random test: `WAYLINE_SEED`, or 1.
pub fn seed() -> u64 {
    setting("WAYLINE_SEED")
}

/// How many cases a random test tries: its usual `count` times `WAYLINE_CASES`.
pub fn case_count(count: u32) -> u32 {
    count * setting::<u32>("WAYLINE_CASES")
}

/// Property tests try the same inputs on every run, unless the two variables above are set.
pub fn seeded(cases: u32) -> Config {
    let cases = case_count(cases);
    let usual = Config::default();
    Config {
        cases,
        // The limits on rejected inputs are for a whole run, so they grow with it.
        max_global_rejects: case_count(usual.max_global_rejects),
        max_local_rejects: case_count(usual.max_local_rejects),
        rng_seed: RngSeed::Fixed(seed()),
        failure_persistence: None,
        ..usual
    }
}

/// The number in an environment variable, or 1.
fn setting<T: std::str::FromStr>(name: &str) -> T {
    let text = std::env::var(name).unwrap_or_else(|_| "1".to_owned());
    text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}"))
}
