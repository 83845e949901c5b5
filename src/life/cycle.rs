//! Finding where a universe repeats.
//!
//! The searches follow Brent: keep a copy at each power of two, and compare every generation with
//! the latest copy. Population and bounds rule out most generations; the cells decide the rest.

use super::{Poll, Rect, World};
use crate::error::Result;
use crate::math::gcd;

/// How a universe repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// Steps from the starting cells to the first generation that comes again.
    pub start: u64,
    pub period: u64,
    /// How far the cells move in one period.
    pub shift: (i64, i64),
    /// For a gun, the area around it that repeats while the rest of its stream flies on.
    pub gun: Option<Rect>,
}

impl Cycle {
    /// The cycle as a camera must see it until `time`, given the universe where the cycle starts.
    ///
    /// On a tube, a spaceship that crosses the joined edges jumps back, and a camera that kept its
    /// speed would lose it. Then the cycle is a whole lap of the tube.
    pub fn as_seen_until(self, world: &World, time: u64) -> Self {
        let (Some(tube), Some(bounds)) = (world.rule_spec().topology, world.bounds()) else {
            return self;
        };
        let (girth, drift) = match tube.width {
            0 => (tube.height, self.shift.1),
            width => (width, self.shift.0),
        };
        if drift == 0 {
            return self;
        }

        // One turn more allows for the sparks of the phases in between.
        let turns = time.saturating_sub(self.start).div_ceil(self.period) + 1;
        let turns = turns.min(girth) as i64;
        let last_bounds = bounds.shifted((self.shift.0 * turns, self.shift.1 * turns));
        if tube.area(last_bounds).holds(last_bounds) {
            return self;
        }

        let lap = girth / gcd(girth, drift.unsigned_abs());
        let shift = match tube.width {
            0 => (self.shift.0 * lap as i64, 0),
            _ => (0, self.shift.1 * lap as i64),
        };
        Self {
            period: self.period * lap,
            shift,
            ..self
        }
    }
}

/// Where a search gives up. Both parts are counts, so the outcome is the same on every machine.
#[derive(Clone, Copy)]
pub struct SearchLimit {
    pub generations: u64,
    /// Words of 64 cells looked at, summed over the generations.
    pub words: u64,
}

impl SearchLimit {
    /// Takes one generation of `world` off the limit, if there is that much left.
    fn spend(&mut self, world: &World) -> bool {
        let left = self
            .generations
            .checked_sub(1)
            .zip(self.words.checked_sub(world.word_count() as u64));
        left.map(|(generations, words)| *self = Self { generations, words })
            .is_some()
    }
}

#[derive(Clone)]
struct Measured {
    world: World,
    population: u64,
    bounds: Option<Rect>,
}

impl Measured {
    fn new(world: World) -> Self {
        let (population, bounds) = world.measure();
        Self {
            world,
            population,
            bounds,
        }
    }

    fn step(&mut self, poll: &mut Poll) -> Result<()> {
        self.world.step(poll)?;
        (self.population, self.bounds) = self.world.measure();
        poll(self.world.word_count())
    }

    /// How far the cells have moved since `earlier`, if they are otherwise the same.
    fn shift_from(&self, earlier: &Self, may_move: bool) -> Option<(i64, i64)> {
        let (then, now) = match (earlier.bounds, self.bounds) {
            (None, None) => return Some((0, 0)),
            (then, now) => (then?, now?),
        };
        let shift = (now.left - then.left, now.top - then.top);
        let in_phase = !self.world.rule().alternates()
            || (self.world.elapsed() - earlier.world.elapsed()).is_multiple_of(2);
        let alike = in_phase && self.population == earlier.population && then.size() == now.size();
        let can_go_on = shift == (0, 0) || (may_move && !self.world.meets_dead_edge(shift));

        if alike && can_go_on && earlier.world.is_matched_by(&self.world, then, shift) {
            Some(shift)
        } else {
            None
        }
    }
}

/// Finds an oscillator or a spaceship, now or once the universe has settled, or a gun in `body`.
pub fn find_cycle(
    world: &World,
    body: Option<Rect>,
    limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let may_move = world.extent().is_none();
    // A gun never repeats as a whole, so neither search may use up the limit before the other starts.
    for share in [256, 16, 1] {
        let limit = SearchLimit {
            generations: limit.generations / share,
            words: limit.words / share,
        };
        let mut cycle = find_repeat(world, may_move, limit, poll)?;
        if let Some(body) = body.filter(|_| cycle.is_none() && may_move) {
            cycle = find_gun(world, body, limit, poll)?;
        }
        if cycle.is_some() {
            return Ok(cycle);
        }
    }
    Ok(None)
}

/// The cycle of cells that come again in the same place, if that happens within `generations`.
pub fn first_repeat(world: &World, generations: u64, poll: &mut Poll) -> Result<Option<Cycle>> {
    let limit = SearchLimit {
        generations: generations.saturating_mul(3),
        words: u64::MAX,
    };
    let cycle = find_repeat(world, false, limit, poll)?;
    Ok(cycle
        .filter(|cycle| cycle.start + cycle.period <= world.elapsed().saturating_add(generations)))
}

fn find_repeat(
    world: &World,
    may_move: bool,
    mut limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let first = Measured::new(world.clone());
    let (mut kept, mut now) = (first.clone(), first.clone());
    let (period, shift) = loop {
        if !limit.spend(&now.world) {
            return Ok(None);
        }
        now.step(poll)?;
        let since = |earlier: &Measured| {
            now.shift_from(earlier, may_move)
                .map(|shift| (now.world.elapsed() - earlier.world.elapsed(), shift))
        };
        if let Some(found) = since(&kept).or_else(|| since(&first)) {
            break found;
        }
        if (now.world.elapsed() - world.elapsed()).is_power_of_two() {
            kept = now.clone();
        }
    };
    // Two runs a period apart first agree where the cycle starts.
    let mut ahead = world.clone();
    ahead.advance_to(world.elapsed() + period, poll)?;
    let (mut behind, mut ahead) = (first, Measured::new(ahead));
    while ahead.shift_from(&behind, may_move).is_none() {
        behind.step(poll)?;
        ahead.step(poll)?;
    }
    Ok(Some(Cycle {
        start: behind.world.elapsed(),
        period,
        shift,
        gun: None,
    }))
}

/// A gun's surroundings are compared as a bitmap, which rules out the very largest.
const MAX_GUN_AREA: u64 = 1 << 26;

fn find_gun(
    world: &World,
    body: Rect,
    mut limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let area = body.padded((body.width().max(body.height()) as i64 / 3).clamp(16, 64));
    if area.area() > MAX_GUN_AREA {
        return Ok(None);
    }
    let mut now = world.clone();
    let mut kept = Some((now.capture(area), now.elapsed()));
    while limit.spend(&now) {
        now.step(poll)?;
        let cells = now.capture(area);
        limit.words = limit.words.saturating_sub(area.area() / 64);
        if let Some((_, start)) = kept.take_if(|(earlier, _)| *earlier == cells) {
            let period = now.elapsed() - start;
            if period > 2 && keeps_firing(&now, area, period, poll)? {
                return Ok(Some(Cycle {
                    start,
                    period,
                    shift: (0, 0),
                    gun: Some(area),
                }));
            }
        }
        if (now.elapsed() - world.elapsed()).is_power_of_two() {
            kept = Some((cells, now.elapsed()));
        }
    }
    Ok(None)
}

/// Tells a gun from ash that something else has left: its area goes on repeating, things keep
/// crossing the border, and the population climbs.
fn keeps_firing(world: &World, area: Rect, period: u64, poll: &mut Poll) -> Result<bool> {
    let on_border = |world: &World| world.measure_in(area).0 - world.measure_in(area.padded(-1)).0;
    let (cells, resting) = (world.capture(area), on_border(world));
    let mut world = world.clone();
    let mut crossed = false;
    let mut populations = vec![world.measure().0];
    for turn in 1..=12 {
        for _ in 0..period {
            world.step(poll)?;
            crossed = crossed || on_border(&world) != resting;
        }
        if !crossed || world.capture(area) != cells {
            return Ok(false);
        }
        // The common spaceships are back in the same phase after four turns.
        if turn % 4 == 0 {
            populations.push(world.measure().0);
        }
    }
    Ok(populations.windows(2).all(|pair| pair[1] > pair[0]))
}

/// Steps from the starting cells to where all that `view` shows repeats with this period.
pub fn settle_in_view(
    world: &World,
    view: Rect,
    period: u64,
    mut limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<u64>> {
    let (mut behind, mut ahead) = (world.clone(), world.clone());
    ahead.advance_to(world.elapsed() + period, poll)?;
    let mut start = behind.elapsed();
    while behind.elapsed() < start + 2 * period {
        if !limit.spend(&ahead) {
            return Ok(None);
        }
        let same = behind.measure_in(view) == ahead.measure_in(view)
            && behind.is_matched_by(&ahead, view, (0, 0));
        behind.step(poll)?;
        ahead.step(poll)?;
        if !same {
            start = behind.elapsed();
        }
    }
    Ok(Some(start))
}
