//! Writing goldens, which are left alone while they still show the right thing.

use std::path::Path;

use super::check::check;
use super::job::Job;
use super::request::{Destination, Role};
use crate::compare::{ClipFrames, Depth};
use crate::encode::{EncodeSettings, Format, VideoEncoder};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::output::{Output, Records, Target};

/// The destinations that need writing: all but the goldens that match already.
pub fn without_up_to_date(
    job: &mut Job<'_>,
    options: &Options,
    destinations: &[Destination],
) -> Result<Vec<Destination>> {
    let mut outdated = Vec::new();
    for destination in destinations {
        if destination.role != Role::Golden || !is_up_to_date(job, options, &destination.target)? {
            outdated.push(destination.clone());
        }
    }
    Ok(outdated)
}

/// The options with the choices that were made for the first golden, if that is only restyled.
pub fn with_earlier_choices(
    job: &mut Job<'_>,
    options: &Options,
    destinations: &[Destination],
) -> Result<Options> {
    let first_golden = destinations.iter().find(|output| output.is_golden());

    match first_golden.and_then(|golden| golden.target.path()) {
        Some(path) => job.options_for(options, &path.into()),
        None => Ok(options.clone()),
    }
}

fn is_up_to_date(job: &mut Job<'_>, options: &Options, target: &Target) -> Result<bool> {
    // A video cannot be compared by its pixels. It is rendered, and kept if the bytes are the same.
    if target.format.is_video() {
        return Ok(false);
    }
    let Some(path) = target.path() else {
        return Ok(false);
    };
    // A FIFO or a device holds nothing to compare with, and reading it could block.
    if let Ok(existing) = path.metadata()
        && !existing.is_file()
        && !existing.is_dir()
    {
        return Ok(false);
    }

    match check(job, options, &path.into(), Depth::FirstDifference) {
        Ok(comparison) => Ok(comparison.is_match()),
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        // The golden is broken. If it is the options that are at fault, rendering will say so.
        Err(_) => Ok(false),
    }
}

/// Writes a caller's own frames as a golden.
pub fn write_clip(clip: &ClipFrames, path: &Path) -> Result<()> {
    let target = Target::golden(&path.into())?;
    if target.format.holds_states() {
        return Err(Error::unsupported(format!(
            "{target}: a clip has pixels and no cells; use {}",
            Format::list_lossless()
        )));
    }
    target.format.check_available(VideoEncoder::default())?;

    let palette = clip.palette()?;
    let mut settings = EncodeSettings::new(
        target.format,
        clip.width(),
        clip.height(),
        palette.clone(),
        clip.timing(),
    );
    settings.plays = clip.plays();
    settings.check()?;

    let Some(mut compressor) = settings.compressor() else {
        return Err(Error::unsupported(format!(
            "{target}: a clip has pixels and no shapes; use {}",
            Format::list_lossless()
        )));
    };

    let mut job = Job::default();
    let mut output = Output::open(&target, settings.clone(), None, &mut job.folders)?;
    output.mark_as_golden();

    let mut previous = None;
    for frame in clip.indexed_frames(&palette) {
        let packet = compressor
            .compress(previous.as_ref(), &frame)
            .map_err(|cause| Error::io("write", &target, &cause))?;
        output.add(packet, false)?;
        previous = Some(frame);
    }

    output.finish()?;
    output.deliver(&mut job.monitor)?;
    job.commit(vec![output], Records::default())?;
    Ok(())
}
