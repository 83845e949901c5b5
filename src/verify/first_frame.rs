//! Holding the first frame to a start: a soup's seed, a board or a pattern.

use super::advice;
use super::diagnose::Diagnosis;
use super::judge::{Fault, FaultKind};
use super::verification::Cause;
use crate::board::{Board, Recording};
use crate::cancel;
use crate::compare::CellDiff;
use crate::error::{Error, Result};
use crate::life::{Rect, World};
use crate::options::{Edges, Opt, Options, Size};
use crate::plan::Start;

/// How many generations before and after the right one are tried.
const NEARBY: u64 = 64;

/// One of the seven ways to turn or mirror a board: rows and columns swapped, and then flipped.
struct Orientation {
    name: &'static str,
    transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    const ALL: [Self; 7] = [
        Self::new(
            "mirrored in its diagonal: rows and columns, or x and y, are swapped",
            true,
            false,
            false,
        ),
        Self::new(
            "mirrored top to bottom, as when y counts upwards",
            false,
            false,
            true,
        ),
        Self::new("mirrored left to right", false, true, false),
        Self::new("turned a quarter anticlockwise", true, false, true),
        Self::new("turned a quarter clockwise", true, true, false),
        Self::new("turned half way round", false, true, true),
        Self::new("mirrored in its other diagonal", true, true, true),
    ];

    const fn new(name: &'static str, transposes: bool, flips_x: bool, flips_y: bool) -> Self {
        Self {
            name,
            transposes,
            flips_x,
            flips_y,
        }
    }

    fn apply(&self, board: &Board) -> Board {
        let (width, height) = if self.transposes {
            (board.height(), board.width())
        } else {
            (board.width(), board.height())
        };

        board_from_fn(width, height, |x, y| {
            let x = if self.flips_x { width - 1 - x } else { x };
            let y = if self.flips_y { height - 1 - y } else { y };
            if self.transposes {
                board.is_alive(y, x)
            } else {
                board.is_alive(x, y)
            }
        })
    }
}

/// A first frame that is not the start, and what it is instead if that can be told.
pub struct WrongStart {
    pub fault: Fault,
    pub diagnosis: Option<Diagnosis>,
    /// Lines on what the flags mean, if there is no diagnosis.
    pub advice: Vec<String>,
}

/// The size of the board that the options start from, if they have one.
pub fn size_of_start(options: &Options) -> Option<Size> {
    options.board.as_ref()?;
    let start = Start::new(&options.resolve().ok()?, None, &mut cancel::poll).ok()?;
    Some(Size::of(start.space.area))
}

/// Checks the first frame, if the options give a start. It may match under any of these edges.
pub fn check(
    options: &Options,
    recording: &mut Recording,
    edges: &[Edges],
) -> Result<Option<WrongStart>> {
    let (width, height) = recording.size();
    let found_size = Size {
        width: width as u64,
        height: height as u64,
    };
    // A soup or a board of another size is a wrong start, which is found below.
    let start_has_size = options.has_start() && options.pattern.is_none();
    if let Some(size) = options.size
        && size != found_size
        && !start_has_size
    {
        let mut message = format!(
            "the boards have {width}x{height} cells, and {} says {size}",
            Opt::Size
        );
        if advice::is_size_swapped(options, found_size) {
            message += &format!("; {}", advice::size_order());
        }
        return Err(Error::input(message));
    }
    if !options.has_start() {
        return Ok(None);
    }

    let first = recording.keyframe(0)?.board;
    let mut wrong_start = None;
    for &edges in edges {
        let Some(wrong) = Expectation::new(options, found_size, edges)?.check(&first)? else {
            return Ok(None);
        };
        if wrong_start.is_none() || wrong.diagnosis.is_some() {
            wrong_start = Some(wrong);
        }
    }

    if let Some(wrong) = &mut wrong_start
        && wrong.diagnosis.is_none()
    {
        wrong.advice = advice_on_flags(options, found_size);
    }
    Ok(wrong_start)
}

fn advice_on_flags(options: &Options, found_size: Size) -> Vec<String> {
    if advice::is_size_swapped(options, found_size) {
        return vec![advice::size_order()];
    }

    let mut options = options.clone();
    options.size = options.size.or(Some(found_size));
    advice::about_seed(&options)
}

/// The start, in a universe like the program's.
struct Expectation {
    world: World,
    area: Rect,
    skip: u64,
    /// A pattern does not say where on the board it goes, so it may be anywhere.
    may_be_anywhere: bool,
}

impl Expectation {
    fn new(options: &Options, found_size: Size, edges: Edges) -> Result<Self> {
        let mut options = options.clone();
        options.edges = Some(edges);
        if options.board.is_none() {
            options.size = options.size.or(Some(found_size));
        }

        let settings = options.resolve()?;
        let start = Start::new(&settings, None, &mut cancel::poll)?;

        Ok(Self {
            world: start.world(&mut cancel::poll)?,
            area: start.space.area,
            skip: settings.skip,
            may_be_anywhere: settings.pattern.is_some() && start.soup.is_none(),
        })
    }

    fn check(mut self, first: &Board) -> Result<Option<WrongStart>> {
        // Generations only go forwards, so the earlier ones are looked at on the way.
        let mut other_generation = None;
        for generation in self.skip.saturating_sub(NEARBY)..self.skip {
            let board = self.board_at(generation)?;
            if self.matches(&board, first) {
                other_generation = Some(generation);
            }
        }

        let expected = self.board_at(self.skip)?;
        if self.matches(&expected, first) {
            return Ok(None);
        }

        for generation in self.skip + 1..=self.skip + NEARBY {
            let board = self.board_at(generation)?;
            if other_generation.is_none() && self.matches(&board, first) {
                other_generation = Some(generation);
            }
        }

        let explanation = match other_generation {
            Some(generation) => Some(format!(
                "the first frame is generation {generation} of the start and not generation {}; \
                 see whether it is saved before or after the first step, or add {}",
                self.skip,
                Opt::Skip.with(generation)
            )),
            None => self.explain_as_turned(&expected, first),
        };
        let diagnosis =
            explanation.map(|explanation| Diagnosis::new(Cause::Start, explanation, None));
        Ok(Some(WrongStart {
            fault: self.fault(expected, first),
            diagnosis,
            advice: Vec::new(),
        }))
    }

    fn explain_as_turned(&self, expected: &Board, first: &Board) -> Option<String> {
        let symmetry = Orientation::ALL
            .iter()
            .find(|symmetry| self.matches(&symmetry.apply(expected), first))?;
        Some(format!("the first frame is the start {}", symmetry.name))
    }

    fn board_at(&mut self, generation: u64) -> Result<Board> {
        self.world.advance_to(generation, &mut cancel::poll)?;
        let cells = self.world.capture(self.area).states(Vec::new());
        Ok(Board::from_cells(self.area.width() as usize, cells))
    }

    fn matches(&self, expected: &Board, first: &Board) -> bool {
        if !self.may_be_anywhere {
            return expected == first;
        }
        expected.population() == first.population() && moved_onto(expected, first) == *first
    }

    fn fault(&self, expected: Board, first: &Board) -> Fault {
        let size = (expected.width(), expected.height());
        let expected = if self.may_be_anywhere {
            moved_onto(&expected, first)
        } else {
            expected
        };

        let mut cells = None;
        if expected.width() == first.width() && expected.height() == first.height() {
            cells = Some(CellDiff {
                expected,
                actual: first.clone(),
                margin: 0,
            });
        }
        Fault {
            frame: 0,
            cells,
            kind: FaultKind::Start {
                generation: self.skip,
                size,
            },
        }
    }
}

/// A board of the target's size, with the cells moved to start in the target's first live row and
/// column. Cells that no longer fit wrap around, so that none is lost.
fn moved_onto(board: &Board, target: &Board) -> Board {
    let (from_x, from_y) = corner_of_cells(board);
    let (to_x, to_y) = corner_of_cells(target);
    let width = target.width();

    let mut cells = vec![0; target.cells().len()];
    for (x, y) in live_cells(board) {
        let column = (x - from_x + to_x) % width;
        let row = (y - from_y + to_y) % target.height();
        cells[row * width + column] = 1;
    }
    Board::from_cells(width, cells)
}

/// The first column and the first row that have a live cell.
fn corner_of_cells(board: &Board) -> (usize, usize) {
    let left = live_cells(board).map(|(x, _)| x).min();
    let top = live_cells(board).map(|(_, y)| y).next();
    (left.unwrap_or(0), top.unwrap_or(0))
}

fn live_cells(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    let indexes = (0..board.cells().len()).filter(|&index| board.cells()[index] != 0);
    indexes.map(|index| (index % board.width(), index / board.width()))
}

fn board_from_fn(width: usize, height: usize, is_alive: impl Fn(usize, usize) -> bool) -> Board {
    let mut cells = Vec::with_capacity(width * height);
    for y in 0..height {
        for x in 0..width {
            cells.push(u8::from(is_alive(x, y)));
        }
    }
    Board::from_cells(width, cells)
}
