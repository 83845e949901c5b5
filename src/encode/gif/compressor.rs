//! Choosing what to redraw of a frame, and how to compress it.

use std::io;

use super::color_table::{Transparency, color_table};
use super::dictionary::{Clearing, Coder};
use super::flexible::{self, RunList};
use super::gaps::LeastGap;
use super::greedy::GreedyParser;
use super::runs::{Delta, RunFinder};
use crate::encode::{Compressor, EncodeSettings, Packet};
use crate::frame::{LayeredFrame, Region};
use crate::math::bits_for;

/// GIF allows no smaller code size, even for two colours.
const LEAST_COLOR_BITS: u32 = 2;

/// A frame of up to this many bytes has too few codes for the kind of [`Clearing`] to matter.
const NEVER_FORCED_TO_CLEAR: usize = 8192;

/// What `--optimize` tries besides [`LeastGap::Usual`].
const OTHER_GAPS: [LeastGap; 3] = [LeastGap::Cells(1), LeastGap::Half, LeastGap::Double];

/// Makes the packets of a [`GifContainer`](super::GifContainer).
pub struct GifCompressor {
    transparency: Transparency,
    optimize: bool,
    coder: Coder,
    finder: RunFinder,
}

impl GifCompressor {
    pub fn new(settings: &EncodeSettings) -> Self {
        let color_bits = bits_for(color_table(settings).len()).max(LEAST_COLOR_BITS);
        Self {
            transparency: Transparency::of(settings),
            optimize: settings.optimize,
            coder: Coder::new(color_bits),
            finder: RunFinder::new(crate::simd::level()),
        }
    }

    fn region_to_redraw(&self, previous: Option<&LayeredFrame>, frame: &LayeredFrame) -> Region {
        // With real transparency the previous frame has been wiped, so all that shows is redrawn.
        if let Transparency::Real(index) = self.transparency
            && previous.is_some()
        {
            return frame.bounds_without(index).unwrap_or(Region::CORNER);
        }
        frame.region_to_redraw(previous)
    }

    /// How unchanged pixels are left out, if they can be.
    fn usual_delta<'a>(&self, previous: Option<&'a LayeredFrame>) -> Option<Delta<'a>> {
        let Transparency::Unchanged(transparent) = self.transparency else {
            return None;
        };
        Some(Delta {
            previous: previous?,
            transparent,
            least_gap: LeastGap::Usual,
        })
    }

    fn compress_greedily(
        &mut self,
        frame: &LayeredFrame,
        region: &Region,
        delta: Option<Delta<'_>>,
        clearing: Clearing,
    ) -> Vec<u8> {
        let mut parser = GreedyParser::new(&mut self.coder, clearing);
        self.finder
            .find(frame, region, delta, |runs| parser.take(runs));
        parser.finish()
    }

    /// Tries several uses of transparency, then flexible parsing on the best of them.
    fn compress_hard(
        &mut self,
        frame: &LayeredFrame,
        region: &Region,
        usual: Option<Delta<'_>>,
    ) -> Vec<u8> {
        // Starting from the default's bytes means that optimising never makes a frame larger.
        let mut best = self.compress_greedily(frame, region, usual, Clearing::Portable);
        let mut best_delta = usual;

        let mut deltas = Vec::new();
        if best.len() > NEVER_FORCED_TO_CLEAR {
            deltas.push(usual);
        }
        if let Some(usual) = usual {
            for least_gap in OTHER_GAPS {
                deltas.push(Some(Delta { least_gap, ..usual }));
            }
            deltas.push(None);
        }

        for delta in deltas {
            let bytes = self.compress_greedily(frame, region, delta, Clearing::WhenStale);
            if bytes.len() < best.len() {
                best = bytes;
                best_delta = delta;
            }
        }

        let mut runs = RunList::default();
        self.finder
            .find(frame, region, best_delta, |more| runs.extend(more));
        for gain in runs.promising_gains() {
            let bytes = flexible::parse(&mut self.coder, &runs, gain);
            if bytes.len() < best.len() {
                best = bytes;
            }
        }
        best
    }
}

impl Compressor for GifCompressor {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        let region = self.region_to_redraw(previous, frame);
        let delta = self.usual_delta(previous);

        let bytes = if self.optimize {
            self.compress_hard(frame, &region, delta)
        } else {
            self.compress_greedily(frame, &region, delta, Clearing::Portable)
        };
        Ok(Packet::new(region, bytes))
    }
}
