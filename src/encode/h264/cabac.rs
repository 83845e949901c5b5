//! CABAC, the arithmetic coder of H.264.
//!
//! It takes *bins*, which are yes or no. Each is coded in a *context*, which learns how likely a yes is.

use super::cabac_tables::{CONTEXTS, INTER_START, INTRA_START, LESSER_RANGE, STATE_AFTER_LESSER};

/// The range is kept at this many bits.
const RANGE_BITS: u32 = 9;
const WHOLE_RANGE: u32 = 510;

/// The standard allows a picture this many bins for each macroblock. Beyond those it must have three
/// bits for every four bins, since a decoder's speed is reckoned in bits.
const FREE_BINS_PER_MACROBLOCK: usize = 96;

/// The fewest bits that may hold so many bins of so many macroblocks.
pub fn least_bits_for(bins: usize, macroblocks: usize) -> usize {
    let counted = bins.saturating_sub(FREE_BINS_PER_MACROBLOCK * macroblocks);
    (3 * counted).div_ceil(4)
}

/// Bits leave the coder so many at a time.
const WORD_BITS: u32 = 32;

/// A context is twice the standard's state, plus its more probable bin. This has the one that follows
/// each, after either bin.
const NEXT_CONTEXT: [[u8; 2]; 128] = {
    const SUREST_STATE: usize = 62;

    let mut table = [[0; 2]; 128];
    let mut context = 0;
    while context < table.len() {
        let state = context / 2;
        let probable = context % 2;

        let surer = if state < SUREST_STATE {
            state + 1
        } else {
            state
        };
        table[context][probable] = (2 * surer + probable) as u8;

        // At even odds, a surprise makes the other bin the probable one.
        let then_probable = if state == 0 { 1 - probable } else { probable };
        table[context][1 - probable] = 2 * STATE_AFTER_LESSER[state] + then_probable as u8;
        context += 1;
    }
    table
};

/// All of the coder but its output.
#[derive(Clone, Copy)]
struct CoderState {
    contexts: [u8; CONTEXTS],
    /// The start of the interval, less the bits that have left as words.
    low: u64,
    range: u32,
    /// The bits of `low` beyond those of the range.
    waiting_bits: u32,
    bins: usize,
}

/// A point that the coder can go back to.
pub struct Bookmark {
    state: CoderState,
    words: usize,
}

/// Codes the data of one slice.
pub struct Cabac {
    state: CoderState,
    /// A word may have a carry above its bits, which goes into the word before it at the end.
    words: Vec<u64>,
    bytes: Vec<u8>,
}

impl Cabac {
    /// A coder whose output follows the `header`.
    pub fn new(header: Vec<u8>, is_intra: bool, qp: u8) -> Self {
        let starts = if is_intra { &INTRA_START } else { &INTER_START };
        let contexts = starts.map(|(slope, offset)| {
            let sloped = (i32::from(slope) * i32::from(qp)) >> 4;
            let odds = (sloped + i32::from(offset)).clamp(1, 126) as u8;
            if odds < 64 {
                2 * (63 - odds)
            } else {
                2 * (odds - 64) + 1
            }
        });

        Self {
            state: CoderState {
                contexts,
                low: 0,
                range: WHOLE_RANGE,
                waiting_bits: 0,
                bins: 0,
            },
            words: Vec::new(),
            bytes: header,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, context_number: usize, bin: bool) {
        let state = &mut self.state;
        let context = usize::from(state.contexts[context_number] % 128);
        state.contexts[context_number] = NEXT_CONTEXT[context][usize::from(bin)];

        let quarter = (state.range >> 6) as usize % 4;
        let lesser = u32::from(LESSER_RANGE[context / 2][quarter]);
        let greater = state.range - lesser;

        // Which bin comes cannot be foreseen, so a branch would be slow.
        let is_probable = usize::from(bin) == context % 2;
        state.low += u64::from(std::hint::select_unpredictable(is_probable, 0, greater));
        state.range = std::hint::select_unpredictable(is_probable, greater, lesser);
        self.end_bin();
    }

    /// Codes up to 16 bins that are as likely yes as no, the highest first.
    #[inline(always)]
    pub fn put_bypassed(&mut self, bins: u32, count: u32) {
        let state = &mut self.state;
        state.low = (state.low << count) + u64::from(state.range * bins);
        state.waiting_bits += count;
        state.bins += count as usize;
        self.move_word_out();
    }

    /// A number in the Exp-Golomb code of this order.
    pub fn put_exp_golomb(&mut self, number: u32, order: u32) {
        let shifted = number + (1 << order);
        let length = shifted.ilog2();
        let ones = length - order;

        self.put_bypassed(((1 << ones) - 1) << 1, ones + 1);
        self.put_bypassed(shifted - (1 << length), length);
    }

    /// The standard's terminate bin as 0: the code goes on, at a place where it could end.
    #[inline]
    pub fn go_on(&mut self) {
        self.state.range -= 2;
        self.end_bin();
    }

    /// The terminate bin as 1. It ends the code, adds `raw` bytes, and starts it again with the same contexts.
    pub fn interrupt(&mut self, raw: &[u8]) {
        let state = &mut self.state;
        state.bins += 1;

        // The last bit is a 1, and zeros fill its byte.
        let last = (state.low + u64::from(state.range - 2)) | 1;
        let last_bits = state.waiting_bits + RANGE_BITS;
        let last_bytes = last_bits.div_ceil(8) as usize;
        let aligned = last << (8 * last_bytes as u32 - last_bits);

        let mut carry = last >> last_bits;
        for word in self.words.iter_mut().rev() {
            *word += carry;
            carry = *word >> WORD_BITS;
        }
        for word in self.words.drain(..) {
            self.bytes.extend((word as u32).to_be_bytes());
        }
        self.bytes.extend(&aligned.to_be_bytes()[8 - last_bytes..]);
        self.bytes.extend(raw);

        state.low = 0;
        state.range = WHOLE_RANGE;
        state.waiting_bits = 0;
    }

    /// Ends the code. Returns the bytes, and how many bins they hold.
    pub fn finish(mut self) -> (Vec<u8>, usize) {
        self.interrupt(&[]);
        (self.bytes, self.state.bins)
    }

    /// It is of no use after an interruption.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            state: self.state,
            words: self.words.len(),
        }
    }

    pub fn bits_since(&self, bookmark: &Bookmark) -> usize {
        let words = self.words.len() - bookmark.words;
        words * WORD_BITS as usize + self.state.waiting_bits as usize
            - bookmark.state.waiting_bits as usize
    }

    pub fn bins_since(&self, bookmark: &Bookmark) -> usize {
        self.state.bins - bookmark.state.bins
    }

    pub fn go_back_to(&mut self, bookmark: &Bookmark) {
        self.state = bookmark.state;
        self.words.truncate(bookmark.words);
    }

    /// Doubles the interval until the range has all its bits again.
    #[inline(always)]
    fn end_bin(&mut self) {
        let state = &mut self.state;
        let shift = state.range.leading_zeros() - (u32::BITS - RANGE_BITS);
        state.range <<= shift;
        state.low <<= shift;
        state.waiting_bits += shift;
        state.bins += 1;
        self.move_word_out();
    }

    #[inline(always)]
    fn move_word_out(&mut self) {
        let state = &mut self.state;
        if state.waiting_bits >= WORD_BITS {
            state.waiting_bits -= WORD_BITS;
            let kept_bits = state.waiting_bits + RANGE_BITS;
            let word = state.low >> kept_bits;
            state.low &= (1 << kept_bits) - 1;
            self.words.push(word);
        }
    }
}
