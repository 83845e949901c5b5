//! The front of an MP4 file with one video track.
//!
//! Written here because muxide gives the last frame the length of the one before it, which loses
//! `--hold-last`.

use super::h264::Sample;
use crate::encode::{Ratio, Timing};

/// Maps each point to itself.
const IDENTITY: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];

/// Version 1 of a box, which has 64-bit times.
const WIDE: u32 = 1 << 24;

fn boxed(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&(content.len() as u32 + 8).to_be_bytes()[..], name, &content].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

pub struct Track {
    width: usize,
    height: usize,
    timing: Timing,
    sizes: Vec<u32>,
    /// Counted from 1.
    keys: Vec<u32>,
    parameters: [Vec<u8>; 2],
}

impl Track {
    pub fn new(width: usize, height: usize, timing: Timing) -> Self {
        Self { width, height, timing, sizes: Vec::new(), keys: Vec::new(), parameters: Default::default() }
    }

    pub fn add(&mut self, sample: Sample) {
        if self.sizes.is_empty() {
            self.parameters = sample.parameters;
        }
        self.sizes.push(sample.bytes.len() as u32);
        if sample.is_key {
            self.keys.push(self.sizes.len() as u32);
        }
    }

    /// Everything that goes before the samples.
    pub fn header(&self) -> Vec<u8> {
        let brands = boxed(b"ftyp", &[b"isom", &words(&[512]), b"isomiso2avc1mp41"]);
        let length = 16 + self.sizes.iter().map(|&size| u64::from(size)).sum::<u64>();
        let data = [&words(&[1])[..], b"mdat", &length.to_be_bytes()].concat();
        let samples_at = brands.len() + self.movie(0).len() + data.len();
        [brands, self.movie(samples_at as u32), data].concat()
    }

    /// Ticks a second: a number in which every frame is a whole count, if a small one exists.
    fn timescale(&self) -> u32 {
        let parts = self.timing.least_delay().denominator;
        if parts <= 90 { 1000 * parts as u32 } else { 90_000 }
    }

    fn movie(&self, samples_at: u32) -> Vec<u8> {
        let timescale = self.timescale();
        let duration = self.timing.start(self.timing.frames(), Ratio::new(timescale.into(), 1)).to_be_bytes();
        // Dates are left at zero.
        let clock = [&words(&[WIDE, 0, 0, 0, 0, timescale])[..], &duration].concat();
        let movie_header = boxed(
            b"mvhd",
            &[&clock, &words(&[1 << 16, 1 << 24, 0, 0]), &words(&IDENTITY), &words(&[0, 0, 0, 0, 0, 0, 2])],
        );
        let size = words(&[(self.width as u32) << 16, (self.height as u32) << 16]);
        let enabled_track_1 = words(&[WIDE | 3, 0, 0, 0, 0, 1, 0]);
        let track_header = boxed(b"tkhd", &[&enabled_track_1, &duration, &[0; 16], &words(&IDENTITY), &size]);
        let no_language = words(&[0x55c4 << 16]);
        let handler = boxed(b"hdlr", &[&[0; 8], b"vide", &[0; 13]]);
        let in_this_file =
            boxed(b"dinf", &[&boxed(b"dref", &[&words(&[0, 1]), &boxed(b"url ", &[&words(&[1])])])]);
        let information = boxed(
            b"minf",
            &[&boxed(b"vmhd", &[&words(&[1, 0, 0])]), &in_this_file, &self.sample_table(samples_at)],
        );
        let media = boxed(b"mdia", &[&boxed(b"mdhd", &[&clock, &no_language]), &handler, &information]);
        boxed(b"moov", &[&movie_header, &boxed(b"trak", &[&track_header, &media])])
    }

    /// All samples form one chunk.
    fn sample_table(&self, samples_at: u32) -> Vec<u8> {
        let (count, rate) = (self.sizes.len() as u32, Ratio::new(self.timescale().into(), 1));
        // How many frames in a row last how long.
        let mut lengths: Vec<[u32; 2]> = Vec::new();
        for ticks in (0..u64::from(count)).map(|frame| self.timing.ticks(&(frame..frame + 1), rate) as u32) {
            match lengths.last_mut() {
                Some([frames, length]) if *length == ticks => *frames += 1,
                _ => lengths.push([1, ticks]),
            }
        }
        let tables = [
            boxed(b"stsd", &[&words(&[0, 1]), &self.description()]),
            boxed(b"stts", &[&words(&[0, lengths.len() as u32]), &words(lengths.as_flattened())]),
            boxed(b"stss", &[&words(&[0, self.keys.len() as u32]), &words(&self.keys)]),
            boxed(b"stsc", &[&words(&[0, 1, 1, count, 1])]),
            boxed(b"stsz", &[&words(&[0, 0, count]), &words(&self.sizes)]),
            boxed(b"stco", &[&words(&[0, 1, samples_at])]),
        ];
        boxed(b"stbl", &[&tables.concat()])
    }

    fn description(&self) -> Vec<u8> {
        let [sequence, picture] = &self.parameters;
        let with_length = |unit: &[u8]| [&(unit.len() as u16).to_be_bytes(), unit].concat();
        let profile_and_level = sequence.get(1..4).unwrap_or(&[0; 3]);
        // Four-byte lengths, one sequence parameter set, one picture parameter set.
        let codec = boxed(
            b"avcC",
            &[&[1], profile_and_level, &[0xff, 0xe1], &with_length(sequence), &[1], &with_length(picture)],
        );
        let limited_range_bt709 = boxed(b"colr", &[b"nclx", &[0, 1, 0, 1, 0, 1, 0]]);
        let size = (self.width as u32) << 16 | self.height as u32;
        let geometry = words(&[0, 1, 0, 0, 0, 0, size, 72 << 16, 72 << 16, 0]);
        let (one_frame_a_sample, no_name, true_color) = ([0, 1], [0; 32], [0, 24, 0xff, 0xff]);
        boxed(b"avc1", &[&geometry, &one_frame_a_sample, &no_name, &true_color, &codec, &limited_range_bt709])
    }
}
