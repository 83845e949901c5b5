//! One moment of the universe, as the painter takes it.

use std::borrow::Cow;

use super::{CaptionValues, Honeycomb, Scale, SmoothScene};
use crate::frame::FULL_WEIGHT;
use crate::life::{Bitmap, Census, Rect};

/// The shades of the cells in view.
#[derive(Clone, PartialEq, Eq)]
pub enum Shaded {
    /// Shades are just the states, which stay packed until a worker paints them.
    ByState(Bitmap),
    Bytes(Vec<u8>),
}

impl Shaded {
    /// A byte for each cell, row by row.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::ByState(bitmap) => bitmap.states(Vec::new()).into(),
            Self::Bytes(bytes) => bytes.into(),
        }
    }

    /// The same bytes, in the memory of `buffer`.
    pub(super) fn bytes_in(&self, mut buffer: Vec<u8>) -> Vec<u8> {
        match self {
            Self::ByState(bitmap) => bitmap.states(buffer),
            Self::Bytes(bytes) => {
                buffer.clone_from(bytes);
                buffer
            }
        }
    }
}

/// All that one frame shows, apart from the universe that it came from.
#[derive(Clone)]
pub struct Scene {
    /// The cells that `shaded` covers.
    pub area: Rect,
    pub shaded: Shaded,
    /// The states of the cells, where the look makes the shades something else.
    pub states: Option<Bitmap>,
    /// The live neighbours of each of those cells. Empty unless they are drawn.
    pub counts: Vec<u8>,
    /// How many pixels of the first column, and of the first row, lie outside the picture.
    pub pan: (usize, usize),
    /// This frame's own scale, if the camera zooms. Then `shaded` has a shade for each pixel.
    pub zoom: Option<Scale>,
    /// Where the cells lie, if they are hexagons. Then `shaded` has a shade for each, at any zoom.
    pub honeycomb: Option<Honeycomb>,
    /// Set if the picture is at any scale. Then `shaded` has a level for each pixel.
    pub smooth: Option<SmoothScene>,
    /// The stop of a tour that it belongs to. 0 if there is none.
    pub stop: usize,
    pub generation: u64,
    /// All zeros unless someone asked for it.
    pub census: Census,
    /// A sheet's one scene is that of its last panel, and holds the others here.
    pub earlier_panels: Vec<Scene>,
    /// What it fades into, in the last frames of a crossfade.
    pub lead_in: Option<Box<LeadIn>>,
}

/// A moment on the way to the first frame, and how much of it shows.
#[derive(Clone)]
pub struct LeadIn {
    pub scene: Scene,
    /// Out of [`FULL_WEIGHT`](crate::frame::FULL_WEIGHT).
    pub weight: u8,
}

impl Scene {
    /// The scene of each panel, in order. Unless this is a sheet, that is only itself.
    pub fn panels(&self) -> impl Iterator<Item = &Self> {
        self.earlier_panels.iter().chain([self])
    }

    pub(super) fn caption_values(&self) -> CaptionValues {
        CaptionValues {
            stop: self.stop,
            generation: self.generation,
            population: self.census.population,
        }
    }

    /// During a crossfade, whichever of this scene and its lead-in shows more.
    pub(super) fn stronger_of_fade(&self) -> Option<&Self> {
        let lead_in = self.lead_in.as_ref()?;
        if lead_in.weight > FULL_WEIGHT / 2 {
            Some(&lead_in.scene)
        } else {
            Some(self)
        }
    }

    /// Unpacks the shades, so that single cells are quick to read.
    pub fn unpack(&mut self) {
        self.shaded = Shaded::Bytes(self.shaded.bytes().into_owned());
        for panel in &mut self.earlier_panels {
            panel.unpack();
        }
    }
}
