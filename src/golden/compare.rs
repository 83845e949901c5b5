//! Comparing two animations by what is on screen and for how long, however their frames are cut.

use rustc_hash::FxHashMap;

use super::{Film, Shown};
use crate::error::Result;
use crate::raster::Rgba;

/// One way in which two animations differ. Pairs are expected, then actual; frames are the actual one's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Size([(usize, usize); 2]),
    /// The pictures are those of the [`Clash`].
    Pixels {
        frame: u64,
    },
    /// The same shapes throughout, and this is the first colour that differs.
    Colors {
        frame: u64,
        colors: [Rgba; 2],
    },
    Delay {
        frame: u64,
        milliseconds: [u64; 2],
    },
    Length {
        frames: [u64; 2],
    },
    Plays([u32; 2]),
}

/// The first two pictures that should have been the same.
#[derive(Clone)]
pub struct Clash {
    pub pictures: [Vec<Rgba>; 2],
    pub widths: [usize; 2],
    /// The actual colour for each expected one, where those differ throughout.
    recolored: FxHashMap<Rgba, Rgba>,
}

impl Clash {
    /// Whether the pictures differ at a pixel, beyond any change of colours. Outside one of them, they do.
    pub fn differs_at(&self, x: usize, y: usize) -> bool {
        let [expected, actual] = [0, 1].map(|side| self.pixel(side, x, y));
        expected.map(|color| self.recolored.get(&color).copied().unwrap_or(color)) != actual
    }

    pub fn pixel(&self, side: usize, x: usize, y: usize) -> Option<Rgba> {
        self.pictures[side].get(y * self.widths[side] + x).copied().filter(|_| x < self.widths[side])
    }
}

#[derive(Default)]
pub struct Outcome {
    /// In the order in which they matter. Empty if the animations are the same.
    pub findings: Vec<Finding>,
    pub clash: Option<Clash>,
    /// Frames in the actual animation.
    pub frames: u64,
}

/// A picture, and the frames in a row that show it.
struct Spell {
    pixels: Vec<Rgba>,
    first_frame: u64,
    milliseconds: Vec<u64>,
}

impl Spell {
    fn total(&self) -> u64 {
        self.milliseconds.iter().sum()
    }

    /// The frame that is on screen this long after the spell begins.
    fn frame_at(&self, time: u64) -> u64 {
        let ends = self.milliseconds.iter().scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        self.first_frame + ends.take_while(|&end| end <= time).count() as u64
    }
}

/// One animation, read a spell at a time.
struct Side<'a> {
    film: &'a mut dyn Film,
    ahead: Option<Shown>,
    merges: bool,
    /// The coarser of the two clocks, to which both are rounded. Without one, frames take no time.
    tick: Option<u64>,
    frames: u64,
    nanoseconds: u128,
}

impl Side<'_> {
    fn clock(&self) -> u64 {
        let milliseconds = ((self.nanoseconds + 500_000) / 1_000_000) as u64;
        self.tick.map_or(0, |tick| (milliseconds + tick / 2) / tick * tick)
    }

    fn next_spell(&mut self) -> Result<Option<Spell>> {
        let Some(Shown { pixels, mut nanoseconds }) = self.ahead.take() else { return Ok(None) };
        let mut spell = Spell { pixels, first_frame: self.frames, milliseconds: Vec::new() };
        loop {
            let start = self.clock();
            (self.frames, self.nanoseconds) = (self.frames + 1, self.nanoseconds + u128::from(nanoseconds));
            spell.milliseconds.push(self.clock() - start);
            self.ahead = self.film.next_frame()?;
            match self.ahead.take_if(|next| self.merges && next.pixels == spell.pixels) {
                Some(same) => nanoseconds = same.nanoseconds,
                None => return Ok(Some(spell)),
            }
        }
    }
}

/// A one-to-one match between the colours of the two animations, for as long as there is one.
#[derive(Clone, Default)]
struct Colors {
    forward: FxHashMap<Rgba, Rgba>,
    backward: FxHashMap<Rgba, Rgba>,
    first_change: Option<[Rgba; 2]>,
}

impl Colors {
    /// The match extended to these pictures, if they have the same shapes.
    fn extended(&self, expected: &[Rgba], actual: &[Rgba]) -> Option<Self> {
        let mut colors = self.clone();
        let mut recent = [None; 2];
        for pair in expected.iter().zip(actual).map(|(&old, &new)| [old, new]) {
            if !recent.contains(&Some(pair)) {
                let [old, new] = pair;
                if *colors.forward.entry(old).or_insert(new) != new
                    || *colors.backward.entry(new).or_insert(old) != old
                {
                    return None;
                }
                colors.first_change = colors.first_change.or(Some(pair).filter(|_| old != new));
                recent = [Some(pair), recent[0]];
            }
        }
        Some(colors)
    }
}

/// Reads both films to their ends, so that a broken one is reported as such and never as different.
pub fn compare(expected: &mut dyn Film, actual: &mut dyn Film) -> Result<Outcome> {
    let headers = [expected.header().clone(), actual.header().clone()];
    let tick = headers[0].tick.zip(headers[1].tick).map(|(a, b)| a.max(b));
    // Only frames that have a length can have been merged.
    let merges = headers.iter().any(|header| header.tick.is_some());
    let mut sides = [
        Side { ahead: expected.next_frame()?, film: expected, merges, tick, frames: 0, nanoseconds: 0 },
        Side { ahead: actual.next_frame()?, film: actual, merges, tick, frames: 0, nanoseconds: 0 },
    ];
    let sizes = headers.each_ref().map(|header| (header.width, header.height));
    let mut walk = Walk { widths: sizes.map(|size| size.0), ..Walk::default() };
    if sizes[0] == sizes[1] {
        walk.run(&mut sides)?;
    } else if let [Some(expected), Some(actual)] = [&sides[0].ahead, &sides[1].ahead] {
        walk.outcome.findings.push(Finding::Size(sizes));
        walk.keep_pictures(&expected.pixels, &actual.pixels);
    }
    for side in &mut sides {
        while side.next_spell()?.is_some() {}
    }
    let (frames, mut outcome) = (sides.each_ref().map(|side| side.frames), walk.outcome);
    let lengths_differ = match (headers[0].tick, headers[1].tick) {
        (Some(_), Some(_)) => sides[0].clock() != sides[1].clock(),
        // Merging can only have left the timed side with fewer frames.
        (Some(_), None) => frames[0] > frames[1],
        (None, Some(_)) => frames[1] > frames[0],
        (None, None) => true,
    };
    let explained = outcome.findings.iter().any(|finding| matches!(finding, Finding::Delay { .. }));
    if walk.one_ended_first || (frames[0] != frames[1] && lengths_differ && !explained) {
        outcome.findings.push(Finding::Length { frames });
    }
    if tick.is_some() && headers[0].plays != headers[1].plays {
        outcome.findings.push(Finding::Plays(headers.map(|header| header.plays)));
    }
    Ok(Outcome { frames: frames[1], ..outcome })
}

/// The two animations side by side, up to the first difference in their shapes.
#[derive(Default)]
struct Walk {
    widths: [usize; 2],
    colors: Colors,
    outcome: Outcome,
    one_ended_first: bool,
}

impl Walk {
    fn run(&mut self, sides: &mut [Side<'_>; 2]) -> Result<()> {
        let mut before: Option<[Spell; 2]> = None;
        loop {
            let now = [sides[0].next_spell()?, sides[1].next_spell()?];
            let colors = match &now {
                [Some(expected), Some(actual)] => self.colors.extended(&expected.pixels, &actual.pixels),
                _ => None,
            };
            let in_step = colors.is_some() || now.iter().all(Option::is_none);
            if before
                .filter(|[a, b]| a.total() != b.total())
                .is_some_and(|before| !self.explain_lag(&before, &now, in_step))
            {
                return Ok(());
            }
            let [Some(expected), Some(actual)] = now else {
                self.one_ended_first = !in_step;
                return Ok(());
            };
            let Some(colors) = colors else {
                self.report_pixels(actual.first_frame, &expected, &actual);
                return Ok(());
            };
            if let (None, Some(colors)) = (self.colors.first_change, colors.first_change) {
                self.outcome.findings.push(Finding::Colors { frame: actual.first_frame, colors });
                self.keep_pictures(&expected.pixels, &actual.pixels);
            }
            (self.colors, before) = (colors, Some([expected, actual]));
        }
    }

    /// Says why the same picture stayed longer on one side. Returns whether to go on comparing.
    fn explain_lag(
        &mut self,
        [expected, actual]: &[Spell; 2],
        next: &[Option<Spell>; 2],
        in_step: bool,
    ) -> bool {
        let mut pairs = expected.milliseconds.iter().zip(&actual.milliseconds).zip(actual.first_frame..);
        let uneven = pairs.find(|((expected, actual), _)| expected != actual);
        let Some(((&expected_time, &actual_time), frame)) = uneven.filter(|_| in_step) else {
            // One side moved on to something that the other does not show at that moment.
            match (expected.total() < actual.total(), next) {
                (true, [Some(early), _]) => {
                    self.report_pixels(actual.frame_at(expected.total()), early, actual)
                }
                (false, [_, Some(early)]) => self.report_pixels(early.first_frame, expected, early),
                _ => self.one_ended_first = true,
            }
            return false;
        };
        if !self.outcome.findings.iter().any(|finding| matches!(finding, Finding::Delay { .. })) {
            self.outcome.findings.push(match expected.milliseconds.len() == actual.milliseconds.len() {
                true => Finding::Delay { frame, milliseconds: [expected_time, actual_time] },
                false => Finding::Delay {
                    frame: actual.first_frame,
                    milliseconds: [expected.total(), actual.total()],
                },
            });
        }
        true
    }

    fn report_pixels(&mut self, frame: u64, expected: &Spell, actual: &Spell) {
        self.outcome.findings.insert(0, Finding::Pixels { frame });
        self.keep_pictures(&expected.pixels, &actual.pixels);
    }

    fn keep_pictures(&mut self, expected: &[Rgba], actual: &[Rgba]) {
        let pictures = [expected.to_vec(), actual.to_vec()];
        self.outcome.clash =
            Some(Clash { pictures, widths: self.widths, recolored: self.colors.forward.clone() });
    }
}
