//! Reads a file, unzips it if need be, and turns its bytes into text.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::FileKind;
use crate::error::{Error, Result};
use crate::limits::MAX_PATTERN_BYTES;
use crate::messages::binary_size;

/// Characters that get into files unseen: the byte-order marks of joined files, the zero-width
/// spaces of web pages, and the end-of-file mark of DOS.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

/// All of `input`, unzipped if it is gzip data. Messages call it `label`.
pub fn read_bytes(input: impl Read, label: &str) -> Result<Vec<u8>> {
    let bytes = read_past_limit(input).map_err(|cause| Error::io("read", label, &cause))?;
    check_size(&bytes, label)?;
    gunzip(bytes, label)
}

/// The same bytes, unzipped if they are gzip data.
pub fn gunzip(bytes: Vec<u8>, label: &str) -> Result<Vec<u8>> {
    if FileKind::of(&bytes) != FileKind::Gzip {
        return Ok(bytes);
    }

    let unzipped = read_past_limit(MultiGzDecoder::new(bytes.as_slice()))
        .map_err(|cause| Error::input(format!("{label}: the gzip data is broken ({cause})")))?;
    check_size(&unzipped, label)?;
    Ok(unzipped)
}

/// Decodes UTF-8, or what a byte-order mark names, and drops invisible characters.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (mut text, _, _) = encoding_rs::UTF_8.decode(bytes);

    for character in INVISIBLE {
        if text.contains(character) {
            text = Cow::Owned(text.replace(character, ""));
        }
    }
    text
}

/// Stops one byte past the limit, which is enough to tell that the input is too large.
fn read_past_limit(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_PATTERN_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: &[u8], label: &str) -> Result<()> {
    if bytes.len() as u64 > MAX_PATTERN_BYTES {
        let limit = binary_size(MAX_PATTERN_BYTES);
        return Err(Error::limit(format!(
            "{label}: a pattern or board file may hold at most {limit}, unzipped"
        )));
    }
    Ok(())
}
