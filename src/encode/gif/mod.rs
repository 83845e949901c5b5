//! GIF.
//!
//! Pictures of cells are long runs of few colours, so everything here works a run at a time:
//! [`runs`] finds them, [`dictionary`] holds LZW strings as chains of runs, and [`greedy`] or
//! [`flexible`] cuts the runs into codes, which [`packing`] turns into bytes.

mod color_table;
mod compressor;
mod container;
mod dictionary;
mod flexible;
mod gaps;
mod greedy;
mod packing;
mod runs;
#[cfg(test)]
mod tests;

pub use compressor::GifCompressor;
pub use container::GifContainer;
