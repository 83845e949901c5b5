//! What an SVG file holds, apart from how it is spelled. The writer and the reader share this.

use std::sync::Arc;

use crate::frame::{Region, Rgba};

/// The attribute of the root element that marks a file as lifegif's. Its value is [`Document::version`].
pub const VERSION_ATTRIBUTE: &str = "data-lifegif";

/// Raised when the markup gains something that earlier releases cannot read.
pub const VERSION: u32 = 2;

/// A whole picture, still or animated.
pub struct Document {
    /// In pixels.
    pub width: usize,
    pub height: usize,
    pub recipe: Option<String>,
    /// The colour of each paint.
    pub colors: Vec<Rgba>,
    /// The same on a dark page, if the picture follows the page's colour scheme.
    pub dark_colors: Option<Vec<Rgba>>,
    /// How often it plays, 0 being for ever. None for a still.
    pub plays: Option<u32>,
    /// What is drawn under every frame.
    pub below: Vec<PlacedPath>,
    /// There is at least one. A still has one with no paths and no duration.
    pub frames: Vec<SvgFrame>,
    /// What is drawn over every frame.
    pub above: Vec<PlacedPath>,
}

impl Document {
    /// The oldest version of the markup that can say all this, so that most releases can read it.
    pub fn version(&self) -> u32 {
        let has_fade = self.frames.iter().any(|frame| frame.fade.is_some());
        if has_fade { 2 } else { 1 }
    }

    /// Every path, once for each place where it is written.
    pub fn paths(&self) -> impl Iterator<Item = &PlacedPath> {
        let in_frames = self.frames.iter().flat_map(SvgFrame::layers).flatten();
        self.below.iter().chain(in_frames).chain(&self.above)
    }
}

/// What one frame does not share with all the others.
#[derive(Default)]
pub struct SvgFrame {
    /// From the bottom up.
    pub paths: Vec<PlacedPath>,
    pub fade: Option<Fade>,
    pub milliseconds: u64,
}

impl SvgFrame {
    /// Its own paths, and then any that it fades into.
    pub fn layers(&self) -> impl Iterator<Item = &Vec<PlacedPath>> {
        let fade = self.fade.iter().map(|fade| &fade.paths);
        [&self.paths].into_iter().chain(fade)
    }

    pub fn layers_mut(&mut self) -> impl Iterator<Item = &mut Vec<PlacedPath>> {
        let fade = self.fade.iter_mut().map(|fade| &mut fade.paths);
        [&mut self.paths].into_iter().chain(fade)
    }
}

/// What a frame fades into.
#[derive(PartialEq, Eq)]
pub struct Fade {
    pub paths: Vec<PlacedPath>,
    /// Out of [`FULL_WEIGHT`](crate::frame::FULL_WEIGHT).
    pub weight: u8,
    /// Whether the paths start with a page, and are simply laid over the frame's. Without one
    /// nothing would hide those, so they are weakened too and the two are added.
    pub covers: bool,
}

/// A path in one colour, and its place in the picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedPath {
    /// As in the `d` attribute.
    pub data: Arc<str>,
    pub style: PathStyle,
    pub placement: PathTransform,
    /// In the picture's pixels. None if only the picture's edges cut it off.
    pub clip: Option<Region>,
}

/// How a path is drawn. Each style is one CSS class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PathStyle {
    /// An index into the document's colours. A transparent colour cuts a hole in the picture.
    pub paint: usize,
    pub pen: Pen,
}

/// Whether a path is filled or stroked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pen {
    Fill,
    /// The width is in the path's own units.
    Stroke {
        width: usize,
        cap: Cap,
    },
}

/// How a stroke ends. A round cap also rounds the corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cap {
    Butt,
    /// Only read: files from earlier releases have it.
    Square,
    Round,
}

/// Where a path's origin is, in pixels, and how many pixels one of its units takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathTransform {
    pub x: i64,
    pub y: i64,
    pub scale: usize,
}

impl PathTransform {
    /// For a path whose units are pixels.
    pub const fn at(x: i64, y: i64) -> Self {
        Self { x, y, scale: 1 }
    }
}

/// Whether a colour lets the page show through.
pub fn is_transparent([.., alpha]: Rgba) -> bool {
    alpha == 0
}
