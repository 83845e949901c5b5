//! Starting cells: soups, pattern files, text and pictures.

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
