//! Ordinary LZW: always the longest string that the dictionary has.

use std::hint::select_unpredictable;

use super::dictionary::{Clearing, Coder, Consumed};
use super::runs::Run;

/// Compresses one frame, from runs that come a batch at a time.
pub struct GreedyParser<'a> {
    coder: &'a mut Coder,
    /// The code of the string matched so far.
    stem: u16,
    consumed: Consumed,
}

impl<'a> GreedyParser<'a> {
    /// Begins a frame.
    pub fn new(coder: &'a mut Coder, clearing: Clearing) -> Self {
        coder.start(clearing);
        Self {
            stem: coder.root(),
            coder,
            consumed: Consumed::default(),
        }
    }

    /// Takes in the next runs. This loop is where most of a GIF's time goes.
    pub fn take(&mut self, runs: &[Run]) {
        // Local copies stay in registers.
        let coder = &mut *self.coder;
        let mut stem = self.stem;
        let mut consumed = self.consumed;

        for run in runs {
            let mut remaining = run.length;
            loop {
                let slot = coder.slot(stem, run.color);
                let chain = coder.chain(slot);
                if remaining <= u32::from(chain.known) {
                    stem = coder.code(chain, remaining as u16);
                    break;
                }

                // The run is longer than the chain, so the string ends where the chain does.
                remaining -= u32::from(chain.known);
                consumed.pixels += usize::from(chain.known);

                let chain_end = coder.code(chain, chain.known);
                let code = select_unpredictable(chain.known == 0, stem, chain_end);
                coder.emit(code, Some(slot), consumed);
                stem = coder.root();
            }

            consumed.runs += 1;
            consumed.pixels += remaining as usize;
        }

        self.stem = stem;
        self.consumed = consumed;
    }

    /// The frame's data.
    pub fn finish(self) -> Vec<u8> {
        self.coder.finish(self.stem)
    }
}
