//! One call's resources, progress and interruption.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use bytemuck::Pod;

use super::{Access, Budget, Buffer};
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
    stopped: AtomicBool,
    stage: Mutex<(&'static str, u64)>,
    done: AtomicU64,
}

impl Default for Job {
    fn default() -> Self {
        Self::new(Resources::default()).expect("the defaults are valid")
    }
}

impl Job {
    pub fn new(resources: Resources) -> Result<Self> {
        ensure!(resources.threads != Some(0), Input, "threads must be at least 1");
        Ok(Self {
            budget: Arc::new(Budget::new(resources)?),
            watcher: None,
            last_poll: Mutex::new(Instant::now()),
            stopped: AtomicBool::new(false),
            stage: Mutex::new(("working", 0)),
            done: AtomicU64::new(0),
        })
    }

    /// Reports progress to `watcher`, on this thread only. It returns false to stop the job.
    #[must_use]
    pub fn watched(mut self, watcher: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Self {
        self.watcher = Some((thread::current().id(), Box::new(watcher)));
        self
    }

    pub fn threads(&self) -> usize {
        self.budget.threads()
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
            && !self.stopped.load(Relaxed)
            && self.poll_is_due()
        {
            let (stage, total) = *self.stage.lock().expect("no holder panics");
            let carry_on = watcher(Progress { stage, done: self.done.load(Relaxed), total });
            self.stopped.store(!carry_on, Relaxed);
        }
        if self.stopped.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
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
