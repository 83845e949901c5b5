//! The table that compares stepping alone with bgolly's.

use crate::measure::{Bench, Result, format_time};
use crate::workload::Workload;

const TORUS_FILE: &str = "torus.rle";
const PLANE_FILE: &str = "open.rle";

/// One row for the torus.
struct TorusRun {
    bgolly_generations: u32,
    /// The value of `LIFEGIF_SIMD`.
    simd: &'static str,
    note: &'static str,
}

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    let side = workload.stepped_side;
    println!("| {side} × {side} soup, one thread | lifegif | bgolly | Our speed |");
    println!("|---|--:|--:|--:|");

    let soup = format!("lifegif --size {side} --seed 1 --frames 1");
    bench.run(&format!("{soup} --save-state {TORUS_FILE}"))?;
    bench.run(&format!("{soup} --edges open --save-state {PLANE_FILE}"))?;

    // bgolly slows down as a run on a torus goes on, so it is timed over a long run and a short one.
    let runs = [
        TorusRun {
            bgolly_generations: workload.long_bgolly_run,
            simd: "best",
            note: "",
        },
        TorusRun {
            bgolly_generations: workload.short_bgolly_run,
            simd: "best",
            note: "",
        },
        TorusRun {
            bgolly_generations: workload.long_bgolly_run,
            simd: "avx2",
            note: ", lifegif held to AVX2",
        },
    ];
    for run in &runs {
        print_torus(bench, run, workload.generations)?;
    }

    print_plane(bench, workload.generations)?;
    print_bosco(bench, workload)
}

/// Prints the times of a Larger than Life soup, on a torus and on the open plane.
fn print_bosco(bench: &mut Bench, workload: &Workload) -> Result<()> {
    const FILE: &str = "bosco.rle";
    let side = workload.stepped_side.min(512);
    let generations = workload.generations.min(1000);

    for (edges, space) in [("wrap", "torus"), ("open", "open plane")] {
        let soup = format!("--rule bosco --size {side} --p 0.5 --seed 1 --edges {edges}");
        bench.run(&format!("lifegif {soup} --frames 1 --save-state {FILE}"))?;

        let ours = lifegif(FILE, generations);
        let theirs = format!("bgolly -a 'Larger than Life' -q -q -m {generations} {FILE}");
        let runs = bench.measure(&[&ours, &theirs])?;

        let job = format!("Bosco's rule, {side} × {side}, {space}, {generations} generations");
        print_row(&job, runs[0].seconds, runs[1].seconds);
    }
    Ok(())
}

/// Prints the time of one generation on a torus.
fn print_torus(bench: &mut Bench, run: &TorusRun, our_generations: u32) -> Result<()> {
    let environment = format!("env LIFEGIF_SIMD={}", run.simd);
    let ours = |generations: u32| format!("{environment} {}", lifegif(TORUS_FILE, generations));

    let runs = bench.measure(&[
        &ours(0),
        &ours(our_generations),
        &bgolly(TORUS_FILE, 0),
        &bgolly(TORUS_FILE, run.bgolly_generations),
    ])?;

    // Taking off a run of no generations leaves the stepping alone.
    let our_seconds = runs[1].seconds - runs[0].seconds;
    let their_seconds = runs[3].seconds - runs[2].seconds;

    let job = format!(
        "Torus, one of bgolly's first {} generations{}",
        run.bgolly_generations, run.note
    );
    print_row(
        &job,
        our_seconds / f64::from(our_generations),
        their_seconds / f64::from(run.bgolly_generations),
    );
    Ok(())
}

/// Prints the time of a whole run on the open plane.
fn print_plane(bench: &mut Bench, generations: u32) -> Result<()> {
    let ours = lifegif(PLANE_FILE, generations);
    let theirs = bgolly(PLANE_FILE, generations);
    let runs = bench.measure(&[&ours, &theirs])?;

    let job = format!("Open plane, {generations} generations");
    print_row(&job, runs[0].seconds, runs[1].seconds);
    Ok(())
}

fn lifegif(file: &str, generations: u32) -> String {
    format!("lifegif {file} --skip {generations} --frames 1 --threads 1 --stats out/a.csv")
}

fn bgolly(file: &str, generations: u32) -> String {
    let step = generations.max(1);
    format!("bgolly -q -q -m {generations} -i {step} {file}")
}

fn print_row(job: &str, our_seconds: f64, their_seconds: f64) {
    let ours = format_time(our_seconds);
    let theirs = format_time(their_seconds);
    let speed = their_seconds / our_seconds;
    println!("| {job} | {ours} | {theirs} | {speed:.1}× |");
}
