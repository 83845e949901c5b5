//! Run-length encoded files, with Golly's extensions.

use super::detect::ends_bare_rle;
use super::runs::Runs;
use super::source::Lines;
use super::{IGNORED, Reader, after, keep_first, number_pair};
use crate::error::{Error, Result};
use crate::life::RuleSpec;
use crate::pattern::placement::Anchor;

/// Whether this is a line such as `x = 3, y = 3, rule = B3/S23`, as against prose with a sum in it.
pub fn is_header(line: &str) -> bool {
    let Some((key, rest)) = line.split_once('=') else {
        return false;
    };
    let known = ["x", "y", "rule"]
        .iter()
        .any(|known| key.trim_end().eq_ignore_ascii_case(known));
    known && (rest.contains('=') || rest.split_whitespace().nth(1).is_none())
}

pub fn read(reader: &mut Reader, mut lines: Lines<'_>, header_line: Option<usize>) -> Result<()> {
    let mut runs = Runs::new('p'..='y', (0, 0));
    let (mut at_top, mut positioned, mut body_lines) = (true, false, 0);
    let [mut width, mut height] = [None; 2];
    let mut ended = false;
    while let Some(line) = reader.next_line(&mut lines) {
        if line.contains("[[") && (line.contains(" PASTE ") || line.contains(" RANDOMIZE ")) {
            let warning = format!(
                "{}: its LifeViewer script, which would change cells, is not run",
                reader.pattern.label
            );
            if !reader.pattern.warnings.contains(&warning) {
                reader.pattern.warnings.push(warning);
            }
        }
        if ended {
            if is_header(line) || ends_bare_rle(line) {
                reader.warn_of_second_pattern(reader.line, IGNORED);
            }
        } else if let Some(fields) = line
            .strip_prefix("#CXRLE")
            .filter(|_| at_top && body_lines == 0)
        {
            if let Some(origin) = read_extensions(reader, fields)? {
                (runs, positioned) = (Runs::new('p'..='y', origin), true);
            }
        } else if let Some(comment) = line.strip_prefix('#') {
            at_top = false;
            read_comment(reader, comment);
        } else if Some(reader.line) >= header_line {
            let mut body = line;
            if Some(reader.line) == header_line || (body_lines == 0 && is_header(line)) {
                let ([x, y], rest) = read_header(reader, line);
                (width, height, body) = (x.or(width), y.or(height), rest);
            }
            body_lines += usize::from(!body.is_empty());
            ended = runs.read_line(reader, body)?;
            if body
                .split_once('!')
                .is_some_and(|(_, rest)| is_header(rest.trim()) || ends_bare_rle(rest.trim()))
            {
                reader.warn_of_second_pattern(reader.line, IGNORED);
            }
        }
    }
    if !ended {
        runs.finish(reader)?;
        if body_lines == 0 && [width, height] != [Some(0); 2] {
            return Err(Error::input(
                "no cells follow the header; is the file cut short?",
            ));
        } else if body_lines > 1 && runs.rows() == 1 && height != Some(1) {
            return Err(Error::input(
                "no row ends in $; if each line is a row, remove the header",
            ));
        } else if Some(runs.rows()) < height {
            let label = &reader.pattern.label;
            let warning = format!(
                "{label} has no closing ! and fewer rows than its header; is it cut short?"
            );
            reader.pattern.warnings.push(warning);
        }
    }
    let [width, height] = [width, height].map(|side| side.unwrap_or(0));
    reader.pattern.anchor = if positioned {
        Anchor::Absolute
    } else {
        Anchor::Header { width, height }
    };
    Ok(())
}

/// Reads `Pos=X,Y Gen=N`, and returns the position.
fn read_extensions(reader: &mut Reader, fields: &str) -> Result<Option<(i64, i64)>> {
    if let Some(generation) = field(fields, "Gen") {
        reader.set_generation(first_word(generation))?;
    }
    let position = |text: &str| {
        let numbers = text
            .split(|c: char| c.is_ascii_alphabetic())
            .next()
            .unwrap_or(text);
        number_pair(numbers).ok_or_else(|| Error::input("Pos= takes two numbers, as in Pos=-3,4"))
    };
    field(fields, "Pos").map(position).transpose()
}

fn read_comment(reader: &mut Reader, comment: &str) {
    match comment.split_once(char::is_whitespace) {
        Some(("N", name)) => keep_first(&mut reader.pattern.name, name),
        Some(("O", discoverer)) => keep_first(&mut reader.pattern.discoverer, discoverer),
        Some(("r", rule)) if reader.pattern.rule.is_none() => reader.set_rule(rule.trim()),
        _ => {}
    }
}

/// Reads the `key = value` fields. Returns the stated size, and whatever else is on the line, which
/// can only be cells that lost their line break.
fn read_header<'a>(reader: &mut Reader, line: &'a str) -> ([Option<u64>; 2], &'a str) {
    let (mut size, mut rest) = ([None; 2], line);
    while let Some((key, value)) = split_field(rest) {
        let length = if key.eq_ignore_ascii_case("rule") {
            // Golly stops at the first blank, but `Day & Night` and `B3 / S23` mean what they say.
            let next_field = value
                .match_indices([',', ';'])
                .map(|(at, _)| at)
                .take(8)
                .find(|&at| split_field(&value[at + 1..]).is_some());
            let whole =
                value[..next_field.unwrap_or(value.len())].trim_end_matches([',', ';', ' ']);
            let word = first_word(whole).trim_end_matches([',', ';']);
            let rule = if whole.parse::<RuleSpec>().is_ok() {
                whole
            } else {
                word
            };
            if !rule.is_empty() {
                reader.set_rule(rule);
            }
            rule.len()
        } else {
            let digits = value
                .find(|c: char| !c.is_ascii_digit())
                .unwrap_or(value.len());
            let axis = ["x", "y"]
                .iter()
                .position(|axis| key.eq_ignore_ascii_case(axis))
                .filter(|_| digits > 0);
            axis.inspect(|&axis| {
                size[axis] = Some(
                    value[..digits]
                        .parse::<u32>()
                        .map_or(u32::MAX.into(), u64::from),
                )
            });
            if axis.is_some() {
                digits
            } else {
                value.find([',', ';', ' ', '\t']).unwrap_or(value.len())
            }
        };
        rest =
            value[length..].trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    }
    (
        size,
        if rest.starts_with(['#', '(']) {
            ""
        } else {
            rest
        },
    )
}

/// A key, and all that follows its `=`.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (key, rest) = text.split_at(
        text.find(|c: char| !c.is_ascii_alphabetic())
            .filter(|&length| length > 0)?,
    );
    Some((
        key,
        rest.trim_start().strip_prefix(['=', ':'])?.trim_start(),
    ))
}

/// All that follows `key =`.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let starts = line
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| !line[..at].ends_with(char::is_alphabetic));
    starts
        .filter_map(|at| after(&line[at..], key))
        .find_map(|rest| rest.trim_start().strip_prefix('='))
        .map(str::trim_start)
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or("")
}
