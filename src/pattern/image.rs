//! Pictures as cells.

use std::io::Cursor;
use std::ops::Range;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::board::{Board, BoardSize};
use crate::error::{Error, Result};
use crate::life::{Cells, CellsBuilder, Poll, Rect};
use crate::limits::MAX_PIXELS;
use crate::spelling::Opt;

const BYTES_PER_PIXEL: u64 = 4;
const OPAQUE: u64 = 255;

// How much each channel adds to brightness (ITU-R BT.601).
const RED_WEIGHT: u64 = 299;
const GREEN_WEIGHT: u64 = 587;
const BLUE_WEIGHT: u64 = 114;
const TOTAL_WEIGHT: u64 = RED_WEIGHT + GREEN_WEIGHT + BLUE_WEIGHT;

/// A decoded picture, turned the way its EXIF data says.
pub struct SeedImage(RgbaImage);

impl SeedImage {
    /// Reads PNG, JPEG, GIF or WebP; of an animation, the first frame.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let format = match image::guess_format(bytes) {
            Ok(format) if format.reading_enabled() => format,
            _ => return Err(Error::input("not a PNG, JPEG, GIF or WebP picture")),
        };
        // The JPEG decoder fills in a missing end with grey, which would become cells.
        if format == ImageFormat::Jpeg && is_jpeg_cut_short(bytes) {
            return Err(Error::input("the picture is broken (it is cut short)"));
        }

        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_PIXELS * BYTES_PER_PIXEL);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(decoding_error)?;

        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 || pixels > MAX_PIXELS {
            return Err(Error::limit(format!(
                "the picture has {width}x{height} pixels; the limit is 1 to 2^28"
            )));
        }

        let orientation = decoder.orientation().map_err(decoding_error)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(decoding_error)?;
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
        let (universe_width, universe_height) = size;
        let area = self.fitted_area(universe_width, universe_height);
        let mut cells = CellsBuilder::new(max_memory);

        for row in 0..area.height() {
            let pixel_rows = pixels_under(row, area.height(), self.0.height());
            for column in 0..area.width() {
                let pixel_columns = pixels_under(column, area.width(), self.0.width());
                let sums = self.sum_pixels(pixel_columns, pixel_rows.clone());
                poll(sums.count as usize)?;

                if sums.is_mostly_opaque() && sums.is_darker_than(threshold) != invert {
                    cells.push(area.left + column as i64, area.top + row as i64, 1, 1)?;
                }
            }
        }
        Ok(cells.finish())
    }

    /// The picture with a cell for each pixel. Of its two colours the rarer is alive, else the darker.
    pub fn board(&self) -> Result<Board> {
        let size = BoardSize::checked(self.0.width().into(), self.0.height().into())?;
        let first = visible_color(self.0.get_pixel(0, 0).0);
        let mut second = None;

        let mut cells = Vec::with_capacity(size.area());
        for (x, y, pixel) in self.0.enumerate_pixels() {
            let color = visible_color(pixel.0);
            if color != first && color != *second.get_or_insert(color) {
                return Err(Error::input(format!(
                    "pixel ({x}, {y}) has a third colour, and a board has two; use {}",
                    Opt::Image
                )));
            }
            cells.push(u8::from(color != first));
        }

        let mut board = Board::from_cells(size.width, cells);
        let second_count = board.population();
        let first_count = size.area() as u64 - second_count;
        let is_first_darker = second.is_some_and(|second| lightness(first) < lightness(second));
        if first_count < second_count || (first_count == second_count && is_first_darker) {
            board.invert();
        }
        Ok(board)
    }

    /// The largest area of the picture's proportions, in the middle of the universe.
    fn fitted_area(&self, universe_width: u64, universe_height: u64) -> Rect {
        let width = u64::from(self.0.width());
        let height = u64::from(self.0.height());

        let mut columns = universe_width;
        let mut rows = universe_height;
        let is_wider_than_universe = universe_width * height <= universe_height * width;
        if is_wider_than_universe {
            rows = divide_rounded(universe_width * height, width).max(1);
        } else {
            columns = divide_rounded(universe_height * width, height).max(1);
        }

        let left = (universe_width - columns) / 2;
        let top = (universe_height - rows) / 2;
        Rect::new(left as i64, top as i64, columns, rows)
    }

    fn sum_pixels(&self, columns: Range<u32>, rows: Range<u32>) -> PixelSums {
        let mut sums = PixelSums::default();
        for y in rows {
            for x in columns.clone() {
                let [red, green, blue, alpha] = self.0.get_pixel(x, y).0.map(u64::from);
                let brightness = RED_WEIGHT * red + GREEN_WEIGHT * green + BLUE_WEIGHT * blue;

                sums.count += 1;
                sums.opacity += alpha;
                sums.brightness += alpha * brightness;
            }
        }
        sums
    }
}

/// All transparent pixels count as one colour, which is lighter than any other.
fn visible_color(pixel: [u8; 4]) -> [u8; 4] {
    match pixel {
        [.., 0] => [255, 255, 255, 0],
        _ => pixel,
    }
}

fn lightness(pixel: [u8; 4]) -> u64 {
    let [red, green, blue, alpha] = pixel.map(u64::from);
    RED_WEIGHT * red + GREEN_WEIGHT * green + BLUE_WEIGHT * blue + (OPAQUE - alpha)
}

/// Totals over the pixels under one cell. Whole numbers give the same cells on every processor.
#[derive(Default)]
struct PixelSums {
    count: u64,
    opacity: u64,
    /// Each pixel counts as much as it is opaque.
    brightness: u64,
}

impl PixelSums {
    fn is_mostly_opaque(&self) -> bool {
        self.opacity * 2 > self.count * OPAQUE
    }

    fn is_darker_than(&self, threshold: u8) -> bool {
        self.brightness < u64::from(threshold) * TOTAL_WEIGHT * self.opacity
    }
}

/// The pixels, at least one, under a cell when `cell_count` cells span `pixel_count` pixels.
fn pixels_under(cell: u64, cell_count: u64, pixel_count: u32) -> Range<u32> {
    let start = cell * u64::from(pixel_count) / cell_count;
    let end = (cell + 1) * u64::from(pixel_count) / cell_count;
    start as u32..end.max(start + 1) as u32
}

fn divide_rounded(dividend: u64, divisor: u64) -> u64 {
    (dividend + divisor / 2) / divisor
}

fn decoding_error(error: ImageError) -> Error {
    if let ImageError::Limits(_) = error {
        return Error::limit("the picture is too large to decode; shrink it first");
    }
    let cause = error.to_string();
    Error::input(format!("the picture is broken ({})", cause.trim_end()))
}

/// Whether no end marker follows the picture's data.
///
/// The file's last bytes would not tell, since phones append whole videos. Nor would a search of
/// all of it, since a thumbnail has an end marker too. So this steps over the segments before the data.
fn is_jpeg_cut_short(jpeg: &[u8]) -> bool {
    const MARKER_LENGTH: usize = 2;
    const START_OF_SCAN: u8 = 0xda;
    const PADDING: u8 = 0xff;
    const END_MARKER: [u8; MARKER_LENGTH] = [0xff, 0xd9];

    let mut position = MARKER_LENGTH;
    while let Some(&[0xff, marker, high, low]) = jpeg.get(position..position + 4) {
        match marker {
            START_OF_SCAN => {
                let mut pairs = jpeg[position..].windows(MARKER_LENGTH);
                return !pairs.any(|pair| pair == END_MARKER);
            }
            PADDING => position += 1,
            _ => {
                let segment_length = u16::from_be_bytes([high, low]);
                position += MARKER_LENGTH + usize::from(segment_length);
            }
        }
    }
    // Anything else amiss is for the decoder to judge.
    false
}
