//! Random cells, the same as numpy's.

use fearless_simd::dispatch;

use super::twister::{BLOCK, Twister};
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
        let mut random = RandomCells::new(self);

        for y in area.top..area.bottom {
            for x in (area.left..area.right).step_by(CELLS_PER_WORD) {
                let length = (area.right - x).min(CELLS_PER_WORD as i64);
                let cells = random.take(length as u32);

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

/// The cells of a soup, in the order in which they are drawn.
struct RandomCells {
    twister: Twister,
    least_live_draw: u64,
    /// The cells of the latest block, eight to a byte. Each takes two numbers.
    bytes: [u8; BLOCK / 16],
    bytes_used: usize,
    /// Cells that have left `bytes` and are not taken yet, the next in the lowest bit.
    ready: u128,
    ready_count: u32,
}

impl RandomCells {
    fn new(soup: Soup) -> Self {
        let bytes = [0; _];
        Self {
            twister: Twister::new(soup.seed),
            least_live_draw: soup.least_live_draw(),
            bytes,
            bytes_used: bytes.len(),
            ready: 0,
            ready_count: 0,
        }
    }

    /// The next 1 to 64 cells, a bit for each.
    fn take(&mut self, count: u32) -> u64 {
        while self.ready_count < count {
            if self.bytes_used == self.bytes.len() {
                dispatch!(crate::simd::level(), _ => self.draw_block());
            }
            self.ready |= u128::from(self.bytes[self.bytes_used]) << self.ready_count;
            self.ready_count += 8;
            self.bytes_used += 1;
        }

        let cells = self.ready & ((1 << count) - 1);
        self.ready >>= count;
        self.ready_count -= count;
        cells as u64
    }

    #[inline(always)]
    fn draw_block(&mut self) {
        let numbers = self.twister.next_block();
        let (pairs, _) = numbers.as_chunks::<2>();

        for (byte, pairs) in self.bytes.iter_mut().zip(pairs.chunks_exact(8)) {
            *byte = 0;
            for (bit, &pair) in pairs.iter().enumerate() {
                let is_alive = draw(pair) >= self.least_live_draw;
                *byte |= u8::from(is_alive) << bit;
            }
        }
        self.bytes_used = 0;
    }
}

/// The top 27 bits of one random number, followed by the top 26 of the next.
#[inline(always)]
fn draw([first, second]: [u32; 2]) -> u64 {
    u64::from(first >> 5) << 26 | u64::from(second >> 6)
}
