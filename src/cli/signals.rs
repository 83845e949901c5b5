//! Ctrl-C and similar signals. They end the process at once, except while there is something to
//! clean up: see [`deferred`].

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{consts, flag};

/// The exit code after any of these signals.
pub const INTERRUPTED: u8 = 130;

/// The signals that come from a terminal besides Ctrl-C: closing it, and `Ctrl-\`.
#[cfg(unix)]
const TERMINAL_SIGNALS: &[c_int] = &[consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const TERMINAL_SIGNALS: &[c_int] = &[];

/// While this is set, a signal ends the process at once.
static NOTHING_TO_CLEAN: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static WAS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Sets the handlers that every command needs.
pub fn install() {
    catch(consts::SIGINT);
    catch(consts::SIGTERM);

    // A file past `ulimit -f` should be a failed write like any other, and not kill the process.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());

    // Ctrl-Break.
    #[cfg(windows)]
    catch(consts::SIGBREAK);
}

/// Catches the terminal's signals even if they were ignored, since the player needs its terminal.
pub fn catch_terminal_signals() {
    for &signal in TERMINAL_SIGNALS {
        catch(signal);
    }
}

/// Acts as if a signal had come. In the player, Ctrl-C is only a key.
pub fn interrupt() {
    WAS_INTERRUPTED.store(true, Ordering::SeqCst);
}

/// Whether a signal has asked the command to stop.
pub fn interrupted() -> bool {
    WAS_INTERRUPTED.load(Ordering::SeqCst)
}

/// Runs `work`, during which a signal only sets a flag, which `work` is to watch with [`interrupted`].
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    static FIRST_USE: Once = Once::new();
    FIRST_USE.call_once(catch_terminal_signals_unless_ignored);

    let before = NOTHING_TO_CLEAN.swap(false, Ordering::SeqCst);
    let outcome = work();
    NOTHING_TO_CLEAN.store(before, Ordering::SeqCst);
    outcome
}

/// Runs a call of the library, which a signal cancels. The library then cleans up.
pub fn cancelling<T>(work: impl FnOnce() -> lifegif::Result<T>) -> lifegif::Result<T> {
    deferred(|| lifegif::cancellable(interrupted, work))
}

fn catch(signal: c_int) {
    // If a handler cannot be set, the signal's default action still ends the process.
    let _ =
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), NOTHING_TO_CLEAN.clone());
    let _ = flag::register(signal, WAS_INTERRUPTED.clone());
}

/// `nohup` starts a program with SIGHUP ignored, and a handler would undo that.
fn catch_terminal_signals_unless_ignored() {
    let ignored = ignored_signals();
    for &signal in TERMINAL_SIGNALS {
        let may_be_ignored = match ignored {
            Some(mask) => mask & (1 << (signal - 1)) != 0,
            // `nohup` never leaves standard error on a terminal.
            None => !io::stderr().is_terminal(),
        };
        if !may_be_ignored {
            catch(signal);
        }
    }
}

/// A mask with bit n - 1 set if signal n is ignored. Only Linux tells this without `unsafe`.
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
