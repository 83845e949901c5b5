//! The header of a numpy `.npy` file.
//!
//! The header is a Python literal of three fixed keys. The crates that read it bring a whole
//! parser generator, and allocate whatever length a file claims.

use std::io::{self, Read};

use super::npy_numbers::NumberType;
use crate::error::{Error, Result};

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// numpy itself refuses a header of more than 10,000 bytes.
const MAX_HEADER_BYTES: usize = 1 << 16;
/// The data starts at a multiple of this many bytes.
const ALIGNMENT: usize = 64;

/// What a `.npy` says of its array.
#[derive(PartialEq, Eq)]
pub struct NpyHeader {
    pub shape: Vec<u64>,
    /// Whether the first index changes fastest, and not the last.
    pub is_fortran_order: bool,
    pub number_type: NumberType,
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
        Self::of_one_array("|u1", [frames, rows, columns])
    }

    /// The same for any type of number.
    pub(super) fn of_one_array(type_name: &str, [frames, rows, columns]: [u64; 3]) -> Vec<u8> {
        let shape = format!("({frames}, {rows}, {columns})");
        let text =
            format!("{{'descr': '{type_name}', 'fortran_order': False, 'shape': {shape}, }}");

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
        Ok(Self {
            shape,
            is_fortran_order: value_of(text, "fortran_order")?.starts_with("True"),
            number_type: NumberType::named(type_name)?,
        })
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
