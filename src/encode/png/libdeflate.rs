//! libdeflate's near-optimal deflate, which `--optimize` tries beside our own.
//!
//! It weighs every length of every copy, and so finds a few percent more, above all with a grid.

use std::io;

use libdeflater::{CompressionLvl, Compressor};

use crate::encode::lz77::Rows;

/// The zlib stream of every line of `rows`.
pub fn compress(rows: &Rows) -> io::Result<Vec<u8>> {
    let mut lines = Vec::with_capacity(rows.width() * rows.line_count());
    for (row, height) in rows.iter() {
        for _ in 0..height {
            lines.extend_from_slice(row);
        }
    }

    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut bytes = vec![0; compressor.zlib_compress_bound(lines.len())];
    let length = compressor
        .zlib_compress(&lines, &mut bytes)
        .map_err(io::Error::other)?;

    // A copy, so that the packet does not hold on to all that room.
    Ok(bytes[..length].to_vec())
}
