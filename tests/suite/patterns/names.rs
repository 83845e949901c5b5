//! Rules in all their spellings, the built-in patterns, and what `info` says of a pattern.

use lifegif::{NamedPattern, NamedRule, Simulation, Universe};
use serde_json::json;

use super::GLIDER_FILES;
use crate::support::{Sandbox, run};

/// The spelling that lifegif itself uses for a rule.
fn canonical_rule(text: &str) -> lifegif::Result<String> {
    let universe = Universe::from_cells([(0, 0)]).unwrap().rule(text)?;
    Ok(universe.simulate()?.rule())
}

#[test]
fn rules_are_read_in_every_spelling() {
    let spellings: &[(&str, &[&str])] = &[
        (
            "B36/S23",
            &[
                "b36s23",
                "S23/B36",
                "23/36",
                "B633/S32",
                "HighLife",
                "B36/S23History",
                "b36_s23",
            ],
        ),
        ("B2/S", &["B2", "/2", "Seeds", "b2s"]),
        ("B3678/S34678", &["Day & Night", "day-and-night"]),
        (
            "345/2/4",
            &[
                "B2/S345/4",
                "B2/S345/C4",
                "B2/S345/G4",
                "g4b2s345",
                "Star Wars",
            ],
        ),
        ("B2-a/S12", &["B2ceikn/S12", "b2-a_s12", "B2-a/S1ce2"]),
        ("B2/S34H", &["34/2h"]),
        ("B3/S23:K4*+1,6", &["life:k4*+3,6"]),
        ("B3/S23:T10,10", &["LifeSuper:t10"]),
    ];

    for &(canonical, others) in spellings {
        for text in others {
            assert_eq!(canonical_rule(text).unwrap(), canonical, "{text}");
        }
    }
}

#[test]
fn impossible_rules_are_refused() {
    let rules = [
        "",
        "3",
        "B3/S23/1",
        "B3/S23/257",
        "B03/S23/3",
        "B2z/S",
        "B7/SH",
        "B5/SV",
        "B1o/S2mH",
        "B3/B3",
        "MAPabc",
        "life:K0,4",
        "life:S3,4",
    ];
    for text in rules {
        assert!(canonical_rule(text).is_err(), "{text}");
    }
}

#[test]
fn named_rules_are_what_the_list_says() {
    for rule in NamedRule::all() {
        assert_eq!(canonical_rule(rule.name()).unwrap(), rule.rule());
    }
}

#[test]
fn built_in_patterns_do_what_the_list_says() {
    for pattern in NamedPattern::all() {
        let mut simulation = Universe::named(pattern.name()).unwrap().simulate().unwrap();

        match pattern.description().split_once(" at generation ") {
            Some((_, generation)) => {
                assert_settles_at(&mut simulation, generation.parse().unwrap(), pattern.name());
            }
            None => {
                let behavior = simulation.behavior().unwrap().unwrap();
                assert_eq!(behavior.to_string(), pattern.description());
            }
        }
    }
}

/// Asserts that from `generation` on, and no sooner, the population has period 2.
fn assert_settles_at(simulation: &mut Simulation, generation: u64, name: &str) {
    simulation.advance(generation - 1).unwrap();
    let mut populations = Vec::new();
    for _ in 0..20 {
        populations.push(simulation.population());
        simulation.advance(1).unwrap();
    }

    assert_ne!(populations[0], populations[2], "{name}: {populations:?}");
    for three in populations[1..].windows(3) {
        assert_eq!(three[0], three[2], "{name}: {populations:?}");
    }
}

#[test]
fn info_describes_a_pattern_from_standard_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("info --json -");
    let ran = run(&mut command, GLIDER_FILES[0].as_bytes()).expect(0, &[]);

    let expected = json!({
        "name": "Glider",
        "discoverer": null,
        "rule": "B3/S23",
        "x": 0,
        "y": 0,
        "width": 3,
        "height": 3,
        "population": 5,
        "generation": 0,
        "kind": "spaceship",
        "period": 4,
        "speed": "c/4 diagonal",
        "displacement": [1, 1],
        "settles_after": 0,
    });
    assert_eq!(ran.json(), expected);
}
