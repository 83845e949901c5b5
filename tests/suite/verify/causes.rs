//! The likely cause of a failure.

use lifegif::{Cause, Edges, Verification, Verifier};

use super::programs::{Grid, Outside, Program, RIGHT, as_gif, glider, soup};
use crate::support::Sandbox;

/// Asserts the cause on several soups, as grids and as a picture. Returns the last result.
#[track_caller]
fn assert_cause(
    verifier: &Verifier,
    make: impl Fn(Grid) -> Vec<Grid>,
    cause: Cause,
    words: &str,
) -> Verification {
    let sandbox = Sandbox::new();
    let mut results = Vec::new();

    for seed in 0..4 {
        let grids = make(soup(24, 17, seed));
        sandbox.write("life.gif", as_gif(&grids, |_| 100));
        results.push(verifier.verify(sandbox.path("life.gif")).unwrap());
        results.push(verifier.verify_grids(grids).unwrap());
    }

    for result in &results {
        assert_eq!(result.cause(), Some(cause), "{result}");
        assert!(result.to_string().contains(words), "{result}");
    }
    results.pop().unwrap()
}

#[track_caller]
fn assert_program_has(program: Program, cause: Cause, words: &str) -> Verification {
    assert_cause(
        &Verifier::default(),
        |start| program.run(start, 8),
        cause,
        words,
    )
}

#[test]
fn updating_in_place() {
    for outside in [Outside::Wraps, Outside::IsDead] {
        let by_rows = Program {
            updates_in_place: true,
            outside,
            ..RIGHT
        };
        let _ = assert_program_has(by_rows, Cause::InPlace, "row by row");

        let by_columns = Program {
            goes_by_columns: true,
            ..by_rows
        };
        let _ = assert_program_has(by_columns, Cause::InPlace, "column by column");
    }
}

#[test]
fn another_rule() {
    let counting_itself = Program {
        counts_itself: true,
        ..RIGHT
    };
    assert_eq!(
        assert_program_has(counting_itself, Cause::Rule, "its own neighbour").rule(),
        "B3/S12"
    );

    let highlife = Program {
        birth: &[3, 6],
        outside: Outside::IsDead,
        ..RIGHT
    };
    let result = assert_program_has(highlife, Cause::Rule, "--rule B36/S23");
    assert_eq!(result.rule(), "B36/S23");
    assert_eq!(result.edges(), Some(Edges::Dead));

    let crowded = Program {
        survival: &[2, 3, 4],
        ..RIGHT
    };
    assert_eq!(
        assert_program_has(crowded, Cause::Rule, "B3/S234").rule(),
        "B3/S234"
    );
}

#[test]
fn wrong_edges() {
    let _ = assert_program_has(
        Program {
            outside: Outside::WrapsBelowZero,
            ..RIGHT
        },
        Cause::Edges,
        "index -1",
    );
    let _ = assert_program_has(
        Program {
            skips_border: true,
            ..RIGHT
        },
        Cause::Edges,
        "never updated",
    );

    let held_to_dead_edges = Verifier::default().edges(Edges::Dead);
    let result = assert_cause(
        &held_to_dead_edges,
        |start| RIGHT.run(start, 8),
        Cause::Edges,
        "wrap around",
    );
    assert_eq!(result.edges(), Some(Edges::Wrap));
}

#[test]
fn skipped_generations() {
    let every_third = |start: Grid| {
        RIGHT
            .run(start, 13)
            .into_iter()
            .step_by(3)
            .collect::<Vec<_>>()
    };
    let _ = assert_cause(&Verifier::default(), every_third, Cause::Step, "--step 3");
    Verifier::default()
        .step(3)
        .verify_grids(every_third(soup(24, 17, 0)))
        .unwrap()
        .assert_ok();

    let one_dropped = |start: Grid| {
        let mut grids = RIGHT.run(start, 8);
        grids.remove(4);
        grids
    };
    assert_eq!(
        assert_cause(
            &Verifier::default(),
            one_dropped,
            Cause::Step,
            "some frames"
        )
        .frame(),
        Some(4)
    );
}

#[test]
fn frames_that_no_one_mistake_explains_get_no_cause() {
    let unrelated: Vec<Grid> = (0..4).map(|seed| soup(20, 20, seed)).collect();

    let result = Verifier::default().verify_grids(unrelated).unwrap();

    assert_eq!(result.frame(), Some(1));
    assert_eq!(result.cause(), None);
}

#[test]
fn a_board_that_is_never_filled_in() {
    let wipes_out = Program {
        birth: &[],
        survival: &[],
        ..RIGHT
    };

    let result = Verifier::default()
        .verify_grids(wipes_out.run(soup(24, 17, 0), 3))
        .unwrap();

    assert_eq!(result.cause(), Some(Cause::Rule));
    assert!(result.to_string().contains("every cell dies"), "{result}");
}

#[test]
fn live_and_dead_swapped() {
    let mut grids = RIGHT.run(soup(24, 17, 0), 8);
    for cell in grids.iter_mut().flatten().flatten() {
        *cell = !*cell;
    }

    let result = Verifier::default().verify_grids(grids).unwrap();

    assert_eq!(result.cause(), Some(Cause::Rule));
    assert!(result.to_string().contains("--live 0"), "{result}");
}

#[test]
fn frames_dropped_from_a_cropped_view() {
    let cropped =
        |grid: &Grid| -> Grid { grid[8..32].iter().map(|row| row[8..40].into()).collect() };

    for seed in 0..4 {
        let grids = RIGHT.run(soup(48, 40, seed), 30);
        let kept = (0..10).map(|frame| cropped(&grids[frame * 8 / 3]));

        let result = Verifier::default().verify_grids(kept).unwrap();

        assert_eq!(result.cause(), Some(Cause::Step), "{result}");
        assert_eq!(result.edges(), Some(Edges::Open));
        assert!(result.to_string().contains("--edges open"), "{result}");
    }
}

#[test]
fn no_cause_is_named_if_two_fit() {
    // Three cells in a diagonal die in two generations, so a wipeout looks like a skipped frame.
    let empty = vec![vec![false; 9]; 9];
    let mut diagonal = empty.clone();
    for place in [3, 4, 5] {
        diagonal[place][place] = true;
    }
    // A second diagonal, since one wrong cell is no evidence of a rule.
    let twice = |grid: &Grid| [grid.clone(), grid.clone()].concat();

    let result = Verifier::default()
        .verify_grids([twice(&diagonal), twice(&empty)])
        .unwrap();

    assert_eq!(result.cause(), None);
    for words in ["too little to tell", "2 generations apart", "in place"] {
        assert!(result.to_string().contains(words), "{result}");
    }
}

#[test]
fn a_glider_that_vanishes_shows_no_rule() {
    let grids = [glider(9, 9, 3, 3), vec![vec![false; 9]; 9]];

    let result = Verifier::default().verify_grids(grids).unwrap();

    assert_eq!(result.cause(), None);
    assert!(result.to_string().contains("it may be that"), "{result}");
}
