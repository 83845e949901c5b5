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

    /// Takes in the next runs.
    pub fn take(&mut self, mut runs: &[Run]) {
        loop {
            let ordinary = self.coder.take_ordinary_runs(runs, &mut self.stem);
            self.consumed.runs += ordinary.runs;
            self.consumed.pixels += ordinary.pixels;

            let Some((&run, rest)) = runs[ordinary.runs..].split_first() else {
                return;
            };
            self.take_any_run(run);
            runs = rest;
        }
    }

    /// Takes in one run, however many codes it needs.
    #[inline(always)]
    pub fn take_any_run(&mut self, run: Run) {
        let coder = &mut *self.coder;
        let mut remaining = run.length;

        loop {
            let slot = Coder::slot(self.stem, run.color);
            let chain = coder.chain(slot);
            let known = chain.known();
            if remaining <= u32::from(known) {
                self.stem = coder.code(chain, remaining as u16);
                break;
            }

            // The run is longer than the chain, so the string ends where the chain does.
            remaining -= u32::from(known);
            self.consumed.pixels += usize::from(known);

            let code = select_unpredictable(known == 0, self.stem, coder.code(chain, known));
            coder.emit(code, Some(slot), self.consumed);
            self.stem = coder.root();
        }

        self.consumed.runs += 1;
        self.consumed.pixels += remaining as usize;
    }

    /// The frame's data.
    pub fn finish(self) -> Vec<u8> {
        self.coder.finish(self.stem)
    }
}
