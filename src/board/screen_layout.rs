//! Turning screens into plain lines. The first screens show where the board is, and whether its
//! cells are told by their characters or by their colours.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::glyphs::{HALF_BLOCKS, is_frame_character, is_wordy};
use super::printed::Printed;
use super::screen::{MAX_CELLS, ScreenCell, Screenshot, Shade, ShownRow};
use crate::error::{Error, Result};

/// More shades or characters than this tell nothing further.
const MAX_KINDS: usize = 1024;

/// What has been seen of the rows that are not words.
#[derive(Default)]
pub struct ScreenSurvey {
    /// The rows and the columns that were drawn in.
    rows: Option<Range<usize>>,
    columns: Option<Range<usize>>,
    /// The most cells that one screen had drawn.
    fullest: usize,
    first_text: Option<String>,
    has_other_text: bool,
    /// Apart from blanks and frames.
    characters: BTreeSet<char>,
    /// How many halves of cells have each shade: in blanks, and in other characters.
    blank_shades: BTreeMap<Shade, u64>,
    shades: BTreeMap<Shade, u64>,
    papers: BTreeSet<Shade>,
}

impl ScreenSurvey {
    pub fn add(&mut self, shot: &Screenshot) {
        let mut drawn = 0;

        for row in &shot.rows {
            let text = text_of(&row.cells);
            let Some(first) = row.cells.iter().position(ScreenCell::is_drawn) else {
                continue;
            };
            if is_wordy(&text) {
                continue;
            }

            widen(&mut self.rows, row.place..row.place + 1);
            widen(&mut self.columns, first..row.cells.len());
            drawn += row.cells.iter().filter(|cell| cell.is_drawn()).count();
            if may_be_painted(&text) {
                self.add_colors(row, text.trim());
            }
        }
        self.fullest = self.fullest.max(drawn);
    }

    fn add_colors(&mut self, row: &ShownRow, text: &str) {
        let first_text = self.first_text.get_or_insert_with(|| text.into());
        self.has_other_text |= first_text != text;

        for cell in row.cells.iter().filter(|cell| cell.is_drawn()) {
            let shades = match cell.character {
                Some(' ') => &mut self.blank_shades,
                Some(character) if !is_frame_character(character) => {
                    self.characters.insert(character);
                    &mut self.shades
                }
                _ => continue,
            };

            if shades.len() < MAX_KINDS {
                self.papers.insert(cell.paper);
                for shade in halves_of(cell) {
                    *shades.entry(shade).or_default() += 1;
                }
            }
        }
    }

    /// `is_addressed` says that the program puts cells in their places.
    pub fn finish(self, is_addressed: bool) -> Result<ScreenLayout> {
        let painting = self.painting();
        let mut area = None;
        let mut is_size_guessed = false;

        if is_addressed && let (Some(rows), Some(columns)) = (self.rows, self.columns) {
            if rows.len().saturating_mul(columns.end) > MAX_CELLS {
                return Err(Error::limit(
                    "its control codes draw on a screen of more than 2 million characters",
                ));
            }
            is_size_guessed = self.fullest < rows.len() * columns.len();
            area = Some(ScreenArea { rows, columns });
        }
        Ok(ScreenLayout {
            area,
            painting,
            is_size_guessed,
        })
    }

    /// None if the characters tell the cells, and colours only adorn them.
    fn painting(&self) -> Option<Painting> {
        let has_halves = self.characters.contains(&'▀') || self.characters.contains(&'▄');
        let is_all_blocks = self.characters.iter().all(|c| HALF_BLOCKS.contains(c));
        let is_mosaic = has_halves && is_all_blocks && self.papers.len() > 1;
        if !is_mosaic && (self.has_other_text || self.characters.len() > 1) {
            return None;
        }

        // Among other characters, blanks only part the cells.
        let mut counts = self.shades.clone();
        if is_mosaic || self.characters.is_empty() {
            for (&shade, &count) in &self.blank_shades {
                *counts.entry(shade).or_default() += count;
            }
        }
        if counts.len() < 2 {
            return None;
        }

        let (&commonest, _) = counts.iter().max_by_key(|&(_, count)| count)?;
        let is_one_on_background = counts.len() == 2 && counts.contains_key(&Shade::Background);
        Some(Painting {
            dead: if is_one_on_background {
                Shade::Background
            } else {
                commonest
            },
            is_mosaic,
            has_blank_cells: self.characters.is_empty(),
            is_guessed: !is_one_on_background,
            has_many_shades: counts.len() > 2,
        })
    }
}

fn widen(range: &mut Option<Range<usize>>, more: Range<usize>) {
    let range = range.get_or_insert(more.clone());
    range.start = range.start.min(more.start);
    range.end = range.end.max(more.end);
}

fn text_of(cells: &[ScreenCell]) -> String {
    cells.iter().filter_map(|cell| cell.character).collect()
}

/// Whether a line that is not words could be a row of coloured cells: it is no number and no rule.
fn may_be_painted(text: &str) -> bool {
    let text = text.trim();
    let is_rule = !text.is_empty() && text.chars().all(is_frame_character);
    !is_rule && !text.contains(|c: char| c.is_ascii_digit())
}

/// The shades that its top and bottom show.
fn halves_of(cell: &ScreenCell) -> [Shade; 2] {
    match cell.character {
        Some('▀') => [cell.ink, cell.paper],
        Some('▄') => [cell.paper, cell.ink],
        Some('█') => [cell.ink; 2],
        Some(' ') => [cell.paper; 2],
        _ if cell.paper == Shade::Background => [cell.ink; 2],
        _ => [cell.paper; 2],
    }
}

/// How colours show the cells.
pub struct Painting {
    /// Any other shade is alive, but for the terminal's own background.
    dead: Shade,
    /// Whether a character is two cells, one above the other.
    is_mosaic: bool,
    has_blank_cells: bool,
    /// Whether the dead shade is known only by being the commonest.
    pub is_guessed: bool,
    pub has_many_shades: bool,
}

impl Painting {
    /// A character that shows the same without colours.
    fn character_for(&self, cell: &ScreenCell) -> Option<char> {
        let character = cell.character?;
        if is_frame_character(character) {
            return Some(character);
        }

        let halves = halves_of(cell);
        let [top, bottom] = halves.map(|shade| shade != self.dead && shade != Shade::Background);
        if self.is_mosaic {
            return Some(HALF_BLOCKS[usize::from(top) + 2 * usize::from(bottom)]);
        }

        let is_gap = halves[0] == Shade::Background || (character == ' ' && !self.has_blank_cells);
        match top {
            _ if is_gap => Some(' '),
            true => Some('█'),
            false => Some('.'),
        }
    }
}

struct ScreenArea {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// How a log's screens show its board.
pub struct ScreenLayout {
    /// Where the board is, if the program may leave dead cells undrawn.
    area: Option<ScreenArea>,
    pub painting: Option<Painting>,
    /// Whether no screen filled that area, so that it is only where life was seen.
    pub is_size_guessed: bool,
}

impl ScreenLayout {
    pub fn lines_of(&self, shot: Screenshot) -> Vec<Printed> {
        if is_only_a_status(&shot) {
            return Vec::new();
        }

        let number = shot.rows.first().map_or(1, |row| row.line);
        let mut lines = BTreeMap::new();
        let has_cells = |row: &ShownRow| !row.cells.is_empty() && !is_wordy(&text_of(&row.cells));
        if let Some(area) = &self.area
            && shot.ends_frame
            && shot.rows.iter().any(has_cells)
        {
            for place in area.rows.clone() {
                let text = " ".repeat(area.columns.len());
                lines.insert(place, Printed::Line { number, text });
            }
        }
        for row in shot.rows {
            let number = row.line;
            lines.insert(
                row.place,
                Printed::Line {
                    number,
                    text: self.line_of(row),
                },
            );
        }

        let mut lines: Vec<Printed> = lines.into_values().collect();
        if shot.ends_frame {
            lines.push(Printed::NewScreen);
        }
        lines
    }

    fn line_of(&self, mut row: ShownRow) -> String {
        let text = text_of(&row.cells);
        if is_wordy(&text) {
            return text;
        }

        if let Some(area) = &self.area
            && area.rows.contains(&row.place)
        {
            let width = row.cells.len().max(area.columns.end);
            row.cells.resize(width, ScreenCell::UNDRAWN);

            let margin = row.cells.iter().take(area.columns.start);
            let undrawn = margin.take_while(|cell| !cell.is_drawn()).count();
            row.cells.drain(..undrawn);
        }

        match &self.painting {
            Some(painting) if may_be_painted(&text) => {
                let cells = row.cells.iter();
                cells
                    .filter_map(|cell| painting.character_for(cell))
                    .collect()
            }
            _ => text_of(&row.cells),
        }
    }
}

/// Whether the frame changed a line or two of words, and left the board alone.
fn is_only_a_status(shot: &Screenshot) -> bool {
    let mut new_rows = shot.rows.iter().filter(|row| row.is_new);
    let is_small_part = 2 * new_rows.clone().count() < shot.rows.len();
    is_small_part && new_rows.all(|row| is_wordy(&text_of(&row.cells)))
}
