//! Changing the level in an MP4 file that ffmpeg wrote.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::limits::{CodedFrame, Video, seconds_per_frame};
use crate::encode::Ratio;

/// A box starts with its length and its name.
const BOX_HEADER_BYTES: u64 = 8;

/// Raises the level of a file with one H.264 track at a constant rate, and its index at the front.
pub fn raise_in_file(file: &mut File, width: usize, height: usize, rate: Ratio) -> io::Result<()> {
    file.rewind()?;
    for name in [b"moov", b"trak", b"mdia", b"minf", b"stbl"] {
        enter_box(file, name)?;
    }
    let sample_table = file.stream_position()?;

    let seconds = seconds_per_frame(rate);
    let mut frames = Vec::new();
    for bytes in read_sample_sizes(file)? {
        frames.push(CodedFrame { bytes, seconds });
    }
    let video = Video {
        width,
        height,
        rate,
        frames,
    };

    file.seek(SeekFrom::Start(sample_table))?;
    raise_in_description(file, &video)
}

/// Reads the size of each frame. The file must be at the start of the sample table's content.
fn read_sample_sizes(file: &mut File) -> io::Result<Vec<u32>> {
    enter_box(file, b"stsz")?;
    let _version_and_flags = read_u32(file)?;
    let common_size = read_u32(file)?;
    let count = read_u32(file)? as usize;

    if common_size != 0 {
        return Ok(vec![common_size; count]);
    }

    let mut table = vec![0; count * size_of::<u32>()];
    file.read_exact(&mut table)?;
    let (sizes, _) = table.as_chunks();
    Ok(sizes.iter().copied().map(u32::from_be_bytes).collect())
}

/// Rewrites the level in `avcC` and in the SPS that it holds. The file must be at the start of the
/// sample table's content.
fn raise_in_description(file: &mut File, video: &Video) -> io::Result<()> {
    // The bytes of fields that come before the boxes inside these two.
    const STSD_FIELDS: i64 = 8;
    const AVC1_FIELDS: i64 = 78;
    // `avcC` has eight bytes of fields, and then the SPS. The level is the fourth byte of each.
    const LEVEL_OFFSETS: [usize; 2] = [3, 11];

    enter_box(file, b"stsd")?;
    file.seek_relative(STSD_FIELDS)?;
    enter_box(file, b"avc1")?;
    file.seek_relative(AVC1_FIELDS)?;
    enter_box(file, b"avcC")?;
    let start = file.stream_position()?;

    let mut bytes = [0; LEVEL_OFFSETS[1] + 1];
    file.read_exact(&mut bytes)?;

    // It is never lowered, because x264 chose its vectors and reference frames for the level that it stated.
    let level = video.level_idc(bytes[LEVEL_OFFSETS[0]]);
    for offset in LEVEL_OFFSETS {
        bytes[offset] = level;
    }

    file.seek(SeekFrom::Start(start))?;
    file.write_all(&bytes)
}

/// Skips boxes up to the one with this name, and stops at the start of its content.
fn enter_box(file: &mut File, wanted: &[u8; 4]) -> io::Result<()> {
    loop {
        let length = u64::from(read_u32(file)?);
        let mut name = [0; 4];
        file.read_exact(&mut name)?;
        if &name == wanted {
            return Ok(());
        }

        let Some(content_length) = length.checked_sub(BOX_HEADER_BYTES) else {
            return Err(io::Error::other(
                "ffmpeg wrote an MP4 file with an unexpected index",
            ));
        };
        file.seek_relative(content_length as i64)?;
    }
}

fn read_u32(file: &mut File) -> io::Result<u32> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes)?;
    Ok(u32::from_be_bytes(bytes))
}
