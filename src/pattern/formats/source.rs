//! From bytes, however they were saved, to numbered lines.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result};
use crate::limits::MAX_PATTERN_BYTES;

/// Unzips if need be, and decodes UTF-8, UTF-16 or Latin-1.
pub fn read_text(input: impl Read, label: &str) -> Result<String> {
    let mut bytes = read_limited(input).map_err(|cause| Error::io("read", label, &cause))?;
    if bytes.starts_with(&[0x1f, 0x8b]) && bytes.len() as u64 <= MAX_PATTERN_BYTES {
        let broken = |cause: std::io::Error| {
            Error::input(format!("{label}: the gzip data is broken ({cause})"))
        };
        bytes = read_limited(MultiGzDecoder::new(&bytes[..])).map_err(broken)?;
    }
    if bytes.len() as u64 > MAX_PATTERN_BYTES {
        return Err(Error::limit(format!(
            "{label}: a pattern file may hold at most 256 MiB, unzipped"
        )));
    }
    let mut text = match bytes[..] {
        [b'P', b'K', 3, 4, ..] => {
            return Err(Error::input(format!(
                "{label} is a zip archive; unpack it first"
            )));
        }
        [b'G', b'I', b'F', b'8', ..]
        | [0x89, b'P', b'N', b'G', ..]
        | [b'R', b'I', b'F', b'F', ..]
        | [0xff, 0xd8, ..] => {
            return Err(Error::input(format!(
                "{label} is a picture, not a pattern; use --from for its recipe or --image for its pixels"
            )));
        }
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| with_latin1(error.as_bytes())),
    };
    // Byte-order marks, the zero-width spaces of web pages, and the end-of-file mark of DOS.
    const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
    if INVISIBLE.iter().any(|&mark| text.contains(mark)) {
        text.retain(|character| !INVISIBLE.contains(&character));
    }
    Ok(text)
}

fn read_limited(input: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_PATTERN_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units)
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn with_latin1(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| {
            chunk
                .valid()
                .chars()
                .chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
        })
        .collect()
}

/// Lines with their numbers, whichever way each one ends.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub rest: &'a str,
    /// The number of the line that `rest` starts in.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            number: 1,
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self
            .rest
            .bytes()
            .position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        // The first of these is what converting a file to Windows line ends twice leaves.
        self.rest = ["\r\r\n", "\r\n", "\r", "\n"]
            .iter()
            .find_map(|ending| rest.strip_prefix(ending))
            .unwrap_or(rest);
        self.number += 1;
        Some((self.number - 1, line))
    }
}
