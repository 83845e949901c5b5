//! Larger than Life, HROT, Wolfram's rules and hexagonal rules with letters.

mod naive;

use std::fs;

use lifegif::{Edges, Simulation, Universe};
use rand_mt::Mt;

use self::naive::{Cells, Grid, NaiveRule, SHAPES, below};
use crate::reference_engine::bgolly;
use crate::support::Sandbox;

fn cells_of(simulation: &Simulation) -> Cells {
    let cells = simulation.cells().into_iter();
    cells.map(|(x, y, state)| ((y, x), state)).collect()
}

/// The cells after some generations.
fn run(universe: &Universe, generations: u64) -> Cells {
    let mut simulation = universe.simulate().unwrap();
    simulation.advance(generations).unwrap();
    cells_of(&simulation)
}

fn soup(rule: &str) -> Universe {
    let soup = Universe::random(90, 70, 0.4, 1).unwrap();
    soup.rule(rule).unwrap()
}

/// Runs a soup in a random rule of this shape and range, here and in the naive stepper.
fn check_against_naive(dice: &mut Mt, shape: char, range: i64, generations: u64) {
    let naive = NaiveRule::random(dice, shape, range);
    let seed = dice.next_u32();

    // Sides lie on both sides of a tile's, and are often odd.
    let width = 2 * range + below(dice, 80);
    let height = 2 * range + below(dice, 80);
    let wraps = below(dice, 2) == 0;

    let mut grid = None;
    let mut rule = naive.text.clone();
    let mut universe = Universe::random(width as u64, height as u64, 0.4, seed).unwrap();
    if range < 6 && below(dice, 3) == 0 {
        universe = universe.size(24, 20).edges(Edges::Open);
    } else {
        grid = Some(Grid {
            width,
            height,
            wraps,
        });
        rule += &format!(":{}{width},{height}", if wraps { 'T' } else { 'P' });
    }
    let universe = universe.rule(&rule).unwrap();

    let expected = naive.run(run(&universe, 0), grid, generations);
    assert!(
        run(&universe, generations) == expected,
        "{rule}, seed {seed}"
    );

    // What is saved is read again as the same rule and cells.
    let saved = Universe::parse(universe.simulate().unwrap().to_rle()).unwrap();
    assert!(run(&saved, generations) == expected, "{rule}, saved");
}

#[test]
fn every_shape_matches_a_naive_stepper() {
    let mut dice = Mt::new(1);
    for shape in SHAPES.chars() {
        for range in [1, 1, 1, 2, 2, 3, 5] {
            check_against_naive(&mut dice, shape, range, 7);
        }
    }
}

#[test]
fn wide_ranges_match_a_naive_stepper() {
    let mut dice = Mt::new(2);
    for shape in SHAPES.chars() {
        check_against_naive(&mut dice, shape, 12, 2);
    }
    for shape in "MN*".chars() {
        check_against_naive(&mut dice, shape, 33, 1);
    }
}

#[test]
fn cells_that_sleep_wake_again() {
    // Life and Star Wars, spelt so that the packed engines cannot take them.
    let life = "R2,C2,S2-3,B3,N@0399c0";
    let star_wars = "R1,C4,S3-5,B2,NW111101111,0100";
    let fireworks = "R1,C21,S2,B1,3,NW111101111,010000000000000000000";

    for (ranged, plain) in [
        (life, "life"),
        (star_wars, "345/2/4"),
        (fireworks, "2/13/21"),
    ] {
        for edges in [Edges::Wrap, Edges::Dead, Edges::Open] {
            let generations = if plain == "life" { 1500 } else { 100 };
            let ours = run(&soup(ranged).edges(edges), generations);
            assert!(
                ours == run(&soup(plain).edges(edges), generations),
                "{ranged}"
            );
        }
    }
}

#[test]
fn pictures_and_statistics_are_those_of_the_packed_engines() {
    let sandbox = Sandbox::new();
    let looks = [
        "",
        "--age",
        "--counts --changes --view=-3,-3,20,20",
        "--scale 1/3",
    ];

    for (ranged, plain) in [
        ("R2,C2,S2-3,B3,N@0399c0", "life"),
        ("R2,C5,S3-5,B2,N@0399c0", "345/2/5"),
    ] {
        for look in looks {
            let job = format!("--size 70x67 --seed 1 --frames 5 {look}");
            sandbox.ok(&format!("{job} --rule {ranged} --stats a.csv a.y4m"));
            sandbox.ok(&format!("{job} --rule {plain} --stats b.csv b.y4m"));

            assert_eq!(sandbox.text("a.csv"), sandbox.text("b.csv"));
            assert!(
                sandbox.read("a.y4m") == sandbox.read("b.y4m"),
                "{ranged} {look}"
            );
        }
    }
}

#[test]
fn all_notations_give_the_same_cells() {
    let expected = run(&soup("R5,C0,M1,S34..58,B34..45,NM"), 9);
    assert!(!expected.is_empty());

    for rule in [
        "bosco",
        "5,34,45,34,58",
        "R5,C2,S33-57,B34-45",
        "r5,c1,m0,s33..57,b34..45,nm",
    ] {
        assert!(run(&soup(rule), 9) == expected, "{rule}");
    }
}

#[test]
fn rule_30_draws_its_known_middle_column() {
    let seed = Universe::from_cells([(0, 0)]).unwrap().rule("W30").unwrap();
    let cells = run(&seed, 15);

    let column = (0..16).map(|y| {
        if cells.contains_key(&(y, 0)) {
            '1'
        } else {
            '0'
        }
    });
    assert_eq!(column.collect::<String>(), "1101110011000101");
    assert!(cells.contains_key(&(2, -1)) && !cells.contains_key(&(2, 1)));
}

#[test]
fn hexagonal_letters_pick_their_arrangements() {
    const RING: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
    let examples: [(&str, &[usize]); 9] = [
        ("2o", &[0, 1]),
        ("2m", &[0, 2]),
        ("2p", &[0, 3]),
        ("3o", &[0, 1, 2]),
        ("3m", &[0, 1, 3]),
        ("3p", &[0, 2, 4]),
        ("4o", &[2, 3, 4, 5]),
        ("4m", &[1, 3, 4, 5]),
        ("4p", &[1, 2, 4, 5]),
    ];

    for (name, places) in examples {
        for turn in 0..12 {
            // The last six are mirrored.
            let turned = |place: usize| if turn < 6 { place + turn } else { turn - place };
            let cells = places.iter().map(|&place| RING[turned(place) % 6]);
            let universe = Universe::from_cells(cells).unwrap();
            let gives_birth =
                |rule: String| run(&universe.clone().rule(&rule).unwrap(), 1).contains_key(&(0, 0));

            for (other, _) in examples {
                assert_eq!(gives_birth(format!("B{other}/SH")), other == name);
            }
            assert!(gives_birth(format!("/{name}/3H")));
            assert!(!gives_birth(format!("B{}-{}/SH", &name[..1], &name[1..])));
        }
    }
}

#[test]
fn a_triangle_that_turns_over_has_not_come_again() {
    // A cell passes to its neighbour in the row below or above, and so back and forth.
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 1, y = 1, rule = R1,C2,S,B1,N@40L\no!");
    let ran = sandbox.ok("info a.rle");
    assert!(ran.text().contains("period 2"), "{}", ran.text());
    assert!(!ran.text().contains("spaceship"), "{}", ran.text());
}

#[test]
fn a_grid_of_triangles_that_golly_would_enlarge_gets_a_warning() {
    let sandbox = Sandbox::new();
    let triangles = "R4,C3,S8-17,82-89,B9-10,30-38,NL";

    for (grid, size, in_golly) in [
        (":T12,12", [12, 12], Some("16x16")),
        (":P40,15", [40, 15], Some("40x16")),
        (":T2,20", [8, 20], Some("16x20")),
        (" --size 12", [12, 12], Some("16x16")),
        (":T16,16", [16, 16], None),
        (" --size 12 --edges open", [12, 12], None),
    ] {
        let ran = sandbox.ok(&format!("--rule {triangles}{grid} --frames 2 --json a.gif"));

        let summary = ran.json();
        let warnings = summary["warnings"].to_string();
        assert_eq!(summary["size"], serde_json::json!(size), "{grid}");
        match in_golly {
            Some(raised) => assert!(warnings.contains(raised), "{grid}: {warnings}"),
            None => assert!(!warnings.contains("Golly"), "{grid}: {warnings}"),
        }
    }

    let squares = sandbox.ok("--rule R4,C2,S8-17,B9-10:T12,12 --frames 2 a.gif");
    assert!(!squares.stderr.contains("Golly"), "{}", squares.stderr);
}

#[test]
fn an_ending_that_is_not_supported_is_named() {
    let sandbox = Sandbox::new();

    for (rule, ending) in [
        ("B3/S23Investigator", "Investigator"),
        ("b3/s23investigator:T20,20", "investigator"),
        ("B2-a/S12iInvestigator", "Investigator"),
        ("LifeInvestigator", "Investigator"),
        ("R2,C2,S2-3,B3,NMInvestigator", "Investigator"),
        ("B3/S23Symbiosis", "Symbiosis"),
        ("B3/S23Histroy", "Histroy"),
    ] {
        let phrase = format!("the ending '{ending}' is not supported");
        sandbox.refuses(&format!("--rule {rule} a.gif"), &[&phrase]);
    }
    sandbox.refuses("--rule LifeColored a.gif", &["LifeColored.rule"]);

    let table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n";
    sandbox.write(
        "LifeInvestigator.rule",
        format!("@RULE LifeInvestigator\n{table}"),
    );
    sandbox.ok("--rule LifeInvestigator --rule-dir . --frames 2 a.gif");
}

#[test]
fn bad_rules_and_sizes_are_refused() {
    let sandbox = Sandbox::new();
    for (options, phrase) in [
        ("--rule R501,C2,S1,B1", "from 1 to 500"),
        ("--rule R2,C2,S25,B1", "only up to 24"),
        ("--rule R2,C2,S5-3,B1", "backwards"),
        ("--rule R2,C3,S1,B0", "B0"),
        ("--rule R2,C2,S1,B1,NQ", "N takes"),
        ("--rule R2,C2,S1,B1,N@fff", "6 digits"),
        ("--rule R51,C2,S1,B1,NW1", "at most 50"),
        ("--rule R1,C3,S1,B1,NW111111111,01", "3 states"),
        ("--rule R500,C2,S1,B1,NG", "2^31"),
        ("--rule R2,B1", "write it as"),
        ("--rule bosco:C30,30", ":T"),
        ("--rule bosco --size 9", "at least 10x10"),
        ("--rule bosco --size 4000 --max-memory 1M", "--max-memory"),
        ("--rule bosco --counts --scale 12", "24 or more"),
        ("--rule globe --counts", "255 neighbours"),
        ("--rule R1,C2,S1,B1,NG --counts", "weighs"),
        ("--rule R2,C2,S1,B1History", "History"),
        ("--rule W31", "even number"),
        ("--rule B1o/SH", "no arrangement"),
    ] {
        sandbox.refuses(&format!("{options} a.gif"), &[phrase]);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn gollys_larger_than_life_files_match_bgolly() {
    let folder = fs::read_dir("/usr/share/golly/Patterns/Larger-than-Life").unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 10, "only {} files were found", files.len());

    for file in files {
        let mut ours = Universe::open(&file).unwrap().simulate().unwrap();

        let is_huge = ours.rule().starts_with("R500");
        ours.advance(if is_huge { 3 } else { 60 }).unwrap();
        assert!(bgolly::agrees(&file, &ours).unwrap(), "{}", file.display());
    }
}

#[test]
#[ignore = "needs bgolly"]
fn soups_match_bgolly() {
    let sandbox = Sandbox::new();
    let wolfram = (0..256).step_by(14).map(|number| format!("W{number}"));
    let others = [
        "W110:T40,30",
        "R3,C4,M1,S6..12,B7..10,NN:P50,31",
        "R4,C0,M0,S15..30,B18..25,NC:T0,45",
    ];

    for rule in wolfram.chain(others.map(String::from)) {
        sandbox.ok(&format!(
            "--rule {rule} --seed 1 --frames 1 --save-state a.rle"
        ));
        let file = sandbox.path("a.rle");
        let mut ours = Universe::open(&file).unwrap().simulate().unwrap();
        ours.advance(20).unwrap();
        assert!(bgolly::agrees(&file, &ours).unwrap(), "{rule}");
    }
}
