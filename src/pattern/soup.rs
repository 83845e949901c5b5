//! Random cells, the same as numpy's.

use rand_mt::Mt;

use crate::error::Result;
use crate::life::{Poll, Rect, Word, World};

const CELLS_PER_WORD: usize = 64;

/// numpy draws a fraction of 53 bits for each cell. Here it stays a whole number of that many bits.
const DRAW_BITS: u32 = 53;

/// `np.random.seed(seed); np.random.choice([0, 1], size=(H, W), p=[1 - p, p])`.
#[derive(Clone, Copy)]
pub struct Soup {
    /// The chance that a cell is alive.
    pub p: f64,
    pub seed: u32,
}

impl Soup {
    /// Fills `area` but for `clearing`. The cells around a clearing are those of the whole soup.
    pub fn pour(
        self,
        world: &mut World,
        area: Rect,
        clearing: Option<Rect>,
        poll: &mut Poll,
    ) -> Result<()> {
        world.check_room(area)?;
        let least_live_draw = self.least_live_draw();
        let mut random = Mt::new(self.seed);

        for y in area.top..area.bottom {
            for x in (area.left..area.right).step_by(CELLS_PER_WORD) {
                let length = (area.right - x).min(CELLS_PER_WORD as i64);
                let mut cells = 0;
                for bit in 0..length {
                    let is_alive = draw(&mut random) >= least_live_draw;
                    cells |= u64::from(is_alive) << bit;
                }

                let mut word = Word {
                    x,
                    y,
                    cells,
                    state: 1,
                };
                if let Some(clearing) = clearing {
                    word.cells &= !word.mask_of(clearing);
                }
                world.add(word)?;
                poll(CELLS_PER_WORD)?;
            }
        }
        Ok(())
    }

    fn least_live_draw(self) -> u64 {
        // numpy divides the chances by their sum, which rounding can leave a little off 1.
        let dead_chance = 1.0 - self.p;
        let bound = dead_chance / (dead_chance + self.p);

        // Scaling by a power of two is exact, so each comparison comes out as numpy's does.
        let scale = (1u64 << DRAW_BITS) as f64;
        (bound * scale).ceil() as u64
    }
}

/// The top 27 bits of one random number, followed by the top 26 of the next.
fn draw(random: &mut Mt) -> u64 {
    let high = u64::from(random.next_u32() >> 5);
    let low = u64::from(random.next_u32() >> 6);
    high << 26 | low
}
