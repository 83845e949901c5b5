//! Random cells, the same as numpy's.

use rand_mt::Mt;

use crate::error::Result;
use crate::life::{Poll, Rect, Word, World};

/// `np.random.seed(seed); np.random.choice([0, 1], size=(H, W), p=[1 - p, p])`.
#[derive(Clone, Copy)]
pub struct Soup {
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
        // numpy compares a 53-bit fraction with this bound. Scaling both by 2^53 is exact.
        let q = 1.0 - self.p;
        let least_alive = (q / (q + self.p) * (1u64 << 53) as f64).ceil() as u64;
        let mut random = Mt::new(self.seed);
        for y in area.top..area.bottom {
            for x in (area.left..area.right).step_by(64) {
                let mut cells = 0;
                for bit in 0..(area.right - x).min(64) {
                    let draw =
                        u64::from(random.next_u32() >> 5) << 26 | u64::from(random.next_u32() >> 6);
                    cells |= u64::from(draw >= least_alive) << bit;
                }
                let word = Word {
                    x,
                    y,
                    cells,
                    state: 1,
                };
                world.add(Word {
                    cells: cells & !clearing.map_or(0, |clearing| word.mask_of(clearing)),
                    ..word
                })?;
                poll(64)?;
            }
        }
        Ok(())
    }
}
