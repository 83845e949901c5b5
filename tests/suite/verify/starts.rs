//! Holding the first frame to a seed, a board or a pattern.

use lifegif::{Universe, Verifier};
use serde_json::json;

use super::programs::{Grid, RIGHT, as_log, as_rows, glider, soup};
use crate::support::Sandbox;

fn transposed(grid: &Grid) -> Grid {
    (0..grid[0].len())
        .map(|x| grid.iter().map(|row| row[x]).collect())
        .collect()
}

#[test]
fn a_seed_gives_the_first_frame() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(15, 10, 7), 6);
    sandbox.write("life.txt", as_log(&grids));
    sandbox.write("late.txt", as_log(&grids[1..]));

    sandbox.ok("verify --seed 7 --p 0.33 life.txt");
    sandbox.ok("verify --seed 7 --p 0.33 --skip 1 late.txt");

    let late = sandbox
        .run("verify --json --seed 7 --p 0.33 late.txt")
        .expect(1, &["frame 0: cell", "--skip 1"]);
    assert_eq!(late.json()["cause"], "start");
    sandbox
        .run("verify --seed 7 --p 0.33 --skip 3 late.txt")
        .expect(1, &["is generation 1 of the start"]);

    let other = sandbox
        .run("verify --json --seed 8 --p 0.33 life.txt")
        .expect(1, &["frame 0: cell"]);
    assert_eq!(other.json()["cause"], json!(null));
}

#[test]
fn a_turned_or_mirrored_board_is_said_to_be() {
    let sandbox = Sandbox::new();
    let start = soup(15, 10, 7);
    sandbox.write("start.txt", as_rows(&start));

    let upside_down: Grid = start.iter().rev().cloned().collect();
    let clockwise = transposed(&upside_down);
    let firsts = [
        (transposed(&start), "rows and columns"),
        (upside_down, "top to bottom"),
        (clockwise, "a quarter clockwise"),
    ];

    for (first, words) in firsts {
        sandbox.write("life.txt", as_log(&RIGHT.run(first, 3)));
        let ran = sandbox
            .run("verify --json --board start.txt life.txt")
            .expect(1, &["frame 0", words]);
        assert_eq!(ran.json()["cause"], "start");
    }

    sandbox.write("life.txt", as_log(&RIGHT.run(start, 3)));
    sandbox.ok("verify --board start.txt life.txt");
}

#[test]
fn a_pattern_may_be_anywhere_on_the_board() {
    let grids = RIGHT.run(glider(20, 12, 1, 7), 3);
    let held_to = |name: &str| {
        let verifier = Verifier::default().start(Universe::named(name).unwrap(), 0);
        verifier.verify_grids(&grids).unwrap()
    };

    held_to("glider").assert_ok();
    assert_eq!(held_to("r-pentomino").frame(), Some(0));
}
