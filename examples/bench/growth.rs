//! The table of how time and memory grow when a job is ten times as large.

use crate::measure::{Bench, Result, format_time};
use crate::workload::{Soup, Workload};

const FACTOR: u32 = 10;

pub fn print(bench: &mut Bench, workload: &Workload) -> Result<()> {
    println!("| Ten times the | Time | Then | Ratio | Memory | Then |");
    println!("|---|--:|--:|--:|--:|--:|");

    let large = workload.large_job;
    let wider = Soup {
        side: grown_side(large.side),
        ..large
    };
    compare_soups(bench, "cells, large GIF", large, wider, "out/a.gif")?;
    compare_soups(
        bench,
        "frames, large GIF",
        large,
        longer(large),
        "out/a.gif",
    )?;

    let default = workload.default_job;
    for extension in ["gif", "png", "webp", "mp4"] {
        let name = format!("frames, default `.{extension}`");
        let output = format!("out/a.{extension}");
        compare_soups(bench, &name, default, longer(default), &output)?;
    }

    print_checking(bench, default)?;
    print_reading(bench, workload.stepped_side)
}

/// The side of a square with ten times the cells.
fn grown_side(side: u32) -> u32 {
    (side * side * FACTOR).isqrt()
}

/// The same soup, with ten times the frames.
fn longer(soup: Soup) -> Soup {
    Soup {
        frames: soup.frames * FACTOR,
        ..soup
    }
}

fn print_checking(bench: &mut Bench, soup: Soup) -> Result<()> {
    bench.run(&soup.lifegif("short.gif"))?;
    bench.run(&longer(soup).lifegif("long.gif"))?;

    let small = "lifegif check short.gif";
    let large = "lifegif check long.gif";
    compare(bench, "frames, `check`", small, large)
}

fn print_reading(bench: &mut Bench, side: u32) -> Result<()> {
    let save = |side: u32, file: &str| {
        format!("lifegif --size {side} --edges open --frames 1 --save-state {file}")
    };
    bench.run(&save(side, "small.rle"))?;
    bench.run(&save(grown_side(side), "large.rle"))?;

    let megabytes = bench.path("small.rle").metadata()?.len() as f64 / 1e6;
    let name = format!("RLE file, from {megabytes:.1} MB");
    let small = "lifegif small.rle --frames 1 --stats out/a.csv";
    let large = "lifegif large.rle --frames 1 --stats out/a.csv";
    compare(bench, &name, small, large)
}

fn compare_soups(
    bench: &mut Bench,
    name: &str,
    small: Soup,
    large: Soup,
    output: &str,
) -> Result<()> {
    compare(bench, name, &small.lifegif(output), &large.lifegif(output))
}

/// Prints the row for a command and its larger form.
fn compare(bench: &mut Bench, name: &str, small_command: &str, large_command: &str) -> Result<()> {
    let runs = bench.measure(&[small_command, large_command])?;
    let small = runs[0];
    let large = runs[1];

    println!(
        "| {name} | {} | {} | {:.1}× | {:.1} MB | {:.1} MB |",
        format_time(small.seconds),
        format_time(large.seconds),
        large.seconds / small.seconds,
        small.megabytes,
        large.megabytes
    );
    Ok(())
}
