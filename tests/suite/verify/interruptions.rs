//! Recordings of a right program that was restarted, drawn in, or caught while it redrew.

use lifegif::{Cause, Verification, Verifier};

use super::programs::{Grid, RIGHT, as_gif, glider, soup};
use crate::support::Sandbox;

fn verify(grids: &[Grid]) -> Verification {
    Verifier::default().verify_grids(grids).unwrap()
}

/// Asserts that the recording gets the blame, from several soups, as grids and as a picture.
#[track_caller]
fn assert_excused(record: impl Fn(Vec<Grid>) -> Vec<Grid>, phrases: &[&str]) {
    let sandbox = Sandbox::new();

    for seed in 0..4 {
        let grids = record(RIGHT.run(soup(24, 17, seed), 12));
        assert_eq!(verify(&grids).cause(), Some(Cause::Recording), "{seed}");

        sandbox.write("life.gif", as_gif(&grids, |_| 100));
        let ran = sandbox.run("verify --json life.gif").expect(1, phrases);
        assert_eq!(ran.json()["cause"], "recording");
        assert!(!ran.stderr.contains("should"), "{}", ran.stderr);
    }
}

#[test]
fn a_restart() {
    let another = RIGHT.run(soup(24, 17, 99), 5);
    let empty = vec![vec![vec![false; 24]; 17]];

    assert_excused(
        |run| [run, another.clone()].concat(),
        &["a restart (frame 12)", "15 of 16 steps are exact"],
    );
    assert_excused(|run| [run.clone(), run].concat(), &["a restart"]);
    assert_excused(
        |run| [run, empty.clone(), another.clone()].concat(),
        &["a restart (frame 12)"],
    );
}

/// The board after each click along a row.
fn clicks(mut grid: Grid, count: usize) -> Vec<Grid> {
    let mut grids = Vec::new();
    for x in 5..5 + count {
        grid[8][x] ^= true;
        grids.push(grid.clone());
    }
    grids
}

#[test]
fn drawing_before_the_run_or_in_a_pause() {
    let draw_and_run = |grid: Grid| {
        let mut grids = clicks(grid, 10);
        let drawn = grids.pop().unwrap();
        [grids, RIGHT.run(drawn, 6)].concat()
    };

    assert_excused(
        |_| draw_and_run(vec![vec![false; 24]; 17]),
        &["drawn by hand (frame 1)", "5 of 14 steps are exact"],
    );
    assert_excused(
        |run| [run.clone(), draw_and_run(run[11].clone())].concat(),
        &["drawn by hand (frame 12)"],
    );
}

#[test]
fn a_half_drawn_frame_beside_the_whole_one_or_in_its_place() {
    let blank = vec![vec![false; 24]; 17];
    let half = |new: &Grid, old: &Grid| [&new[..8], &old[8..]].concat();
    let phrases = ["half drawn (frame 6)"];

    assert_excused(
        |run| [&run[..6], &[half(&run[6], &run[5])], &run[6..]].concat(),
        &phrases,
    );
    assert_excused(
        |run| [&run[..6], &[half(&run[6], &blank)], &run[7..]].concat(),
        &phrases,
    );
}

#[test]
fn one_wrong_cell_of_a_glider_is_a_plain_failure() {
    for frame in 1..9 {
        for (x, y) in (3..9).flat_map(|x| (3..9).map(move |y| (x, y))) {
            let mut grids = RIGHT.run(glider(14, 14, 4, 4), 10);
            grids[frame][y][x] ^= true;

            let result = verify(&grids);

            assert_eq!(result.frame(), Some(frame as u64));
            assert_eq!(result.cause(), None, "{result}");
        }
    }
}

#[test]
fn a_program_that_steps_only_some_rows_is_not_excused() {
    let starts = (0..6).map(|x| glider(20, 20, x, 2));

    for start in starts.chain((0..6).map(|seed| soup(20, 20, seed))) {
        for clears_the_rest in [false, true] {
            let mut grids = vec![start.clone()];
            for frame in 0..60 {
                let mut next = RIGHT.run(grids[frame].clone(), 2).remove(1);
                next[12..].clone_from_slice(&grids[frame][12..]);
                if clears_the_rest {
                    next[12..].fill(vec![false; 20]);
                }
                grids.push(next);
            }

            let result = verify(&grids);

            assert!(!result.is_ok());
            assert_ne!(result.cause(), Some(Cause::Recording), "{result}");
        }
    }
}

#[test]
fn a_failure_says_how_many_steps_were_exact() {
    let mut grids = RIGHT.run(soup(24, 17, 0), 10);
    let frozen = [&grids[..], &grids[9..]].concat();
    grids[9][5][5] ^= true;

    assert!(
        verify(&grids)
            .to_string()
            .contains("8 of 9 steps are exact")
    );
    assert!(
        verify(&frozen)
            .to_string()
            .contains("9 of 10 steps are exact")
    );
}
