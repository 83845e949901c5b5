//! The boards that `Verifier::verify_step` chooses, and what it finds with them.

use std::collections::HashSet;

use lifegif::{Answer, Cause, Edges, Verifier};

use super::step_functions::{
    AROUND, Grid, Step, dead_edges, each_cell, flat_array, in_place_backwards, life_by,
    offset_twice, or_dead, reads_past_the_edge, size_of, stride_is_height, survives_with_eight,
    verified, wrapped, wrapped_edges,
};

/// Each with its cause, and words of its message.
const MISTAKES: [(Step, Option<Cause>, &str); 18] = [
    (
        in_place_backwards,
        Some(Cause::InPlace),
        "below and to the right",
    ),
    (survives_with_eight, Some(Cause::Rule), "B3/S238"),
    (|board| board.to_vec(), Some(Cause::Rule), "nothing changes"),
    (
        offset_twice,
        Some(Cause::Neighbours),
        "(2, 2) counts (1, 3) twice, and never (3, 1)",
    ),
    (
        |board| {
            life_by(board, |x, y, dx, dy| {
                u8::from(dx != dy) * wrapped(board, x + dx, y + dy)
            })
        },
        Some(Cause::Neighbours),
        "(2, 2) never counts (1, 1) and (3, 3)",
    ),
    (
        |board| {
            let right = wrapped_edges(board);
            each_cell(board, |x, y| wrapped(&right, x + 1, y))
        },
        Some(Cause::Neighbours),
        "(2, 2) takes (3, 2) for itself",
    ),
    (
        |board| {
            life_by(board, |x, y, dx, dy| {
                u8::from(dx < 1 && dy < 1) * or_dead(board, x + dx, y + dy)
            })
        },
        Some(Cause::Neighbours),
        "(2, 2) never counts (3, 1), (3, 2), (1, 3), (2, 3) and (3, 3)",
    ),
    (
        |board| {
            life_by(board, |x, y, dx, dy| {
                or_dead(board, (x + dx).abs(), (y + dy).abs())
            })
        },
        Some(Cause::Edges),
        "twice",
    ),
    (
        |board| {
            let right = dead_edges(board);
            each_cell(board, |x, y| {
                u8::from(board[..=y as usize].concat().contains(&1)) * or_dead(&right, x, y)
            })
        },
        None,
        "a box around the live cells",
    ),
    (flat_array, Some(Cause::Edges), "also counts"),
    (
        |board| {
            life_by(board, |x, y, dx, dy| {
                u8::from(x + dx != 0) * or_dead(board, x + dx, y + dy)
            })
        },
        Some(Cause::Neighbours),
        "never counts (0, ",
    ),
    (
        |board| {
            let right = dead_edges(board);
            each_cell(board, |x, y| or_dead(&right[..right.len() - 1], x, y))
        },
        Some(Cause::Edges),
        "the last row always stay dead",
    ),
    (
        |board| vec![dead_edges(board).pop().unwrap(); board.len()],
        Some(Cause::SharedRows),
        "all rows",
    ),
    (
        |board| dead_edges(&dead_edges(board)),
        Some(Cause::Step),
        "--step 2",
    ),
    (
        stride_is_height,
        Some(Cause::Shape),
        "width and height are swapped",
    ),
    (
        |board| {
            let right = dead_edges(board);
            each_cell(board, |x, y| u8::from(x < 64) * or_dead(&right, x, y))
        },
        Some(Cause::Shape),
        "a side of 65 cells",
    ),
    (
        |board| dead_edges(board)[1..].to_vec(),
        Some(Cause::Shape),
        "with one of 3x2",
    ),
    (
        reads_past_the_edge,
        Some(Cause::Crash),
        "it panics: index out of bounds",
    ),
];

fn grid_of(rows: Vec<String>) -> Grid {
    let cells = |row: &String| row.bytes().map(|digit| digit - b'0').collect();
    rows.iter().map(cells).collect()
}

fn is_right_on(step: Step, board: &[Vec<u8>]) -> bool {
    let answer = std::panic::catch_unwind(|| step(board));
    answer.is_ok_and(|answer| answer == dead_edges(board) || answer == wrapped_edges(board))
}

#[test]
fn a_right_step_passes_in_twenty_runs_that_hold_every_neighbourhood() {
    for (step, edges) in [
        (dead_edges as Step, Edges::Dead),
        (wrapped_edges, Edges::Wrap),
    ] {
        let mut boards = Vec::new();
        let verification = verified(&[], |board| {
            boards.push(board.to_vec());
            step(board)
        });

        verification.assert_ok();
        assert_eq!(verification.edges(), Some(edges));
        assert_eq!(verification.runs(), Some(boards.len() as u64));
        assert!(boards.len() <= 20);

        let mut neighbourhoods = HashSet::new();
        for rows in boards.iter().flat_map(|board| board.windows(3)) {
            for x in 0..rows[0].len() - 2 {
                neighbourhoods.insert([0, 1, 2].map(|y| &rows[y][x..x + 3]));
            }
        }
        assert_eq!(neighbourhoods.len(), 512);
    }
}

#[test]
fn one_wrong_neighbour_of_one_corner_or_edge_is_found() {
    let places = [0, 1, 2]
        .into_iter()
        .flat_map(|row| [0, 1, 2].map(|column| (column, row)));

    for (column, row) in places {
        for offset in AROUND {
            // One drops a neighbour that wraps, and the other wraps one across a dead edge.
            let dropping = |board: &[Vec<u8>]| {
                life_by(board, |x, y, dx, dy| {
                    let is_hit = place_of(board, x, y) == (column, row) && (dx, dy) == offset;
                    u8::from(!is_hit) * wrapped(board, x + dx, y + dy)
                })
            };
            let leaking = |board: &[Vec<u8>]| {
                life_by(board, |x, y, dx, dy| {
                    let is_hit = place_of(board, x, y) == (column, row) && (dx, dy) == offset;
                    let read = if is_hit { wrapped } else { or_dead };
                    read(board, x + dx, y + dy)
                })
            };

            let cause = if (column, row) == (1, 1) {
                Cause::Neighbours
            } else {
                Cause::Edges
            };
            assert_eq!(
                verified(&[], dropping).cause(),
                Some(cause),
                "{column} {row} {offset:?}"
            );

            let is_outside = |place: i64, step: i64| !(0..3).contains(&(place + step));
            if is_outside(column, offset.0) || is_outside(row, offset.1) {
                assert_eq!(
                    verified(&[], leaking).cause(),
                    Some(cause),
                    "{column} {row} {offset:?}"
                );
            }
        }
    }
}

/// For the column and the row: 0 if it is the first, 2 if the last, and otherwise 1.
fn place_of(board: &[Vec<u8>], x: i64, y: i64) -> (i64, i64) {
    let (width, height) = size_of(board);
    let place = |at: i64, length: i64| i64::from(at > 0) + i64::from(at == length - 1);
    (place(x, width), place(y, height))
}

#[test]
fn each_mistake_gets_its_cause_and_a_board_with_no_cell_to_spare() {
    for (step, cause, words) in MISTAKES {
        let verification = verified(&[], step);
        let message = verification.to_string();

        assert_eq!(verification.cause(), cause, "{message}");
        assert!(message.contains(words), "no {words:?} in {message}");
        assert!(verification.runs().unwrap() <= 400);

        let board = grid_of(verification.board().unwrap());
        let (width, height) = size_of(&board);
        assert!((3..=8).contains(&width.min(height)), "{message}");
        assert!(!is_right_on(step, &board), "{message}");

        for (x, y) in (0..width * height).map(|index| (index % width, index / width)) {
            let fewer = each_cell(&board, |i, j| {
                u8::from((i, j) != (x, y)) * or_dead(&board, i, j)
            });
            assert!(fewer == board || is_right_on(step, &fewer), "{message}");
        }
    }
}

#[test]
fn the_message_shows_the_three_boards_and_marks_the_cell() {
    let verification = verified(&[], offset_twice);

    let boards = "
     before        expected      actual
     0 1 2 3 4     0 1 2 3 4     0 1 2 3 4
  0  . . . . .     . . . . .     . . . . .
  1  . . . . .     . . . . .     . . . . .
  2  . .[.]# .     . .[.]. .     . .[#]. .
  3  . # . . .     . . . . .     . . . . .
  4  . . . . .     . . . . .     . . . . .
";
    assert!(verification.to_string().contains(boards), "{verification}");
    assert_eq!(verification.cell(), Some((2, 2)));

    let board = grid_of(verification.board().unwrap());
    assert_eq!(
        grid_of(verification.expected().unwrap()),
        dead_edges(&board)
    );
    assert_eq!(
        grid_of(verification.actual().unwrap()),
        offset_twice(&board)
    );
    assert!(verification.diff_image().unwrap().is_some());
}

#[test]
fn a_size_is_the_only_one_that_is_tried() {
    for (size, width, height) in [
        ("3", 3, 3),
        ("7x4", 7, 4),
        ("10", 10, 10),
        ("100x40", 100, 40),
    ] {
        let sized = |step: Step| {
            verified(&[("size", size)], move |board| {
                assert_eq!(size_of(board), (width, height));
                step(board)
            })
        };

        sized(wrapped_edges).assert_ok();
        assert_eq!(sized(survives_with_eight).cause(), Some(Cause::Rule));

        let verification = sized(offset_twice);
        assert_eq!(
            verification.cause(),
            Some(Cause::Neighbours),
            "{verification}"
        );
        assert!(verification.runs().unwrap() <= 400);
    }
}

#[test]
fn the_rule_the_edges_and_the_step_are_those_that_are_asked_for() {
    let twice = |board: &[Vec<u8>]| wrapped_edges(&wrapped_edges(board));

    verified(&[("rule", "B3/S238")], survives_with_eight).assert_ok();
    verified(&[("step", "2")], twice).assert_ok();
    verified(&[("edges", "open")], flat_array).assert_ok();

    assert_eq!(
        verified(&[("rule", "highlife")], dead_edges).rule(),
        "B3/S23"
    );
    assert_eq!(
        verified(&[("step", "2")], wrapped_edges).cause(),
        Some(Cause::Step)
    );
    assert_eq!(
        verified(&[("edges", "dead")], wrapped_edges).cause(),
        Some(Cause::Edges)
    );

    for (name, value) in [
        ("seed", "1"),
        ("size", "2x9"),
        ("size", "5000"),
        ("rule", "B2/S/C3"),
    ] {
        let verifier = Verifier::default().options([(name, value)]).unwrap();
        assert!(verifier.verify_step(dead_edges).is_err(), "{name}");
    }
}

#[test]
fn a_step_that_answers_otherwise_the_second_time_is_told_so() {
    let mut calls = 0;
    let verification = verified(&[], |board| {
        calls += 1;
        let mut next = dead_edges(board);
        next[1][calls % board[0].len()] ^= 1;
        next
    });

    assert_eq!(verification.cause(), None);
    assert!(
        verification.to_string().contains("another answer"),
        "{verification}"
    );
}

#[test]
fn the_third_hang_ends_the_search() {
    let verification = verified(&[], |_| Answer::Hang("too slow".into()));

    assert_eq!(verification.cause(), Some(Cause::Crash));
    assert_eq!(verification.runs(), Some(3));
}

#[test]
fn with_open_edges_every_shape_has_cells_to_judge() {
    let for_squares = |board: &[Vec<u8>]| {
        let later = (0..7).fold(board.to_vec(), |board, _| dead_edges(&board));
        each_cell(board, |x, y| {
            u8::from(board.len() == board[0].len()) * or_dead(&later, x, y)
        })
    };

    let verification = verified(&[("edges", "open"), ("step", "7")], for_squares);

    assert_eq!(verification.cause(), Some(Cause::Shape), "{verification}");
}
