//! The header of a numpy `.npy` file, and the numbers that follow it.
//!
//! The header is a Python literal of three fixed keys. The crates that read it bring a whole
//! parser generator, and allocate whatever length a file claims.

use std::io::{self, Read};

use crate::error::{Error, Result};
use crate::messages::quoted;

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// numpy itself refuses a header of more than 10,000 bytes.
const MAX_HEADER_BYTES: usize = 1 << 16;
/// The data starts at a multiple of this many bytes.
const ALIGNMENT: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberKind {
    Unsigned,
    Signed,
    Float,
    Complex,
}

/// What a `.npy` says of its array.
#[derive(PartialEq, Eq)]
pub struct NpyHeader {
    pub shape: Vec<u64>,
    /// Whether the first index changes fastest, and not the last.
    pub is_fortran_order: bool,
    /// Bytes in one number.
    pub item_size: usize,
    kind: NumberKind,
    is_big_endian: bool,
}

impl NpyHeader {
    /// Reads up to the first number of the array.
    pub fn read(input: &mut impl Read) -> Result<Self> {
        let mut start = [0; SIGNATURE.len() + 2];
        input.read_exact(&mut start).map_err(read_error)?;
        if !start.starts_with(SIGNATURE) {
            return Err(Error::input("it is not a .npy file"));
        }

        let major_version = start[SIGNATURE.len()];
        let length_bytes = if major_version == 1 { 2 } else { 4 };
        let mut length = [0; 4];
        input
            .read_exact(&mut length[..length_bytes])
            .map_err(read_error)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > MAX_HEADER_BYTES {
            return Err(broken_header());
        }

        let mut text = vec![0; length];
        input.read_exact(&mut text).map_err(read_error)?;
        Self::parse(&String::from_utf8_lossy(&text).replace('"', "'"))
    }

    /// The header of an array of `uint8` with three dimensions, as numpy writes it.
    pub fn of_bytes(frames: u64, rows: u64, columns: u64) -> Vec<u8> {
        let shape = format!("({frames}, {rows}, {columns})");
        let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");

        let start = SIGNATURE.len() + 4;
        let end = (start + text.len() + 1).next_multiple_of(ALIGNMENT);
        let mut header = SIGNATURE.to_vec();
        header.extend([1, 0]);
        header.extend(((end - start) as u16).to_le_bytes());
        header.extend(text.bytes());
        header.resize(end - 1, b' ');
        header.push(b'\n');
        header
    }

    fn parse(text: &str) -> Result<Self> {
        let sides = value_of(text, "shape")?.strip_prefix('(');
        let Some((sides, _)) = sides.and_then(|rest| rest.split_once(')')) else {
            return Err(broken_header());
        };
        let mut shape = Vec::new();
        for side in sides.split([',', ' ']).filter(|side| !side.is_empty()) {
            // Python 2 wrote `10L`.
            let side = side.trim_end_matches('L').parse();
            shape.push(side.map_err(|_| broken_header())?);
        }

        let type_name = value_of(text, "descr")?.split('\'').nth(1).unwrap_or("");
        let (kind, item_size) = match type_name.trim_start_matches(['<', '>', '|', '=']) {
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
                    "its items are of type {}; save the array with .astype('uint8')",
                    quoted(type_name)
                )));
            }
        };

        Ok(Self {
            shape,
            is_fortran_order: value_of(text, "fortran_order")?.starts_with("True"),
            item_size,
            kind,
            is_big_endian: type_name.starts_with('>'),
        })
    }

    /// The number in `item_size` bytes. It is NaN for a complex number that is not real.
    pub fn number(&self, item: &[u8]) -> f64 {
        match self.kind {
            NumberKind::Unsigned => self.bits(item) as f64,
            NumberKind::Signed => {
                let unused_bits = 64 - 8 * item.len();
                ((self.bits(item) << unused_bits) as i64 >> unused_bits) as f64
            }
            NumberKind::Float => self.float(item),
            NumberKind::Complex => {
                let (real, imaginary) = item.split_at(item.len() / 2);
                if self.float(imaginary) == 0.0 {
                    self.float(real)
                } else {
                    f64::NAN
                }
            }
        }
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }

    fn float(&self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match bytes.len() {
            2 => half_float(bits),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

/// A sign bit, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u64) -> f64 {
    let sign = if bits >> 15 == 0 { 1.0 } else { -1.0 };
    let exponent = (bits >> 10 & 0x1f) as i32;
    let fraction = (bits & 0x3ff) as f64 / 1024.0;

    match exponent {
        0 => sign * fraction * 2f64.powi(-14),
        0x1f => f64::NAN,
        _ => sign * (1.0 + fraction) * 2f64.powi(exponent - 15),
    }
}

/// All that follows a key.
fn value_of<'a>(text: &'a str, key: &str) -> Result<&'a str> {
    match text.split_once(&format!("'{key}'")) {
        Some((_, rest)) => Ok(rest.trim_start_matches([':', ' '])),
        None => Err(broken_header()),
    }
}

fn broken_header() -> Error {
    Error::input("its .npy header is broken")
}

pub fn read_error(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::input("it is cut short"),
        _ => Error::io("read", "it", &cause),
    }
}
