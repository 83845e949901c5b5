//! `--max-bytes`, and that memory does not grow with the frames.

use crate::support::decode::decode;
use crate::support::{LIFEGIF, Sandbox};

#[test]
fn a_budget_costs_scale_first_and_frames_last() {
    let sandbox = Sandbox::new();
    let fit = |budget: &str, concession: &str| {
        sandbox
            .run(&format!(
                "--size 32 --scale 6 --frames 40 --max-bytes {budget} a.gif"
            ))
            .expect(0, &[concession]);
        let decoded = decode(&sandbox.path("a.gif"));
        sandbox.ok("check a.gif");
        sandbox.ok(&format!(
            "check --size 32 --scale 6 --frames 40 --max-bytes {budget} a.gif"
        ));
        (
            sandbox.read("a.gif").len(),
            decoded.size.0 / 32,
            decoded.frames.len(),
        )
    };
    let size_of = |scale: u32, frames: usize| {
        sandbox
            .ok(&format!(
                "--size 32 --scale {scale} --frames {frames} --optimize --format gif -"
            ))
            .stdout
            .len()
    };
    assert_eq!(fit("1MB", "gave up nothing"), (size_of(6, 40), 6, 40));
    let (bytes, scale, frames) = fit("20k", "lowered the scale from 6 to");
    assert!(bytes <= 20_000 && frames == 40 && size_of(scale + 1, 40) > 20_000);
    let (bytes, scale, frames) = fit("2KiB", "of 40 frames");
    assert!(bytes <= 2048 && scale == 1 && size_of(1, frames + 1) > 2048);
}

#[test]
fn an_impossible_budget_names_the_least_possible() {
    let sandbox = Sandbox::new();
    for (options, frames) in [("--pattern gosper-gun --seamless", 30), ("--size 16", 1)] {
        let refusal = sandbox
            .run(&format!("{options} --max-bytes 100 a.gif"))
            .expect(2, &["--max-bytes"])
            .stderr;
        let least: usize = refusal
            .split("possible is ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        sandbox.refuses(
            &format!("{options} --max-bytes {} a.gif", least - 1),
            &["cannot be met"],
        );
        sandbox.ok(&format!("{options} --max-bytes {least} a.gif"));
        assert_eq!(
            (
                sandbox.read("a.gif").len(),
                decode(&sandbox.path("a.gif")).frames.len()
            ),
            (least, frames)
        );
    }
}

#[test]
fn each_output_gets_the_best_that_fits() {
    let sandbox = Sandbox::new();
    let report = sandbox
        .ok("--size 32 --scale 4 --frames 12 --max-bytes 5k --json a.gif a.png a.webp a.mp4 a/")
        .json();
    let outputs = report["outputs"].as_array().unwrap();
    assert!(
        outputs
            .iter()
            .all(|output| output["bytes"].as_u64().unwrap() <= 5000)
    );
    assert!(outputs[0]["width"].as_u64() < outputs[2]["width"].as_u64());
}

#[test]
fn frames_are_cut_at_the_scale_where_they_are_cheapest() {
    let sandbox = Sandbox::new();
    let job = "--size 32 --p 0.4 --scale 8 --frames 12 --json a.mp4";
    let bytes = sandbox.ok(job).json()["outputs"][0]["bytes"]
        .as_u64()
        .unwrap();
    let output = &sandbox
        .ok(&format!("{job} --max-bytes {}", bytes * 7 / 10))
        .json()["outputs"][0];
    let smallest = sandbox
        .ok(&format!("{job} --scale 1 --frames {}", output["frames"]))
        .json();
    assert!(
        output["width"].as_u64() > Some(32)
            && smallest["outputs"][0]["bytes"].as_u64() > Some(bytes * 7 / 10),
        "{output}"
    );
}

#[test]
fn a_gif_over_ten_megabytes_gets_a_warning() {
    Sandbox::new()
        .run("--size 1024 --p 0.5 --rule replicator --frames 70 a.gif")
        .expect(0, &["over 10 MB", ".webp", "--max-bytes"]);
}

/// The most memory that a command took, in kB.
fn peak_memory(sandbox: &Sandbox, arguments: &str) -> u64 {
    sandbox.outside("time", &format!("-f %M -o peak {LIFEGIF} {arguments}"));
    sandbox.text("peak").trim().parse().unwrap()
}

#[test]
#[ignore = "needs GNU time"]
fn ten_times_the_frames_take_no_more_memory() {
    // On one thread nothing waits in a queue, so the peak does not depend on the scheduler.
    // Holding the extra frames would take over 60 MB.
    const ONE_THREAD_SLACK_KB: u64 = 4_000;
    // With a queue, this is more than it holds when full, and far less than the extra frames.
    const QUEUE_SLACK_KB: u64 = 30_000;

    let short = Sandbox::new();
    let long = Sandbox::new();
    let compare = |short_job: &str, long_job: &str, slack: u64| {
        let short_peak = peak_memory(&short, short_job);
        let long_peak = peak_memory(&long, long_job);
        assert!(
            long_peak < short_peak + slack,
            "{long_job}: {short_peak} kB, then {long_peak} kB"
        );
    };
    let compare_renders = |job: &str, slack: u64| {
        let job = format!("--size 96 --scale 2 --p 0.5 --rule replicator {job}");
        compare(
            &format!("--frames 200 {job}"),
            &format!("--frames 2000 {job}"),
            slack,
        );
    };

    for output in [
        "a.gif",
        "a.png",
        "a.webp",
        "a.y4m",
        "a/",
        "--direction reverse a.gif",
    ] {
        compare_renders(&format!("--threads 1 {output}"), ONE_THREAD_SLACK_KB);
    }
    for job in ["check a.gif", "diff a.png a.webp"] {
        compare(job, job, ONE_THREAD_SLACK_KB);
    }
    // The MP4 encoder has a queue of its own, however many threads there are.
    for output in ["a.mp4", "a.y4m", "--format y4m /dev/null"] {
        compare_renders(&format!("--threads 2 {output}"), QUEUE_SLACK_KB);
    }
}
