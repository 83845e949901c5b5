//! Pattern files. The format is told by content, and what is not clearly cells is refused.
//!
//! `detect` finds the pattern among whatever was pasted with it and tells its format. That
//! format's module then reads the lines into a `PatternReader`.

mod apgcode;
mod archive;
mod code_blocks;
mod detect;
mod legacy_encodings;
mod life1;
mod macrocell;
mod mcell;
mod plaintext;
mod reader;
mod rle;
mod rle_header;
mod rle_writer;
mod runs;
mod syntax;
mod text_boards;

use std::io::Read;
use std::sync::Arc;

pub use apgcode::is_apgcode;
pub use rle_writer::{write_rle, write_state};

use self::detect::{FoundPattern, PatternFormat};
use self::reader::{PatternReader, SecondPattern};
use self::text_boards::PossibleBoard;
use super::Pattern;
use crate::error::{Error, Result};
use crate::input::FileKind;
use crate::input::contents;
use crate::input::lines::Lines;
use crate::rule_file::RuleFile;
use crate::spelling::{Argument, Opt};

/// Reads a pattern in any format. Messages call it `label`.
pub fn read_pattern(input: impl Read, label: &str, max_memory: u64) -> Result<Pattern> {
    read_pattern_with(input, label, None, max_memory)
}

/// The same, with the text of `--live` in case the file is a board.
pub fn read_pattern_with(
    input: impl Read,
    label: &str,
    live: Option<&str>,
    max_memory: u64,
) -> Result<Pattern> {
    let bytes = contents::read_bytes(input, label)?;
    if FileKind::of(&bytes) == FileKind::Zip {
        return read_zip_member(&bytes, label, None, live, max_memory);
    }
    read_file(bytes, label, live, max_memory)
}

/// Reads the pattern of a zip file that is named `member`, or else its only one.
pub fn read_zip_member(
    zip: &[u8],
    label: &str,
    member: Option<&str>,
    live: Option<&str>,
    max_memory: u64,
) -> Result<Pattern> {
    archive::read(zip, label, member, &|bytes, label| {
        read_file(contents::gunzip(bytes, label)?, label, live, max_memory)
    })
}

fn read_file(bytes: Vec<u8>, label: &str, live: Option<&str>, max_memory: u64) -> Result<Pattern> {
    refuse_binary_file(&bytes, label)?;

    let bytes = legacy_encodings::convert(bytes);
    let text = contents::decode(&bytes);
    // A one-byte line end that was appended to UTF-16 decodes as this character.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);

    let file = Lines::new(text);
    let found = detect::find_pattern(&file);
    let format = found.as_ref().ok().map(|found| found.format);

    let mut reader = PatternReader::new(label, max_memory);
    let outcome = match found {
        Ok(found) => read_found(&mut reader, &file, found),
        Err(failure) => {
            reader.line = failure.line;
            Err(failure.error)
        }
    };
    let as_pattern = match outcome {
        Ok(()) => Ok(reader.finish()),
        Err(error) => Err(error.at(reader.pattern.name_line(reader.line))),
    };

    let board = PossibleBoard {
        text,
        label,
        live,
        max_memory,
    };
    let mut pattern = board.reconsider(format, as_pattern)?;

    for file in RuleFile::embedded_in(text, label)? {
        pattern.rule_home.files.push(Arc::new(file));
    }
    Ok(pattern)
}

/// Whether the text has the cells of RLE. A header alone could be the size line of a board.
pub fn is_rle(text: &str) -> bool {
    if !text.contains(['!', '$']) {
        return false;
    }
    let Ok(found) = detect::find_pattern(&Lines::new(text)) else {
        return false;
    };
    matches!(found.format, PatternFormat::Rle { .. })
}

/// Says what to do with the kinds of file that people give in place of a pattern.
fn refuse_binary_file(bytes: &[u8], label: &str) -> Result<()> {
    let kind = FileKind::of(bytes);
    if kind == FileKind::Zip {
        return Err(Error::input(format!(
            "{label} is a zip inside a zip; unpack it first"
        )));
    }
    if matches!(kind, FileKind::Npy | FileKind::Pbm) {
        return Err(Error::input(format!(
            "{label} is a board, not a pattern; use {}, or {} for several",
            Opt::Board,
            Opt::Replay
        )));
    }
    if kind.is_image() {
        return Err(Error::input(format!(
            "{label} is a picture, not a pattern; use {} for its recipe or {} for its pixels",
            Argument::From,
            Opt::Image
        )));
    }
    Ok(())
}

fn read_found(reader: &mut PatternReader, file: &Lines<'_>, found: FoundPattern<'_>) -> Result<()> {
    if let Some(line) = detect::find_other_pattern(file, &found) {
        reader.warn_of_second_pattern(line, SecondPattern::Ignored);
    }

    let lines = found.lines;
    match found.format {
        PatternFormat::Rle { header_line } => rle::read(reader, lines, header_line),
        PatternFormat::Plaintext => plaintext::read(reader, lines),
        PatternFormat::Life105 => life1::read_blocks(reader, lines),
        PatternFormat::Life106 => life1::read_coordinates(reader, lines),
        PatternFormat::Macrocell => macrocell::read(reader, lines),
        PatternFormat::MCell => mcell::read(reader, lines),
        PatternFormat::Apgcode => apgcode::read(reader, lines),
    }
}
