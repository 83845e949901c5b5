//! Long runs of a [`World`]. The engines' single steps are tested beside the engines.

use super::engine::{self, Occupancy};
use super::{Rect, Rule, RuleSpec, Word, World};
use crate::limits::DEFAULT_MAX_MEMORY;

fn add_live_cells(world: &mut World, x: i64, y: i64, cells: u64) {
    let state = 1;
    world.add(Word { x, y, cells, state }).unwrap();
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    // Room for a few dozen tiles, where the glider crosses hundreds.
    let max_memory = 32 << 10;
    let mut world = World::open(Rule::life(), max_memory);
    add_live_cells(&mut world, 0, 0, 0b010);
    add_live_cells(&mut world, 0, 1, 0b100);
    add_live_cells(&mut world, 0, 2, 0b111);

    world.advance_to(40_000, &mut |_| Ok(())).unwrap();

    let expected = Occupancy {
        population: 5,
        bounds: Some(Rect::new(10_000, 10_000, 3, 3)),
    };
    assert_eq!(world.occupancy(), expected);
}

/// A grid full of random cells, at an odd generation so that the parity of steps is tested too.
fn random_grid(rule: &str, area: Rect, random: &mut rand_mt::Mt64) -> World {
    let spec: RuleSpec = rule.parse().unwrap();
    let topology = spec.topology.unwrap();
    let mut world = World::bounded(spec.rule, topology, area, DEFAULT_MAX_MEMORY).unwrap();

    for y in area.top..area.bottom {
        for x in (area.left..area.right).step_by(64) {
            add_live_cells(&mut world, x, y, random.next_u64());
        }
    }
    world.starting_at(1)
}

/// Whether this grid's engine goes more than one generation at a time.
fn takes_leaps(rule: &str, area: Rect) -> bool {
    let spec: RuleSpec = rule.parse().unwrap();
    let topology = spec.topology.unwrap();
    let level = crate::simd::level();
    let mut engine =
        engine::bounded(&spec.rule, topology, area, DEFAULT_MAX_MEMORY, level).unwrap();

    let advance = engine.advance(0, 48).unwrap();
    advance.generations > 1
}

#[test]
fn leaps_end_where_single_steps_do() {
    const GENERATIONS: u64 = 48;
    let area = Rect::new(0, 0, 700, 18_501);
    let mut random = rand_mt::Mt64::new(5);

    for rule in [
        "life:T700,18501",
        "life:P700,18501",
        "B017/S1:P700,18501",
        "345/2/4:T700,18501",
    ] {
        assert!(takes_leaps(rule, area), "{rule}");

        let mut stepped = random_grid(rule, area, &mut random);
        let mut leapt = stepped.clone();

        for _ in 0..GENERATIONS {
            stepped.step(&mut |_| Ok(())).unwrap();
        }
        leapt.advance_to(GENERATIONS, &mut |_| Ok(())).unwrap();

        assert!(leapt.capture(area) == stepped.capture(area), "{rule}");
        assert_eq!(leapt.census(), stepped.census(), "{rule}");
    }
}
