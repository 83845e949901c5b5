//! The two encodings that pattern files, and no other input, may use without a byte-order mark.

use encoding_rs::{UTF_16BE, UTF_16LE, mem::decode_latin1};

/// Converts unmarked UTF-16, and Latin-1 names and comments, to UTF-8. All else stays as it is.
pub fn convert(bytes: Vec<u8>) -> Vec<u8> {
    match bytes[..] {
        // UTF-16 with a byte-order mark.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => bytes,
        // A pattern starts in ASCII, so every other byte of its UTF-16 is zero.
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE.decode(&bytes).0.into_owned().into_bytes(),
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE.decode(&bytes).0.into_owned().into_bytes(),
        _ if str::from_utf8(&bytes).is_ok() => bytes,
        _ => convert_latin1(&bytes),
    }
}

/// Converts only what is not UTF-8, since a file that was edited over the years can hold both.
fn convert_latin1(bytes: &[u8]) -> Vec<u8> {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&decode_latin1(chunk.invalid()));
    }
    text.into_bytes()
}
