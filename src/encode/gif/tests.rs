//! The run-at-a-time paths against pixel-at-a-time ones.

use std::borrow::Cow;
use std::iter::repeat_n;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_mt::Mt;

use super::dictionary::{Clearing, Coder};
use super::flexible::{self, RunList};
use super::gaps::{LeastGap, MAX_LEAST_GAP};
use super::greedy::GreedyParser;
use super::runs::{Delta, Run, RunFinder};
use crate::frame::samples::{COLORS, Sampler};
use crate::frame::{Layer, LayeredFrame, PixelOffset, Region, Tiles};
use crate::simd;

/// The index after those of the three-colour frames.
const TRANSPARENT: u8 = COLORS as u8;

fn noise(random: &mut Mt, count: usize, colors: u32) -> Vec<u8> {
    (0..count)
        .map(|_| (random.next_u32() % colors) as u8)
        .collect()
}

/// Three stretches, each of noise or of calm, so that dictionaries fill up and go stale.
fn uneven_cells(count: usize, colors: u32, seed: u32) -> Vec<u8> {
    let mut random = Mt::new(seed);
    let mut cells = vec![0; count];

    for stretch in cells.chunks_mut(count.div_ceil(3)) {
        let rarities = [1, 3, 20, 100_000];
        let rarity = rarities[random.next_u32() as usize % rarities.len()];
        for cell in stretch {
            if random.next_u32().is_multiple_of(rarity) {
                *cell = (random.next_u32() % colors) as u8;
            }
        }
    }
    cells
}

/// A frame in which each cell is a square of `scale` pixels.
fn solid_frame(cells: &[u8], columns: usize, scale: usize) -> LayeredFrame {
    let width = columns * scale;
    let height = cells.len() / columns * scale;
    let layer = Layer {
        cells: cells.to_vec(),
        columns,
        tiles: Tiles::solid(scale),
        offset: PixelOffset::default(),
        clip: Region::of_size(width, height),
    };
    LayeredFrame::new(width, height, vec![layer])
}

/// The pixels of such a frame, worked out without it.
fn enlarge(cells: &[u8], columns: usize, scale: usize) -> Vec<u8> {
    let mut pixels = Vec::new();
    for row in cells.chunks(columns) {
        let mut line = Vec::new();
        for &cell in row {
            line.extend(repeat_n(cell, scale));
        }
        pixels.extend(line.repeat(scale));
    }
    pixels
}

fn find_runs(
    level: fearless_simd::Level,
    frame: &LayeredFrame,
    region: &Region,
    delta: Option<Delta<'_>>,
) -> Vec<Run> {
    let mut runs = Vec::new();
    RunFinder::new(level).find(frame, region, delta, |more| runs.extend_from_slice(more));
    runs
}

fn naive_runs(pixels: &[u8]) -> Vec<Run> {
    let mut runs = Vec::new();
    for run in pixels.chunk_by(u8::eq) {
        runs.push(Run {
            color: run[0],
            length: run.len() as u32,
        });
    }
    runs
}

/// A row in which the unchanged stretches that are long, or touch an end, are transparent.
fn naive_hide_gaps(row: &[u8], previous: &[u8], least_gap: usize) -> Vec<u8> {
    let unchanged: Vec<bool> = row
        .iter()
        .zip(previous)
        .map(|(new, old)| new == old)
        .collect();

    let mut drawn = row.to_vec();
    let mut start = 0;
    for stretch in unchanged.chunk_by(bool::eq) {
        let end = start + stretch.len();
        let touches_an_end = start == 0 || end == row.len();
        if stretch[0] && (touches_an_end || stretch.len() >= least_gap) {
            drawn[start..end].fill(TRANSPARENT);
        }
        start = end;
    }
    drawn
}

fn compress_greedily(coder: &mut Coder, frame: &LayeredFrame, clearing: Clearing) -> Vec<u8> {
    let mut parser = GreedyParser::new(coder, clearing);
    let mut finder = RunFinder::new(simd::level());
    finder.find(frame, &frame.whole(), None, |runs| parser.take(runs));
    parser.finish()
}

/// The pixels that the `gif` crate reads from a frame's data.
fn decode(data: Vec<u8>, frame: &LayeredFrame) -> Vec<u8> {
    let width = frame.width() as u16;
    let height = frame.height() as u16;
    let encoded = gif::Frame {
        width,
        height,
        buffer: Cow::Owned(data),
        ..Default::default()
    };

    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 3 * 256]).unwrap();
    encoder.write_lzw_pre_encoded_frame(&encoded).unwrap();
    let file = encoder.into_inner().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.check_lzw_end_code(true);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let decoded = decoder.read_next_frame().unwrap().unwrap();
    decoded.buffer.to_vec()
}

fn seeded_config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded_config())]

    #[test]
    fn both_parsers_decode_to_the_pixels(
        columns in 1..400usize,
        rows in 1..300usize,
        scale in 1..5usize,
        color_bits in 2..=8u32,
        seed: u32,
    ) {
        let cells = uneven_cells(columns * rows, 1 << color_bits, seed);
        let frame = solid_frame(&cells, columns, scale);
        let pixels = enlarge(&cells, columns, scale);
        let mut coder = Coder::new(color_bits);

        let greedy = compress_greedily(&mut coder, &frame, Clearing::Portable);
        prop_assert!(decode(greedy, &frame) == pixels);

        let mut runs = RunList::default();
        runs.extend(&find_runs(simd::level(), &frame, &frame.whole(), None));
        let flexible = flexible::parse(&mut coder, &runs, 4);
        prop_assert!(decode(flexible, &frame) == pixels);
    }

    #[test]
    fn runs_hide_exactly_the_long_gaps(
        width in 1..200usize,
        left in 0..70usize,
        least_gap in 1..=MAX_LEAST_GAP,
        seed: u32,
    ) {
        const ROWS: usize = 9;
        const SCALE: usize = 2;
        let columns = left + width;
        let old_cells = uneven_cells(columns * ROWS, COLORS as u32, seed);
        let new_cells = uneven_cells(columns * ROWS, COLORS as u32, !seed);

        // The region leaves out the first row of cells, and `left` columns.
        let region = Region {
            columns: left * SCALE..columns * SCALE,
            rows: SCALE..ROWS * SCALE,
        };
        let mut drawn = Vec::new();
        for row in 1..ROWS {
            let part = row * columns + left..(row + 1) * columns;
            let old = &old_cells[part.clone()];
            drawn.extend(naive_hide_gaps(&new_cells[part], old, least_gap as usize));
        }
        let expected = naive_runs(&enlarge(&drawn, width, SCALE));

        let frame = solid_frame(&new_cells, columns, SCALE);
        let delta = Delta {
            previous: &solid_frame(&old_cells, columns, SCALE),
            transparent: TRANSPARENT,
            least_gap: LeastGap::Cells(least_gap),
        };
        for (name, level) in simd::levels() {
            let runs = find_runs(level, &frame, &region, Some(delta));
            prop_assert_eq!(&runs, &expected, "{}", name);
        }
    }

    #[test]
    fn runs_of_any_layers_give_their_pixels(seed: u32) {
        let mut sampler = Sampler::new(seed);
        let (before, after) = sampler.frames();
        let region = sampler.region_in(&after.frame.whole());
        let old_pixels = before.crop(&region);
        let new_pixels = after.crop(&region);

        // With the shortest gap, just the unchanged pixels are hidden, however they are read.
        let mut changed_pixels = new_pixels.clone();
        for (pixel, old) in changed_pixels.iter_mut().zip(old_pixels) {
            if *pixel == old {
                *pixel = TRANSPARENT;
            }
        }
        let delta = Delta {
            previous: &before.frame,
            transparent: TRANSPARENT,
            least_gap: LeastGap::Cells(1),
        };

        for (name, level) in simd::levels() {
            let all = find_runs(level, &after.frame, &region, None);
            prop_assert_eq!(all, naive_runs(&new_pixels), "{}", name);

            let changes = find_runs(level, &after.frame, &region, Some(delta));
            prop_assert_eq!(changes, naive_runs(&changed_pixels), "{}", name);
        }
    }
}

#[test]
fn the_quick_loop_gives_the_bytes_of_the_plain_one() {
    for seed in 0..140 {
        let color_bits = 2 + seed % 7;
        let colors = [2, 3, 1 << color_bits][seed as usize % 3];
        let cells = uneven_cells(400 * 300, colors, seed);
        let frame = solid_frame(&cells, 400, 1 + seed as usize % 4);
        let mut coder = Coder::new(color_bits);

        let quick = compress_greedily(&mut coder, &frame, Clearing::Portable);

        let mut parser = GreedyParser::new(&mut coder, Clearing::Portable);
        for run in find_runs(simd::level(), &frame, &frame.whole(), None) {
            parser.take_any_run(run);
        }
        assert!(parser.finish() == quick, "seed {seed}");
    }
}

#[test]
fn runs_are_found_in_the_widest_rows() {
    let width = usize::from(u16::MAX);
    let pixels = noise(&mut Mt::new(1), 2 * width, 2);
    let frame = LayeredFrame::from_pixels(width, pixels.clone());

    let runs = find_runs(simd::level(), &frame, &frame.whole(), None);
    assert!(runs == naive_runs(&pixels));
}

/// The largest table of a decoder that, like stb_image, never stops adding entries.
fn largest_table(data: &[u8]) -> usize {
    let color_bits = usize::from(data[0]);
    let clear_code = 1 << color_bits;
    let end_code = clear_code + 1;

    let mut position = 8;
    let mut width = color_bits + 1;
    let mut entries = 0;
    let mut largest = 0;
    loop {
        let mut code = 0;
        for bit in 0..width {
            code |= usize::from((data[position / 8] >> (position % 8)) & 1) << bit;
            position += 1;
        }

        if code == end_code {
            return largest;
        }
        if code == clear_code {
            // One short, since the first code after a clear code adds no entry.
            entries = end_code;
            width = color_bits + 1;
            continue;
        }

        entries += 1;
        largest = largest.max(entries);
        if entries == 1 << width && width < 12 {
            width += 1;
        }
    }
}

#[test]
fn portable_clearing_fills_the_table_of_stb_image_exactly() {
    let mut random = Mt::new(1);

    for color_bits in 2..=8 {
        let pixels = noise(&mut random, 200_000, 1 << color_bits);
        let frame = LayeredFrame::from_pixels(1000, pixels);
        let mut coder = Coder::new(color_bits);

        let portable = compress_greedily(&mut coder, &frame, Clearing::Portable);
        assert_eq!(largest_table(&portable), 8192);

        let when_stale = compress_greedily(&mut coder, &frame, Clearing::WhenStale);
        assert!(largest_table(&when_stale) > 8192);
    }
}

#[test]
fn a_stale_dictionary_is_cleared() {
    let compressed_size = |parts: &[&[u8]]| {
        let frame = LayeredFrame::from_pixels(1000, parts.concat());
        compress_greedily(&mut Coder::new(2), &frame, Clearing::WhenStale).len()
    };
    let noise = noise(&mut Mt::new(1), 100_000, 2);
    let blank = vec![0; 9_000_000];

    let apart = compressed_size(&[&noise]) + compressed_size(&[&blank]);
    assert!(compressed_size(&[&noise, &blank]) < apart * 5 / 4);
    assert!(compressed_size(&[&blank, &noise]) < apart * 5 / 4);
}
