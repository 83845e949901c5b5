//! Making a failing board small: first by fewer live cells, and then by fewer empty rows and columns.

use super::ProgramTest;
use super::boards::LEAST_SIDE;
use super::judge::FailedRun;
use super::positions::{Position, distance};
use crate::board::{Board, BoardSize};
use crate::error::Result;

/// Of the runs that are left, shrinking leaves one in this many for what follows.
const SHARE_KEPT_BACK: u64 = 4;

pub struct Shrinker<'a, 'b> {
    test: &'a mut ProgramTest<'b>,
    smallest: FailedRun,
    least_side: usize,
    wanted_depth: usize,
    runs_kept_back: u64,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    /// `room` is how many cells to keep on each side of the mistake.
    pub fn new(test: &'a mut ProgramTest<'b>, failure: FailedRun, room: usize) -> Self {
        Self {
            runs_kept_back: test.runs.left() / SHARE_KEPT_BACK,
            test,
            smallest: failure,
            least_side: LEAST_SIDE.max(2 * room + 1),
            wanted_depth: room,
        }
    }

    pub fn shrink(mut self) -> Result<FailedRun> {
        self.clear_far_cells()?;

        loop {
            self.remove_cells()?;

            let size = self.smallest.board.size();
            if !self.test.boards.is_size_fixed {
                self.remove_lines()?;
            }
            if self.smallest.board.size() == size {
                break;
            }
        }

        self.wanted_depth = 0;
        self.remove_cells()?;
        Ok(self.smallest)
    }

    /// Most mistakes need only the cells around a wrong one.
    fn clear_far_cells(&mut self) -> Result<()> {
        let judge = &self.test.judge;
        let Some(wrong) = judge.clearest_wrong_cell(&self.smallest, judge.edges[0]) else {
            return Ok(());
        };

        let board = self.smallest.board.clone();
        for radius in [1, 2, 4] {
            let mut near = board.live_cells();
            near.retain(|&cell| distance(&board, cell, wrong) <= radius);
            if self.try_board(&Board::with_live(board.size(), &near))? {
                break;
            }
        }
        Ok(())
    }

    fn remove_cells(&mut self) -> Result<()> {
        let size = self.smallest.board.size();
        let live = self.smallest.board.live_cells();

        fewest_cells(live, |cells| {
            if self.is_out_of_runs() {
                return Ok(None);
            }
            self.try_board(&Board::with_live(size, cells)).map(Some)
        })?;
        Ok(())
    }

    fn remove_lines(&mut self) -> Result<()> {
        for order in [GapOrder::LongestGap, GapOrder::LastGap] {
            // A square stays one, or a second mistake of shape could take over.
            let BoardSize { width, height } = self.smallest.board.size();
            if width == height {
                self.shorten(order, width, |side| (side, side))?;
                continue;
            }

            self.shorten(order, width, |width| (width, height))?;
            let width = self.smallest.board.width();
            self.shorten(order, height, |height| (width, height))?;
        }
        Ok(())
    }

    /// Bisects for the least length that still fails. `size_for` gives the width and height for one.
    fn shorten(
        &mut self,
        order: GapOrder,
        length: usize,
        size_for: impl Fn(usize) -> (usize, usize),
    ) -> Result<()> {
        let board = self.smallest.board.clone();
        let mut low = self.least_side;
        let mut high = length;

        // The least is tried first, since it often does.
        let mut middle = low;
        while low < high {
            let (width, height) = size_for(middle);
            let fails = match order.resize(&board, BoardSize { width, height }) {
                Some(smaller) => self.try_board(&smaller)?,
                None => false,
            };

            if fails {
                high = middle;
            } else {
                low = middle + 1;
            }
            middle = low.midpoint(high);
        }
        Ok(())
    }

    fn is_out_of_runs(&self) -> bool {
        self.test.runs.left() <= self.runs_kept_back
    }

    /// Takes the board as the smallest, if it fails in the same way and as clearly.
    fn try_board(&mut self, board: &Board) -> Result<bool> {
        if self.is_out_of_runs() {
            return Ok(false);
        }
        let reply = self.test.runs.run(board)?;
        let Some(failure) = self.test.judge.failure(board, &reply) else {
            return Ok(false);
        };

        if failure.symptom != self.smallest.symptom {
            return Ok(false);
        }
        if self.depth_of(&failure) < self.depth_of(&self.smallest) {
            return Ok(false);
        }
        self.smallest = failure;
        Ok(true)
    }

    /// How far from the edges a failure shows, up to the depth that is wanted.
    fn depth_of(&self, failure: &FailedRun) -> usize {
        let board = &failure.board;
        let judge = &self.test.judge;

        let found = match judge.clearest_wrong_cell(failure, judge.edges[0]) {
            // Wherever the wrong cell lies, such a board makes the reader think of the edges.
            Some(_) if judge.depends_on_edges(board) => 0,
            Some(wrong) => board.depth_of(wrong),
            None => depth_of_life(board),
        };
        found.min(self.wanted_depth)
    }
}

/// How near to the edges the live cells come.
pub fn depth_of_life(board: &Board) -> usize {
    let depths = board
        .live_cells()
        .into_iter()
        .map(|cell| board.depth_of(cell));
    depths.min().unwrap_or(usize::MAX)
}

/// Drops cells, in ever smaller groups, for as long as `suffices` is true of the rest. It gives up
/// when that answers None.
pub fn fewest_cells(
    mut cells: Vec<Position>,
    mut suffices: impl FnMut(&[Position]) -> Result<Option<bool>>,
) -> Result<Vec<Position>> {
    let mut group = cells.len();

    while !cells.is_empty() {
        let count_before = cells.len();
        let mut start = 0;
        while start < cells.len() {
            let end = cells.len().min(start + group);
            let rest = [&cells[..start], &cells[end..]].concat();
            match suffices(&rest)? {
                Some(true) => cells = rest,
                Some(false) => start = end,
                None => return Ok(cells),
            }
        }

        // Dropping one cell may free another, so single cells are tried until none goes.
        if group == 1 && cells.len() == count_before {
            break;
        }
        group = group.min(cells.len()).div_ceil(2);
    }
    Ok(cells)
}

/// The same live cells on a board of another size. None if they do not fit.
pub fn resized(board: &Board, size: BoardSize) -> Option<Board> {
    GapOrder::LongestGap.resize(board, size)
}

/// Which empty rows and columns go first.
#[derive(Clone, Copy)]
enum GapOrder {
    /// This keeps cells at the edge that they touch, and others in the middle.
    LongestGap,
    /// This keeps their coordinates.
    LastGap,
}

impl GapOrder {
    fn resize(self, board: &Board, size: BoardSize) -> Option<Board> {
        let (xs, ys): (Vec<usize>, Vec<usize>) = board.live_cells().into_iter().unzip();
        let xs = self.moved(&xs, board.width(), size.width)?;
        let ys = self.moved(&ys, board.height(), size.height)?;

        let live: Vec<Position> = xs.into_iter().zip(ys).collect();
        Some(Board::with_live(size, &live))
    }

    /// Where each of these places on a line lands, when the gaps between them make up a new length.
    fn moved(self, places: &[usize], length: usize, new_length: usize) -> Option<Vec<usize>> {
        let mut taken = places.to_vec();
        taken.sort_unstable();
        taken.dedup();

        // The gap before each place that is taken, and the one after the last.
        let mut gaps = Vec::new();
        let mut start = 0;
        for &place in taken.iter().chain([&length]) {
            gaps.push(place - start);
            start = place + 1;
        }

        for _ in new_length..length {
            let gap = self.next_gap(&mut gaps)?;
            *gap = gap.checked_sub(1)?;
        }
        for _ in length..new_length {
            *self.next_gap(&mut gaps)? += 1;
        }

        let mut landings = vec![0; length];
        let mut start = 0;
        for (&place, gap) in taken.iter().zip(gaps) {
            landings[place] = start + gap;
            start += gap + 1;
        }
        Some(places.iter().map(|&place| landings[place]).collect())
    }

    fn next_gap(self, gaps: &mut [usize]) -> Option<&mut usize> {
        // The gaps at the ends count for one more, so that a pattern's own gaps go last.
        let last = gaps.len() - 1;
        let worth = |index: usize| match gaps[index] {
            0 => 0,
            gap if index == 0 || index == last => 2 * gap + 1,
            gap => 2 * gap,
        };

        let index = match self {
            Self::LongestGap => (0..=last).max_by_key(|&index| worth(index))?,
            Self::LastGap => last,
        };
        gaps.get_mut(index)
    }
}
