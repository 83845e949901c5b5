//! A file that is not clearly a pattern gets a message that is safe to print, and never a panic.

use lifegif::{Animation, Edges, ErrorKind, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{GLIDER_FILES, gzipped, start};
use crate::support::{Sandbox, cases};

/// A short macrocell file in which each level holds four copies of the one below.
fn uncountable_cells() -> String {
    let mut text = String::from("[M2]\n*$\n");
    for level in 4..40 {
        let previous = level - 3;
        text += &format!("{level} {previous} {previous} {previous} {previous}\n");
    }
    text
}

#[test]
fn what_is_not_clearly_cells_is_refused_with_its_line() {
    let uncountable = uncountable_cells();
    // Each file, and phrases that its message must have.
    let broken: &[(&str, &[&str])] = &[
        ("", &["empty"]),
        ("#C only talk\n", &["no pattern"]),
        ("Dear Bob,\nhello\n", &["line 1", "Dear Bob"]),
        ("<!DOCTYPE html>\n<p>404</p>", &["line 1"]),
        ("x = 3, y = 3\n", &["cut short"]),
        ("x = 3, y = 3\nbo$2bo$3", &["line 2", "cut short"]),
        ("x = 3, y = 3\nbo$2bo$3o\nfound by Bob", &["line 3", "'f'"]),
        ("x = 3, y = 3\nbo$2 bo$3o!", &["line 2", "space"]),
        ("x = 3, y = 3\n\nbO$2bO$3O!", &["line 3", "state 15"]),
        (
            ".O.\n..O\nOOO\nrule = B36/S23\n",
            &["line 4", "no cells follow"],
        ),
        ("x = 3, y = 3\n.o.\n..o\nooo\n", &["no row ends in $"]),
        ("x = 3, y = 3, B36/S23\no!", &["line 1"]),
        (".O\n..O\nOOO\nThanks", &["line 4", "'T'"]),
        (" .O\n..O\nOOO", &["line 1", "a blank"]),
        ("#Life 1.06\n1 2\n3\n", &["line 3"]),
        ("[M2]\n*$\n5 1 0 0 0\n", &["line 3", "level 4"]),
        ("xs5_33", &["4 cells"]),
        (
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            &["holds no cells"],
        ),
        ("x = 1, y = 1, rule = B0/S8History\nAF!", &["walls", "B0"]),
        (
            "x = 1, y = 1, rule = NoSuchTable\nABC!",
            &["line 1", "NoSuchTable.rule", "--rule-dir"],
        ),
        ("x = 1, y = 1, rule = W31\no!", &["line 1", "Wolfram"]),
        (
            "#MCell 4\n#GAME Vote for Life\n#RULE 46789\n#L A",
            &["line 2", "Vote for Life"],
        ),
        ("99999999999999999999o!", &["run count"]),
        ("999999999999o!", &["--max-memory"]),
        ("4000000000o!", &["--max-memory"]),
        (&uncountable, &["population"]),
    ];

    let sandbox = Sandbox::new();
    for (contents, phrases) in broken {
        sandbox.write("in.RLE", contents);
        sandbox.refuses("in.RLE a.gif", phrases);
    }
}

#[test]
fn a_file_that_unzips_past_the_limit_is_refused() {
    let one_mebibyte = gzipped(&vec![b' '; 1 << 20]);
    let error = start(one_mebibyte.repeat(257)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_files_text_never_reaches_the_terminal_as_control_codes() {
    let files = [
        "#N \x1b[2Jevil\u{9b}\n#O \x07\nx = 1, y = 1\no!",
        "x = 1, y = 1, rule = \x1b]0;x\x07\no!",
        "\x1b[31mhello",
    ];
    let is_control_code = |c: char| c.is_control() && c != '\n';

    let sandbox = Sandbox::new();
    for contents in files {
        sandbox.write("in.rle", contents);
        for arguments in ["info in.rle", "info --json in.rle", "in.rle a.gif"] {
            let ran = sandbox.run(arguments);
            let printed = format!("{}{}", ran.text(), ran.stderr);
            assert!(!printed.is_empty(), "{arguments}");
            assert!(!printed.contains(is_control_code), "{printed:?}");
        }
    }
}

/// Any byte, but often one that means something in a pattern file.
fn stray_byte() -> impl Strategy<Value = u8> {
    prop_oneof![any::<u8>(), select(&b"0123456789$!#\n -:/T"[..])]
}

/// Renders two small frames of a file, and says how many came out.
fn count_rendered_frames(file: &[u8]) -> lifegif::Result<usize> {
    let universe = Universe::parse(file)?.edges(Edges::Open);
    let animation = Animation::new(universe)
        .view(0, 0, 4, 4)
        .frames(2)
        .max_memory(1 << 20);

    let mut count = 0;
    for frame in animation.render()? {
        frame?;
        count += 1;
    }
    Ok(count)
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn any_bytes_give_cells_or_a_message(
        clean in select(&GLIDER_FILES[..]),
        insertions in vec((any::<Index>(), stray_byte()), 0..8),
        noise in vec(any::<u8>(), 0..40),
    ) {
        let mut damaged = clean.as_bytes().to_vec();
        for (place, byte) in insertions {
            damaged.insert(place.index(damaged.len()), byte);
        }

        for file in [damaged, noise] {
            match count_rendered_frames(&file) {
                Ok(frames) => prop_assert_eq!(frames, 2),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
