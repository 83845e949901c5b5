//! A pattern as its file gives it, before a rule and a grid are settled.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::life::{Cells, Rect, RuleSpec, Topology};

/// Where cells go on a bounded grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// Where the file says.
    Absolute,
    /// By the size in an RLE header.
    Header { width: u64, height: u64 },
    /// As Golly centres MCell files: by the size of the cells, but not by where they start.
    Board,
    /// In the middle.
    #[default]
    Centred,
}

#[derive(Clone, Default)]
pub struct Pattern {
    /// What messages call the file.
    pub label: String,
    pub name: Option<String>,
    pub discoverer: Option<String>,
    pub cells: Cells,
    pub anchor: Anchor,
    pub generation: u64,
    /// As written, with its line. It is read late, since `--rule` may replace one that we cannot run.
    pub rule: Option<(String, usize)>,
    /// Each state above 1, with the line where it first appears.
    pub high_states: Vec<(u8, usize)>,
    pub warnings: Vec<String>,
}

/// The state of History and Super rules that kills its neighbours.
const WALL: u8 = 6;

impl Pattern {
    /// Live cells that came from no file.
    pub fn from_cells(cells: Cells) -> Self {
        Self {
            cells,
            ..Self::default()
        }
    }

    fn on_line(&self, line: usize) -> impl Display {
        format!("{}, line {line}", self.label)
    }

    /// The same pattern, to go in the middle of any bounded grid.
    pub fn centred(self) -> Self {
        Self {
            anchor: Anchor::Centred,
            ..self
        }
    }

    /// The rule that the file names, or Life.
    pub fn own_rule(&self) -> Result<RuleSpec> {
        match &self.rule {
            Some((text, line)) => text
                .parse()
                .map_err(|error: Error| error.at(self.on_line(*line))),
            None => Ok(RuleSpec::default()),
        }
    }

    /// The cells as `spec` reads them, where Golly would put them on its grid.
    pub fn cells_under(&self, spec: &RuleSpec) -> Result<Cells> {
        let marked = spec.marked || self.own_rule().is_ok_and(|own| own.marked);
        for &(state, line) in &self.high_states {
            if marked && state == WALL {
                let cause = "wall cells (state 6) of History and Super rules are not supported";
                return Err(Error::unsupported(cause).at(self.on_line(line)));
            } else if !marked && u16::from(state) >= spec.rule.states() {
                let cause =
                    format!("a cell is in state {state}, which the rule {spec} does not have");
                return Err(Error::input(cause).at(self.on_line(line)));
            }
        }
        let cells = if marked {
            self.cells.clone().by_parity()
        } else {
            self.cells.clone()
        };
        Ok(cells.shifted(
            spec.topology
                .map_or((0, 0), |topology| self.shift_onto(topology)),
        ))
    }

    fn shift_onto(&self, grid: Topology) -> (i64, i64) {
        let half = |length: u64| -((length / 2) as i64);
        let fits = |length: u64, side: u64| length > 0 && (side == 0 || length <= side);
        let within =
            |length: u64, side: u64| half(side) + (side as i64 - length as i64 + 1).div_euclid(2);
        let bounds = self.cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
        match self.anchor {
            Anchor::Absolute => (0, 0),
            Anchor::Header { width, height }
                if fits(width, grid.width) && fits(height, grid.height) =>
            {
                (half(width), half(height))
            }
            Anchor::Header { .. } => (half(grid.width), half(grid.height)),
            Anchor::Board => (
                within(bounds.width(), grid.width),
                within(bounds.height(), grid.height),
            ),
            Anchor::Centred => (
                half(bounds.width()) - bounds.left,
                half(bounds.height()) - bounds.top,
            ),
        }
    }
}
