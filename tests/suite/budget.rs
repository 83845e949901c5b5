//! `--max-bytes`: what is given up to meet it, and in what order.

use serde_json::Value;

use crate::support::Sandbox;
use crate::support::decode::decode;

/// The GIF that came of a budget.
#[derive(Debug)]
struct Fitted {
    bytes: usize,
    scale: u32,
    frames: usize,
}

/// Fits 40 frames at scale 6 into a budget. Asserts that the command reports this concession, and
/// that the file passes `check`, both by its recipe and by the same flags.
fn fit(budget: &str, concession: &str) -> Fitted {
    let sandbox = Sandbox::new();
    let job = format!("--size 32 --scale 6 --frames 40 --max-bytes {budget} a.gif");

    sandbox.run(&job).expect(0, &[concession]);
    sandbox.ok("check a.gif");
    sandbox.ok(&format!("check {job}"));

    let decoded = decode(&sandbox.path("a.gif"));
    let (width, _) = decoded.size;
    Fitted {
        bytes: sandbox.read("a.gif").len(),
        scale: width / 32,
        frames: decoded.frames.len(),
    }
}

/// The size of the same soup as an optimised GIF, with no budget.
fn optimised_bytes(scale: u32, frames: usize) -> usize {
    let job = format!("--size 32 --scale {scale} --frames {frames} --optimize --format gif -");
    Sandbox::new().ok(&job).stdout.len()
}

#[test]
fn an_ample_budget_costs_nothing() {
    let fitted = fit("1MB", "gave up nothing");

    assert_eq!(fitted.bytes, optimised_bytes(6, 40));
    assert_eq!(fitted.scale, 6);
    assert_eq!(fitted.frames, 40);
}

#[test]
fn a_budget_costs_scale_first_and_no_more_than_it_must() {
    let fitted = fit("20k", "lowered the scale from 6 to");

    assert!(fitted.bytes <= 20_000, "{fitted:?}");
    assert_eq!(fitted.frames, 40);
    assert!(optimised_bytes(fitted.scale + 1, 40) > 20_000, "{fitted:?}");
}

#[test]
fn a_budget_costs_frames_last_and_no_more_than_it_must() {
    let fitted = fit("2KiB", "of 40 frames");

    assert!(fitted.bytes <= 2048, "{fitted:?}");
    assert_eq!(fitted.scale, 1);
    assert!(optimised_bytes(1, fitted.frames + 1) > 2048, "{fitted:?}");
}

/// The number of bytes that a refusal gives as the least possible.
fn least_possible(refusal: &str) -> usize {
    let (_, rest) = refusal.split_once("possible is ").unwrap();
    let (number, _) = rest.split_once(' ').unwrap();
    number.parse().unwrap()
}

#[test]
fn an_impossible_budget_names_the_least_possible() {
    let sandbox = Sandbox::new();

    // A loop must keep its whole period. Anything else can be cut to one frame.
    for (options, frames) in [("--pattern gosper-gun --seamless", 30), ("--size 16", 1)] {
        let job = |budget: usize| format!("{options} --max-bytes {budget} a.gif");
        let refusal = sandbox.run(&job(100)).expect(2, &["--max-bytes"]);
        let least = least_possible(&refusal.stderr);

        sandbox.refuses(&job(least - 1), &["cannot be met"]);
        sandbox.ok(&job(least));

        assert_eq!(sandbox.read("a.gif").len(), least);
        assert_eq!(decode(&sandbox.path("a.gif")).frames.len(), frames);
    }
}

/// A whole number in a JSON report.
fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn each_output_gets_the_best_that_fits() {
    let job = "--size 32 --scale 4 --frames 12 --max-bytes 5k --json a.gif a.png a.webp a.mp4 a/";

    let report = Sandbox::new().ok(job).json();

    let outputs = report["outputs"].as_array().unwrap();
    assert_eq!(outputs.len(), 5);
    for output in outputs {
        assert!(number(&output["bytes"]) <= 5000, "{output}");
    }

    // WebP compresses better than GIF, so it can keep a larger scale.
    let gif_width = number(&outputs[0]["width"]);
    let webp_width = number(&outputs[2]["width"]);
    assert!(gif_width < webp_width);
}

#[test]
fn frames_are_cut_at_the_scale_where_they_are_cheapest() {
    let sandbox = Sandbox::new();
    let video = |options: &str| {
        let job = format!("--size 32 --p 0.4 --scale 8 --frames 12 --json a.mp4 {options}");
        sandbox.ok(&job).json()["outputs"][0].take()
    };
    let budget = number(&video("")["bytes"]) * 7 / 10;

    let fitted = video(&format!("--max-bytes {budget}"));

    // In H.264, cells of one pixel cost more than larger ones.
    let at_scale_one = video(&format!("--scale 1 --frames {}", fitted["frames"]));
    assert!(number(&fitted["width"]) > 32, "{fitted}");
    assert!(number(&at_scale_one["bytes"]) > budget, "{fitted}");
}

#[test]
fn a_gif_over_ten_megabytes_gets_a_warning() {
    let ran = Sandbox::new().run("--size 1024 --p 0.5 --rule replicator --frames 70 a.gif");

    ran.expect(0, &["over 10 MB", ".webp", "--max-bytes"]);
}
