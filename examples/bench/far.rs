//! The table that compares HashLife with bgolly's, on patterns of an installed Golly.

use crate::measure::{Bench, Result, format_time};
use crate::workload::Workload;

pub const GOLLY: &str = "/usr/share/golly";

/// A run that takes bgolly less than this is left out of the mean.
const LEAST_SECONDS: f64 = 0.3;

/// A pattern of Golly's collection, and how far it is run.
pub struct FarRun {
    file: &'static str,
    /// The last generation is 2 to this power.
    power: u32,
    is_table: bool,
}

impl FarRun {
    pub const fn life(file: &'static str, power: u32) -> Self {
        Self {
            file,
            power,
            is_table: false,
        }
    }

    pub const fn table(file: &'static str, power: u32) -> Self {
        Self {
            file,
            power,
            is_table: true,
        }
    }
}

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    println!("| Pattern | Generation | lifegif | bgolly | Memory | bgolly's | Our speed |");
    println!("|---|--:|--:|--:|--:|--:|--:|");

    let mut logarithms = Vec::new();
    for run in workload.far_runs {
        let path = format!("{GOLLY}/Patterns/{}", run.file);
        let generation = 1u64 << run.power;
        let algorithm = if run.is_table {
            "RuleLoader"
        } else {
            "HashLife"
        };

        let runs = bench.measure(&[
            &format!("lifegif {path} --skip {generation} --frames 1 --stats out/a.csv"),
            &format!(
                "bgolly -q -q -a {algorithm} -s {GOLLY}/Rules/ -M 2048 -m {generation} \
                 -i {generation} {path}"
            ),
        ])?;
        let (ours, theirs) = (&runs[0], &runs[1]);

        let speed = theirs.seconds / ours.seconds;
        if theirs.seconds >= LEAST_SECONDS {
            logarithms.push(speed.ln());
        }
        println!(
            "| `{}` | 2^{} | {} | {} | {:.0} MB | {:.0} MB | {speed:.1}× |",
            run.file.rsplit('/').next().unwrap_or_default(),
            run.power,
            format_time(ours.seconds),
            format_time(theirs.seconds),
            ours.megabytes,
            theirs.megabytes,
        );
    }

    if !logarithms.is_empty() {
        let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
        println!(
            "\nThe geometric mean of the runs that take bgolly {LEAST_SECONDS} s or more is {mean:.1}×."
        );
    }
    Ok(())
}
