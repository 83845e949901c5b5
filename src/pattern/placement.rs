//! A pattern as its file gives it, and where its cells go once a rule and a grid are settled.

use crate::board::Board;
use crate::error::{Error, Result};
use crate::life::{Cells, CellsBuilder, Marking, Rect, Rule, RuleSpec, Topology, WALL, live_words};
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::math::set_bits;
use crate::rule_file::{RuleHome, RulePlaces, RuleSearch};

/// In RLE, the capitals stand for the states from 1 on.
const STATE_OF_CAPITAL_O: u8 = b'O' - b'A' + 1;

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
    /// Where that is first looked for, if it is the name of a rule file.
    pub rule_home: RuleHome,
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
            for (index, word) in live_words(board.row(y)).enumerate() {
                cells.push_live_word(index as i64, y as i64, word)?;
            }
        }

        if board.cells().iter().copied().max() > Some(1) {
            for (y, row) in (0..).zip(board.cells().chunks(board.width())) {
                for (x, &state) in (0..).zip(row).filter(|&(_, &state)| state > 1) {
                    cells.push(x, y, 1, state)?;
                }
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
    pub fn own_rule(&self, places: RulePlaces) -> Result<RuleSpec> {
        let search = RuleSearch {
            inherited: None,
            home: self.rule_home.clone(),
            places,
        };
        self.read_rule(|text| search.named(text))
    }

    /// The same, if it needs no rule file.
    pub fn known_rule(&self) -> Result<RuleSpec> {
        self.read_rule(str::parse)
    }

    fn read_rule(&self, read: impl Fn(&str) -> Result<RuleSpec>) -> Result<RuleSpec> {
        match &self.rule {
            Some(rule) => read(&rule.text).map_err(|error| error.at(self.name_line(rule.line))),
            None => Ok(RuleSpec::default()),
        }
    }

    /// A warning if the pattern brings a file for its rule, and lifegif runs its own instead.
    pub fn unused_rule_warning(&self) -> Option<String> {
        let name = self.rule.as_ref()?.text.split(':').next()?.trim();
        let has_file = self.rule_home.files.iter().any(|file| file.name() == name);
        if !has_file || self.known_rule().is_err() {
            return None;
        }

        let label = &self.label;
        Some(format!(
            "{label}: its table for {name} is not read, since that rule is built in"
        ))
    }

    /// The grid that the file names after its rule.
    pub fn own_grid(&self) -> Option<Topology> {
        let (_, grid) = self.rule.as_ref()?.text.trim().split_once(':')?;
        Topology::parse(grid).ok()?
    }

    /// The ending of the file's rule, if that is a History or Super rule.
    pub fn own_marking(&self) -> Option<Marking> {
        self.known_rule().ok()?.marked
    }

    /// Whether it has cells that are walls under such a rule.
    pub fn has_walls(&self) -> bool {
        self.high_states.iter().any(|high| high.state == WALL)
    }

    /// The cells as `spec` reads them, where Golly would put them on its grid.
    pub fn cells_under(&self, spec: &RuleSpec) -> Result<Cells> {
        // The states of a History or Super file keep their meaning when `--rule` replaces its rule.
        let is_marked = spec.marked.is_some() || self.own_marking().is_some();
        let has_own_states = matches!(spec.rule, Rule::Multistate(_));

        let mut cells = self.cells.clone();
        if let (Rule::Walled(_), Some(marking)) = (&spec.rule, spec.rule.marking()) {
            cells = without_marks(&cells, marking)?;
        } else if is_marked && !has_own_states {
            self.check_no_walls(spec)?;
            cells = cells.by_parity();
        } else {
            self.check_states_exist(spec)?;
        }

        if let Some(grid) = spec.topology {
            cells = cells.shifted(self.shift_onto(grid));
        }
        Ok(cells)
    }

    fn check_no_walls(&self, spec: &RuleSpec) -> Result<()> {
        for high in &self.high_states {
            if high.state == WALL {
                let cause = format!("the rule {spec} cannot have wall cells (state 6)");
                return Err(Error::unsupported(cause).at(self.name_line(high.line)));
            }
        }
        Ok(())
    }

    fn check_states_exist(&self, spec: &RuleSpec) -> Result<()> {
        for &HighState { state, line } in &self.high_states {
            if u16::from(state) >= spec.rule.states() {
                let mut cause =
                    format!("a cell is in state {state}, which the rule {spec} does not have");
                if state == STATE_OF_CAPITAL_O {
                    cause += "; in RLE a live cell is a small o";
                }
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

/// Only what decides which cells live: the live ones and the walls.
fn without_marks(cells: &Cells, marking: Marking) -> Result<Cells> {
    cells.check_expandable(DEFAULT_MAX_MEMORY)?;

    let mut builder = CellsBuilder::new(DEFAULT_MAX_MEMORY);
    for word in cells.words() {
        let state = marking.essence(word.state);
        for bit in set_bits(word.cells) {
            builder.push(word.x + bit as i64, word.y, 1, state)?;
        }
    }
    Ok(builder.finish())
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
