//! The table of what options cost, each beside the same job without it.

use lifegif::Universe;

use crate::measure::{Bench, Result, format_time};
use crate::workload::Workload;

/// A command, and what its row calls it.
struct Variant {
    name: &'static str,
    command: String,
}

impl Variant {
    fn new(name: &'static str, command: String) -> Self {
        Self { name, command }
    }
}

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    println!("| Job | Variant | Time | Ratio |");
    println!("|---|---|--:|--:|");

    print_styles(bench, workload)?;
    print_views(bench, workload)
}

/// A caption, a grid and a pan, against the plain GIF.
fn print_styles(bench: &mut Bench, workload: &Workload) -> Result<()> {
    let soup = workload.styled_job;
    let job = format!("`--size {} --scale {}`", soup.side, soup.scale);
    let gif = |options: &str| soup.lifegif(&format!("{options} out/a.gif"));

    let variants = [
        Variant::new("plain", gif("")),
        Variant::new("`--caption`", gif("--caption {generation}")),
        Variant::new("`--grid`", gif("--grid gray")),
    ];
    compare(bench, &job, &variants)?;

    // The camera follows a soup only on the open plane, so the baseline is there too.
    let variants = [
        Variant::new("plain", gif("--edges open")),
        Variant::new("a pan, with `--follow`", gif("--edges open --follow")),
    ];
    compare(bench, &format!("{job}, open edges"), &variants)
}

/// Views that lifegif has to work out after a long skip, against one that it is given.
fn print_views(bench: &mut Bench, workload: &Workload) -> Result<()> {
    let skip = workload.acorn_skip;
    let frames = workload.styled_job.frames;
    let job = format!("acorn --skip {skip}");
    let gif = |options: &str| format!("lifegif {job} --frames {frames} {options} out/a.gif");

    let view = acorn_view(skip + u64::from(frames) - 1)?;
    let variants = [
        Variant::new("`--view`", gif(&view)),
        Variant::new("fitted", gif("")),
        Variant::new("`--follow`", gif("--follow")),
    ];
    compare(bench, &format!("`{job}`"), &variants)
}

/// The `--view` and `--scale` that hold the acorn at this generation, as a fitted view does.
fn acorn_view(generation: u64) -> Result<String> {
    const MARGIN: u32 = 2;
    const MOST_PIXELS: u64 = 2048;

    let mut simulation = Universe::named("acorn")?.simulate()?;
    simulation.advance(generation)?;
    let bounds = simulation.bounds().ok_or("the acorn died out")?;

    let x = bounds.x() - i64::from(MARGIN);
    let y = bounds.y() - i64::from(MARGIN);
    let width = bounds.width() + u64::from(2 * MARGIN);
    let height = bounds.height() + u64::from(2 * MARGIN);
    let zoom = width.max(height).div_ceil(MOST_PIXELS);
    Ok(format!("--view={x},{y},{width},{height} --scale 1/{zoom}"))
}

/// Prints a row for each variant. The first is the baseline of the others.
fn compare(bench: &mut Bench, job: &str, variants: &[Variant]) -> Result<()> {
    let lines: Vec<&str> = variants.iter().map(|variant| &*variant.command).collect();
    let measurements = bench.measure(&lines)?;

    let baseline = measurements[0].seconds;
    let name = variants[0].name;
    println!("| {job} | {name} | {} | |", format_time(baseline));

    for (variant, measurement) in variants.iter().zip(measurements).skip(1) {
        let time = format_time(measurement.seconds);
        let ratio = measurement.seconds / baseline;
        println!("| | {} | {time} | {ratio:.2}× |", variant.name);
    }
    Ok(())
}
