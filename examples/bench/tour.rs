//! The showcase of tours: from single cells of a metapixel out to the whole galaxy turning.

use crate::far::GOLLY;
use crate::measure::{Bench, Result, format_time};
use crate::workload::Workload;

/// The command for "Life in Life", without its output.
pub fn life_in_life(workload: &Workload) -> String {
    format!(
        "lifegif {GOLLY}/Patterns/HashLife/metapixel-galaxy.mc.gz {}",
        workload.tour
    )
}

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    println!("| Life in Life | Time | Bytes | Memory |");
    println!("|---|--:|--:|--:|");

    let tour = life_in_life(workload);
    for (name, output) in [("MP4", "out/a.mp4"), ("WebP", "out/a.webp")] {
        let run = bench.measure(&[&format!("{tour} {output}")])?[0];
        println!(
            "| {name} | {} | {} | {:.0} MB |",
            format_time(run.seconds),
            run.bytes,
            run.megabytes
        );
    }
    Ok(())
}
