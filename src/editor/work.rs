//! Work that runs off the thread of the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::Editor;
use crate::progress::Progress;

/// Called from any thread when the editor has something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A thread that does only the newest job: each yields to the next.
pub(super) struct Worker<Job, Out> {
    jobs: Sender<(u64, Job)>,
    results: Receiver<(u64, Out)>,
    newest: Arc<AtomicU64>,
    done: u64,
}

impl<Job: Send + 'static, Out: Send + 'static> Worker<Job, Out> {
    /// `work` is also told how to find out whether a newer job is waiting.
    pub fn new(waker: Waker, mut work: impl FnMut(Job, &dyn Fn() -> bool) -> Out + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        let newest = Arc::new(AtomicU64::new(0));
        let watched = Arc::clone(&newest);
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                _ = outbox.send((number, work(job, &|| watched.load(Ordering::Relaxed) > number)));
                waker();
            }
        });
        Self { jobs, results, newest, done: 0 }
    }

    pub fn submit(&mut self, job: Job) {
        _ = self.jobs.send((self.newest.fetch_add(1, Ordering::Relaxed) + 1, job));
    }

    pub fn is_busy(&self) -> bool {
        self.done < self.newest.load(Ordering::Relaxed)
    }

    /// The newest result that is ready within `patience`.
    pub fn collect(&mut self, patience: Duration) -> Option<Out> {
        let (start, mut newest) = (Instant::now(), None);
        while self.is_busy() {
            match self.results.recv_timeout(patience.saturating_sub(start.elapsed())) {
                Ok((number, result)) => (self.done, newest) = (number, Some(result)),
                Err(RecvTimeoutError::Timeout) => break,
                // Going on would show a stale line for ever. The next start offers the scene back.
                Err(RecvTimeoutError::Disconnected) => panic!("background work failed"),
            }
        }
        newest
    }
}

/// What a finished task does to the editor.
type Finish = Box<dyn FnOnce(&mut Editor) + Send>;

/// One piece of long work. Dropping it cancels it.
pub struct Task {
    /// Tells it from other tasks.
    pub id: u64,
    /// What it is doing, for people.
    pub label: &'static str,
    /// When it began.
    pub started: Instant,
    /// Steps done, and steps in all.
    steps: Arc<[AtomicUsize; 2]>,
    finish: Receiver<Finish>,
}

impl Task {
    /// How much of it is done, if it knows.
    pub fn share(&self) -> Option<f32> {
        let [done, total] = [0, 1].map(|index| self.steps[index].load(Ordering::Relaxed));
        (total > 0).then(|| done as f32 / total as f32)
    }
}

impl Editor {
    /// Runs `work` on a thread of its own, then `finish` here, unless it is cancelled first.
    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (sender, receiver) = mpsc::channel::<Finish>();
        let steps: Arc<[AtomicUsize; 2]> = Arc::default();
        let (watched, waker) = (Arc::downgrade(&steps), self.waker.clone());
        std::thread::spawn(move || {
            let result = work(&|done, total| {
                watched
                    .upgrade()
                    .inspect(|steps| {
                        steps
                            .iter()
                            .zip([done, total])
                            .for_each(|(step, count)| step.store(count, Ordering::Relaxed));
                    })
                    .is_some()
            });
            _ = sender.send(Box::new(|editor| finish(editor, result)));
            waker();
        });
        self.tasks.push(Task {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            label,
            started: Instant::now(),
            steps,
            finish: receiver,
        });
    }

    /// Cancels the tasks that are doing `label`, which a new one is about to supersede.
    pub(super) fn supersede(&mut self, label: &'static str) -> &mut Self {
        self.tasks.retain(|task| task.label != label);
        self
    }

    /// Waits until no task is left that `is_awaited`.
    pub(super) fn wait_for(&mut self, is_awaited: impl Fn(&Task) -> bool) {
        while self.tasks.iter().any(&is_awaited) {
            std::thread::sleep(Duration::from_millis(1));
            self.collect_tasks();
        }
    }

    pub(super) fn collect_tasks(&mut self) {
        let mut finished = Vec::new();
        self.tasks.retain(|task| match task.finish.try_recv() {
            Ok(finish) => {
                finished.push(finish);
                false
            }
            Err(TryRecvError::Empty) => true,
            Err(TryRecvError::Disconnected) => {
                self.error = Some(format!("{} failed unexpectedly", task.label));
                false
            }
        });
        finished.into_iter().for_each(|finish| finish(self));
    }
}
