//! The table of `import lifegif`, which is timed inside one Python process.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;

use crate::measure::{Bench, Result, format_time};
use crate::workload::{Soup, Workload};

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    install_package(bench)?;
    fs::write(bench.path("in_process.py"), include_str!("in_process.py"))?;

    println!("| Job | lifegif | Peer | Its time | Our speed |");
    println!("|---|--:|---|--:|--:|");

    let Soup {
        side,
        scale,
        frames,
    } = workload.default_job;
    let job = format!("{frames} boards of {side} × {side} to a GIF");
    let arguments = format!("gif {side} {scale} {frames}");
    print_row(bench, &job, "Pillow", &arguments)?;

    let side = workload.large_job.side;
    let generations = workload.array_generations;
    let job = format!("`step`, {generations} generations of {side} × {side}");
    let numbers = format!("{side} {generations}");
    print_row(bench, &job, "numpy, four rolls", &format!("step {numbers}"))?;
    print_row(
        bench,
        &job,
        "numpy, eight rolls",
        &format!("textbook {numbers}"),
    )
}

/// Puts this source's package beside the script, where Python finds it before any that is installed.
fn install_package(bench: &Bench) -> Result<()> {
    // With the command's features, the library is not compiled again.
    let built = bench.build(&["-p", "lifegif-python", "--features", "lifegif/default"])?;

    let package = bench.path("lifegif");
    fs::create_dir_all(&package)?;
    let library = built.join(format!("{DLL_PREFIX}_native{DLL_SUFFIX}"));
    fs::copy(library, package.join("_native.abi3.so"))?;

    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("python/lifegif");
    for entry in sources.read_dir()? {
        let entry = entry?;
        if entry.path().extension() == Some("py".as_ref()) {
            fs::copy(entry.path(), package.join(entry.file_name()))?;
        }
    }
    Ok(())
}

fn print_row(bench: &Bench, job: &str, peer: &str, arguments: &str) -> Result<()> {
    let rounds = bench.rounds();
    bench.run(&format!("python in_process.py {rounds} {arguments}"))?;

    let seconds = fs::read_to_string(bench.path("out/seconds"))?;
    let (ours, theirs) = seconds.split_once(' ').ok_or("no two times")?;
    let ours: f64 = ours.parse()?;
    let theirs: f64 = theirs.parse()?;

    println!(
        "| {job} | {} | {peer} | {} | {:.1}× |",
        format_time(ours),
        format_time(theirs),
        theirs / ours
    );
    Ok(())
}
