//! Stopping any call of the library from outside.
//!
//! The caller's question is kept for the calling thread, so that no function on the way need pass it
//! on. That thread does all the stepping and reading, and only ever waits for others a moment at a time.

use std::cell::Cell;
use std::io;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};

/// Words of cells worked on between questions, which may be too slow to ask at every step.
const WORK_BETWEEN_CHECKS: usize = 1 << 16;
/// What a step counts for beyond its words, since even an idle one takes some time.
const WORK_PER_STEP: usize = 16;

/// How long a thread or another program is waited for between questions.
pub const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(2);

thread_local! {
    /// One for each call of [`cancellable`] that is under way, the innermost last.
    static WATCHERS: Cell<Vec<Watcher>> = const { Cell::new(Vec::new()) };
    static UNCHECKED_WORK: Cell<usize> = const { Cell::new(0) };
}

struct Watcher {
    should_stop: Box<dyn FnMut() -> bool>,
    /// A stop is final, since some code takes a failure as a reason to try another way.
    has_stopped: bool,
}

/// Runs `work`, in which any call of this library ends with [`ErrorKind::Cancelled`] soon after
/// `should_stop` first returns true. A call that is cancelled leaves every file as it was.
///
/// `should_stop` is called on this thread, up to thousands of times a second. It covers what `work`
/// does on this thread only.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let mut cells = lifegif::Universe::random(2000, 2000, 0.3, 1)?.simulate()?;
/// let deadline = Instant::now() + Duration::from_millis(50);
///
/// let outcome = lifegif::cancellable(move || Instant::now() > deadline, || cells.advance(1 << 40));
/// assert_eq!(outcome.unwrap_err().kind(), lifegif::ErrorKind::Cancelled);
/// # Ok::<(), lifegif::Error>(())
/// ```
pub fn cancellable<T>(
    should_stop: impl FnMut() -> bool + 'static,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let watcher = Watcher {
        should_stop: Box::new(should_stop),
        has_stopped: false,
    };
    let mut watchers = WATCHERS.take();
    watchers.push(watcher);
    WATCHERS.set(watchers);
    let _this_call = RemoveOnDrop;

    let outcome = work();

    let watchers = WATCHERS.take();
    let has_stopped = watchers.iter().any(|watcher| watcher.has_stopped);
    WATCHERS.set(watchers);
    if has_stopped {
        return Err(cancelled());
    }
    outcome
}

/// Removes the innermost watcher, even after a panic.
struct RemoveOnDrop;

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        let mut watchers = WATCHERS.take();
        watchers.pop();
        WATCHERS.set(watchers);
    }
}

/// Fails if the caller wants to stop.
pub fn check() -> Result<()> {
    // They are taken out while they are asked, since an answer may call the library again.
    let mut watchers = WATCHERS.take();
    let mut has_stopped = false;
    for watcher in &mut watchers {
        watcher.has_stopped = watcher.has_stopped || (watcher.should_stop)();
        has_stopped |= watcher.has_stopped;
    }
    WATCHERS.set(watchers);

    if has_stopped {
        return Err(cancelled());
    }
    Ok(())
}

/// The same, but only once enough work has added up. It is the `Poll` of work that reports no progress.
pub fn poll(work: usize) -> Result<()> {
    if is_time_to_ask(work) {
        check()?;
    }
    Ok(())
}

/// Counts this thread's work, and is true each time that it comes to about a millisecond's.
pub fn is_time_to_ask(work: usize) -> bool {
    let unchecked = UNCHECKED_WORK.get().saturating_add(work);
    let is_due = unchecked >= WORK_BETWEEN_CHECKS;

    UNCHECKED_WORK.set(if is_due { 0 } else { unchecked + WORK_PER_STEP });
    is_due
}

/// Waits for another program to end, unless the caller wants to stop first.
pub fn wait_for(child: &mut Child) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        check().map_err(io::Error::other)?;
        std::thread::sleep(WAIT_BETWEEN_CHECKS);
    }
}

pub fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "interrupted")
}
