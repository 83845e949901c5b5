//! The elements of a WebM file, which is a kind of Matroska.

use std::io;
use std::time::Duration;

use super::elements::{ByteRange, ElementHead, Elements, VideoReader, broken, read_number};
use super::{VideoIndex, header};
use crate::encode::{Format, RECIPE_KEYWORD};

// The names of the elements, as Matroska numbers them.
const EBML: u32 = 0x1a45_dfa3;
const SEGMENT: u64 = 0x1853_8067;
const INFO: u64 = 0x1549_a966;
const TIMESTAMP_SCALE: u64 = 0x2a_d7b1;
const DURATION: u64 = 0x4489;
const TRACKS: u64 = 0x1654_ae6b;
const TRACK_ENTRY: u64 = 0xae;
const DEFAULT_DURATION: u64 = 0x23_e383;
const VIDEO: u64 = 0xe0;
const PIXEL_WIDTH: u64 = 0xb0;
const PIXEL_HEIGHT: u64 = 0xba;
const TAGS: u64 = 0x1254_c367;
const TAG: u64 = 0x7373;
const SIMPLE_TAG: u64 = 0x67c8;
const TAG_NAME: u64 = 0x45a3;
const TAG_STRING: u64 = 0x4487;

pub fn is_at_start(bytes: &[u8]) -> bool {
    bytes.starts_with(&EBML.to_be_bytes())
}

/// A number that starts with a zero bit for each further byte, and then a one. Returns it with that
/// one, and the one alone.
fn read_marked(file: &mut VideoReader) -> io::Result<(u64, u64)> {
    let first = read_number(file, 1)?;
    if first == 0 {
        return Err(broken());
    }

    let further_bytes = (first as u8).leading_zeros();
    let rest = read_number(file, further_bytes as usize)?;
    let marker = 1 << (7 * (further_bytes + 1));
    Ok(((first << (8 * further_bytes)) | rest, marker))
}

fn read_head(file: &mut VideoReader) -> io::Result<ElementHead> {
    let (name, _) = read_marked(file)?;
    let (marked_length, marker) = read_marked(file)?;

    // All ones stand for a length that was not known.
    let length = marked_length - marker;
    let length = (length != marker - 1).then_some(length);
    Ok(ElementHead { name, length })
}

fn number_in(elements: &mut Elements, parent: &ByteRange, path: &[u64]) -> io::Result<u64> {
    let content = elements.descend(parent, path)?;
    elements.number_at(content.start, (content.end - content.start) as usize)
}

pub fn read(file: VideoReader, length: u64) -> io::Result<VideoIndex> {
    let mut elements = Elements { file, read_head };
    let segment = elements.descend(&(0..length), &[SEGMENT])?;

    let tracks = elements.descend(&segment, &[TRACKS])?;
    let track = elements.first_with(&tracks, TRACK_ENTRY, &[VIDEO])?;
    let width = number_in(&mut elements, &track, &[VIDEO, PIXEL_WIDTH])?;
    let height = number_in(&mut elements, &track, &[VIDEO, PIXEL_HEIGHT])?;

    let nanoseconds = read_nanoseconds(&mut elements, &segment)?;

    // Only a constant rate tells the number of frames.
    let frames = match number_in(&mut elements, &track, &[DEFAULT_DURATION]) {
        Ok(each) if each > 0 => (nanoseconds / each as f64).round() as u64,
        _ => 0,
    };

    Ok(VideoIndex {
        format: Format::Webm,
        header: header(width, height, read_recipe(&mut elements, &segment)?),
        frames,
        duration: Duration::from_nanos(nanoseconds as u64),
    })
}

/// The length of the video. It is 0 if the file does not state it.
fn read_nanoseconds(elements: &mut Elements, segment: &ByteRange) -> io::Result<f64> {
    const USUAL_NANOSECONDS_PER_TICK: u64 = 1_000_000;

    let info = elements.descend(segment, &[INFO])?;
    let per_tick =
        number_in(elements, &info, &[TIMESTAMP_SCALE]).unwrap_or(USUAL_NANOSECONDS_PER_TICK);
    let Ok(duration) = elements.descend(&info, &[DURATION]) else {
        return Ok(0.0);
    };

    let ticks = match duration.end - duration.start {
        4 => f32::from_bits(elements.number_at(duration.start, 4)? as u32).into(),
        _ => f64::from_bits(elements.number_at(duration.start, 8)?),
    };
    Ok(ticks * per_tick as f64)
}

fn read_recipe(elements: &mut Elements, segment: &ByteRange) -> io::Result<Option<String>> {
    let mut recipe = None;
    let mut read_simple_tag = |elements: &mut Elements, tag: ByteRange| {
        let name = elements.descend(&tag, &[TAG_NAME])?;
        if elements
            .text_of(&name)?
            .eq_ignore_ascii_case(RECIPE_KEYWORD)
        {
            let text = elements.descend(&tag, &[TAG_STRING])?;
            recipe = Some(elements.text_of(&text)?);
        }
        Ok(())
    };

    elements.for_each(segment, TAGS, |elements, tags| {
        elements.for_each(&tags, TAG, |elements, tag| {
            elements.for_each(&tag, SIMPLE_TAG, &mut read_simple_tag)
        })
    })?;
    Ok(recipe)
}
