//! Waiting for another process, always with a deadline.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

const DEADLINE: Duration = Duration::from_secs(60);
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

#[track_caller]
pub fn wait_until(what: &str, mut is_met: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_met() {
        assert!(started.elapsed() < DEADLINE, "gave up waiting until {what}");
        std::thread::sleep(TIME_BETWEEN_CHECKS);
    }
}

/// A running command, which is killed if the test ends first.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Waits for the end. None if a signal killed it.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_until("the command ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
