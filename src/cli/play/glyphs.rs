//! Frames as characters.

use lifegif::Frame;

type Rgba = [u8; 4];

/// The terminal's own colour.
const CLEAR: Rgba = [0; 4];

/// One character of the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub ink: Rgba,
    pub paper: Rgba,
}

impl Glyph {
    pub fn text(symbol: char) -> Self {
        Self {
            symbol,
            ink: CLEAR,
            paper: CLEAR,
        }
    }
}

/// A frame as a plaintext pattern file, and a blank line.
pub fn plain_text(frame: &Frame) -> String {
    let mut text = format!(
        "!Generation {}, population {}\n",
        frame.generation(),
        frame.population()
    );
    for y in 0..frame.height() {
        text.extend(
            (0..frame.width())
                .map(|x| if frame.is_alive(x, y) { 'O' } else { '.' })
                .chain(['\n']),
        );
    }
    text + "\n"
}

#[derive(Clone, Copy)]
struct Dot {
    alive: bool,
    color: Rgba,
}

/// The frame in the middle of so many characters: in half blocks if those fit, else in braille,
/// cropped if need be. Also tells whether it was cropped.
pub fn lay_out(frame: &Frame, columns: u32, rows: u32, in_color: bool) -> (Vec<Vec<Glyph>>, bool) {
    let fits =
        |across: u32, down: u32| frame.width() <= columns * across && frame.height() <= rows * down;
    let (across, down) = if fits(1, 2) { (1, 2) } else { (2, 4) };
    let offset = |room: u32, dots: u32, each: u32| {
        (i64::from(dots.div_ceil(each)) - i64::from(room)) / 2 * i64::from(each)
    };
    let (left, top) = (
        offset(columns, frame.width(), across),
        offset(rows, frame.height(), down),
    );
    let dot = |x: u32, y: u32| {
        let (x, y) = (
            u32::try_from(left + i64::from(x)).ok()?,
            u32::try_from(top + i64::from(y)).ok()?,
        );
        frame.pixel(x, y).map(|color| Dot {
            alive: frame.is_alive(x, y),
            color: if in_color { color } else { CLEAR },
        })
    };
    let paper = if in_color { frame.background() } else { CLEAR };
    let glyph = |column: u32, row: u32| match across {
        1 => half_blocks([0, 1].map(|y| {
            dot(column, 2 * row + y).unwrap_or(Dot {
                alive: false,
                color: CLEAR,
            })
        })),
        _ => braille(
            BRAILLE_ORDER.map(|(x, y)| dot(2 * column + x, 4 * row + y)),
            paper,
        ),
    };
    (
        (0..rows)
            .map(|row| (0..columns).map(|column| glyph(column, row)).collect())
            .collect(),
        !fits(across, down),
    )
}

/// Live cells are always the ink, so that the picture survives without its colours.
fn half_blocks([top, bottom]: [Dot; 2]) -> Glyph {
    let (symbol, ink, paper) = match (top.alive, bottom.alive) {
        (true, true) if top.color == bottom.color => ('█', top, top),
        (false, false) if top.color == bottom.color => (' ', top, top),
        (false, _) if bottom.alive || top.color == CLEAR => ('▄', bottom, top),
        _ => ('▀', top, bottom),
    };
    Glyph {
        symbol,
        ink: ink.color,
        paper: paper.color,
    }
}

/// The place of each bit of a braille character.
const BRAILLE_ORDER: [(u32, u32); 8] = [
    (0, 0),
    (0, 1),
    (0, 2),
    (1, 0),
    (1, 1),
    (1, 2),
    (0, 3),
    (1, 3),
];

/// A character has one ink, so fading cells show only where none is alive.
fn braille(dots: [Option<Dot>; 8], paper: Rgba) -> Glyph {
    let any_alive = dots.iter().flatten().any(|dot| dot.alive);
    let inked = dots.map(|dot| {
        dot.filter(|dot| {
            if any_alive {
                dot.alive
            } else {
                dot.color != paper
            }
        })
    });
    let bits = inked
        .iter()
        .rev()
        .fold(0, |bits, dot| bits << 1 | u32::from(dot.is_some()));
    match inked.iter().flatten().next() {
        Some(first) => Glyph {
            symbol: char::from_u32(0x2800 + bits).unwrap_or(' '),
            ink: first.color,
            paper,
        },
        None if dots.iter().any(Option::is_some) => Glyph {
            symbol: ' ',
            ink: paper,
            paper,
        },
        None => Glyph::text(' '),
    }
}
