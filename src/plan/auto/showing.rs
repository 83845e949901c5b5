//! From what becomes of a pattern to the way to show it.

use crate::error::Result;
use crate::life::{CoreGrowth, Fate, Forecast, Poll, Rect, World, has_only_ships};
use crate::options::Camera;
use crate::plan::{Behavior, BehaviorKind};

/// A run that has to skip generations aims at this many frames.
pub const USUAL_FRAMES: u64 = 400;

/// A pattern that is in its cycle this soon only had a spark out of place.
const SPARK_GENERATIONS: u64 = 2;

/// Generations for escaping ships to get clear, after the rest has settled.
const GETAWAY: u64 = 40;

/// A run of something that never settles lasts so many generations for each cell of its longer
/// side, within these limits.
const GENERATIONS_PER_CELL: u64 = 6;
const LEAST_GROWTH: u64 = 1200;
const MOST_GROWTH: u64 = 24_000;

const SMALL_SIDE: u64 = 100;

/// How a start is best shown.
pub enum Showing {
    Still,
    Loop {
        period: u64,
        camera: Camera,
    },
    /// From the start to an end, which is held.
    Run {
        generations: u64,
        camera: Camera,
    },
}

pub fn best_showing(world: &World, forecast: &Forecast, poll: &mut Poll) -> Result<Showing> {
    let Some(behavior) = Behavior::of(world, forecast, poll)? else {
        return endless_run(world, forecast, poll);
    };
    let period = behavior.period();
    let settling = behavior.settles_after();
    let is_moving = behavior.displacement() != (0, 0);
    let has_stray_spark = settling <= SPARK_GENERATIONS || (is_moving && settling <= period.min(8));

    let showing = match behavior.kind() {
        BehaviorKind::Empty | BehaviorKind::StillLife if settling == 0 => Showing::Still,
        // A lone spark would be little but the blank that it leaves.
        BehaviorKind::Empty if settling <= SPARK_GENERATIONS => Showing::Still,
        BehaviorKind::Empty | BehaviorKind::StillLife => Showing::Run {
            generations: settling,
            camera: Camera::Fit,
        },
        BehaviorKind::Oscillator | BehaviorKind::Spaceship if has_stray_spark => {
            let camera = Camera::Fit;
            Showing::Loop { period, camera }
        }
        BehaviorKind::Oscillator | BehaviorKind::Spaceship => Showing::Run {
            generations: settling + turns_to_see(period),
            camera: Camera::Fit,
        },
        BehaviorKind::Methuselah => Showing::Run {
            generations: settling + turns_to_see(period).max(GETAWAY),
            // Where nothing stays, the ships are all that there is to see.
            camera: if period == 0 {
                Camera::Fit
            } else {
                Camera::Core
            },
        },
        BehaviorKind::Growing if period == 0 => return endless_run(world, forecast, poll),
        BehaviorKind::Gun | BehaviorKind::Puffer | BehaviorKind::Rake | BehaviorKind::Growing => {
            match forecast.fate {
                // A start that is all spaceships is a synthesis, which is there to be watched.
                Fate::Emits { since, .. } if has_only_ships(world, poll)? => Showing::Run {
                    generations: since - world.elapsed() + (3 * period).clamp(120, 600),
                    camera: Camera::Core,
                },
                _ if is_moving => Showing::Loop {
                    period,
                    camera: Camera::Track,
                },
                _ => Showing::Loop {
                    period,
                    camera: Camera::Core,
                },
            }
        }
    };
    Ok(showing)
}

/// Generations in which the eye can tell that something repeats.
fn turns_to_see(period: u64) -> u64 {
    (3 * period).clamp(12, 90)
}

/// For what grows, or has no known end.
fn endless_run(world: &World, forecast: &Forecast, poll: &mut Poll) -> Result<Showing> {
    let bounds = world.bounds();
    let side = bounds.map_or(0, Rect::longer_side);
    let wanted = side.saturating_mul(GENERATIONS_PER_CELL);

    let mut generations = wanted.clamp(LEAST_GROWTH, MOST_GROWTH);

    // The forecast gave up where stepping became slow, so a run that goes half as far is quick.
    if let Some(time) = forecast.gave_up_at {
        let affordable = (time - world.elapsed()) / 2;
        generations = generations.min(affordable.max(USUAL_FRAMES / 4));
    }

    let last = world.elapsed() + generations;
    let core = CoreGrowth::measure(world.clone(), generations, last, poll)?;
    let core_side = core.reached_by(last).map_or(0, Rect::longer_side);

    if world.extent().is_none() && core_side > side + side / 2 {
        let camera = Camera::Zoom;
        return Ok(Showing::Run {
            generations,
            camera,
        });
    }

    // Small machinery is best seen a generation at a time, and so is a soup that never settles.
    if side <= SMALL_SIDE || world.extent().is_some() {
        generations = USUAL_FRAMES - 1;
    }
    Ok(Showing::Run {
        generations,
        camera: Camera::Core,
    })
}
