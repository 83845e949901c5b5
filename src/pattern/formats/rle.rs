//! Run-length encoded files, with Golly's extensions.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4        position and generation, above all other comments
//! #N Glider                     comments, anywhere
//! x = 3, y = 3, rule = B3/S23   the header, which may be left out
//! bo$2bo$3o!                    the cells; free text may follow the !
//! ```

use super::reader::{PatternReader, SecondPattern};
use super::rle_header::{self, RleHeader, is_header};
use super::runs::{RLE_PREFIXES, RunReader};
use super::syntax::CellPosition;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::life::Rect;
use crate::pattern::placement::Anchor;

/// Reads an RLE file. Above `header_line`, what is no comment is passed over as prose.
pub fn read(
    reader: &mut PatternReader,
    mut lines: Lines<'_>,
    header_line: Option<usize>,
) -> Result<()> {
    let mut file = RleFile::new(header_line);
    while let Some(line) = reader.next_line(&mut lines) {
        warn_of_script(reader, line);
        file.read_line(reader, line)?;
    }

    if !file.has_ended {
        file.check_unclosed_cells(reader)?;
    }
    reader.pattern.anchor = file.anchor();
    reader.pattern.header_area = file.header_area();
    Ok(())
}

/// Whether the line could be the cells of RLE that has no header. `bob` and `WOW!` could not.
pub fn is_line_of_cells(line: &str) -> bool {
    let cells = match line.split_once('!') {
        Some((cells, _)) => cells,
        None => line,
    };

    // A row end is such good evidence that rarer letters can be allowed with it.
    let has_row_end = cells.contains('$');
    let symbols = if has_row_end {
        "bo$.xy ABCDEFGHIJKLMNOPQRSTUVWX"
    } else {
        "bo.A"
    };
    let has_only_symbols = cells
        .chars()
        .all(|c| c.is_ascii_digit() || symbols.contains(c));
    let has_common_symbol = cells.contains(['b', 'o', 'A', '$']);
    let has_count = cells.contains(|c: char| c.is_ascii_digit());

    has_only_symbols && has_common_symbol && (has_row_end || has_count || line.ends_with('!'))
}

/// Whether the line is, beyond doubt, the end of some RLE.
pub fn is_last_line_of_cells(line: &str) -> bool {
    line.ends_with('!') && line.contains('$') && is_line_of_cells(line)
}

/// What the lines of an RLE file have said so far.
struct RleFile {
    header_line: Option<usize>,
    width: Option<u64>,
    height: Option<u64>,
    runs: RunReader,
    lines_of_cells: usize,
    has_comment: bool,
    position: Option<CellPosition>,
    /// Whether the closing `!` has been read.
    has_ended: bool,
}

impl RleFile {
    fn new(header_line: Option<usize>) -> Self {
        Self {
            header_line,
            width: None,
            height: None,
            runs: RunReader::new(RLE_PREFIXES),
            lines_of_cells: 0,
            has_comment: false,
            position: None,
            has_ended: false,
        }
    }

    fn read_line(&mut self, reader: &mut PatternReader, line: &str) -> Result<()> {
        if self.has_ended {
            read_trailing_text(reader, line);
            return Ok(());
        }

        let is_before_cells = self.lines_of_cells == 0;
        let is_at_top = is_before_cells && !self.has_comment;
        if is_at_top && let Some(fields) = line.strip_prefix("#CXRLE") {
            return self.read_extensions(reader, fields);
        }
        if let Some(comment) = line.strip_prefix('#') {
            self.has_comment = true;
            read_comment(reader, comment);
            return Ok(());
        }

        let is_prose = self.header_line.is_some_and(|header| reader.line < header);
        if is_prose {
            return Ok(());
        }
        // A header may go on over several lines.
        if is_before_cells && is_header(line) {
            return self.read_header(reader, line);
        }
        self.read_cells(reader, line)
    }

    fn read_extensions(&mut self, reader: &mut PatternReader, fields: &str) -> Result<()> {
        if let Some(generation) = rle_header::extended_generation(fields) {
            reader.set_generation(generation)?;
        }
        if let Some(position) = rle_header::extended_position(fields)? {
            self.runs.set_origin(position);
            self.position = Some(position);
        }
        Ok(())
    }

    fn read_header(&mut self, reader: &mut PatternReader, line: &str) -> Result<()> {
        let header = RleHeader::parse(line);
        self.width = header.width.or(self.width);
        self.height = header.height.or(self.height);
        if let Some(rule) = header.rule {
            reader.set_rule(rule);
        }

        if !header.cells.is_empty() {
            self.read_cells(reader, header.cells)?;
        }
        Ok(())
    }

    fn read_cells(&mut self, reader: &mut PatternReader, line: &str) -> Result<()> {
        self.lines_of_cells += 1;
        if let Some(after_end) = self.runs.read_line(reader, line)? {
            self.has_ended = true;
            read_trailing_text(reader, after_end.trim());
        }
        Ok(())
    }

    /// The closing `!` may be left out, but then the file might be cut short or not be RLE at all.
    fn check_unclosed_cells(&mut self, reader: &mut PatternReader) -> Result<()> {
        self.runs.finish(reader)?;
        let rows = self.runs.rows();

        let is_meant_to_be_empty = self.width == Some(0) && self.height == Some(0);
        if self.lines_of_cells == 0 && !is_meant_to_be_empty {
            return Err(Error::input(
                "no cells follow the header; is the file cut short?",
            ));
        }
        if self.lines_of_cells > 1 && rows == 1 && self.height != Some(1) {
            return Err(Error::input(
                "no row ends in $; if each line is a row, remove the header",
            ));
        }

        if self.height.is_some_and(|height| rows < height) {
            let label = &reader.pattern.label;
            reader.warn(format!(
                "{label} has no closing ! and fewer rows than its header; is it cut short?"
            ));
        }
        Ok(())
    }

    fn header_area(&self) -> Option<Rect> {
        let corner = self.position.unwrap_or_default();
        let width = self.width?;
        let height = self.height?;
        Some(Rect::new(corner.x, corner.y, width, height))
    }

    fn anchor(&self) -> Anchor {
        if self.position.is_some() {
            return Anchor::Absolute;
        }
        Anchor::Header {
            width: self.width.unwrap_or(0),
            height: self.height.unwrap_or(0),
        }
    }
}

/// Reads what follows the `#`.
fn read_comment(reader: &mut PatternReader, comment: &str) {
    match comment.split_once(char::is_whitespace) {
        Some(("N", name)) => reader.offer_name(name),
        Some(("O", discoverer)) => reader.offer_discoverer(discoverer),
        Some(("r", rule)) if reader.pattern.rule.is_none() => reader.set_rule(rule.trim()),
        _ => {}
    }
}

/// Text after the closing `!` is ignored, which deserves a warning if it is another pattern.
fn read_trailing_text(reader: &mut PatternReader, text: &str) {
    if states_size(text) || is_last_line_of_cells(text) {
        reader.warn_of_second_pattern(reader.line, SecondPattern::Ignored);
    }
}

/// Whether this is a header with both sides. A lone `rule = B3/S23` may well be a note.
fn states_size(line: &str) -> bool {
    if !is_header(line) {
        return false;
    }
    let header = RleHeader::parse(line);
    header.width.is_some() && header.height.is_some()
}

/// A LifeViewer script stands between `[[` and `]]`. Most only set the view, and need no warning.
fn warn_of_script(reader: &mut PatternReader, line: &str) {
    if line.contains("[[") && (line.contains(" PASTE ") || line.contains(" RANDOMIZE ")) {
        let label = &reader.pattern.label;
        reader.warn(format!(
            "{label}: its LifeViewer script, which would change cells, is not run"
        ));
    }
}
