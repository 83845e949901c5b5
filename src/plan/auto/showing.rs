//! From what becomes of a pattern to the way to show it.

use super::scale::MOST_SIDE_FOR_MOVING_GRID;
use crate::error::Result;
use crate::life::{Fate, Forecast, Poll, Rect, World, has_only_ships};
use crate::options::Camera;
use crate::plan::{Behavior, BehaviorKind};

/// A run that has to skip generations aims at this many frames.
pub const USUAL_FRAMES: u64 = 400;

/// A pattern that is in its cycle this soon only had a spark out of place.
const SPARK_GENERATIONS: u64 = 2;

/// Generations for escaping ships to get clear, after the rest has settled.
const GETAWAY: u64 = 40;

/// A large spaceship flies this part of its own length, if that takes no more generations than these.
const FLIGHT_DIVISOR: u64 = 3;
const MOST_FLIGHT: u64 = 8000;

/// How a start is best shown.
#[derive(Clone, Copy)]
pub enum Showing {
    Still,
    Loop {
        period: u64,
        camera: Camera,
        /// The cells that it moves in a period.
        travel: u64,
    },
    Run(PlainRun),
}

impl Showing {
    /// How long it takes to see everything.
    pub fn generations(self) -> u64 {
        match self {
            Self::Still => 0,
            Self::Loop { period, .. } => period,
            Self::Run(run) => run.generations,
        }
    }
}

/// From the start to an end, which is held.
#[derive(Clone, Copy)]
pub struct PlainRun {
    pub generations: u64,
    pub camera: Camera,
    /// Whether the pattern has done all that it will by then.
    pub has_end: bool,
    /// Cells to show in place of the camera's, where a view may be chosen.
    pub view: Option<Rect>,
    /// The generations before there is anything to see in that view.
    pub skip: u64,
}

impl PlainRun {
    pub fn new(generations: u64, camera: Camera) -> Self {
        Self {
            generations,
            camera,
            has_end: false,
            view: None,
            skip: 0,
        }
    }
}

/// The way to show a pattern whose behaviour is known. None if it grows with no period.
pub fn known_showing(
    world: &World,
    forecast: &Forecast,
    behavior: Behavior,
    poll: &mut Poll,
) -> Result<Option<Showing>> {
    let period = behavior.period();
    let settling = behavior.settles_after();
    let travel = travel_of(behavior);
    let is_moving = travel > 0;
    let has_stray_spark = settling <= SPARK_GENERATIONS || (is_moving && settling <= period.min(8));

    let run = |generations: u64, camera: Camera| {
        Showing::Run(PlainRun {
            has_end: true,
            ..PlainRun::new(generations, camera)
        })
    };
    let looped = |camera: Camera| Showing::Loop {
        period,
        camera,
        travel,
    };

    let showing = match behavior.kind() {
        BehaviorKind::Empty | BehaviorKind::StillLife if settling == 0 => Showing::Still,
        // A lone spark would be little but the blank that it leaves.
        BehaviorKind::Empty if settling <= SPARK_GENERATIONS => Showing::Still,
        BehaviorKind::Empty | BehaviorKind::StillLife => run(settling, Camera::Fit),
        BehaviorKind::Oscillator | BehaviorKind::Spaceship if has_stray_spark => {
            match flight(world, behavior) {
                Some(flight) => Showing::Run(flight),
                None => looped(Camera::Fit),
            }
        }
        BehaviorKind::Oscillator | BehaviorKind::Spaceship => {
            run(settling + turns_to_see(period), Camera::Fit)
        }
        // Where nothing stays, the ships are all that there is to see.
        BehaviorKind::Methuselah if period == 0 => run(settling + GETAWAY, Camera::Fit),
        BehaviorKind::Methuselah => run(settling + turns_to_see(period).max(GETAWAY), Camera::Core),
        BehaviorKind::Growing if period == 0 => return Ok(None),
        BehaviorKind::Gun | BehaviorKind::Puffer | BehaviorKind::Rake | BehaviorKind::Growing => {
            match forecast.fate {
                // A start that is all spaceships is a synthesis, which is there to be watched.
                Fate::Emits { since, .. } if has_only_ships(world, poll)? => {
                    let firing = generations_of_firing(period);
                    run(since - world.elapsed() + firing, Camera::Core)
                }
                _ if is_moving => looped(Camera::Track),
                _ => looped(Camera::Core),
            }
        }
    };
    Ok(Some(showing))
}

/// The cells that it moves in a period, along the axis on which it is faster.
fn travel_of(behavior: Behavior) -> u64 {
    let (dx, dy) = behavior.displacement();
    dx.unsigned_abs().max(dy.unsigned_abs())
}

/// Generations in which to see what a gun or an engine makes.
pub fn generations_of_firing(period: u64) -> u64 {
    (3 * period).clamp(120, 600).max(period)
}

/// Generations in which the eye can tell that something repeats.
fn turns_to_see(period: u64) -> u64 {
    (3 * period).clamp(12, 90).max(period.min(USUAL_FRAMES))
}

/// A spaceship too large for a grid to show its motion crosses a view that keeps still.
fn flight(world: &World, behavior: Behavior) -> Option<PlainRun> {
    let side = world.bounds()?.longer_side();
    let travel = travel_of(behavior);
    if travel == 0 || side <= MOST_SIDE_FOR_MOVING_GRID {
        return None;
    }

    let periods = (side / FLIGHT_DIVISOR).div_ceil(travel);
    let generations = periods.saturating_mul(behavior.period());
    (generations <= MOST_FLIGHT).then(|| PlainRun::new(generations, Camera::Fit))
}
