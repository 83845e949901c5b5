//! A pattern as its file gives it, and where its cells go once a rule and a grid are settled.

use crate::board::Board;
use crate::error::{Error, Result};
use crate::life::{Cells, CellsBuilder, Rect, RuleSpec, Topology};

/// The state of History and Super rules that kills its neighbours.
const WALL_STATE: u8 = 6;

const WORD_CELLS: usize = u64::BITS as usize;

/// The cells of a pattern, and what its file says about them.
#[derive(Clone, Default)]
pub struct Pattern {
    /// What messages call the file.
    pub label: String,
    pub name: Option<String>,
    pub discoverer: Option<String>,
    pub cells: Cells,
    pub anchor: Anchor,
    /// The rectangle that an RLE header states.
    pub header_area: Option<Rect>,
    pub generation: u64,
    pub rule: Option<WrittenRule>,
    /// The states above 1 that occur. Whether they are allowed depends on the rule that is run.
    pub high_states: Vec<HighState>,
    /// Whether the file was a board of symbols, in which `--live` has a say.
    pub is_from_text_board: bool,
    pub warnings: Vec<String>,
}

/// A rule as a file spells it. It is parsed late, since `--rule` may replace one that we cannot run.
#[derive(Clone)]
pub struct WrittenRule {
    pub text: String,
    pub line: usize,
}

/// A cell state above 1, and the line where it first appears.
#[derive(Clone, Copy)]
pub struct HighState {
    pub state: u8,
    pub line: usize,
}

/// Where cells go on a bounded grid. Each format follows what Golly does with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// Where the file says.
    Absolute,
    /// Centred by the size in an RLE header, or in the grid's corner if that size does not fit.
    Header { width: u64, height: u64 },
    /// As Golly centres MCell files: by the size of the cells, but not by where they start.
    Board,
    /// In the middle.
    #[default]
    Centred,
}

impl Pattern {
    /// Live cells that came from no file.
    pub fn from_cells(cells: Cells) -> Self {
        Self {
            cells,
            ..Self::default()
        }
    }

    /// The live cells of a board, each in its place.
    pub fn from_board(board: &Board, max_memory: u64) -> Result<Self> {
        let mut cells = CellsBuilder::new(max_memory);
        for y in 0..board.height() {
            for (index, states) in board.row(y).chunks(WORD_CELLS).enumerate() {
                let append = |word: u64, &state: &u8| word << 1 | u64::from(state);
                let word = states.iter().rev().fold(0, append);
                cells.push_live_word(index as i64, y as i64, word)?;
            }
        }

        Ok(Self {
            anchor: Anchor::Absolute,
            ..Self::from_cells(cells.finish())
        })
    }

    /// The same pattern, to go in the middle of any bounded grid.
    pub fn centred(self) -> Self {
        Self {
            anchor: Anchor::Centred,
            ..self
        }
    }

    /// How a message names a line of the file.
    pub(super) fn name_line(&self, line: usize) -> String {
        format!("{}, line {line}", self.label)
    }

    /// The rule that the file names, or Life.
    pub fn own_rule(&self) -> Result<RuleSpec> {
        let Some(rule) = &self.rule else {
            return Ok(RuleSpec::default());
        };
        let parsed = rule.text.parse::<RuleSpec>();
        parsed.map_err(|error| error.at(self.name_line(rule.line)))
    }

    /// The cells as `spec` reads them, where Golly would put them on its grid.
    pub fn cells_under(&self, spec: &RuleSpec) -> Result<Cells> {
        // The states of a History or Super file keep their meaning when `--rule` replaces its rule.
        let is_marked = spec.marked || self.own_rule().is_ok_and(|own| own.marked);

        let mut cells = self.cells.clone();
        if is_marked {
            self.check_no_walls()?;
            cells = cells.by_parity();
        } else {
            self.check_states_exist(spec)?;
        }

        if let Some(grid) = spec.topology {
            cells = cells.shifted(self.shift_onto(grid));
        }
        Ok(cells)
    }

    fn check_no_walls(&self) -> Result<()> {
        for high in &self.high_states {
            if high.state == WALL_STATE {
                let cause = "wall cells (state 6) of History and Super rules are not supported";
                return Err(Error::unsupported(cause).at(self.name_line(high.line)));
            }
        }
        Ok(())
    }

    fn check_states_exist(&self, spec: &RuleSpec) -> Result<()> {
        for &HighState { state, line } in &self.high_states {
            if u16::from(state) >= spec.rule.states() {
                let cause =
                    format!("a cell is in state {state}, which the rule {spec} does not have");
                return Err(Error::input(cause).at(self.name_line(line)));
            }
        }
        Ok(())
    }

    /// How far the cells move, in x and y, to lie on `grid`, which is centred on the origin.
    pub(super) fn shift_onto(&self, grid: Topology) -> (i64, i64) {
        let bounds = self.cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));

        match self.anchor {
            Anchor::Absolute => (0, 0),
            Anchor::Header { width, height } => {
                if fits(width, grid.width) && fits(height, grid.height) {
                    (centred_start(width), centred_start(height))
                } else {
                    (centred_start(grid.width), centred_start(grid.height))
                }
            }
            Anchor::Board => (
                start_on_board(bounds.width(), grid.width),
                start_on_board(bounds.height(), grid.height),
            ),
            Anchor::Centred => (
                centred_start(bounds.width()) - bounds.left,
                centred_start(bounds.height()) - bounds.top,
            ),
        }
    }
}

/// The first coordinate of `length` cells that are centred on the origin.
fn centred_start(length: u64) -> i64 {
    -((length / 2) as i64)
}

/// Whether a header's `length` is stated and fits a grid's `side`, where a side of 0 is endless.
fn fits(length: u64, side: u64) -> bool {
    length > 0 && (side == 0 || length <= side)
}

/// The first coordinate of `length` cells in the middle of `side`. An odd spare cell goes before them.
fn start_on_board(length: u64, side: u64) -> i64 {
    let spare = side as i64 - length as i64;
    centred_start(side) + (spare + 1).div_euclid(2)
}
