//! Plaintext `.cells` files: a row of dots and letters on each line.

use super::source::Lines;
use super::{MERGED, Reader, after, keep_first};
use crate::error::{Error, Result};

pub fn read(reader: &mut Reader, lines: Lines<'_>) -> Result<()> {
    let mut indentation = None;
    let mut y = 0;
    for (number, line) in lines.skip_while(|(_, line)| line.trim().is_empty()) {
        reader.line = number;
        let row = line.trim();
        if let Some(comment) = row.strip_prefix(['!', '#']).map(str::trim_start) {
            let opens_pattern = after(comment, "Name:")
                .or(after(comment, "Generation "))
                .is_some();
            if opens_pattern && indentation.is_some() {
                reader.warn_of_second_pattern(number, MERGED);
            }
            keep_first(
                &mut reader.pattern.name,
                after(comment, "Name:").unwrap_or(""),
            );
            keep_first(
                &mut reader.pattern.discoverer,
                after(comment, "Author:").unwrap_or(""),
            );
            continue;
        }
        reader.push_drawn_row(0, y, row)?;
        // Uneven blanks could be dead cells or could be carelessness.
        let blanks = line.chars().take_while(|c| c.is_whitespace()).count();
        if !row.is_empty() && *indentation.get_or_insert(blanks) != blanks {
            return Err(Error::input(
                "this row is indented unlike the first; write dead cells as dots",
            ));
        }
        y += 1;
    }
    Ok(())
}
