//! Frames as characters.
//!
//! The player's frames have one pixel, here called a dot, for each cell. A character shows 1x2 dots
//! as half blocks, each in its own colour, or 2x4 dots as braille, all in one colour.

use lifegif::Frame;
use lifegif::cli_support::Dot;

/// Transparent, which shows as the terminal's own colour.
const DEFAULT_COLOR: [u8; 4] = [0; 4];

/// The braille character with no dots. Each dot adds one bit to it.
const BLANK_BRAILLE: u32 = 0x2800;

/// The bit of each dot of a braille character, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// One character of the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScreenCharacter {
    pub symbol: char,
    pub foreground: [u8; 4],
    pub background: [u8; 4],
}

impl ScreenCharacter {
    /// A character in the terminal's own colours.
    pub fn plain(symbol: char) -> Self {
        Self {
            symbol,
            foreground: DEFAULT_COLOR,
            background: DEFAULT_COLOR,
        }
    }

    pub fn has_colors_of(&self, other: &Self) -> bool {
        self.foreground == other.foreground && self.background == other.background
    }
}

/// The part of the terminal that shows the picture, in characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PictureArea {
    pub columns: u32,
    pub rows: u32,
}

/// A frame as a plaintext pattern file, and a blank line.
pub fn plain_text(frame: &Frame) -> String {
    let generation = frame.generation();
    let population = frame.population();
    let mut text = format!("!Generation {generation}, population {population}\n");

    for y in 0..frame.height() {
        for x in 0..frame.width() {
            text.push(if frame.is_alive(x, y) { 'O' } else { '.' });
        }
        text.push('\n');
    }
    text.push('\n');
    text
}

/// Centres a frame in the area: in half blocks if those fit, else in braille, cropped if need be.
pub fn lay_out(frame: &Frame, area: PictureArea, in_color: bool) -> Vec<Vec<ScreenCharacter>> {
    let placement = ScreenPosition::centred(frame, area);
    let dots = ScreenDots {
        dot_at: &|x, y| placement.dot_of(frame, x, y),
        background: frame.background(),
        in_color,
    };
    dots.to_lines(placement.set, area)
}

/// Whether [`lay_out`] has to leave some of the frame out.
pub fn is_cropped(frame: &Frame, area: PictureArea) -> bool {
    !GlyphSet::Braille.fits(frame, area)
}

/// Where a frame is on the screen.
pub struct ScreenPosition {
    pub set: GlyphSet,
    /// The frame's dot at the screen's top left corner. Negative if there is a margin.
    pub left: i64,
    pub top: i64,
}

impl ScreenPosition {
    pub fn centred(frame: &Frame, area: PictureArea) -> Self {
        let set = GlyphSet::for_frame(frame, area);
        Self {
            set,
            left: first_dot(frame.width(), area.columns, set.dots_across()),
            top: first_dot(frame.height(), area.rows, set.dots_down()),
        }
    }

    /// What the frame has at a dot of the screen. None outside the frame.
    fn dot_of(&self, frame: &Frame, x: u32, y: u32) -> Option<Dot> {
        let x = u32::try_from(self.left + i64::from(x)).ok()?;
        let y = u32::try_from(self.top + i64::from(y)).ok()?;
        let color = frame.pixel(x, y)?;

        Some(Dot {
            is_alive: frame.is_alive(x, y),
            color,
        })
    }
}

/// The characters that a frame is drawn in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlyphSet {
    HalfBlocks,
    Braille,
}

impl GlyphSet {
    pub fn for_frame(frame: &Frame, area: PictureArea) -> Self {
        if Self::HalfBlocks.fits(frame, area) {
            Self::HalfBlocks
        } else {
            Self::Braille
        }
    }

    /// The width and height of the area in dots.
    pub fn dots_in(self, area: PictureArea) -> (u32, u32) {
        (
            area.columns * self.dots_across(),
            area.rows * self.dots_down(),
        )
    }

    fn dots_across(self) -> u32 {
        match self {
            Self::HalfBlocks => 1,
            Self::Braille => 2,
        }
    }

    fn dots_down(self) -> u32 {
        match self {
            Self::HalfBlocks => 2,
            Self::Braille => 4,
        }
    }

    fn fits(self, frame: &Frame, area: PictureArea) -> bool {
        let (width, height) = self.dots_in(area);
        frame.width() <= width && frame.height() <= height
    }
}

/// Along one axis, the dot of a centred frame at which the screen starts. Negative if there is a margin.
fn first_dot(frame_dots: u32, screen_characters: u32, dots_per_character: u32) -> i64 {
    let frame_characters = frame_dots.div_ceil(dots_per_character);
    let excess = i64::from(frame_characters) - i64::from(screen_characters);
    excess / 2 * i64::from(dots_per_character)
}

/// What is around a picture.
const MARGIN: Dot = Dot {
    is_alive: false,
    color: DEFAULT_COLOR,
};

/// A picture, addressed in dots from the screen's top left corner.
pub struct ScreenDots<'a> {
    /// Gives None outside the picture.
    pub dot_at: &'a dyn Fn(u32, u32) -> Option<Dot>,
    pub background: [u8; 4],
    pub in_color: bool,
}

impl ScreenDots<'_> {
    pub fn to_lines(&self, set: GlyphSet, area: PictureArea) -> Vec<Vec<ScreenCharacter>> {
        let mut lines = Vec::new();
        for row in 0..area.rows {
            let mut line = Vec::with_capacity(area.columns as usize);
            for column in 0..area.columns {
                let x = column * set.dots_across();
                let y = row * set.dots_down();
                line.push(match set {
                    GlyphSet::HalfBlocks => self.half_blocks(x, y),
                    GlyphSet::Braille => self.braille(x, y),
                });
            }
            lines.push(line);
        }
        lines
    }

    fn dot(&self, x: u32, y: u32) -> Option<Dot> {
        let mut dot = (self.dot_at)(x, y)?;
        dot.color = self.shown_color(dot.color);
        Some(dot)
    }

    fn shown_color(&self, color: [u8; 4]) -> [u8; 4] {
        if self.in_color { color } else { DEFAULT_COLOR }
    }

    /// Live cells are always the foreground, so that the picture survives without its colours.
    fn half_blocks(&self, x: u32, y: u32) -> ScreenCharacter {
        let top = self.dot(x, y).unwrap_or(MARGIN);
        let bottom = self.dot(x, y + 1).unwrap_or(MARGIN);

        if top.is_alive == bottom.is_alive && top.color == bottom.color {
            return ScreenCharacter {
                symbol: if top.is_alive { '█' } else { ' ' },
                foreground: top.color,
                background: top.color,
            };
        }

        // Only a background can be transparent: the default foreground is the colour of text.
        let bottom_is_foreground = !top.is_alive && (bottom.is_alive || top.color == DEFAULT_COLOR);
        if bottom_is_foreground {
            return ScreenCharacter {
                symbol: '▄',
                foreground: bottom.color,
                background: top.color,
            };
        }
        ScreenCharacter {
            symbol: '▀',
            foreground: top.color,
            background: bottom.color,
        }
    }

    /// A character has one foreground colour, so fading cells show only where none is alive.
    fn braille(&self, x: u32, y: u32) -> ScreenCharacter {
        let background = self.shown_color(self.background);
        let mut live = BrailleDots::default();
        let mut fading = BrailleDots::default();
        let mut is_in_frame = false;

        for (down, row_bits) in (0..).zip(BRAILLE_BITS) {
            for (across, bit) in (0..).zip(row_bits) {
                let Some(dot) = self.dot(x + across, y + down) else {
                    continue;
                };
                is_in_frame = true;

                if dot.is_alive {
                    live.add(bit, dot.color);
                } else if dot.color != background {
                    fading.add(bit, dot.color);
                }
            }
        }

        if !is_in_frame {
            return ScreenCharacter::plain(' ');
        }
        let shown = if live.bits != 0 { live } else { fading };
        shown.to_glyph(background)
    }
}

/// The raised dots of one braille character.
#[derive(Default)]
struct BrailleDots {
    bits: u32,
    /// That of the dot with the lowest bit.
    color: [u8; 4],
}

impl BrailleDots {
    fn add(&mut self, bit: u32, color: [u8; 4]) {
        // No bits at all count as 32 trailing zeros, so the first dot always sets the colour.
        if bit.trailing_zeros() < self.bits.trailing_zeros() {
            self.color = color;
        }
        self.bits |= bit;
    }

    fn to_glyph(&self, background: [u8; 4]) -> ScreenCharacter {
        if self.bits == 0 {
            return ScreenCharacter {
                symbol: ' ',
                foreground: background,
                background,
            };
        }
        ScreenCharacter {
            symbol: char::from_u32(BLANK_BRAILLE + self.bits).unwrap_or(' '),
            foreground: self.color,
            background,
        }
    }
}
