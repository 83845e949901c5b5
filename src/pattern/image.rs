//! Pictures as cells.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::error::{Error, Result};
use crate::life::{Cells, CellsBuilder, Poll};
use crate::limits::MAX_PIXELS;

/// A decoded picture, turned the way its EXIF data says.
pub struct SeedImage(RgbaImage);

impl SeedImage {
    /// Reads PNG, JPEG, GIF or WebP; of an animation, the first frame.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let broken = |error: ImageError| match error {
            ImageError::Limits(_) => {
                Error::limit("the picture is too large to decode; shrink it first")
            }
            error => Error::input(format!(
                "the picture is broken ({})",
                error.to_string().trim_end()
            )),
        };
        let format = image::guess_format(bytes)
            .ok()
            .filter(ImageFormat::reading_enabled);
        let format = format.ok_or_else(|| Error::input("not a PNG, JPEG, GIF or WebP picture"))?;
        // The JPEG decoder fills in a missing end with grey, which would become cells.
        if format == ImageFormat::Jpeg && !has_end_marker(bytes) {
            return Err(Error::input("the picture is broken (it is cut short)"));
        }
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_PIXELS * 4);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(broken)?;
        let (width, height) = decoder.dimensions();
        if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(Error::limit(format!(
                "the picture has {width}x{height} pixels; the limit is 1 to 2^28"
            )));
        }
        let orientation = decoder.orientation().map_err(broken)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
        picture.apply_orientation(orientation);
        Ok(Self(picture.into_rgba8()))
    }

    /// The picture centred in a universe of `size` whose corner is the origin, in its own proportions.
    ///
    /// A cell is alive where the pixels under it are mostly opaque and on average darker than
    /// `threshold`, or with `invert` no darker.
    pub fn cells(
        &self,
        size: (u64, u64),
        threshold: u8,
        invert: bool,
        max_memory: u64,
        poll: &mut Poll,
    ) -> Result<Cells> {
        let (width, height) = (u64::from(self.0.width()), u64::from(self.0.height()));
        let (columns, rows) = match size.0 * height <= size.1 * width {
            true => (size.0, ((size.0 * height + width / 2) / width).max(1)),
            false => (((size.1 * width + height / 2) / height).max(1), size.1),
        };
        let under = |cell: u64, cells: u64, pixels: u64| {
            let start = cell * pixels / cells;
            start as u32..((cell + 1) * pixels / cells).max(start + 1) as u32
        };
        let mut cells = CellsBuilder::new(max_memory);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let (mut count, mut opacity, mut brightness) = (0, 0, 0);
            for y in under(row, rows, height) {
                for x in under(column, columns, width) {
                    let [red, green, blue, alpha] = self.0.get_pixel(x, y).0.map(u64::from);
                    count += 1;
                    opacity += alpha;
                    brightness += alpha * (299 * red + 587 * green + 114 * blue);
                }
            }
            poll(count as usize)?;
            let dark = brightness < u64::from(threshold) * 1000 * opacity;
            if opacity * 2 > count * 255 && dark != invert {
                cells.push(
                    ((size.0 - columns) / 2 + column) as i64,
                    ((size.1 - rows) / 2 + row) as i64,
                    1,
                    1,
                )?;
            }
        }
        Ok(cells.finish())
    }
}

fn has_end_marker(jpeg: &[u8]) -> bool {
    // Phones append whole videos after the end marker, so look forward from the picture's own scan.
    let mut at = 2;
    while let Some(&[0xff, marker, high, low]) = jpeg.get(at..at + 4) {
        match marker {
            0xda => return jpeg[at..].windows(2).any(|pair| pair == [0xff, 0xd9]),
            0xff => at += 1,
            _ => at += 2 + usize::from(u16::from_be_bytes([high, low])),
        }
    }
    // Anything else amiss is for the decoder to judge.
    true
}
