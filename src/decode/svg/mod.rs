//! Reading lifegif's own SVG files, and drawing their frames as pixels.
//!
//! A file is compared by what it shows, so a golden does not depend on how its markup is spelled.
//! No other SVG is read: that would take a browser.

mod animation;
mod css;
mod parse;
mod raster;
mod reader;
mod shapes;
mod stylesheet;
mod xml;

pub use reader::SvgReader;
