//! What the matcher needs to know of a format.

/// The symbols of the main alphabet that stand for bytes. Those for lengths come after them.
pub const LITERALS: usize = 256;

/// The sizes of the two alphabets, in whichever format has more symbols.
pub const MAIN_SYMBOLS: usize = 288;
pub const DISTANCE_SYMBOLS: usize = 40;

/// How a format numbers the lengths and distances of copies, which are in bytes.
pub trait Alphabet {
    const MIN_LENGTH: usize;
    const MAX_LENGTH: usize;
    const MAX_DISTANCE: usize;

    /// A symbol of the main alphabet, past the [`LITERALS`].
    fn length_symbol(&self, length: usize) -> CodeSymbol;

    /// A symbol of the alphabet of distances.
    fn distance_symbol(&self, distance: usize) -> CodeSymbol;
}

/// A number as it is stored: the symbol for a range of numbers, and then its place in that range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeSymbol {
    pub index: u16,
    pub extra_bits: u8,
    pub extra: u32,
}

impl CodeSymbol {
    /// A symbol that stands for one thing only.
    pub const fn plain(index: usize) -> Self {
        Self {
            index: index as u16,
            extra_bits: 0,
            extra: 0,
        }
    }

    /// The numbering of both formats. The first symbols stand for one number each. After those,
    /// the ranges double in size with every `2^precision` symbols.
    #[inline(always)]
    pub fn of_number(number: usize, precision: u32) -> Self {
        let number = number as u32;
        let extra_bits = (number | (1 << precision)).ilog2() - precision;

        Self {
            index: ((extra_bits << precision) + (number >> extra_bits)) as u16,
            extra_bits: extra_bits as u8,
            extra: number & ((1 << extra_bits) - 1),
        }
    }

    /// The same symbol in an alphabet that has `count` others before it.
    #[inline(always)]
    pub fn after(self, count: usize) -> Self {
        Self {
            index: self.index + count as u16,
            ..self
        }
    }
}
