//! Any mix of the ways in which boards are written gives the same cells.

use lifegif::{Animation, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{Sandbox, cases, frames_of};

/// Dead and alive, as single characters.
const CHARACTERS: [(&str, &str); 6] = [
    ("0", "1"),
    (".", "#"),
    ("-", "x"),
    ("_", "O"),
    ("□", "■"),
    (".", "*"),
];
/// Dead and alive, where they need a separator.
const WORDS: [(&str, &str); 4] = [
    ("0", "255"),
    ("0.0", "1.000e+00"),
    ("False", "TRUE"),
    ("\"0\"", "\"1\""),
];

#[derive(Clone, Debug)]
struct Habits {
    separator: &'static str,
    symbols: Index,
    ends_with_separator: bool,
    has_index: bool,
    has_frame: bool,
    title: &'static str,
    size_line: &'static str,
    ending: &'static str,
    line_end: &'static str,
    byte_order_mark: &'static str,
}

prop_compose! {
    fn habits()(
        separator in select(&["", " ", ",", ", ", ";", "\t"][..]),
        symbols in any::<Index>(),
        ends_with_separator in any::<bool>(),
        has_index in any::<bool>(),
        has_frame in any::<bool>(),
        title in select(&["", "My board\n", "# saved by life.py\n#\n", "Generation 0:\n\n", "Pond\n====\n"][..]),
        size_line in select(&["", "W H\n", "H,W\n", "WxH\n", "H\nW\n", "40 30\n"][..]),
        ending in select(&["", "\n", "\n\n\n", "\n# end\n"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        byte_order_mark in select(&["", "\u{feff}"][..]),
    ) -> Habits {
        Habits { separator, symbols, ends_with_separator, has_index, has_frame, title, size_line, ending, line_end, byte_order_mark }
    }
}

fn boards() -> impl Strategy<Value = Vec<Vec<bool>>> {
    (4..13usize).prop_flat_map(|width| vec(vec(prop::bool::weighted(0.35), width), 4..13))
}

fn write(board: &[Vec<bool>], habits: &Habits) -> String {
    let separator = habits.separator;
    let mut choices = CHARACTERS.to_vec();
    if !separator.is_empty() {
        choices.extend(WORDS);
    }
    let (dead, alive) = *habits.symbols.get(&choices);
    let width = board[0].len();
    let has_index = habits.has_index && !separator.is_empty();

    let mut lines = Vec::new();
    if has_index {
        lines.push((0..width).map(|x| format!("{separator}{x}")).collect());
    }
    for (y, row) in board.iter().enumerate() {
        let cells: Vec<&str> = row
            .iter()
            .map(|&cell| if cell { alive } else { dead })
            .collect();
        let mut line = cells.join(separator);
        if has_index {
            line = format!("{y}{separator}{line}");
        } else if habits.ends_with_separator {
            line += separator;
        }
        lines.push(line);
    }

    if habits.has_frame && separator.trim_start_matches(' ').is_empty() && !has_index {
        let rule = format!("+{}+", "-".repeat(lines[0].chars().count()));
        lines = lines.iter().map(|line| format!("|{line}|")).collect();
        lines.insert(0, rule.clone());
        lines.push(rule);
    }

    let size_line = habits
        .size_line
        .replace('W', &width.to_string())
        .replace('H', &board.len().to_string());
    let text = [
        habits.byte_order_mark,
        habits.title,
        &size_line,
        &lines.join("\n"),
        habits.ending,
    ]
    .concat();
    text.replace('\n', habits.line_end)
}

fn read(file: &[u8]) -> lifegif::Result<Vec<Vec<bool>>> {
    let sandbox = Sandbox::new();
    sandbox.write("board", file);
    let universe = Universe::board(sandbox.path("board"))?;
    universe.simulate()?;

    let frame = &frames_of(
        &Animation::new(universe)
            .frames(1)
            .options([("scale", "1")])?,
    )[0];
    let row = |y| (0..frame.width()).map(|x| frame.is_alive(x, y)).collect();
    Ok((0..frame.height()).map(row).collect())
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn any_mix_of_habits_gives_the_same_cells(board in boards(), habits in habits()) {
        let text = write(&board, &habits);
        match read(text.as_bytes()) {
            Ok(cells) => prop_assert_eq!(cells, board, "{:?}", text),
            Err(error) => prop_assert!(false, "{text:?}: {error}"),
        }
    }

    #[test]
    fn a_damaged_file_gives_cells_or_a_message(
        board in boards(),
        habits in habits(),
        insertions in vec((any::<Index>(), select(&b"[]{}(),;\"'#|\n 019.\xff\x1b"[..])), 1..6),
    ) {
        let mut file = write(&board, &habits).into_bytes();
        for (place, byte) in insertions {
            file.insert(place.index(file.len()), byte);
        }

        if let Err(error) = read(&file) {
            prop_assert!(error.to_string().contains("board"), "{error}");
        }
    }
}
