//! Counting the memory that decoded pictures take, so that a huge one is refused in time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::messages::binary_size;

/// A limit on the bytes held at one time. Clones share one count.
#[derive(Clone)]
pub struct MemoryCap {
    limit: u64,
    /// The user's `--max-memory`, where the command has that flag.
    option: Option<u64>,
    used: Arc<AtomicU64>,
}

/// Bytes that count against a cap until this is dropped.
pub struct Reservation {
    bytes: u64,
    used: Arc<AtomicU64>,
}

impl MemoryCap {
    /// The cap of a command that has no `--max-memory`.
    pub fn standard() -> Self {
        Self {
            limit: DEFAULT_MAX_MEMORY,
            option: None,
            used: Arc::default(),
        }
    }

    /// The cap that `--max-memory` sets, raised to `least` if it is lower.
    pub fn from_option(max_memory: u64, least: u64) -> Self {
        Self {
            limit: max_memory.max(least),
            option: Some(max_memory),
            used: Arc::default(),
        }
    }

    /// For frames that were in memory already.
    pub fn unlimited() -> Self {
        Self {
            limit: u64::MAX,
            option: None,
            used: Arc::default(),
        }
    }

    /// Counts these bytes as held, or fails if they would pass the limit.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation> {
        let bytes = bytes as u64;
        let used_before = self.used.fetch_add(bytes, Ordering::Relaxed);
        let reservation = Reservation {
            bytes,
            used: self.used.clone(),
        };
        if used_before + bytes <= self.limit {
            return Ok(reservation);
        }

        match self.option {
            Some(max_memory) => Err(Error::memory("decoding it", max_memory)),
            None => {
                let limit = binary_size(self.limit);
                Err(Error::limit(format!(
                    "decoding it needs more than {limit} of memory"
                )))
            }
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
