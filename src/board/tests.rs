//! The readers of many boards.

use super::{Board, NpyHeader, NpyReader, Numbering, read_log};
use crate::error::Result;

/// A blinker's two phases and then nothing, with `/` after each row.
const FRAMES: [&str; 3] = ["0000/1110/0000/", "0100/0100/0100/", "0000/0000/0000/"];

fn describe(board: &Board) -> String {
    let mut text = String::new();
    for y in 0..board.height() {
        text.extend(board.row(y).iter().map(|&cell| char::from(b'0' + cell)));
        text.push('/');
    }
    text
}

fn frames_in(log: impl AsRef<[u8]>) -> Result<Vec<String>> {
    let mut frames = Vec::new();
    read_log(log.as_ref(), "log", None, &mut |board| {
        frames.push(describe(&board));
        Ok(())
    })?;
    Ok(frames)
}

/// The frames as a program prints them. `N` in the heading is the generation.
fn print(heading: &str, dead: &str, alive: &str, row: &str) -> String {
    let mut log = String::new();
    for (number, frame) in FRAMES.iter().enumerate() {
        log += &heading.replace('N', &number.to_string());
        for cells in frame.split_terminator('/') {
            let cells: String = cells
                .chars()
                .map(|c| if c == '1' { alive } else { dead })
                .collect();
            log += &row.replace('R', &cells);
        }
    }
    log
}

#[test]
fn boards_are_told_apart_however_they_are_printed() {
    let headings = [
        "\n",
        "Generation N\n",
        "\nGeneration N:\n\n",
        "!Generation N, population 3\n",
        "--- N ---\n",
        "N\n",
        "==========\n",
        "\x1b[H\x1b[2J\x1b[3J",
        "\x1b[2J\n",
        "\x1bc",
    ];
    let symbols = [
        ("0", "1"),
        (".", "#"),
        (" ", "#"),
        ("0 ", "1 "),
        (". ", "O "),
        ("  ", "# "),
        ("  ", "██"),
        ("0,", "255,"),
        ("-", "\x1b[32mx\x1b[0m"),
    ];

    for heading in headings {
        for (dead, alive) in symbols {
            for row in ["R\n", "R\r\n", "|R|\n"] {
                let log = print(heading, dead, alive, row);
                assert_eq!(frames_in(&log).expect(&log), FRAMES, "{log:?}");
            }
        }
    }
}

#[test]
fn lists_and_arrays_are_boards() {
    let logs = [
        print("Step [N]\n", "0, ", "1, ", "[R]\n"),
        print("]\n[", "0. ", "1. ", "[R]\n")[1..].to_owned() + "]",
        format!(
            "{{\"frames\": [{}]]}}",
            &print("],[", "false,", "true,", "[R],")[2..]
        ),
    ];
    for log in logs {
        assert_eq!(frames_in(&log).expect(&log), FRAMES, "{log:?}");
    }
}

#[test]
fn a_log_may_be_utf16() {
    let log = format!("\u{feff}{}", print("\r\n", "□", "■", "R\r\n"));
    let bytes: Vec<u8> = log.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(frames_in(bytes).unwrap(), FRAMES);
}

#[test]
fn a_log_goes_on_past_the_part_that_settles_its_style() {
    const REPEATS: usize = 10_000;
    let frames = frames_in(print("\n", " ", "#", "R\n").repeat(REPEATS)).unwrap();
    assert_eq!(frames, FRAMES.repeat(REPEATS));
}

#[test]
fn a_broken_log_says_how() {
    let logs = [
        (".#.\n.#.\n\n...\n", "frame 1 is cut short"),
        (".#.\n.#.\n\n...\n#", "frame 1 is cut short"),
        (".#.\n.#.\n\n....\n.##.\n", "differs in size"),
        (".#.\n.#.\n\n...\n.o.\n", "--live"),
        ("[[0, 1, 0], [0, 1, 0]]\n[[0, 1", "cut short"),
        ("Segmentation fault\n", "no board"),
    ];
    for (log, phrase) in logs {
        let message = frames_in(log).unwrap_err().to_string();
        assert!(message.contains(phrase), "{log:?}: {message}");
    }
}

#[test]
fn frames_in_fortran_order_come_out_whole() {
    // The second is too large to gather in memory.
    for frames in [3, 4200] {
        const ROWS: usize = 50;
        const COLUMNS: usize = 80;
        let cell =
            |frame: usize, y: usize, x: usize| u8::from((frame + 2 * y + 3 * x).is_multiple_of(7));

        let mut file = NpyHeader::of_bytes(frames as u64, ROWS as u64, COLUMNS as u64);
        let order = file.windows(5).position(|word| word == b"False").unwrap();
        file[order..order + 5].copy_from_slice(b"True ");
        for x in 0..COLUMNS {
            for y in 0..ROWS {
                file.extend((0..frames).map(|frame| cell(frame, y, x)));
            }
        }

        let mut count = 0;
        let mut reader = NpyReader::new(&file[..], "file", None);
        while let Some(numbers) = reader.next_board().unwrap() {
            let board = Numbering::of_rule(2, None).cells_of(&numbers).unwrap();
            for y in 0..ROWS {
                assert!((0..COLUMNS).all(|x| board.row(y)[x] == cell(count, y, x)));
            }
            count += 1;
        }
        assert_eq!(count, frames);
    }
}
