//! Trying something less often while it does not pay.

/// After each so many failures in a row, one more chance is passed over between two tries.
const FAILURES_PER_PAUSE: u32 = 8;
const LONGEST_PAUSE: u32 = 15;

/// How one way of coding has fared of late. Some pictures never have a use for it.
#[derive(Clone, Copy, Default)]
pub struct Backoff {
    failures: u32,
    /// The chances that are still to be passed over.
    pause: u32,
}

impl Backoff {
    /// Whether to take this chance. If so, the outcome must be noted.
    pub fn should_try(&mut self) -> bool {
        let is_due = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        is_due
    }

    pub fn note(&mut self, has_paid: bool) {
        self.failures = if has_paid { 0 } else { self.failures + 1 };
        self.pause = LONGEST_PAUSE.min(self.failures / FAILURES_PER_PAUSE);
    }
}
