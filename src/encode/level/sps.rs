//! Changing the level in a sequence parameter set (SPS), the header of an H.264 stream.

use std::io;

use super::limits::Video;

/// An SPS starts with a byte each for the NAL header, the profile, its constraints and the level.
const PROFILE_OFFSET: usize = 1;
const LEVEL_OFFSET: usize = 3;

const MAIN_PROFILE: u8 = 77;
const LEVEL_3: u8 = 30;

/// Raises the level to what the video needs, and returns it.
///
/// It is never lowered, because the encoder chose its motion vectors and reference frames for the
/// level that it stated.
pub fn raise_in_sps(sps: &mut [u8], video: &Video) -> io::Result<u8> {
    let stated = *sps.get(LEVEL_OFFSET).ok_or_else(unexpected_header)?;
    let level = video.level_idc(stated);
    sps[LEVEL_OFFSET] = level;

    // Level 3 and up require this flag, which OpenH264 leaves off below. It only affects B frames,
    // of which OpenH264 makes none. x264, with its High profile, always sets it.
    if sps[PROFILE_OFFSET] == MAIN_PROFILE && stated < LEVEL_3 && level >= LEVEL_3 {
        let position = find_direct_8x8_inference_flag(sps).ok_or_else(unexpected_header)?;
        sps[position / 8] |= 0x80 >> (position % 8);
    }
    Ok(level)
}

fn unexpected_header() -> io::Error {
    io::Error::other("the H.264 encoder wrote an unexpected header")
}

/// The position of the flag, in bits, in an SPS as OpenH264 writes it. The fields before it are too
/// small to hold an escape byte.
fn find_direct_8x8_inference_flag(sps: &[u8]) -> Option<usize> {
    /// The type of picture order that has no further fields.
    const DECODING_ORDER: u32 = 2;

    let mut reader = BitReader {
        bytes: sps,
        position: 8 * (LEVEL_OFFSET + 1),
    };
    let _id = reader.number()?;
    let _frame_number_bits = reader.number()?;
    let picture_order_type = reader.number()?;
    let _reference_frames = reader.number()?;
    let _gaps_allowed = reader.bit()?;
    let _width = reader.number()?;
    let _height = reader.number()?;
    let is_progressive = reader.bit()?;

    let position = reader.position;
    let _direct_8x8_inference = reader.bit()?;

    if picture_order_type != DECODING_ORDER || !is_progressive {
        return None;
    }
    Some(position)
}

/// Reads bits, the highest of each byte first.
struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    fn bit(&mut self) -> Option<bool> {
        let byte = self.bytes.get(self.position / 8)?;
        let mask = 0x80 >> (self.position % 8);
        self.position += 1;
        Some(byte & mask != 0)
    }

    /// An Exp-Golomb number: some zeros, a one, and as many more bits as there were zeros.
    fn number(&mut self) -> Option<u32> {
        let mut zeros = 0;
        while !self.bit()? {
            zeros += 1;
        }

        let mut value: u32 = 1;
        for _ in 0..zeros {
            value = value.checked_mul(2)? + u32::from(self.bit()?);
        }
        Some(value - 1)
    }
}
