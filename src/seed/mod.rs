//! Starting cells: soups, pattern files, text and pictures.

mod builtin;
mod formats;
mod pattern;
mod picture;
mod soup;
mod text;

pub use builtin::BUILT_IN;
pub use formats::{is_apgcode, read_pattern, write_rle};
pub use pattern::Pattern;
pub use picture::Picture;
pub use soup::Soup;
pub use text::text_cells;
