//! What is written as PNG and WebP, read back by the `image` crate, which shares no code with it.

use std::io::Cursor;

use image::codecs::{png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, Frames};
use rand_mt::Mt;

use super::{EncodeSettings, Format, Timing};
use crate::frame::samples::{COLORS, Sampler};
use crate::frame::{Layer, LayeredFrame, PixelOffset, Region, Rgba, Tiles};

struct Random(Mt);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Any colours, or only greys. One may be transparent.
    fn palette(&mut self, count: usize) -> Vec<Rgba> {
        let is_grey = self.below(3) == 0;

        let mut palette = Vec::new();
        for _ in 0..count {
            let [red, green, blue, _] = self.0.next_u32().to_le_bytes();
            if is_grey {
                palette.push([green, green, green, u8::MAX]);
            } else {
                palette.push([red, green, blue, u8::MAX]);
            }
        }

        if self.below(3) == 0 {
            palette[self.below(count)] = [0; 4];
        }
        palette
    }

    /// Noise, runs, and repeats from near and far, from above and from all around it.
    fn cells(&mut self, columns: usize, rows: usize, colors: usize) -> Vec<u8> {
        let count = columns * rows;
        let longest = self.one_of(&[3, 20, 300, 5000]);

        let mut cells = vec![0];
        while cells.len() < count {
            let distance = match self.below(6) {
                0 => 1,
                1 => columns * (1 + self.below(9)),
                2 => (columns * self.below(8) + self.below(17)).saturating_sub(8),
                3 => self.below(cells.len()),
                _ => 0,
            };

            if distance == 0 || distance > cells.len() {
                for _ in 0..self.below(12) {
                    cells.push(self.below(colors) as u8);
                }
            } else {
                for _ in 0..self.below(longest) {
                    cells.push(cells[cells.len() - distance]);
                }
            }
        }
        cells.truncate(count);
        cells
    }
}

/// Cells of one colour each, `scale` pixels wide, less `cut` pixels at the right and the bottom.
fn solid_frame(cells: Vec<u8>, columns: usize, scale: usize, cut: usize) -> LayeredFrame {
    let width = columns * scale - cut;
    let height = cells.len() / columns * scale - cut;
    let layer = Layer {
        cells,
        columns,
        tiles: Tiles::solid(scale),
        offset: PixelOffset::default(),
        clip: Region::of_size(width, height),
    };
    LayeredFrame::new(width, height, vec![layer])
}

fn encode(settings: &EncodeSettings, frames: &[LayeredFrame]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut compressor = settings.compressor().unwrap();
    let mut encoder = settings.encoder(&mut file).unwrap();

    let mut previous = None;
    for frame in frames {
        let packet = compressor.compress(previous, frame).unwrap();
        encoder.add(&mut file, packet, false).unwrap();
        previous = Some(frame);
    }

    encoder.finish(&mut file).unwrap();
    file.into_inner()
}

fn decode(format: Format, file: &[u8]) -> Frames<'_> {
    let file = Cursor::new(file);
    if format == Format::Webp {
        return WebPDecoder::new(file).unwrap().into_frames();
    }

    // The `png` crate does not check Adler-32 unless it is told to.
    let mut strict = png::Decoder::new(file.clone());
    strict.ignore_checksums(false);
    let mut reader = strict.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    for _ in 0..reader.info().animation_control.unwrap().num_frames {
        reader.next_frame(&mut pixels).unwrap();
    }

    PngDecoder::new(file).unwrap().apng().unwrap().into_frames()
}

/// There must be two frames or more, to make an animation.
#[track_caller]
fn assert_round_trip(format: Format, frames: &[LayeredFrame], palette: &[Rgba], optimize: bool) {
    let ends: Vec<u64> = (1..=frames.len() as u64).map(|count| count * 100).collect();
    let width = frames[0].width();
    let height = frames[0].height();
    let timing = Timing::Listed(ends.into());
    let mut settings = EncodeSettings::new(format, width, height, palette.to_vec(), timing);
    settings.optimize = optimize;

    let file = encode(&settings, frames);
    let decoded = decode(format, &file).collect_frames().unwrap();

    assert_eq!(decoded.len(), frames.len());
    for (number, (found, frame)) in decoded.iter().zip(frames).enumerate() {
        assert!(
            found.buffer().as_raw() == frame.to_rgba(palette).as_flattened(),
            "{format:?}, frame {number}: {width}x{height}, {} colours, optimize {optimize}",
            palette.len()
        );
    }
}

#[track_caller]
fn assert_both_round_trip(frames: &[LayeredFrame], palette: &[Rgba], optimize: bool) {
    assert_round_trip(Format::Png, frames, palette, optimize);
    assert_round_trip(Format::Webp, frames, palette, optimize);
}

#[test]
fn any_size_scale_and_palette_comes_back() {
    let mut random = Random(Mt::new(1));

    for case in 0..400 {
        let scale = random.one_of(&[1, 1, 1, 2, 3, 4, 5, 8, 16]);
        let most_cells = random.one_of(&[2, 9, 160 / scale]);
        let columns = 1 + random.below(most_cells);
        let rows = 1 + random.below(most_cells);
        let cut = random.below(scale);
        let colors = random.one_of(&[1, 2, 2, 3, 4, 5, 16, 17, 255, 256]);

        let first = random.cells(columns, rows, colors);
        let mut second = first.clone();
        for _ in 0..random.below(4) {
            second[random.below(first.len())] = random.below(colors) as u8;
        }
        let third = random.cells(columns, rows, colors);

        let frames = [first, second, third].map(|cells| solid_frame(cells, columns, scale, cut));
        assert_both_round_trip(&frames, &random.palette(colors), case % 4 == 0);
    }
}

#[test]
fn any_layers_come_back() {
    let mut random = Random(Mt::new(2));
    let mut sampler = Sampler::new(2);

    for case in 0..300 {
        let (first, second) = sampler.frames();
        let frames = [first.frame, second.frame];
        assert_both_round_trip(&frames, &random.palette(COLORS), case % 3 == 0);
    }
}

#[test]
fn lines_longer_than_a_copy_or_than_its_reach_come_back() {
    let mut random = Random(Mt::new(3));
    let palette = random.palette(20);

    // At 8 bits and with its filter, a PNG line has a byte more than it has pixels.
    for width in [257, 258, 259, 260, 4095, 4097, 16_383, 32_767, 32_768] {
        let mut frames = Vec::new();
        for colors in [1, 20] {
            let row = random.cells(width, 1, colors);
            let other_row = random.cells(width, 1, colors);
            let pixels = [&row[..], &row, &row, &other_row, &row, &row].concat();
            frames.push(LayeredFrame::from_pixels(width, pixels));
        }

        for optimize in [false, true] {
            assert_round_trip(Format::Png, &frames, &palette, optimize);
            if width <= 16_383 {
                assert_round_trip(Format::Webp, &frames, &palette, optimize);
            }
        }
    }
}

#[test]
fn a_row_that_was_seen_too_far_back_for_a_copy_comes_back() {
    const WIDTH: usize = 1024;
    let mut random = Random(Mt::new(4));
    let palette = random.palette(256);
    let row = random.cells(WIDTH, 1, 256);

    // WebP reaches back a little under 1024 such lines.
    let frames = [1022, 1023].map(|gap| {
        let mut pixels = vec![0; WIDTH * 1025];
        pixels[..WIDTH].copy_from_slice(&row);
        pixels[(gap + 1) * WIDTH..][..WIDTH].copy_from_slice(&row);
        LayeredFrame::from_pixels(WIDTH, pixels)
    });

    for frame in frames {
        assert_both_round_trip(&[frame.clone(), frame], &palette, false);
    }
}

#[test]
fn the_largest_and_the_next_larger_cells_come_back() {
    let palette = Random(Mt::new(5)).palette(3);

    for scale in [512, 1024] {
        let frames = [vec![0, 1], vec![0, 2]].map(|cells| solid_frame(cells, 2, scale, 3));
        assert_round_trip(Format::Webp, &frames, &palette, false);
    }
}
