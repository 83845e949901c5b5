//! Huffman codes, in the canonical form that both formats use.

use super::alphabet::{CodeSymbol, LITERALS};
use super::bits::{BitWriter, MAX_WRITE_BITS};

/// The longest code that either format allows.
pub const MAX_CODE_BITS: u8 = 15;
const LONGEST_CODE: usize = MAX_CODE_BITS as usize;

/// A string of bits for each symbol of an alphabet.
pub struct HuffmanCode {
    /// 0 for a symbol that is not used.
    lengths: Vec<u8>,
    /// With the first bit lowest, as they are written.
    codes: Vec<u16>,
}

impl HuffmanCode {
    /// The best code for symbols that occur this often, with none longer than `max_length` bits.
    ///
    /// A lone symbol takes no bits. WebP allows that, and deflate does not.
    pub fn new(counts: &[u32], max_length: u8) -> Self {
        let mut leaves = Vec::with_capacity(counts.len());
        for (symbol, &count) in counts.iter().enumerate() {
            if count > 0 {
                leaves.push((count, symbol));
            }
        }
        leaves.sort_unstable();

        let mut weights: Vec<u32> = leaves.iter().map(|&(count, _)| count).collect();
        let mut depths = leaf_depths(&weights);

        // Raising the rarest symbols flattens the tree.
        let mut least_weight = 1;
        while depths.iter().any(|&depth| depth > max_length) {
            least_weight *= 2;
            for weight in &mut weights {
                *weight = least_weight.max(*weight);
            }
            depths = leaf_depths(&weights);
        }

        let mut lengths = vec![0; counts.len()];
        for (&(_, symbol), depth) in leaves.iter().zip(depths) {
            lengths[symbol] = depth;
        }
        Self::of_lengths(lengths)
    }

    /// The same, but with two symbols at least, so that every string of bits means something.
    pub fn complete(counts: &[u32], max_length: u8) -> Self {
        let mut counts = counts.to_vec();
        let mut used = counts.iter().filter(|&&count| count > 0).count();

        for count in &mut counts[..2] {
            if used < 2 && *count == 0 {
                *count = 1;
                used += 1;
            }
        }
        Self::new(&counts, max_length)
    }

    /// The code with these lengths: shorter codes come first, and equal ones in the order of their
    /// symbols.
    pub fn of_lengths(lengths: Vec<u8>) -> Self {
        let mut counts = [0_u32; LONGEST_CODE + 1];
        for &length in lengths.iter().filter(|&&length| length > 0) {
            counts[usize::from(length)] += 1;
        }

        let mut next_codes = [0; LONGEST_CODE + 1];
        for length in 1..=LONGEST_CODE {
            next_codes[length] = (next_codes[length - 1] + counts[length - 1]) << 1;
        }

        let mut codes = vec![0; lengths.len()];
        for (code, &length) in codes.iter_mut().zip(&lengths) {
            if length > 0 {
                let next_code = &mut next_codes[usize::from(length)];
                *code = (next_code.reverse_bits() >> (u32::BITS - u32::from(length))) as u16;
                *next_code += 1;
            }
        }
        Self { lengths, codes }
    }

    /// The bits of each symbol's code.
    pub fn lengths(&self) -> &[u8] {
        &self.lengths
    }

    /// The same, as far as the last symbol that is used.
    pub fn used_lengths(&self) -> &[u8] {
        let mut lengths = &self.lengths[..];
        while let [others @ .., 0] = lengths {
            lengths = others;
        }
        lengths
    }

    /// How many bits symbols take that occur this often.
    pub fn total_bits(&self, counts: &[u32]) -> u64 {
        let mut total = 0;
        for (&count, &length) in counts.iter().zip(&self.lengths) {
            total += u64::from(count) * u64::from(length);
        }
        total
    }

    /// Writes a symbol's code, and then its extra bits.
    #[inline(always)]
    pub fn write(&self, out: &mut BitWriter, symbol: CodeSymbol) {
        let index = usize::from(symbol.index);
        let length = u32::from(self.lengths[index]);

        let value = u64::from(self.codes[index]) | (u64::from(symbol.extra) << length);
        out.write(value, length + u32::from(symbol.extra_bits));
    }

    /// Writes the code of each byte. The alphabet must have a symbol for every byte.
    #[inline(always)]
    pub fn write_literals(&self, out: &mut BitWriter, bytes: &[u8]) {
        // Slices of a known length need no bounds checks.
        let codes = &self.codes[..LITERALS];
        let lengths = &self.lengths[..LITERALS];

        let mut value = 0;
        let mut bits = 0;
        for &byte in bytes {
            value |= u64::from(codes[usize::from(byte)]) << bits;
            bits += u32::from(lengths[usize::from(byte)]);

            if bits + LONGEST_CODE as u32 > MAX_WRITE_BITS {
                out.write(value, bits);
                value = 0;
                bits = 0;
            }
        }
        out.write(value, bits);
    }
}

/// The depth of each leaf in Huffman's tree. The weights must be in ascending order.
fn leaf_depths(leaves: &[u32]) -> Vec<u8> {
    let leaf_count = leaves.len();
    let node_count = (2 * leaf_count).saturating_sub(1);
    let mut weights = Vec::with_capacity(node_count);
    weights.extend(leaves.iter().copied().map(u64::from));
    let mut parents = vec![0; node_count];

    // Branches are made in ascending order too, so the lightest node heads one of the two lists.
    let mut next_leaf = 0;
    let mut next_branch = leaf_count;
    for branch in leaf_count..node_count {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = next_leaf < leaf_count
                && (next_branch == branch || weights[next_leaf] <= weights[next_branch]);
            let next = if takes_leaf {
                &mut next_leaf
            } else {
                &mut next_branch
            };
            weight += weights[*next];
            parents[*next] = branch;
            *next += 1;
        }
        weights.push(weight);
    }

    // The root is the last node, and every node comes before its parent.
    let mut depths = vec![0; node_count];
    for node in (0..node_count.saturating_sub(1)).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaf_count);
    depths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_of_rfc_1951_gets_its_codes() {
        let code = HuffmanCode::of_lengths(vec![3, 3, 3, 3, 3, 2, 4, 4]);

        // The standard's 010, 011, 100, 101, 110, 00, 1110 and 1111, first bit lowest.
        let expected = [0b010, 0b110, 0b001, 0b101, 0b011, 0b00, 0b0111, 0b1111];
        assert_eq!(code.codes, expected);
    }

    #[test]
    fn rarer_symbols_get_longer_codes() {
        let code = HuffmanCode::new(&[1, 0, 8, 2, 1, 4], 15);
        assert_eq!(code.lengths(), [4, 0, 1, 3, 4, 2]);
    }

    #[test]
    fn a_code_that_would_be_too_long_is_flattened_and_stays_complete() {
        let doubling: Vec<u32> = (0..19).map(|power| 1 << power).collect();

        for max_length in [7, 15] {
            let code = HuffmanCode::new(&doubling, max_length);
            assert!(code.lengths().iter().all(|&length| length <= max_length));

            let shares = code.lengths().iter().map(|length| 1 << (15 - length));
            assert_eq!(shares.sum::<u32>(), 1 << 15);
        }
    }
}
