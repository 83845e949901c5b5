//! Packing LZW codes into bytes, lowest bit first, each as wide as the decoder expects it.

const MAX_WIDTH: u32 = 12;
const WORD_BYTES: usize = size_of::<u64>();

/// Four of the widest codes and the bits of an unfinished byte fit in a `u64`.
const CODES_PER_WORD: usize = 4;

/// A frame's data: its minimum code size, and then the codes.
pub fn pack(codes: &[u16], color_bits: u32) -> Vec<u8> {
    let clear_code = 1 << color_bits;
    let end_code = clear_code + 1;

    let mut writer = CodeWriter::with_room_for(codes.len() + 1);
    writer.write(&[color_bits as u16], u8::BITS);

    for mut remaining in codes.split_inclusive(|&code| code == clear_code) {
        // The highest code that the decoder could be sent sets the width. It grows by one with
        // each code, until the dictionary is full.
        let mut highest = usize::from(end_code);

        for width in color_bits + 1..MAX_WIDTH {
            let count = remaining.len().min((1 << width) - highest);
            writer.write(&remaining[..count], width);
            remaining = &remaining[count..];
            highest = 1 << width;
        }
        writer.write(remaining, MAX_WIDTH);
    }
    writer.finish()
}

/// Appends codes to a buffer that has room for all of them, and a word to spare.
struct CodeWriter {
    bytes: Vec<u8>,
    /// How many of them are finished.
    length: usize,
    /// The bits of the unfinished byte.
    pending: u64,
    pending_bits: u32,
}

impl CodeWriter {
    fn with_room_for(codes: usize) -> Self {
        let most_bytes = codes * MAX_WIDTH as usize / 8;
        Self {
            bytes: vec![0; most_bytes + WORD_BYTES],
            length: 0,
            pending: 0,
            pending_bits: 0,
        }
    }

    fn write(&mut self, codes: &[u16], width: u32) {
        let (groups, rest) = codes.as_chunks::<CODES_PER_WORD>();
        for group in groups {
            self.write_group(group, width);
        }
        self.write_group(rest, width);
    }

    #[inline(always)]
    fn write_group(&mut self, codes: &[u16], width: u32) {
        for &code in codes {
            self.pending |= u64::from(code) << self.pending_bits;
            self.pending_bits += width;
        }

        // Storing the whole word is faster than storing only its finished bytes.
        let word = &mut self.bytes[self.length..self.length + WORD_BYTES];
        word.copy_from_slice(&self.pending.to_le_bytes());

        let finished_bytes = self.pending_bits / 8;
        self.length += finished_bytes as usize;
        self.pending >>= finished_bytes * 8;
        self.pending_bits %= 8;
    }

    fn finish(mut self) -> Vec<u8> {
        if self.pending_bits > 0 {
            self.length += 1;
        }
        self.bytes.truncate(self.length);
        self.bytes
    }
}
