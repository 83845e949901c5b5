//! Encoding one slice of the picture, frame after frame.
//!
//! A slice is whole rows of macroblocks, and no vector of it reaches into another. So slices are encoded
//! apart, each on its own thread.

use std::mem;
use std::ops::Range;

use fearless_simd::Level;

use super::cabac::{Cabac, least_bits_for};
use super::decision::Backoffs;
use super::fineness::Fineness;
use super::headers::{SliceHeader, escaped};
use super::pass::{MacroblockPast, SlicePass};
use super::planes::{Planes, SIDE};
use super::reference::{MARGIN, Reference};
use super::tile_map::{TileMap, TileMatcher, TileNumbers};
use crate::frame::Tiling;

/// A picture gets one more slice for each so many macroblocks.
const MACROBLOCKS_PER_SLICE: usize = 4096;

/// One of fewer than this is quick to encode, and a second slice would only cost bytes.
const LEAST_MACROBLOCKS_TO_SHARE: usize = 1024;

/// How the quantiser of a slice differs from that of the quality. All later frames copy from the key
/// frame, so it is worth more care.
const KEY_FINER: u8 = 3;
const OTHERS_COARSER: u8 = 1;

/// The cost of a bit, in the units of [`Quantiser`](super::transform::Quantiser).
const PRICE: u16 = 13;
/// The same among tiles, where most of what is shown is a copy of something well coded.
const TILED_PRICE: u16 = 19;
/// The same in a key frame, and where the picture has just stopped changing.
const LASTING_PRICE: u16 = 9;

/// Beyond this quantiser, a decoder's inverse transform could overflow.
const COARSEST_QP: u8 = 47;

/// Which macroblocks a slice has.
#[derive(Clone)]
pub struct SliceLayout {
    columns: usize,
    rows: Range<usize>,
    picture_rows: usize,
}

impl SliceLayout {
    /// The slices of a picture of this size in pixels, from the top down. If its video is so short
    /// that it needs no second key frame, only slices can give a second thread work.
    pub fn of_picture(width: usize, height: usize, is_short: bool) -> Vec<Self> {
        let columns = width.div_ceil(SIDE);
        let picture_rows = height.div_ceil(SIDE);
        let macroblocks = columns * picture_rows;

        let mut count = macroblocks.div_ceil(MACROBLOCKS_PER_SLICE);
        if is_short && macroblocks >= LEAST_MACROBLOCKS_TO_SHARE {
            count = count.max(2);
        }

        let top_of = |slice: usize| picture_rows * slice / count;
        let layout_of = |slice: usize| Self {
            columns,
            rows: top_of(slice)..top_of(slice + 1),
            picture_rows,
        };
        (0..count).map(layout_of).collect()
    }

    /// In pixels. Macroblocks may stick out of the picture, to the right and below.
    pub fn width(&self) -> usize {
        self.columns * SIDE
    }

    pub fn pixel_rows(&self) -> Range<usize> {
        self.rows.start * SIDE..self.rows.end * SIDE
    }

    fn macroblocks(&self) -> usize {
        self.columns * self.rows.len()
    }
}

/// What all the slices of a video share.
#[derive(Clone, Copy)]
pub struct SliceSettings {
    /// The standard's QP, from 14 to 44.
    pub qp: u8,
    /// The slices of a frame together take at most so many, unless no quantiser can bring that about.
    pub most_frame_bytes: usize,
    pub simd: Level,
}

/// Encodes a slice of each frame of a segment. The first is a key frame.
pub struct SliceEncoder {
    layout: SliceLayout,
    /// Of the next slice. Its quantiser is that of the quality.
    header: SliceHeader,
    most_bytes: usize,
    source: Planes,
    previous_source: Planes,
    previous_tiles: Option<TileMap>,
    tile_numbers: TileNumbers,
    decoded: Planes,
    reference: Reference,
    pasts: Vec<MacroblockPast>,
    simd: Level,
}

impl SliceEncoder {
    /// `segment` counts the key frames before this one.
    pub fn new(layout: SliceLayout, settings: SliceSettings, segment: u64) -> Self {
        let SliceSettings {
            qp,
            most_frame_bytes,
            simd,
        } = settings;
        let width = layout.width();
        let height = layout.pixel_rows().len();
        let has_edge = [
            layout.rows.start == 0,
            layout.rows.end == layout.picture_rows,
        ];

        Self {
            header: SliceHeader {
                first_macroblock: layout.rows.start * layout.columns,
                key_frame_id: (segment % 2) as u8,
                frame_number: 0,
                qp,
            },
            most_bytes: most_frame_bytes / layout.picture_rows * layout.rows.len(),
            source: Planes::new(width, height, 0),
            previous_source: Planes::new(width, height, 0),
            previous_tiles: None,
            tile_numbers: TileNumbers::new(),
            decoded: Planes::new(width, height, MARGIN),
            reference: Reference::new(width, height, has_edge, simd),
            pasts: vec![MacroblockPast::default(); layout.macroblocks()],
            layout,
            simd,
        }
    }

    /// Where the caller puts the slice's luma, blue and red for the next frame.
    pub fn source(&mut self) -> [&mut [u8]; 3] {
        self.source.all_mut().map(|plane| &mut plane.samples[..])
    }

    /// What a decoder makes of the last slice.
    #[cfg(test)]
    pub(super) fn decoded(&self) -> &Planes {
        self.reference.planes()
    }

    /// Turns the source into a NAL unit. The `tiling` is that of the whole frame, if it has tiles.
    pub fn encode(&mut self, tiling: Option<Tiling>) -> Vec<u8> {
        const COARSER_BY: u8 = 4;

        let top = self.layout.pixel_rows().start;
        let tiles = tiling.map(|tiling| {
            TileMap::new(
                &self.source.luma,
                tiling.below(top),
                &mut self.tile_numbers,
                self.simd,
            )
        });

        let usual = self.header.qp;
        let mut qp = match self.header.frame_number {
            0 => usual - KEY_FINER,
            _ => usual + OTHERS_COARSER,
        };

        // Only dense noise in a large and fast video goes round more than once.
        let (unit, pasts) = loop {
            let (unit, pasts) = self.encode_at(qp, tiles.as_ref());
            if unit.len() <= self.most_bytes || qp == COARSEST_QP {
                break (unit, pasts);
            }
            qp = COARSEST_QP.min(qp + COARSER_BY);
        };

        self.pasts = pasts;
        self.previous_tiles = tiles;
        mem::swap(&mut self.source, &mut self.previous_source);
        self.reference.swap(&mut self.decoded);
        self.header.frame_number += 1;
        unit
    }

    /// The NAL unit, and what is to be kept of each macroblock if it is used.
    fn encode_at(&mut self, qp: u8, tiles: Option<&TileMap>) -> (Vec<u8>, Vec<MacroblockPast>) {
        let header = SliceHeader { qp, ..self.header };
        let is_key = header.frame_number == 0;
        let both_maps = tiles.zip(self.previous_tiles.as_ref());
        let tiles = both_maps
            .and_then(|(current, previous)| TileMatcher::new(current, previous, self.simd));

        let price = if tiles.is_some() { TILED_PRICE } else { PRICE };
        let camera = tiles.as_ref().map(TileMatcher::camera_vector);

        let mut pass = SlicePass {
            cabac: Cabac::new(header.to_bytes(), is_key, qp),
            is_key,
            source: &self.source,
            decoded: &mut self.decoded,
            reference: &mut self.reference,
            tiles,
            camera: camera.unwrap_or_default(),
            usual: Fineness::new(qp, price, self.simd),
            lasting: Fineness::new(qp, LASTING_PRICE, self.simd),
            backoffs: Backoffs::default(),
        };
        let mut pasts = self.pasts.clone();
        pass.encode_rows(&self.previous_source, &mut pasts);

        let (bytes, bins) = pass.cabac.finish();
        let mut unit = escaped(&bytes);
        pad_for_bins(&mut unit, bins, self.layout.macroblocks());
        (unit, pasts)
    }
}

/// Adds `cabac_zero_word`s, which mean nothing, until the unit has the bits that so many bins need.
fn pad_for_bins(unit: &mut Vec<u8>, bins: usize, macroblocks: usize) {
    const ESCAPED_ZERO_WORD: [u8; 3] = [0, 0, 3];

    while 8 * unit.len() < least_bits_for(bins, macroblocks) {
        unit.extend(ESCAPED_ZERO_WORD);
    }
}
