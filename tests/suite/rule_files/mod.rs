//! Rule files, zips, the built-in rules of many states, and History and Super.

mod drawing;
mod finding;
mod golly;
mod marks;
mod refusals;
mod tables;

use std::fs;

use lifegif::{Simulation, Universe};

use crate::support::{Sandbox, in_project, table};

/// A cell as the library gives it: x, y and state.
type Cell = (i64, i64, u8);

/// A sandbox with the files of `tests/cases/rules` in its folder `in`.
fn sandbox_with_cases() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/cases/rules"), "in");
    sandbox
}

/// The cells, moved to the origin.
fn shape(simulation: &Simulation) -> Vec<Cell> {
    let Some(bounds) = simulation.bounds() else {
        return Vec::new();
    };
    let moved = |(x, y, state): Cell| (x - bounds.x(), y - bounds.y(), state);
    simulation.cells().into_iter().map(moved).collect()
}

/// The cells of an RLE file, moved to the origin, whatever its rule.
fn shape_of(rle: impl AsRef<[u8]>) -> Vec<Cell> {
    // Under a History or Super rule, the states would be read as dead or alive.
    let text = String::from_utf8_lossy(rle.as_ref());
    let rle = text.replace("History", "").replace("Super", "");

    let every_state = Universe::parse(rle).unwrap().rule("/2/256").unwrap();
    shape(&every_state.simulate().unwrap())
}

/// A rule file in which a cell of state 1 takes this state.
fn rule_that_gives(name: &str, state: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:10\nneighborhood:vonNeumann\nsymmetries:none\n10000{state}\n"
    )
}

/// RLE for a square in which each cell is one of `states`.
fn soup(rule: &str, side: usize, states: &[u8], dice: &mut crate::fuzz::Dice) -> String {
    let mut rle = format!("x = {side}, y = {side}, rule = {rule}\n");
    for _ in 0..side {
        for _ in 0..side {
            match *dice.pick(states) {
                0 => rle.push('.'),
                state @ 1..=24 => rle.push(char::from(b'A' + state - 1)),
                state => rle.extend(['p', char::from(b'A' + state - 25)]),
            }
        }
        rle.push_str("$\n");
    }
    rle + "!\n"
}

#[test]
fn every_case_gives_gollys_states() {
    let rows = table("rules.tsv");
    assert_eq!(rows.len(), 20);

    let sandbox = sandbox_with_cases();
    let mut failures = Vec::new();
    for row in rows {
        let [name, generation, ..] = &row[..] else {
            panic!("too few columns in {row:?}");
        };
        let (stem, _) = name.split_once('.').unwrap();
        let expected = shape_of(sandbox.read(&format!("in/{stem}.expected.rle")));

        let ran = sandbox.run(&format!(
            "in/{name} --history --skip {generation} --frames 1 --save-state -"
        ));

        if ran.code != 0 {
            failures.push(ran.stderr);
        } else if shape_of(ran.stdout) != expected {
            failures.push(format!("{name}: the cells differ"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn saved_states_and_recipes_need_no_other_file() {
    let jobs = [
        "table-permute.rle",
        "table-first-match.rle --trail 2 --age",
        "tree-torus.rle",
        "embedded-rule.rle --theme light",
        "zip-with-rule.zip",
        "jvn-construction.rle",
        "history-wall.rle",
        "history-wall.rle --edges wrap --size 15",
        "history-wall.rle --history",
        "super-states.rle --history",
    ];

    for job in jobs {
        let sandbox = sandbox_with_cases();
        sandbox.ok(&format!("in/{job} --frames 7 a.gif --save-state whole.rle"));
        sandbox.ok(&format!("in/{job} --frames 4 --save-state half.rle"));
        fs::remove_dir_all(sandbox.path("in")).unwrap();

        let flag = if job.contains("--history") {
            "--history"
        } else {
            ""
        };
        sandbox.ok(&format!("half.rle {flag} --frames 4 --save-state rest.rle"));
        assert_eq!(sandbox.text("rest.rle"), sandbox.text("whole.rle"), "{job}");

        sandbox.ok("--from a.gif b.gif --save-state again.rle");
        assert_eq!(sandbox.read("a.gif"), sandbox.read("b.gif"), "{job}");
        assert_eq!(
            sandbox.text("again.rle"),
            sandbox.text("whole.rle"),
            "{job}"
        );
    }
}

#[test]
fn the_command_that_info_gives_remakes_a_soup_under_a_rule_file() {
    let sandbox = sandbox_with_cases();
    sandbox.ok("--rule in/Drift.rule:T12,12 --frames 4 a.png");
    fs::remove_dir_all(sandbox.path("in")).unwrap();
    let made = sandbox.read("a.png");

    let info = sandbox.ok("info a.png --json").json();
    let command = info["command"].as_str().unwrap();
    sandbox.ok(command.strip_prefix("lifegif ").unwrap());

    assert_eq!(sandbox.read("a.png"), made);
    assert!(!String::from_utf8_lossy(&made).contains("in/"));
}

#[test]
fn langtons_ant_builds_its_highway() {
    let ant = Universe::parse("x = 1, y = 1, rule = Langtons-Ant\nB!").unwrap();
    let mut ant = ant.simulate().unwrap();
    ant.advance(11_000).unwrap();
    let before = ant.population();

    ant.advance(104).unwrap();

    assert_eq!(ant.population(), before + 12);
}

#[test]
fn an_mcell_file_runs_as_wireworld() {
    let file = "#MCell 4.00\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0,2,2,3\n#L BA2C";
    let mut wire = Universe::parse(file).unwrap().simulate().unwrap();

    wire.advance(1).unwrap();

    assert_eq!(shape(&wire), shape_of("x = 4, y = 1\nCBAC!"));
}
