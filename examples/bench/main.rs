//! Runs lifegif and its peers as whole processes, side by side, and prints Markdown tables.
//!
//! `cargo run --release --example bench [-- card|large|stepping|growth]`
//!
//! It needs ffmpeg, gifsicle, img2webp, optipng, bgolly, GNU time, and Python with numpy, Pillow and
//! matplotlib.

mod measure;

use std::fs;

use self::measure::{Bench, Measurement, Result};

const CARD: &str = "lifegif --size 64 --p 0.2 --frames 200 --seed 1";
const LARGE: &str = "lifegif --size 1024 --p 0.2 --frames 200 --seed 1";

type Section = fn(&mut Bench) -> Result<()>;

fn main() -> Result<()> {
    let sections: [(&str, Section); 4] = [
        ("card", card),
        ("large", large),
        ("stepping", stepping),
        ("growth", growth),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let mut bench = Bench::new()?;
    for (name, section) in sections
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n### {name}\n");
        section(&mut bench)?;
    }
    Ok(())
}

fn ffmpeg(side: u32, pixels: u32, output: &str) -> String {
    let source = format!("life=s={side}x{side}:ratio=0.2:seed=1:r=5");
    format!(
        "ffmpeg -v error -f lavfi -i {source} -frames:v 200 -vf scale={pixels}:{pixels}:flags=neighbor {output}"
    )
}

fn time(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn cells(measurement: Measurement) -> String {
    let megabytes = measurement.peak_kilobytes as f64 * 1024.0 / 1e6;
    format!(
        "{} | {} | {megabytes:.0} MB",
        time(measurement.seconds),
        measurement.bytes
    )
}

/// Prints a row for lifegif, then one for each peer with how lifegif compares.
fn versus(bench: &mut Bench, job: &str, ours: &str, peers: &[(&str, &str)]) -> Result<()> {
    let lines: Vec<&str> = [ours]
        .into_iter()
        .chain(peers.iter().map(|peer| peer.1))
        .collect();
    let measurements = bench.measure(&lines)?;
    let ours = measurements[0];
    println!("| **{job}** | lifegif | {} | | |", cells(ours));
    for ((peer, _), &theirs) in peers.iter().zip(&measurements[1..]) {
        let (speed, bytes) = (
            theirs.seconds / ours.seconds,
            ours.bytes as f64 / theirs.bytes as f64,
        );
        println!(
            "| | {peer} | {} | {speed:.1}× | {bytes:.3}× |",
            cells(theirs)
        );
    }
    Ok(())
}

/// The rows that both sizes of job have.
fn gif(bench: &mut Bench, job: &str, side: u32, scale: u32) -> Result<()> {
    println!(
        "| Job | Program | Time | Bytes | Memory | Our speed | Our bytes |\n|---|---|--:|--:|--:|--:|--:|"
    );
    let python =
        |library: &str, output: &str| format!("python peers.py {library} {side} {scale} {output}");
    bench.run(&python("pillow", &format!("{side}.gif")))?;
    let gifsicle = format!("gifsicle -O3 {side}.gif -o out/a.gif");
    let peers = [
        ("ffmpeg `life`", &*ffmpeg(side, side * scale, "out/a.gif")),
        ("numpy, Pillow", &python("pillow", "out/a.gif")),
        ("matplotlib", &python("matplotlib", "out/a.gif")),
        ("`gifsicle -O3` on Pillow's", &gifsicle),
    ];
    versus(bench, "GIF", &format!("{job} out/a.gif"), &peers)?;
    versus(
        bench,
        "GIF, `--optimize`",
        &format!("{job} --optimize out/a.gif"),
        &peers[3..],
    )?;
    let peers = [
        (
            "ffmpeg `life`",
            &*ffmpeg(side, side * scale, "-pix_fmt monob out/%04d.png"),
        ),
        ("numpy, Pillow", &python("pillow", "out/%04d.png")),
    ];
    versus(bench, "PNG sequence", &format!("{job} out/"), &peers)
}

fn card(bench: &mut Bench) -> Result<()> {
    gif(bench, CARD, 64, 8)?;
    fs::create_dir(bench.path("in"))?;
    bench.run("python peers.py pillow 64 8 in/%04d.png")?;
    let ours = |rest: &str| format!("{CARD} {rest}");
    versus(
        bench,
        "PNG sequence, `--optimize`",
        &ours("--optimize out/"),
        &[("`optipng -o2` on Pillow's", "optipng -o2 -dir out in/*")],
    )?;
    versus(
        bench,
        "GIF, trails and grid",
        &ours("--trail 8 --grid gray out/a.gif"),
        &[("ffmpeg `life`, plain", &ffmpeg(64, 512, "out/a.gif"))],
    )?;
    versus(
        bench,
        "APNG",
        &ours("out/a.png"),
        &[("numpy, Pillow", "python peers.py pillow 64 8 out/a.png")],
    )?;
    versus(
        bench,
        "APNG, `--optimize`",
        &ours("--optimize out/a.png"),
        &[],
    )?;
    let peers = [
        ("numpy, Pillow", "python peers.py pillow 64 8 out/a.webp"),
        (
            "`img2webp -min_size`",
            "img2webp -min_size -d 200 in/* -o out/a.webp",
        ),
    ];
    versus(bench, "WebP", &ours("out/a.webp"), &peers)?;
    versus(
        bench,
        "WebP, `--optimize`",
        &ours("--optimize out/a.webp"),
        &[],
    )?;
    versus(
        bench,
        "MP4",
        &ours("out/a.mp4"),
        &[(
            "ffmpeg `life`, x264",
            &ffmpeg(64, 512, "-pix_fmt yuv420p out/a.mp4"),
        )],
    )?;
    versus(bench, "WebM", &ours("out/a.webm"), &[])
}

fn large(bench: &mut Bench) -> Result<()> {
    gif(bench, LARGE, 1024, 1)?;
    versus(
        bench,
        "GIF, two threads",
        &format!("{LARGE} --threads 2 out/a.gif"),
        &[(
            "lifegif, one thread",
            &format!("{LARGE} --threads 1 out/a.gif"),
        )],
    )
}

fn stepping(bench: &mut Bench) -> Result<()> {
    println!("| 2048 × 2048 soup, one thread | lifegif | bgolly | Our speed |\n|---|--:|--:|--:|");
    let row = |job: &str, ours: f64, theirs: f64| {
        println!(
            "| {job} | {} | {} | {:.1}× |",
            time(ours),
            time(theirs),
            theirs / ours
        )
    };
    let ours = |file: &str, generations: u32| {
        format!("lifegif {file} --skip {generations} --frames 1 --threads 1 --stats out/a.csv")
    };
    let theirs = |file: &str, generations: u32| {
        format!(
            "bgolly -q -q -m {generations} -i {} {file}",
            generations.max(1)
        )
    };
    bench.run("lifegif --size 2048 --seed 1 --frames 1 --save-state torus.rle")?;
    bench.run("lifegif --size 2048 --seed 1 --frames 1 --edges open --save-state open.rle")?;

    // bgolly slows down as a run on a torus goes on, so it is timed over a long run and a short one.
    // A run of no generations is taken off, which leaves the stepping alone.
    for (name, level, length) in [
        ("", "best", 1000),
        ("", "best", 200),
        (", lifegif held to AVX2", "avx2", 1000),
    ] {
        let capped = |generations: u32| {
            format!(
                "env LIFEGIF_SIMD={level} {}",
                ours("torus.rle", generations)
            )
        };
        let runs = bench.measure(&[
            &capped(0),
            &capped(10_000),
            &theirs("torus.rle", 0),
            &theirs("torus.rle", length),
        ])?;
        let (ours, theirs) = (
            runs[1].seconds - runs[0].seconds,
            runs[3].seconds - runs[2].seconds,
        );
        row(
            &format!("Torus, one of bgolly's first {length} generations{name}"),
            ours / 10_000.0,
            theirs / f64::from(length),
        );
    }
    let runs = bench.measure(&[&ours("open.rle", 10_000), &theirs("open.rle", 10_000)])?;
    row(
        "Open plane, 10,000 generations",
        runs[0].seconds,
        runs[1].seconds,
    );
    Ok(())
}

fn growth(bench: &mut Bench) -> Result<()> {
    println!("| Ten times the | Time | Then | Ratio | Memory | Then |\n|---|--:|--:|--:|--:|--:|");
    let mut jobs = vec![
        (
            "cells, large GIF".to_owned(),
            format!("{LARGE} out/a.gif"),
            format!("{LARGE} --size 3238 out/a.gif"),
        ),
        (
            "frames, large GIF".to_owned(),
            format!("{LARGE} out/a.gif"),
            format!("{LARGE} --frames 2000 out/a.gif"),
        ),
    ];
    for format in ["gif", "png", "webp", "mp4"] {
        jobs.push((
            format!("frames, card `.{format}`"),
            format!("{CARD} out/a.{format}"),
            format!("{CARD} --frames 2000 out/a.{format}"),
        ));
    }
    for frames in [200, 2000] {
        bench.run(&format!("{CARD} --frames {frames} {frames}.gif"))?;
    }
    jobs.push((
        "frames, `check`".into(),
        "lifegif check 200.gif".into(),
        "lifegif check 2000.gif".into(),
    ));
    let read = |side: u32| {
        bench.run(&format!(
            "lifegif --size {side} --edges open --frames 1 --save-state {side}.rle"
        ))?;
        Ok::<_, Box<dyn std::error::Error>>((
            format!("lifegif {side}.rle --frames 1 --stats out/a.csv"),
            bench.path(&format!("{side}.rle")).metadata()?.len(),
        ))
    };
    let (small, big) = (read(2048)?, read(6476)?);
    jobs.push((
        format!("RLE file, from {:.1} MB", small.1 as f64 / 1e6),
        small.0,
        big.0,
    ));
    for (name, small, big) in jobs {
        let runs = bench.measure(&[&small, &big])?;
        let (small, big) = (runs[0], runs[1]);
        let [before, after] = [small, big].map(|run| run.peak_kilobytes as f64 * 1024.0 / 1e6);
        let ratio = big.seconds / small.seconds;
        println!(
            "| {name} | {} | {} | {ratio:.1}× | {before:.1} MB | {after:.1} MB |",
            time(small.seconds),
            time(big.seconds)
        );
    }
    Ok(())
}
