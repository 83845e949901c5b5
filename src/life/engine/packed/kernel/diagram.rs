//! Any table of transitions as a binary decision diagram.
//!
//! The diagram is a list of decisions. Each picks one of two earlier results by one of the nine
//! cells, which takes three bitwise operations. The last result is the next generation. Equal
//! decisions are made once, which keeps the list short.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::{Logic, NeighbourRow};
use crate::life::rule::Transitions;

/// The place of a result. Nine cells never need more than 143 of them.
type ResultIndex = u8;

// Two constants come before the results of the decisions.
const DEAD: ResultIndex = 0;
const ALIVE: ResultIndex = 1;
const FIRST_DECISION: ResultIndex = 2;

/// Picks one of two earlier results by one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Decision {
    /// The cell's place in the neighbourhood, in reading order.
    cell: u8,
    if_dead: ResultIndex,
    if_alive: ResultIndex,
}

/// Decisions, in an order in which each needs only those before it.
pub struct Diagram {
    decisions: Vec<Decision>,
}

impl Diagram {
    /// Builds the diagram from the bottom up: each cell in turn halves the table, by replacing
    /// every two entries that differ only in that cell with the decision between them.
    pub fn compile(transitions: &Transitions) -> Self {
        let mut builder = DiagramBuilder::default();
        let mut table: Vec<ResultIndex> = transitions
            .outcomes()
            .map(|is_alive| if is_alive { ALIVE } else { DEAD })
            .collect();

        // The last cell is the lowest bit of a table's index, so it tells adjacent entries apart.
        for cell in (0..9).rev() {
            let mut halved = Vec::with_capacity(table.len() / 2);
            for pair in table.chunks(2) {
                halved.push(builder.result_of(Decision {
                    cell,
                    if_dead: pair[0],
                    if_alive: pair[1],
                }));
            }
            table = halved;
        }

        Self {
            decisions: builder.decisions,
        }
    }
}

#[derive(Default)]
struct DiagramBuilder {
    decisions: Vec<Decision>,
    results: FxHashMap<Decision, ResultIndex>,
}

impl DiagramBuilder {
    /// Where the result of `decision` will be. It is added only if no other result will do.
    fn result_of(&mut self, decision: Decision) -> ResultIndex {
        if decision.if_dead == decision.if_alive {
            return decision.if_dead;
        }
        if let Some(&known) = self.results.get(&decision) {
            return known;
        }

        let result = FIRST_DECISION + self.decisions.len() as ResultIndex;
        self.decisions.push(decision);
        self.results.insert(decision, result);
        result
    }
}

/// A diagram with room for its results.
pub struct DiagramLogic<'a, S: Simd> {
    decisions: &'a [Decision],
    /// One for every possible index, so that indexing needs no bounds check.
    results: [S::u64s; 256],
}

impl<'a, S: Simd> DiagramLogic<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, diagram: &'a Diagram) -> Self {
        let mut results = [S::u64s::splat(simd, 0); 256];
        results[usize::from(ALIVE)] = !results[usize::from(DEAD)];
        Self {
            decisions: &diagram.decisions,
            results,
        }
    }
}

impl<S: Simd> Logic<S> for DiagramLogic<'_, S> {
    #[inline(always)]
    fn next(
        &mut self,
        above: NeighbourRow<S>,
        here: NeighbourRow<S>,
        below: NeighbourRow<S>,
    ) -> S::u64s {
        let cells = [
            above.west,
            above.centre,
            above.east,
            here.west,
            here.centre,
            here.east,
            below.west,
            below.centre,
            below.east,
        ];

        // A table with no decisions is all dead, because an empty neighbourhood stays empty.
        let mut result = self.results[usize::from(DEAD)];
        for (decision, index) in self.decisions.iter().zip(FIRST_DECISION..=ResultIndex::MAX) {
            let if_dead = self.results[usize::from(decision.if_dead)];
            let if_alive = self.results[usize::from(decision.if_alive)];
            let is_alive = cells[usize::from(decision.cell)];

            result = if_dead ^ (is_alive & (if_dead ^ if_alive));
            self.results[usize::from(index)] = result;
        }
        result
    }
}
