//! Packing values into bytes, lowest bit first.

/// The most bits that one write may have. With those of an unfinished byte they fit in a `u64`.
pub const MAX_WRITE_BITS: u32 = 56;

/// A growing string of bits.
#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// The bits of the unfinished byte.
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// Appends a value that fits in `bits` bits, of which there are at most [`MAX_WRITE_BITS`].
    #[inline(always)]
    pub fn write(&mut self, value: u64, bits: u32) {
        let word = self.pending | (value << self.pending_bits);
        let word_bits = self.pending_bits + bits;
        let finished_bytes = word_bits / 8;

        // Storing the whole word is faster than storing only its finished bytes.
        let length = self.bytes.len() + finished_bytes as usize;
        self.bytes.extend_from_slice(&word.to_le_bytes());
        self.bytes.truncate(length);

        self.pending = word >> (finished_bytes * 8);
        self.pending_bits = word_bits % 8;
    }

    /// Makes room for this many more bits, so that the bytes need not grow by doubling.
    pub fn reserve(&mut self, bits: u64) {
        let spare_words = 2 * size_of::<u64>();
        self.bytes.reserve_exact(bits as usize / 8 + spare_words);
    }

    /// Appends one bit.
    pub fn write_flag(&mut self, flag: bool) {
        self.write(u64::from(flag), 1);
    }

    /// How many bits have been written.
    pub fn bit_count(&self) -> u64 {
        self.bytes.len() as u64 * 8 + u64::from(self.pending_bits)
    }

    /// The bytes, the last of them filled up with zeros.
    pub fn finish(mut self) -> Vec<u8> {
        if self.pending_bits > 0 {
            self.bytes.push(self.pending as u8);
        }
        self.bytes
    }
}
