//! Measuring which cells a wrong cell really counts, and how often each.
//!
//! 1. Find a board on which the cell is alive next, and clear it of all that is not needed for that.
//! 2. Add the other cells in groups. A group that changes its fate holds a cell that it counts.
//! 3. Run random boards, and find the weights for those cells that give every result by the rule.

use super::ProgramTest;
use super::causes::Mistake;
use super::evidence::Reply;
use super::judge::FailedRun;
use super::positions::{Position, cell_names, distance};
use super::random::RandomSource;
use super::runs::ProgramRuns;
use super::shrink::fewest_cells;
use super::weights::{CountSample, CountWeights};
use crate::board::{Board, BoardSize};
use crate::error::Result;
use crate::options::Edges;
use crate::verify::verification::Cause;

/// One round can miss a cell, where adding it happens to change nothing.
const ROUNDS: usize = 3;
const TRIES_FOR_LIFE: usize = 16;
/// A wrong weight shows in about one sample of five.
const SAMPLES: usize = 48;
/// A sample has about this many of the cells that matter alive.
const LIVE_IN_SAMPLE: usize = 3;
/// Those that depend on more cells are past describing.
const MAX_INFLUENCES: usize = 32;

const CHECK_EDGES: &str = "look at how an index past the edge is wrapped or skipped";

/// What the program does at the clearest wrong cell of a failure.
pub fn describe(test: &mut ProgramTest<'_>, failure: &FailedRun) -> Result<Mistake> {
    let is_right_inside = test.is_right_inside()?;
    let edges = test.judge.nearest_edges(&test.evidence);

    // Over several generations, a cell depends on too many others.
    let mut measured = None;
    if test.requirements.step == 1
        && let Some(target) = test.judge.clearest_wrong_cell(failure, edges)
    {
        measured = measure(test, &failure.board, target, edges)?;
    }

    let finding = match (measured, is_right_inside) {
        (Some(measured), true) => Mistake::new(
            Cause::Edges,
            format!(
                "only the outermost cells are wrong: {}; {CHECK_EDGES}",
                measured.behaviour
            ),
        ),
        (None, true) => Mistake::new(
            Cause::Edges,
            format!("only the outermost cells are wrong; {CHECK_EDGES}"),
        ),
        (Some(measured), false) => Mistake::new(
            measured.cause,
            format!("{}; {}", measured.behaviour, measured.advice),
        ),
        (None, false) => Mistake::default(),
    };
    Ok(finding)
}

struct Measured {
    cause: Option<Cause>,
    behaviour: String,
    advice: &'static str,
}

fn measure(
    test: &mut ProgramTest<'_>,
    board: &Board,
    target: Position,
    edges: Edges,
) -> Result<Option<Measured>> {
    let theory = test.judge.theory(edges);
    let mut probe = Probe {
        runs: &mut test.runs,
        random: RandomSource::new(),
        size: board.size(),
        target,
        influences: vec![target],
        has_failed: false,
    };

    for _ in 0..ROUNDS {
        let known = probe.influences.len();
        probe.find_influences(board)?;
        if probe.has_failed || probe.influences.len() > MAX_INFLUENCES {
            return Ok(None);
        }
        if probe.influences.len() == known {
            continue;
        }

        let samples = probe.take_samples()?;
        if probe.has_failed {
            return Ok(None);
        }
        if let Some(weights) = CountWeights::fit(&probe.influences, &samples, &theory.stepper) {
            let behaviour = weights.describe(target, board.size(), theory.stepper.border);
            return Ok(Some(with_weights(behaviour, weights.own, target)));
        }
    }
    Ok(Some(without_weights(&probe.influences, board, target)))
}

/// `behaviour` is None if the weights are the right ones.
fn with_weights(behaviour: Option<String>, own: Position, target: Position) -> Measured {
    let Some(behaviour) = behaviour else {
        return Measured {
            cause: None,
            behaviour: format!(
                "{} counts rightly on most crowded boards, but not on this one",
                cell_names(&[target])
            ),
            advice: "look for a shortcut, such as a box around the live cells that leaves no room for births",
        };
    };

    let advice = if own == target {
        "check the list of offsets, the loops over the neighbours, and the test for the edges"
    } else {
        "the result may be shifted or mirrored, so check the indices that it is stored at"
    };
    Measured {
        cause: Some(Cause::Neighbours),
        behaviour,
        advice,
    }
}

/// For a cell whose fate is not the rule's for any count of the cells that matter to it.
fn without_weights(influences: &[Position], board: &Board, target: Position) -> Measured {
    let name = cell_names(&[target]);
    if influences == [target] {
        return Measured {
            cause: None,
            behaviour: format!("no other cell was seen to bring {name} to life"),
            advice: "see that every cell is updated, and that the count starts at 0 for each",
        };
    }

    let mut strangers = influences.to_vec();
    strangers.retain(|&cell| distance(board, cell, target) > 1);
    if strangers.is_empty() {
        return Measured {
            cause: Some(Cause::Neighbours),
            behaviour: format!(
                "what becomes of {name} depends on where its live neighbours lie, and not only on their number"
            ),
            advice: "look for an else or a break that cuts the count short",
        };
    }

    Measured {
        cause: Some(Cause::Neighbours),
        behaviour: format!(
            "{name} also depends on cells that are no neighbours, such as {}",
            cell_names(&strangers[..1])
        ),
        advice: "look for cells that change before all are counted, or a count that does not start at 0",
    }
}

/// Runs the program on boards of one size, and watches one cell.
struct Probe<'a, 'b> {
    runs: &'a mut ProgramRuns<'b>,
    random: RandomSource,
    size: BoardSize,
    target: Position,
    /// The target, and then the cells that are known to matter to it.
    influences: Vec<Position>,
    /// Whether a run gave no board, or could not be afforded. Nothing measured then counts.
    has_failed: bool,
}

impl Probe<'_, '_> {
    /// Whether the target is alive after a board with these live cells.
    fn is_alive_after(&mut self, live: &[Position]) -> Result<Option<bool>> {
        if self.has_failed {
            return Ok(None);
        }

        let board = Board::with_live(self.size, live);
        match self.runs.run_if_affordable(&board)? {
            Some(Reply::Board(answer)) if answer.size() == self.size => {
                Ok(Some(answer.is_alive(self.target.0, self.target.1)))
            }
            _ => {
                self.has_failed = true;
                Ok(None)
            }
        }
    }

    fn find_influences(&mut self, board: &Board) -> Result<()> {
        let Some(base) = self.fewest_that_give_birth(board)? else {
            return Ok(());
        };
        for &cell in &base {
            if !self.influences.contains(&cell) {
                self.influences.push(cell);
            }
        }

        let mut candidates =
            Board::from_cells(self.size.width, vec![1; self.size.area()]).live_cells();
        candidates.retain(|cell| !self.influences.contains(cell));
        candidates.sort_by_key(|&cell| distance(board, cell, self.target));
        self.find_flips(&base, true, &candidates)?;

        // A cell that it takes for its own shows only where it lacks one neighbour for a birth.
        let Some((_, one_short)) = base.split_last() else {
            return Ok(());
        };
        candidates.retain(|cell| !self.influences.contains(cell));
        self.find_flips(one_short, false, &candidates)
    }

    fn fewest_that_give_birth(&mut self, board: &Board) -> Result<Option<Vec<Position>>> {
        for _ in 0..TRIES_FOR_LIFE {
            let mut live = self.random.soup(self.size).live_cells();
            live.retain(|&cell| cell != self.target);
            if self.is_alive_after(&live)? != Some(true) {
                continue;
            }

            // Far cells then go in large groups.
            live.sort_by_key(|&cell| distance(board, cell, self.target));
            return fewest_cells(live, |cells| self.is_alive_after(cells)).map(Some);
        }
        Ok(None)
    }

    /// Finds the cells of a group that, added to the base, each change whether the target is alive next.
    fn find_flips(&mut self, base: &[Position], is_alive: bool, group: &[Position]) -> Result<()> {
        if group.is_empty() || self.influences.len() > MAX_INFLUENCES {
            return Ok(());
        }
        if self.is_alive_after(&[base, group].concat())? != Some(!is_alive) {
            return Ok(());
        }

        if let &[cell] = group {
            self.influences.push(cell);
            return Ok(());
        }
        let (near, far) = group.split_at(group.len() / 2);
        self.find_flips(base, is_alive, near)?;
        self.find_flips(base, is_alive, far)
    }

    /// The other cells are random too, so that no weights fit if one that matters was missed.
    fn take_samples(&mut self) -> Result<Vec<CountSample>> {
        let mut samples = Vec::new();

        for _ in 0..SAMPLES {
            let mut live = self.random.soup(self.size).live_cells();
            live.retain(|cell| !self.influences.contains(cell));

            let odds = self.influences.len().max(2 * LIVE_IN_SAMPLE);
            let mut states = Vec::new();
            for &cell in &self.influences {
                let is_alive = self.random.below(odds) < LIVE_IN_SAMPLE;
                states.push(is_alive);
                if is_alive {
                    live.push(cell);
                }
            }

            if let Some(is_alive_next) = self.is_alive_after(&live)? {
                samples.push(CountSample {
                    states,
                    is_alive_next,
                });
            }
        }
        Ok(samples)
    }
}
