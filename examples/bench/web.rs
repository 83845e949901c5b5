//! The WebAssembly module in node, beside the command and the library on one native thread.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use lifegif::{Animation, Format};

use crate::measure::{Bench, Result, format_time};
use crate::workload::{Soup, Workload};

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web");

/// A call is so short that node is still optimising the module during the first few.
const CALLS_PER_ROUND: usize = 9;

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    let mut build = Command::new(format!("{WEB}/build"));
    if !build.stdout(Stdio::null()).status()?.success() {
        return Err("the module does not build".into());
    }

    println!("| Default job | First call | Later calls | Command | Ratio | Library | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|");

    let options = options_of(workload.default_job);
    let calls = bench.rounds() * CALLS_PER_ROUND;
    for format in ["gif", "webp", "apng", "mp4"] {
        let (first, later) = time_in_node(bench, &options, format, calls)?;
        let library = time_here(&options, format.parse()?, calls)?;

        let command = workload
            .default_job
            .lifegif(&format!("--threads 1 out/a.{format}"));
        let command = bench.measure(&[&command])?[0].seconds;

        print!(
            "| `{format}` | {} | {} |",
            format_time(first),
            format_time(later)
        );
        for native in [command, library] {
            print!(" {} | {:.2}× |", format_time(native), later / native);
        }
        println!();
    }
    Ok(())
}

type NamedValues = [(&'static str, String); 6];

fn options_of(soup: Soup) -> NamedValues {
    [
        ("size", soup.side.to_string()),
        ("scale", soup.scale.to_string()),
        ("frames", soup.frames.to_string()),
        ("p", "0.2".into()),
        ("seed", "1".into()),
        ("threads", "1".into()),
    ]
}

/// The seconds of the first call, which loads the module, and the median of the later ones.
fn time_in_node(
    bench: &Bench,
    options: &NamedValues,
    format: &str,
    calls: usize,
) -> Result<(f64, f64)> {
    let mut line = format!("node {}/bench.js {calls} {format}", shlex::try_quote(WEB)?);
    for (name, value) in options {
        line.push_str(&format!(" {name}={value}"));
    }
    bench.run(&line)?;

    let seconds = fs::read_to_string(bench.path("out/seconds"))?;
    let (first, later) = seconds.split_once(' ').ok_or("no two times")?;
    Ok((first.parse()?, later.parse()?))
}

/// The median seconds of a call.
fn time_here(options: &NamedValues, format: Format, calls: usize) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..calls {
        let start = Instant::now();
        let flags = options.iter().map(|(name, value)| (*name, value.as_str()));
        Animation::default().options(flags)?.to_bytes(format)?;
        times.push(start.elapsed());
    }

    times.sort();
    Ok(times[calls / 2].as_secs_f64())
}
