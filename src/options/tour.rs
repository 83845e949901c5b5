//! `--stop`: the options that a tour takes the place of, and the frames that its times come to.

use super::table::{Opt, Options, Settings};
use super::values::{FrameRate, Milliseconds, Stop};
use crate::error::{Error, Result};
use crate::limits::MAX_TOUR_FRAMES;

const DEFAULT_RATE: f64 = 25.0;
const DEFAULT_MOVE: Milliseconds = Milliseconds::whole(2000);

/// The options that set the length, the generations or the view, as the stops do.
const SET_BY_STOPS: [Opt; 11] = [
    Opt::Auto,
    Opt::Frames,
    Opt::UntilStable,
    Opt::Seamless,
    Opt::Skip,
    Opt::Step,
    Opt::Tween,
    Opt::Duration,
    Opt::View,
    Opt::Follow,
    Opt::Camera,
];

/// The frames that belong to one stop.
#[derive(Clone, Copy)]
pub struct StopFrames {
    /// On the way here. The last of them has arrived, so there is at least one.
    pub moving: u64,
    pub holding: u64,
}

impl Options {
    /// Empty unless this is a tour.
    pub fn stops(&self) -> &[Stop] {
        self.stop.as_deref().unwrap_or_default()
    }

    pub fn is_tour(&self) -> bool {
        !self.stops().is_empty()
    }

    /// The options as a tour takes them, if they have stops: at its rate, and without what a recipe
    /// or a manifest's defaults say of time and view. Fails if any of that was given for this run.
    pub fn for_tour(&self) -> Result<Self> {
        let mut options = self.clone();
        if !self.is_tour() {
            return Ok(options);
        }

        for opt in SET_BY_STOPS {
            let is_inherited =
                self.from_picture.contains(&opt) || self.from_defaults.contains(&opt);
            let is_off = matches!(self.text_of(opt).as_deref(), None | Some("false"));
            if !is_off && !is_inherited {
                return Err(self.clash_with_stops(opt));
            }
            options.clear(opt);
        }

        if self.delay.is_none() && self.fps.is_none() && self.sheet.is_none() {
            options.fps = Some(FrameRate::from(DEFAULT_RATE));
            options.from_defaults.push(Opt::Fps);
        }
        Ok(options)
    }

    fn clash_with_stops(&self, opt: Opt) -> Error {
        let way_out = if self.from_picture.contains(&Opt::Stop) {
            format!("drop it, or end the tour with {}", Opt::Stop.with("''"))
        } else {
            "drop it".into()
        };
        Error::option(format!(
            "{opt} cannot go with {}, since the stops set the length, the generations and the view; {way_out}",
            Opt::Stop
        ))
    }
}

impl Settings {
    /// Empty unless this is a tour.
    pub fn stops(&self) -> &[Stop] {
        self.stop.as_deref().unwrap_or_default()
    }

    /// The generations from the starting cells to each stop.
    pub fn stop_times(&self) -> Result<Vec<u64>> {
        let mut times: Vec<u64> = Vec::new();
        for (number, stop) in (1..).zip(self.stops()) {
            let before = times.last().copied().unwrap_or(0);
            let time = stop.generation.unwrap_or(before);
            if time < before {
                return Err(Error::option(format!(
                    "{} number {number} goes back from generation {before} to {time}, \
                     and a tour only goes forwards; {} plays a whole tour backwards",
                    Opt::Stop,
                    Opt::Direction.with("reverse")
                )));
            }
            times.push(time);
        }
        Ok(times)
    }

    /// The frames of each stop. Times are rounded from the start of the tour, so they never drift.
    pub fn stop_frames(&self) -> Result<Vec<StopFrames>> {
        if self.sheet.is_some() {
            let panel = StopFrames {
                moving: 1,
                holding: 0,
            };
            return Ok(vec![panel; self.stops().len()]);
        }
        if self.frame_time().numerator == 0 {
            let message = format!("{} needs a {} above 0", Opt::Stop, Opt::Delay);
            return Err(Error::option(message));
        }

        let frames_until = |milliseconds: u64| match milliseconds {
            0 => Ok(0),
            _ => self.count_in(milliseconds, 1),
        };

        let mut all_frames = Vec::new();
        let mut milliseconds = 0;
        let mut frames_so_far: u64 = 0;
        for (index, stop) in self.stops().iter().enumerate() {
            milliseconds += move_time(stop, index == 0)?;
            let arrival = frames_until(milliseconds)?;
            milliseconds += stop.hold_time.map_or(0, Milliseconds::rounded);
            let departure = frames_until(milliseconds)?;

            // A stop with no time still gets a frame, which the next move makes up for.
            // A cut arrives in the first frame of its hold.
            let mut moving = arrival.saturating_sub(frames_so_far);
            let mut holding = departure - arrival;
            if moving == 0 {
                moving = 1;
                holding = holding.saturating_sub(1);
            }
            all_frames.push(StopFrames { moving, holding });

            frames_so_far += moving + holding;
            if frames_so_far > MAX_TOUR_FRAMES {
                return Err(Error::limit(format!(
                    "the tour is past the limit of a million frames; shorten it, or lower {}",
                    Opt::Fps
                )));
            }
        }
        Ok(all_frames)
    }
}

/// In milliseconds.
fn move_time(stop: &Stop, is_first: bool) -> Result<u64> {
    if !is_first {
        return Ok(stop.move_time.unwrap_or(DEFAULT_MOVE).rounded());
    }
    if stop.move_time.is_some_and(|time| time.rounded() > 0) {
        return Err(Error::option(format!(
            "the first {} has a move, and no stop to move from; put one before it",
            Opt::Stop
        )));
    }
    Ok(0)
}
