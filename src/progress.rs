//! How long work reports on itself, and is stopped.

/// Told how many of how many steps are done. It answers whether to go on.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

/// For work that nobody watches.
#[cfg(feature = "internals")]
pub const UNWATCHED: Progress<'static> = &|_, _| true;

/// Called now and then by work that cannot count its steps. An error stops the work.
pub type Interrupt<'a> = &'a dyn Fn() -> Result<(), Cancelled>;

/// Work was stopped by its [`Progress`] or its [`Interrupt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Reports a step, and fails if the answer is to stop.
pub fn report(progress: Progress, done: usize, total: usize) -> Result<(), Cancelled> {
    if progress(done, total) { Ok(()) } else { Err(Cancelled) }
}

/// Does `work` to the end.
pub fn uninterrupted<T>(work: impl FnOnce(Interrupt) -> Result<T, Cancelled>) -> T {
    work(&|| Ok(())).expect("nothing interrupts it")
}
