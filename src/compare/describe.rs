//! Putting what a comparison found into words, with cells and generations where a plan tells them.

use std::collections::BTreeSet;

use super::difference::{Difference, DifferenceKind, Spots};
use super::mismatch::Mismatch;
use super::pair::Pair;
use super::walk::{Finding, Outcome};
use crate::frame::{Region, Rgba};
use crate::messages::counted;
use crate::plan::Plan;
use crate::render::Honeycomb;

/// Turns each [`Finding`] of one comparison into a [`Difference`].
pub struct Describer<'a> {
    pub outcome: &'a Outcome,
    pub plan: Option<&'a Plan>,
    /// The flags of the look, if the golden was made with no other difference.
    pub restyled: Option<&'a str>,
}

impl Describer<'_> {
    pub fn describe(&self, finding: &Finding) -> Difference {
        let mut difference = self.describe_finding(finding);
        if self.outcome.is_on_dark_page {
            difference.message += ", on a dark page";
        }
        difference
    }

    fn describe_finding(&self, finding: &Finding) -> Difference {
        match *finding {
            Finding::Size { width, height } => {
                let expected = format!("{}x{}", width.expected, height.expected);
                let actual = format!("{}x{}", width.actual, height.actual);
                let message = format!("the size differs: expected {expected}, got {actual}");
                Difference::new(DifferenceKind::Size, message)
            }
            Finding::Pixels { frame } => self.at_frame(frame, self.describe_pixels(frame)),
            Finding::Colors { frame, colors } => {
                let difference = self.contrast(
                    DifferenceKind::Colors,
                    "colours differ",
                    colors.map(color_name),
                );
                self.at_frame(frame, difference)
            }
            Finding::Delay {
                frame,
                milliseconds,
            } => {
                let delays = milliseconds.map(|time| format!("{time} ms"));
                self.at_frame(
                    frame,
                    self.contrast(DifferenceKind::Delay, "delay differs", delays),
                )
            }
            Finding::Length { frames } => {
                let frame = frames.expected.min(frames.actual);
                let what = format!("length differs, from frame {frame} on");
                let lengths = frames.map(|frames| counted(frames, "frame"));
                self.at_frame(frame, self.contrast(DifferenceKind::Length, &what, lengths))
            }
            Finding::Plays(plays) => self.contrast(
                DifferenceKind::Plays,
                "play count differs",
                plays.map(plays_name),
            ),
        }
    }

    /// A difference that is told by giving both values.
    fn contrast(&self, kind: DifferenceKind, what: &str, values: Pair<String>) -> Difference {
        let only = if self.outcome.findings.len() == 1 {
            "only "
        } else {
            ""
        };
        let Pair { expected, actual } = values;
        Difference::new(
            kind,
            format!("{only}the {what}: expected {expected}, got {actual}"),
        )
    }

    fn at_frame(&self, frame: u64, mut difference: Difference) -> Difference {
        difference.frame = Some(frame);
        difference.generation = self.plan_with(frame).map(|plan| plan.generation_of(frame));
        difference
    }

    /// The plan, if it has this frame and that shows one generation.
    fn plan_with(&self, frame: u64) -> Option<&Plan> {
        let plan = self.plan?;
        if plan.settings.sheet.is_some() || frame >= plan.schedule.frames() {
            return None;
        }
        Some(plan)
    }

    /// Counts differing cells where the plan gives them pixels of their own, and pixels otherwise.
    fn describe_pixels(&self, frame: u64) -> Difference {
        let Some(mismatch) = &self.outcome.mismatch else {
            return describe_spots(DifferenceKind::Pixels, "pixel", Spots::default());
        };

        if self.restyled.is_none()
            && let Some(plan) = self.plan_with(frame)
            && !plan.scale().is_zoomed_out()
            && !plan.zooms()
        {
            let cells = differing_cells(mismatch, plan, frame);
            if cells.count > 0 {
                return describe_spots(DifferenceKind::Cells, "cell", cells);
            }
        }

        let mut difference =
            describe_spots(DifferenceKind::Pixels, "pixel", differing_pixels(mismatch));
        if let Some(flags) = self.restyled {
            difference.message += &format!("; the golden was drawn with another {flags}");
        }
        difference
    }
}

pub(super) fn describe_spots(kind: DifferenceKind, noun: &str, spots: Spots) -> Difference {
    let Spots { count, x, y } = spots;
    let verb = if count == 1 { "differs" } else { "differ" };

    let mut difference = Difference::new(
        kind,
        format!("{} {verb}, first at ({x}, {y})", counted(count, noun)),
    );
    difference.spots = Some(spots);
    difference
}

fn differing_pixels(mismatch: &Mismatch) -> Spots {
    let mut spots = Spots::default();
    for y in 0..mismatch.height() {
        add_row(&mut spots, &mismatch.differing_columns(y), y);
    }
    spots
}

/// The cells that have a differing pixel, placed in the universe. All around them is left out.
fn differing_cells(mismatch: &Mismatch, plan: &Plan, frame: u64) -> Spots {
    let viewpoint = plan.viewpoint_at(plan.schedule.position_of(frame));
    if let Some(honeycomb) = &viewpoint.honeycomb {
        return differing_hexagons(mismatch, honeycomb, plan.painter.window());
    }

    let (pan_x, pan_y) = viewpoint.pan;
    let scale = plan.scale().pixels as usize;
    let window = plan.painter.window();
    let height = window.rows.len();

    let mut spots = Spots::default();
    for row in 0..(height + pan_y).div_ceil(scale) {
        let top = (row * scale).saturating_sub(pan_y);
        let bottom = ((row + 1) * scale - pan_y).min(height);

        let mut differs = vec![false; viewpoint.area.width() as usize];
        for y in top..bottom {
            for x in mismatch.differing_columns(window.rows.start + y) {
                if window.columns.contains(&x) {
                    differs[(x - window.columns.start + pan_x) / scale] = true;
                }
            }
        }

        let columns: Vec<usize> = (0..differs.len())
            .filter(|&column| differs[column])
            .collect();
        add_row(&mut spots, &columns, row);
    }

    spots.x += viewpoint.area.left;
    spots.y += viewpoint.area.top;
    spots
}

/// The same for hexagons. Only pixels deep inside one count, so small ones are never named.
fn differing_hexagons(mismatch: &Mismatch, honeycomb: &Honeycomb, window: &Region) -> Spots {
    // Rows come first, so that the cells are in reading order.
    let mut cells = BTreeSet::new();
    for y in window.rows.clone() {
        for x in mismatch.differing_columns(y) {
            let across = x as i64 - window.columns.start as i64;
            let down = (y - window.rows.start) as i64;
            if window.columns.contains(&x)
                && let Some((column, row)) = honeycomb.cell_around(across, down)
            {
                cells.insert((row, column));
            }
        }
    }

    let (y, x) = cells.first().copied().unwrap_or_default();
    let count = cells.len() as u64;
    Spots { count, x, y }
}

/// Counts the spots of one more row. Rows come from the top down, and their columns in order.
fn add_row(spots: &mut Spots, columns: &[usize], y: usize) {
    if spots.count == 0
        && let Some(&x) = columns.first()
    {
        spots.x = x as i64;
        spots.y = y as i64;
    }
    spots.count += columns.len() as u64;
}

fn plays_name(plays: u32) -> String {
    if plays == 0 {
        "for ever".into()
    } else {
        counted(plays.into(), "play")
    }
}

fn color_name([red, green, blue, alpha]: Rgba) -> String {
    match alpha {
        0 => "transparent".into(),
        255 => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
    }
}
