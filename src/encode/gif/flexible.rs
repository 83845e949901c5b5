//! LZW with one string of lookahead, for `--optimize`.
//!
//! The longest match often ends a few pixels into a cell, where no long string starts. Stopping
//! short of that can carry the next code much further.

use super::dictionary::{Clearing, Coder, Consumed};
use super::runs::Run;

/// Runs of this many pixels or more are counted together.
const LONG_RUN: usize = 32;

/// A whole frame's runs, in a form that can be read from any pixel.
#[derive(Default)]
pub struct RunList {
    colors: Vec<u8>,
    /// The pixel after the last of each run.
    ends: Vec<u32>,
    /// How many runs there are of each length, from 1 to [`LONG_RUN`].
    length_counts: [usize; LONG_RUN],
}

/// A pixel of the frame, and the run that it is in.
#[derive(Clone, Copy, Default)]
struct RunPosition {
    run: usize,
    pixel: u32,
}

/// A string of the dictionary that the pixels match.
#[derive(Clone, Copy)]
struct Match {
    code: u16,
    /// The pixel after its last.
    end: RunPosition,
    /// The slot of the chain that the pixel at `end` runs off.
    outgrown: usize,
}

impl RunList {
    pub fn extend(&mut self, runs: &[Run]) {
        for run in runs {
            self.colors.push(run.color);
            self.ends.push(self.pixel_count() + run.length);

            let length = LONG_RUN.min(run.length as usize);
            self.length_counts[length - 1] += 1;
        }
    }

    /// The values of `gain` that are worth passing to [`parse`]. The best lies near the width of a cell.
    pub fn promising_gains(&self) -> Vec<u32> {
        let cell_width = self.commonest_length();

        let low = (cell_width / 2).max(3);
        let middle = cell_width.max(4);
        let high = (cell_width * 3 / 2).max(6);

        let mut gains = vec![low, middle, high];
        gains.dedup();
        gains
    }

    /// The longest, if several are as common.
    fn commonest_length(&self) -> u32 {
        let mut commonest = 0;
        for (index, &count) in self.length_counts.iter().enumerate() {
            if count >= self.length_counts[commonest] {
                commonest = index;
            }
        }
        commonest as u32 + 1
    }

    fn pixel_count(&self) -> u32 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The position one pixel earlier.
    #[inline]
    fn before(&self, position: RunPosition) -> RunPosition {
        let pixel = position.pixel - 1;
        let leaves_run = position.run > 0 && pixel < self.ends[position.run - 1];
        RunPosition {
            run: position.run - usize::from(leaves_run),
            pixel,
        }
    }

    /// The longest string in the dictionary from `start` on that ends by the pixel `limit`.
    #[inline]
    fn longest_match(&self, coder: &Coder, start: RunPosition, limit: u32) -> Match {
        let mut code = coder.root();
        let mut end = start;
        let mut slot = 0;

        while end.pixel < limit {
            slot = Coder::slot(code, self.colors[end.run]);
            let chain = coder.chain(slot);
            let run_end = self.ends[end.run];

            let available = run_end.min(limit) - end.pixel;
            let taken = available.min(u32::from(chain.known()));
            if taken > 0 {
                code = coder.code(chain, taken as u16);
                end.pixel += taken;
            }

            if end.pixel < run_end {
                break;
            }
            end.run += 1;
        }

        Match {
            code,
            end,
            outgrown: slot,
        }
    }

    /// Where to end the string from `start`, so that the string after it gets furthest.
    #[inline]
    fn best_end(
        &self,
        coder: &Coder,
        start: RunPosition,
        longest_end: RunPosition,
        gain: u32,
    ) -> RunPosition {
        let total = self.pixel_count();

        let mut best = longest_end;
        let mut reach_to_beat = self.longest_match(coder, best, total).end.pixel;
        if !coder.is_full() {
            reach_to_beat += gain;
        }

        // The string must keep at least one pixel.
        let most_given_up = gain.min(longest_end.pixel - start.pixel - 1);
        let mut end = longest_end;
        for _ in 0..most_given_up {
            end = self.before(end);
            let reach = self.longest_match(coder, end, total).end.pixel;
            if reach > reach_to_beat {
                best = end;
                reach_to_beat = reach;
            }
        }
        best
    }
}

/// Compresses a frame, cutting each string short by up to `gain` pixels where that helps. While the
/// dictionary still grows, stopping short wastes a new string, so it must also win more than that.
pub fn parse(coder: &mut Coder, runs: &RunList, gain: u32) -> Vec<u8> {
    coder.start(Clearing::WhenStale);

    let total = runs.pixel_count();
    let mut start = RunPosition::default();
    loop {
        let longest = runs.longest_match(coder, start, total);
        if longest.end.pixel == total {
            return coder.finish(longest.code);
        }

        let end = runs.best_end(coder, start, longest.end, gain);
        let consumed = Consumed {
            runs: end.run,
            pixels: end.pixel as usize,
        };
        if end.pixel == longest.end.pixel {
            coder.emit(longest.code, Some(longest.outgrown), consumed);
        } else {
            let shorter = runs.longest_match(coder, start, end.pixel);
            coder.emit(shorter.code, None, consumed);
        }
        start = end;
    }
}
