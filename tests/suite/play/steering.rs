//! Panning, zooming and stepping back.

use super::{Terminal, half_blocks};
use crate::support::naive::Board;
use crate::support::waiting::wait_until;

/// The window of these tests, in dots. An arrow key moves it by 10 or by 3.
const WIDTH: i64 = 80;
const HEIGHT: i64 = 24;

/// Plays at a speed at which only keys move on.
fn play(arguments: &str) -> Terminal {
    play_on(Terminal::open(80, 13), arguments)
}

/// Without colours, a half block is only ever a live cell beside a dead one.
fn play_soup_without_colors() -> Terminal {
    let terminal = Terminal::open(80, 13);
    terminal.tmux("send-keys 'export NO_COLOR=1' Enter");
    play_on(terminal, "")
}

fn play_on(terminal: Terminal, arguments: &str) -> Terminal {
    terminal.play(&format!("{arguments} --delay 600000"));
    terminal.wait_for("generation ");
    terminal
}

/// The soup that fills the window.
fn soup_at(generation: usize) -> Board {
    Board::soup(80, 24, 0.2, 0).life().nth(generation).unwrap()
}

impl Terminal {
    /// Presses keys, and waits for the status that they lead to.
    #[track_caller]
    fn press(&self, keys: &str, status: &str) {
        self.tmux(&format!("send-keys {keys}"));
        self.wait_for(status);
    }

    #[track_caller]
    fn wait_for_dots(&self, is_alive: impl Fn(i64, i64) -> bool) {
        self.wait_for(&half_blocks(WIDTH, HEIGHT, is_alive));
    }

    /// With its colours, and without the status line.
    fn picture(&self) -> String {
        self.tmux("capture-pane -p -e -E 11")
    }

    #[track_caller]
    fn wait_for_picture(&self, picture: &str) {
        wait_until("the pictures are the same", || self.picture() == picture);
    }
}

#[test]
#[ignore = "needs tmux"]
fn arrows_pan_and_0_returns() {
    let terminal = play_soup_without_colors();
    let board = soup_at(1);

    terminal.press("Right Right Left Up .", "paused  pan 10,-3");
    terminal.wait_for_dots(|x, y| board.is_alive(x + 10, y - 3, false));

    terminal.press("-N 8 Right", "out of view; 0 resets");
    terminal.tmux("send-keys 0");
    terminal.wait_for_dots(|x, y| board.is_alive(x, y, false));

    terminal.press("?", "0 reset view");
}

#[test]
#[ignore = "needs tmux"]
fn zooming_keeps_the_middle() {
    let terminal = play_soup_without_colors();
    let board = soup_at(0);

    terminal.press("i", "zoom x2");
    terminal.wait_for_dots(|x, y| board.is_alive(20 + x / 2, 6 + y / 2, false));

    terminal.press("o o", "zoom 1/2");
    terminal.wait_for_dots(|x, y| {
        let square = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let is_alive = |(dx, dy)| board.is_alive(2 * x - 40 + dx, 2 * y - 12 + dy, false);
        square.into_iter().any(is_alive)
    });

    terminal.press("-N 30 o", "zoom 1/65536");
    terminal.press("-N 30 i", "zoom x16");
}

#[test]
#[ignore = "needs tmux"]
fn a_zoomed_view_follows_a_resize() {
    let terminal = play("");
    let board = soup_at(0);
    terminal.press("i i", "zoom x4");

    // The soup now needs braille, whose dots are half the size.
    terminal.tmux("resize-window -x 60 -y 9");
    let is_alive = |x, y| board.is_alive(25 + x / 2, 8 + y / 2, false);
    terminal.wait_for(&half_blocks(60, 16, is_alive));
}

#[test]
#[ignore = "needs tmux"]
fn panning_shows_what_a_view_there_would_with_trails_and_ages() {
    let universe = "--size 80x24 --edges open --seed 1 --trail 5 --age --changes --skip 40";
    let reference = play(&format!("{universe} --view 10,3,80,24"));
    let terminal = play(universe);
    terminal.press("o i Right Down", "pan 10,3");

    for (key, generation) in [(".", 41), (".", 42), (",", 41), (",", 40), (".", 41)] {
        let status = format!("generation {generation} ");
        reference.press(key, &status);
        terminal.press(key, &status);
        terminal.wait_for_picture(&reference.picture());
    }
}

#[test]
#[ignore = "needs tmux"]
fn panning_adds_to_a_moving_camera() {
    let terminal = play("glider --follow");
    terminal.press("Right", "pan 10,0");
    let picture = terminal.picture();
    assert!(picture.contains(['▀', '▄', '█']));

    terminal.press("-N 40 .", "generation 40 ");
    terminal.wait_for_picture(&picture);
}

#[test]
#[ignore = "needs tmux"]
fn stepping_back_shows_the_same_trails_again() {
    let terminal = play("--trail 6 --age");
    terminal.press("-N 20 .", "generation 20 ");
    let picture = terminal.picture();

    terminal.press("-N 50 .", "generation 70 ");
    terminal.press("-N 50 ,", "generation 20 ");
    terminal.wait_for_picture(&picture);
}

#[test]
#[ignore = "needs tmux"]
fn stepping_back_records_nothing_twice_and_saves_what_is_on_screen() {
    let terminal = play("--stats stats.csv --save-state last.rle");
    terminal.press("-N 40 .", "generation 40 ");
    terminal.press("-N 45 ,", "generation 0 ");
    terminal.press("-N 42 .", "generation 42 ");
    terminal.press("-N 5 ,", "generation 37 ");

    let board = soup_at(37);
    terminal.wait_for_dots(|x, y| board.is_alive(x, y, false));
    terminal.press("q", "stopped at generation 37");
    terminal.assert_restored("exit 0");

    let sandbox = &terminal.0;
    sandbox.ok("play --size 80x24 --frames 43 --stats expected.csv");
    sandbox.ok("play --size 80x24 --frames 38 --save-state expected.rle");
    assert_eq!(sandbox.text("stats.csv"), sandbox.text("expected.csv"));
    assert_eq!(sandbox.text("last.rle"), sandbox.text("expected.rle"));
}

#[test]
#[ignore = "needs tmux"]
fn stepping_back_goes_round_a_loop() {
    let terminal = play("pentadecathlon --seamless");
    terminal.press("-N 14 .", "generation 14 ");
    terminal.press(". .", "generation 1 ");
    terminal.press(", , ,", "generation 13 ");
    terminal.press(". . . .", "generation 2 ");
}
