//! Reading GIF, PNG, WebP and PNG sequences from any producer, as a browser shows them,
//! and lifegif's own [`svg`] files. Of a [`video`], only the container is read.
//!
//! Each format's decoder hands out the frames as they are stored, as [`patch`]es. The [`canvas`]
//! draws those over each other into whole [`Image`]s, which callers get from a [`FrameReader`].

mod canvas;
mod files;
mod gif;
mod gif_blocks;
mod image;
mod memory;
mod numbered;
mod open;
mod patch;
mod png;
mod png_recipe;
mod reader;
mod row;
mod svg;
mod video;
mod webp;

pub use files::{PictureFiles, find_header, frame_zero, sequence_of};
pub use memory::MemoryCap;
pub use reader::{FrameReader, Header, TimedImage};
pub use row::{COLOR_SLOTS, ImageRow, color_slot};
pub use svg::SvgReader;
pub use video::VideoIndex;

pub use self::image::{Image, ImageBuilder};
