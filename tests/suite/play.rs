//! The terminal player.

use std::time::{Duration, Instant};

use crate::support::naive::Board;
use crate::support::{LIFEGIF, Sandbox};

#[test]
fn a_pipe_gets_plain_text_frames() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("play --size 200x100 --edges dead --seed 1 --frames 3 --save-state last.rle");
    let boards = std::iter::successors(Some(Board::soup(200, 100, 0.2, 1)), |board| {
        Some(board.step(&[3], &[2, 3], false))
    });
    let mut expected = String::new();
    for (generation, board) in boards.take(3).enumerate() {
        expected += &format!(
            "!Generation {generation}, population {}\n",
            board.cells.iter().filter(|alive| **alive).count()
        );
        expected.extend(
            board
                .cells
                .chunks(200)
                .flat_map(|row| row.iter().map(|&alive| if alive { 'O' } else { '.' }).chain(['\n'])),
        );
        expected += "\n";
    }
    assert!(ran.text() == expected && sandbox.text("last.rle").contains("Gen=2"));
    assert_eq!(
        sandbox
            .ok("play blinker --seamless --plays 2 --margin 0 --delay 0")
            .text()
            .matches("\nOOO\n")
            .count(),
        2
    );
}

/// A shell in a terminal of its own.
struct Terminal(Sandbox);

impl Terminal {
    fn open(columns: u32, rows: u32) -> Self {
        let terminal = Self(Sandbox::new());
        terminal.tmux(&format!("-f /dev/null new-session -d -x {columns} -y {rows} sh"));
        terminal
    }

    fn tmux(&self, arguments: &str) -> String {
        self.0.outside("tmux", &format!("-u -S socket {arguments}")).text().into()
    }

    /// Plays, and afterwards prints the exit code and whether the terminal's settings changed.
    fn play(&self, arguments: &str) {
        self.0.write("play.sh", format!("before=$(stty -g)\n{LIFEGIF} play {arguments}\necho \"exit $?\"\n[ $before = $(stty -g) ] && echo restored\n"));
        self.tmux("send-keys 'clear; sh play.sh' Enter");
    }

    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            let screen = self.tmux("capture-pane -p");
            if screen.contains(text) {
                return screen;
            }
            assert!(Instant::now() < deadline, "no {text:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn assert_restored(&self, exit: &str) {
        assert!(self.wait_for("restored").contains(exit));
        assert_eq!(self.tmux("display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'"), "0 1 1\n");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.0.program("tmux", "-S socket kill-server").output();
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_player_fits_the_window_and_takes_keys() {
    let terminal = Terminal::open(60, 11);
    terminal.play("--delay 600000");
    terminal.wait_for("generation 0");
    terminal.tmux("send-keys . .");
    terminal.wait_for("paused");
    let screen = terminal.wait_for("generation 2");
    let board = Board::soup(60, 20, 0.2, 0).life().nth(2).unwrap();
    for (line, rows) in screen.lines().zip(board.cells.chunks(120)) {
        let expected: String = (0..60)
            .map(|x| [' ', '▀', '▄', '█'][usize::from(rows[x]) + 2 * usize::from(rows[60 + x])])
            .collect();
        assert_eq!(line.trim_end(), expected.trim_end());
    }
    terminal.tmux("send-keys Space + + + -");
    terminal.wait_for("speed x4");
    terminal.tmux("send-keys q");
    terminal.assert_restored("exit 0");
}

#[test]
#[ignore = "needs tmux"]
fn a_large_universe_is_drawn_finer_then_cropped() {
    let terminal = Terminal::open(100, 26);
    terminal.play("--size 200x100 --edges dead --seed 1 --delay 600000");
    let dots = |screen: &str| {
        screen.chars().filter_map(|c| (c as u32).checked_sub(0x2800)).map(u32::count_ones).sum::<u32>()
    };
    assert_eq!(dots(&terminal.wait_for("population 4004")), 4004);
    terminal.tmux("resize-window -x 50 -y 10");
    assert!((1..4004).contains(&dots(&terminal.wait_for("cropped"))));
    terminal.tmux("send-keys C-c");
    terminal.assert_restored("exit 130");
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_a_signal_an_error_or_the_last_frame() {
    let endings = [
        ("--frames 2 --delay 1", "exit 0"),
        ("--rule seeds --edges open --max-memory 30k --delay 0", "exit 2"),
        ("--seed 77 & sleep 2; kill $!; wait $!", "exit 130"),
    ];
    for (arguments, exit) in endings {
        let terminal = Terminal::open(100, 12);
        terminal.play(arguments);
        terminal.assert_restored(exit);
    }
}

#[test]
#[ignore = "needs tmux"]
fn closing_the_terminal_ends_the_player() {
    let terminal = Terminal::open(60, 11);
    terminal.play("--delay 600000 --stats stats.csv");
    terminal.wait_for("generation 0");
    let is_writing = || terminal.0.names("").iter().any(|name| name.starts_with(".lifegif-"));
    assert!(is_writing());
    terminal.tmux("kill-server");
    let deadline = Instant::now() + Duration::from_secs(30);
    while is_writing() {
        assert!(Instant::now() < deadline, "the player is still running");
        std::thread::sleep(Duration::from_millis(20));
    }
}
