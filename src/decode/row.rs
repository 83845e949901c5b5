//! One row of pixels, held as plain RGBA or packed as indexes into its own palette.

use std::borrow::Cow;

use crate::frame::Rgba;
use crate::math::bits_for;

/// The most colours that a packed row can have.
const MAX_COLORS: usize = 256;

/// The size of the small hash tables that remember recent colours.
pub const COLOR_SLOTS: usize = 256;

/// Where a colour goes in a table of [`COLOR_SLOTS`] entries.
#[inline]
pub fn color_slot(color: Rgba) -> usize {
    const GOLDEN_RATIO: u32 = 0x9e37_79b1;
    (u32::from_le_bytes(color).wrapping_mul(GOLDEN_RATIO) >> 24) as usize
}

/// A row as an image holds it. Rows with the same pixels are equal, however they are held.
pub enum ImageRow {
    Plain(Vec<Rgba>),
    Packed(PackedRow),
}

/// A row in 1, 2, 4 or 8 bits a pixel.
///
/// The palette is in order of first use. So two rows have the same shapes, whatever their colours,
/// exactly when their `indexes` and `bits` are equal.
#[derive(PartialEq, Eq)]
pub struct PackedRow {
    pub palette: Vec<Rgba>,
    bits: usize,
    width: usize,
    /// As in PNG, the leftmost pixel is in the highest bits of a byte.
    indexes: Vec<u8>,
}

impl ImageRow {
    pub fn pixels(&self) -> Cow<'_, [Rgba]> {
        match self {
            Self::Plain(pixels) => Cow::Borrowed(pixels),
            Self::Packed(row) => {
                let mut palette = [[0; 4]; MAX_COLORS];
                palette[..row.palette.len()].copy_from_slice(&row.palette);

                let mut pixels = vec![[0; 4]; row.width];
                unpack(&row.indexes, row.bits, &palette, &mut pixels);
                Cow::Owned(pixels)
            }
        }
    }

    /// The bytes that it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Plain(pixels) => size_of_val(pixels.as_slice()),
            Self::Packed(row) => size_of_val(row.palette.as_slice()) + row.indexes.len(),
        }
    }
}

impl PartialEq for ImageRow {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Packed(ours), Self::Packed(theirs)) => ours == theirs,
            _ => self.pixels() == other.pixels(),
        }
    }
}

impl PackedRow {
    /// None if the row has too many colours.
    pub fn new(pixels: &[Rgba]) -> Option<Self> {
        let first = *pixels.first()?;
        let mut palette = vec![first];
        let mut indexes = vec![0; pixels.len()];

        // Nearly every pixel is found in this table, which spares a search of the palette.
        let mut recent = [(first, 0); COLOR_SLOTS];
        for (index, &pixel) in indexes.iter_mut().zip(pixels) {
            let (color, color_index) = &mut recent[color_slot(pixel)];
            if *color != pixel {
                *color = pixel;
                *color_index = find_or_add(&mut palette, pixel)?;
            }
            *index = *color_index;
        }

        let bits = bits_for(palette.len()).next_power_of_two() as usize;
        let indexes = match bits {
            1 => pack::<8>(indexes),
            2 => pack::<4>(indexes),
            4 => pack::<2>(indexes),
            _ => indexes,
        };
        Some(Self {
            palette,
            bits,
            width: pixels.len(),
            indexes,
        })
    }

    /// Whether the two differ in nothing but their palettes.
    pub fn has_shapes_of(&self, other: &Self) -> bool {
        self.bits == other.bits && self.indexes == other.indexes
    }
}

#[cold]
fn find_or_add(palette: &mut Vec<Rgba>, color: Rgba) -> Option<u8> {
    if let Some(index) = palette.iter().position(|&known| known == color) {
        return Some(index as u8);
    }
    if palette.len() == MAX_COLORS {
        return None;
    }
    palette.push(color);
    Some((palette.len() - 1) as u8)
}

fn pack<const PER_BYTE: usize>(mut indexes: Vec<u8>) -> Vec<u8> {
    let bits = 8 / PER_BYTE;
    indexes.resize(indexes.len().next_multiple_of(PER_BYTE), 0);

    let (groups, _) = indexes.as_chunks::<PER_BYTE>();
    let to_byte = |group: &[u8; PER_BYTE]| group.iter().fold(0, |byte, index| byte << bits | index);
    groups.iter().map(to_byte).collect()
}

/// Fills `pixels` with the colours of indexes that take 1, 2, 4 or 8 bits each.
pub fn unpack(indexes: &[u8], bits: usize, palette: &[Rgba; MAX_COLORS], pixels: &mut [Rgba]) {
    match bits {
        1 => unpack_by::<8>(indexes, palette, pixels),
        2 => unpack_by::<4>(indexes, palette, pixels),
        4 => unpack_by::<2>(indexes, palette, pixels),
        _ => unpack_by::<1>(indexes, palette, pixels),
    }
}

fn unpack_by<const PER_BYTE: usize>(
    indexes: &[u8],
    palette: &[Rgba; MAX_COLORS],
    pixels: &mut [Rgba],
) {
    let bits = 8 / PER_BYTE;
    let unpack_byte = |byte: u8, group: &mut [Rgba]| {
        for (place, pixel) in group.iter_mut().enumerate() {
            let index = byte << (place * bits) >> (8 - bits);
            *pixel = palette[usize::from(index)];
        }
    };

    let (groups, rest) = pixels.as_chunks_mut::<PER_BYTE>();
    for (group, &byte) in groups.iter_mut().zip(indexes) {
        unpack_byte(byte, group);
    }
    if let Some(&byte) = indexes.get(groups.len()) {
        unpack_byte(byte, rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle_of_colors(colors: usize, width: usize) -> Vec<Rgba> {
        (0..width)
            .map(|x| x % colors)
            .map(|color| [color as u8, (color >> 8) as u8, 7, 255])
            .collect()
    }

    #[test]
    fn packing_keeps_every_pixel() {
        for colors in [1, 2, 3, 4, 5, 16, 17, 256] {
            for width in [1, 7, 8, 9, 601] {
                let pixels = cycle_of_colors(colors, width);
                let row = ImageRow::Packed(PackedRow::new(&pixels).unwrap());
                assert_eq!(row.pixels(), pixels, "{colors} colours, {width} wide");
            }
        }
    }

    #[test]
    fn a_row_of_too_many_colours_is_not_packed() {
        assert!(PackedRow::new(&cycle_of_colors(257, 300)).is_none());
    }
}
