//! Ordinary LZW: always the longest string that the dictionary has.

use std::hint::select_unpredictable;

use super::dictionary::{Clearing, Coder, Progress};
use super::runs::Run;

pub struct Parser<'a> {
    coder: &'a mut Coder,
    /// The code of the string matched so far.
    stem: u16,
    progress: Progress,
}

impl<'a> Parser<'a> {
    pub fn new(coder: &'a mut Coder, clearing: Clearing) -> Self {
        coder.start(clearing);
        Self {
            stem: coder.root(),
            coder,
            progress: Progress::default(),
        }
    }

    pub fn take(&mut self, runs: &[Run]) {
        let (coder, mut stem, mut progress) = (&mut *self.coder, self.stem, self.progress);
        for &Run { color, mut length } in runs {
            loop {
                let slot = coder.slot(stem, color);
                let chain = coder.chain(slot);
                if length <= chain.known.into() {
                    stem = coder.code(chain, length as u16);
                    break;
                }
                length -= u32::from(chain.known);
                progress.pixels += usize::from(chain.known);
                coder.emit(
                    select_unpredictable(chain.known == 0, stem, coder.code(chain, chain.known)),
                    Some(slot),
                    progress,
                );
                stem = coder.root();
            }
            progress = Progress {
                runs: progress.runs + 1,
                pixels: progress.pixels + length as usize,
            };
        }
        (self.stem, self.progress) = (stem, progress);
    }

    pub fn finish(self) -> Vec<u8> {
        self.coder.finish(self.stem)
    }
}
