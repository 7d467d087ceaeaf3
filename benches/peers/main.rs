//! Times Wayline beside its peers, and checks every answer.
//!
//! `cargo bench --bench peers -- search curve` runs the named sections; without names, all of them.

#[cfg(feature = "app")]
mod art;
#[cfg(feature = "app")]
mod commands;
mod costs;
mod curve;
#[cfg(feature = "app")]
mod display;
#[cfg(feature = "app")]
mod frames;
#[cfg(target_os = "linux")]
mod godot;
#[cfg(feature = "app")]
mod godot_frame;
mod levels;
#[cfg(all(feature = "app", target_os = "linux"))]
mod memory;
#[cfg(feature = "app")]
mod odiff;
mod ports;
mod readers;
mod scaling;
mod search;
mod shapes;
mod smoothers;
#[cfg(feature = "app")]
mod window;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const SECTIONS: &[(&str, fn())] = &[
    ("curve", curve::run),
    ("readers", readers::run),
    ("scaling", scaling::run),
    #[cfg(feature = "app")]
    ("odiff", || {
        node_peers();
        odiff::run();
    }),
    #[cfg(feature = "app")]
    ("frames", frames::run),
    #[cfg(feature = "app")]
    ("art", art::run),
    #[cfg(feature = "app")]
    ("window", window::run),
    #[cfg(feature = "app")]
    ("commands", commands::run),
    #[cfg(feature = "app")]
    ("clip", commands::compare_clips),
    #[cfg(all(feature = "app", target_os = "linux"))]
    ("memory", memory::run),
    #[cfg(target_os = "linux")]
    ("godot", godot::run),
    ("search", search::run),
    ("costs", costs::run),
    ("shapes", shapes::run),
    ("ports", ports::run),
];

fn main() {
    if scaling::serve() {
        return;
    }
    #[cfg(feature = "app")]
    if frames::serve() {
        return;
    }
    // Cargo adds `--bench`.
    let asked: Vec<String> = std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    let known: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
    if let Some(name) = asked.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("there is no section {name:?} in this build, only {}", known.join(", "));
        std::process::exit(2);
    }
    for (_, run) in
        SECTIONS.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|one| one == name))
    {
        run();
    }
}

/// A file among the outside benchmark data.
fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WAYLINE_DATA").expect("WAYLINE_DATA names the data folder")).join(path)
}

/// The Moving AI maps, in the order of their names.
fn moving_ai_maps() -> Vec<PathBuf> {
    let files = data("movingai").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut maps: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "map")).collect();
    maps.sort();
    maps
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// The folder with the Node peers, which are installed if they are absent.
fn node_peers() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers");
    if !["three", "odiff-bin"].iter().all(|name| folder.join("node_modules").join(name).exists()) {
        let status = Command::new("npm").args(["install", "--prefix"]).arg(&folder).status();
        assert!(status.expect("npm is installed").success());
    }
    folder
}

/// What `work` gives, and the least time in seconds that it takes in `rounds` rounds.
fn timed<T>(rounds: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let round = |_| {
        let start = Instant::now();
        (std::hint::black_box(work()), start.elapsed().as_secs_f64())
    };
    (0..rounds).map(round).min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a round")
}
