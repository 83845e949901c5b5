//! Reading bits and bins, step by step as sections 9.1 and 9.3 of the standard describe a decoder.

use crate::encode::h264::cabac_tables::{
    INTER_START, INTRA_START, LESSER_RANGE, STATE_AFTER_LESSER,
};

pub struct BinReader {
    bytes: Vec<u8>,
    /// In bits.
    pub position: usize,
    /// The state of each context, and its more probable bin.
    contexts: Vec<(usize, bool)>,
    range: usize,
    offset: usize,
    pub bins: usize,
}

impl BinReader {
    pub fn new(unit: &[u8]) -> Self {
        let mut bytes = Vec::new();
        for (place, &byte) in unit.iter().enumerate() {
            let follows_zeros = unit[..place].ends_with(&[0, 0]);
            assert!(!follows_zeros || byte >= 3, "a start code inside a unit");
            if !follows_zeros || byte != 3 {
                bytes.push(byte);
            }
        }

        Self {
            bytes,
            position: 0,
            contexts: Vec::new(),
            range: 0,
            offset: 0,
            bins: 0,
        }
    }

    pub fn bits(&mut self, count: usize) -> usize {
        let mut value = 0;
        for _ in 0..count {
            let bit = (self.bytes[self.position / 8] >> (7 - self.position % 8)) & 1;
            value = 2 * value + usize::from(bit);
            self.position += 1;
        }
        value
    }

    pub fn exp_golomb(&mut self) -> usize {
        let mut zeros = 0;
        while self.bits(1) == 0 {
            zeros += 1;
        }
        (1 << zeros) - 1 + self.bits(zeros)
    }

    pub fn set_contexts(&mut self, is_intra: bool, qp: i32) {
        for (m, n) in if is_intra { INTRA_START } else { INTER_START } {
            let state = (((i32::from(m) * qp) >> 4) + i32::from(n)).clamp(1, 126) as usize;
            self.contexts.push(if state <= 63 {
                (63 - state, false)
            } else {
                (state - 64, true)
            });
        }
    }

    /// Starts the arithmetic decoder at the next whole byte, after so many raw ones.
    pub fn start(&mut self, raw_bytes: usize) {
        self.position = self.position.next_multiple_of(8) + 8 * raw_bytes;
        self.range = 510;
        self.offset = self.bits(9);
    }

    fn renormalise(&mut self) {
        self.bins += 1;
        while self.range < 256 {
            self.range *= 2;
            self.offset = 2 * self.offset + self.bits(1);
        }
    }

    pub fn bin(&mut self, context: usize) -> bool {
        let (state, probable) = self.contexts[context];
        let lesser = usize::from(LESSER_RANGE[state][(self.range >> 6) & 3]);
        self.range -= lesser;

        let is_probable = self.offset < self.range;
        if is_probable {
            self.contexts[context].0 = (state + 1).min(62);
        } else {
            self.offset -= self.range;
            self.range = lesser;
            self.contexts[context] = (STATE_AFTER_LESSER[state].into(), probable != (state == 0));
        }
        self.renormalise();
        is_probable == probable
    }

    pub fn bypassed(&mut self) -> bool {
        self.bins += 1;
        self.offset = 2 * self.offset + self.bits(1);
        let bin = self.offset >= self.range;
        self.offset %= self.range;
        bin
    }

    pub fn terminates(&mut self) -> bool {
        self.range -= 2;
        if self.offset >= self.range {
            self.bins += 1;
            return true;
        }
        self.renormalise();
        false
    }

    /// The part of a number that is beyond what is counted out.
    pub fn suffix(&mut self, mut order: usize) -> usize {
        let mut value = 0;
        while self.bypassed() {
            value += 1 << order;
            order += 1;
        }
        for place in (0..order).rev() {
            value += usize::from(self.bypassed()) << place;
        }
        value
    }

    /// Whether only zeros are left.
    pub fn is_at_end(&mut self) -> bool {
        (self.position..8 * self.bytes.len()).all(|_| self.bits(1) == 0)
    }
}
