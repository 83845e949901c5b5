//! The kinds, lifespans and speeds that `info` gives, against published figures.

use serde_json::{Value as Json, json};

use super::{BREEDER, PUFFER, RAKE, SWITCH_ENGINE};
use crate::support::{Sandbox, animation};

fn info(pattern: &str) -> Json {
    let sandbox = Sandbox::new();
    sandbox.write("it.rle", pattern);
    sandbox.ok("info it.rle --json").json()
}

#[test]
fn a_methuselah_has_its_published_lifespan() {
    for (name, lifespan) in [
        ("b-heptomino", 148),
        ("r-pentomino", 1103),
        ("acorn", 5206),
        ("rabbits", 17331),
    ] {
        let info = Sandbox::new().ok(&format!("info {name} --json")).json();

        assert_eq!(info["kind"], "methuselah", "{name}");
        assert_eq!(info["settles_after"], lifespan, "{name}");
    }
}

#[test]
fn an_engine_has_its_published_period_and_speed() {
    for (pattern, kind, period, speed) in [
        (PUFFER, "puffer", 128, "c/2 orthogonal"),
        (RAKE, "rake", 20, "c/2 orthogonal"),
        (SWITCH_ENGINE, "puffer", 288, "c/12 diagonal"),
    ] {
        let info = info(pattern);

        assert_eq!(
            json!([info["kind"], info["period"], info["speed"]]),
            json!([kind, period, speed])
        );
    }
}

#[test]
fn a_breeder_is_growing_and_has_no_period() {
    let info = info(BREEDER);

    assert_eq!(info["kind"], "growing");
    assert_eq!(info["period"], Json::Null);
}

#[test]
fn a_gun_beside_a_puffer_is_no_gun() {
    let both = animation(&format!("place=0,0=gosper-gun 'place=-80,0={PUFFER}'"));

    let behavior = both.universe().simulate().unwrap().behavior().unwrap();

    assert_eq!(behavior.unwrap().to_string(), "growing");
}

#[test]
fn ships_that_are_yet_to_meet_have_not_settled() {
    // The glider takes some 4,000 generations to reach the block, and all that time the
    // population stays the same.
    let far_apart = animation("place=0,0=glider place=1000,1000=block");

    let simulation = far_apart.universe().simulate().unwrap();
    let behavior = simulation.behavior().unwrap().unwrap();

    assert!(behavior.settles_after() > 3900, "{behavior}");
}

#[test]
fn ships_of_any_rule_are_found() {
    // In Seeds these four cells fly at the speed of light, here away from each other.
    let ship = "o2bo$b2o!";
    let parting = animation(&format!(
        "rule=B2/S 'place=0,0={ship}' 'place=0,-9,flip-y={ship}'"
    ));

    let behavior = parting.universe().simulate().unwrap().behavior().unwrap();

    assert_eq!(
        behavior.unwrap().to_string(),
        "methuselah, settles after 0 generations"
    );
}
