//! The LZW dictionary, and the list of codes that it gives rise to.
//!
//! Every string is a shorter one that ends in another colour (or nothing), then a run. Strings
//! that differ only in the length of that run form a chain, stored side by side, so a run of any
//! length is matched in one look-up instead of one for each pixel.

const MAX_CODES: usize = 4096;

/// Room in `links` for a new chain. It moves to twice the room whenever it fills up.
const FIRST_ROOM: usize = 2;

/// A full dictionary is judged by each stretch of this many codes.
const WINDOW: usize = 1024;

/// How far the input has been read.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub runs: usize,
    pub pixels: usize,
}

/// The strings made of one stem and 1 to `known` pixels of one colour.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Chain {
    start: u16,
    pub known: u16,
}

pub struct Coder {
    color_bits: u32,
    /// A chain for each stem's code and each colour. The clear code stands for the empty stem.
    chains: Vec<Chain>,
    /// The codes of all chains. No code takes more than four places, so 16 bits index it.
    links: Box<[u16; 1 << 16]>,
    links_used: usize,
    /// The chains in use, so that clearing need not touch the others.
    begun: Vec<u32>,
    next_code: usize,
    codes: Vec<u16>,
    /// The number of codes at which [`Self::review`] is next due.
    review_at: usize,
    /// Progress at the last clear or review, and that made while the dictionary filled.
    mark: Progress,
    while_learning: Option<Progress>,
}

impl Coder {
    pub fn new(color_bits: u32) -> Self {
        Self {
            color_bits,
            chains: vec![Chain::default(); MAX_CODES << color_bits],
            links: Box::new([0; 1 << 16]),
            links_used: 0,
            begun: Vec::new(),
            next_code: 0,
            codes: Vec::new(),
            review_at: 0,
            mark: Progress::default(),
            while_learning: None,
        }
    }

    /// The code of the empty string.
    #[inline(always)]
    pub fn root(&self) -> u16 {
        1 << self.color_bits
    }

    pub fn is_full(&self) -> bool {
        self.next_code == MAX_CODES
    }

    #[inline(always)]
    pub fn slot(&self, stem: u16, color: u8) -> usize {
        usize::from(stem) << self.color_bits | usize::from(color)
    }

    #[inline(always)]
    pub fn chain(&self, slot: usize) -> Chain {
        self.chains[slot]
    }

    /// The code for `length` pixels along the chain. For a length of 0 it is meaningless.
    #[inline(always)]
    pub fn code(&self, chain: Chain, length: u16) -> u16 {
        self.links[usize::from(chain.start.wrapping_add(length).wrapping_sub(1))]
    }

    /// Begins a frame.
    pub fn start(&mut self) {
        self.codes.clear();
        self.clear(Progress::default());
    }

    fn clear(&mut self, progress: Progress) {
        self.codes.push(self.root());
        self.begun.drain(..).for_each(|slot| self.chains[slot as usize] = Chain::default());
        (self.links_used, self.next_code) = (0, 0);
        (0..self.root()).for_each(|color| self.lengthen(self.slot(self.root(), color as u8)));
        self.next_code += 2;
        self.review_at = self.codes.len() + MAX_CODES - self.next_code;
        (self.mark, self.while_learning) = (progress, None);
    }

    /// Gives the next code to the string one pixel past the end of a chain.
    #[inline]
    fn lengthen(&mut self, slot: usize) {
        let Chain { start, known } = self.chains[slot];
        let (mut start, known) = (usize::from(start), usize::from(known));
        if known == 0 {
            self.begun.push(slot as u32);
            (start, self.links_used) = (self.links_used, self.links_used + FIRST_ROOM);
        } else if known >= FIRST_ROOM && known.is_power_of_two() {
            self.links.copy_within(start..start + known, self.links_used);
            (start, self.links_used) = (self.links_used, self.links_used + 2 * known);
        }
        self.links[start + known] = self.next_code as u16;
        self.chains[slot] = Chain { start: start as u16, known: known as u16 + 1 };
        self.next_code += 1;
    }

    /// Writes a code that is not the last. `outgrown` is the chain that the next pixel runs off the
    /// end of, if it does; if not, the decoder spends a code on a string that it has already.
    #[inline(always)]
    pub fn emit(&mut self, code: u16, outgrown: Option<usize>, progress: Progress) {
        self.codes.push(code);
        if !self.is_full() {
            match outgrown {
                Some(slot) => self.lengthen(slot),
                None => self.next_code += 1,
            }
        }
        if self.codes.len() == self.review_at {
            self.review(progress);
        }
    }

    /// A full dictionary is kept, since one part of a soup is much like another. It is cleared only
    /// where the picture turns into something else, and codes cover far less than they used to.
    #[cold]
    fn review(&mut self, progress: Progress) {
        let lately =
            Progress { runs: progress.runs - self.mark.runs, pixels: progress.pixels - self.mark.pixels };
        (self.mark, self.review_at) = (progress, self.codes.len() + WINDOW);
        let Some(learning) = self.while_learning else {
            self.while_learning = Some(lately);
            return;
        };
        let windows = MAX_CODES / WINDOW;
        if lately.runs * windows * 2 < learning.runs || lately.pixels * windows * 4 < learning.pixels {
            self.clear(progress);
        }
    }

    /// Writes the last code, and returns the frame's data with its code size in front.
    pub fn finish(&mut self, code: u16) -> Vec<u8> {
        let root = self.root();
        self.codes.extend([code, root + 1]);
        let mut bytes = vec![0; 1 + self.codes.len() * 3 / 2 + 8];
        bytes[0] = self.color_bits as u8;
        let (mut length, mut pending, mut pending_bits) = (1, 0u64, 0);
        // The highest code that the decoder could be sent next, which sets the width.
        let mut highest = root + 1;
        for codes in self.codes.chunks(4) {
            for &code in codes {
                pending |= u64::from(code) << pending_bits;
                pending_bits += u16::BITS - highest.leading_zeros();
                highest = if code == root { root + 1 } else { (highest + 1).min(MAX_CODES as u16 - 1) };
            }
            bytes[length..length + 8].copy_from_slice(&pending.to_le_bytes());
            length += pending_bits as usize / 8;
            (pending, pending_bits) = (pending >> (pending_bits & !7), pending_bits % 8);
        }
        bytes.truncate(length + usize::from(pending_bits > 0));
        bytes
    }
}
