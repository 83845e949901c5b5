//! The run-at-a-time paths against pixel-at-a-time ones.

use std::borrow::Cow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::dictionary::{Clearing, Coder};
use super::runs::{Delta, MAX_GAP, Run, RunFinder};
use super::{flexible, greedy};
use crate::frame::{LayeredFrame, Region};

/// Stretches of noise and of calm, so that dictionaries fill up and go stale.
fn raster(columns: usize, rows: usize, block: usize, colors: u32, seed: u32) -> LayeredFrame {
    let mut random = rand_mt::Mt::new(seed);
    let mut calm = 1;
    let mut entry = |index: usize| {
        if index.is_multiple_of((columns * rows).div_ceil(3)) {
            calm = [1, 3, 20, 100_000][random.next_u32() as usize % 4];
        }
        if random.next_u32().is_multiple_of(calm) {
            (random.next_u32() % colors) as u8
        } else {
            0
        }
    };
    LayeredFrame {
        columns,
        block,
        indexes: (0..columns * rows).map(&mut entry).collect(),
    }
}

fn decode(bytes: Vec<u8>, frame: &LayeredFrame) -> Vec<u8> {
    let (width, height) = (frame.width() as u16, frame.height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
    encoder
        .write_lzw_pre_encoded_frame(&gif::Frame {
            width,
            height,
            buffer: Cow::Owned(bytes),
            ..Default::default()
        })
        .unwrap();
    let file = encoder.into_inner().unwrap();
    let mut options = gif::DecodeOptions::new();
    options.check_lzw_end_code(true);
    options
        .read_info(&file[..])
        .unwrap()
        .read_next_frame()
        .unwrap()
        .unwrap()
        .buffer
        .to_vec()
}

fn identity() -> Vec<u8> {
    (0..=255).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_parsers_decode_to_the_pixels(columns in 1..400usize, rows in 1..300usize, block in 1..5usize, bits in 2..=8u32, seed: u32) {
        let frame = raster(columns, rows, block, 1 << bits, seed);
        let pixels = frame.pixels(&frame.whole(), &identity());
        let (mut coder, mut runs) = (Coder::new(bits), flexible::Runs::default());
        let mut parser = greedy::Parser::new(&mut coder, Clearing::Portable);
        RunFinder::default().find(&frame, &frame.whole(), None, |more| {
            parser.take(more);
            runs.extend(more);
        });
        prop_assert!(decode(parser.finish(), &frame) == pixels);
        prop_assert!(decode(flexible::parse(&mut coder, &runs, 4), &frame) == pixels);
    }

    #[test]
    fn runs_hide_exactly_the_long_gaps(columns in 1..200usize, left in 0..70usize, least_gap in 1..=MAX_GAP, seed: u32) {
        let (previous, frame) = (raster(left + columns, 9, 2, 3, seed), raster(left + columns, 9, 2, 3, !seed));
        let region = Region { columns: left..left + columns, rows: 1..9 };
        let mut expected = frame.clone();
        for y in region.rows.clone() {
            let same = |x: &usize| !region.columns.contains(&x.wrapping_sub(64)) || frame.row(y)[x - 64] == previous.row(y)[x - 64];
            for x in region.columns.clone().filter(|x| same(&(x + 64))) {
                let gap = (0..x + 64).rev().take_while(same).count() + (x + 64..x + 128).take_while(same).count();
                if gap >= least_gap as usize {
                    expected.indexes[y * frame.columns + x] = 3;
                }
            }
        }
        let pixels = expected.pixels(&region, &identity());
        let expected: Vec<Run> = pixels.chunk_by(u8::eq).map(|run| Run { color: run[0], length: run.len() as u32 }).collect();
        for (name, level) in crate::simd::levels() {
            let (mut finder, mut runs) = (RunFinder::default(), Vec::new());
            finder.level = level;
            finder.find(&frame, &region, Some(Delta { previous: &previous, index: 3, least_gap }), |more| runs.extend_from_slice(more));
            prop_assert_eq!(&runs, &expected, "{}", name);
        }
    }
}

/// The most entries that a table reaches in a decoder that, like stb_image, never stops adding them.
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
    let mut random = rand_mt::Mt::new(1);

    for color_bits in 2..=8 {
        let indexes = (0..200_000)
            .map(|_| (random.next_u32() % (1 << color_bits)) as u8)
            .collect();
        let frame = LayeredFrame {
            columns: 1000,
            block: 1,
            indexes,
        };
        let compress = |clearing| {
            let mut coder = Coder::new(color_bits);
            let mut parser = greedy::Parser::new(&mut coder, clearing);
            RunFinder::default().find(&frame, &frame.whole(), None, |runs| parser.take(runs));
            parser.finish()
        };

        assert_eq!(largest_table(&compress(Clearing::Portable)), 8192);
        assert!(largest_table(&compress(Clearing::WhenStale)) > 8192);
    }
}

#[test]
fn a_stale_dictionary_is_cleared() {
    let mut random = rand_mt::Mt::new(1);
    let noise: Vec<u8> = (0..100_000)
        .map(|_| (random.next_u32() % 2) as u8)
        .collect();
    let size = |indexes: Vec<u8>| {
        let (frame, mut coder) = (
            LayeredFrame {
                columns: 1000,
                block: 1,
                indexes,
            },
            Coder::new(2),
        );
        let mut parser = greedy::Parser::new(&mut coder, Clearing::WhenStale);
        RunFinder::default().find(&frame, &frame.whole(), None, |runs| parser.take(runs));
        parser.finish().len()
    };
    let blank = vec![0; 9_000_000];
    let apart = size(noise.clone()) + size(blank.clone());
    assert!(size([&noise[..], &blank].concat()) < apart * 5 / 4);
    assert!(size([&blank[..], &noise].concat()) < apart * 5 / 4);
}
