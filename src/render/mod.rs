//! From cells to palette-indexed frames. Integers only, so that pixels are the same everywhere.
//!
//! Each cell is first given a shade: dead, alive at some age, or fading. A [`Look`] then knows the
//! tile of pixels that each shade stands for.

mod caption;
mod color;
mod history;
mod look;
mod paint;
mod shades;
mod theme;
mod tile;

pub use caption::Caption;
pub use color::Color;
pub use history::ShadeHistory;
pub use look::{Look, LookOptions};
pub use paint::{Painter, Scene, Shaded};
pub use shades::{Shades, density_shades};
pub use theme::Theme;
pub use tile::Shape;
