//! From a frame to PNG's image data.

use std::io;
use std::ops::Range;

use super::chunks::{bit_depth, write_chunk, write_header};
use super::deflate::{self, LONGEST_COPY, LONGEST_DISTANCE};
use super::scanlines::{RepeatedRows, scanlines};
use crate::encode::lz77::{Effort, Rows};
use crate::encode::{Compressor, EncodeSettings, Format, Packet};
use crate::frame::{LayeredFrame, Region};

/// Makes the image data of an APNG frame, or a whole file of a PNG sequence.
pub struct PngCompressor {
    settings: EncodeSettings,
}

impl PngCompressor {
    pub fn new(settings: &EncodeSettings) -> Self {
        Self {
            settings: settings.clone(),
        }
    }

    /// A still picture of the frame.
    fn whole_file(&self, frame: &LayeredFrame, recipe: Option<&str>) -> io::Result<Vec<u8>> {
        let data = self.image_data(frame, 0..frame.height())?;

        let mut file = Vec::new();
        write_header(&mut file, &self.settings, recipe)?;
        write_chunk(&mut file, b"IDAT", &[&data])?;
        write_chunk(&mut file, b"IEND", &[])?;
        Ok(file)
    }

    /// The zlib stream of these rows of pixels.
    fn image_data(&self, frame: &LayeredFrame, rows: Range<usize>) -> io::Result<Vec<u8>> {
        let depth = bit_depth(&self.settings);

        // A repeated row is one copy, unless it is too long for that. Zeros are cheaper then.
        let (usual, other) = if frame.width() * depth / 8 > LONGEST_COPY {
            (RepeatedRows::Zeroed, RepeatedRows::Copied)
        } else {
            (RepeatedRows::Copied, RepeatedRows::Zeroed)
        };
        let lines = scanlines(frame, rows.clone(), depth, usual);
        let usual_bytes = deflate::compress(&lines, Effort::Usual);
        if !self.settings.optimize {
            return Ok(usual_bytes);
        }

        // Starting from the default's bytes means that optimising never makes a frame larger.
        let mut streams = vec![usual_bytes];
        streams.extend(compress_hard(&lines)?);

        if lines.width() <= LONGEST_DISTANCE {
            let other_lines = scanlines(frame, rows, depth, other);
            if other_lines != lines {
                streams.extend(compress_hard(&other_lines)?);
            }
        }
        Ok(streams.into_iter().min_by_key(Vec::len).unwrap_or_default())
    }
}

impl Compressor for PngCompressor {
    fn compress(
        &mut self,
        previous: Option<&LayeredFrame>,
        frame: &LayeredFrame,
    ) -> io::Result<Packet> {
        if self.settings.format == Format::PngSequence {
            // Only the first file carries the recipe.
            let recipe = match previous {
                None => self.settings.recipe.as_deref(),
                Some(_) => None,
            };
            let file = self.whole_file(frame, recipe)?;
            return Ok(Packet::whole(frame, file));
        }

        // Whole rows are redrawn, since ffmpeg 5.1 misplaces low-depth frames with an x offset.
        let region = Region {
            columns: 0..frame.width(),
            rows: frame.region_to_redraw(previous).rows,
        };
        let data = self.image_data(frame, region.rows.clone())?;
        Ok(Packet::new(region, data))
    }
}

/// A zlib stream from each slow method that this build has.
fn compress_hard(lines: &Rows) -> io::Result<Vec<Vec<u8>>> {
    Ok(vec![
        deflate::compress(lines, Effort::Thorough),
        #[cfg(feature = "libdeflate")]
        super::libdeflate::compress(lines)?,
    ])
}
