//! What each H.264 level allows, from Annex A of the standard.

use crate::encode::Ratio;

const MACROBLOCK_SIDE: usize = 16;

/// The size of a macroblock of raw 4:2:0 video.
const MACROBLOCK_BYTES: f64 = 384.0;

/// All that decides a video's level.
pub struct Video {
    pub width: usize,
    pub height: usize,
    /// Frames a second, where they are shortest.
    pub rate: Ratio,
    pub frames: Vec<CodedFrame>,
}

/// The size of an encoded frame, and how long it shows.
#[derive(Clone, Copy)]
pub struct CodedFrame {
    pub bytes: u32,
    pub seconds: f64,
}

/// A row of the standard's table A-1. The bit rates are those of the Main profile, which are also
/// safe for the High profile.
struct LevelLimits {
    /// Ten times the level's number, as a file states it.
    idc: u8,
    macroblocks_per_second: u64,
    macroblocks_per_frame: u64,
    kilobits_per_second: u32,
    buffer_kilobits: u32,
    least_compression: u8,
}

const fn level(
    idc: u8,
    macroblocks_per_second: u64,
    macroblocks_per_frame: u64,
    kilobits_per_second: u32,
    buffer_kilobits: u32,
    least_compression: u8,
) -> LevelLimits {
    LevelLimits {
        idc,
        macroblocks_per_second,
        macroblocks_per_frame,
        kilobits_per_second,
        buffer_kilobits,
        least_compression,
    }
}

impl LevelLimits {
    /// However small its frames.
    fn most_frames_per_second(&self) -> u64 {
        if self.idc < 60 { 172 } else { 300 }
    }

    /// The most bytes of a frame that comes so many seconds after the one before. That is a fraction
    /// of the raw video that could be decoded in this time.
    fn most_bytes_after(&self, seconds: f64) -> f64 {
        let macroblocks = self.macroblocks_per_second as f64 * seconds;
        macroblocks * MACROBLOCK_BYTES / f64::from(self.least_compression)
    }

    /// The first frame is reckoned to come after the least time that this level allows for it.
    fn most_bytes_at_first(&self, macroblocks: u64) -> f64 {
        let decoding = macroblocks as f64 / self.macroblocks_per_second as f64;
        self.most_bytes_after(decoding.max(1.0 / self.most_frames_per_second() as f64))
    }
}

const HIGHEST: LevelLimits = level(62, 16_711_680, 139_264, 800_000, 800_000, 2);

/// Level 1b is left out, since each profile states it in another way.
const LEVELS: [LevelLimits; 19] = [
    level(10, 1_485, 99, 64, 175, 2),
    level(11, 3_000, 396, 192, 500, 2),
    level(12, 6_000, 396, 384, 1_000, 2),
    level(13, 11_880, 396, 768, 2_000, 2),
    level(20, 11_880, 396, 2_000, 2_000, 2),
    level(21, 19_800, 792, 4_000, 4_000, 2),
    level(22, 20_250, 1_620, 4_000, 4_000, 2),
    level(30, 40_500, 1_620, 10_000, 10_000, 2),
    level(31, 108_000, 3_600, 14_000, 14_000, 4),
    level(32, 216_000, 5_120, 20_000, 20_000, 4),
    level(40, 245_760, 8_192, 20_000, 25_000, 4),
    level(41, 245_760, 8_192, 50_000, 62_500, 2),
    level(42, 522_240, 8_704, 50_000, 62_500, 2),
    level(50, 589_824, 22_080, 135_000, 135_000, 2),
    level(51, 983_040, 36_864, 240_000, 240_000, 2),
    level(52, 2_073_600, 36_864, 240_000, 240_000, 2),
    level(60, 4_177_920, 139_264, 240_000, 240_000, 2),
    level(61, 8_355_840, 139_264, 480_000, 480_000, 2),
    HIGHEST,
];

impl Video {
    /// The lowest level from `least_idc` up that holds the video, or else the highest there is.
    pub fn level_idc(&self, least_idc: u8) -> u8 {
        for level in &LEVELS {
            if level.idc >= least_idc && self.fits(level) {
                return level.idc;
            }
        }
        HIGHEST.idc
    }

    /// If none of so many frames takes more bytes than this, the highest level has room for them. There
    /// is no such number for a video that is too large or too fast for that level.
    #[cfg(feature = "mp4")]
    pub fn most_frame_bytes(&self, frames: u64) -> Option<usize> {
        // Each frame may have what arrives while it shows, and its share of the full buffer.
        let arriving = f64::from(HIGHEST.kilobits_per_second) * seconds_per_frame(self.rate);
        let buffered = (f64::from(HIGHEST.buffer_kilobits) - arriving).max(0.0) / frames as f64;
        let bytes = (arriving + buffered) * 1000.0 / 8.0;

        let most_bytes = bytes.min(HIGHEST.most_bytes_at_first(self.macroblocks()));
        self.fits_rate(&HIGHEST).then_some(most_bytes as usize)
    }

    fn fits(&self, level: &LevelLimits) -> bool {
        self.fits_frame_size(level)
            && self.fits_rate(level)
            && self.fits_mean_bit_rate(level)
            && self.fits_buffer(level)
            && self.is_compressed_enough(level)
    }

    fn macroblocks(&self) -> u64 {
        let columns = self.width.div_ceil(MACROBLOCK_SIDE);
        let rows = self.height.div_ceil(MACROBLOCK_SIDE);
        (columns * rows) as u64
    }

    /// A level limits the area, and also each side.
    fn fits_frame_size(&self, level: &LevelLimits) -> bool {
        let longer_side = self.width.max(self.height).div_ceil(MACROBLOCK_SIDE) as u64;
        let longest_allowed = (8 * level.macroblocks_per_frame).isqrt();

        self.macroblocks() <= level.macroblocks_per_frame && longer_side <= longest_allowed
    }

    fn fits_rate(&self, level: &LevelLimits) -> bool {
        let needed = u128::from(self.macroblocks()) * u128::from(self.rate.numerator);
        let allowed = u128::from(level.macroblocks_per_second) * u128::from(self.rate.denominator);
        needed <= allowed
            && self.rate.numerator.div_ceil(self.rate.denominator) <= level.most_frames_per_second()
    }

    fn fits_mean_bit_rate(&self, level: &LevelLimits) -> bool {
        let kilobits: f64 = self.frames.iter().map(CodedFrame::kilobits).sum();
        let seconds: f64 = self.frames.iter().map(|frame| frame.seconds).sum();

        kilobits <= f64::from(level.kilobits_per_second) * seconds
    }

    /// Whether every frame arrives in time, when a full buffer is refilled at the level's bit rate.
    /// A soup starts busy and calms down, so its mean bit rate does not settle this.
    fn fits_buffer(&self, level: &LevelLimits) -> bool {
        let capacity = f64::from(level.buffer_kilobits);
        let mut buffered = capacity;

        for frame in &self.frames {
            buffered -= frame.kilobits();
            if buffered < 0.0 {
                return false;
            }

            let arriving = f64::from(level.kilobits_per_second) * frame.seconds;
            buffered = capacity.min(buffered + arriving);
        }
        true
    }

    fn is_compressed_enough(&self, level: &LevelLimits) -> bool {
        let mut most_bytes = level.most_bytes_at_first(self.macroblocks());
        for frame in &self.frames {
            if f64::from(frame.bytes) > most_bytes {
                return false;
            }
            most_bytes = level.most_bytes_after(frame.seconds);
        }
        true
    }
}

pub fn seconds_per_frame(rate: Ratio) -> f64 {
    rate.denominator as f64 / rate.numerator as f64
}

impl CodedFrame {
    fn kilobits(&self) -> f64 {
        f64::from(self.bytes) * 8.0 / 1000.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten seconds of tiny frames.
    fn video(width: usize, height: usize, rate: u64) -> Video {
        let frame = CodedFrame {
            bytes: 10,
            seconds: 1.0 / rate as f64,
        };
        Video {
            width,
            height,
            rate: Ratio::new(rate, 1),
            frames: vec![frame; 10 * rate as usize],
        }
    }

    #[test]
    fn well_known_formats_get_their_levels() {
        assert_eq!(video(176, 144, 15).level_idc(0), 10);
        assert_eq!(video(352, 288, 30).level_idc(0), 13);
        assert_eq!(video(720, 576, 25).level_idc(0), 30);
        assert_eq!(video(1280, 720, 30).level_idc(0), 31);
        assert_eq!(video(1280, 720, 60).level_idc(0), 32);
        assert_eq!(video(1920, 1080, 30).level_idc(0), 40);
        assert_eq!(video(1920, 1080, 60).level_idc(0), 42);
        assert_eq!(video(1920, 1080, 120).level_idc(0), 51);
        assert_eq!(video(3840, 2160, 60).level_idc(0), 52);
        assert_eq!(video(3840, 2160, 120).level_idc(0), 60);
        assert_eq!(video(3840, 2160, 1000).level_idc(0), 62);
    }

    #[test]
    fn a_long_side_needs_a_higher_level_than_its_area() {
        assert_eq!(video(3840, 16, 1).level_idc(0), 40);
    }

    #[test]
    fn a_small_picture_needs_level_6_above_172_frames_a_second() {
        assert_eq!(video(16, 16, 172).level_idc(0), 10);
        assert_eq!(video(16, 16, 173).level_idc(0), 60);
    }

    #[test]
    #[cfg(feature = "mp4")]
    fn frames_of_the_most_bytes_just_fit_the_buffer_of_the_highest_level() {
        let mut video = video(3840, 2160, 60);
        let most = video.most_frame_bytes(600).unwrap() as u32;

        for (bytes, fits) in [(most, true), (most * 101 / 100, false)] {
            video
                .frames
                .iter_mut()
                .for_each(|frame| frame.bytes = bytes);
            assert_eq!(video.fits_buffer(&HIGHEST), fits);
        }
    }

    #[test]
    fn the_level_is_never_lowered() {
        assert_eq!(video(176, 144, 15).level_idc(21), 21);
    }

    #[test]
    fn the_mean_bit_rate_counts() {
        let mut video = video(1920, 1080, 25);
        for frame in &mut video.frames {
            // 21 Mbit/s, where level 4 allows 20.
            frame.bytes = 105_000;
        }
        assert_eq!(video.level_idc(0), 41);
    }

    #[test]
    fn a_burst_counts_even_if_the_mean_is_low() {
        let mut video = video(1920, 1080, 25);
        for frame in &mut video.frames[..25] {
            // 60 Mbit in one second, where level 4 buffers 25 and delivers 20.
            frame.bytes = 300_000;
        }
        assert_eq!(video.level_idc(0), 41);
    }

    #[test]
    fn one_barely_compressed_frame_counts() {
        let mut video = video(1920, 1080, 25);
        // A third of the raw size, where level 4 allows a quarter.
        video.frames[0].bytes = 1920 * 1080 / 2;
        assert_eq!(video.level_idc(0), 41);
    }
}
