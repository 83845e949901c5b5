//! Figures for documents: marks, labels, counts, changes, ramps, sheets and exact sizes.

mod annotations;
mod colors;
mod counts;
mod filling;
mod grounds;
mod layout;
mod light_dark;
mod sheets;
mod titles;

use lifegif::Frame;

use crate::support::decode::decode;
use crate::support::{Sandbox, animation, frames_of, in_project};

type Pixel = [u8; 4];

const BLACK: Pixel = [0, 0, 0, 255];
const WHITE: Pixel = [255, 255, 255, 255];
const RED: Pixel = [255, 0, 0, 255];
const ORANGE: Pixel = [0xff, 0x8c, 0x00, 255];

/// Options for white cells on black.
const PLAIN: &str = "alive=white dead=black";

/// The name of each golden, and its options. Their pixels never change.
const FIGURES: [(&str, &str); 12] = [
    (
        "title",
        "pixels=400x200 frames=2 skip=5 theme=ocean 'title=The Game of Life\\nWith a byline'",
    ),
    (
        "title-filled",
        "pattern=glider frames=2 pixels=205x331 fill=true theme=lifewiki title-at=top-left \
         font-scale=1.3 'title=A title that is broken' caption=Glider",
    ),
    (
        "title-hexagons",
        "lattice=hex frames=2 pixels=240x120 fill=true font=pixel title=Hex title-at=bottom",
    ),
    (
        "counts",
        "pattern=glider frames=2 counts=true mark=1,1 grid=#d0d7de border=true theme=light",
    ),
    (
        "changes",
        "size=10x6 p=0.4 frames=3 scale=12 changes=true counts=true",
    ),
    (
        "labels",
        "place=0,0=block place=7,0=blinker label=0,3=Block 'label=7,3=Blinker\\nperiod 2' \
         frames=2 scale=16 theme=lifewiki",
    ),
    (
        "marks-panned",
        "pattern=glider seamless=true tween=2 scale=10 grid=#333 border=true \
         mark=0,0,3,3=teal label=0,4=Start",
    ),
    (
        "sheet",
        "pattern=glider sheet=2 frames=3 scale=10 changes=true theme=paper",
    ),
    (
        "sheet-captioned",
        "pattern=blinker sheet=2 scale=14 shape=circle gap=2 dead=transparent \
         'caption=step {generation}\\n{population} cells'",
    ),
    (
        "pixels",
        "pattern=lwss frames=2 pixels=240x120 padding=6 'caption=A small spaceship'",
    ),
    (
        "ramp-states",
        "size=14 p=0.4 frames=5 scale=4 rule=345/2/5 ramp=white,gold,red,navy trail=2",
    ),
    (
        "ramp-age",
        "size=14 p=0.4 frames=5 skip=8 scale=4 age=true ramp=lime,teal,purple",
    ),
];

fn first_frame(options: &str) -> Frame {
    frames_of(&animation(&format!("frames=1 {options}"))).remove(0)
}

fn size_of(frame: &Frame) -> (u32, u32) {
    (frame.width(), frame.height())
}

/// The pixels of a rectangle, row by row.
fn crop(frame: &Frame, left: u32, top: u32, width: u32, height: u32) -> Vec<Pixel> {
    let mut pixels = Vec::new();
    for y in top..top + height {
        for x in left..left + width {
            pixels.push(frame.pixel(x, y).unwrap());
        }
    }
    pixels
}

/// The left, top, width and height of the rectangle around the pixels that `is_hit` picks.
fn bounds(frame: &Frame, is_hit: impl Fn(Pixel) -> bool) -> Option<[u32; 4]> {
    let mut columns = Vec::new();
    let mut rows = Vec::new();
    for y in 0..frame.height() {
        for x in 0..frame.width() {
            if is_hit(frame.pixel(x, y).unwrap()) {
                columns.push(x);
                rows.push(y);
            }
        }
    }

    let left = *columns.iter().min()?;
    let top = *rows.first()?;
    let width = columns.iter().max()? + 1 - left;
    Some([left, top, width, rows.last()? + 1 - top])
}

/// The flags for `name=value` pairs.
fn flags(options: &str) -> String {
    let mut flags = Vec::new();
    for word in shlex::split(options).unwrap() {
        let flag = format!("--{}", word.trim_end_matches("=true"));
        flags.push(shlex::try_quote(&flag).unwrap().into_owned());
    }
    flags.join(" ")
}

#[test]
fn each_figure_matches_its_golden() {
    for (name, options) in FIGURES {
        let golden = in_project(&format!("tests/golden/figure-{name}.png"));

        animation(options).assert_golden(golden);
    }
}

#[test]
fn each_figure_is_the_same_in_every_format_and_from_its_recipe() {
    for (name, options) in FIGURES {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{} a.png a.gif a.webp", flags(options)));
        sandbox.ok("--from a.gif again.png");

        let golden = decode(&in_project(&format!("tests/golden/figure-{name}.png")));
        for file in ["a.png", "a.gif", "again.png"] {
            let frames = decode(&sandbox.path(file)).frames;
            assert!(frames == golden.frames, "{name}: {file}");
        }
        sandbox.ok("check a.webp");
    }
}
