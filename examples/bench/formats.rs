//! The tables that compare lifegif with other programs, format by format.

use std::fs;

use crate::measure::{Bench, Measurement, Result, format_time};
use crate::workload::{Soup, Workload};

const TRAILS_AND_GRID: &str = "--trail 8 --grid gray";

/// At these scales WebP holds packed pixels, where at the default job's it holds cells.
const OTHER_SCALES: [u32; 3] = [2, 5, 10];

/// Another program that does the same job.
#[derive(Clone)]
struct Peer {
    name: &'static str,
    command: String,
}

impl Peer {
    fn new(name: &'static str, command: impl Into<String>) -> Self {
        Self {
            name,
            command: command.into(),
        }
    }

    fn pillow(soup: Soup, output: &str) -> Self {
        Self::new("numpy, Pillow", soup.python("pillow", output))
    }

    /// It starts from a folder of PNG files.
    fn img2webp(folder: &str) -> Self {
        let command = format!("img2webp -min_size -d 200 {folder}/* -o out/a.webp");
        Self::new("`img2webp -min_size`", command)
    }
}

pub fn print_default_job(bench: &mut Bench, workload: &Workload) -> Result<()> {
    let soup = workload.default_job;
    print_common_rows(bench, soup)?;

    print_replacing_a_sequence(bench, soup)?;

    // The frames that optipng and img2webp start from.
    fs::create_dir_all(bench.path("in"))?;
    bench.run(&soup.python("pillow", "in/%04d.png"))?;

    let ours = soup.lifegif("--optimize out/");
    let optipng = Peer::new("`optipng -o2` on Pillow's", "optipng -o2 -dir out in/*");
    compare(bench, "PNG sequence, `--optimize`", &ours, &[optipng])?;

    let ours = soup.lifegif(&format!("{TRAILS_AND_GRID} out/a.gif"));
    let ffmpeg = Peer::new("ffmpeg `life`, plain", soup.ffmpeg("out/a.gif"));
    compare(bench, "GIF, trails and grid", &ours, &[ffmpeg])?;

    let checking = format!("{} && lifegif check out/a.gif", soup.lifegif("out/a.gif"));
    let writing = Peer::new("lifegif, writing it", soup.lifegif("out/a.gif"));
    compare(bench, "`check`, unchanged GIF", &checking, &[writing])?;

    let ours = soup.lifegif("out/a.png");
    compare(bench, "APNG", &ours, &[Peer::pillow(soup, "out/a.png")])?;

    let ours = soup.lifegif("--optimize out/a.png");
    compare(bench, "APNG, `--optimize`", &ours, &[])?;

    let ours = soup.lifegif("out/a.webp");
    let pillow = Peer::pillow(soup, "out/a.webp");
    compare(bench, "WebP", &ours, &[pillow, Peer::img2webp("in")])?;

    let ours = soup.lifegif("--optimize out/a.webp");
    compare(bench, "WebP, `--optimize`", &ours, &[])?;

    for scale in OTHER_SCALES {
        let job = format!("WebP, scale {scale}");
        print_webp_look(bench, &job, Soup { scale, ..soup }, "")?;
    }
    print_webp_look(bench, "WebP, trails and grid", soup, TRAILS_AND_GRID)?;

    let ours = soup.lifegif("out/a.mp4");
    let x264 = Peer::new(
        "ffmpeg `life`, x264",
        soup.ffmpeg("-pix_fmt yuv420p out/a.mp4"),
    );
    compare(bench, "MP4", &ours, &[x264])?;

    let ours = soup.lifegif("out/a.webm");
    compare(bench, "WebM", &ours, &[])
}

pub fn print_large_job(bench: &mut Bench, workload: &Workload) -> Result<()> {
    let soup = workload.large_job;
    print_common_rows(bench, soup)?;

    let gif = [Peer::new("lifegif, GIF", soup.lifegif("out/a.gif"))];
    compare(bench, "APNG", &soup.lifegif("out/a.png"), &gif)?;
    compare(bench, "WebP", &soup.lifegif("out/a.webp"), &gif)?;

    let two_threads = soup.lifegif("--threads 2 out/a.gif");
    let one_thread = Peer::new("lifegif, one thread", soup.lifegif("--threads 1 out/a.gif"));
    compare(bench, "GIF, two threads", &two_threads, &[one_thread])
}

/// Prints the rows for a WebP with further arguments, beside img2webp on the same frames.
fn print_webp_look(bench: &mut Bench, job: &str, soup: Soup, look: &str) -> Result<()> {
    // Measurements are remembered by their command, so each look needs a folder of its own.
    let folder = format!("scale-{}", soup.scale);
    bench.run(&soup.lifegif(&format!("{look} {folder}/")))?;

    let ours = soup.lifegif(&format!("{look} out/a.webp"));
    compare(bench, job, &ours, &[Peer::img2webp(&folder)])
}

/// Prints the rows for writing a sequence where there is one already.
fn print_replacing_a_sequence(bench: &mut Bench, soup: Soup) -> Result<()> {
    let theirs = soup.ffmpeg("-pix_fmt monob out/%04d.png");
    let ffmpeg = [Peer::new("ffmpeg `life`", format!("{theirs} && {theirs}"))];

    let ours = soup.lifegif("out/");
    let over_the_same = format!("{ours} && {ours}");
    compare(bench, "PNG sequence, unchanged", &over_the_same, &ffmpeg)?;

    let over_another = format!("{} && {ours}", soup.lifegif("--skip 1 out/"));
    compare(bench, "PNG sequence, all changed", &over_another, &ffmpeg)
}

/// Prints the header, and the rows that both sizes of job have.
fn print_common_rows(bench: &mut Bench, soup: Soup) -> Result<()> {
    println!("| Job | Program | Time | Bytes | Memory | Our speed | Our bytes |");
    println!("|---|---|--:|--:|--:|--:|--:|");

    // The file that gifsicle starts from.
    let pillow_gif = format!("{}.gif", soup.side);
    bench.run(&soup.python("pillow", &pillow_gif))?;
    let gifsicle = Peer::new(
        "`gifsicle -O3` on Pillow's",
        format!("gifsicle -O3 {pillow_gif} -o out/a.gif"),
    );

    let peers = [
        Peer::new("ffmpeg `life`", soup.ffmpeg("out/a.gif")),
        Peer::pillow(soup, "out/a.gif"),
        Peer::new("matplotlib", soup.python("matplotlib", "out/a.gif")),
        gifsicle.clone(),
    ];
    compare(bench, "GIF", &soup.lifegif("out/a.gif"), &peers)?;

    let ours = soup.lifegif("--optimize out/a.gif");
    compare(bench, "GIF, `--optimize`", &ours, &[gifsicle])?;

    // The peers cannot make a folder, so they get an empty one. lifegif makes its own.
    let peers = [
        Peer::new("ffmpeg `life`", soup.ffmpeg("-pix_fmt monob out/%04d.png")),
        Peer::pillow(soup, "out/%04d.png"),
    ];
    compare(bench, "PNG sequence", &soup.lifegif("out/new/"), &peers)
}

/// Prints a row for lifegif, then one for each peer with how lifegif compares.
fn compare(bench: &mut Bench, job: &str, our_command: &str, peers: &[Peer]) -> Result<()> {
    let mut lines = vec![our_command];
    for peer in peers {
        lines.push(&peer.command);
    }
    let measurements = bench.measure(&lines)?;

    let ours = measurements[0];
    println!("| **{job}** | lifegif | {} | | |", columns(ours));

    for (peer, &theirs) in peers.iter().zip(&measurements[1..]) {
        let speed = theirs.seconds / ours.seconds;
        let bytes = ours.bytes as f64 / theirs.bytes as f64;
        println!(
            "| | {} | {} | {speed:.1}× | {bytes:.3}× |",
            peer.name,
            columns(theirs)
        );
    }
    Ok(())
}

/// The columns for time, bytes and memory.
fn columns(measurement: Measurement) -> String {
    let time = format_time(measurement.seconds);
    let bytes = measurement.bytes;
    let megabytes = measurement.megabytes;
    format!("{time} | {bytes} | {megabytes:.0} MB")
}
