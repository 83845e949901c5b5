//! Choosing a title's size, and breaking its lines to fit.

use crate::error::{Error, Result};
use crate::font::{MAX_SIZE, TextLine, TextScale, Typeface};
use crate::frame::Region;
use crate::math::last_where;
use crate::spelling::Opt;

/// The heading's em is the picture's width and height together, divided by this.
const SIDES_PER_EM: usize = 20;
/// In a low strip it is no more than this share of the height, in hundredths.
const MOST_PERCENT_OF_HEIGHT: usize = 45;
/// Yet it is at least this, where that fits.
const LEAST_USUAL_EM: usize = 16;
/// Below this, neither the heading nor a byline can be read.
const LEAST_EM: usize = 9;

/// The heading shrinks to this share of its em, in hundredths, before it takes a further row.
const LEAST_PERCENT_BEFORE_BREAK: usize = 75;
const MAX_HEADING_ROWS: usize = 3;

// All in hundredths of the heading's em.
const BYLINE_PERCENT: usize = 44;
const HEADING_PITCH_PERCENT: usize = 114;
const SPACE_BELOW_HEADING_PERCENT: usize = 24;
/// In hundredths of the byline's own.
const BYLINE_PITCH_PERCENT: usize = 135;

/// What a title says. The first line is its *heading*, and the others are *bylines*.
pub struct TitleText<'a> {
    pub lines: Vec<&'a str>,
    pub heading_typeface: Typeface,
    pub byline_typeface: Typeface,
    pub scale: TextScale,
}

/// A title that is set. It reaches from the top of its first capitals to its last baseline.
pub struct TitleBlock {
    pub rows: Vec<TitleRow>,
    pub width: usize,
    pub height: usize,
    pub em: usize,
    heading_rows: usize,
    pub is_shrunk: bool,
}

pub struct TitleRow {
    pub line: TextLine,
    /// How far below the top of the block it stands.
    pub baseline: usize,
}

impl TitleText<'_> {
    /// Sets it for a picture, within `usual_width` unless it is scaled up, and inside the margins.
    pub(super) fn fit(
        &self,
        room: &Region,
        usual_width: usize,
        margin: usize,
    ) -> Result<TitleBlock> {
        let most_width = room.columns.len() - 2 * margin;
        let most_height = room.rows.len() - 2 * margin;
        let usual_em = self.usual_em(room, usual_width)?;

        let wanted = self.scale.of(usual_em.unwrap_or(LEAST_EM)).max(LEAST_EM);
        let width = match usual_em {
            Some(_) => self
                .scale
                .of(usual_width)
                .clamp(usual_width, most_width.max(usual_width)),
            None => most_width,
        };
        let Some(em) = self.largest(wanted, width, most_height, usize::MAX)? else {
            return Err(Error::option(format!(
                "{} does not fit in {}x{} pixels; shorten it, or raise {} or {}",
                Opt::Title,
                room.columns.len(),
                room.rows.len(),
                Opt::Pixels,
                Opt::Scale
            )));
        };

        Ok(TitleBlock {
            is_shrunk: em < wanted,
            ..self.set(em, width)?
        })
    }

    /// The em that suits a picture. None if the title is too long for that share of it at any size.
    fn usual_em(&self, room: &Region, width: usize) -> Result<Option<usize>> {
        let most = room.height() * MOST_PERCENT_OF_HEIGHT / 100;
        let ideal = ((room.width() + room.height()) / SIDES_PER_EM)
            .min(most)
            .max(LEAST_USUAL_EM);
        let large_enough = ideal * LEAST_PERCENT_BEFORE_BREAK / 100;
        let height = room.height() * 2 / 3;

        for rows in 1..MAX_HEADING_ROWS {
            if let Some(em) = self.largest(ideal, width, height, rows)?
                && em >= large_enough
            {
                return Ok(Some(em));
            }
        }
        self.largest(ideal, width, height, MAX_HEADING_ROWS)
    }

    /// The largest em up to `most` at which it fits, with no more than so many rows for the heading.
    fn largest(
        &self,
        most: usize,
        width: usize,
        height: usize,
        rows: usize,
    ) -> Result<Option<usize>> {
        // Not even one capital fits at twice the height.
        let most = most.min(2 * height).min(MAX_SIZE);

        let em = last_where(LEAST_EM as u64..=most as u64, |em| {
            let block = self.set(em as usize, width)?;
            Ok(block.width <= width && block.height <= height && block.heading_rows <= rows)
        })?;
        Ok(em.map(|em| em as usize))
    }

    fn set(&self, em: usize, width: usize) -> Result<TitleBlock> {
        let heading = self.lines.first().copied().unwrap_or_default();
        let byline_em = (em * BYLINE_PERCENT / 100).max(LEAST_EM);

        let mut rows = Vec::new();
        let mut baseline = 0;
        for line in broken(heading, &self.heading_typeface, em, width)? {
            baseline += match rows.len() {
                0 => line.cap_height(),
                _ => em * HEADING_PITCH_PERCENT / 100,
            };
            rows.push(TitleRow { line, baseline });
        }
        let heading_rows = rows.len();

        if self.lines.len() > 1 {
            baseline += em * SPACE_BELOW_HEADING_PERCENT / 100;
        }
        for byline in self.lines.iter().skip(1) {
            for line in broken(byline, &self.byline_typeface, byline_em, width)? {
                baseline += byline_em * BYLINE_PITCH_PERCENT / 100;
                rows.push(TitleRow { line, baseline });
            }
        }

        Ok(TitleBlock {
            width: rows.iter().map(|row| row.line.width()).max().unwrap_or(0),
            height: baseline,
            rows,
            em,
            heading_rows,
            is_shrunk: false,
        })
    }
}

/// Sets a line in as few rows as fit the width, which are then made as even as they can be.
fn broken(line: &str, typeface: &Typeface, em: usize, width: usize) -> Result<Vec<TextLine>> {
    let set = |text: &str| typeface.set(text, em).map_err(|error| error.at(Opt::Title));

    let words: Vec<&str> = line.trim().split(' ').collect();
    let space = set(" ")?.width();
    let mut widths = Vec::new();
    for word in &words {
        widths.push(set(word)?.width());
    }

    let fewest = row_lengths(&widths, space, width).len();
    let too_narrow = last_where(0..=width as u64, |narrower| {
        Ok(row_lengths(&widths, space, narrower as usize).len() > fewest)
    })?;
    let even_width = too_narrow.map_or(0, |narrower| narrower as usize + 1);

    let mut rows = Vec::new();
    let mut rest = &words[..];
    for length in row_lengths(&widths, space, even_width) {
        let (row, after) = rest.split_at(length);
        rows.push(set(&row.join(" "))?);
        rest = after;
    }
    Ok(rows)
}

/// How many words go in each row, if each row takes all that fit.
fn row_lengths(word_widths: &[usize], space: usize, width: usize) -> Vec<usize> {
    let mut lengths: Vec<usize> = Vec::new();
    let mut used = 0;

    for &word in word_widths {
        match lengths.last_mut() {
            Some(length) if used + space + word <= width => {
                *length += 1;
                used += space + word;
            }
            _ => {
                lengths.push(1);
                used = word;
            }
        }
    }
    lengths
}
