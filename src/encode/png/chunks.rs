//! The chunks that still and animated PNG files have in common.

use std::io::{self, Write};

use crate::encode::{EncodeSettings, RECIPE_KEYWORD};
use crate::math::bits_for;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

// The fields of `IHDR` that are the same in every file.
const INDEXED_COLOR: u8 = 3;
const DEFLATE: u8 = 0;
const ADAPTIVE_FILTERING: u8 = 0;
const NOT_INTERLACED: u8 = 0;

/// The bits of a pixel: the least of 1, 2, 4 and 8 that can index the palette.
pub fn bit_depth(settings: &EncodeSettings) -> usize {
    bits_for(settings.palette.len()).next_power_of_two() as usize
}

/// Writes a chunk whose data is `parts`, one after another.
pub fn write_chunk(out: &mut dyn Write, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    out.write_all(&(length as u32).to_be_bytes())?;

    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name);
    out.write_all(name)?;
    for part in parts {
        checksum.update(part);
        out.write_all(part)?;
    }

    out.write_all(&checksum.finalize().to_be_bytes())
}

/// Writes the start of a file: its size, its palette and perhaps a recipe.
pub fn write_header(
    out: &mut dyn Write,
    settings: &EncodeSettings,
    recipe: Option<&str>,
) -> io::Result<()> {
    out.write_all(SIGNATURE)?;

    let width = (settings.width as u32).to_be_bytes();
    let height = (settings.height as u32).to_be_bytes();
    let depth = bit_depth(settings) as u8;
    let layout = [
        depth,
        INDEXED_COLOR,
        DEFLATE,
        ADAPTIVE_FILTERING,
        NOT_INTERLACED,
    ];
    write_chunk(out, b"IHDR", &[&width, &height, &layout])?;

    let mut colors = Vec::new();
    let mut alphas = Vec::new();
    for &[red, green, blue, alpha] in &settings.palette {
        colors.extend([red, green, blue]);
        alphas.push(alpha);
    }
    write_chunk(out, b"PLTE", &[&colors])?;

    // Colours past the end of this chunk are opaque.
    if let Some(transparent) = settings.transparent_index() {
        write_chunk(out, b"tRNS", &[&alphas[..=usize::from(transparent)]])?;
    }

    if let Some(recipe) = recipe {
        let keyword = RECIPE_KEYWORD.as_bytes();
        write_chunk(out, b"tEXt", &[keyword, b"\0", recipe.as_bytes()])?;
    }
    Ok(())
}
