//! The front of an MP4 file with one video track: its description, and the index of its frames.
//!
//! Written here because the `muxide` crate gives the last frame the length of the one before it, which loses
//! `--hold-last`. The boxes are those of ISO/IEC 14496-12, and `avcC` is from part 15.

use super::boxes::{Mp4Box, large_box_header};
use crate::encode::h264::{BT709, LEAST_STREAM_LEVEL, ParameterSets};
use crate::encode::level::{CodedFrame, Video};
use crate::encode::{Ratio, Timing};

/// The transformation that maps each point to itself.
const IDENTITY_MATRIX: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];

/// The version of a header box that has 64-bit times.
const WIDE_TIMES: u8 = 1;

/// The creation and modification dates stay zero, so that the same job gives the same bytes.
const DATES_BYTES: usize = 16;

const TRACK_ID: u32 = 1;

/// What is known of the frames so far. MP4 calls a frame a sample.
pub struct Track {
    width: usize,
    height: usize,
    timing: Timing,
    /// Ticks a second.
    timescale: u32,
    sample_sizes: Vec<u32>,
    /// The numbers of the key frames, counted from 1.
    key_frames: Vec<u32>,
}

/// Frames in a row that last equally long.
struct EqualDurations {
    frames: u32,
    ticks: u32,
}

impl Track {
    pub fn new(width: usize, height: usize, timing: Timing) -> Self {
        Self {
            width,
            height,
            timescale: timescale(&timing),
            timing,
            sample_sizes: Vec::new(),
            key_frames: Vec::new(),
        }
    }

    /// Enters the next frame in the index.
    pub fn add(&mut self, bytes: usize, is_key: bool) {
        self.sample_sizes.push(bytes as u32);
        if is_key {
            self.key_frames.push(self.sample_count());
        }
    }

    /// All that decides the H.264 level, with the frames so far.
    pub fn video(&self) -> Video {
        let mut frames = Vec::with_capacity(self.sample_sizes.len());
        for (frame, &bytes) in self.sample_sizes.iter().enumerate() {
            let seconds = f64::from(self.ticks_of(frame as u64)) / f64::from(self.timescale);
            frames.push(CodedFrame { bytes, seconds });
        }

        Video {
            width: self.width,
            height: self.height,
            rate: self.timing.least_delay().per_second(),
            frames,
        }
    }

    /// Everything that goes before the samples.
    pub fn header(&self) -> Vec<u8> {
        let file_type = file_type().into_bytes();

        let data_length: u64 = self.sample_sizes.iter().map(|&size| u64::from(size)).sum();
        let data_header = large_box_header(b"mdat", data_length);

        // The movie box says where the samples start, which depends on its own length.
        let movie_length = self.movie(0).into_bytes().len();
        let samples_offset = file_type.len() + movie_length + data_header.len();
        let movie = self.movie(samples_offset as u32).into_bytes();

        [file_type, movie, data_header].concat()
    }

    fn sample_count(&self) -> u32 {
        self.sample_sizes.len() as u32
    }

    fn tick_rate(&self) -> Ratio {
        Ratio::new(self.timescale.into(), 1)
    }

    fn ticks_of(&self, frame: u64) -> u32 {
        self.timing.ticks(&(frame..frame + 1), self.tick_rate()) as u32
    }

    fn total_ticks(&self) -> u64 {
        self.timing.start(self.timing.frames(), self.tick_rate())
    }

    /// The box that holds the whole description and index.
    fn movie(&self, samples_offset: u32) -> Mp4Box {
        let mut information = Mp4Box::new(b"minf");
        information.child(video_header());
        information.child(data_information());
        information.child(self.sample_table(samples_offset));

        let mut media = Mp4Box::new(b"mdia");
        media.child(self.media_header());
        media.child(video_handler());
        media.child(information);

        let mut track = Mp4Box::new(b"trak");
        track.child(self.track_header());
        track.child(media);

        let mut movie = Mp4Box::new(b"moov");
        movie.child(self.movie_header());
        movie.child(track);
        movie
    }

    fn movie_header(&self) -> Mp4Box {
        const FULL_VOLUME: u16 = 0x0100;

        let mut header = Mp4Box::full(b"mvhd", WIDE_TIMES, 0);
        header.zeros(DATES_BYTES);
        header.u32(self.timescale);
        header.u64(self.total_ticks());
        header.fixed_point(1); // Playback speed.
        header.u16(FULL_VOLUME);
        header.zeros(10); // Reserved.
        for value in IDENTITY_MATRIX {
            header.u32(value);
        }
        header.zeros(24); // Reserved.
        header.u32(TRACK_ID + 1); // The next free track ID.
        header
    }

    fn track_header(&self) -> Mp4Box {
        const ENABLED: u32 = 1;
        const IN_MOVIE: u32 = 2;

        let mut header = Mp4Box::full(b"tkhd", WIDE_TIMES, ENABLED | IN_MOVIE);
        header.zeros(DATES_BYTES);
        header.u32(TRACK_ID);
        header.zeros(4); // Reserved.
        header.u64(self.total_ticks());
        header.zeros(16); // Layer, group, volume and reserved fields.
        for value in IDENTITY_MATRIX {
            header.u32(value);
        }
        header.fixed_point(self.width as u16);
        header.fixed_point(self.height as u16);
        header
    }

    fn media_header(&self) -> Mp4Box {
        /// "und", in five bits a letter.
        const UNDETERMINED_LANGUAGE: u16 = 0x55c4;

        let mut header = Mp4Box::full(b"mdhd", WIDE_TIMES, 0);
        header.zeros(DATES_BYTES);
        header.u32(self.timescale);
        header.u64(self.total_ticks());
        header.u16(UNDETERMINED_LANGUAGE);
        header.zeros(2); // Reserved.
        header
    }

    /// The index of the samples, which all lie in one chunk.
    fn sample_table(&self, samples_offset: u32) -> Mp4Box {
        let mut descriptions = Mp4Box::full(b"stsd", 0, 0);
        descriptions.u32(1); // Number of entries.
        descriptions.child(self.sample_description());

        let mut key_frames = Mp4Box::full(b"stss", 0, 0);
        key_frames.list(&self.key_frames);

        let mut chunks = Mp4Box::full(b"stsc", 0, 0);
        chunks.u32(1); // Number of entries.
        chunks.u32(1); // The chunk's number.
        chunks.u32(self.sample_count());
        chunks.u32(1); // Its description's number.

        let mut sizes = Mp4Box::full(b"stsz", 0, 0);
        sizes.u32(0); // The samples have no common size.
        sizes.list(&self.sample_sizes);

        let mut chunk_offsets = Mp4Box::full(b"stco", 0, 0);
        chunk_offsets.list(&[samples_offset]);

        let mut table = Mp4Box::new(b"stbl");
        table.child(descriptions);
        table.child(self.durations());
        table.child(key_frames);
        table.child(chunks);
        table.child(sizes);
        table.child(chunk_offsets);
        table
    }

    /// How long each frame lasts, run-length encoded.
    fn durations(&self) -> Mp4Box {
        let mut runs: Vec<EqualDurations> = Vec::new();
        for frame in 0..self.sample_count() {
            let ticks = self.ticks_of(frame.into());
            match runs.last_mut() {
                Some(run) if run.ticks == ticks => run.frames += 1,
                _ => runs.push(EqualDurations { frames: 1, ticks }),
            }
        }

        let mut durations = Mp4Box::full(b"stts", 0, 0);
        durations.u32(runs.len() as u32);
        for run in runs {
            durations.u32(run.frames);
            durations.u32(run.ticks);
        }
        durations
    }

    fn sample_description(&self) -> Mp4Box {
        const DOTS_PER_INCH: u16 = 72;
        const BITS_PER_PIXEL: u16 = 24;
        const NO_COLOR_TABLE: u16 = 0xffff;

        let mut description = Mp4Box::new(b"avc1");
        description.zeros(6); // Reserved.
        description.u16(1); // The data reference's number.
        description.zeros(16); // Reserved.
        description.u16(self.width as u16);
        description.u16(self.height as u16);
        description.fixed_point(DOTS_PER_INCH);
        description.fixed_point(DOTS_PER_INCH);
        description.zeros(4); // Reserved.
        description.u16(1); // Frames in a sample.
        description.zeros(32); // The compressor's name.
        description.u16(BITS_PER_PIXEL);
        description.u16(NO_COLOR_TABLE);
        description.child(self.decoder_configuration());
        description.child(color_information());
        description
    }

    /// The parameter sets, which a decoder reads before any frame.
    fn decoder_configuration(&self) -> Mp4Box {
        // The high bits of both are reserved, and set.
        const FOUR_BYTE_LENGTHS: u8 = 0xff;
        const ONE_SEQUENCE_SET: u8 = 0xe1;

        let level = self.video().level_idc(LEAST_STREAM_LEVEL);
        let ParameterSets { sequence, picture } =
            &ParameterSets::new(self.width, self.height, level);
        let profile_and_level = &sequence[1..4];

        let mut configuration = Mp4Box::new(b"avcC");
        configuration.u8(1); // Version.
        configuration.bytes(profile_and_level);
        configuration.u8(FOUR_BYTE_LENGTHS);

        configuration.u8(ONE_SEQUENCE_SET);
        configuration.u16(sequence.len() as u16);
        configuration.bytes(sequence);

        configuration.u8(1); // Number of picture parameter sets.
        configuration.u16(picture.len() as u16);
        configuration.bytes(picture);
        configuration
    }
}

/// Ticks a second: a number in which every frame is a whole count, if a small one exists.
fn timescale(timing: &Timing) -> u32 {
    const MOST_TICKS_PER_MILLISECOND: u64 = 90;

    let ticks_per_millisecond = timing.least_delay().denominator;
    1000 * ticks_per_millisecond.min(MOST_TICKS_PER_MILLISECOND) as u32
}

fn file_type() -> Mp4Box {
    let mut file_type = Mp4Box::new(b"ftyp");
    file_type.bytes(b"isom"); // The main brand.
    file_type.u32(512); // Its version.
    for compatible_brand in [b"isom", b"iso2", b"avc1", b"mp41"] {
        file_type.bytes(compatible_brand);
    }
    file_type
}

fn video_handler() -> Mp4Box {
    let mut handler = Mp4Box::full(b"hdlr", 0, 0);
    handler.zeros(4); // Reserved.
    handler.bytes(b"vide");
    handler.zeros(12); // Reserved.
    handler.u8(0); // An empty name.
    handler
}

fn video_header() -> Mp4Box {
    const REQUIRED_FLAGS: u32 = 1;

    let mut header = Mp4Box::full(b"vmhd", 0, REQUIRED_FLAGS);
    header.zeros(8); // Plain copying, with no blend colour.
    header
}

/// Says that the samples are in this file.
fn data_information() -> Mp4Box {
    const SAME_FILE: u32 = 1;

    let mut references = Mp4Box::full(b"dref", 0, 0);
    references.u32(1); // Number of entries.
    references.child(Mp4Box::full(b"url ", 0, SAME_FILE));

    let mut information = Mp4Box::new(b"dinf");
    information.child(references);
    information
}

fn color_information() -> Mp4Box {
    const LIMITED_RANGE: u8 = 0;

    let mut color = Mp4Box::new(b"colr");
    color.bytes(b"nclx");
    color.u16(BT709.into()); // Primaries.
    color.u16(BT709.into()); // Transfer function.
    color.u16(BT709.into()); // Matrix.
    color.u8(LIMITED_RANGE);
    color
}
