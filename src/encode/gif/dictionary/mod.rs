//! The LZW dictionary, and the list of codes that it gives rise to.
//!
//! Every string is a stem, which is empty or ends in another colour, followed by a run of one
//! colour. Strings that differ only in the length of that run form a chain. A chain's codes are
//! stored side by side, so a run of any length is matched in one look-up, not one for each pixel.

mod quick;

use super::packing;

/// GIF's codes have at most 12 bits.
const MAX_CODES: usize = 4096;

/// The clear code and the end code, which come straight after the colours.
const CONTROL_CODES: usize = 2;

/// The size of stb_image's table. It adds an entry for every code but the first after a clear
/// code, even when the dictionary is full, and gives up when the table overflows.
const STB_TABLE_SIZE: usize = 8192;

/// Room in `links` for a new chain. It moves to twice the room whenever it fills up, so every chain
/// starts at a multiple of this.
const FIRST_ROOM: usize = 16;

/// A full dictionary is reviewed each time this many codes have been written.
const REVIEW_INTERVAL: usize = 1024;

/// A full dictionary is stale once a code covers this many times fewer runs, or pixels, than it
/// did while the dictionary was filling.
const STALE_RUNS_FACTOR: usize = 2;
const STALE_PIXELS_FACTOR: usize = 4;

/// When a full dictionary is cleared. GIF itself allows it to be kept for ever.
#[derive(Clone, Copy)]
pub enum Clearing {
    /// When it is stale, and in any case before stb_image would give up.
    Portable,
    /// Only when it is stale, which makes large frames smaller.
    WhenStale,
}

/// How much of the input has been read.
#[derive(Clone, Copy, Default)]
pub struct Consumed {
    pub runs: usize,
    pub pixels: usize,
}

/// The strings made of one stem and 1 to `known` pixels of one colour.
#[derive(Clone, Copy, Default)]
pub struct Chain(u32);

impl Chain {
    /// Its room in `links` begins at `start`. That first place stays empty, for the length 0.
    #[inline(always)]
    fn new(start: u16, known: u16) -> Self {
        // One word is loaded and stored faster than two fields.
        Self(u32::from(known) << 16 | u32::from(start))
    }

    /// How many strings it has.
    #[inline(always)]
    pub fn known(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// Where in `links` the code for `length` pixels is.
    #[inline(always)]
    fn link(self, length: u16) -> u16 {
        (self.0 as u16).wrapping_add(length)
    }

    #[inline(always)]
    fn last_link(self) -> u16 {
        self.link(self.known())
    }

    /// With one more string.
    #[inline(always)]
    fn longer(self) -> Self {
        Self(self.0 + (1 << 16))
    }
}

/// Holds the dictionary and the codes of one frame. A parser chooses the strings.
pub struct Coder {
    color_bits: u32,
    /// A chain for each colour and each stem's code. The clear code stands for the empty stem.
    chains: Vec<Chain>,
    /// The codes of all chains. Fewer than 4096 codes take at most [`FIRST_ROOM`] places each, so
    /// 16 bits index it, and its last place is never used.
    links: Box<[u16; 1 << 16]>,
    links_used: usize,
    /// The slot of each code's chain, so that clearing need not touch the others.
    slots: Box<[u32; MAX_CODES]>,
    /// The code that the next new string will get.
    next_code: usize,

    /// The frame's codes so far, and then room for all up to the next review.
    codes: Vec<u16>,
    code_count: usize,
    clearing: Clearing,
    /// The count of codes at which [`Self::review`] is next due.
    review_at: usize,
    /// The count of codes at which the dictionary must be cleared.
    clear_at: usize,
    /// What had been read at the last clear or review.
    last_review: Consumed,
    /// What was read while the dictionary filled, once it is full.
    while_filling: Option<Consumed>,
}

impl Coder {
    /// A coder for palette indexes of this many bits.
    pub fn new(color_bits: u32) -> Self {
        Self {
            color_bits,
            chains: vec![Chain::default(); MAX_CODES << color_bits],
            links: Box::new([0; 1 << 16]),
            links_used: 0,
            slots: Box::new([0; MAX_CODES]),
            next_code: 0,
            codes: Vec::new(),
            code_count: 0,
            clearing: Clearing::Portable,
            review_at: 0,
            clear_at: 0,
            last_review: Consumed::default(),
            while_filling: None,
        }
    }

    /// The code that stands for the empty string. In the file, it is the clear code.
    #[inline(always)]
    pub fn root(&self) -> u16 {
        1 << self.color_bits
    }

    /// Whether every code has been given out.
    pub fn is_full(&self) -> bool {
        self.next_code == MAX_CODES
    }

    /// Where the chain for this stem and colour is kept.
    #[inline(always)]
    pub fn slot(stem: u16, color: u8) -> usize {
        usize::from(color) * MAX_CODES + usize::from(stem)
    }

    #[inline(always)]
    pub fn chain(&self, slot: usize) -> Chain {
        self.chains[slot]
    }

    /// The code for `length` pixels along the chain. For a length of 0 it is meaningless.
    #[inline(always)]
    pub fn code(&self, chain: Chain, length: u16) -> u16 {
        self.links[usize::from(chain.link(length))]
    }

    /// Begins a frame.
    pub fn start(&mut self, clearing: Clearing) {
        self.clearing = clearing;
        self.code_count = 0;
        self.clear(Consumed::default());
    }

    /// Writes a clear code, and leaves only the single pixels in the dictionary.
    fn clear(&mut self, consumed: Consumed) {
        let root = self.root();
        self.push(root);

        for &slot in &self.slots[..self.next_code] {
            self.chains[slot as usize] = Chain::default();
        }
        self.links_used = 0;
        self.next_code = 0;

        for color in 0..root {
            self.lengthen(Self::slot(root, color as u8));
        }
        self.next_code += CONTROL_CODES;

        // The first review comes when the dictionary is full.
        self.review_after(MAX_CODES - self.next_code);
        self.clear_at = match self.clearing {
            Clearing::Portable => self.code_count + 1 + (STB_TABLE_SIZE - self.next_code),
            Clearing::WhenStale => usize::MAX,
        };
        self.last_review = consumed;
        self.while_filling = None;
    }

    /// Gives the next code to the string one pixel past the end of a chain.
    #[inline]
    fn lengthen(&mut self, slot: usize) {
        let chain = self.chains[slot];
        let known = chain.known();
        let places_used = usize::from(known) + 1;
        let mut start = usize::from(chain.link(0));

        if known == 0 {
            start = self.links_used;
            self.links_used += FIRST_ROOM;
        } else if places_used >= FIRST_ROOM && places_used.is_power_of_two() {
            // The chain has filled its room.
            self.links
                .copy_within(start..start + places_used, self.links_used);
            start = self.links_used;
            self.links_used += 2 * places_used;
        }

        self.links[start + places_used] = self.next_code as u16;
        self.chains[slot] = Chain::new(start as u16, known + 1);
        self.slots[self.next_code] = slot as u32;
        self.next_code += 1;
    }

    #[inline(always)]
    fn push(&mut self, code: u16) {
        match self.codes.get_mut(self.code_count) {
            Some(place) => *place = code,
            None => self.codes.push(code),
        }
        self.code_count += 1;
    }

    /// Sets the next review for when this many more codes have been written.
    fn review_after(&mut self, codes: usize) {
        self.review_at = self.code_count + codes;
        if self.codes.len() < self.review_at {
            self.codes.resize(self.review_at, 0);
        }
    }

    /// Writes a code that is not the frame's last.
    ///
    /// `outgrown` is the slot of the chain that the next pixel runs off the end of. If there is
    /// none, the decoder spends a new code on a string that it has already.
    #[inline(always)]
    pub fn emit(&mut self, code: u16, outgrown: Option<usize>, consumed: Consumed) {
        self.push(code);

        if !self.is_full() {
            match outgrown {
                Some(slot) => self.lengthen(slot),
                None => self.next_code += 1,
            }
        }

        if self.code_count == self.review_at {
            self.review(consumed);
        }
    }

    /// Decides whether to clear a full dictionary.
    ///
    /// It is kept as long as it may be, since one part of a soup is much like another. It goes
    /// stale where the picture turns into something else.
    #[cold]
    fn review(&mut self, consumed: Consumed) {
        if self.code_count == self.clear_at {
            self.clear(consumed);
            return;
        }

        let recent = Consumed {
            runs: consumed.runs - self.last_review.runs,
            pixels: consumed.pixels - self.last_review.pixels,
        };
        self.last_review = consumed;
        self.review_after(REVIEW_INTERVAL.min(self.clear_at - self.code_count));

        let Some(while_filling) = self.while_filling else {
            self.while_filling = Some(recent);
            return;
        };
        if is_stale(recent, while_filling) {
            self.clear(consumed);
        }
    }

    /// Writes the last code, and returns the frame's data with its minimum code size in front.
    pub fn finish(&mut self, code: u16) -> Vec<u8> {
        let end_code = self.root() + 1;
        self.push(code);
        self.push(end_code);

        packing::pack(&self.codes[..self.code_count], self.color_bits)
    }
}

/// Whether the codes since the last review covered far less than those that filled the dictionary.
fn is_stale(recent: Consumed, while_filling: Consumed) -> bool {
    // Filling took about this many review intervals.
    const INTERVALS: usize = MAX_CODES / REVIEW_INTERVAL;

    let few_runs = recent.runs * INTERVALS * STALE_RUNS_FACTOR < while_filling.runs;
    let few_pixels = recent.pixels * INTERVALS * STALE_PIXELS_FACTOR < while_filling.pixels;
    few_runs || few_pixels
}
