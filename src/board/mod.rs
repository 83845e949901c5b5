//! Boards: rectangles of cells, as people's own Life programs save them.
//!
//! A file is read only in a way that accounts for all of it. Where two readings give different
//! cells, the error names the line and the flag that settles it.
//!
//! An array is read by `npy`, and `numbering` says what its numbers stand for.
//!
//! Text passes through these steps, for one board (`text`) or for many (`log`):
//!
//! 1. `terminal` plays any control codes (`escapes`) on a `screen`, and `screen_layout` reads lines off it.
//!    `glyphs` gives each cell in a half block or braille a character of its own.
//! 2. `survey` looks over the lines and finds their `style`: what parts the cells, and any frame.
//! 3. `style` tells rows from other lines. `symbols` gives each symbol in a row a small number.
//! 4. `rows` and `size_line` settle which lines are the board. Nested lists go through `lists`.
//! 5. `grid` holds the rows until it is known which symbols are alive, and then makes the [`Board`].

mod cells;
mod coords;
mod escapes;
mod glyphs;
mod grid;
mod grids;
mod guess;
mod headings;
mod line_kinds;
mod lists;
mod log;
mod npy;
mod npy_header;
mod npy_numbers;
mod numbering;
mod pbm;
mod place;
mod printed;
mod recording;
mod replay;
mod rows;
mod screen;
mod screen_layout;
mod shown;
mod size_line;
mod stream;
mod style;
mod survey;
mod symbols;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod wide_cells;

pub use cells::{Board, BoardSize};
pub use coords::Coords;
pub use grids::save_grids;
pub use guess::Guess;
pub use log::read_log;
pub use npy::NpyReader;
pub use npy::holds_several_boards;
pub use npy_header::NpyHeader;
pub use numbering::{LEVELS, Meaning, Numbering, is_zero_and_other, read_npy};
pub use pbm::read_pbm;
pub use recording::Recording;
pub use replay::Replay;
pub use text::{Hints, read_text};
