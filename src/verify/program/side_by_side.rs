//! Boards as text, next to each other, with their rows and columns numbered.

use super::positions::{Position, around_distance};
use crate::board::Board;

/// Three boards of this many columns fit a terminal of 80.
const MAX_SHOWN: usize = 10;
const SPACE_BETWEEN: &str = "   ";

/// Draws boards of one size under their titles, with one cell in brackets.
pub fn draw(panels: &[(&str, &Board)], marked: Option<Position>) -> Vec<String> {
    let size = panels[0].1.size();
    let cells: Vec<Position> = panels
        .iter()
        .flat_map(|(_, board)| board.live_cells())
        .collect();
    let (centre_x, centre_y) = marked.or(cells.first().copied()).unwrap_or_default();

    let columns = shown(size.width, centre_x, cells.iter().map(|cell| cell.0));
    let rows = shown(size.height, centre_y, cells.iter().map(|cell| cell.1));

    let titles = panels.iter().map(|(title, _)| format!(" {title}"));
    let ruler: String = columns.iter().map(|column| numbered(*column)).collect();
    let mut table = vec![
        (String::new(), titles.collect()),
        (String::new(), vec![ruler; panels.len()]),
    ];

    for &row in &rows {
        let Some(y) = row else {
            table.push(("~".into(), Vec::new()));
            continue;
        };
        let texts = panels
            .iter()
            .map(|(_, board)| row_text(board, y, &columns, marked));
        table.push((y.to_string(), texts.collect()));
    }

    let label_width = (size.height - 1).to_string().len();
    let panel_width = (2 * columns.len() + 1).max(" expected".len());
    let mut lines = Vec::new();
    for (label, texts) in table {
        let padded: Vec<String> = texts
            .iter()
            .map(|text| format!("{text:panel_width$}"))
            .collect();
        let line = format!("  {label:>label_width$} {}", padded.join(SPACE_BETWEEN));
        lines.push(line.trim_end().to_string());
    }

    if columns.contains(&None) || rows.contains(&None) {
        lines.push(
            "  ~ is for lines that are left out, and a column shows the last digit of its number"
                .into(),
        );
    }
    lines
}

/// The rows or columns to show, with None for a stretch that is left out. Those with live cells
/// come first, and then those nearest to the centre.
fn shown(
    length: usize,
    centre: usize,
    with_life: impl Iterator<Item = usize>,
) -> Vec<Option<usize>> {
    let mut is_empty = vec![true; length];
    for index in with_life.chain([centre]) {
        is_empty[index] = false;
    }

    let mut chosen: Vec<usize> = (0..length).collect();
    chosen.sort_by_key(|&index| (is_empty[index], around_distance(index, centre, length)));
    chosen.truncate(MAX_SHOWN);

    let mut lines: Vec<Option<usize>> = (0..length)
        .map(|index| chosen.contains(&index).then_some(index))
        .collect();
    lines.dedup();
    lines
}

fn numbered(column: Option<usize>) -> String {
    match column {
        Some(x) => format!(" {}", x % 10),
        None => " ~".into(),
    }
}

/// The brackets take the place of the spaces around their cell.
fn row_text(
    board: &Board,
    y: usize,
    columns: &[Option<usize>],
    marked: Option<Position>,
) -> String {
    let mut text = vec![' '; 2 * columns.len() + 1];

    for (index, &column) in columns.iter().enumerate() {
        let Some(x) = column else {
            continue;
        };
        text[2 * index + 1] = if board.is_alive(x, y) { '#' } else { '.' };
        if marked == Some((x, y)) {
            text[2 * index] = '[';
            text[2 * index + 2] = ']';
        }
    }
    text.into_iter().collect()
}
