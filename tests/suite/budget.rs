//! `--max-bytes`, and that memory does not grow with the frames.

use crate::support::decode::decode;
use crate::support::{LIFEGIF, Sandbox};

#[test]
fn a_budget_costs_scale_first_and_frames_last() {
    let sandbox = Sandbox::new();
    let fit = |budget: &str, concession: &str| {
        sandbox
            .run(&format!("--size 32 --scale 6 --frames 40 --max-bytes {budget} a.gif"))
            .expect(0, &[concession]);
        let decoded = decode(&sandbox.path("a.gif"));
        sandbox.ok("check a.gif");
        sandbox.ok(&format!("check --size 32 --scale 6 --frames 40 --max-bytes {budget} a.gif"));
        (sandbox.read("a.gif").len(), decoded.size.0 / 32, decoded.frames.len())
    };
    let size_of = |scale: u32, frames: usize| {
        sandbox
            .ok(&format!("--size 32 --scale {scale} --frames {frames} --optimize --format gif -"))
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
        let refusal =
            sandbox.run(&format!("{options} --max-bytes 100 a.gif")).expect(2, &["--max-bytes"]).stderr;
        let least: usize =
            refusal.split("possible is ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        sandbox.refuses(&format!("{options} --max-bytes {} a.gif", least - 1), &["cannot be met"]);
        sandbox.ok(&format!("{options} --max-bytes {least} a.gif"));
        assert_eq!(
            (sandbox.read("a.gif").len(), decode(&sandbox.path("a.gif")).frames.len()),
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
    assert!(outputs.iter().all(|output| output["bytes"].as_u64().unwrap() <= 5000));
    assert!(outputs[0]["width"].as_u64() < outputs[2]["width"].as_u64());
}

#[test]
fn frames_are_cut_at_the_scale_where_they_are_cheapest() {
    let sandbox = Sandbox::new();
    let job = "--size 32 --p 0.4 --scale 8 --frames 12 --json a.mp4";
    let bytes = sandbox.ok(job).json()["outputs"][0]["bytes"].as_u64().unwrap();
    let output = &sandbox.ok(&format!("{job} --max-bytes {}", bytes * 7 / 10)).json()["outputs"][0];
    let smallest = sandbox.ok(&format!("{job} --scale 1 --frames {}", output["frames"])).json();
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

#[test]
#[ignore = "needs GNU time"]
fn ten_times_the_frames_take_no_more_memory() {
    let sandbox = Sandbox::new();
    let jobs = [
        "a.gif",
        "a.png",
        "a.webp",
        "a.mp4",
        "a.y4m",
        "a/",
        "--direction reverse a.gif",
        "check a.gif",
        "diff a.png a.webp",
    ];
    let peaks = [200, 2000].map(|frames| {
        jobs.map(|job| {
            let options = if job.starts_with(['c', 'd']) {
                String::new()
            } else {
                format!("--size 96 --scale 2 --p 0.5 --rule replicator --frames {frames} --threads 2")
            };
            sandbox.outside("time", &format!("-f %M -o peak {LIFEGIF} {options} {job}"));
            sandbox.text("peak").trim().parse::<u64>().unwrap()
        })
    });
    // Holding the frames would take over 60 MB more.  How full the bounded queue gets is down to
    // the scheduler, and for video it holds some megabytes.
    for (job, (short, long)) in jobs.iter().zip(peaks[0].iter().zip(peaks[1])) {
        assert!(
            long < short + if ["a.mp4", "a.y4m"].contains(job) { 10_000 } else { 4000 },
            "{job}: {short} kB, then {long} kB"
        );
    }
}
