//! Both universes, on every instruction set, against a stepper that goes cell by cell.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::limits::DEFAULT_MAX_MEMORY;

type Map = BTreeMap<(i64, i64), u8>;

#[derive(Clone, Debug)]
struct Counts {
    birth: BTreeSet<usize>,
    survival: BTreeSet<usize>,
    states: u16,
}

impl Counts {
    fn rule(&self) -> Rule {
        let digits = |set: &BTreeSet<usize>| set.iter().map(usize::to_string).collect::<String>();
        let text = format!(
            "B{}/S{}/{}",
            digits(&self.birth),
            digits(&self.survival),
            self.states
        );
        text.parse::<RuleSpec>().unwrap().rule
    }

    fn step(&self, cells: &Map, place: impl Fn(i64, i64) -> Option<(i64, i64)>) -> Map {
        let mut neighbours: BTreeMap<(i64, i64), usize> =
            cells.keys().map(|&cell| (cell, 0)).collect();
        for (&(x, y), _) in cells.iter().filter(|(_, state)| **state == 1) {
            for side in (0..9).filter(|&side| side != 4) {
                if let Some(cell) = place(x + side % 3 - 1, y + side / 3 - 1) {
                    *neighbours.entry(cell).or_default() += 1;
                }
            }
        }
        let next = |(cell, count): ((i64, i64), usize)| match cells.get(&cell) {
            None => self.birth.contains(&count).then_some((cell, 1)),
            Some(1) if self.survival.contains(&count) => Some((cell, 1)),
            Some(&state) => (u16::from(state) + 1 < self.states).then(|| (cell, state + 1)),
        };
        neighbours.into_iter().filter_map(next).collect()
    }
}

fn counts() -> impl Strategy<Value = Counts> {
    let life = Counts {
        birth: [3].into(),
        survival: [2, 3].into(),
        states: 2,
    };
    let states = prop_oneof![Just(2u16), 3..7u16, Just(256)];
    let any = (
        prop::collection::btree_set(1..9usize, 0..4),
        prop::collection::btree_set(0..9usize, 0..5),
        states,
    );
    prop_oneof![
        Just(life),
        any.prop_map(|(birth, survival, states)| Counts {
            birth,
            survival,
            states
        })
    ]
}

fn scatter(area: Rect, seed: u32) -> Map {
    let mut random = rand_mt::Mt::new(seed);
    let places = (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (x, y)));
    places
        .filter(|_| random.next_u32().is_multiple_of(3))
        .map(|place| (place, 1))
        .collect()
}

fn cells_of(world: &World) -> Map {
    let mut cells = Map::new();
    let outcome = world.for_each_run(|run| {
        cells.extend((run.x..run.end()).map(|x| ((x, run.y), run.state)));
        Ok::<_, ()>(())
    });
    assert_eq!(outcome, Ok(()));
    cells
}

fn assert_steps_alike(mut world: World, mut cells: Map, steps: usize, step: impl Fn(&Map) -> Map) {
    cells.keys().for_each(|&(x, y)| {
        world
            .add(Word {
                x,
                y,
                cells: 1,
                state: 1,
            })
            .unwrap()
    });
    let mut worlds: Vec<_> = crate::simd::levels()
        .into_iter()
        .map(|level| (level, world.clone()))
        .collect();
    for _ in 0..steps {
        let next = step(&cells);
        let births = next.keys().filter(|cell| !cells.contains_key(cell)).count() as u64;
        let deaths = cells.keys().filter(|cell| !next.contains_key(cell)).count() as u64;
        cells = next;
        for ((name, level), world) in &mut worlds {
            world.level = *level;
            world.step(&mut |_| Ok(())).unwrap();
            assert!(
                cells_of(world) == cells,
                "{name} at generation {}",
                world.generation()
            );
            assert_eq!(
                world.census(),
                Census {
                    population: cells.len() as u64,
                    births,
                    deaths
                }
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn grids_step_as_the_naive_stepper_does(
        counts in counts(),
        width in prop_oneof![1..4i64, 61..68i64, 254..259i64, 510..515i64],
        height in prop_oneof![1..4i64, 31..35i64],
        wrap: bool,
        seed: u32,
    ) {
        let area = Rect::new(0, 0, width as u64, height as u64);
        let surface = if wrap { Surface::TORUS } else { Surface::Plane };
        let topology = Topology { surface, width: area.width(), height: area.height() };
        let world = World::bounded(counts.rule(), topology, area, DEFAULT_MAX_MEMORY).unwrap();
        let place = |x: i64, y: i64| Some((x.rem_euclid(width), y.rem_euclid(height))).filter(|&cell| wrap || cell == (x, y));
        assert_steps_alike(world, scatter(area, seed), 4, |cells| counts.step(cells, place));
    }

    #[test]
    fn the_open_plane_steps_as_the_naive_stepper_does(counts in counts(), x in -70..70i64, y in -70..70i64, seed: u32) {
        let steps = if counts.rule() == Rule::life() { 200 } else { 16 };
        let world = World::open(counts.rule(), DEFAULT_MAX_MEMORY);
        assert_steps_alike(world, scatter(Rect::new(x, y, 20, 14), seed), steps, |cells| counts.step(cells, |x, y| Some((x, y))));
    }
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut world = World::open(Rule::life(), 32 << 10);
    (0..).zip([0b010, 0b100, 0b111]).for_each(|(y, cells)| {
        world
            .add(Word {
                x: 0,
                y,
                cells,
                state: 1,
            })
            .unwrap()
    });
    world.advance_to(40_000, &mut |_| Ok(())).unwrap();
    assert_eq!(world.measure(), (5, Some(Rect::new(10_000, 10_000, 3, 3))));
}

#[test]
fn a_tally_counts_the_cells_of_each_square() {
    let (cells, area) = (
        scatter(Rect::new(-100, -90, 300, 200), 1),
        Rect::new(-77, -70, 251, 163),
    );
    let mut world = World::open(Rule::life(), DEFAULT_MAX_MEMORY);
    cells.keys().for_each(|&(x, y)| {
        world
            .add(Word {
                x,
                y,
                cells: 1,
                state: 1,
            })
            .unwrap()
    });
    for side in [2, 7, 64, 100, 1000] {
        let columns = area.width().div_ceil(side);
        let mut expected = vec![0; (columns * area.height().div_ceil(side)) as usize];
        for &(x, y) in cells
            .keys()
            .filter(|&&(x, y)| area.holds(Rect::new(x, y, 1, 1)))
        {
            expected[(y.abs_diff(area.top) / side * columns + x.abs_diff(area.left) / side)
                as usize] += 1;
        }
        assert_eq!(world.densities(area, side), expected, "{side}");
    }
}

#[test]
fn leaps_end_where_single_steps_do() {
    let (area, mut random) = (Rect::new(0, 0, 700, 18_501), rand_mt::Mt64::new(5));
    for text in [
        "life:T700,18501",
        "life:P700,18501",
        "B017/S1:P700,18501",
        "345/2/4:T700,18501",
    ] {
        let RuleSpec { rule, topology, .. } = text.parse().unwrap();
        assert!(
            grid::Grid::new(area, topology.unwrap(), rule.states(), DEFAULT_MAX_MEMORY)
                .unwrap()
                .can_leap()
        );
        let mut stepped = World::bounded(rule, topology.unwrap(), area, DEFAULT_MAX_MEMORY)
            .unwrap()
            .starting_at(1);
        (0..11 * 18_501).for_each(|index| {
            stepped
                .add(Word {
                    x: index % 11 * 64,
                    y: index / 11,
                    cells: random.next_u64(),
                    state: 1,
                })
                .unwrap()
        });
        let mut leapt = stepped.clone();
        leapt.advance_to(48, &mut |_| Ok(())).unwrap();
        (0..48).for_each(|_| stepped.step(&mut |_| Ok(())).unwrap());
        assert!(
            leapt.capture(area) == stepped.capture(area) && leapt.census() == stepped.census(),
            "{text}"
        );
    }
}
