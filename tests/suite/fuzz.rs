//! A seeded mutation fuzzer for pattern files, rule files, zips and rule strings.
//!
//! Whatever the input, the library must answer without a panic, and what it saves it must read
//! back. `LIFEGIF_FUZZ_ROUNDS` and `LIFEGIF_FUZZ_SEED` make a longer or another run.

use std::fs;
use std::panic;

use lifegif::{Animation, NamedRule, Universe};

use crate::support::in_project;

const ROUNDS: u64 = 3000;

/// Small enough that a huge run of cells is refused at once.
const MAX_MEMORY: &str = "8MiB";

const RULES: [&str; 12] = [
    "B36/S23:T10+3,8",
    "B2-a/S12:K8*+1,6",
    "345/2/4H:P0,9",
    "B03/S23V:S7",
    "g4b2s345:C5,6",
    "MAPARYXfhZofugWaH7oaIDogA",
    "B2o/S2m34H",
    "B3/S23Super",
    "R2,C3,M1,S3..8,B4..5,NN:T20,20",
    "R2,C2,S2,5-7,B3,N@a5a5a5",
    "5,34,45,34,58",
    "W30",
];

/// Pieces that mean something to one parser or another.
#[rustfmt::skip]
const PIECES: [&str; 48] = [
    "0", "1", "9", "255", "256", "65536", "4294967296", "576460752303423488",
    "9223372036854775807", "18446744073709551615", "-", "-1", "\n", "\r", " ", ",", ":", "=", "$",
    "!", "#", "{", "}", "*", "/", "..", "é", "İ", "\u{feff}", "yO", "F", "History", "Super", ":T",
    "\n#CXRLE Pos=", " Gen=", "\n#P ", "\n#R ", "\n[M2]\n", "\n```\n", "\n@RULE ", "\n@TABLE\n",
    "\n@TREE\n", "\n@COLORS\n", "\nvar a={0,1}\n", "\nsymmetries:permute\n", "\nn_states:", "a,a,",
];

/// A seeded source of choices: SplitMix64.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

fn setting(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap())
}

/// One of the samples, with a few changes.
fn mutant(samples: &[Vec<u8>], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = dice.pick(samples).clone();

    for _ in 0..=dice.below(3) {
        let start = dice.below(bytes.len() + 1);
        let end = bytes.len().min(start + dice.below(3));

        let replacement = match dice.below(8) {
            0 => Vec::new(),
            1 => vec![dice.below(256) as u8],
            2 => vec![b'0' + dice.below(10) as u8; end - start],
            3 => {
                let other = dice.pick(samples);
                let rest = &other[dice.below(other.len())..];
                rest[..rest.len().min(dice.below(60))].to_vec()
            }
            _ => dice.pick(&PIECES).as_bytes().to_vec(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

/// Hands mutants of the samples to `check`, and fails with those on which it panics.
fn fuzz(samples: &[Vec<u8>], check: fn(&[u8])) {
    let mut dice = Dice::new(setting("LIFEGIF_FUZZ_SEED", 0));
    let mut failures = Vec::new();

    for _ in 0..setting("LIFEGIF_FUZZ_ROUNDS", ROUNDS) {
        let input = mutant(samples, &mut dice);
        if panic::catch_unwind(|| check(&input)).is_err() {
            failures.push(input.escape_ascii().to_string());
        }
        if failures.len() == 10 {
            break;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// The small files of the cases, each with any rule file that it names after it.
fn pattern_samples() -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    for folder in ["tests/cases/patterns", "tests/cases/rules"] {
        let entries = fs::read_dir(in_project(folder)).unwrap();
        let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        assert!(!files.is_empty(), "{folder} is empty");
        paths.extend(files);
    }
    paths.retain(|path| !path.to_string_lossy().contains(".expected."));
    paths.sort();

    let mut samples = vec![
        b"#Life 1.05\n#R 23/3\n#P -1 2\n.*\n..*\n***\n".to_vec(),
        b"#Life 1.06\n2 2\n1 0\n-2 1\n".to_vec(),
        b"[M2]\n#R B3/S23\n#G 5\n.*$..*$***$\n4 0 0 0 1\n5 2 0 2 2\n".to_vec(),
        b"[M2]\n#R WireWorld\n1 0 1 2 3\n1 3 3 0 0\n2 1 2 0 1\n".to_vec(),
        b"#MCell 4.20\n#GAME Generations\n#RULE 2/3/4\n#BOARD 9x8\n#WRAP 1\n#L .A$2B$3C\n".to_vec(),
        b"xq4_27dee6\n".to_vec(),
    ];
    for path in &paths {
        let mut sample = fs::read(path).unwrap();
        let text = String::from_utf8_lossy(&sample).into_owned();

        for rule in paths
            .iter()
            .filter(|path| path.extension().unwrap() == "rule")
        {
            if text.contains(&format!("rule = {}", rule.file_stem().unwrap().display())) {
                sample.extend(fs::read(rule).unwrap());
            }
        }
        if (1..2000).contains(&sample.len()) && path.extension().unwrap() != "rule" {
            samples.push(sample);
        }
    }
    samples
}

/// The universe of a file with these contents, which is read under the memory cap.
fn open(contents: &[u8]) -> lifegif::Result<Universe> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mutant.rle");
    fs::write(&path, contents).unwrap();

    let options = [
        ("max-memory", MAX_MEMORY),
        ("pattern", path.to_str().unwrap()),
    ];
    Ok(Animation::default().options(options)?.universe())
}

/// Steps a universe, saves it, and checks that the saved state is the same universe.
fn check_universe(universe: Universe, history: bool) {
    let Ok(mut simulation) = universe.history(history).simulate() else {
        return;
    };
    if simulation.population() > 10_000 || simulation.advance(1).is_err() {
        return;
    }

    let saved = simulation.to_rle();
    let reopened = open(saved.as_bytes()).and_then(|saved| saved.history(history).simulate());
    match reopened {
        Ok(reopened) => assert_eq!(reopened.to_rle(), saved),
        // A step may take a cell, or the generation, past what a file may state.
        Err(error) if error.to_string().contains("2^") => {}
        Err(error) => assert_eq!(error.kind(), lifegif::ErrorKind::Limit, "{error}"),
    }
}

fn check_file(bytes: &[u8]) {
    if let Ok(universe) = open(bytes) {
        check_universe(universe, bytes.len().is_multiple_of(2));
    }
}

fn check_rule(bytes: &[u8]) {
    let glider = open(b"bo$2bo$3o!").unwrap();
    if let Ok(universe) = glider.rule(&String::from_utf8_lossy(bytes)) {
        check_universe(universe, bytes.len().is_multiple_of(2));
    }
}

#[test]
fn no_pattern_file_panics() {
    fuzz(&pattern_samples(), check_file);
}

#[test]
fn no_rule_string_panics() {
    let names = NamedRule::all().step_by(4).map(NamedRule::name);
    let samples: Vec<Vec<u8>> = RULES.into_iter().chain(names).map(Vec::from).collect();
    fuzz(&samples, check_rule);
}
