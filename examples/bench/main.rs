//! Runs lifegif and its peers as whole processes, side by side, and prints Markdown tables.
//!
//! `cargo run --release --example bench [-- [smoke] TABLE...]`
//!
//! The tables are `default`, `large`, `video`, `options`, `stepping`, `far`, `tour`, `growth`, `python`
//! and `web`. With none named, it prints all but `web`, which needs node and a Rust for WebAssembly.
//! `smoke` runs every program once on tiny jobs, to check that the benchmark works. Its figures mean nothing.
//!
//! It needs ffmpeg, gifsicle, img2webp, optipng, bgolly, GNU time, and Python with numpy, Pillow and
//! matplotlib.

mod far;
mod formats;
mod growth;
mod measure;
mod options;
mod python;
mod stepping;
mod tour;
mod video;
mod web;
mod workload;

use self::measure::{Bench, Mode, Result};
use self::workload::Workload;

/// One table of the report.
struct Table {
    /// The argument that asks for it.
    name: &'static str,
    title: &'static str,
    print: fn(&mut Bench, &Workload) -> Result<()>,
}

const TABLES: [Table; 10] = [
    Table {
        name: "default",
        title: "The default job",
        print: formats::print_default_job,
    },
    Table {
        name: "large",
        title: "The large job",
        print: formats::print_large_job,
    },
    Table {
        name: "video",
        title: "Video",
        print: video::print,
    },
    Table {
        name: "options",
        title: "What options cost",
        print: options::print,
    },
    Table {
        name: "stepping",
        title: "Stepping",
        print: stepping::print,
    },
    Table {
        name: "far",
        title: "Far generations",
        print: far::print,
    },
    Table {
        name: "tour",
        title: "A tour",
        print: tour::print,
    },
    Table {
        name: "growth",
        title: "Growth",
        print: growth::print,
    },
    Table {
        name: "python",
        title: "Inside Python",
        print: python::print,
    },
    Table {
        name: "web",
        title: "WebAssembly",
        print: web::print,
    },
];

fn main() -> Result<()> {
    let mut mode = Mode::Full;
    let mut tables = Vec::new();
    for argument in std::env::args().skip(1) {
        if argument == "smoke" {
            mode = Mode::Smoke;
        } else {
            tables.push(find_table(&argument)?);
        }
    }
    if tables.is_empty() {
        tables.extend(TABLES.iter().filter(|table| table.name != "web"));
    }

    let workload = match mode {
        Mode::Full => &workload::FULL,
        Mode::Smoke => &workload::TINY,
    };
    let mut bench = Bench::new(mode)?;

    for table in tables {
        println!("\n## {}\n", table.title);
        (table.print)(&mut bench, workload)?;
    }
    Ok(())
}

fn find_table(name: &str) -> Result<&'static Table> {
    if let Some(table) = TABLES.iter().find(|table| table.name == name) {
        return Ok(table);
    }
    let known = TABLES.map(|table| table.name).join(", ");
    Err(format!("unknown argument {name}; use smoke, {known}").into())
}
