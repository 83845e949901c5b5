//! The terminal player.

mod steering;
mod suspending;

use crate::support::naive::Board;
use crate::support::waiting::wait_until;
use crate::support::{LIFEGIF, Sandbox};

#[test]
fn a_pipe_gets_plain_text_frames() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.ok("play --size 200x100 --edges dead --seed 1 --frames 3 --save-state last.rle");

    let mut board = Board::soup(200, 100, 0.2, 1);
    let mut expected = String::new();
    for generation in 0..3 {
        let population = board.cells.iter().filter(|alive| **alive).count();
        expected += &format!("!Generation {generation}, population {population}\n");
        for row in board.cells.chunks(200) {
            for &alive in row {
                expected.push(if alive { 'O' } else { '.' });
            }
            expected.push('\n');
        }
        expected.push('\n');
        board = board.step(&[3], &[2, 3], false);
    }

    assert!(ran.text() == expected);
    assert!(sandbox.text("last.rle").contains("Gen=2"));
}

#[test]
fn a_loop_is_played_as_often_as_asked() {
    let ran = Sandbox::new().ok("play blinker --seamless --plays 2 --margin 0 --delay 0");
    assert_eq!(ran.text().matches("\nOOO\n").count(), 2);
}

/// A shell in a terminal of its own.
struct Terminal(Sandbox);

impl Terminal {
    fn open(columns: u32, rows: u32) -> Self {
        let terminal = Self(Sandbox::new());
        terminal.tmux(&format!(
            "-f /dev/null new-session -d -x {columns} -y {rows} sh"
        ));
        terminal
    }

    fn tmux(&self, arguments: &str) -> String {
        self.0
            .outside("tmux", &format!("-u -S socket {arguments}"))
            .text()
            .into()
    }

    /// Plays, and afterwards prints the exit code and whether the terminal's settings changed.
    fn play(&self, arguments: &str) {
        let script = [
            "before=$(stty -g)",
            &format!("{LIFEGIF} play {arguments}"),
            "echo \"exit $?\"",
            "[ $before = $(stty -g) ] && echo restored\n",
        ];
        self.0.write("play.sh", script.join("\n"));
        self.tmux("send-keys 'clear; sh play.sh' Enter");
    }

    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        let mut screen = String::new();
        wait_until(&format!("the screen shows {text:?}"), || {
            screen = self.tmux("capture-pane -p");
            screen.contains(text)
        });
        screen
    }

    #[track_caller]
    fn assert_restored(&self, exit: &str) {
        assert!(self.wait_for("restored").contains(exit));
        assert_eq!(
            self.tmux("display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'"),
            "0 1 1\n"
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.0.program("tmux", "-S socket kill-server").output();
    }
}

/// So many dots as tmux captures them, which is without spaces at the ends of lines.
fn half_blocks(width: i64, height: i64, is_alive: impl Fn(i64, i64) -> bool) -> String {
    let mut text = String::new();
    for y in (0..height).step_by(2) {
        let mut line = String::new();
        for x in 0..width {
            line.push(match (is_alive(x, y), is_alive(x, y + 1)) {
                (false, false) => ' ',
                (true, false) => '▀',
                (false, true) => '▄',
                (true, true) => '█',
            });
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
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
    assert!(screen.starts_with(&half_blocks(60, 20, |x, y| board.is_alive(x, y, false))));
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
        screen
            .chars()
            .filter_map(|c| (c as u32).checked_sub(0x2800))
            .map(u32::count_ones)
            .sum::<u32>()
    };
    assert_eq!(dots(&terminal.wait_for("population 4004")), 4004);
    terminal.tmux("resize-window -x 50 -y 10");
    assert!((1..4004).contains(&dots(&terminal.wait_for("cropped"))));
    terminal.tmux("send-keys C-c");
    terminal.assert_restored("exit 130");
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_an_error_or_the_last_frame() {
    let endings = [
        ("--frames 2 --delay 1", "exit 0"),
        (
            "--rule seeds --edges open --max-memory 30k --delay 0",
            "exit 2",
        ),
    ];
    for (arguments, exit) in endings {
        let terminal = Terminal::open(100, 12);
        terminal.play(arguments);
        terminal.assert_restored(exit);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_a_signal() {
    let terminal = Terminal::open(100, 12);
    terminal.play("--delay 600000 & echo $! > pid.new; mv pid.new pid; wait $!");
    terminal.wait_for("generation 0");
    wait_until("the player's id is known", || {
        terminal.0.path("pid").exists()
    });

    terminal.0.outside("sh", "-c 'kill $(cat pid)'");
    terminal.assert_restored("exit 130");
}

#[test]
#[ignore = "needs tmux"]
fn closing_the_terminal_ends_the_player() {
    let terminal = Terminal::open(60, 11);
    terminal.play("--delay 600000 --stats stats.csv");
    terminal.wait_for("generation 0");
    let is_writing = || {
        terminal
            .0
            .names("")
            .iter()
            .any(|name| name.starts_with(".lifegif-"))
    };
    assert!(is_writing());
    terminal.tmux("kill-server");
    wait_until("the player has cleaned up", || !is_writing());
}
