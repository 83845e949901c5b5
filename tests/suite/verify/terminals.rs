//! The ways in which programs draw in a terminal.

use proptest::prelude::*;

use super::programs::{Grid, Program, RIGHT, as_log, as_rows, glider, soup};
use crate::support::{Sandbox, cases};

const CLEAR: &str = "\x1b[H\x1b[2J";

fn rows(grid: &Grid, live: &str, dead: &str, end: &str) -> String {
    let mut text = String::new();
    for row in grid {
        text.extend(row.iter().map(|&cell| if cell { live } else { dead }));
        text += end;
    }
    text
}

/// What `draw` makes of each block of cells. It asks for a cell by its place in the block.
fn mosaic(
    grid: &Grid,
    (width, height): (usize, usize),
    draw: impl Fn(&dyn Fn(usize, usize) -> bool) -> String,
) -> String {
    let mut text = String::new();
    for band in grid.chunks(height) {
        for left in (0..grid[0].len()).step_by(width) {
            text += &draw(&|x, y| band.get(y).and_then(|row| row.get(left + x)) == Some(&true));
        }
        text += "\n";
    }
    text
}

fn half_blocks(grid: &Grid) -> String {
    mosaic(grid, (1, 2), |cell| match (cell(0, 0), cell(0, 1)) {
        (false, false) => " ".into(),
        (true, false) => "▀".into(),
        (false, true) => "▄".into(),
        (true, true) => "█".into(),
    })
}

fn painted_halves(grid: &Grid) -> String {
    mosaic(grid, (1, 2), |cell| {
        let [top, bottom] = [0, 1].map(|y| if cell(0, y) { 250 } else { 20 });
        format!("\x1b[38;2;{top};0;0;48;2;{bottom};0;0m▀\x1b[0m")
    })
}

fn braille(grid: &Grid) -> String {
    // Dots 1 to 8, as Unicode numbers them.
    let dots = [
        (0, 0),
        (0, 1),
        (0, 2),
        (1, 0),
        (1, 1),
        (1, 2),
        (0, 3),
        (1, 3),
    ];
    mosaic(grid, (2, 4), |cell| {
        let bits = (0..)
            .zip(dots)
            .map(|(bit, (x, y))| u32::from(cell(x, y)) << bit);
        char::from_u32(0x2800 + bits.sum::<u32>()).unwrap().into()
    })
}

const STYLES: [fn(&Grid) -> String; 14] = [
    |grid| format!("\x1b[H{}", rows(grid, "\x1b[7m  \x1b[m", "  ", "\x1b[E")),
    |grid| CLEAR.to_owned() + &rows(grid, "\x1b[47m  ", "\x1b[40m  ", "\x1b[0m\r\n"),
    |grid| {
        CLEAR.to_owned() + &rows(grid, "\x1b[48;5;9m ", "\x1b[48;5;16m ", "\x1b[m\n") + "Running\n"
    },
    |grid| CLEAR.to_owned() + &rows(grid, "\x1b[38:2::0:200:0m■ ", "\x1b[90m■ ", "\n"),
    |grid| CLEAR.to_owned() + &rows(grid, "⬛\u{fe0f}", "  ", "\n"),
    |grid| CLEAR.to_owned() + &rows(grid, "88", "  ", "\n"),
    |grid| rows(grid, "██ ", "   ", "\n") + "\n",
    |grid| rows(grid, "██ ", "░░ ", "\n") + "\n",
    |grid| CLEAR.to_owned() + &half_blocks(grid),
    |grid| half_blocks(grid) + "\n",
    |grid| format!("\x1b[H{}", painted_halves(grid)),
    |grid| CLEAR.to_owned() + &braille(grid),
    |grid| as_rows(grid) + &format!("\x1b[{}A", grid.len()),
    |grid| as_rows(grid) + &"\x1b[2K\x1b[1A".repeat(grid.len()) + "\x1b[2K\x1b[G",
];

#[track_caller]
fn assert_shows(log: &str, grids: &[Grid]) {
    let sandbox = Sandbox::new();
    sandbox.write("drawn.txt", log);
    sandbox.write("plain.txt", as_log(grids));

    sandbox.ok("diff --cells drawn.txt plain.txt");
    sandbox.ok("verify drawn.txt");
}

#[test]
fn every_style_gives_the_cells_that_were_drawn() {
    for style in STYLES {
        for (width, height) in [(16, 12), (17, 13)] {
            let grids = RIGHT.run(soup(width, height, 1), 8);
            assert_shows(&grids.iter().map(style).collect::<String>(), &grids);
        }
    }
}

#[test]
fn a_wrong_program_fails_in_every_style() {
    let sandbox = Sandbox::new();
    let in_place = Program {
        updates_in_place: true,
        ..RIGHT
    };
    let grids = in_place.run(soup(16, 12, 1), 8);

    for style in STYLES {
        sandbox.write("life.txt", grids.iter().map(style).collect::<String>());
        sandbox.run("verify life.txt").expect(1, &["in place"]);
    }
}

#[test]
fn one_board_in_any_style_is_a_board() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(17, 13, 1), 3);
    sandbox.write("life.txt", as_log(&grids));

    for style in STYLES {
        sandbox.write("start.txt", style(&grids[0]));
        sandbox.ok("verify --board start.txt --size 17x13 life.txt");
    }
}

/// Draws the cells that changed, and then a status above them, under `script`.
fn redrawn(grids: &[Grid], dead: char) -> String {
    let mut log = String::from("Script started on Monday [COMMAND=\"./life\"]\n\x1b[?1049h");

    for (frame, grid) in grids.iter().enumerate() {
        for (y, row) in grid.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                let is_drawn_anyway = frame == 0 && dead != ' ';
                let was_alive = frame > 0 && grids[frame - 1][y][x];
                if is_drawn_anyway || cell != was_alive {
                    let symbol = if cell { 'O' } else { dead };
                    log += &format!("\x1b[{};{}H{symbol}", y + 3, x + 5);
                }
            }
        }
        log += &format!("\x1b[1;2HGeneration {frame}\x1b[K");
    }
    log + "\x1b[?1049l\r\nScript done on Monday\n"
}

#[test]
fn only_the_cells_that_changed_are_drawn() {
    let soups = RIGHT.run(soup(16, 12, 1), 8);
    let gliders = RIGHT.run(glider(9, 9, 2, 2), 40);

    for grids in [soups, gliders] {
        assert_shows(&redrawn(&grids, '.'), &grids);
        assert_shows(&redrawn(&grids, ' '), &grids);
    }
}

#[test]
fn rows_and_cells_are_moved_as_curses_moves_them() {
    let blinker = "\x1b[2;2H.....\x1b[3;2H..#..\x1b[4;2H..#..\x1b[5;2H..#..\x1b[6;2H.....";
    let scrolled = "\x1b[3;6r\x1b[3;1H\x1bM\x1b[r\x1b[3;2H.\x1b[4b";
    let shifted = "\x1b[4;2H\x1b[P\x1b[4;6H.\x1b[5;2H\x1b[@.\x1b[5;7H\x1b[K";
    let sandbox = Sandbox::new();
    sandbox.write("drawn.txt", [blinker, scrolled, shifted].concat());
    let plain = "..... ..#.. ..#.. ..#.. .....  ..... ..... .#... ...#. ..#.. ";
    sandbox.write("plain.txt", plain.replace(' ', "\n"));

    sandbox.ok("diff --cells drawn.txt plain.txt");
}

#[test]
fn erasing_paints_cells_and_starts_no_frame() {
    let start = "\x1b[3;1H\x1b[42m \x1b[m  \x1b[4;1H\x1b[42m\x1b[3X\x1b[m";
    let next = "\x1b[3;1H  \x1b[42m \x1b[4;1H \x1b[m\x1b[1K";
    let sandbox = Sandbox::new();
    sandbox.write("drawn.txt", [start, next].concat());
    sandbox.write("plain.txt", "#..\n###\n\n..#\n..#\n");

    sandbox.ok("diff --cells drawn.txt plain.txt");
}

#[test]
fn text_that_may_have_been_misread_blames_no_program() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(16, 12, 1), 8);
    type Style = fn(&Grid) -> String;
    let styles: [(Style, &str); 3] = [
        (
            |grid| rows(grid, "####", "....", "\n"),
            "several characters",
        ),
        (|grid| rows(grid, "#", " ", "   \n"), "margin"),
        (
            |grid| as_rows(grid).replacen('\n', "  Running\n", 1),
            "line of their own",
        ),
    ];

    for (style, words) in styles {
        let screens = grids.iter().map(|grid| CLEAR.to_owned() + &style(grid));
        sandbox.write("life.txt", screens.collect::<String>());
        sandbox.refuses("verify life.txt", &["misread", words]);
    }
}

#[test]
fn a_block_of_doubled_cells_is_not_blamed() {
    let sandbox = Sandbox::new();
    let board = "............\n..####......\n..####......\n............\n............\n\n";
    sandbox.write("life.txt", board.repeat(3));

    sandbox.refuses("verify life.txt", &["several characters"]);
}

#[test]
fn one_wrong_cell_among_blanks_is_still_a_failure() {
    let sandbox = Sandbox::new();
    let mut grids = RIGHT.run(glider(12, 12, 3, 3), 8);
    grids[4][5][5] ^= true;
    let screens = grids.iter().map(|grid| rows(grid, "#", " ", "\n") + "\n");
    sandbox.write("life.txt", screens.collect::<String>());

    sandbox.run("verify life.txt").expect(1, &["cell (5, 5)"]);
}

#[test]
fn clearing_that_overtakes_a_c_programs_output_is_named() {
    const BUFFER_BYTES: usize = 4096;

    let mut log = Vec::new();
    let mut held_back = Vec::new();
    for grid in RIGHT.run(glider(40, 20, 3, 3), 30) {
        let edge = format!("+{}+\n", "-".repeat(40));
        let sided = rows(&grid, "*", " ", "|\n").replace('\n', "\n|");
        let screen = format!("{edge}|{}{edge}", sided.trim_end_matches('|'));

        log.extend(format!("{CLEAR}\x1b[3J").bytes());
        held_back.extend(screen.bytes());
        if held_back.len() >= BUFFER_BYTES {
            log.extend(held_back.drain(..BUFFER_BYTES));
        }
    }
    log.extend(held_back);

    let sandbox = Sandbox::new();
    sandbox.write("life.txt", log);
    sandbox.refuses("verify life.txt", &["fflush(stdout)", "stdbuf -oL"]);
}

#[test]
fn short_codes_cannot_draw_without_end() {
    let sandbox = Sandbox::new();
    sandbox.write("life.txt", "\x1b[H\x1b[65535C#\x1b[2J".repeat(20_000));

    sandbox.write("vast.txt", "\x1b[4000;1H#\x1b[1;65535H#");

    sandbox.refuses("verify life.txt", &["control codes", "far more"]);
    sandbox.refuses("verify vast.txt", &["2 million characters"]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn no_codes_cause_a_panic(
        codes in prop::collection::vec(
            "\x1b\\[[0-9]?(;[0-9])?[ABCDEFGHJKLMPSTX@bdmrsu]|\x1b[78Mc]|[#. ▀▄⠃⬛\u{fe0f}\t\r\n\x08]{1,4}",
            1..40,
        ),
    ) {
        let sandbox = Sandbox::new();
        sandbox.write("life.txt", codes.concat());

        if let Err(error) = lifegif::Verifier::default().verify(sandbox.path("life.txt")) {
            prop_assert!(!error.to_string().contains('\x1b'));
        }
    }
}
