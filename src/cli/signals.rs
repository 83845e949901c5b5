//! Ctrl-C and its kin. They end the process at once, except while there is something to clean up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

pub const INTERRUPTED: u8 = 130;

static NOTHING_TO_CLEAN: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static WAS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

fn catch(signal: i32) {
    // If a handler cannot be set, the signal's default action still ends the process.
    let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), NOTHING_TO_CLEAN.clone());
    let _ = flag::register(signal, WAS_INTERRUPTED.clone());
}

pub fn install() {
    [consts::SIGINT, consts::SIGTERM].into_iter().for_each(catch);
    // A file past `ulimit -f` should be a failed write like any other, not sudden death.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Also catches the signals that come of using a terminal. Other jobs leave them to `nohup`.
pub fn catch_terminal_signals() {
    #[cfg(unix)]
    [consts::SIGHUP, consts::SIGQUIT].into_iter().for_each(catch);
}

pub fn interrupt() {
    WAS_INTERRUPTED.store(true, Ordering::SeqCst);
}

pub fn interrupted() -> bool {
    WAS_INTERRUPTED.load(Ordering::SeqCst)
}

/// Runs `work`, during which a signal is only noted, for `work` to see through [`interrupted`].
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let before = NOTHING_TO_CLEAN.swap(false, Ordering::SeqCst);
    let outcome = work();
    NOTHING_TO_CLEAN.store(before, Ordering::SeqCst);
    outcome
}
