//! Putting several pixels in a byte.

/// Where in a byte the leftmost of its pixels goes.
#[derive(Clone, Copy)]
pub enum BitOrder {
    HighestFirst,
    LowestFirst,
}

impl BitOrder {
    /// Packs pixels of `depth` bits, which is 1, 2, 4 or 8, into just enough bytes.
    pub fn pack(self, pixels: &[u8], depth: usize, bytes: &mut [u8]) {
        match depth {
            1 => self.pack_groups::<8>(pixels, bytes),
            2 => self.pack_groups::<4>(pixels, bytes),
            4 => self.pack_groups::<2>(pixels, bytes),
            _ => bytes.copy_from_slice(pixels),
        }
    }

    fn pack_groups<const PER_BYTE: usize>(self, pixels: &[u8], bytes: &mut [u8]) {
        // Multiplying by this moves each pixel of a group to its place in the group's last byte.
        let top_byte = 8 * (PER_BYTE - 1);
        let mut gather = 0;
        for pixel in 0..PER_BYTE {
            let place = match self {
                Self::HighestFirst => PER_BYTE - 1 - pixel,
                Self::LowestFirst => pixel,
            };
            gather |= 1_u64 << (top_byte - 8 * pixel + place * 8 / PER_BYTE);
        }

        let pack_group = |group: &[u8]| {
            let mut word = [0; 8];
            word[..group.len()].copy_from_slice(group);
            (u64::from_le_bytes(word).wrapping_mul(gather) >> top_byte) as u8
        };

        let (groups, rest) = pixels.as_chunks::<PER_BYTE>();
        for (byte, group) in bytes.iter_mut().zip(groups) {
            *byte = pack_group(group);
        }
        if !rest.is_empty() {
            bytes[groups.len()] = pack_group(rest);
        }
    }
}
