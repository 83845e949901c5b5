//! The types of number in a `.npy`, and reading many at once.

use crate::error::{Error, Result};
use crate::messages::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberKind {
    Unsigned,
    Signed,
    Float,
    Complex,
}

/// What numpy calls a dtype.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NumberType {
    kind: NumberKind,
    /// In bytes.
    pub size: usize,
    is_big_endian: bool,
}

impl NumberType {
    /// The type that a header names, such as `<i8`.
    pub(super) fn named(name: &str) -> Result<Self> {
        let (kind, size) = match name.trim_start_matches(['<', '>', '|', '=']) {
            "b1" | "u1" => (NumberKind::Unsigned, 1),
            "u2" => (NumberKind::Unsigned, 2),
            "u4" => (NumberKind::Unsigned, 4),
            "u8" => (NumberKind::Unsigned, 8),
            "i1" => (NumberKind::Signed, 1),
            "i2" => (NumberKind::Signed, 2),
            "i4" => (NumberKind::Signed, 4),
            "i8" => (NumberKind::Signed, 8),
            "f2" => (NumberKind::Float, 2),
            "f4" => (NumberKind::Float, 4),
            "f8" => (NumberKind::Float, 8),
            "c8" => (NumberKind::Complex, 8),
            "c16" => (NumberKind::Complex, 16),
            _ => {
                return Err(Error::unsupported(format!(
                    "its items are of type {}; save the array with .astype('uint8') or .astype('float64')",
                    quoted(name)
                )));
            }
        };

        Ok(Self {
            kind,
            size,
            is_big_endian: name.starts_with('>'),
        })
    }

    /// Replaces `numbers` with those in `items`. A complex number that is not real gives NaN.
    pub fn convert(self, items: &[u8], numbers: &mut Vec<f64>) {
        use NumberKind::{Complex, Float, Signed, Unsigned};

        numbers.clear();
        match (self.kind, self.size) {
            (Unsigned, 1) => self.extend(numbers, items, |item| u8::from_le_bytes(item).into()),
            (Unsigned, 2) => self.extend(numbers, items, |item| u16::from_le_bytes(item).into()),
            (Unsigned, 4) => self.extend(numbers, items, |item| u32::from_le_bytes(item).into()),
            (Unsigned, _) => self.extend(numbers, items, |item| u64::from_le_bytes(item) as f64),
            (Signed, 1) => self.extend(numbers, items, |item| i8::from_le_bytes(item).into()),
            (Signed, 2) => self.extend(numbers, items, |item| i16::from_le_bytes(item).into()),
            (Signed, 4) => self.extend(numbers, items, |item| i32::from_le_bytes(item).into()),
            (Signed, _) => self.extend(numbers, items, |item| i64::from_le_bytes(item) as f64),
            (Float, 2) => self.extend(numbers, items, |item| half_float(u16::from_le_bytes(item))),
            (Float, 4) | (Complex, 8) => {
                self.extend(numbers, items, |item| f32::from_le_bytes(item).into())
            }
            (Float | Complex, _) => self.extend(numbers, items, f64::from_le_bytes),
        }

        if self.kind == Complex {
            let (pairs, _) = numbers.as_chunks::<2>();
            let real_part = |&[real, imaginary]: &[f64; 2]| match imaginary {
                0.0 => real,
                _ => f64::NAN,
            };
            *numbers = pairs.iter().map(real_part).collect();
        }
    }

    /// `read` takes the bytes of one number, lowest first.
    fn extend<const SIZE: usize>(
        self,
        numbers: &mut Vec<f64>,
        items: &[u8],
        read: impl Fn([u8; SIZE]) -> f64,
    ) {
        let (items, _) = items.as_chunks::<SIZE>();
        numbers.extend(items.iter().map(|&item| {
            let mut item = item;
            if self.is_big_endian {
                item.reverse();
            }
            read(item)
        }));
    }
}

/// A sign bit, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u16) -> f64 {
    let sign = if bits >> 15 == 0 { 1.0 } else { -1.0 };
    let exponent = i32::from(bits >> 10 & 0x1f);
    let fraction = f64::from(bits & 0x3ff) / 1024.0;

    match exponent {
        0 => sign * fraction * 2f64.powi(-14),
        0x1f => f64::NAN,
        _ => sign * (1.0 + fraction) * 2f64.powi(exponent - 15),
    }
}
