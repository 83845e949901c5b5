//! Every way of reading a frame, against a pixel-at-a-time painter.

use std::convert::Infallible;
use std::iter::repeat_n;

use super::samples::{COLORS, Sampler};
use super::{Band, BandReader, Layer, LayeredFrame, PixelOffset, Region, Tiles};

const SEEDS: std::ops::Range<u32> = 0..1000;

/// The smallest region that holds the pixels that `is_hit` picks, by their place in the frame.
fn naive_bounds(frame: &LayeredFrame, is_hit: impl Fn(usize) -> bool) -> Option<Region> {
    let mut columns = Vec::new();
    let mut rows = Vec::new();
    for place in 0..frame.width() * frame.height() {
        if is_hit(place) {
            columns.push(place % frame.width());
            rows.push(place / frame.width());
        }
    }

    Some(Region {
        columns: *columns.iter().min()?..columns.iter().max()? + 1,
        rows: *rows.first()?..rows.last()? + 1,
    })
}

/// The pixels that some of a band's cells stand for.
fn widen(band: &Band<'_>, cells: &[u8]) -> Vec<u8> {
    let mut pixels = Vec::new();
    for &cell in cells {
        pixels.extend(repeat_n(cell, band.cell_width));
    }
    pixels[band.cut_left..pixels.len() - band.cut_right].to_vec()
}

#[test]
fn rows_regions_and_single_pixels_are_right() {
    for seed in SEEDS {
        let mut sampler = Sampler::new(seed);
        let (_, sample) = sampler.frames();
        let frame = &sample.frame;

        let mut pixels = Vec::new();
        let Ok(()) = frame.for_each_row(|row, count| {
            pixels.extend(row.repeat(count));
            Ok::<(), Infallible>(())
        });
        assert_eq!(pixels, sample.pixels, "seed {seed}");

        let region = sampler.region_in(&frame.whole());
        let expected = sample.crop(&region);
        assert_eq!(frame.pixels(&region, &[0, 1, 2]), expected, "seed {seed}");

        let corner = frame.index_at(region.columns.start, region.rows.start);
        assert_eq!(corner, Some(expected[0]), "seed {seed}");
        assert_eq!(frame.index_at(frame.width(), 0), None);
        assert_eq!(frame.index_at(0, frame.height()), None);
    }
}

#[test]
fn bands_hold_the_pixels_of_both_frames() {
    for seed in SEEDS {
        let mut sampler = Sampler::new(seed);
        let (before, after) = sampler.frames();
        let region = sampler.region_in(&after.frame.whole());

        let mut reader = BandReader::new(&after.frame, Some(&before.frame));
        let mut pixels = Vec::new();
        let mut previous_pixels = Vec::new();
        let mut y = region.rows.start;
        while y < region.rows.end {
            let end = reader.band_end(y).min(region.rows.end);
            let band = reader.read(y, &region.columns);
            pixels.extend(widen(&band, band.cells).repeat(end - y));
            previous_pixels.extend(widen(&band, band.previous).repeat(end - y));
            y = end;
        }

        assert_eq!(pixels, after.crop(&region), "seed {seed}");
        assert_eq!(previous_pixels, before.crop(&region), "seed {seed}");
    }
}

#[test]
fn changes_and_bounds_are_exact() {
    for seed in SEEDS {
        let (before, after) = Sampler::new(seed).frames();
        let frame = &after.frame;

        let changes = naive_bounds(frame, |place| after.pixels[place] != before.pixels[place]);
        assert_eq!(frame.changes_since(&before.frame), changes, "seed {seed}");
        assert_eq!(*frame == before.frame, changes.is_none(), "seed {seed}");

        for index in 0..COLORS as u8 {
            let bounds = naive_bounds(frame, |place| after.pixels[place] != index);
            assert_eq!(frame.bounds_without(index), bounds, "seed {seed}");
        }
    }
}

#[test]
fn frames_are_equal_when_their_pixels_are() {
    for seed in SEEDS {
        let (_, sample) = Sampler::new(seed).frames();
        let flat = LayeredFrame::from_pixels(sample.frame.width(), sample.pixels);
        assert!(flat == sample.frame, "seed {seed}");
    }

    let wide = LayeredFrame::from_pixels(2, vec![0, 0]);
    let tall = LayeredFrame::from_pixels(1, vec![0, 0]);
    assert!(wide != tall);
}

#[test]
fn solid_cells_are_read_as_cells_whatever_lies_below_them() {
    let cells = Layer {
        cells: vec![1, 0, 2],
        columns: 3,
        tiles: Tiles::solid(6),
        offset: PixelOffset { x: 2, y: 0 },
        clip: Region::of_size(12, 6),
    };
    let strip = Layer {
        cells: vec![0],
        columns: 1,
        tiles: Tiles::drawn(1, 3, vec![1, 1, 2]),
        offset: PixelOffset::default(),
        clip: Region {
            columns: 4..5,
            rows: 7..10,
        },
    };
    let frame = LayeredFrame::new(12, 11, vec![cells, strip]);

    let bands: Vec<_> = frame.bands(0..11).collect();
    assert_eq!(bands, [0..6, 6..7, 7..9, 9..10, 10..11]);

    let mut reader = BandReader::new(&frame, Some(&frame));
    let band = reader.read(0, &(0..12));
    assert_eq!(band.cells, [1, 0, 2]);
    assert_eq!(band.cell_width, 6);
    assert_eq!(band.cut_left, 2);
    assert_eq!(band.cut_right, 4);
}
