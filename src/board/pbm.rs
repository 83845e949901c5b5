//! Portable bitmaps, plain (`P1`) and raw (`P4`). A black pixel, written as 1, is alive.

use super::cells::{Board, BoardSize};
use crate::error::{Error, Result};

pub fn read_pbm(bytes: &[u8]) -> Result<Board> {
    let (signature, mut rest) = bytes.split_at(2);
    if signature != b"P1" && signature != b"P4" {
        return Err(Error::input("it is a PGM or PPM; save it as PBM or PNG"));
    }

    let width = take_number(&mut rest)?;
    let height = take_number(&mut rest)?;
    let size = BoardSize::checked(width, height)?;

    let cells = if signature == b"P1" {
        read_plain(rest)?
    } else {
        read_raw(rest, size)
    };
    if cells.len() != size.area() {
        let found = cells.len();
        let fault = if found < size.area() {
            "it is cut short"
        } else {
            "it has too many pixels"
        };
        return Err(Error::input(format!(
            "{fault}: its header says {size}, and there are {found}"
        )));
    }
    Ok(Board::from_cells(size.width, cells))
}

fn skip_blanks_and_comments(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = bytes.trim_ascii_start();
        if !bytes.starts_with(b"#") {
            return bytes;
        }
        let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
        bytes = &bytes[end.unwrap_or(bytes.len())..];
    }
}

fn take_number(bytes: &mut &[u8]) -> Result<u64> {
    let start = skip_blanks_and_comments(bytes);
    let length = start
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let (digits, rest) = start.split_at(length);
    *bytes = rest;

    let number = String::from_utf8_lossy(digits).parse();
    number.map_err(|_| Error::input("its PBM header has no width and height"))
}

fn read_plain(mut rest: &[u8]) -> Result<Vec<u8>> {
    let mut cells = Vec::new();
    while let [byte, after @ ..] = skip_blanks_and_comments(rest) {
        if !matches!(byte, b'0' | b'1') {
            let found = byte.escape_ascii();
            return Err(Error::input(format!("'{found}' is not a pixel of a PBM")));
        }
        cells.push(byte - b'0');
        rest = after;
    }
    Ok(cells)
}

/// Each row starts on a new byte, with its first pixel in the highest bit.
fn read_raw(after_height: &[u8], size: BoardSize) -> Vec<u8> {
    let row_bytes = size.width.div_ceil(8);
    let length = row_bytes * size.height;

    // One blank ends the header. Windows programs write two.
    let ends_in_crlf = after_height.starts_with(b"\r\n") && after_height.len() >= length + 2;
    let header_end = if ends_in_crlf { 2 } else { 1 };
    let mut data = after_height.get(header_end..).unwrap_or_default();
    if data.len() > length && data[length..].trim_ascii().is_empty() {
        data = &data[..length];
    }

    // One row too many is enough to show that there are too many.
    let mut cells = Vec::new();
    for row in data.chunks(row_bytes).take(size.height + 1) {
        for x in 0..size.width.min(row.len() * 8) {
            cells.push(row[x / 8] >> (7 - x % 8) & 1);
        }
    }
    cells
}
