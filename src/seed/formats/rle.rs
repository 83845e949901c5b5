//! Run-length encoded files, with Golly's extensions.

use super::runs::Runs;
use super::source::Lines;
use super::{Reader, after, keep_first, number_pair};
use crate::error::{Error, Result};
use crate::life::RuleSpec;
use crate::seed::pattern::Anchor;

/// Whether this is a line such as `x = 3, y = 3, rule = B3/S23`, as against prose with a sum in it.
pub fn is_header(line: &str) -> bool {
    let Some((key, rest)) = line.split_once('=') else { return false };
    let known = ["x", "y", "rule"].iter().any(|known| key.trim_end().eq_ignore_ascii_case(known));
    known && (rest.contains('=') || rest.split_whitespace().nth(1).is_none())
}

pub fn read(reader: &mut Reader, mut lines: Lines<'_>, header_line: Option<usize>) -> Result<()> {
    let mut runs = Runs::new('p'..='y', (0, 0));
    let (mut at_top, mut positioned, mut has_body) = (true, false, false);
    let (mut width, mut height) = (0, 0);
    let mut ended = false;
    while let Some(line) = reader.next_line(&mut lines) {
        if line.contains("[[") && (line.contains(" PASTE ") || line.contains(" RANDOMIZE ")) {
            let warning = format!(
                "{}: its LifeViewer script, which would change cells, is not run",
                reader.pattern.label
            );
            reader.pattern.warnings = vec![warning];
        }
        if ended {
            continue;
        } else if let Some(fields) = line.strip_prefix("#CXRLE").filter(|_| at_top && !has_body) {
            if let Some(origin) = read_extensions(reader, fields)? {
                (runs, positioned) = (Runs::new('p'..='y', origin), true);
            }
        } else if let Some(comment) = line.strip_prefix('#') {
            at_top = false;
            read_comment(reader, comment);
        } else if Some(reader.line) >= header_line {
            let mut body = line;
            if Some(reader.line) == header_line || (!has_body && is_header(line)) {
                let header = read_header(reader, line);
                (width, height, body) = (width.max(header.0), height.max(header.1), header.2);
            }
            has_body |= !body.is_empty();
            ended = runs.read_line(reader, body)?;
        }
    }
    if !ended {
        runs.finish(reader)?;
        if !has_body && width > 0 && height > 0 {
            return Err(Error::input("no cells follow the header; is the file cut short?"));
        } else if runs.rows() < height {
            let label = &reader.pattern.label;
            reader
                .pattern
                .warnings
                .push(format!("{label} has no closing ! and fewer rows than its header; is it cut short?"));
        }
    }
    reader.pattern.anchor = if positioned { Anchor::Absolute } else { Anchor::Header { width, height } };
    Ok(())
}

/// Reads `Pos=X,Y Gen=N`, and returns the position.
fn read_extensions(reader: &mut Reader, fields: &str) -> Result<Option<(i64, i64)>> {
    if let Some(generation) = field(fields, "Gen") {
        reader.set_generation(first_word(generation))?;
    }
    let position = |text: &str| {
        let numbers = text.split(|c: char| c.is_ascii_alphabetic()).next().unwrap_or(text);
        number_pair(numbers).ok_or_else(|| Error::input("Pos= takes two numbers, as in Pos=-3,4"))
    };
    field(fields, "Pos").map(position).transpose()
}

fn read_comment(reader: &mut Reader, comment: &str) {
    match comment.split_once(char::is_whitespace) {
        Some(("N", name)) => keep_first(&mut reader.pattern.name, name),
        Some(("O", author)) => keep_first(&mut reader.pattern.author, author),
        Some(("r", rule)) if reader.pattern.rule.is_none() => reader.set_rule(rule.trim()),
        _ => {}
    }
}

/// Reads the rule. Returns the stated size, and any cells that a lost line break left on this line.
fn read_header<'a>(reader: &mut Reader, line: &'a str) -> (u64, u64, &'a str) {
    let (header, body) = line.split_at(start_of_body(line).unwrap_or(line.len()));
    if let Some(rest) = field(header, "rule").filter(|rest| !rest.is_empty()) {
        // Golly stops at the first blank, but `Day & Night` and `B3 / S23` mean what they say.
        let whole = rest.trim_end().trim_end_matches(',');
        let word = first_word(rest).trim_end_matches([',', ';']);
        reader.set_rule(if whole.parse::<RuleSpec>().is_ok() { whole } else { word });
    }
    let size = |key: &str| {
        let digits = field(header, key)?.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<u32>().ok().map(u64::from)
    };
    (size("x").unwrap_or(0), size("y").unwrap_or(0), body)
}

fn start_of_body(line: &str) -> Option<usize> {
    let first_mark = line.find(['$', '!'])?;
    let last_value = line[line[..first_mark].rfind('=')? + 1..].trim_start();
    Some(line.len() - last_value.len() + last_value.find(char::is_whitespace)?)
}

/// All that follows `key =`.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let starts =
        line.char_indices().map(|(at, _)| at).filter(|&at| !line[..at].ends_with(char::is_alphabetic));
    starts
        .filter_map(|at| after(&line[at..], key))
        .find_map(|rest| rest.trim_start().strip_prefix('='))
        .map(str::trim_start)
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or("")
}
