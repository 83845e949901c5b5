//! The sections of a rule file, and the lines in them that say something.

use super::RuleFile;
use crate::error::{Error, Result};
use crate::input::lines::{Lines, NumberedLine};
use crate::messages::quoted;

/// What ends the code block in which a rule was pasted.
const BLOCK_ENDS: [&str; 6] = ["```", "~~~", "[/code]", "[/CODE]", "</code>", "</pre>"];

/// The sections that are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SectionKind {
    Table,
    Tree,
    Colors,
}

/// The lines after a heading such as `@TABLE`.
pub struct Section<'a> {
    pub kind: SectionKind,
    file: &'a RuleFile,
    /// They run on to the end of the file.
    lines: Lines<'a>,
}

impl<'a> Section<'a> {
    /// The lines up to the next heading, trimmed, without comments, and not blank.
    pub fn lines(&self) -> impl Iterator<Item = NumberedLine<'a>> + use<'a> {
        let lines = self.lines.clone().map(|line| NumberedLine {
            number: line.number,
            text: without_comment(line.text),
        });
        let is_inside = |line: &NumberedLine<'_>| {
            !line.text.starts_with('@') && !BLOCK_ENDS.iter().any(|end| line.text.starts_with(end))
        };
        lines
            .take_while(is_inside)
            .filter(|line| !line.text.is_empty())
    }

    /// The heading and those lines, as text.
    pub fn without_comments(&self) -> String {
        let mut text = String::from(match self.kind {
            SectionKind::Table => "@TABLE\n",
            SectionKind::Tree => "@TREE\n",
            SectionKind::Colors => "@COLORS\n",
        });
        for line in self.lines() {
            text.push_str(line.text);
            text.push('\n');
        }
        text
    }

    /// Puts the file and a line in front of an error.
    pub fn locate(&self, line: usize, error: Error) -> Error {
        let number = self.file.lines_before + line;
        error.at(format!("{}, line {number}", self.file.label))
    }

    /// Hands each line to `read`, and says where any error was. Returns the last line's number.
    pub fn read_each(&self, mut read: impl FnMut(&'a str) -> Result<()>) -> Result<usize> {
        let mut last = self.lines.next_number();
        for line in self.lines() {
            last = line.number;
            read(line.text).map_err(|error| self.locate(line.number, error))?;
        }
        Ok(last)
    }
}

/// The first section of a kind that is wanted.
pub fn find(file: &RuleFile, is_wanted: fn(SectionKind) -> bool) -> Option<Section<'_>> {
    let mut lines = Lines::new(&file.text);
    if let Some(kind) = bare_kind(lines.clone())
        && is_wanted(kind)
    {
        return Some(Section { kind, file, lines });
    }

    while let Some(line) = lines.next() {
        let kind = match without_comment(line.text).split_whitespace().next() {
            Some("@TABLE") => SectionKind::Table,
            Some("@TREE") => SectionKind::Tree,
            Some("@COLORS") => SectionKind::Colors,
            _ => continue,
        };
        if is_wanted(kind) {
            return Some(Section { kind, file, lines });
        }
    }
    None
}

/// The kind of section that a file starts with, if it does so without a heading.
fn bare_kind(lines: Lines<'_>) -> Option<SectionKind> {
    let mut texts = lines.map(|line| without_comment(line.text));
    let first = texts.find(|text| !text.is_empty())?;

    match setting_in(first)?.0.as_str() {
        "n_states" | "neighborhood" | "symmetries" => Some(SectionKind::Table),
        "num_states" | "num_neighbors" | "num_nodes" => Some(SectionKind::Tree),
        _ => None,
    }
}

/// The name on a line `@RULE name`.
pub fn rule_name_in(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    match words.next() {
        Some("@RULE") => words.next(),
        _ => None,
    }
}

/// The key, in lower case, and the value of a line such as `n_states:4` or `num_nodes=17`.
pub fn setting_in(line: &str) -> Option<(String, &str)> {
    let (key, rest) = line.split_once([':', '='])?;
    let value = rest.split_whitespace().next().unwrap_or_default();
    Some((key.trim().to_ascii_lowercase(), value))
}

/// The number of states that a setting gives.
pub fn state_count(value: &str) -> Result<u16> {
    match value.parse() {
        Ok(states @ 2..=256) => Ok(states),
        _ => Err(Error::input(format!(
            "a rule has from 2 to 256 states, not {}",
            quoted(value)
        ))),
    }
}

/// The words of a line, whether commas or blanks part them.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|word| !word.is_empty())
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        Some((before, _)) => before.trim(),
        None => line.trim(),
    }
}
