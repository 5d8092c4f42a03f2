//! The one way that work runs on threads: items are worked on in parallel and committed in order.
//!
//! Because commits are ordered, results and errors do not depend on the number of threads.
//! Threads live only as long as the call, so the process can fork. They start only when a second
//! item is waiting, so small jobs run inline. The calling thread feeds the queue, works like any
//! other, and is the one that notices Ctrl-C.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use super::job::{Job, POLL};
use crate::error::guarded;
use crate::{Error, Result};

/// How many results per thread may wait for a slow earlier item.
const LEAD: usize = 8;

impl Job {
    /// Runs `work` on each item that `feed` submits and passes the results to `commit` in order.
    ///
    /// Each thread has one `state()`, and sees its items in increasing order.
    pub fn pipeline<I: Send, O: Send, S: Send>(
        &self,
        feed: impl FnOnce(&mut dyn FnMut(I) -> Result<()>) -> Result<()>,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> Result<O> + Sync,
        commit: impl FnMut(O) -> Result<()> + Send,
    ) -> Result<()> {
        self.run(2, feed, state, work, commit)
    }

    /// [`pipeline`](Self::pipeline) for small items, such as ranges, that can all wait at once.
    pub fn ordered_with<I: Send, O: Send, S: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> Result<O> + Sync,
        commit: impl FnMut(O) -> Result<()> + Send,
    ) -> Result<()> {
        self.run(1 << 12, |submit| items.into_iter().try_for_each(submit), state, work, commit)
    }

    /// [`ordered_with`](Self::ordered_with) for work that keeps no state.
    pub fn ordered<I: Send, O: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        work: impl Fn(I) -> Result<O> + Sync,
        commit: impl FnMut(O) -> Result<()> + Send,
    ) -> Result<()> {
        self.ordered_with(items, || (), |(), item| work(item), commit)
    }

    /// The results of `work`, in the order of the items.
    pub fn map_with<I: Send, O: Send, S: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> Result<O> + Sync,
    ) -> Result<Vec<O>> {
        let mut results = Vec::new();
        self.ordered_with(items, state, work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// [`map_with`](Self::map_with) for work that keeps no state.
    pub fn map<I: Send, O: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        work: impl Fn(I) -> Result<O> + Sync,
    ) -> Result<Vec<O>> {
        self.map_with(items, || (), |(), item| work(item))
    }

    /// Runs `work` on each item.
    pub fn each<I: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        work: impl Fn(I) -> Result<()> + Sync,
    ) -> Result<()> {
        self.ordered(items, work, Ok)
    }

    /// Boxes each item's work and commit, so that the threads' code is compiled only once.
    fn run<I: Send, O: Send, S: Send>(
        &self,
        waiting_per_thread: usize,
        feed: impl FnOnce(&mut dyn FnMut(I) -> Result<()>) -> Result<()>,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> Result<O> + Sync,
        commit: impl FnMut(O) -> Result<()> + Send,
    ) -> Result<()> {
        let states = Mutex::new(Vec::new());
        let (states, state, work, commit) = (&states, &state, &work, &Mutex::new(commit));
        let task = |item: I| -> Task<'_> {
            Box::new(move |thread| {
                let mut own = swap(states, thread, None).unwrap_or_else(state);
                let result = work(&mut own, item);
                swap(states, thread, Some(own));
                Box::new(move || commit.lock().expect("no commit follows a panic")(result?))
            })
        };
        let feed = |submit: &mut dyn FnMut(_) -> _| feed(&mut |item| submit(task(item)));
        Crew::new(self).run(waiting_per_thread, Box::new(feed))
    }
}

/// Exchanges the state that is kept for a thread between its items.
fn swap<S>(states: &Mutex<Vec<Option<S>>>, thread: usize, state: Option<S>) -> Option<S> {
    let mut states = states.lock().expect("no holder panics");
    if states.len() <= thread {
        states.resize_with(thread + 1, || None);
    }
    std::mem::replace(&mut states[thread], state)
}

/// Takes the number of the thread that runs it.
type Task<'a> = Box<dyn FnOnce(usize) -> Commit<'a> + Send + 'a>;
type Commit<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;
type Feed<'a, 'f> = Box<dyn FnOnce(&mut dyn FnMut(Task<'a>) -> Result<()>) -> Result<()> + 'f>;

#[derive(Default)]
struct Queue<'a> {
    waiting: VecDeque<Task<'a>>,
    finished: BTreeMap<usize, Result<Commit<'a>>>,
    taken: usize,
    committed: usize,
    /// How far `taken` may run ahead of `committed`.
    lead: usize,
    closed: bool,
    error: Option<Error>,
}

impl<'a> Queue<'a> {
    fn take(&mut self) -> Option<(usize, Task<'a>)> {
        if self.taken >= self.committed + self.lead {
            return None;
        }
        let task = self.waiting.pop_front()?;
        self.taken += 1;
        Some((self.taken - 1, task))
    }
}

struct Crew<'a> {
    job: &'a Job,
    queue: Mutex<Queue<'a>>,
    changed: Condvar,
}

impl<'a> Crew<'a> {
    fn new(job: &'a Job) -> Self {
        let queue = Mutex::new(Queue { lead: LEAD, ..Queue::default() });
        Self { job, queue, changed: Condvar::new() }
    }

    fn run(self, waiting_per_thread: usize, feed: Feed<'a, '_>) -> Result<()> {
        let crew = &self;
        let fed = thread::scope(|scope| {
            let running = Cell::new(1);
            // More threads may come free at any time, as another branch of the job ends.
            let hire = |queue: &mut Queue<'a>| {
                if queue.waiting.len() > 1 && running.get() < crew.job.threads() {
                    let number = running.replace(running.get() + 1);
                    // If the system has no thread to give, the others do the work.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || crew.serve(number));
                    queue.lead += LEAD;
                }
            };
            let mut submit = |task| {
                crew.lock().waiting.push_back(task);
                crew.changed.notify_one();
                crew.work_until(0, &|queue| {
                    hire(queue);
                    queue.waiting.len() <= waiting_per_thread * running.get()
                });
                if crew.lock().error.is_some() { Err(Error::Interrupted) } else { Ok(()) }
            };
            let fed = guarded(|| feed(&mut submit));
            crew.lock().closed = true;
            crew.changed.notify_all();
            crew.work_until(0, &|queue| {
                hire(queue);
                queue.waiting.is_empty() && queue.committed == queue.taken
            });
            fed
        });
        crew.lock().error.take().map_or(fed, Err)
    }

    fn lock(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().expect("panics are caught outside the lock")
    }

    fn serve(&self, thread: usize) {
        self.work_until(thread, &|queue| queue.closed && queue.waiting.is_empty());
    }

    fn work_until(&self, thread: usize, done: &dyn Fn(&mut Queue<'a>) -> bool) {
        loop {
            let checked = self.job.check();
            let mut queue = self.lock();
            queue.error = queue.error.take().or(checked.err());
            if queue.error.is_some() || done(&mut queue) {
                return;
            }
            match queue.take() {
                Some((index, task)) => {
                    drop(queue);
                    self.finish(index, guarded(|| Ok(task(thread))));
                }
                None => drop(self.changed.wait_timeout(queue, POLL)),
            }
        }
    }

    /// Files a result, and commits every result that is now due.
    fn finish(&self, index: usize, result: Result<Commit<'a>>) {
        let mut queue = self.lock();
        queue.finished.insert(index, result);
        // Only one thread can find the due result, and the next is not due until it is through.
        while queue.error.is_none() {
            let due = queue.committed;
            let Some(result) = queue.finished.remove(&due) else { break };
            drop(queue);
            let outcome = guarded(|| result?());
            queue = self.lock();
            queue.committed += 1;
            queue.error = queue.error.take().or(outcome.err());
            self.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Resources;

    fn job(threads: usize) -> Job {
        Job::new(Resources { threads: Some(threads), ..Resources::default() }).unwrap()
    }

    #[test]
    fn results_come_in_order() {
        for threads in [1, 2, 7] {
            let squares = job(threads).map(0..5000_u64, |n| Ok(n * n)).unwrap();
            assert_eq!(squares, (0..5000).map(|n| n * n).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_earliest_error_wins() {
        let fail = |n| if n < 90 { Ok(()) } else { Err(Error::Input(format!("{n}"))) };
        assert_eq!(job(4).each(0..500, fail).unwrap_err().to_string(), "90");
    }

    #[test]
    fn a_panic_becomes_an_error() {
        let outcome = job(3).each(0..50, |n| if n == 20 { panic!("broken") } else { Ok(()) });
        assert!(matches!(outcome, Err(Error::Internal(text)) if text == "broken"));
    }
}
