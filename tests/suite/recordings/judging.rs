//! Arrays of states or levels in `verify`, `diff --cells`, `check --cells` and `--board`.

use super::{array, rows};
use crate::support::Sandbox;

const SIDE: usize = 8;

/// Brian's Brain on a torus, cell by cell: 1 fires, 2 rests, and two firing neighbours wake a 0.
fn brain(frames: usize) -> Vec<u8> {
    let mut cells: Vec<u8> = (0..SIDE * SIDE)
        .map(|place| (place * place / 7 % 3) as u8)
        .collect();

    for start in (0..frames - 1).map(|frame| frame * SIDE * SIDE) {
        for place in 0..SIDE * SIDE {
            let mut firing = 0;
            for y in place / SIDE + SIDE - 1..=place / SIDE + SIDE + 1 {
                for x in place % SIDE + SIDE - 1..=place % SIDE + SIDE + 1 {
                    firing += usize::from(cells[start + y % SIDE * SIDE + x % SIDE] == 1);
                }
            }
            cells.push(match cells[start + place] {
                0 => u8::from(firing == 2),
                state => (state + 1) % 3,
            });
        }
    }
    cells
}

fn brain_file(cells: &[u8]) -> Vec<u8> {
    let shape = format!("({}, {SIDE}, {SIDE})", cells.len() / SIDE / SIDE);
    array("|u1", &shape, false, cells.to_vec())
}

#[test]
fn verify_holds_states_to_a_rule_that_has_them() {
    let sandbox = Sandbox::new();
    let mut cells = brain(4);
    sandbox.write("right.npy", brain_file(&cells));
    let resting = cells[2 * 64..]
        .iter()
        .position(|&state| state == 2)
        .unwrap();
    cells[2 * 64 + resting] = 1;
    sandbox.write("wrong.npy", brain_file(&cells));

    assert_eq!(
        sandbox.ok("verify --rule /2/3 --json right.npy").json()["edges"],
        "wrap"
    );
    sandbox
        .run("verify --rule /2/3 --edges dead right.npy")
        .expect(1, &[]);
    sandbox
        .run("verify --rule /2/4 right.npy")
        .expect(1, &["in state 3 and not 0"]);
    sandbox.refuses("verify right.npy", &["--rule"]);

    let wrong = sandbox.run("verify --rule /2/3 --json --diff-image d.png wrong.npy");
    let report = wrong.expect(1, &["should be in state 2 and not 1"]).json();
    assert_eq!(report["frame"], 2);
    assert_eq!(
        report["cell"],
        serde_json::json!([resting % SIDE, resting / SIDE])
    );
}

#[test]
fn a_board_of_states_runs_on_and_is_stored_in_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox.write("start.npy", array("|u1", "(8, 8)", false, brain(1)));
    sandbox.write("theirs.npy", brain_file(&brain(5)));

    sandbox.ok("start.npy --rule /2/3 --frames 5 ours.npy a.gif");

    assert!(sandbox.read("ours.npy").ends_with(&brain(5)));
    sandbox.ok("check a.gif");
    sandbox.ok("verify --rule /2/3 --board start.npy theirs.npy");
    sandbox.ok("check --cells --board start.npy --rule /2/3 --frames 5 theirs.npy");
    sandbox
        .run("check --cells --board start.npy --rule /2/4 --frames 5 theirs.npy")
        .expect(1, &["expected 3, got 0"]);
    sandbox.refuses("start.npy a.gif", &["--rule"]);

    // A number that is no state still means alive.
    sandbox.write("bright.npy", array("|u1", "(1, 2)", false, [0, 255]));
    for rule in ["/2/3", "/2/256"] {
        sandbox.ok(&format!("bright.npy --rule {rule} --frames 1 read.npy"));
        assert!(sandbox.read("read.npy").ends_with(&[0, 1]));
    }
}

#[test]
fn arrays_of_any_values_are_compared_exactly() {
    let sandbox = Sandbox::new();
    let first: &[f64] = &[0.5, -2.0, 7.0];
    sandbox.write("a.npy", rows(&[first, &[0.25, 1.0, f64::NAN]]));
    sandbox.write("paused.npy", rows(&[first, first, &[0.25, 1.0, f64::NAN]]));
    sandbox.write("near.npy", rows(&[first, &[0.25, 1.0 + 1e-12, f64::NAN]]));
    sandbox.write("short.npy", rows(&[first]));
    sandbox.write("narrow.npy", rows(&[&[0.5, 2.0]]));

    sandbox.ok("diff --cells a.npy paused.npy");
    sandbox
        .run("diff --cells a.npy near.npy --diff-image d.png")
        .expect(1, &["frame 1", "(1, 0)", "got 1.000000000001"]);
    sandbox
        .run("diff --cells a.npy short.npy")
        .expect(1, &["expected 2 frames, got 1"]);
    sandbox
        .run("diff --cells a.npy narrow.npy")
        .expect(1, &["expected 3x1 cells, got 2x1"]);

    sandbox.write(
        "heat.npy",
        rows(&[first, &[1.0, 1.0, 1.0], &[0.1, 0.2, 0.3]]),
    );
    sandbox.write("every-other.npy", rows(&[first, &[0.1, 0.2, 0.3]]));
    sandbox.write("almost.npy", rows(&[first, &[0.1, 0.2, 0.3001]]));
    sandbox.ok("check --cells --replay heat.npy --step 2 every-other.npy");
    sandbox
        .run("check --cells --replay heat.npy --step 2 almost.npy")
        .expect(1, &["got 0.3001"]);
}
