//! Looks over the lines of a file to find the [`RowSyntax`] of its rows.

use rustc_hash::FxHashMap;

use super::size_line::parse_size_line;
use super::style::{RowSyntax, Separation, between, is_banner, is_rule_shaped};
use super::symbols::{LiveSymbols, Side, Symbol, is_variation_selector};

/// Only this many fields of a line are looked at. Reading the rows later checks them all.
const SAMPLED_FIELDS: usize = 256;
/// More symbols than this tell nothing further.
const MAX_ALPHABET: usize = 16;

/// In the order in which they are tried: `1,0;0,0` has decimal commas.
const LAYOUTS: [Separation; 6] = [
    Separation::Delimited('\t'),
    Separation::Delimited(';'),
    Separation::Delimited(','),
    Separation::Delimited('|'),
    Separation::Spaced,
    Separation::Packed,
];
/// The sides of a frame that are never cells.
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The sides of a frame that may be cells as well.
const WALLS: [char; 3] = ['#', '*', '+'];

/// The style that explains most of these lines. `live` is the text of `--live`.
pub fn survey(lines: &[&str], live: Option<&str>) -> RowSyntax {
    let mut style = RowSyntax {
        layout: Separation::Packed,
        side: find_side(lines),
        extra_characters: Vec::new(),
        alphabet: Vec::new(),
        has_both_symbols: false,
        has_blank_cells: false,
    };

    let mut rows = Vec::new();
    for &line in lines {
        if !is_rule_shaped(line) && !is_banner(line) {
            rows.push(style.inside_frame(line).unwrap_or(line));
        }
    }

    style.extra_characters = commonest_characters(&rows);
    style.extra_characters.extend(live.unwrap_or("").chars());
    style.layout = likeliest_layout(&style, &rows);
    if let Some(digit) = drawing_digit(&rows) {
        style.extra_characters.push(digit);
        style.layout = Separation::Packed;
    }

    // The digits of a size line are no symbols.
    let is_size = |row: &&str| !parse_size_line(row).is_empty();
    if !rows.iter().all(|row| is_size(row) || row.trim().is_empty()) {
        rows.retain(|row| !is_size(row));
    }

    // A line that starts with `#` is a row only if the other rows leave room for that symbol.
    let (hash_rows, other_rows): (Vec<&str>, Vec<&str>) = rows
        .iter()
        .partition(|row| row.trim_start().starts_with('#'));
    learn_symbols(&mut style, &other_rows);
    if !style.has_both_symbols {
        learn_symbols(&mut style, &hash_rows);
    }

    if has_blank_cells(&style, &rows, live) {
        style.layout = Separation::Packed;
        style.has_blank_cells = true;
    }
    style
}

fn find_side(lines: &[&str]) -> Option<char> {
    for bar in BARS {
        let mut insides = lines.iter().filter_map(|line| between(line, bar));
        if insides.any(could_be_row) {
            return Some(bar);
        }
    }
    WALLS.into_iter().find(|&wall| is_wall(lines, wall))
}

fn could_be_row(text: &str) -> bool {
    let mut words = text.split([' ', ',']).take(SAMPLED_FIELDS);
    distinct_characters(text).is_some() || words.all(|word| Symbol::parse(word).is_some())
}

/// Whether `wall` goes all round a board that has another symbol for its live cells.
fn is_wall(lines: &[&str], wall: char) -> bool {
    let mut has_top = false;
    let mut has_live_cell = false;

    for line in lines {
        let Some(inside) = between(line, wall) else {
            continue;
        };
        if !inside.is_empty() && inside.chars().all(|c| c == wall) {
            has_top = true;
            continue;
        }
        if inside.contains(wall) {
            return false;
        }

        let is_alive = |c: char| Symbol::of_character(c).usual_side() == Some(Side::Alive);
        has_live_cell |= distinct_characters(inside).is_some() && inside.contains(is_alive);
    }
    has_top && has_live_cell
}

fn cell_characters(row: &str) -> impl Iterator<Item = char> {
    let is_filler = |c: char| c.is_whitespace() || ",;|\"'".contains(c) || is_variation_selector(c);
    let sample = row.trim_start().chars().take(SAMPLED_FIELDS);
    sample.filter(move |&c| !is_filler(c))
}

/// The different characters of a row, unless there are more than the two that cells need.
fn distinct_characters(row: &str) -> Option<Vec<char>> {
    let mut distinct = Vec::new();
    for character in cell_characters(row) {
        if !distinct.contains(&character) {
            if distinct.len() == 2 {
                return None;
            }
            distinct.push(character);
        }
    }
    Some(distinct)
}

/// The two characters that fill most of the lines that have no more than two.
fn commonest_characters(rows: &[&str]) -> Vec<char> {
    let mut counts = FxHashMap::<char, usize>::default();
    for row in rows {
        if !parse_size_line(row).is_empty() {
            continue;
        }
        for character in distinct_characters(row).unwrap_or_default() {
            *counts.entry(character).or_default() += row.len();
        }
    }

    // These open comments and code blocks.
    counts.retain(|character, _| !"!/`".contains(*character));

    let mut characters: Vec<char> = counts.keys().copied().collect();
    characters.sort_by_key(|character| (std::cmp::Reverse(counts[character]), *character));
    characters.truncate(2);
    characters
}

/// The digit, if the rows are runs of it and of blanks, as `8888  88` is, and so are no numbers.
fn drawing_digit(rows: &[&str]) -> Option<char> {
    let drawn_with = |row: &&str| {
        let digit = row
            .trim_start()
            .chars()
            .next()
            .filter(|c| ('2'..='9').contains(c))?;
        let has_runs = row.contains("  ") && row.trim_start().chars().nth(1) == Some(digit);
        (has_runs && row.chars().all(|c| c == digit || c == ' ')).then_some(digit)
    };

    let digit = rows.iter().find_map(drawn_with)?;
    let has_no_rival = commonest_characters(rows).iter().all(|&c| c == digit);
    has_no_rival.then_some(digit)
}

/// The first symbols of a line, if it is a row in this layout.
fn sample_row(style: &RowSyntax, layout: Separation, row: &str) -> Option<Vec<Symbol>> {
    let row = match layout {
        Separation::Packed => row.trim(),
        _ => row,
    };
    let fields = layout.fields(row).take(SAMPLED_FIELDS);
    fields.map(|field| style.symbol_in(layout, field)).collect()
}

/// Each line votes, with as many votes as it has cells, for the first layout in which it is a row.
fn likeliest_layout(style: &RowSyntax, rows: &[&str]) -> Separation {
    let mut votes = [0; LAYOUTS.len()];

    for row in rows {
        for (layout, votes) in LAYOUTS.into_iter().zip(&mut votes) {
            let Some(symbols) = sample_row(style, layout, row) else {
                continue;
            };
            if symbols.len() < 2 && layout != Separation::Packed {
                continue;
            }

            // A tab may be only indentation, so the empty fields around it count for little.
            let written = symbols.iter().filter(|&&symbol| symbol != Symbol::Empty);
            *votes += match layout {
                Separation::Delimited('\t') => written.count().max(symbols.len() - 1),
                _ => symbols.len(),
            };
            break;
        }
    }

    // The last of equals wins, which is the plainest layout.
    let winner = LAYOUTS
        .into_iter()
        .zip(votes)
        .max_by_key(|(_, votes)| *votes);
    winner.map_or(Separation::Packed, |(layout, _)| layout)
}

fn learn_symbols(style: &mut RowSyntax, rows: &[&str]) {
    let mut has_unwritten_cells = false;

    for row in rows {
        let Some(symbols) = sample_row(style, style.layout, row) else {
            continue;
        };
        has_unwritten_cells |= !symbols.is_empty() && row.contains(' ');

        for symbol in symbols {
            let is_written = !matches!(symbol, Symbol::Empty | Symbol::Blank);
            has_unwritten_cells |= !is_written;
            let is_new = is_written && !style.alphabet.contains(&symbol);
            if is_new && style.alphabet.len() < MAX_ALPHABET {
                style.alphabet.push(symbol);
            }
        }
    }

    style.has_both_symbols = match style.alphabet[..] {
        [] => false,
        [only] => has_unwritten_cells && !only.is_usually_dead(),
        _ => true,
    };
}

/// Whether only the live cells are written.
fn has_blank_cells(style: &RowSyntax, rows: &[&str], live: Option<&str>) -> bool {
    if let Separation::Delimited(_) = style.layout {
        return false;
    }

    let is_character = |symbol: &Symbol| match symbol {
        Symbol::Character(_) => true,
        // Blanks between digits part them, unless they come in runs.
        Symbol::Number(0.0 | 1.0) => {
            style.layout == Separation::Packed || rows.iter().any(|row| row.contains("  "))
        }
        Symbol::Number(_) => drawing_digit(rows).is_some(),
        _ => false,
    };
    if !style.alphabet.iter().all(is_character) {
        return false;
    }

    let Some(live) = live.map(LiveSymbols::new) else {
        return match style.alphabet[..] {
            [] => true,
            [only] => !only.is_usually_dead(),
            _ => false,
        };
    };
    let is_live = |symbol: &Symbol| live.has_character(*symbol);
    is_live(&Symbol::Blank) || style.alphabet.iter().all(is_live)
}
