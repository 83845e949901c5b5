//! Starting cells: soups, pattern files, text and pictures.
//!
//! A pattern file passes through [`crate::input`] and `formats`, and comes out as a [`Pattern`].
//! The file of a board comes out as a [`BoardFile`], mostly by way of [`crate::board`].

mod board_file;
mod builtin;
mod formats;
mod image;
mod placement;
mod soup;
mod text;
mod twister;

pub use self::image::SeedImage;
pub use board_file::{BoardFile, BoardKind};
pub use builtin::{BUILT_IN, named_pattern};
pub use formats::{read_pattern, read_pattern_with, read_zip_member, write_rle, write_state};
pub use placement::Pattern;
pub use soup::Soup;
pub use text::text_cells;
pub use twister::Twister;
