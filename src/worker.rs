//! A background thread that does only the newest job.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// Called from any thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A thread that skips each job that a newer one has overtaken.
pub struct Worker<Job, Out> {
    jobs: Sender<(u64, Job)>,
    results: Receiver<(u64, Out)>,
    /// The number of the last job that was submitted, and of the last whose result was collected.
    submitted: Arc<AtomicU64>,
    collected: u64,
}

impl<Job: Send + 'static, Out: Send + 'static> Worker<Job, Out> {
    /// `work` gets each job, and a way to ask whether a newer one is waiting.
    pub fn new(waker: Waker, mut work: impl FnMut(Job, &dyn Fn() -> bool) -> Out + Send + 'static) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, results) = mpsc::channel();
        let submitted = Arc::new(AtomicU64::new(0));
        let newest = Arc::clone(&submitted);
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                let result = work(job, &|| newest.load(Ordering::Relaxed) > number);
                _ = outbox.send((number, result));
                waker();
            }
        });
        Self { jobs, results, submitted, collected: 0 }
    }

    /// Hands over a job.
    pub fn submit(&mut self, job: Job) {
        let number = self.submitted.fetch_add(1, Ordering::Relaxed) + 1;
        _ = self.jobs.send((number, job));
    }

    /// Whether the last job's result has yet to be collected.
    pub fn is_busy(&self) -> bool {
        self.collected < self.submitted.load(Ordering::Relaxed)
    }

    /// The newest result that is ready within `timeout`.
    pub fn collect(&mut self, timeout: Duration) -> Option<Out> {
        let start = Instant::now();
        let mut newest = None;
        while self.is_busy() {
            match self.results.recv_timeout(timeout.saturating_sub(start.elapsed())) {
                Ok((number, result)) => {
                    self.collected = number;
                    newest = Some(result);
                }
                Err(RecvTimeoutError::Timeout) => break,
                // Going on would show a stale line for ever. The next start offers the scene back.
                Err(RecvTimeoutError::Disconnected) => panic!("background work failed"),
            }
        }
        newest
    }
}
