//! Ctrl-Z: stopping the process until the shell brings it back. Only Unix has this.
//!
//! The terminal must be restored before the process stops, so SIGTSTP only sets a flag.

pub use platform::JobControl;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use rustix::process::{self, Signal};
    use signal_hook::{consts, flag, low_level};

    use crate::signals;

    /// Holds SIGTSTP back for as long as it lives.
    pub struct JobControl {
        was_signalled: Arc<AtomicBool>,
        /// A handler cannot be taken away again, so this makes it stop the process as usual.
        is_over: Arc<AtomicBool>,
    }

    impl JobControl {
        pub fn start() -> Self {
            let control = Self {
                was_signalled: Arc::default(),
                is_over: Arc::default(),
            };

            // If a handler cannot be set, the signal's default action still stops the process.
            if control.can_stop() {
                let _ =
                    flag::register_conditional_default(consts::SIGTSTP, control.is_over.clone());
                let _ = flag::register(consts::SIGTSTP, control.was_signalled.clone());
            }
            control
        }

        /// False if the job leads its session, as under `ssh -t`. No shell could bring it back.
        pub fn can_stop(&self) -> bool {
            process::getsid(None) != Ok(process::getpgrp())
        }

        /// Whether SIGTSTP has come, and is still to be obeyed.
        pub fn is_stop_wanted(&self) -> bool {
            self.was_signalled.load(Ordering::SeqCst)
        }

        /// Returns once the process is in the foreground again, or has been told to end.
        pub fn stop(&self) {
            // In raw mode Ctrl-Z is only a key, so the rest of the job, such as a script, has had
            // no signal. The shell takes over only when all of it has stopped.
            if !self.is_stop_wanted() {
                let _ = process::kill_current_process_group(Signal::TSTP);
            }
            let _ = low_level::raise(consts::SIGSTOP);

            // After `bg`, the terminal is still the shell's.
            while is_in_background() && !signals::interrupted() {
                let _ = low_level::raise(consts::SIGSTOP);
            }
            self.was_signalled.store(false, Ordering::SeqCst);
        }
    }

    impl Drop for JobControl {
        fn drop(&mut self) {
            self.is_over.store(true, Ordering::SeqCst);
        }
    }

    fn is_in_background() -> bool {
        match rustix::termios::tcgetpgrp(io::stdout()) {
            Ok(foreground) => foreground != process::getpgrp(),
            Err(_) => false,
        }
    }
}

#[cfg(not(unix))]
mod platform {
    pub struct JobControl;

    impl JobControl {
        pub fn start() -> Self {
            Self
        }

        pub fn can_stop(&self) -> bool {
            false
        }

        pub fn is_stop_wanted(&self) -> bool {
            false
        }

        pub fn stop(&self) {}
    }
}
