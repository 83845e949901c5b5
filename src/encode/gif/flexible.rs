//! LZW with one string of lookahead, for `--optimize`.
//!
//! The longest match often ends a few pixels into a cell, where no long string starts. Stopping
//! short of that can carry the next code much further.

use super::dictionary::{Clearing, Coder, Progress};
use super::runs::Run;

/// A whole frame's runs: the colour of each, and the pixel at which it ends.
#[derive(Default)]
pub struct Runs {
    colors: Vec<u8>,
    ends: Vec<u32>,
    /// How often each short length occurs.
    lengths: [usize; 32],
}

#[derive(Clone, Copy, Default)]
struct Place {
    run: usize,
    pixel: u32,
}

#[derive(Clone, Copy)]
struct Match {
    code: u16,
    end: Place,
    /// The chain that the pixel at `end` runs off.
    outgrown: usize,
}

impl Runs {
    pub fn extend(&mut self, runs: &[Run]) {
        for run in runs {
            self.colors.push(run.color);
            self.ends.push(self.pixels() + run.length);
            self.lengths[(run.length as usize).min(self.lengths.len()) - 1] += 1;
        }
    }

    fn pixels(&self) -> u32 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The gains worth trying. The best lies near the width of a cell, which is the commonest run.
    pub fn promising_gains(&self) -> Vec<u32> {
        let cell = (1..)
            .zip(self.lengths)
            .max_by_key(|&(_, count)| count)
            .map_or(1, |(length, _)| length);
        let mut gains = vec![(cell / 2).max(3), cell.max(4), (cell * 3 / 2).max(6)];
        gains.dedup();
        gains
    }

    /// The longest string in the dictionary from `start` on that ends by `limit`.
    #[inline]
    fn longest(&self, coder: &Coder, start: Place, limit: u32) -> Match {
        let mut found = Match {
            code: coder.root(),
            end: start,
            outgrown: 0,
        };
        while found.end.pixel < limit {
            found.outgrown = coder.slot(found.code, self.colors[found.end.run]);
            let (chain, run_end) = (coder.chain(found.outgrown), self.ends[found.end.run]);
            let taken = (run_end.min(limit) - found.end.pixel).min(chain.known.into());
            if taken > 0 {
                found.code = coder.code(chain, taken as u16);
                found.end.pixel += taken;
            }
            if found.end.pixel < run_end {
                break;
            }
            found.end.run += 1;
        }
        found
    }
}

/// Compresses a frame. While the dictionary still grows, stopping short wastes a new string, so it
/// must win more than `gain` pixels.
pub fn parse(coder: &mut Coder, runs: &Runs, gain: u32) -> Vec<u8> {
    coder.start(Clearing::WhenStale);
    let (mut start, total) = (Place::default(), runs.pixels());
    loop {
        let longest = runs.longest(coder, start, total);
        if longest.end.pixel == total {
            return coder.finish(longest.code);
        }
        let mut best = longest.end;
        let mut furthest =
            runs.longest(coder, best, total).end.pixel + if coder.is_full() { 0 } else { gain };
        let mut place = best;
        for _ in 0..gain.min(longest.end.pixel - start.pixel - 1) {
            place.pixel -= 1;
            place.run -= usize::from(place.run > 0 && place.pixel < runs.ends[place.run - 1]);
            let reach = runs.longest(coder, place, total).end.pixel;
            if reach > furthest {
                (best, furthest) = (place, reach);
            }
        }
        let progress = Progress {
            runs: best.run,
            pixels: best.pixel as usize,
        };
        match best.pixel == longest.end.pixel {
            true => coder.emit(longest.code, Some(longest.outgrown), progress),
            false => coder.emit(runs.longest(coder, start, best.pixel).code, None, progress),
        }
        start = best;
    }
}
