//! The result of a comparison, in the terms that people and scripts need.

use std::fmt;
use std::path::Path;

use crate::animation::output::NewFolders;
use crate::animation::plan::Plan;
use crate::animation::records::Record;
use crate::error::Result;
use crate::golden::{Clash, Finding, Outcome, side_by_side};
use crate::raster::Rgba;
use crate::words::counted;

/// How an animation compares with the one expected. Prints as a line for each difference.
#[derive(Clone)]
#[must_use = "a mismatch is a value, not an error; ask `is_match`"]
pub struct Comparison {
    differences: Vec<Difference>,
    frames: u64,
    clash: Option<Clash>,
}

/// One way in which two animations differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    kind: DifferenceKind,
    message: String,
    frame: Option<u64>,
    generation: Option<u64>,
    /// How many cells or pixels differ, and the first of them.
    spots: Option<(u64, (i64, i64))>,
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
        }
    }
}

impl Comparison {
    pub(super) fn missing() -> Self {
        let missing = Difference::new(DifferenceKind::Missing, "the file is missing".into());
        Self { differences: vec![missing], frames: 0, clash: None }
    }

    /// `plan`, if there is one, turns frames into generations and pixels into cells.
    /// `restyled` names the flags of the look, if the golden was made with no other difference.
    pub(super) fn new(outcome: Outcome, plan: Option<&Plan>, restyled: Option<&str>) -> Self {
        let Outcome { findings, clash, frames } = outcome;
        let only = if findings.len() == 1 { "only " } else { "" };
        let differences =
            findings.iter().map(|finding| describe(finding, only, clash.as_ref(), plan, restyled)).collect();
        Self { differences, frames, clash }
    }

    /// Whether the pixels, the timing and the play count are all the same.
    pub fn is_match(&self) -> bool {
        self.differences.is_empty()
    }

    /// The differences, the gravest first.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// The number of frames in the actual animation.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Writes a PNG of the first frame that differs: expected, difference and actual, side by side.
    ///
    /// Returns false, and writes nothing, if no pixels differ.
    pub fn save_diff_image(&self, path: impl AsRef<Path>) -> Result<bool> {
        let Some(clash) = &self.clash else { return Ok(false) };
        let mut folders = NewFolders::default();
        let mut record = Record::open(path.as_ref(), &mut folders)?;
        record.write(|file| side_by_side(clash, file))?;
        record.commit().map(|()| true)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_match() {
            true => write!(formatter, "the same, over {}", counted(self.frames, "frame")),
            false => formatter.write_str(
                &self.differences.iter().map(Difference::to_string).collect::<Vec<_>>().join("\n"),
            ),
        }
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Comparison").field("differences", &self.differences).finish_non_exhaustive()
    }
}

impl Difference {
    fn new(kind: DifferenceKind, message: String) -> Self {
        Self { kind, message, frame: None, generation: None, spots: None }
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
        self.spots.map(|(count, _)| count)
    }

    /// The first of them in reading order: a cell of the universe, or a pixel of the picture.
    pub fn first(&self) -> Option<(i64, i64)> {
        self.spots.map(|(_, first)| first)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.frame, self.generation) {
            _ if self.kind == DifferenceKind::Length => {}
            (Some(frame), Some(generation)) => {
                write!(formatter, "frame {frame} (generation {generation}): ")?
            }
            (Some(frame), None) => write!(formatter, "frame {frame}: ")?,
            (None, _) => {}
        }
        formatter.write_str(&self.message)
    }
}

fn describe(
    finding: &Finding,
    only: &str,
    clash: Option<&Clash>,
    plan: Option<&Plan>,
    restyled: Option<&str>,
) -> Difference {
    let differs = |kind: DifferenceKind, what: &str, [expected, actual]: [String; 2]| {
        Difference::new(kind, format!("{only}the {what}: expected {expected}, got {actual}"))
    };
    let (frame, difference) = match *finding {
        Finding::Size(sizes) => {
            let [expected, actual] = sizes.map(|(width, height)| format!("{width}x{height}"));
            (
                None,
                Difference::new(
                    DifferenceKind::Size,
                    format!("the size differs: expected {expected}, got {actual}"),
                ),
            )
        }
        Finding::Pixels { frame } => {
            let mut difference = count_spots(clash, plan.filter(|_| restyled.is_none()), frame);
            restyled.inspect(|flags| {
                difference.message += &format!("; the golden was drawn with another {flags}")
            });
            (Some(frame), difference)
        }
        Finding::Colors { frame, colors } => {
            (Some(frame), differs(DifferenceKind::Colors, "colours differ", colors.map(color_name)))
        }
        Finding::Delay { frame, milliseconds } => (
            Some(frame),
            differs(DifferenceKind::Delay, "delay differs", milliseconds.map(|time| format!("{time} ms"))),
        ),
        Finding::Length { frames } => {
            let first = frames[0].min(frames[1]);
            let what = format!("length differs, from frame {first} on");
            (
                Some(first),
                differs(DifferenceKind::Length, &what, frames.map(|frames| counted(frames, "frame"))),
            )
        }
        Finding::Plays(plays) => {
            let name =
                |plays: u32| if plays == 0 { "for ever".into() } else { counted(plays.into(), "play") };
            (None, differs(DifferenceKind::Plays, "play count differs", plays.map(name)))
        }
    };
    let generation = frame
        .zip(plan)
        .filter(|(frame, plan)| *frame < plan.schedule.frames())
        .map(|(frame, plan)| plan.generation_of(frame));
    Difference { frame, generation, ..difference }
}

fn color_name([red, green, blue, alpha]: Rgba) -> String {
    match alpha {
        0 => "transparent".into(),
        255 => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
    }
}

/// Counts differing cells where the plan gives them pixels of their own, and pixels otherwise.
fn count_spots(clash: Option<&Clash>, plan: Option<&Plan>, frame: u64) -> Difference {
    let pixels = || {
        clash.into_iter().flat_map(|clash| {
            let places =
                (0..clash.pictures[0].len()).map(|index| (index % clash.widths[0], index / clash.widths[0]));
            places.filter(|&(x, y)| clash.differs_at(x, y))
        })
    };
    let cells =
        plan.filter(|plan| plan.scale().cells == 1 && frame < plan.schedule.frames()).and_then(|plan| {
            let viewpoint = plan.viewpoint_of(plan.schedule.moment_of(frame));
            let (scale, columns) = (plan.painter.look.scale, viewpoint.area.width() as usize);
            let mut differing = vec![false; viewpoint.area.area() as usize];
            for (x, y) in pixels().filter(|&(_, y)| y < plan.painter.rows * scale) {
                differing[(y + viewpoint.pan.1) / scale * columns + (x + viewpoint.pan.0) / scale] = true;
            }
            let first = differing.iter().position(|&differs| differs)?;
            let place = (
                viewpoint.area.left + (first % columns) as i64,
                viewpoint.area.top + (first / columns) as i64,
            );
            Some((differing.iter().filter(|&&differs| differs).count() as u64, place))
        });
    let kind = if cells.is_some() { DifferenceKind::Cells } else { DifferenceKind::Pixels };
    let (count, (x, y)) = cells.unwrap_or_else(|| {
        (pixels().count() as u64, pixels().next().map_or((0, 0), |(x, y)| (x as i64, y as i64)))
    });
    let spots = counted(count, if cells.is_some() { "cell" } else { "pixel" });
    let message = format!("{spots} {}, first at ({x}, {y})", if count == 1 { "differs" } else { "differ" });
    Difference { spots: Some((count, (x, y))), ..Difference::new(kind, message) }
}
