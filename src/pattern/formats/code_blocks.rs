//! The code blocks of forum posts, Markdown and HTML, in which people paste patterns.

use super::syntax::is_comment;
use crate::input::lines::Lines;

const FENCES: &[&str] = &["```", "~~~"];
const OPENING_TAGS: &[&str] = &["[code]", "[CODE]", "[code=", "<code", "<pre"];
const CLOSING_TAGS: &[&str] = &["[/code]", "[/CODE]", "</code>", "</pre>"];

/// A text taken apart at its code blocks.
pub struct CodeBlocks<'a> {
    /// The inside of each block.
    pub blocks: Vec<Lines<'a>>,
    /// What follows the last block, or the whole text if there is none.
    pub rest: Lines<'a>,
}

impl<'a> CodeBlocks<'a> {
    /// Finds the blocks, up to the first line outside them for which `starts_pattern` holds.
    ///
    /// What looks like a block after that line is among the notes that follow a pattern.
    pub fn find(text: &Lines<'a>, starts_pattern: fn(&str) -> bool) -> Self {
        let mut blocks = Vec::new();
        let mut rest = text.clone();

        while let Some(opening) = find_opening(rest.clone(), starts_pattern) {
            rest = opening.after;
            blocks.push(take_block(&mut rest, opening.closers));
        }
        Self { blocks, rest }
    }
}

/// The start of a code block.
struct BlockOpening<'a> {
    /// All the text after the fence or tag.
    after: Lines<'a>,
    /// Any of these ends the block.
    closers: &'static [&'static str],
}

fn find_opening(
    mut lines: Lines<'_>,
    starts_pattern: fn(&str) -> bool,
) -> Option<BlockOpening<'_>> {
    loop {
        let from_this_line = lines.clone();
        let line = lines.next()?.text;
        let trimmed = line.trim();
        if is_comment(trimmed) {
            continue;
        }

        // The rest of a fence's line names a language, but the rest of a tag's line is inside.
        if FENCES.iter().any(|fence| trimmed.starts_with(fence)) {
            return Some(BlockOpening {
                after: lines,
                closers: FENCES,
            });
        }
        if let Some(tag_end) = end_of_opening_tag(line) {
            return Some(BlockOpening {
                after: from_this_line.without_start(tag_end),
                closers: CLOSING_TAGS,
            });
        }

        if starts_pattern(trimmed) {
            return None;
        }
    }
}

fn end_of_opening_tag(line: &str) -> Option<usize> {
    let start = OPENING_TAGS.iter().find_map(|tag| line.find(tag))?;
    let bracket = line[start..].find([']', '>'])?;
    Some(start + bracket + 1)
}

/// Returns the text up to the first closer, or all of it, and moves `lines` past that line.
fn take_block<'a>(lines: &mut Lines<'a>, closers: &[&str]) -> Lines<'a> {
    let block = lines.clone();
    loop {
        let line_start = block.rest().len() - lines.rest().len();
        let Some(line) = lines.next() else {
            return block;
        };

        let closer_columns = closers.iter().filter_map(|closer| line.text.find(closer));
        if let Some(column) = closer_columns.min() {
            return block.truncated(line_start + column);
        }
    }
}
