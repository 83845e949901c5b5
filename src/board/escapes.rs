//! What a terminal does for each control code. The crate `vte` finds the codes in the text.

use std::ops::Range;

use vte::{Params, Perform};

use super::screen::{Screen, ScreenCursor, Shade};

const BACKSPACE: u8 = 0x08;
const FORM_FEED: u8 = 0x0c;

/// The modes that switch to the alternate screen and back.
const ALTERNATE_SCREEN: [u16; 3] = [47, 1047, 1049];
/// The mode that a program sets while it draws one frame.
const SYNCHRONIZED_UPDATE: u16 = 2026;

/// The colours that characters are drawn in.
#[derive(Clone, Copy)]
struct TextColors {
    ink: Shade,
    paper: Shade,
    is_reversed: bool,
}

impl TextColors {
    const DEFAULT: Self = Self {
        ink: Shade::Foreground,
        paper: Shade::Background,
        is_reversed: false,
    };

    /// Carries out `ESC [ ... m`.
    fn set(&mut self, parameters: &Params) {
        let mut groups = parameters.iter();

        while let Some(group) = groups.next() {
            // A colour's numbers follow in the same group, after colons, or else in the next ones.
            let mut shade = || match *group {
                [_] => extended_shade(groups.by_ref().flatten().copied()),
                [_, 2, _, red, green, blue] => extended_shade([2, red, green, blue].into_iter()),
                _ => extended_shade(group.iter().skip(1).copied()),
            };

            match group.first().copied().unwrap_or(0) {
                0 => *self = Self::DEFAULT,
                7 => self.is_reversed = true,
                27 => self.is_reversed = false,
                code @ 30..=37 => self.ink = Shade::Indexed(code as u8 - 30),
                38 => self.ink = shade().unwrap_or(self.ink),
                39 => self.ink = Shade::Foreground,
                code @ 40..=47 => self.paper = Shade::Indexed(code as u8 - 40),
                48 => self.paper = shade().unwrap_or(self.paper),
                49 => self.paper = Shade::Background,
                code @ 90..=97 => self.ink = Shade::Indexed(code as u8 - 90 + 8),
                code @ 100..=107 => self.paper = Shade::Indexed(code as u8 - 100 + 8),
                _ => {}
            }
        }
    }
}

/// Reads `5, index` or `2, red, green, blue`.
fn extended_shade(numbers: impl Iterator<Item = u16>) -> Option<Shade> {
    let mut bytes = numbers.map(|number| number as u8);
    match bytes.next()? {
        5 => Some(Shade::Indexed(bytes.next()?)),
        2 => Some(Shade::Rgb([bytes.next()?, bytes.next()?, bytes.next()?])),
        _ => None,
    }
}

/// A terminal with as many columns as the text needs.
pub struct Emulator {
    pub screen: Screen,
    colors: TextColors,
    saved: ScreenCursor,
    last_character: char,
    /// Whether letters stand for lines and blocks, as curses draws them.
    is_drawing_lines: bool,
    has_carriage_returns: bool,
    /// The rows that scroll.
    region: Range<usize>,
    /// The colour that the screen was cleared in, and so that of the cells that are never drawn.
    background: Shade,
    has_drawn_in_color: bool,
}

impl Emulator {
    /// It starts at this line of the log.
    pub fn new(line: usize) -> Self {
        Self {
            screen: Screen::new(line),
            colors: TextColors::DEFAULT,
            saved: ScreenCursor::default(),
            last_character: ' ',
            is_drawing_lines: false,
            has_carriage_returns: false,
            region: 0..usize::MAX,
            background: Shade::Background,
            has_drawn_in_color: false,
        }
    }

    fn move_to(&mut self, row: usize, column: usize) {
        self.screen.move_to(ScreenCursor { row, column });
    }

    fn clear(&mut self) {
        // Later on, the colour may be only that of the last cell.
        if !self.has_drawn_in_color {
            self.background = self.colors.paper;
        }
        self.screen.clear();
    }

    fn start_afresh(&mut self) {
        self.region = 0..usize::MAX;
        self.clear();
        self.move_to(0, 0);
    }

    fn scroll_from(&mut self, row: usize, distance: isize) {
        self.screen.scroll(row..self.region.end, distance);
    }

    fn feed_line(&mut self) {
        let ScreenCursor { row, column } = self.screen.cursor();
        let is_addressed = self.screen.is_addressed;

        if is_addressed && row + 1 == self.region.end {
            self.scroll_from(self.region.start, -1);
        } else {
            // A terminal keeps the column, but a file never got the returns that a terminal adds.
            let keeps_column = is_addressed && self.has_carriage_returns;
            self.screen.end_line(if keeps_column { column } else { 0 });
        }
        self.screen.line += 1;
    }

    fn repeat(&mut self, character: char, count: usize) {
        for _ in 0..count {
            self.print(character);
        }
    }

    /// Erases from the cursor to `end` (0), from `start` to the cursor (1), or both (2).
    fn erase(&mut self, part: u16, start: ScreenCursor, end: ScreenCursor) {
        let cursor = self.screen.cursor();
        let past_cursor = ScreenCursor {
            column: cursor.column + 1,
            ..cursor
        };

        let paper = self.shown(self.colors.paper);
        match part {
            0 => self.screen.erase(cursor, end, paper),
            1 => self.screen.erase(start, past_cursor, paper),
            _ => self.screen.erase(start, end, paper),
        }
    }

    fn shown(&self, shade: Shade) -> Shade {
        if shade == self.background {
            Shade::Background
        } else {
            shade
        }
    }

    fn set_mode(&mut self, mode: u16) {
        if ALTERNATE_SCREEN.contains(&mode) {
            self.start_afresh();
        } else if mode == SYNCHRONIZED_UPDATE {
            self.screen.end_frame();
        }
    }
}

impl Perform for Emulator {
    fn print(&mut self, character: char) {
        self.last_character = character;
        let shown = match character {
            'x' if self.is_drawing_lines => '│',
            'j'..='w' if self.is_drawing_lines => '─',
            '0' | 'a' | '`' if self.is_drawing_lines => '█',
            '~' if self.is_drawing_lines => '·',
            _ => character,
        };

        let ink = self.shown(self.colors.ink);
        let paper = self.shown(self.colors.paper);
        self.has_drawn_in_color |= paper != Shade::Background;
        if self.colors.is_reversed {
            self.screen.draw(shown, paper, ink);
        } else {
            self.screen.draw(shown, ink, paper);
        }
    }

    fn execute(&mut self, byte: u8) {
        let ScreenCursor { row, column } = self.screen.cursor();

        match byte {
            b'\n' => self.feed_line(),
            b'\r' => {
                self.has_carriage_returns = true;
                self.screen.return_carriage();
            }
            b'\t' => self.screen.tab(),
            BACKSPACE => self.move_to(row, column.saturating_sub(1)),
            FORM_FEED => self.start_afresh(),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, marks: &[u8], _ignore: bool, command: char) {
        let mut numbers = parameters.iter().flatten().copied();
        let first = numbers.next().unwrap_or(0);
        let count = usize::from(first.max(1));
        let second = usize::from(numbers.next().unwrap_or(0).max(1));

        let cursor = self.screen.cursor();
        let ScreenCursor { row, column } = cursor;
        let start_of = |row| ScreenCursor { row, column: 0 };

        match (marks, command) {
            ([], 'A') => self.move_to(row.saturating_sub(count), column),
            ([], 'B') => self.move_to(row + count, column),
            ([], 'C') => self.move_to(row, column + count),
            ([], 'D') => self.move_to(row, column.saturating_sub(count)),
            ([], 'E') => self.move_to(row + count, 0),
            ([], 'F') => self.move_to(row.saturating_sub(count), 0),
            ([], 'G' | '`') => self.move_to(row, count - 1),
            ([], 'H' | 'f') => self.move_to(count - 1, second - 1),
            ([], 'd') => self.move_to(count - 1, column),
            ([], 's') => self.saved = cursor,
            ([], 'u') => self.screen.move_to(self.saved),

            ([], 'J') if first >= 2 => self.clear(),
            ([], 'J') if first == 0 && cursor == start_of(0) => self.clear(),
            ([], 'J') => self.erase(first, start_of(0), start_of(usize::MAX)),
            ([], 'K') => self.erase(first, start_of(row), start_of(row + 1)),
            ([], 'X') => {
                let column = column + count;
                self.erase(0, cursor, ScreenCursor { row, column });
            }

            ([], '@') => self.screen.shift(count as isize),
            ([], 'P') => self.screen.shift(-(count as isize)),
            ([], 'L') => self.scroll_from(row, count as isize),
            ([], 'M') => self.scroll_from(row, -(count as isize)),
            ([], 'T') => self.scroll_from(self.region.start, count as isize),
            ([], 'S') => self.scroll_from(self.region.start, -(count as isize)),
            ([], 'r') => {
                self.region = count - 1..if second > 1 { second } else { usize::MAX };
                self.move_to(0, 0);
            }

            ([], 'b') => self.repeat(self.last_character, count),
            ([], 'm') => self.colors.set(parameters),
            ([b'?'], 'h' | 'l') => self.set_mode(first),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, marks: &[u8], _ignore: bool, command: u8) {
        let ScreenCursor { row, column } = self.screen.cursor();

        match (marks, command) {
            ([], b'7') => self.saved = self.screen.cursor(),
            ([], b'8') => self.screen.move_to(self.saved),
            ([], b'M') if row == self.region.start => self.scroll_from(row, 1),
            ([], b'M') => self.move_to(row.saturating_sub(1), column),
            ([], b'c') => {
                self.colors = TextColors::DEFAULT;
                self.start_afresh();
            }
            ([b'('], set) => self.is_drawing_lines = set == b'0',
            _ => {}
        }
    }
}
