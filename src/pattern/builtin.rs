//! Patterns of Life that are known by name.

use super::Pattern;
use super::formats::{is_apgcode, read_pattern};
use crate::error::{Error, Result};
use crate::messages::{name_key, quoted, suggestion};
use crate::spelling::Opt;

/// A pattern that needs no file.
pub struct BuiltInPattern {
    pub name: &'static str,
    /// What it is or does.
    pub description: &'static str,
    pub discoverer: Option<&'static str>,
    rle: &'static str,
}

/// A built-in pattern or an apgcode. Its label is the name that a recipe stores.
pub fn named_pattern(name: &str, max_memory: u64) -> Result<Pattern> {
    // The Gosper gun is as often called the Gosper glider gun.
    let key = name_key(name).replace("glidergun", "gun");

    if let Some(known) = BUILT_IN.iter().find(|known| name_key(known.name) == key) {
        let mut pattern = read_pattern(known.rle.as_bytes(), known.name, max_memory)?;
        pattern.name = Some(known.name.into());
        pattern.discoverer = known.discoverer.map(String::from);
        return Ok(pattern.centred());
    }

    if is_apgcode(name) {
        let source = Opt::Pattern.to_string();
        let mut pattern = read_pattern(name.as_bytes(), &source, max_memory)?;
        pattern.label = name.into();
        return Ok(pattern);
    }

    let names = BUILT_IN.iter().map(|known| known.name);
    let hint = suggestion(name, names, "see `lifegif list patterns`");
    Err(Error::option(format!(
        "no file or built-in pattern is called {}{hint}",
        quoted(name)
    )))
}

/// In the order in which they are listed.
pub const BUILT_IN: &[BuiltInPattern] = &[
    BuiltInPattern {
        name: "block",
        description: "still life",
        discoverer: Some("John Conway"),
        rle: "2o$2o!",
    },
    BuiltInPattern {
        name: "beehive",
        description: "still life",
        discoverer: Some("John Conway"),
        rle: "b2o$o2bo$b2o!",
    },
    BuiltInPattern {
        name: "loaf",
        description: "still life",
        discoverer: None,
        rle: "b2o$o2bo$bobo$2bo!",
    },
    BuiltInPattern {
        name: "boat",
        description: "still life",
        discoverer: None,
        rle: "2o$obo$bo!",
    },
    BuiltInPattern {
        name: "eater",
        description: "still life",
        discoverer: Some("Bill Gosper"),
        rle: "2o$obo$2bo$2b2o!",
    },
    BuiltInPattern {
        name: "blinker",
        description: "oscillator, period 2",
        discoverer: Some("John Conway"),
        rle: "3o!",
    },
    BuiltInPattern {
        name: "toad",
        description: "oscillator, period 2",
        discoverer: Some("Simon Norton"),
        rle: "b3o$3o!",
    },
    BuiltInPattern {
        name: "beacon",
        description: "oscillator, period 2",
        discoverer: Some("John Conway"),
        rle: "2o$2o$2b2o$2b2o!",
    },
    BuiltInPattern {
        name: "clock",
        description: "oscillator, period 2",
        discoverer: Some("Simon Norton"),
        rle: "2bo$obo$bobo$bo!",
    },
    BuiltInPattern {
        name: "pulsar",
        description: "oscillator, period 3",
        discoverer: Some("John Conway"),
        rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    },
    BuiltInPattern {
        name: "octagon",
        description: "oscillator, period 5",
        discoverer: Some("Sol Goodman and Arthur Taber"),
        rle: "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
    },
    BuiltInPattern {
        name: "figure-eight",
        description: "oscillator, period 8",
        discoverer: Some("Simon Norton"),
        rle: "3o$3o$3o$3b3o$3b3o$3b3o!",
    },
    BuiltInPattern {
        name: "koks-galaxy",
        description: "oscillator, period 8",
        discoverer: Some("Jan Kok"),
        rle: "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
    },
    BuiltInPattern {
        name: "tumbler",
        description: "oscillator, period 14",
        discoverer: Some("George Collins"),
        rle: "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
    },
    BuiltInPattern {
        name: "pentadecathlon",
        description: "oscillator, period 15",
        discoverer: Some("John Conway"),
        rle: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    BuiltInPattern {
        name: "queen-bee-shuttle",
        description: "oscillator, period 30",
        discoverer: Some("Bill Gosper"),
        rle: "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    },
    BuiltInPattern {
        name: "glider",
        description: "spaceship, period 4, c/4 diagonal",
        discoverer: Some("Richard K. Guy"),
        rle: "bo$2bo$3o!",
    },
    BuiltInPattern {
        name: "lwss",
        description: "spaceship, period 4, c/2 orthogonal",
        discoverer: Some("John Conway"),
        rle: "bo2bo$o$o3bo$4o!",
    },
    BuiltInPattern {
        name: "mwss",
        description: "spaceship, period 4, c/2 orthogonal",
        discoverer: Some("John Conway"),
        rle: "3bo$bo3bo$o$o4bo$5o!",
    },
    BuiltInPattern {
        name: "hwss",
        description: "spaceship, period 4, c/2 orthogonal",
        discoverer: Some("John Conway"),
        rle: "3b2o$bo4bo$o$o5bo$6o!",
    },
    BuiltInPattern {
        name: "loafer",
        description: "spaceship, period 7, c/7 orthogonal",
        discoverer: Some("Josh Ball"),
        rle: "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
    },
    BuiltInPattern {
        name: "weekender",
        description: "spaceship, period 7, 2c/7 orthogonal",
        discoverer: Some("David Eppstein"),
        rle: "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
    },
    BuiltInPattern {
        name: "copperhead",
        description: "spaceship, period 10, c/10 orthogonal",
        discoverer: Some("zdr"),
        rle: "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    },
    BuiltInPattern {
        name: "gosper-gun",
        description: "gun, period 30",
        discoverer: Some("Bill Gosper"),
        rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    },
    BuiltInPattern {
        name: "simkin-gun",
        description: "gun, period 120",
        discoverer: Some("Michael Simkin"),
        rle: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
    },
    BuiltInPattern {
        name: "diehard",
        description: "vanishes at generation 130",
        discoverer: None,
        rle: "6bo$2o$bo3b3o!",
    },
    BuiltInPattern {
        name: "b-heptomino",
        description: "settles at generation 148",
        discoverer: Some("John Conway"),
        rle: "ob2o$3o$bo!",
    },
    BuiltInPattern {
        name: "pi-heptomino",
        description: "settles at generation 173",
        discoverer: Some("John Conway"),
        rle: "3o$obo$obo!",
    },
    BuiltInPattern {
        name: "r-pentomino",
        description: "settles at generation 1103",
        discoverer: Some("John Conway"),
        rle: "b2o$2o$bo!",
    },
    BuiltInPattern {
        name: "acorn",
        description: "settles at generation 5206",
        discoverer: Some("Charles Corderman"),
        rle: "bo$3bo$2o2b3o!",
    },
    BuiltInPattern {
        name: "rabbits",
        description: "settles at generation 17331",
        discoverer: Some("Andrew Trevorrow"),
        rle: "o3b3o$3o2bo$bo!",
    },
];
