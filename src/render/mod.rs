//! From cells to palette-indexed frames. Integers only, so that pixels are the same everywhere.
//!
//! Each cell is first given a shade: dead, alive at some age, or fading. A [`Look`] then knows the
//! tile of pixels that each shade stands for, and a [`Painter`] places the cells, and the
//! [`Caption`] below them, as the layers of a frame.

mod caption;
mod color;
mod geometry;
mod history;
mod look;
mod paint;
mod palette;
mod shades;
mod theme;

pub use caption::Caption;
pub use color::Color;
pub use geometry::Shape;
pub use history::ShadeHistory;
pub use look::{Look, LookOptions};
pub use paint::{Painter, Scene, Shaded};
pub use shades::{Shades, density_shades};
pub use theme::Theme;
