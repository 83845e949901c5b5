//! The shades that a cell can take.

use crate::error::{Error, Result};

/// Generations over which a live cell changes colour with `--age`.
const AGES: usize = 12;

/// Shades of a zoomed-out picture, from a lone cell to a crowd.
const DENSITIES: usize = 6;

/// Shade 0 is dead. The next `live` are alive, and the `fading` after them run from just dead to
/// nearly gone: first a Generations rule's dying states, then the trail.
///
/// With neither ages nor a trail, a cell's shade is therefore its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shades {
    pub live: usize,
    pub fading: usize,
    pub trail: usize,
    /// Whether the live shades stand for density instead of age.
    pub zoomed_out: bool,
}

impl Shades {
    pub const ZOOMED_OUT: Self = Self {
        live: DENSITIES,
        fading: 0,
        trail: 0,
        zoomed_out: true,
    };

    pub fn new(states: u16, age: bool, trail: u32) -> Result<Self> {
        let (live, dying, trail) = (
            if age { AGES } else { 1 },
            usize::from(states) - 2,
            trail as usize,
        );
        match 255usize.checked_sub(live + dying) {
            Some(room) if trail <= room => Ok(Self {
                live,
                fading: dying + trail,
                trail,
                zoomed_out: false,
            }),
            Some(room) => Err(Error::option(format!(
                "--trail {trail} needs more than the 256 colours of a palette; lower it to {room} or less"
            ))),
            None => Err(Error::option(
                "--age and this rule's states need more than the 256 colours of a palette; drop --age",
            )),
        }
    }

    /// How many earlier generations have a say in a cell's shade.
    pub fn lookback(self) -> u64 {
        if self.zoomed_out {
            0
        } else {
            (self.live - 1).max(self.trail) as u64
        }
    }

    pub fn is_alive(self, shade: u8) -> bool {
        (1..=self.live).contains(&shade.into())
    }
}

/// The shade of each square of `side` × `side` cells, from how many of them are alive.
pub fn density_shades(counts: &[u32], side: u64) -> Vec<u8> {
    // Each step up takes twice the density, and the top one starts at a half.
    let area = u128::from(side) * u128::from(side);
    let steps: [u32; DENSITIES - 1] =
        std::array::from_fn(|step| u32::try_from(area.div_ceil(2 << step)).unwrap_or(u32::MAX));
    let shade = |count: u32| {
        u8::from(count > 0)
            + steps
                .iter()
                .map(|&least| u8::from(count >= least))
                .sum::<u8>()
    };
    counts.iter().map(|&count| shade(count)).collect()
}
