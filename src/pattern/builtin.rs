//! Patterns of Life that are known by name.

use super::Pattern;
use super::formats::{is_apgcode, read_pattern};
use crate::error::{Error, Result};
use crate::messages::{name_key, quoted, suggestion};

/// A built-in pattern or an apgcode. Its label is the name that a recipe stores.
pub fn named_pattern(name: &str, max_memory: u64) -> Result<Pattern> {
    // The Gosper gun is as often called the Gosper glider gun.
    let key = name_key(name).replace("glidergun", "gun");

    if let Some(&(name, _, discoverer, rle)) =
        BUILT_IN.iter().find(|known| name_key(known.0) == key)
    {
        let mut pattern = read_pattern(rle.as_bytes(), name, max_memory)?.centred();
        pattern.name = Some(name.into());
        if !discoverer.is_empty() {
            pattern.discoverer = Some(discoverer.into());
        }
        return Ok(pattern);
    }

    if is_apgcode(name) {
        let mut pattern = read_pattern(name.as_bytes(), "--pattern", max_memory)?;
        pattern.label = name.into();
        return Ok(pattern);
    }

    let names = BUILT_IN.iter().map(|known| known.0);
    let hint = suggestion(name, names, "see `lifegif list patterns`");
    Err(Error::option(format!(
        "no file or built-in pattern is called {}{hint}",
        quoted(name)
    )))
}

/// Name, what it is, discoverer (empty if unknown) and cells in RLE.
pub const BUILT_IN: &[(&str, &str, &str, &str)] = &[
    ("block", "still life", "John Conway", "2o$2o!"),
    ("beehive", "still life", "John Conway", "b2o$o2bo$b2o!"),
    ("loaf", "still life", "", "b2o$o2bo$bobo$2bo!"),
    ("boat", "still life", "", "2o$obo$bo!"),
    ("eater", "still life", "Bill Gosper", "2o$obo$2bo$2b2o!"),
    ("blinker", "oscillator, period 2", "John Conway", "3o!"),
    ("toad", "oscillator, period 2", "Simon Norton", "b3o$3o!"),
    (
        "beacon",
        "oscillator, period 2",
        "John Conway",
        "2o$2o$2b2o$2b2o!",
    ),
    (
        "clock",
        "oscillator, period 2",
        "Simon Norton",
        "2bo$obo$bobo$bo!",
    ),
    (
        "pulsar",
        "oscillator, period 3",
        "John Conway",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    (
        "octagon",
        "oscillator, period 5",
        "Sol Goodman and Arthur Taber",
        "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
    ),
    (
        "figure-eight",
        "oscillator, period 8",
        "Simon Norton",
        "3o$3o$3o$3b3o$3b3o$3b3o!",
    ),
    (
        "koks-galaxy",
        "oscillator, period 8",
        "Jan Kok",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
    ),
    (
        "tumbler",
        "oscillator, period 14",
        "George Collins",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
    ),
    (
        "pentadecathlon",
        "oscillator, period 15",
        "John Conway",
        "2bo4bo$2ob4ob2o$2bo4bo!",
    ),
    (
        "queen-bee-shuttle",
        "oscillator, period 30",
        "Bill Gosper",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    ),
    (
        "glider",
        "spaceship, period 4, c/4 diagonal",
        "Richard K. Guy",
        "bo$2bo$3o!",
    ),
    (
        "lwss",
        "spaceship, period 4, c/2 orthogonal",
        "John Conway",
        "bo2bo$o$o3bo$4o!",
    ),
    (
        "mwss",
        "spaceship, period 4, c/2 orthogonal",
        "John Conway",
        "3bo$bo3bo$o$o4bo$5o!",
    ),
    (
        "hwss",
        "spaceship, period 4, c/2 orthogonal",
        "John Conway",
        "3b2o$bo4bo$o$o5bo$6o!",
    ),
    (
        "loafer",
        "spaceship, period 7, c/7 orthogonal",
        "Josh Ball",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
    ),
    (
        "weekender",
        "spaceship, period 7, 2c/7 orthogonal",
        "David Eppstein",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
    ),
    (
        "copperhead",
        "spaceship, period 10, c/10 orthogonal",
        "zdr",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    ),
    (
        "gosper-gun",
        "gun, period 30",
        "Bill Gosper",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    (
        "simkin-gun",
        "gun, period 120",
        "Michael Simkin",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
    ),
    (
        "diehard",
        "vanishes at generation 130",
        "",
        "6bo$2o$bo3b3o!",
    ),
    (
        "b-heptomino",
        "settles at generation 148",
        "John Conway",
        "ob2o$3o$bo!",
    ),
    (
        "pi-heptomino",
        "settles at generation 173",
        "John Conway",
        "3o$obo$obo!",
    ),
    (
        "r-pentomino",
        "settles at generation 1103",
        "John Conway",
        "b2o$2o$bo!",
    ),
    (
        "acorn",
        "settles at generation 5206",
        "Charles Corderman",
        "bo$3bo$2o2b3o!",
    ),
    (
        "rabbits",
        "settles at generation 17331",
        "Andrew Trevorrow",
        "o3b3o$3o2bo$bo!",
    ),
];
