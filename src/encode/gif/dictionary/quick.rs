//! Greedy LZW for the ordinary runs, with no branch that depends on the picture.
//!
//! Whether a run ends the current string is close to a coin toss, and a wrong guess costs the
//! processor more than the work does. So both outcomes are worked out for every run, and one is
//! selected. The codes are those that [`Coder::emit`] would be given.
//!
//! A run is *ordinary* unless it takes several codes, moves a chain or brings on a review.

use std::hint::select_unpredictable;

use super::super::runs::Run;
use super::{Chain, Coder, Consumed, FIRST_ROOM, MAX_CODES};

/// A place in `links` that no chain reaches. A run that adds no string writes there instead.
const SPARE_LINK: u16 = u16::MAX;

// Or the spare link would look like a chain that is out of room, and end the quick loop.
const _: () = assert!(!(SPARE_LINK as usize).is_multiple_of(FIRST_ROOM));

impl Coder {
    /// Extends the string `stem` by runs, up to the first that is not ordinary. Returns what it read.
    #[inline(always)]
    pub fn take_ordinary_runs(&mut self, runs: &[Run], stem: &mut u16) -> Consumed {
        if self.is_full() {
            self.take::<false>(runs, stem)
        } else {
            self.take::<true>(runs, stem)
        }
    }

    /// `GROWS` says whether each code adds a string. It changes only at a review.
    #[inline(never)]
    fn take<const GROWS: bool>(&mut self, runs: &[Run], latest_stem: &mut u16) -> Consumed {
        // Local copies stay in registers. Each `% MAX_CODES` changes nothing, but spares a bounds check.
        let root = usize::from(self.root()) % MAX_CODES;
        let (chains, _) = self.chains.as_chunks_mut::<MAX_CODES>();
        let links = &mut *self.links;
        let slots = &mut *self.slots;
        let codes = &mut self.codes[self.code_count..self.review_at - 1];
        let mut links_used = self.links_used as u16;
        let mut stem = *latest_stem;
        let mut written = 0;
        let mut consumed = Consumed::default();

        for run in runs {
            let chains_of_color = &mut chains[usize::from(run.color)];
            let place = usize::from(stem) % MAX_CODES;
            let chain = chains_of_color[place];
            let fresh = chains_of_color[root];
            let known = chain.known();

            let takes_several_codes = run.length > u32::from(known) + u32::from(fresh.known());
            if takes_several_codes || written == codes.len() {
                break;
            }
            let length = run.length as u16;
            let ends_string = length > known;

            if GROWS {
                let is_new = known == 0;
                let grown = select_unpredictable(is_new, Chain::new(links_used, 0), chain).longer();
                let new_link = select_unpredictable(ends_string, grown.last_link(), SPARE_LINK);
                let may_be_out_of_room = usize::from(new_link) % FIRST_ROOM == 0;
                if may_be_out_of_room {
                    break;
                }

                let code = self.next_code + written;
                links[usize::from(new_link)] = code as u16;
                slots[code % MAX_CODES] = Self::slot(stem, run.color) as u32;
                chains_of_color[place] = select_unpredictable(ends_string, grown, chain);
                links_used += u16::from(is_new) * FIRST_ROOM as u16;
            }

            // If the string goes on, its code is not counted, and the next takes its place.
            let chain_end = links[usize::from(chain.last_link())];
            codes[written] = select_unpredictable(known == 0, stem, chain_end);
            written += usize::from(ends_string);

            // What is left of the run after the end of the chain begins the next string.
            let if_ended = fresh.link(length).wrapping_sub(known);
            let link = select_unpredictable(ends_string, if_ended, chain.link(length));
            stem = links[usize::from(link)];

            consumed.runs += 1;
            consumed.pixels += run.length as usize;
        }

        if GROWS {
            self.next_code += written;
            self.links_used = usize::from(links_used);
        }
        self.code_count += written;
        *latest_stem = stem;
        consumed
    }
}
