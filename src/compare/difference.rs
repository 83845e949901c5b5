//! One difference between two animations, in the terms that people and scripts need.

use std::fmt;

use crate::spelling::with_flags;

/// One way in which two animations differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    kind: DifferenceKind,
    pub(super) message: String,
    pub(super) frame: Option<u64>,
    pub(super) generation: Option<u64>,
    pub(super) spots: Option<Spots>,
}

/// How many cells or pixels differ, and where the first of them is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spots {
    pub count: u64,
    pub x: i64,
    pub y: i64,
}

/// What it is that differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// There is no golden file.
    Missing,
    /// The width or height.
    Size,
    /// Cells, in the first frame where any do.
    Cells,
    /// Pixels, where no recipe tells which cells they belong to, or only the look was changed.
    Pixels,
    /// Colours, while the shapes are the same.
    Colors,
    /// How long a frame lasts.
    Delay,
    /// The number of frames.
    Length,
    /// How often it plays.
    Plays,
    /// The file, or all of a sequence, is larger than `max-bytes` allows.
    Bytes,
    /// The recipe of a video, which is all that can be compared of it.
    Recipe,
}

impl DifferenceKind {
    /// A lower-case name, such as `cells`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Size => "size",
            Self::Cells => "cells",
            Self::Pixels => "pixels",
            Self::Colors => "colors",
            Self::Delay => "delay",
            Self::Length => "length",
            Self::Plays => "plays",
            Self::Bytes => "bytes",
            Self::Recipe => "recipe",
        }
    }
}

impl Difference {
    pub(super) fn new(kind: DifferenceKind, message: String) -> Self {
        Self {
            kind,
            message,
            frame: None,
            generation: None,
            spots: None,
        }
    }

    /// What it is that differs.
    pub fn kind(&self) -> DifferenceKind {
        self.kind
    }

    /// The frame, counted from 0, at which it first shows.
    pub fn frame(&self) -> Option<u64> {
        self.frame
    }

    /// The generation that this frame shows, where a recipe tells.
    pub fn generation(&self) -> Option<u64> {
        self.generation
    }

    /// How many cells, or pixels, differ in this frame.
    pub fn count(&self) -> Option<u64> {
        self.spots.map(|spots| spots.count)
    }

    /// The first of them in reading order: a cell of the universe, or a pixel of the picture.
    pub fn first(&self) -> Option<(i64, i64)> {
        self.spots.map(|spots| (spots.x, spots.y))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The message about a length names its frame itself.
        if let Some(frame) = self.frame
            && self.kind != DifferenceKind::Length
        {
            match self.generation {
                Some(generation) => write!(formatter, "frame {frame} (generation {generation}): ")?,
                None => write!(formatter, "frame {frame}: ")?,
            }
        }
        formatter.write_str(&with_flags(&self.message))
    }
}
