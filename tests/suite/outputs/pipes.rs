//! Standard output, and readers that leave early.

use std::io::Read;
use std::process::Stdio;

use crate::support::Sandbox;
use crate::support::waiting::Running;

/// Reads the start of a command's output and closes the pipe. Returns standard error.
#[track_caller]
fn run_into_head(sandbox: &Sandbox, arguments: &str) -> String {
    let mut command = sandbox.command(arguments);
    let mut running = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    running
        .0
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();

    assert_eq!(running.exit_code(), Some(0), "{arguments}");
    std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap()
}

#[test]
fn standard_output_gets_the_same_bytes_as_a_file() {
    let sandbox = Sandbox::new();
    for format in ["gif", "png", "webp", "mp4", "y4m"] {
        let piped = sandbox
            .ok(&format!(
                "--size 8 --frames 3 --format {format} - a.{format}"
            ))
            .stdout;
        assert!(piped == sandbox.read(&format!("a.{format}")), "{format}");
    }
}

#[test]
fn a_closed_pipe_that_is_the_only_output_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    let jobs = [
        "--frames 9000000 --format y4m -",
        "--size 1024 --frames 9000000 --format gif -",
        "--size 512 --frames 9000000 --stats -",
        "play --delay 0",
    ];
    for job in jobs {
        assert_eq!(run_into_head(&sandbox, job), "", "{job}");
    }
}

#[test]
fn a_closed_pipe_does_not_stop_the_other_outputs() {
    // Each of these sends far more than a pipe holds.
    let noise = "--size 256 --scale 1 --p 0.5 --rule replicator --frames 40";
    let long = "--size 16 --scale 1 --frames 30000";
    let cases = [
        (noise, "--format gif -", "a.gif"),
        (noise, "--format png -", "a.gif"),
        (noise, "--format y4m -", "--stats a.csv"),
        (noise, "--format gif -", "--save-state a.rle"),
        (noise, "play", "--stats a.csv"),
        (noise, "play", "--save-state a.rle"),
        (long, "--stats -", "a.gif"),
    ];
    for (options, pipe, output) in cases {
        let expected = Sandbox::new();
        expected.ok(&format!("{options} {output}"));
        let name = &expected.names("")[0];

        let sandbox = Sandbox::new();
        run_into_head(&sandbox, &format!("{pipe} {options} {output}"));
        assert!(sandbox.read(name) == expected.read(name), "{pipe} {output}");
        assert_eq!(sandbox.names(""), expected.names(""));
    }
}

#[test]
#[cfg(unix)]
fn a_redirected_standard_output_is_added_to_and_not_replaced() {
    use crate::support::{LIFEGIF, run};

    let sandbox = Sandbox::new();
    sandbox.write("log", "mine\n");
    for name in ["-", "/dev/stdout"] {
        let mut shell = sandbox.program("sh", r#"-c '"$0" block --frames 1 --stats "$1" >> log'"#);
        run(shell.args([LIFEGIF, name]), b"").expect(0, &[]);
    }

    let stats = "generation,population,births,deaths\n0,4,0,0\n";
    assert_eq!(sandbox.text("log"), format!("mine\n{stats}{stats}"));
}
