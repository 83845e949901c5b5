//! Both engines, on every instruction set, against a stepper that goes cell by cell.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use fearless_simd::Level;
use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Census, Engine, bounded, open};
use crate::life::{Rect, Rule, RuleSpec, Surface, Topology, Word};
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::simd;

/// Far more than any of these tests can reach.
const WHOLE_AREA: Rect = Rect {
    left: -1_000_000,
    top: -1_000_000,
    right: 1_000_000,
    bottom: 1_000_000,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TestCell {
    x: i64,
    y: i64,
}

/// The state of each cell that is not dead.
type CellStates = BTreeMap<TestCell, u8>;

/// A rule of neighbour counts, which steps in the plainest way.
#[derive(Clone, Debug)]
struct NaiveRule {
    birth: BTreeSet<usize>,
    survival: BTreeSet<usize>,
    states: u16,
}

impl NaiveRule {
    /// The same rule for an engine.
    fn parsed(&self) -> Rule {
        let birth: String = self.birth.iter().map(usize::to_string).collect();
        let survival: String = self.survival.iter().map(usize::to_string).collect();
        let text = format!("B{birth}/S{survival}/{}", self.states);
        text.parse::<RuleSpec>().unwrap().rule
    }

    /// The next generation, on a grid at the origin or else on the open plane.
    fn step(&self, cells: &CellStates, grid: Option<Topology>) -> CellStates {
        let mut live_neighbours: BTreeMap<TestCell, usize> = BTreeMap::new();
        for (&cell, &state) in cells {
            live_neighbours.entry(cell).or_default();
            if state == 1 {
                for neighbour in neighbours(cell, grid) {
                    *live_neighbours.entry(neighbour).or_default() += 1;
                }
            }
        }

        let mut next = CellStates::new();
        for (cell, count) in live_neighbours {
            let state = cells.get(&cell).copied().unwrap_or(0);
            let next_state = self.next_state(state, count);
            if next_state != 0 {
                next.insert(cell, next_state);
            }
        }
        next
    }

    fn next_state(&self, state: u8, live_neighbours: usize) -> u8 {
        match state {
            0 => u8::from(self.birth.contains(&live_neighbours)),
            1 if self.survival.contains(&live_neighbours) => 1,
            _ if u16::from(state) + 1 < self.states => state + 1,
            _ => 0,
        }
    }
}

/// The cells next to `cell`. On a tiny torus, one cell may come several times.
fn neighbours(cell: TestCell, grid: Option<Topology>) -> Vec<TestCell> {
    let mut found = Vec::with_capacity(8);
    for y in cell.y - 1..=cell.y + 1 {
        for x in cell.x - 1..=cell.x + 1 {
            let place = TestCell { x, y };
            if place != cell {
                found.extend(cell_at(place, grid));
            }
        }
    }
    found
}

/// The cell at a place that may be off the grid, if there is one.
fn cell_at(place: TestCell, grid: Option<Topology>) -> Option<TestCell> {
    let Some(grid) = grid else {
        return Some(place);
    };

    let wrapped = TestCell {
        x: place.x.rem_euclid(grid.width as i64),
        y: place.y.rem_euclid(grid.height as i64),
    };
    if grid.surface == Surface::Plane && wrapped != place {
        return None;
    }
    Some(wrapped)
}

/// Life half of the time, and else any rule without B0.
fn any_rule() -> impl Strategy<Value = NaiveRule> {
    let life = NaiveRule {
        birth: [3].into(),
        survival: [2, 3].into(),
        states: 2,
    };

    let birth = btree_set(1..9usize, 0..4);
    let survival = btree_set(0..9usize, 0..5);
    let states = prop_oneof![Just(2u16), 3..7u16, Just(256)];
    let other = (birth, survival, states).prop_map(|(birth, survival, states)| NaiveRule {
        birth,
        survival,
        states,
    });

    prop_oneof![Just(life), other]
}

/// Live cells in about a third of `area`.
fn random_cells(area: Rect, seed: u32) -> CellStates {
    let mut random = rand_mt::Mt::new(seed);
    let mut cells = CellStates::new();
    for y in area.top..area.bottom {
        for x in area.left..area.right {
            if random.next_u32().is_multiple_of(3) {
                cells.insert(TestCell { x, y }, 1);
            }
        }
    }
    cells
}

/// An engine that holds `cells`, on a grid at the origin or else on the open plane.
fn engine_with(
    cells: &CellStates,
    rule: &Rule,
    grid: Option<Topology>,
    level: Level,
) -> Box<dyn Engine> {
    let mut engine = match grid {
        Some(grid) => {
            let area = Rect::new(0, 0, grid.width, grid.height);
            bounded(rule, grid, area, DEFAULT_MAX_MEMORY, level).unwrap()
        }
        None => open(rule, DEFAULT_MAX_MEMORY, level),
    };

    for (cell, &state) in cells {
        let word = Word {
            x: cell.x,
            y: cell.y,
            cells: 1,
            state,
        };
        engine.add(word).unwrap();
    }
    engine
}

fn cells_of(engine: &dyn Engine) -> CellStates {
    let mut cells = CellStates::new();
    engine.visit_runs(WHOLE_AREA, &mut |run| {
        for x in run.x..run.end() {
            cells.insert(TestCell { x, y: run.y }, run.state);
        }
        ControlFlow::Continue(())
    });
    cells
}

/// How many of `cells` are not in `others`.
fn count_missing(cells: &CellStates, others: &CellStates) -> u64 {
    let missing = cells.keys().filter(|cell| !others.contains_key(cell));
    missing.count() as u64
}

/// Checks the cells and the census after each step, on every instruction set.
fn assert_steps_alike(rule: &NaiveRule, grid: Option<Topology>, mut cells: CellStates, steps: u64) {
    let mut engines = Vec::new();
    for (name, level) in simd::levels() {
        engines.push((name, engine_with(&cells, &rule.parsed(), grid, level)));
    }

    for generation in 0..steps {
        let next = rule.step(&cells, grid);
        let census = Census {
            population: next.len() as u64,
            births: count_missing(&next, &cells),
            deaths: count_missing(&cells, &next),
        };

        for (name, engine) in &mut engines {
            engine.advance(generation, 1).unwrap();

            let step = format!("{name}, from generation {generation}");
            assert!(cells_of(engine.as_ref()) == next, "{step}");
            assert_eq!(engine.census(WHOLE_AREA), census, "{step}");
        }
        cells = next;
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The widths lie around the ends of a word and of each size of vector.
    #[test]
    fn grids_step_as_the_naive_stepper_does(
        rule in any_rule(),
        width in prop_oneof![1..4u64, 61..68u64, 254..259u64, 510..515u64],
        height in prop_oneof![1..4u64, 31..35u64],
        wraps: bool,
        seed: u32,
    ) {
        let surface = if wraps { Surface::TORUS } else { Surface::Plane };
        let grid = Topology { surface, width, height };
        let cells = random_cells(Rect::new(0, 0, width, height), seed);

        assert_steps_alike(&rule, Some(grid), cells, 4);
    }

    /// The sides lie around those that fill a stack's pieces exactly, and anywhere between.
    #[test]
    fn stacks_end_where_single_steps_do(
        width in prop_oneof![256..259u64, 511..514u64, 256..1100u64],
        height in prop_oneof![256..259u64, 383..386u64, 256..520u64],
        wraps: bool,
        generations in 65..69u64,
        seed: u64,
    ) {
        let surface = if wraps { Surface::TORUS } else { Surface::Plane };
        assert_long_run_alike(Topology { surface, width, height }, seed, generations);
    }

    #[test]
    fn the_open_plane_steps_as_the_naive_stepper_does(
        rule in any_rule(),
        x in -70..70i64,
        y in -70..70i64,
        seed: u32,
    ) {
        // Life runs long enough for tiles to fall asleep. Other rules may explode.
        let steps = if rule.parsed() == Rule::life() { 200 } else { 16 };
        let cells = random_cells(Rect::new(x, y, 20, 14), seed);

        assert_steps_alike(&rule, None, cells, steps);
    }
}

/// A grid of Life whose words are random.
fn random_life_grid(grid: Topology, seed: u64, level: Level) -> Box<dyn Engine> {
    let mut engine = engine_with(&CellStates::new(), &Rule::life(), Some(grid), level);
    let mut random = rand_mt::Mt64::new(seed);

    for y in 0..grid.height as i64 {
        for x in (0..grid.width as i64).step_by(64) {
            let word = Word {
                x,
                y,
                cells: random.next_u64(),
                state: 1,
            };
            engine.add(word).unwrap();
        }
    }
    engine
}

/// Checks a run that is asked for all at once against single steps, on every instruction set.
fn assert_long_run_alike(grid: Topology, seed: u64, generations: u64) {
    let area = Rect::new(0, 0, grid.width, grid.height);
    let mut stepped = random_life_grid(grid, seed, simd::level());
    for generation in 0..generations {
        stepped.advance(generation, 1).unwrap();
    }

    for (name, level) in simd::levels() {
        let mut engine = random_life_grid(grid, seed, level);
        let advance = engine.advance(0, generations).unwrap();
        assert_eq!(advance.generations, generations - 1, "{name}");
        engine.advance(advance.generations, 1).unwrap();

        assert!(engine.capture(area) == stepped.capture(area), "{name}");
        assert_eq!(engine.census(area), stepped.census(area), "{name}");
    }
}

#[test]
fn densities_count_the_cells_of_each_square() {
    let cells = random_cells(Rect::new(-100, -90, 300, 200), 1);
    let engine = engine_with(&cells, &Rule::life(), None, simd::level());
    let area = Rect::new(-77, -70, 251, 163);

    for side in [2, 7, 64, 100, 1000] {
        let columns = area.width().div_ceil(side);
        let rows = area.height().div_ceil(side);

        let mut expected = vec![0; (columns * rows) as usize];
        for cell in cells.keys() {
            if area.holds(Rect::new(cell.x, cell.y, 1, 1)) {
                let column = cell.x.abs_diff(area.left) / side;
                let row = cell.y.abs_diff(area.top) / side;
                expected[(row * columns + column) as usize] += 1;
            }
        }

        assert_eq!(engine.densities(area, side), expected, "side {side}");
    }
}
