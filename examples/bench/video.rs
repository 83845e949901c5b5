//! The built-in H.264 encoder on each kind of picture, beside x264 on the same frames.

use std::fs;

use crate::measure::{Bench, Result, format_time};
use crate::workload::Workload;

/// A kind of picture.
pub struct VideoJob {
    name: &'static str,
    arguments: &'static str,
}

const fn job(name: &'static str, arguments: &'static str) -> VideoJob {
    VideoJob { name, arguments }
}

pub const FULL_JOBS: &[VideoJob] = &[
    job("Default job", "--size 64 --frames 200 --seed 1"),
    job(
        "1080p with trails",
        "--pixels 1920x1080 --scale 12 --theme ember --trail 8 --shape rounded --gap 1 --fps 30 --frames 90 --seed 1",
    ),
    job("Scale 5", "--size 100 --scale 5 --seed 1 --theme ocean"),
    job(
        "A pan",
        "copperhead --camera track --theme lifewiki --tween 4 --fps 60 --frames 120 --pixels 1280x720",
    ),
    job("Scale 1", "--size 1024 --frames 30 --seed 1"),
    job("Zoomed out", "--size 2048 --scale 1/4 --frames 60 --seed 1"),
    job(
        "Hexagons",
        "--size 48 --rule B2/S34H --lattice hex --scale 12 --frames 100 --seed 1 --p 0.4",
    ),
    job(
        "A caption",
        "--size 64 --frames 200 --seed 1 --caption 'Generation {gen}'",
    ),
    // The `=` keeps the title from being taken for the program, and replaced by its path.
    job(
        "A title",
        "--pixels 1200x400 --scale 10 --title=lifegif --frames 100 --seed 1 --trail 4",
    ),
    job(
        "A tour",
        "gosper-gun --pixels 1280x720 --fps 30 --stop 'view=0,0,36,9 hold=0.5s caption=Two queen bees' \
         --stop 'generation=60 view=20,4,16,12 move=2s hold=0.5s caption=A glider leaves' \
         --stop 'generation=600 view=fit move=3s'",
    ),
    job("Levels", "--replay levels.npy --scale 4"),
];

pub const TINY_JOBS: &[VideoJob] = &[job("Levels", "--replay levels.npy --scale 1 --frames 2")];

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    println!("| Job | Time | Bytes | PSNR | x264's time | Its bytes | Its PSNR | Our speed |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    bench.run("python levels.py levels.npy")?;

    for (number, job) in workload.video_jobs.iter().enumerate() {
        // Measurements are remembered by their command, so each job's frames need a name of their own.
        let frames = format!("{number}.y4m");
        bench.run(&format!("lifegif {} {frames}", job.arguments))?;

        let commands = [
            format!("lifegif {} out/a.mp4", job.arguments),
            format!("ffmpeg -v error -i {frames} out/a.mp4"),
        ];
        let runs = bench.measure(&[&commands[0], &commands[1]])?;

        print!("| {} |", job.name);
        for (command, run) in commands.iter().zip(&runs) {
            let decibels = psnr(bench, command, &frames)?;
            print!(
                " {} | {} | {decibels:.1} dB |",
                format_time(run.seconds),
                run.bytes
            );
        }
        println!(" {:.1}× |", runs[1].seconds / runs[0].seconds);
        fs::remove_file(bench.path(&frames))?;
    }
    Ok(())
}

/// How close the video of a command is to its `frames`, by the mean squared error of all samples.
fn psnr(bench: &Bench, command: &str, frames: &str) -> Result<f64> {
    // One rate for both pairs the frames by their numbers. One colour space keeps ffmpeg from converting.
    let compare = format!(
        "ffmpeg -v error -r 30 -colorspace bt709 -i out/a.mp4 -r 30 -colorspace bt709 -i {frames} \
         -lavfi psnr=f=errors.txt -f null -"
    );
    bench.run(&format!("{command} && {compare}"))?;

    // Each frame's figure is in decibels. Its error is there too, but with too few digits.
    let mut errors = Vec::new();
    for word in fs::read_to_string(bench.path("errors.txt"))?.split_whitespace() {
        if let Some(decibels) = word.strip_prefix("psnr_avg:") {
            errors.push(10f64.powf(-decibels.parse::<f64>()? / 10.0));
        }
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    Ok(-10.0 * mean.log10())
}
