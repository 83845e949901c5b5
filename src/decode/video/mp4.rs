//! The boxes of an MP4 file, from ISO/IEC 14496-12.

use std::io;
use std::time::Duration;

use super::elements::{ElementHead, Elements, VideoReader, broken, read_number};
use super::{VideoIndex, header};
use crate::encode::{Format, RECIPE_UUID};

pub fn is_at_start(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp")
}

fn name(letters: &[u8; 4]) -> u64 {
    u32::from_be_bytes(*letters).into()
}

fn read_head(file: &mut VideoReader) -> io::Result<ElementHead> {
    const TO_THE_END: u64 = 0;
    const FOLLOWS_NAME: u64 = 1;

    // A box's length counts its head too.
    let short_length = read_number(file, 4)?;
    let name = read_number(file, 4)?;
    let length = match short_length {
        TO_THE_END => None,
        FOLLOWS_NAME => Some(read_number(file, 8)?.checked_sub(16).ok_or_else(broken)?),
        _ => Some(short_length.checked_sub(8).ok_or_else(broken)?),
    };
    Ok(ElementHead { name, length })
}

pub fn read(file: VideoReader, length: u64) -> io::Result<VideoIndex> {
    let mut boxes = Elements { file, read_head };
    let whole = 0..length;
    boxes.descend(&whole, &[name(b"mdat")])?;

    let movie = boxes.descend(&whole, &[name(b"moov")])?;
    let track = boxes.first_with(
        &movie,
        name(b"trak"),
        &[b"mdia", b"minf", b"vmhd"].map(name),
    )?;
    let media = boxes.descend(&track, &[name(b"mdia")])?;

    // The track's header ends with its sides, in 16.16 fixed point.
    let track_header = boxes.descend(&track, &[name(b"tkhd")])?;
    let width = boxes.number_at(track_header.end - 8, 2)?;
    let height = boxes.number_at(track_header.end - 4, 2)?;

    // The count follows a version and a common size.
    let sizes = boxes.descend(&media, &[b"minf", b"stbl", b"stsz"].map(name))?;
    let frames = boxes.number_at(sizes.start + 8, 4)?;

    // The ticks a second and the length follow two dates. Version 1 has times of eight bytes.
    let media_header = boxes.descend(&media, &[name(b"mdhd")])?;
    let time_bytes = if boxes.number_at(media_header.start, 1)? == 1 {
        8
    } else {
        4
    };
    let after_dates = media_header.start + 4 + 2 * time_bytes as u64;
    let ticks_per_second = boxes.number_at(after_dates, 4)?;
    let ticks = read_number(&mut boxes.file, time_bytes)?;
    let milliseconds = ticks.saturating_mul(1000).checked_div(ticks_per_second);

    let mut recipe = None;
    boxes.for_each(&whole, name(b"uuid"), |boxes, content| {
        if let Some(text) = boxes.bytes_of(&content)?.strip_prefix(&RECIPE_UUID) {
            recipe = Some(String::from_utf8_lossy(text).into_owned());
        }
        Ok(())
    })?;

    Ok(VideoIndex {
        format: Format::Mp4,
        header: header(width, height, recipe),
        frames,
        duration: Duration::from_millis(milliseconds.ok_or_else(broken)?),
    })
}
