//! Running tasks on a bounded number of threads, and handing their results back in order.
//!
//! Tasks go into one queue, from which each thread takes the next. Every task has a channel of its
//! own for its result. The scheduler keeps those channels in the order of submission, so results
//! come back in that order, whichever thread finishes first.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender};

use crate::{cancel, system};

/// What runs tasks. Each thread makes its own, so it may hold scratch space and need not be `Send`.
pub trait Worker: 'static {
    type Task: Send;
    /// What a task gives when it succeeds.
    type Done: Send;

    /// A long task should return early once it is cancelled. Nobody then reads its result.
    fn run(&mut self, task: Self::Task, cancellation: &Cancellation) -> io::Result<Self::Done>;
}

/// Tells workers that their results are no longer wanted.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub fn is_cancelled(&self) -> bool {
        // A task that runs on the calling thread hears of it only from the caller.
        self.0.load(Ordering::Relaxed) || cancel::check().is_err()
    }

    fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// How much may happen at once.
#[derive(Clone, Copy)]
pub struct Concurrency {
    pub max_threads: usize,
    /// The most tasks that are submitted and not yet collected. This bounds the memory.
    pub max_pending: usize,
    /// How many tasks there will be in all.
    pub total_tasks: u64,
    /// Whether one task may take seconds, which the calling thread could not spend and still report.
    pub has_long_tasks: bool,
}

impl Concurrency {
    /// The number of threads that can be kept busy.
    fn useful_threads(self) -> usize {
        let total_tasks = usize::try_from(self.total_tasks).unwrap_or(usize::MAX);
        self.max_threads.min(self.max_pending).min(total_tasks)
    }
}

/// A task, and where to send its result.
struct Submission<W: Worker> {
    task: W::Task,
    reply: Sender<io::Result<W::Done>>,
}

/// Where tasks run.
enum Executor<W: Worker> {
    /// On the calling thread, as they are submitted.
    Inline(W),
    /// On the threads that read this queue.
    Threads(Sender<Submission<W>>),
}

/// Runs tasks, and hands their results back in order. Dropping it cancels what is left.
///
/// Where only one thread could be kept busy, short tasks run on the calling thread.
pub struct Scheduler<W: Worker> {
    // Fields drop in order, and the threads end only once the queue is gone.
    executor: Executor<W>,
    threads: JoinOnDrop,
    /// A channel for the result of each task that is not yet collected, the oldest first.
    pending: VecDeque<Receiver<io::Result<W::Done>>>,
    max_pending: usize,
    cancellation: Cancellation,
}

impl<W: Worker> Scheduler<W> {
    pub fn start(
        concurrency: Concurrency,
        new_worker: impl Fn() -> W + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let thread_count = concurrency.useful_threads().max(1);
        let needs_thread = thread_count > 1 || concurrency.has_long_tasks;
        if !needs_thread || !system::IS_THERE {
            return Ok(Self::inline(new_worker()));
        }

        let (sender, queue) = crossbeam_channel::unbounded();
        let mut scheduler = Self::new(Executor::Threads(sender), concurrency.max_pending);
        for _ in 0..thread_count {
            let body = scheduler.thread_body(queue.clone(), new_worker.clone());
            let thread = thread::Builder::new().spawn(body)?;
            scheduler.threads.0.push(thread);
        }
        Ok(scheduler)
    }

    fn inline(worker: W) -> Self {
        // Each result is ready at once, so there is no reason to let them pile up.
        Self::new(Executor::Inline(worker), 1)
    }

    fn new(executor: Executor<W>, max_pending: usize) -> Self {
        Self {
            executor,
            threads: JoinOnDrop::default(),
            pending: VecDeque::new(),
            max_pending,
            cancellation: Cancellation::default(),
        }
    }

    /// What each thread does: it runs tasks until the scheduler is dropped.
    fn thread_body<F: Fn() -> W>(
        &self,
        queue: Receiver<Submission<W>>,
        new_worker: F,
    ) -> impl FnOnce() + use<W, F> {
        let cancellation = self.cancellation.clone();

        move || {
            let mut worker = new_worker();
            for submission in queue {
                if cancellation.is_cancelled() {
                    break;
                }
                let result = worker.run(submission.task, &cancellation);
                // This fails only if the scheduler is gone, and with it the need for a result.
                let _ = submission.reply.send(result);
            }
        }
    }

    /// Whether a result must be collected before another task is submitted.
    pub fn is_full(&self) -> bool {
        self.pending.len() >= self.max_pending
    }

    /// Whether every result has been collected.
    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// Queues a task or, if there are no threads, runs it now.
    pub fn submit(&mut self, task: W::Task) {
        let (reply, result) = crossbeam_channel::bounded(1);
        self.pending.push_back(result);

        // If sending fails then `reply` is dropped, which `collect` reports.
        match &mut self.executor {
            Executor::Inline(worker) => {
                let _ = reply.send(worker.run(task, &self.cancellation));
            }
            Executor::Threads(queue) => {
                let _ = queue.send(Submission { task, reply });
            }
        }
    }

    /// Waits until the oldest result is ready, and calls `report` after each `interval` meanwhile.
    /// An error from `report` ends the wait.
    pub fn wait<E>(
        &self,
        interval: Duration,
        mut report: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(oldest) = self.pending.front() else {
            return Ok(());
        };

        // Waiting reads the clock, which there may be none of.
        if !oldest.is_empty() {
            return Ok(());
        }

        let mut select = Select::new();
        select.recv(oldest);
        while select.ready_timeout(interval).is_err() {
            report()?;
        }
        Ok(())
    }

    /// Takes the result of the oldest task, waiting for it if need be. There must be such a task.
    pub fn collect(&mut self) -> io::Result<W::Done> {
        self.wait(cancel::WAIT_BETWEEN_CHECKS, cancel::check)
            .map_err(io::Error::other)?;

        let Some(oldest) = self.pending.pop_front() else {
            return Err(io::Error::other("no task is under way"));
        };
        match oldest.recv() {
            Ok(result) => result,
            Err(_) => Err(io::Error::other("a worker thread stopped")),
        }
    }

    /// Cancels what is left, and does not wait for the threads. Each ends once its task notices.
    pub fn abandon(mut self) {
        self.threads.0.clear();
    }
}

impl<W: Worker> Drop for Scheduler<W> {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}

/// Joining the threads keeps one attempt at a job from running on beside the next.
#[derive(Default)]
struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // A panic has been reported by `collect`, if the result was wanted.
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a failing test waits this long.
    const DEADLINE: Duration = Duration::from_secs(60);

    type TestTask<T> = Box<dyn FnOnce(&Cancellation) -> T + Send>;

    /// A worker whose tasks are closures.
    struct Caller<T>(std::marker::PhantomData<T>);

    impl<T: Send + 'static> Worker for Caller<T> {
        type Task = TestTask<T>;
        type Done = T;

        fn run(&mut self, task: TestTask<T>, cancellation: &Cancellation) -> io::Result<T> {
            Ok(task(cancellation))
        }
    }

    fn start<T: Send + 'static>(max_threads: usize, total_tasks: u64) -> Scheduler<Caller<T>> {
        let concurrency = Concurrency {
            max_threads,
            max_pending: 2,
            total_tasks,
            has_long_tasks: false,
        };
        Scheduler::start(concurrency, || Caller(std::marker::PhantomData)).unwrap()
    }

    fn runs_on_the_calling_thread(max_threads: usize, total_tasks: u64) -> bool {
        let mut scheduler = start(max_threads, total_tasks);
        scheduler.submit(Box::new(|_| thread::current().id()));
        scheduler.collect().unwrap() == thread::current().id()
    }

    #[test]
    fn one_thread_or_one_task_needs_no_other_thread() {
        assert!(runs_on_the_calling_thread(1, 100));
        assert!(runs_on_the_calling_thread(8, 1));
        assert!(!runs_on_the_calling_thread(2, 2));
    }

    #[test]
    fn results_come_in_order_when_tasks_finish_out_of_order() {
        let (signal, second_has_run) = crossbeam_channel::bounded(1);
        let mut scheduler = start(2, 2);

        scheduler.submit(Box::new(move |_| {
            second_has_run.recv_timeout(DEADLINE).unwrap();
            "first"
        }));
        assert!(!scheduler.is_full());
        scheduler.submit(Box::new(move |_| {
            signal.send(()).unwrap();
            "second"
        }));
        assert!(scheduler.is_full());

        assert_eq!(scheduler.collect().unwrap(), "first");
        assert_eq!(scheduler.collect().unwrap(), "second");
        assert!(scheduler.is_empty());
    }

    #[test]
    fn a_report_can_end_the_wait_and_dropping_cancels_the_task() {
        let (signal, has_started) = crossbeam_channel::bounded(1);
        let (verdict, was_cancelled) = crossbeam_channel::bounded(1);
        let mut scheduler = start(2, 2);

        scheduler.submit(Box::new(move |cancellation| {
            signal.send(()).unwrap();
            let started = std::time::Instant::now();
            while !cancellation.is_cancelled() && started.elapsed() < DEADLINE {
                thread::yield_now();
            }
            verdict.send(cancellation.is_cancelled()).unwrap();
        }));
        has_started.recv_timeout(DEADLINE).unwrap();

        let outcome = scheduler.wait(Duration::ZERO, || Err("stop"));
        assert_eq!(outcome, Err("stop"));
        drop(scheduler);
        assert_eq!(was_cancelled.try_recv(), Ok(true));
    }

    #[test]
    fn a_lone_long_task_can_be_left_while_it_runs() {
        let concurrency = Concurrency {
            max_threads: 1,
            max_pending: 1,
            total_tasks: 1,
            has_long_tasks: true,
        };
        let mut scheduler =
            Scheduler::start(concurrency, || Caller(std::marker::PhantomData)).unwrap();
        let (signal, has_started) = crossbeam_channel::bounded(1);
        let (release, is_released) = crossbeam_channel::bounded(1);

        // Like a call into a library, it never looks at the cancellation.
        scheduler.submit(Box::new(move |_| {
            signal.send(()).unwrap();
            is_released.recv_timeout(DEADLINE).unwrap();
        }));
        has_started.recv_timeout(DEADLINE).unwrap();
        scheduler.abandon();

        assert_eq!(release.send(()), Ok(()), "the task is no longer waiting");
    }

    #[test]
    fn a_panic_on_a_thread_becomes_an_error() {
        let mut scheduler = start::<()>(2, 2);
        scheduler.submit(Box::new(|_| panic!("on purpose")));

        let error = scheduler.collect().unwrap_err();
        assert_eq!(error.to_string(), "a worker thread stopped");
    }
}
