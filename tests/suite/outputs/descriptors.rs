//! `/dev/fd/N`, `/dev/stdin` and process substitution, which Linux and macOS provide differently.

use crate::support::{LIFEGIF, Ran, Sandbox, run};

const JOB: &str = "--size 8 --p 0.4 --frames 3";

/// Runs a line of bash in which `lifegif` is the command under test. It must succeed.
#[track_caller]
fn bash(sandbox: &Sandbox, line: &str) -> Ran {
    let script = format!("lifegif() {{ \"$0\" \"$@\"; }}; {line}");
    run(sandbox.program("bash", "-c").args([&script, LIFEGIF]), b"").expect(0, &[])
}

#[test]
fn a_descriptor_of_a_file_is_added_to_and_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "mine\n");

    bash(
        &sandbox,
        "lifegif block --frames 1 --stats /dev/fd/7 7>> log",
    );

    let stats = "generation,population,births,deaths\n0,4,0,0\n";
    assert_eq!(sandbox.text("log"), format!("mine\n{stats}"));
    assert_eq!(sandbox.names(""), ["log"]);
}

#[test]
fn a_substituted_process_takes_an_output_and_gives_an_input() {
    let sandbox = Sandbox::new();

    let piped = bash(
        &sandbox,
        &format!("lifegif {JOB} --format gif a.gif >(cat)"),
    );
    assert!(piped.stdout == sandbox.read("a.gif"));

    bash(&sandbox, "lifegif diff a.gif <(cat a.gif)");
}

#[test]
fn a_descriptor_of_a_file_is_read_whole() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} a.gif --save-state a.rle"));

    for line in [
        "lifegif info /dev/stdin < a.gif",
        "lifegif info /dev/fd/7 7< a.rle",
        "lifegif diff /dev/fd/7 /dev/fd/7 7< a.gif",
        "lifegif verify /dev/stdin < a.gif",
    ] {
        bash(&sandbox, line);
    }
}
