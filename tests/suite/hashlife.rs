//! HashLife, trees and far generations.

use lifegif::{Animation, EngineChoice, Universe};
use proptest::prelude::*;

use crate::support::{Sandbox, animation, cases, rendered};

const RULES: [&str; 10] = [
    "LifeHistory history=true",
    "R1,C3,S2-3,B3,N+",
    "W30",
    "B3/S23",
    "B36/S23",
    "B2-a/S12",
    "B2/S34H",
    "B0123478/S01234678",
    "345/2/4",
    "/2/3",
];

/// A macrocell file of 2^level cells a side, with a block in every square of 8×8.
fn blocks(level: u32) -> String {
    let mut text = String::from("[M2]\n#R B3/S23\n**$**$\n");
    for level in 4..=level {
        let below = level - 3;
        text += &format!("{level} {below} {below} {below} {below}\n");
    }
    text
}

/// A macrocell file with two kinds of square at each level from 4 up. `choices` gives the quarters
/// of each as four bits, so 0 and 15 make a square that repeats one smaller square.
fn two_kinds_of_square(choices: &[[u8; 2]]) -> String {
    let mut text = String::from("[M2]\n#R B3/S23\n**$**$\n$$$...**$...**$\n");
    for (index, squares) in choices.iter().enumerate() {
        for bits in squares {
            let quarters = [0, 1, 2, 3].map(|bit| 2 * index + 1 + usize::from(bits >> bit & 1));
            let [a, b, c, d] = quarters;
            text += &format!("{} {a} {b} {c} {d}\n", index + 4);
        }
    }
    text
}

fn statistics(animation: &Animation) -> String {
    let sandbox = Sandbox::new();
    let export = animation.export().stats(sandbox.path("a.csv"));
    export.save_state(sandbox.path("a.rle")).run().unwrap();
    sandbox.text("a.csv") + &sandbox.text("a.rle")
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn every_engine_gives_the_same_cells_and_pixels(
        rule in prop::sample::select(&RULES[..]),
        size in 4..50u32,
        seed: u32,
        skip in 0..130u32,
        step in 1..40u32,
        look in prop::sample::select(&[
            "scale=1", "scale=1 trail=2", "scale=1/3", "scale=1/20", "scale=1/70", "follow=true scale=2",
        ][..]),
        (x, y) in (-150..20i64, -150..20i64),
    ) {
        let [direct, hashlife, auto] = ["direct", "hashlife", "auto"].map(|engine| {
            animation(&format!(
                "rule={rule} size={size} p=0.35 seed={seed} edges=open skip={skip} step={step} \
                 frames=3 view={x},{y},201,203 {look} engine={engine}"
            ))
        });

        let expected = (rendered(&direct), statistics(&direct));
        prop_assert!((rendered(&hashlife), statistics(&hashlife)) == expected);
        prop_assert!((rendered(&auto), statistics(&auto)) == expected);
    }
}

#[test]
fn changing_engines_on_the_way_changes_no_cell() {
    let [direct, auto] = [EngineChoice::Direct, EngineChoice::Auto].map(|engine| {
        let soup = animation("size=200 edges=open").universe().engine(engine);
        let mut simulation = soup.simulate().unwrap();
        for generations in [60_000, 1, 1, 3000] {
            simulation.advance(generations).unwrap();
        }
        simulation.to_rle()
    });

    assert!(direct == auto);
}

#[test]
fn a_gun_has_five_more_cells_for_every_period() {
    let periods = 1 << 50;
    let mut gun = Universe::named("gosper-gun").unwrap().simulate().unwrap();

    gun.advance(30 * periods).unwrap();

    assert_eq!(gun.population(), 36 + 5 * periods);
}

#[test]
fn far_generations_are_written_as_powers() {
    let sandbox = Sandbox::new();

    sandbox.ok("acorn --skip 2^40 --step 1e9 --frames 2 --stats a.csv a.gif");

    let rows = sandbox.text("a.csv");
    assert!(rows.contains("\n1099511627776,633,"), "{rows}");
    assert!(rows.contains("\n1100511627776,633,"), "{rows}");
    sandbox.ok("check a.gif");
}

#[test]
fn a_grid_with_edges_skips_the_turns_of_its_cycle() {
    // On this torus a glider is back in its place every 4 × 24 generations.
    let at = |skip: u64| {
        rendered(&animation(&format!(
            "pattern=glider size=24 edges=wrap frames=1 skip={skip}"
        )))
    };

    assert!(at(96 * (1 << 50) + 17) == at(17));
}

#[test]
fn a_tree_is_counted_and_drawn_without_being_expanded() {
    let sandbox = Sandbox::new();
    sandbox.write("blocks.mc", blocks(30));

    let info = sandbox.ok("info blocks.mc --json").json();
    sandbox.ok("blocks.mc --skip 2^20 --frames 1 --scale 1/33554432 --stats a.csv a.png");

    assert_eq!(info["population"], 1u64 << 56);
    assert_eq!(info["width"], (1u64 << 30) - 6);
    assert!(sandbox.text("a.csv").ends_with(",72057594037927936,0,0\n"));
    sandbox.refuses("blocks.mc --engine direct a.gif", &["--max-memory"]);
    sandbox.refuses("blocks.mc --frames 1 --save-state a.rle", &["2^32"]);
}

#[test]
fn a_tree_mixes_with_other_cells_as_it_would_expanded() {
    let sandbox = Sandbox::new();
    sandbox.write("blocks.mc", blocks(8));
    let start = "blocks.mc --place=-150,-150=glider --skip 400 --frames 1";

    sandbox.ok(&format!("{start} --engine hashlife --save-state tree.rle"));
    sandbox.ok(&format!("{start} --engine direct --save-state direct.rle"));

    assert_eq!(sandbox.text("tree.rle"), sandbox.text("direct.rle"));
}

#[test]
fn numbers_that_outgrow_their_types_are_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("blocks.mc", blocks(40));

    sandbox.refuses("blocks.mc a.gif", &["population"]);
    sandbox.refuses("glider --skip 2^62 a.gif", &["2^59"]);
    sandbox.refuses("block --skip 2^63 a.gif", &["2^63"]);
    sandbox.refuses("block --skip 2^64 a.gif", &["2^63"]);
    sandbox.ok("block --skip 2^63 --frames 1 a.gif");
}

#[test]
fn collecting_nodes_changes_no_cell() {
    let run = |options: &str| {
        statistics(&animation(&format!(
            "pattern=acorn skip=6000 step=100 frames=3 direction=reverse {options}"
        )))
    };

    assert_eq!(run("engine=hashlife max-memory=600k"), run("engine=direct"));
}

#[test]
fn large_pixels_have_the_same_shades_with_each_engine() {
    let [direct, hashlife] = ["direct", "hashlife"].map(|engine| {
        // The soup's edges cut pixels, which so have every density.
        rendered(&animation(&format!(
            "size=1500 p=0.5 edges=open view=-590,-450,2400,2400 scale=1/600 frames=2 engine={engine}"
        )))
    });

    assert!(direct == hashlife);
}

#[test]
fn walls_act_the_same_with_each_engine() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wall.rle",
        "x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A8$5.9F3$20.2A$19.2A$20.A!",
    );

    let [direct, hashlife] = ["direct", "hashlife"].map(|engine| {
        let run = format!("wall.rle --step 50 --frames 4 --engine {engine}");
        sandbox.ok(&format!("{run} --stats a.csv --save-state {engine}.rle"));
        sandbox.text("a.csv") + &sandbox.text(&format!("{engine}.rle"))
    });

    assert_eq!(direct, hashlife);
}

#[test]
fn a_tree_that_stands_still_is_stable_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("blocks.mc", blocks(24));

    let run = "blocks.mc --until-stable --view 0,0,8,8 --json a.gif";

    assert_eq!(sandbox.ok(run).json()["frames"], 1);
}

proptest! {
    #![proptest_config(cases(40))]

    // A block in every 8×8 is the very density at which a shade begins, so each cell counts.
    #[test]
    fn evenly_spread_cells_have_the_same_shades_with_each_engine(
        choices in prop::collection::vec(
            prop::array::uniform2(prop_oneof![Just(0), Just(15), 0..16u8]),
            8,
        ),
        side in prop_oneof![2..40u64, 500..1100u64],
        corner in -1100..0i64,
    ) {
        let universe = Universe::parse(two_kinds_of_square(&choices)).unwrap();
        let cells = (60 * side + 1).min(2100);
        let scale = format!("1/{side}");

        let [direct, hashlife] = [EngineChoice::Direct, EngineChoice::HashLife].map(|engine| {
            let animation = Animation::new(universe.clone().engine(engine))
                .frames(1)
                .view(corner, corner + 3, cells, cells);
            rendered(&animation.options([("scale", scale.as_str())]).unwrap())
        });

        prop_assert!(direct == hashlife);
    }
}
