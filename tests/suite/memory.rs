//! Memory does not grow with the number of frames.

use crate::support::{LIFEGIF, Sandbox};

/// Under this rule every frame is new noise, so none can be dropped or shared.
const NOISE: &str = "--size 96 --scale 2 --p 0.5 --rule replicator";

/// On one thread nothing waits in a queue, so the peak does not depend on the scheduler.
/// Holding the extra frames would take over 60 MB.
const ONE_THREAD_SLACK_KB: u64 = 4_000;
/// This is more than a queue holds when full, and far less than the extra frames.
const QUEUE_SLACK_KB: u64 = 30_000;

/// The most memory that a command took, in kB.
fn peak_memory(sandbox: &Sandbox, arguments: &str) -> u64 {
    sandbox.outside("time", &format!("-f %M -o peak {LIFEGIF} {arguments}"));
    sandbox.text("peak").trim().parse().unwrap()
}

/// A folder for short animations, and one for those with ten times the frames.
struct ShortAndLong {
    short: Sandbox,
    long: Sandbox,
}

impl ShortAndLong {
    fn new() -> Self {
        Self {
            short: Sandbox::new(),
            long: Sandbox::new(),
        }
    }

    fn assert_flat(&self, short_job: &str, long_job: &str, slack_kb: u64) {
        let short_peak = peak_memory(&self.short, short_job);
        let long_peak = peak_memory(&self.long, long_job);

        assert!(
            long_peak < short_peak + slack_kb,
            "{long_job}: {short_peak} kB, then {long_peak} kB"
        );
    }

    fn assert_rendering_is_flat(&self, job: &str, slack_kb: u64) {
        let short_job = format!("--frames 200 {NOISE} {job}");
        let long_job = format!("--frames 2000 {NOISE} {job}");
        self.assert_flat(&short_job, &long_job, slack_kb);
    }
}

#[test]
#[ignore = "needs GNU time"]
fn ten_times_the_frames_take_no_more_memory_to_write_or_read() {
    let folders = ShortAndLong::new();
    let outputs = [
        "a.gif",
        "a.png",
        "a.webp",
        "a.y4m",
        "a/",
        "a.npy",
        "--direction reverse a.gif",
    ];

    for output in outputs {
        folders.assert_rendering_is_flat(&format!("--threads 1 {output}"), ONE_THREAD_SLACK_KB);
    }

    for job in [
        "check a.gif",
        "diff a.png a.webp",
        "--replay a.npy --threads 1 b.gif",
    ] {
        folders.assert_flat(job, job, ONE_THREAD_SLACK_KB);
    }
}

#[test]
#[ignore = "needs GNU time"]
fn ten_times_the_frames_take_at_most_a_full_queue_more() {
    let folders = ShortAndLong::new();

    // The MP4 encoder has a queue of its own, however many threads there are.
    for output in ["a.mp4", "a.y4m", "--format y4m /dev/null"] {
        folders.assert_rendering_is_flat(&format!("--threads 2 {output}"), QUEUE_SLACK_KB);
    }
}
