//! The shades that a cell can take.

use crate::board::{LEVELS, Meaning};
use crate::error::{Error, Result};
use crate::life::DENSITY_GRADES;
use crate::life::{LiveStates, Rule};
use crate::spelling::Opt;

/// The shade of an empty cell.
pub const DEAD: u8 = 0;

/// The first of the live shades.
pub const NEWBORN: u8 = 1;

/// A shade is a byte, and one value is taken by [`DEAD`].
const MAX_LIVE_AND_FADING: usize = 255;

/// Generations over which a live cell changes colour with `--age`.
const AGES: usize = 12;

const CHANGE_SHADES: usize = 2;

/// Shade 0 is dead. The next `live` are alive, and the `fading` after them run from just dead to
/// nearly gone: first a rule's states from 2 on, then the trail. With `changes`, two more
/// follow: for cells about to be born, and for those about to die.
///
/// With no ages, trail or changes, a cell's shade is therefore its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shades {
    pub live: usize,
    pub fading: usize,
    /// How many of the fading shades are the trail.
    pub trail: usize,
    /// Whether the live shades stand for density instead of age.
    pub zoomed_out: bool,
    pub changes: bool,
    /// Whether shades for density follow the fading ones, for a camera that zooms out on the way.
    pub with_densities: bool,
    /// Unless that is only the first, the states from 2 on are not dying, and lead to no other.
    pub live_states: LiveStates,
    /// Levels are shaded as states are.
    pub meaning: Meaning,
    /// Whether dead cells differ from the page, and how many colours tint cells. These add no
    /// shades, only [faces](super::grounds).
    pub has_dead_tile: bool,
    pub tints: usize,
}

impl Shades {
    /// The shades of a picture in which a pixel stands for a square of cells. A shade is then its grade of density.
    pub const ZOOMED_OUT: Self = Self {
        live: DENSITY_GRADES,
        fading: 0,
        trail: 0,
        zoomed_out: true,
        changes: false,
        with_densities: false,
        live_states: LiveStates::First,
        meaning: Meaning::RuleStates,
        has_dead_tile: false,
        tints: 0,
    };

    /// The shades for cells of this meaning. Fails if a palette cannot hold them.
    pub fn of(meaning: Meaning, rule: &Rule, age: bool, trail: u32) -> Result<Self> {
        let (states, live_states) = match meaning {
            Meaning::RuleStates => (rule.states(), rule.live_states()),
            Meaning::OtherStates(states) => (states, LiveStates::All),
            Meaning::Levels => (u16::from(LEVELS) + 1, LiveStates::All),
        };

        let live = if age { AGES } else { 1 };
        let dying = usize::from(states) - 2;
        let trail = trail as usize;

        let Some(room) = MAX_LIVE_AND_FADING.checked_sub(live + dying) else {
            return Err(Error::option(format!(
                "{} and this rule's states need more than the 256 colours of a palette; \
                 drop {}",
                Opt::Age,
                Opt::Age
            )));
        };
        if trail > room {
            return Err(Error::option(format!(
                "{} needs more than the 256 colours of a palette; \
                 lower it to {room} or less",
                Opt::Trail.with(trail)
            )));
        }

        Ok(Self {
            live,
            fading: dying + trail,
            trail,
            zoomed_out: false,
            changes: false,
            with_densities: false,
            live_states,
            meaning,
            has_dead_tile: false,
            tints: 0,
        })
    }

    /// The same, and the two for changes. Fails if a palette cannot hold them.
    pub fn with_changes(self) -> Result<Self> {
        if self.live + self.fading + CHANGE_SHADES > MAX_LIVE_AND_FADING {
            return Err(Error::option(format!(
                "{} needs more than the 256 colours of a palette here; \
                 lower {} or drop {}",
                Opt::Changes,
                Opt::Trail,
                Opt::Changes
            )));
        }
        Ok(Self {
            changes: true,
            ..self
        })
    }

    /// The same, and those for density. Fails if a palette cannot hold them.
    pub fn and_densities(self) -> Result<Self> {
        if self.live + self.fading + DENSITY_GRADES > MAX_LIVE_AND_FADING {
            return Err(Error::option(format!(
                "{} and this rule's states need more than the 256 colours of a palette; \
                 use {}",
                Opt::Camera.with("zoom"),
                Opt::Camera.with("core")
            )));
        }
        Ok(Self {
            with_densities: true,
            ..self
        })
    }

    /// The shade here of a grade of density.
    pub fn of_density(self, shade: u8) -> u8 {
        if shade == DEAD {
            return DEAD;
        }
        (self.live + self.fading) as u8 + shade
    }

    /// Gives their own shades to the cells that the next generation's `states` bring to life or end.
    pub fn show_changes(self, shades: &mut [u8], next_states: &[u8]) {
        for (shade, &next) in shades.iter_mut().zip(next_states) {
            let is_alive_next = self.live_states.include(next);
            if is_alive_next && !self.is_alive(*shade) {
                *shade = self.about_to_be_born() as u8;
            } else if !is_alive_next && self.is_alive(*shade) {
                *shade = self.about_to_die() as u8;
            }
        }
    }

    fn about_to_be_born(self) -> usize {
        1 + self.live + self.fading
    }

    fn about_to_die(self) -> usize {
        self.about_to_be_born() + 1
    }

    /// How many shades there are, the dead one included.
    pub fn count(self) -> usize {
        let changes = if self.changes { CHANGE_SHADES } else { 0 };
        let densities = if self.with_densities {
            DENSITY_GRADES
        } else {
            0
        };
        1 + self.live + self.fading + changes + densities
    }

    /// How many earlier generations can affect a cell's shade.
    pub fn lookback(self) -> u64 {
        if self.zoomed_out {
            return 0;
        }
        (self.live - 1).max(self.trail) as u64
    }

    pub fn is_alive(self, shade: u8) -> bool {
        let shade = usize::from(shade);
        let is_density = self.with_densities && shade > self.live + self.fading;
        let is_live_state = (self.live + 1..self.first_of_trail()).contains(&shade)
            && self.live_states.include((shade - self.live + 1) as u8);

        (1..=self.live).contains(&shade)
            || is_live_state
            || shade == self.about_to_die()
            || is_density
    }

    /// The shade after that of the last state.
    pub(super) fn first_of_trail(self) -> usize {
        1 + self.live + self.fading - self.trail
    }
}
