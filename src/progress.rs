//! How long work reports on itself, and is stopped.

/// Told how many of how many steps are done. It answers whether to go on.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

/// For work that nobody watches.
pub const UNWATCHED: Progress<'static> = &|_, _| true;

/// Work was stopped by its [`Progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Reports a step, and fails if the answer is to stop.
pub fn report(progress: Progress, done: usize, total: usize) -> Result<(), Cancelled> {
    if progress(done, total) { Ok(()) } else { Err(Cancelled) }
}
