//! Starting cells: soups, pattern files, text and pictures.
//!
//! A pattern file passes through `source` (bytes to text), `lines` and `formats`, and comes out as
//! a [`Pattern`]. The first two know nothing of patterns.

mod builtin;
mod formats;
mod image;
mod placement;
mod soup;
mod text;

pub use self::image::SeedImage;
pub use builtin::{BUILT_IN, named_pattern};
pub use formats::{read_pattern, write_rle};
pub use placement::Pattern;
pub use soup::Soup;
pub use text::text_cells;
