//! Reading what a program prints, so that one that is right is never blamed.

use lifegif::{Answer, Cause, Verifier};

use super::step_functions::{
    Grid, dead_edges, each_cell, offset_twice, or_dead, size_of, verified, wrapped_edges,
};

fn printed(board: &Grid, live: &str, dead: &str, between: &str) -> Vec<String> {
    let symbol = |&cell: &u8| if cell == 1 { live } else { dead };
    let row = |row: &Vec<u8>| row.iter().map(symbol).collect::<Vec<_>>().join(between);
    board.iter().map(row).collect()
}

#[test]
fn no_way_of_printing_gets_a_right_program_blamed() {
    let symbols = [
        ("1", "0"),
        ("#", "."),
        ("#", " "),
        ("*", "-"),
        ("O", "_"),
        ("██", "  "),
        ("True", "False"),
    ];
    let finishes: [fn(Vec<String>) -> String; 4] = [
        |rows| rows.join("\n") + "\n",
        |rows| format!("Generation 1:\r\n{}\r\n\r\n", rows.join("\r\n")),
        |rows| {
            rows.iter()
                .map(|row| row.trim_end().to_owned() + "\n")
                .collect()
        },
        |rows| rows.iter().map(|row| format!("|{row}|\n")).collect(),
    ];

    for (live, dead) in symbols {
        let separators: &[&str] = match live {
            "True" => &[" ", ","],
            "██" => &[""],
            _ => &["", " "],
        };
        for between in separators {
            for (index, finish) in finishes.iter().enumerate() {
                let print =
                    |next: Grid| Answer::Output(finish(printed(&next, live, dead, between)).into());
                let style = format!("{live:?} {dead:?} {between:?} {index}");

                for step in [dead_edges, wrapped_edges] {
                    let verification = verified(&[], |board| print(step(board)));
                    assert!(verification.is_ok(), "{style}: {verification}");
                }
                let wrong = verified(&[], |board| print(offset_twice(board)));
                assert_eq!(wrong.cause(), Some(Cause::Neighbours), "{style}: {wrong}");
            }
        }
    }
}

#[test]
fn colours_are_read_rightly_on_a_crowded_board() {
    for step in [dead_edges, wrapped_edges] {
        let verification = verified(&[("size", "4")], |board| {
            let rows = printed(&step(board), "\x1b[47m  ", "\x1b[40m  ", "");
            Answer::Output((rows.join("\x1b[0m\n") + "\x1b[0m\n").into())
        });

        verification.assert_ok();
    }
}

#[test]
fn a_terminals_ways_of_drawing_are_read_on_nearly_empty_boards() {
    let half_blocks = |board: Grid| {
        let glyph = |x: i64, y: i64| {
            [' ', '▀', '▄', '█'][usize::from(or_dead(&board, x, y) + 2 * or_dead(&board, x, y + 1))]
        };
        let (width, height) = size_of(&board);
        let line = |y: i64| (0..width).map(|x| glyph(x, y)).collect();
        (0..height).step_by(2).map(line).collect()
    };
    let styles: [fn(Grid) -> Vec<String>; 4] = [
        |board| printed(&board, "\x1b[7m  \x1b[m", "  ", ""),
        |board| printed(&board, "\x1b[32m#\x1b[m", " ", ""),
        |board| printed(&board, "🟩", "  ", ""),
        half_blocks,
    ];

    for (index, style) in styles.iter().enumerate() {
        for step in [dead_edges, wrapped_edges] {
            let verification = verified(&[], |board| {
                Answer::Output((style(step(board)).join("\n") + "\n").into())
            });
            assert!(verification.is_ok(), "{index}: {verification}");
        }
    }
}

#[test]
fn rows_that_cannot_be_read_are_no_failure() {
    let with_ages = |board: &[Vec<u8>]| {
        let next = dead_edges(board);
        let ages = each_cell(board, |x, y| {
            or_dead(&next, x, y) * (1 + or_dead(board, x, y))
        });
        Answer::Output(format!("{ages:?}").replace("], ", "],\n").into())
    };

    let error = Verifier::default().verify_step(with_ages).unwrap_err();

    assert!(error.to_string().contains("--live"), "{error}");
}

#[test]
fn of_two_boards_neither_is_taken_for_the_answer() {
    let both = |board: &[Vec<u8>]| {
        let boards = [dead_edges(board), board.to_vec()]
            .map(|board| printed(&board, "1", "0", "").join("\n"));
        Answer::Output(boards.join("\n\n").into())
    };

    let error = Verifier::default()
        .size(20, 20)
        .verify_step(both)
        .unwrap_err();

    assert!(error.to_string().contains("the next board only"), "{error}");
}

#[test]
fn symbols_that_may_be_the_wrong_way_round_are_no_failure() {
    let step = |board: &[Vec<u8>]| {
        Answer::Output(
            printed(&dead_edges(board), "⬜", "⬛", "")
                .join("\n")
                .into(),
        )
    };

    let error = Verifier::default().verify_step(step).unwrap_err();

    assert!(error.to_string().contains("--live"), "{error}");
    verified(&[("live", "⬜")], step).assert_ok();
}
