//! One call's resources, progress and interruption.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use bytemuck::Pod;

use super::{Access, Budget, Buffer};
use crate::error::guarded;
use crate::{Error, Result, ensure};

pub(super) const POLL: Duration = Duration::from_millis(50);

/// What a job may use. `None` means: choose from what the machine has.
#[derive(Clone, Default)]
pub struct Resources {
    pub threads: Option<usize>,
    /// Bytes.
    pub memory: Option<usize>,
    pub scratch: Option<PathBuf>,
}

pub struct Progress {
    pub stage: &'static str,
    pub done: u64,
    /// 0 when unknown.
    pub total: u64,
}

type Watcher = Box<dyn Fn(Progress) -> bool + Send + Sync>;

/// The context of one call. No result depends on it, only time and memory.
pub struct Job {
    budget: Arc<Budget>,
    watcher: Option<(ThreadId, Watcher)>,
    last_poll: Mutex<Instant>,
    shared: Arc<Shared>,
    stage: Mutex<(&'static str, u64)>,
    done: AtomicU64,
}

/// What the branches of a job have in common.
#[derive(Default)]
struct Shared {
    stopped: AtomicBool,
    /// How many branches are at work beside the first.
    forks: AtomicUsize,
}

impl Default for Job {
    fn default() -> Self {
        Self::new(Resources::default()).expect("the defaults are valid")
    }
}

impl Job {
    pub fn new(resources: Resources) -> Result<Self> {
        ensure!(resources.threads != Some(0), Input, "threads must be at least 1");
        Ok(Self::with(Arc::new(Budget::new(resources)?), Arc::default()))
    }

    fn with(budget: Arc<Budget>, shared: Arc<Shared>) -> Self {
        Self {
            budget,
            watcher: None,
            last_poll: Mutex::new(Instant::now()),
            shared,
            stage: Mutex::new(("working", 0)),
            done: AtomicU64::new(0),
        }
    }

    /// Reports progress to `watcher`, on this thread only. It returns false to stop the job.
    #[must_use]
    pub fn watched(mut self, watcher: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Self {
        self.watcher = Some((thread::current().id(), Box::new(watcher)));
        self
    }

    /// How many threads this branch of the job may use now.
    pub fn threads(&self) -> usize {
        (self.budget.threads() / (1 + self.shared.forks.load(Relaxed))).max(1)
    }

    /// The results of two steps that each leave threads idle at times.
    ///
    /// They share the threads until one is done. Meanwhile only the first reports its progress. Its
    /// error is the one that counts.
    pub fn both<A, B: Send>(
        &self,
        first: impl FnOnce(&Self) -> Result<A>,
        second: impl Fn(&Self) -> Result<B> + Sync,
    ) -> Result<(A, B)> {
        if self.threads() < 2 {
            return Ok((first(self)?, second(self)?));
        }
        let (branch, forks) =
            (Self::with(self.budget.clone(), self.shared.clone()), &self.shared.forks);
        forks.fetch_add(1, Relaxed);
        let joined = Once::new();
        let join = || joined.call_once(|| _ = forks.fetch_sub(1, Relaxed));
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let (second, branch, join) = (&second, &branch, &join);
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let _ = sender.send(guarded(|| second(branch)));
                join();
            });
            let first = guarded(|| first(self));
            join();
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(second) => return Ok((first?, second?)),
                    Err(RecvTimeoutError::Timeout) => self.check()?,
                    // The system had no thread to give.
                    Err(RecvTimeoutError::Disconnected) => return Ok((first?, second(self)?)),
                }
            }
        })
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// An empty buffer under this job's budget.
    pub fn buffer<T: Pod>(&self, access: Access) -> Buffer<T> {
        Buffer::new(self.budget.clone(), access)
    }

    /// A buffer of `len` zeros under this job's budget.
    pub fn zeros<T: Pod>(&self, access: Access, len: usize) -> Result<Buffer<T>> {
        Buffer::zeroed(self.budget.clone(), access, len)
    }

    /// Starts a stage of `total` steps (0 if unknown).
    pub fn begin(&self, stage: &'static str, total: u64) {
        *self.stage.lock().expect("no holder panics") = (stage, total);
        self.done.store(0, Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// Fails once the job has been stopped. Long loops call it several times a second.
    pub fn check(&self) -> Result<()> {
        if let Some((owner, watcher)) = &self.watcher
            && *owner == thread::current().id()
            && !self.shared.stopped.load(Relaxed)
            && self.poll_is_due()
        {
            let (stage, total) = *self.stage.lock().expect("no holder panics");
            let carry_on = watcher(Progress { stage, done: self.done.load(Relaxed), total });
            self.shared.stopped.store(!carry_on, Relaxed);
        }
        if self.shared.stopped.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn poll_is_due(&self) -> bool {
        let mut last = self.last_poll.lock().expect("no holder panics");
        let due = last.elapsed() >= POLL;
        if due {
            *last = Instant::now();
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn job(threads: usize) -> Job {
        Job::new(Resources { threads: Some(threads), ..Resources::default() }).unwrap()
    }

    #[test]
    fn branches_share_the_threads_until_one_is_done() {
        let (job, meeting) = (job(6), Barrier::new(2));
        let share = |job: &Job| {
            let threads = job.threads();
            meeting.wait();
            threads
        };
        let outlast = |job: &Job| {
            let at_first = share(job);
            while job.threads() == at_first {
                thread::yield_now();
            }
            Ok([at_first, job.threads()])
        };
        assert_eq!(job.both(|job| Ok(share(job)), outlast).unwrap(), (3, [3, 6]));
        assert_eq!(job.both(outlast, |job| Ok(share(job))).unwrap(), ([3, 6], 3));
        assert_eq!(job.threads(), 6);
    }

    #[test]
    fn the_first_branch_s_error_wins() {
        let fail = |text: &'static str| move |_: &Job| Err::<(), _>(Error::Input(text.into()));
        for job in [job(1), job(2)] {
            assert_eq!(job.both(fail("a"), fail("b")).unwrap_err().to_string(), "a");
            assert_eq!(job.both(|_| Ok(()), fail("b")).unwrap_err().to_string(), "b");
        }
    }

    #[test]
    fn an_interruption_stops_the_second_branch() {
        let endless = |job: &Job| std::iter::repeat(()).try_for_each(|()| job.check());
        let outcome = job(2).watched(|_| false).both(|_| Ok(()), endless);
        assert!(matches!(outcome, Err(Error::Interrupted)));
    }
}
