//! Goldens that pass by their bytes alone, and those that nearly do.

use std::ops::ControlFlow;

use lifegif::Progress;

use crate::support::{Sandbox, animation};

const JOB: &str = "--size 16 --p 0.4 --seed 1 --scale 4 --frames 8";
const GOLDENS: [&str; 5] = ["a.gif", "a.png", "a.webp", "a.svg", "a/"];

/// How many times an update of this golden goes through the first frame.
fn passes_over(sandbox: &Sandbox, name: &str) -> usize {
    let mut counts = Vec::new();
    let count = |progress: Progress| {
        if progress.counts_frames() {
            counts.push(progress.done());
        }
        ControlFlow::Continue(())
    };
    let export = animation("size=16 p=0.4 seed=1 scale=4 frames=8").export();
    let export = export.golden(sandbox.path(name)).on_progress(count);
    assert!(export.run().unwrap().outputs().is_empty());

    counts.dedup();
    counts.iter().filter(|&&done| done == 1).count()
}

#[test]
fn an_unchanged_golden_takes_one_pass_with_or_without_a_recipe() {
    for flag in ["", "--no-recipe"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{JOB} {flag} {}", GOLDENS.join(" ")));

        for name in GOLDENS {
            assert_eq!(passes_over(&sandbox, name), 1, "{name} {flag}");
            sandbox
                .run(&format!("check {JOB} {name}"))
                .expect(0, &["ok, 8 frames"]);
        }
    }
}

#[test]
fn a_golden_with_one_byte_wrong_passes_only_if_its_pixels_do() {
    let sandbox = Sandbox::new();
    let animation = animation("size=4 p=0.5 seed=1 scale=1 frames=3 no-recipe=true");

    for name in ["a.gif", "a.png", "a.webp"] {
        animation.save(sandbox.path(name)).unwrap();
        let right = sandbox.read(name);
        let spoilt_name = format!("spoilt-{name}");
        let spoilt = sandbox.path(&spoilt_name);

        for position in 0..right.len() {
            let mut bytes = right.clone();
            bytes[position] ^= 1;

            for bytes in [&bytes[..], &right[..position]] {
                sandbox.write(&spoilt_name, bytes);
                let checked = animation.compare(&spoilt);
                let decoded = lifegif::diff(&spoilt, sandbox.path(name));
                assert_eq!(
                    checked.is_ok_and(|comparison| comparison.is_match()),
                    decoded.is_ok_and(|comparison| comparison.is_match()),
                    "{name} at {position}"
                );
            }
        }
    }
}

#[test]
fn a_longer_or_shorter_golden_differs_though_it_starts_alike() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} {}", GOLDENS.join(" ")));

    for name in GOLDENS {
        for frames in [7, 9] {
            sandbox
                .run(&format!("check {JOB} --frames {frames} {name}"))
                .expect(1, &[]);
        }
    }
}
