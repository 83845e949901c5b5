//! Gathering the frames of an SVG. Only the last one tells what they share, so all are held until then.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::document::{Document, PlacedPath, SvgFrame, is_transparent};
use super::{markup, tracer};
use crate::encode::{Container, EncodeSettings, Packet, Sink, Timing};
use crate::error::{Error, Result};
use crate::frame::Paint;
use crate::limits::MAX_SVG_BYTES;
use crate::spelling::Opt;

/// The height of all frames together, in pixels. Browsers keep lengths as 32-bit floats, in which
/// larger numbers are no longer whole.
const MAX_STRIP_HEIGHT: u64 = 1 << 24;

/// Frames and their paths together, which bounds the memory that they take.
const MAX_ELEMENTS: usize = 2_000_000;

/// Fails if the frames make too long a strip.
pub fn check_strip(settings: &EncodeSettings) -> Result<()> {
    let frames = settings.timing.frames();
    let height = settings.height as u64;

    let most_frames = (MAX_STRIP_HEIGHT / height).clamp(1, MAX_ELEMENTS as u64);
    if frames > most_frames {
        return Err(Error::limit(format!(
            "SVG holds at most {most_frames} frames that are {height} pixels high, not {frames}; \
             lower {} or {}, or write .webp",
            Opt::Frames,
            Opt::Scale
        )));
    }
    Ok(())
}

/// Writes one SVG file from the packets of a [`Tracer`](super::Tracer).
pub struct SvgContainer {
    /// Until the end, each frame has all of its paths.
    document: Document,
    timing: Timing,
    merges_equal_frames: bool,
    /// Each different path's data, which equal paths share.
    known_data: FxHashSet<Arc<str>>,
    data_bytes: u64,
    elements: usize,
}

impl SvgContainer {
    pub fn new(settings: &EncodeSettings) -> Self {
        let mut document = Document {
            width: settings.width,
            height: settings.height,
            recipe: settings.recipe.clone(),
            colors: settings.paints.clone(),
            dark_colors: settings.dark_paints.clone(),
            plays: None,
            below: Vec::new(),
            frames: Vec::new(),
            above: Vec::new(),
        };
        if settings.is_timed() {
            document.plays = Some(settings.plays);
        }

        let Paint(background) = Paint::BACKGROUND;
        if !is_transparent(document.colors[background]) {
            let page = tracer::page(settings.width, settings.height, background);
            document.below.push(page);
        }

        Self {
            document,
            timing: settings.timing.clone(),
            merges_equal_frames: settings.optimize,
            known_data: FxHashSet::default(),
            data_bytes: 0,
            elements: 0,
        }
    }

    fn share_data(&mut self, path: &mut PlacedPath) {
        if let Some(known) = self.known_data.get(&path.data) {
            path.data = Arc::clone(known);
            return;
        }
        self.data_bytes += path.data.len() as u64;
        self.known_data.insert(Arc::clone(&path.data));
    }
}

impl Container for SvgContainer {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        let mut frame = SvgFrame {
            paths: packet.paths,
            fade: packet.fade,
            milliseconds: self.timing.milliseconds(&frames),
        };
        frame.fade.take_if(|fade| fade.paths == frame.paths);

        if self.merges_equal_frames
            && let Some(latest) = self.document.frames.last_mut()
            && latest.paths == frame.paths
            && latest.fade == frame.fade
        {
            latest.milliseconds += frame.milliseconds;
            return Ok(());
        }

        for paths in frame.layers_mut() {
            self.elements += 1 + paths.len();
            for path in paths {
                self.share_data(path);
            }
        }
        if self.data_bytes > MAX_SVG_BYTES || self.elements > MAX_ELEMENTS {
            return Err(too_large());
        }

        self.document.frames.push(frame);
        Ok(())
    }

    fn held_bytes(&self) -> u64 {
        self.data_bytes
    }

    fn finish(self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        let mut document = self.document;
        // There is no frame if a pipe was closed before the first.
        if document.frames.is_empty() {
            return Ok(());
        }
        let has_page = !document.below.is_empty();
        move_shared_paths_out(&mut document);
        if has_page {
            make_fades_cover(&mut document);
        }

        let text = markup::to_markup(&document);
        if text.len() as u64 > MAX_SVG_BYTES {
            return Err(too_large());
        }
        out.write_all(text.as_bytes())
    }
}

/// Moves the paths that every frame starts with below the frames, and those that it ends with above.
fn move_shared_paths_out(document: &mut Document) {
    let frames = document.frames.iter_mut();
    let mut layers: Vec<&mut Vec<PlacedPath>> = frames.flat_map(SvgFrame::layers_mut).collect();

    let mut first_count = layers[0].len();
    for paths in &layers {
        let pairs = layers[0].iter().zip(paths.iter());
        first_count = first_count.min(count_equal(pairs));
    }
    document.below.extend_from_slice(&layers[0][..first_count]);
    for paths in &mut layers {
        paths.drain(..first_count);
    }

    let mut last_count = layers[0].len();
    for paths in &layers {
        let pairs = layers[0].iter().rev().zip(paths.iter().rev());
        last_count = last_count.min(count_equal(pairs));
    }
    for paths in &mut layers {
        document.above = paths.split_off(paths.len() - last_count);
    }
}

/// Starts each fade with the page and all else that is below the frames. Then it needs only
/// opacity, which more browsers have than the blend mode that adds.
fn make_fades_cover(document: &mut Document) {
    for frame in &mut document.frames {
        if let Some(fade) = &mut frame.fade {
            fade.paths.splice(..0, document.below.iter().cloned());
            fade.covers = true;
        }
    }
}

fn count_equal<'a>(pairs: impl Iterator<Item = (&'a PlacedPath, &'a PlacedPath)>) -> usize {
    pairs.take_while(|(a, b)| a == b).count()
}

fn too_large() -> io::Error {
    io::Error::other(Error::limit(format!(
        "an SVG is limited to 50 MB and 2 million shapes; lower {} or {}, or write .webp",
        Opt::Frames,
        Opt::Size
    )))
}
