//! Comparing two animations as timelines.

use super::colors::ColorMatch;
use super::mismatch::Mismatch;
use super::pair::Pair;
use super::timeline::{Span, Timeline};
use crate::decode::{FrameReader, Header};
use crate::error::Result;
use crate::frame::Rgba;

/// One way in which two animations differ. Frames are numbered as in the actual one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Size {
        width: Pair<usize>,
        height: Pair<usize>,
    },
    /// The images are those of the [`Mismatch`].
    Pixels {
        frame: u64,
    },
    /// The same shapes throughout, and this is the first colour that differs.
    Colors {
        frame: u64,
        colors: Pair<Rgba>,
    },
    Delay {
        frame: u64,
        milliseconds: Pair<u64>,
    },
    Length {
        frames: Pair<u64>,
    },
    Plays(Pair<u32>),
}

/// All that a comparison found.
#[derive(Default)]
pub struct Outcome {
    /// In the order in which they matter. Empty if the animations are the same.
    pub findings: Vec<Finding>,
    pub mismatch: Option<Mismatch>,
    /// Frames in the actual animation.
    pub frames: u64,
    /// Whether the findings are of two SVGs that differ only when their page is dark.
    pub is_on_dark_page: bool,
}

impl Outcome {
    fn has_delay_finding(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| matches!(finding, Finding::Delay { .. }))
    }
}

/// How far a comparison goes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Depth {
    /// To the ends of both, so that a broken animation is reported as such and never as different.
    #[default]
    Whole,
    /// Only until it is clear that they are not the same. The findings may then be incomplete.
    FirstDifference,
}

/// Finds how two animations differ, frame by frame.
pub fn compare_frames(
    expected: &mut dyn FrameReader,
    actual: &mut dyn FrameReader,
    depth: Depth,
) -> Result<Outcome> {
    let headers = Pair {
        expected: expected.header().clone(),
        actual: actual.header().clone(),
    };

    // Times are compared as finely as the coarser format states them.
    let tick = match (headers.expected.tick, headers.actual.tick) {
        (Some(expected), Some(actual)) => Some(expected.max(actual)),
        _ => None,
    };
    // Only frames that have a length can have been merged.
    let merges = headers.expected.tick.is_some() || headers.actual.tick.is_some();
    let mut expected = Timeline::new(expected, merges, tick)?;
    let mut actual = Timeline::new(actual, merges, tick)?;

    let mut comparer = Comparer {
        depth,
        ..Comparer::default()
    };
    let width = Pair {
        expected: headers.expected.width,
        actual: headers.actual.width,
    };
    let height = Pair {
        expected: headers.expected.height,
        actual: headers.actual.height,
    };
    if width.expected == width.actual && height.expected == height.actual {
        comparer.compare_spans(&mut expected, &mut actual)?;
    } else if let (Some(expected), Some(actual)) = (expected.next_span()?, actual.next_span()?) {
        comparer
            .outcome
            .findings
            .push(Finding::Size { width, height });
        comparer.keep_images(&expected, &actual);
    }
    if comparer.has_seen_enough() {
        return Ok(comparer.outcome);
    }
    expected.read_to_end()?;
    actual.read_to_end()?;

    let mut outcome = comparer.outcome;
    outcome.frames = actual.frames();

    let unexplained_length =
        lengths_differ(&headers, &expected, &actual) && !outcome.has_delay_finding();
    if comparer.one_ended_first || unexplained_length {
        let frames = Pair {
            expected: expected.frames(),
            actual: actual.frames(),
        };
        outcome.findings.push(Finding::Length { frames });
    }

    let plays = headers.map(|header| header.plays);
    if tick.is_some() && plays.expected != plays.actual {
        outcome.findings.push(Finding::Plays(plays));
    }
    Ok(outcome)
}

/// Whether the numbers of frames differ in a way that merging equal frames cannot account for.
fn lengths_differ(headers: &Pair<Header>, expected: &Timeline<'_>, actual: &Timeline<'_>) -> bool {
    if expected.frames() == actual.frames() {
        return false;
    }
    match (headers.expected.tick, headers.actual.tick) {
        (Some(_), Some(_)) => expected.elapsed() != actual.elapsed(),
        // Merging can only have left the timed side with fewer frames.
        (Some(_), None) => expected.frames() > actual.frames(),
        (None, Some(_)) => actual.frames() > expected.frames(),
        (None, None) => true,
    }
}

/// Goes through two animations side by side, up to the first difference in their shapes.
#[derive(Default)]
struct Comparer {
    depth: Depth,
    colors: ColorMatch,
    outcome: Outcome,
    one_ended_first: bool,
}

impl Comparer {
    fn has_seen_enough(&self) -> bool {
        self.depth == Depth::FirstDifference && !self.outcome.findings.is_empty()
    }

    fn compare_spans(
        &mut self,
        expected: &mut Timeline<'_>,
        actual: &mut Timeline<'_>,
    ) -> Result<()> {
        // The latest spans, if one lasted longer than the other. What comes next tells why.
        let mut uneven: Option<Pair<Span>> = None;

        while !self.has_seen_enough() {
            let next = Pair {
                expected: expected.next_span()?,
                actual: actual.next_span()?,
            };
            let both_ended = next.expected.is_none() && next.actual.is_none();
            let colors = match (&next.expected, &next.actual) {
                (Some(expected), Some(actual)) => {
                    self.colors.extended(&expected.image, &actual.image)
                }
                _ => None,
            };

            if let Some(uneven) = uneven.take() {
                let still_in_step = colors.is_some() || both_ended;
                match differing_delay(&uneven) {
                    Some(delay) if still_in_step => self.report_delay(delay),
                    _ => {
                        self.report_early_change(&uneven, &next);
                        return Ok(());
                    }
                }
            }

            let (Some(expected), Some(actual)) = (next.expected, next.actual) else {
                self.one_ended_first = !both_ended;
                return Ok(());
            };
            let Some(colors) = colors else {
                self.report_pixels(actual.first_frame, &expected, &actual);
                return Ok(());
            };

            if self.colors.first_change.is_none()
                && let Some(change) = colors.first_change
            {
                self.outcome.findings.push(Finding::Colors {
                    frame: actual.first_frame,
                    colors: change,
                });
                self.keep_images(&expected, &actual);
            }
            self.colors = colors;

            if expected.duration() != actual.duration() {
                uneven = Some(Pair { expected, actual });
            }
        }
        Ok(())
    }

    /// Only the first wrong delay is reported.
    fn report_delay(&mut self, delay: Finding) {
        if !self.outcome.has_delay_finding() {
            self.outcome.findings.push(delay);
        }
    }

    /// One side ended, or moved on to something that the other does not show at that moment.
    fn report_early_change(&mut self, uneven: &Pair<Span>, next: &Pair<Option<Span>>) {
        let Pair { expected, actual } = uneven;
        let expected_is_shorter = expected.duration() < actual.duration();

        if expected_is_shorter && let Some(early) = &next.expected {
            self.report_pixels(actual.frame_at(expected.duration()), early, actual);
        } else if !expected_is_shorter && let Some(early) = &next.actual {
            self.report_pixels(early.first_frame, expected, early);
        } else {
            self.one_ended_first = true;
        }
    }

    fn report_pixels(&mut self, frame: u64, expected: &Span, actual: &Span) {
        self.outcome.findings.insert(0, Finding::Pixels { frame });
        self.keep_images(expected, actual);
    }

    fn keep_images(&mut self, expected: &Span, actual: &Span) {
        self.outcome.mismatch = Some(Mismatch {
            expected: expected.image.clone(),
            actual: actual.image.clone(),
            recolored: self.colors.changes(),
        });
    }
}

/// The wrong delay in two spans of one image. None if one span just has more frames.
fn differing_delay(spans: &Pair<Span>) -> Option<Finding> {
    let Pair { expected, actual } = spans;
    let mut delays = expected.delays.iter().zip(&actual.delays);
    let index = delays.position(|(expected, actual)| expected != actual)?;

    if expected.delays.len() == actual.delays.len() {
        let milliseconds = Pair {
            expected: expected.delays[index],
            actual: actual.delays[index],
        };
        return Some(Finding::Delay {
            frame: actual.first_frame + index as u64,
            milliseconds,
        });
    }

    // The frames are cut differently, so only their totals can be compared.
    let milliseconds = Pair {
        expected: expected.duration(),
        actual: actual.duration(),
    };
    Some(Finding::Delay {
        frame: actual.first_frame,
        milliseconds,
    })
}
