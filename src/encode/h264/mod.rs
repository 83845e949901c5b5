//! An H.264 encoder for pictures of cells, written from the standard, ITU-T H.264.
//!
//! It keeps to the plainest tools of the Main profile: I and P slices, one reference picture, CABAC,
//! and no deblocking, which would blur the edges of cells.
//!
//! What makes it small and quick is that a picture of cells has few different tiles. Whatever a block
//! shows now, the picture before is likely to have somewhere nearby, a whole number of cells away.
//! `tile_map` finds those places without a look at their pixels.
//!
//! A *tile* is the rectangle of pixels that one cell takes, or half of a hexagon. A *block* is 4 × 4
//! samples, and a *level* here is a quantised coefficient. The level of a whole stream is in
//! [`level`](super::level).
//!
//! `slice` is the place to start reading. Its `pass` has `decision` choose a prediction for each
//! macroblock, from `search` or `intra`, and a `residual` that corrects it. `syntax` writes the result.

mod backoff;
mod cabac;
mod cabac_tables;
mod decision;
mod fineness;
mod headers;
mod intra;
mod level_syntax;
mod macroblock;
mod motion;
mod pass;
mod planes;
mod reference;
mod residual;
mod search;
mod slice;
mod splitting;
mod syntax;
#[cfg(test)]
mod tests;
mod tile_map;
mod transform;

pub use headers::{BT709, ParameterSets};
pub use slice::{SliceEncoder, SliceLayout, SliceSettings};

/// The lowest level that a stream may state, times ten. Those below it allow only short vectors.
pub const LEAST_STREAM_LEVEL: u8 = 21;
