//! `verify --run`: starting a command, and keeping one that misbehaves within bounds.

use serde_json::json;

use crate::support::{Sandbox, stand_in_program};

#[test]
fn a_right_command_passes_and_a_wrong_one_gets_its_smallest_board() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| {
        sandbox.run(&format!(
            "verify --json --run \"{} {flags}\"",
            stand_in_program()
        ))
    };

    let right = run("--edges dead")
        .expect(0, &["with dead edges", "512 neighbourhoods"])
        .json();
    assert_eq!(right["board"], json!(null));
    assert!(right["runs"].as_u64().unwrap() <= 20);

    let wrong = run("--rule B3/S023").expect(1, &["should die"]).json();
    assert_eq!(wrong["cause"], "rule");
    assert_eq!(wrong["rule"], "B3/S023");
    assert_eq!(wrong["board"], json!(["000", "010", "000"]));
    assert_eq!(wrong["expected"], json!(["000", "000", "000"]));
    assert_eq!(wrong["actual"], wrong["board"]);
    assert_eq!(wrong["cell"], json!([1, 1]));
}

#[test]
fn a_command_that_is_none_is_refused() {
    let sandbox = Sandbox::new();

    sandbox.refuses(
        "verify --run no-such-program",
        &["cannot start no-such-program"],
    );
    sandbox.write("life.py", "for row in board:\n    print(row)\n");
    sandbox.refuses("verify life.py", &["as in --run"]);
    sandbox.refuses("verify --run ''", &["needs a command"]);
    sandbox.refuses("verify --run \"a 'b\"", &["never closed"]);
    sandbox.refuses("verify --run a life.gif", &["cannot be used with"]);
    sandbox.refuses("verify --run a --seed 1", &["for a recording"]);
}

#[test]
fn a_manifest_cannot_name_a_command() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lifegif.toml",
        "[[asset]]\noutput = 'a.gif'\nrun = 'touch ran'\n",
    );

    sandbox.refuses("build", &["'run'"]);
}

#[cfg(unix)]
mod scripts {
    use super::*;
    use crate::support::waiting::{Running, wait_until};

    /// A folder with `life.sh`, in which `step` is a right program.
    fn with_script(script: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write(
            "life.sh",
            format!("step() {{ {}; }}\n{script}\n", stand_in_program()),
        );
        sandbox
    }

    const VERIFY: &str = "verify --json --run 'sh life.sh'";

    /// Asserts that the processes whose numbers are in the file `children` are gone.
    #[track_caller]
    fn assert_children_end(sandbox: &Sandbox) {
        let children = sandbox.text("children");
        assert!(!children.is_empty());

        for child in children.lines() {
            let is_gone = || {
                !sandbox
                    .program("sh", &format!("-c 'kill -0 {child}'"))
                    .output()
                    .unwrap()
                    .status
                    .success()
            };
            wait_until("a child is gone", is_gone);
        }
    }

    #[test]
    fn one_that_answers_no_board_at_all_exits_2() {
        let cases = [
            ("echo 'no module' >&2; exit 3", "no module"),
            ("echo Welcome to Life", "Welcome to Life"),
            ("true", "prints nothing"),
            ("yes 0101", "far more than a board"),
        ];
        for (script, words) in cases {
            with_script(script)
                .run(VERIFY)
                .expect(2, &["no board at all", words, "00110", "verify -"]);
        }
    }

    #[test]
    fn one_that_finds_no_live_cell_is_told_what_it_is_sent() {
        let sandbox = with_script("tr 1 0");

        sandbox.run(VERIFY).expect(1, &["every cell dies", "%1d"]);
    }

    #[test]
    fn what_a_crash_prints_stays_text() {
        let script = r"cat >board; grep -q 1 board || { step <board; exit; }; printf 'bad \033[2J index' >&2; exit 1";
        let sandbox = with_script(script);

        let ran = sandbox.run(VERIFY).expect(1, &[r"bad \u{1b}[2J index"]);

        assert!(!ran.stderr.contains('\x1b'));
        assert_eq!(ran.json()["cause"], "crash");
        assert_eq!(ran.json()["actual"], json!(null));
    }

    #[test]
    fn one_that_ignores_its_input_fails() {
        let sandbox = with_script("printf '0100\\n0010\\n1110\\n0000\\n'");

        sandbox.run(VERIFY).expect(1, &["--size 4x4"]);
        sandbox
            .run(&format!("{VERIFY} --size 4"))
            .expect(1, &["the same answer"]);
    }

    #[test]
    fn no_shell_reads_the_command() {
        let sandbox = with_script("step");

        sandbox
            .run("verify --run 'sh life.sh > out'")
            .expect(0, &["starts no shell"]);

        assert_eq!(sandbox.names(""), ["life.sh"]);
    }

    #[test]
    fn children_do_not_outlive_a_run() {
        // Only Linux lets lifegif find a child that has left the process group.
        let launcher = if cfg!(target_os = "linux") {
            "setsid"
        } else {
            ""
        };
        let sandbox = with_script(&format!(
            "sleep 300 & echo $! >>children; {launcher} sleep 300 & echo $! >>children; step"
        ));

        sandbox.ok(VERIFY);

        assert_children_end(&sandbox);
    }

    #[test]
    fn an_interrupt_leaves_nothing_running() {
        let sandbox = with_script(
            "trap '' INT TERM; sleep 300 & printf '%s\\n' $$ $! >new; mv new children; wait",
        );
        let mut running = Running::start(&mut sandbox.command(VERIFY));
        wait_until("the program starts", || sandbox.path("children").exists());

        sandbox.outside("sh", &format!("-c 'kill -INT {}'", running.0.id()));

        assert_eq!(running.exit_code(), Some(130));
        assert_children_end(&sandbox);
    }

    #[test]
    fn one_that_hangs_is_stopped() {
        let sandbox =
            with_script("[ -e children ] || { sleep 300 & echo $! >children; wait; }; step");

        let ran = sandbox.run(VERIFY).expect(1, &["after 10 seconds"]);

        assert_eq!(ran.json()["cause"], "crash");
        assert_children_end(&sandbox);
    }
}
