//! Ctrl-Z and SIGTSTP.

use super::{Terminal, half_blocks};
use crate::support::LIFEGIF;
use crate::support::naive::Board;
use crate::support::waiting::wait_until;

impl Terminal {
    /// Waits until the shell has the terminal, with the settings that it had at the start.
    #[track_caller]
    fn wait_for_shell(&self) {
        wait_until("the screen is restored", || {
            self.tmux("display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'") == "0 1 1\n"
        });
        self.wait_for("Stopped");

        self.tmux("send-keys 'clear; [ $before = $(stty -g) ] && echo $((6 * 7)) same' Enter");
        self.wait_for("42 same");
    }

    /// Brings the player back, which must draw its frame again and take keys.
    #[track_caller]
    fn resume_and_step(&self, generation: usize) {
        let board = Board::soup(60, 20, 0.2, 0).life().nth(generation).unwrap();
        self.tmux("send-keys fg Enter");
        self.wait_for(&half_blocks(60, 20, |x, y| board.is_alive(x, y, false)));

        self.tmux("send-keys .");
        self.wait_for(&format!("generation {}", generation + 1));
    }
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_stops_the_whole_job_until_fg() {
    let terminal = Terminal::open(60, 11);
    terminal.tmux("send-keys 'before=$(stty -g)' Enter");
    terminal.play("--delay 600000");
    terminal.wait_for("generation 0");

    for generation in 0..2 {
        terminal.tmux("send-keys C-z");
        terminal.wait_for_shell();
        terminal.resume_and_step(generation);
    }

    terminal.tmux("send-keys q");
    terminal.assert_restored("exit 0");
}

#[test]
#[ignore = "needs tmux"]
fn sigtstp_stops_the_player_until_fg() {
    let terminal = Terminal::open(60, 11);
    let script = format!("echo $$ > pid; exec {LIFEGIF} play --delay 600000");
    terminal.0.write("play.sh", script);
    terminal.tmux("send-keys 'before=$(stty -g); sh play.sh' Enter");
    terminal.wait_for("generation 0");

    terminal.0.outside("sh", "-c 'kill -TSTP $(cat pid)'");
    terminal.wait_for_shell();
    terminal.resume_and_step(0);
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_does_nothing_without_a_shell_to_return_to() {
    let terminal = Terminal::open(60, 11);
    let command = format!("exec {LIFEGIF} play --delay 600000");
    terminal.tmux(&format!("send-keys '{command}' Enter"));
    terminal.wait_for("generation 0");

    terminal.tmux("send-keys C-z .");
    terminal.wait_for("generation 1");
}
