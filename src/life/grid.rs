//! A bounded universe, stored densely.
//!
//! Rows lie end to end, with a spare row above and below and at least two spare bits after each.
//! Before a step, the ring of spare places around the grid is filled with whatever the topology
//! puts there; a row's west neighbour is the last bit before it. The kernel then needs no edge
//! cases. Spare bits hold rubbish at other times, and readers mask them off.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::block::Block;
use super::decay::{age_dying_cells, plane_count};
use super::kernel::{Kernel, Logic, MAX_LANES, Row, Sweep};
use super::{Rect, Surface, Topology, Word};
use crate::error::{Error, Result};
use crate::limits::MAX_CELLS;

/// Rows stepped together, column by column: few enough to stay in the nearest cache.
const BAND_ROWS: usize = 64;

/// Generations in one [leap](Grid::leap).
pub const LEAP: usize = 16;
/// Smaller grids fit in the cache as they are.
const LEAP_FROM_WORDS: usize = 200_000;
/// A leap takes slabs of about this many words, and of enough rows that the margins cost little.
const SLAB_WORDS: usize = 12 << 10;
const LEAST_SLAB_ROWS: usize = 16 * LEAP;

#[derive(Clone)]
pub struct Grid {
    area: Rect,
    topology: Topology,
    states: u16,
    max_memory: u64,
    /// Words from one row to the next.
    stride: usize,
    /// Words from one plane to the next.
    plane_stride: usize,
    now: Vec<u64>,
    before: Vec<u64>,
}

impl Grid {
    /// An empty grid over `area`. Along an endless side of `topology` it grows as needed.
    pub fn new(area: Rect, topology: Topology, states: u16, max_memory: u64) -> Result<Self> {
        let name = format!("a universe of {}x{} cells", area.width(), area.height());
        if area.area() > MAX_CELLS {
            return Err(Error::limit(format!(
                "{name} is past the limit of 2^32 cells; lower --size"
            )));
        }
        // A row has room for a vector and a word to either side, which spares the step its bounds checks.
        let stride = (area.width() + 2).div_ceil(64).max(MAX_LANES as u64 + 2);
        let plane_stride = stride * (area.height() + 3) + 1;
        let words = plane_stride * plane_count(states) as u64;
        if words * 16 > max_memory.min(isize::MAX as u64) {
            return Err(Error::memory(name, max_memory));
        }
        let (stride, plane_stride, words) =
            (stride as usize, plane_stride as usize, words as usize);
        let (now, before) = (vec![0; words], vec![0; words]);
        Ok(Self {
            area,
            topology,
            states,
            max_memory,
            stride,
            plane_stride,
            now,
            before,
        })
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn word_count(&self) -> usize {
        self.now.len()
    }

    /// The first word of a row, counted from the grid's top. Rows -1 and `height` are the spare ones.
    #[inline]
    fn row_start(&self, y: i64) -> usize {
        1 + (y + 1) as usize * self.stride
    }

    /// Adds to one plane whatever part of the word lies on the grid.
    pub fn add(&mut self, plane: usize, word: Word) {
        let (x, cells) = (
            word.x - self.area.left,
            word.cells & word.mask_of(self.area),
        );
        if cells == 0 {
            return;
        }
        let word = self
            .word_at(plane, word.y - self.area.top)
            .wrapping_add_signed((x >> 6) as isize);
        let spread = u128::from(cells) << (x & 63);
        self.now[word] |= spread as u64;
        self.now[word + 1] |= (spread >> 64) as u64;
    }

    /// The block that holds this cell.
    pub fn block_at(&self, x: i64, y: i64) -> Option<Block<'_>> {
        let inside = self.area.holds(Rect::new(x, y, 1, 1));
        inside.then(|| self.block((x - self.area.left) >> 6, (y - self.area.top) >> 6))
    }

    #[inline]
    fn block(&self, column: i64, band: i64) -> Block<'_> {
        let (x, y) = (self.area.left + column * 64, self.area.top + band * 64);
        let start = self.row_start(band * 64) + column as usize;
        Block {
            x,
            y,
            rows: (self.area.bottom - y).min(64) as usize,
            mask: u64::MAX >> (x + 64 - self.area.right).max(0),
            now: &self.now[start..],
            before: &self.before[start..],
            row_stride: self.stride,
            plane_stride: self.plane_stride,
            planes: plane_count(self.states),
        }
    }

    /// The blocks that touch `area`, in reading order.
    pub fn blocks(&self, area: Rect) -> impl Iterator<Item = Block<'_>> {
        let part = area
            .intersection(self.area)
            .map(|part| part.shifted((-self.area.left, -self.area.top)));
        part.into_iter().flat_map(move |part| {
            let columns = part.left >> 6..=(part.right - 1) >> 6;
            let bands = part.top >> 6..=(part.bottom - 1) >> 6;
            bands.flat_map(move |band| columns.clone().map(move |column| self.block(column, band)))
        })
    }

    pub fn step(&mut self, kernel: &Kernel, level: Level) -> Result<()> {
        self.make_room()?;
        kernel.run(level, &mut *self);
        std::mem::swap(&mut self.now, &mut self.before);
        Ok(())
    }

    fn slab_rows(&self) -> usize {
        (SLAB_WORDS / (self.stride * plane_count(self.states))).max(LEAST_SLAB_ROWS)
    }

    /// Whether the grid is large enough for leaps to pay, and its rows plain enough to allow them.
    pub fn can_leap(&self) -> bool {
        let is_plain = [Surface::TORUS, Surface::Plane].contains(&self.topology.surface)
            && self.topology.is_finite();
        is_plain
            && self.word_count() > LEAP_FROM_WORDS
            && self.area.height() > 3 * self.slab_rows() as u64
    }

    /// Takes [`LEAP`] steps, by each of the two kernels in turn. The generation before is then unknown.
    ///
    /// A large grid steps only as fast as memory can feed it. So each slab of rows takes all its
    /// steps at once, in a copy that stays in the cache. The copy has a margin above and below, of
    /// which every step spoils one row.
    pub fn leap(&mut self, kernels: [&Kernel; 2], level: Level) -> Result<()> {
        let (height, margin, stride) = (self.area.height() as i64, LEAP as i64, self.stride);
        let rows = self.slab_rows() as i64;
        let mut slab = Self::new(
            Rect::new(0, 0, self.area.width(), (rows + 2 * margin) as u64),
            self.topology,
            self.states,
            u64::MAX,
        )?;
        for top in (0..height).step_by(rows as usize) {
            let bottom = (top + rows).min(height);
            let (first, end) = match self.topology.surface {
                Surface::Plane => ((top - margin).max(0), (bottom + margin).min(height)),
                _ => (top - margin, bottom + margin),
            };
            slab.area.bottom = end - first;
            for (plane, y) in (0..plane_count(self.states))
                .flat_map(|plane| (first..end).map(move |y| (plane, y)))
            {
                let (to, from) = (
                    slab.word_at(plane, y - first),
                    self.word_at(plane, y.rem_euclid(height)),
                );
                slab.now[to..to + stride].copy_from_slice(&self.now[from..from + stride]);
            }
            (0..LEAP).try_for_each(|step| slab.step(kernels[step % 2], level))?;
            for plane in 0..plane_count(self.states) {
                let (to, from) = (
                    self.word_at(plane, top)..self.word_at(plane, bottom),
                    slab.word_at(plane, top - first),
                );
                self.before[to.clone()].copy_from_slice(&slab.now[from..from + to.len()]);
            }
        }
        std::mem::swap(&mut self.now, &mut self.before);
        Ok(())
    }

    fn word_at(&self, plane: usize, y: i64) -> usize {
        plane * self.plane_stride + self.row_start(y)
    }

    /// Lengthens an endless side when cells reach its end, so that nothing ever crosses there.
    fn make_room(&mut self) -> Result<()> {
        let area = self.area;
        let (grown, ends) = match (self.topology.width, self.topology.height) {
            (0, _) => (
                area.resized((area.width() * 3 / 2 + 128, area.height())),
                [
                    Rect {
                        right: area.left + 1,
                        ..area
                    },
                    Rect {
                        left: area.right - 1,
                        ..area
                    },
                ],
            ),
            (_, 0) => (
                area.resized((area.width(), area.height() * 3 / 2 + 128)),
                [
                    Rect {
                        bottom: area.top + 1,
                        ..area
                    },
                    Rect {
                        top: area.bottom - 1,
                        ..area
                    },
                ],
            ),
            _ => return Ok(()),
        };
        let occupied = |end: &Rect| {
            self.blocks(*end)
                .filter_map(|block| block.clipped(*end))
                .any(|part| part.measure().0 != 0)
        };
        if ends.iter().any(occupied) {
            let mut larger = Self::new(grown, self.topology, self.states, self.max_memory)?;
            for block in self.blocks(area) {
                for (plane, row) in
                    (0..block.planes).flat_map(|plane| (0..block.rows).map(move |row| (plane, row)))
                {
                    larger.add(
                        plane,
                        Word {
                            x: block.x,
                            y: block.y + row as i64,
                            cells: block.word(row, plane),
                            state: 1,
                        },
                    );
                }
            }
            *self = larger;
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_ring(&mut self) {
        let (width, height) = (self.area.width() as i64, self.area.height() as i64);
        let (surface, stride) = (self.topology.surface, self.stride);
        if surface != Surface::TORUS && surface != Surface::Plane {
            let across = (-1..=width).flat_map(|x| [(x, -1), (x, height)]);
            for place in across.chain((0..height).flat_map(|y| [(-1, y), (width, y)])) {
                let source = surface
                    .neighbour(place, (width, height))
                    .map(|source| self.locate(source));
                let (alive, (word, bit)) = (
                    source.map_or(0, |(word, bit)| self.now[word] >> bit & 1),
                    self.locate(place),
                );
                self.now[word] = self.now[word] & !(1 << bit) | alive << bit;
            }
            return;
        }
        // The usual surfaces go a word at a time: the ring is a fair part of a whole step.
        let keep = u64::from(surface == Surface::TORUS);
        for (spare, source) in [(-1, height - 1), (height, 0)] {
            let (spare, source) = (self.row_start(spare), self.row_start(source));
            match keep {
                1 => self.now.copy_within(source..source + stride, spare),
                _ => self.now[spare..spare + stride].fill(0),
            }
        }
        let (last, beyond) = (width as usize - 1, width as usize);
        // A row's last word also holds the west neighbour of the row below, so go upwards.
        let mut west_of_below = 0;
        for row in self.now[1..][..stride * (height as usize + 2)]
            .chunks_exact_mut(stride)
            .rev()
        {
            let (east, west) = (row[0] & keep, row[last / 64] >> (last % 64) & keep);
            row[beyond / 64] =
                row[beyond / 64] & !(u64::MAX << (beyond % 64)) | east << (beyond % 64);
            row[stride - 1] = row[stride - 1] & u64::MAX >> 1 | west_of_below << 63;
            west_of_below = west;
        }
        self.now[0] = west_of_below << 63;
    }

    /// The word and the bit of a place on the grid or its ring.
    fn locate(&self, (x, y): (i64, i64)) -> (usize, i64) {
        (
            self.row_start(y).wrapping_add_signed((x >> 6) as isize),
            x & 63,
        )
    }
}

impl Sweep for &mut Grid {
    /// Writes the next generation over the one before this.
    ///
    /// A vector that runs past its row carries on into the next one. What it writes there is
    /// right too, since every word depends on the words around it in the same way.
    #[inline(always)]
    fn sweep<S: Simd>(self, simd: S, mut logic: impl Logic<S>) {
        self.fill_ring();
        let lanes = S::u64s::LEN;
        let (columns, height) = (
            self.area.width().div_ceil(64) as usize,
            self.area.height() as usize,
        );
        // The maximum changes nothing, but tells the compiler that rows are long enough.
        let (stride, first) = (self.stride.max(lanes + 2), self.row_start(0));
        let (now, next) = (&self.now[..], &mut self.before[..]);
        for band in (0..height).step_by(BAND_ROWS) {
            for column in (0..columns).step_by(lanes) {
                let at = first + band * stride + column;
                let (mut above, mut here) = (
                    row_at(simd, &now[at - stride - 1..]),
                    row_at(simd, &now[at - 1..]),
                );
                let length = BAND_ROWS.min(height - band) * stride;
                let rows = now[at + stride - 1..][..length]
                    .chunks_exact(stride)
                    .zip(next[at..][..length].chunks_exact_mut(stride));
                for (words, next) in rows {
                    let below = row_at(simd, words);
                    logic
                        .next(above, here, below)
                        .store_slice(&mut next[..lanes]);
                    (above, here) = (here, below);
                }
            }
        }
        if self.states > 2 {
            age_dying_cells(now, next, self.states);
        }
    }
}

/// The row that starts one word into `words`.
#[inline(always)]
fn row_at<S: Simd>(simd: S, words: &[u64]) -> Row<S> {
    Row::new(simd, words, &words[1..], &words[2..])
}
