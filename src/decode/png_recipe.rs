//! Finding the recipe in a PNG file.
//!
//! lifegif writes it as `tEXt` before the pixels. An optimiser may compress it, or move it to the end.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;

use super::patch::Seekable;
use crate::encode::RECIPE_KEYWORD;
use crate::error::{Error, Result};
use crate::limits::MAX_RECIPE_BYTES;

const SIGNATURE_BYTES: i64 = 8;
const CHECKSUM_BYTES: usize = 4;

/// A text chunk that has our keyword.
struct TextChunk {
    name: [u8; 4],
    /// What follows the keyword.
    content: Vec<u8>,
}

/// Reads from the start of the file, and leaves the input anywhere.
pub fn find_recipe(input: &mut Seekable) -> Result<Option<String>> {
    // If the file is damaged, the decoder will say how.
    let Ok(Some(chunk)) = find_chunk(input) else {
        return Ok(None);
    };

    let text =
        text_of(&chunk).map_err(|cause| Error::input(format!("its recipe is broken: {cause}")))?;
    if text.len() > MAX_RECIPE_BYTES {
        return Err(Error::input(
            "its recipe is broken: it is longer than 1 MiB",
        ));
    }
    Ok(Some(String::from_utf8_lossy(&text).into_owned()))
}

fn find_chunk(input: &mut Seekable) -> io::Result<Option<TextChunk>> {
    let keyword = format!("{RECIPE_KEYWORD}\0");
    input.seek_relative(SIGNATURE_BYTES)?;

    loop {
        let mut length = [0; 4];
        let mut name = [0; 4];
        input.read_exact(&mut length)?;
        input.read_exact(&mut name)?;
        let length = u32::from_be_bytes(length);

        let mut data = Vec::new();
        match &name {
            b"IEND" => return Ok(None),
            b"tEXt" | b"zTXt" | b"iTXt" => {
                // Twice the limit, so that a recipe that is too long is seen to be.
                let wanted = u64::from(length).min(2 * MAX_RECIPE_BYTES as u64);
                input.take(wanted).read_to_end(&mut data)?;
            }
            _ => {}
        }

        // The checksum must be there too, or the file is cut short.
        input.seek_relative(i64::from(length) - data.len() as i64)?;
        input.read_exact(&mut [0; CHECKSUM_BYTES])?;

        if let Some(content) = data.strip_prefix(keyword.as_bytes()) {
            return Ok(Some(TextChunk {
                name,
                content: content.to_vec(),
            }));
        }
    }
}

fn text_of(chunk: &TextChunk) -> io::Result<Vec<u8>> {
    let too_short = || io::Error::other("its chunk is too short");

    match (&chunk.name, chunk.content.as_slice()) {
        (b"tEXt", text) => Ok(text.to_vec()),
        (b"zTXt", [_method, compressed @ ..]) => inflate(compressed),
        (b"iTXt", [is_compressed, _method, rest @ ..]) => {
            // A language and a translated keyword come before the text, each ended by a zero.
            let text = rest
                .splitn(3, |&byte| byte == 0)
                .nth(2)
                .ok_or_else(too_short)?;
            if *is_compressed == 0 {
                Ok(text.to_vec())
            } else {
                inflate(text)
            }
        }
        _ => Err(too_short()),
    }
}

/// Stops one byte past the longest recipe.
fn inflate(compressed: &[u8]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    ZlibDecoder::new(compressed)
        .take(MAX_RECIPE_BYTES as u64 + 1)
        .read_to_end(&mut text)?;
    Ok(text)
}
