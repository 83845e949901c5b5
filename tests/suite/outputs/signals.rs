//! A signal ends a job, also one that is blocked, and leaves nothing behind.

use std::io::Read;
use std::process::Stdio;

use crate::support::waiting::{Running, wait_until};
use crate::support::{LIFEGIF, Sandbox};

fn wait_for_temporary_file(sandbox: &Sandbox) {
    wait_until("a temporary file appears", || {
        sandbox
            .names("")
            .iter()
            .any(|name| name.starts_with(".lifegif-"))
    });
}

fn send(signal: &str, running: &Running, sandbox: &Sandbox) {
    sandbox.outside("sh", &format!("-c 'kill -{signal} {}'", running.0.id()));
}

#[test]
fn an_interrupt_exits_130_and_leaves_nothing() {
    let jobs = [
        "--frames 9000000 a.gif new/",
        "--skip 900000000000 a.gif",
        "--frames 9000000 a.gif b.mp4",
    ];
    for job in jobs {
        let sandbox = Sandbox::new();
        sandbox.write("a.gif", "precious");
        let mut running = Running::start(&mut sandbox.command(job));
        wait_for_temporary_file(&sandbox);

        send("INT", &running, &sandbox);
        assert_eq!(running.exit_code(), Some(130));
        assert_eq!(sandbox.text("a.gif"), "precious");
        assert_eq!(sandbox.names(""), ["a.gif"]);
    }
}

#[test]
fn a_fifo_that_nobody_opens_does_not_hold_up_a_signal() {
    for job in [
        "fifo.gif a.gif",
        "a.gif fifo.png",
        "a.gif --stats fifo",
        "a.gif --save-state fifo",
    ] {
        let sandbox = Sandbox::new();
        sandbox.outside("mkfifo", "fifo fifo.gif fifo.png");
        let mut running =
            Running::start(&mut sandbox.command(&format!("--size 8 --frames 2 {job}")));
        wait_for_temporary_file(&sandbox);

        send("TERM", &running, &sandbox);
        assert_eq!(running.exit_code(), Some(130), "{job}");
        assert_eq!(sandbox.names(""), ["fifo", "fifo.gif", "fifo.png"]);
    }
}

#[test]
fn a_reader_that_stalls_does_not_hold_up_a_signal() {
    // The first write of each is more than a pipe holds, so it is blocked once it has begun.
    let noise = "--size 1024 --scale 1 --p 0.5 --frames 2";
    for job in [
        "--format y4m -",
        "--format png - a.gif",
        "--save-state - a.gif",
        "play --stats a.csv",
    ] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("{job} {noise}"));
        let mut running = Running::start(command.stdout(Stdio::piped()));
        running
            .0
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut [0; 1])
            .unwrap();

        send("INT", &running, &sandbox);
        assert_eq!(running.exit_code(), Some(130), "{job}");
        assert!(sandbox.names("").is_empty(), "{job}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_leaves_nothing() {
    let sandbox = Sandbox::new();
    // The tests may themselves be running under nohup.
    let mut command = sandbox.program("env", "--default-signal=HUP");
    let mut running =
        Running::start(command.args([LIFEGIF, "--frames", "9000000", "a.gif", "new/"]));
    wait_for_temporary_file(&sandbox);

    send("HUP", &running, &sandbox);
    assert_eq!(running.exit_code(), Some(130));
    assert!(sandbox.names("").is_empty());
}

#[test]
fn under_nohup_a_hangup_is_ignored() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("nohup", "");
    command.args([LIFEGIF, "--frames", "9", "--format", "y4m", "-", "a.gif"]);
    let mut running = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
    // The job cannot end before its output is read.
    wait_for_temporary_file(&sandbox);

    send("HUP", &running, &sandbox);
    std::io::copy(running.0.stdout.as_mut().unwrap(), &mut std::io::sink()).unwrap();
    assert_eq!(running.exit_code(), Some(0));
    assert_eq!(sandbox.names(""), ["a.gif"]);
}
