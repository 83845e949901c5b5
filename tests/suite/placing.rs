//! Scenes from `--place`, RLE as a pattern's name, `--duration`, and options that can be repeated.

use lifegif::{Animation, Transform, Universe};
use serde_json::json;

use crate::support::decode::decode;
use crate::support::{Sandbox, animation};

/// An L with a long upright, which no turn or flip leaves as it is.
const L_SHAPE: &str = "o$o$2o!";

fn live_cells(options: &str) -> Vec<(i64, i64)> {
    let simulation = animation(options).universe().simulate().unwrap();
    simulation
        .cells()
        .into_iter()
        .map(|(x, y, _)| (x, y))
        .collect()
}

/// The cells drawn as `#` in these rows, with the first row's first character at (10, -5).
fn drawn(rows: &[&str]) -> Vec<(i64, i64)> {
    let mut cells = Vec::new();
    for (y, row) in (-5..).zip(rows) {
        for (x, _) in row.match_indices('#') {
            cells.push((10 + x as i64, y));
        }
    }
    cells
}

#[test]
fn a_pattern_is_turned_and_flipped_in_order_and_its_corner_put_in_place() {
    let ways: [(&str, &[&str]); 8] = [
        ("", &["#.", "#.", "##"]),
        (",rot90", &["###", "#.."]),
        (",rot180", &["##", ".#", ".#"]),
        (",rot270", &["..#", "###"]),
        (",flip-x", &[".#", ".#", "##"]),
        (",flip-y", &["##", "#.", "#."]),
        (",rot90,flip-x", &["###", "..#"]),
        (",flip-x,rot90", &["#..", "###"]),
    ];

    for (how, rows) in ways {
        assert_eq!(
            live_cells(&format!("'place=10,-5{how}={L_SHAPE}'")),
            drawn(rows),
            "{how}"
        );
    }
    assert_eq!(
        live_cells("place=10,-5,+1=blinker"),
        drawn(&["#", "#", "#"])
    );
}

#[test]
fn placements_add_to_each_other_and_to_a_soup_that_is_asked_for() {
    assert_eq!(live_cells("place=0,0=block place=1,1=block").len(), 7);

    let mut expected = live_cells("seed=3");
    expected.extend([(0, 0), (1, 0), (0, 1), (1, 1)]);
    expected.sort_by_key(|&(x, y)| (y, x));
    expected.dedup();
    assert_eq!(live_cells("seed=3 place=0,0=block"), expected);
}

#[test]
fn a_sized_universe_has_its_corner_at_the_origin_and_is_open_unless_told() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 6 --place 3,3=glider --frames 30 --stats open.csv --scale 1 a.png");

    let first = &decode(&sandbox.path("a.png")).frames[0];
    let lit: Vec<usize> = (0..36).filter(|cell| first[4 * cell] > 128).collect();
    assert_eq!(lit, [22, 29, 33, 34, 35]);
    assert!(
        sandbox
            .text("open.csv")
            .lines()
            .last()
            .unwrap()
            .starts_with("29,5,")
    );

    // A pattern is centred in it, as it would be without the placement.
    assert_eq!(
        live_cells("size=10 pattern=block place=0,0=o!"),
        [(0, 0), (4, 4), (5, 4), (4, 5), (5, 5)]
    );
}

#[test]
fn a_bad_placement_is_named_with_its_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "3o!");
    let mistakes: [(&str, &[&str]); 8] = [
        (
            "--size 8 --edges dead --place 6,2=glider",
            &["(6, 2) to (8, 4)", "(0, 0) to (7, 7)"],
        ),
        ("--edges wrap --place=-1,0=glider", &["(-1, 0) to (1, 2)"]),
        ("--place 0,0,rot45=glider", &["--place", "rot45"]),
        ("--place glider", &["X,Y=PATTERN"]),
        ("--place 0,0=glidr", &["'glider'"]),
        ("--place 0,0,+130=diehard", &["no cell is left"]),
        (
            "--rule star-wars --place 0,0=block --place 1,1=block",
            &["overlaps", "(1, 1)"],
        ),
        ("--place 0,0=in.rle --save-state in.rle", &["in.rle"]),
    ];

    for (arguments, phrases) in mistakes {
        sandbox.refuses(&format!("{arguments} a.gif"), phrases);
    }
}

#[test]
fn a_recipe_needs_none_of_the_placed_files() {
    let sandbox = Sandbox::new();
    let scenes = [
        ("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 1, rule = 345/2/4\nABC!", "345/2/4"),
    ];

    for (file, rule) in scenes {
        sandbox.write("in.rle", file);
        sandbox.ok("--place 0,0,rot90,+1=in.rle --place 9,2=toad --frames 4 a.gif");
        std::fs::remove_file(sandbox.path("in.rle")).unwrap();

        sandbox.ok("--from a.gif b.gif");
        assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));
        let recipe = &sandbox.ok("info --json a.gif").json()["recipe"];
        assert_eq!(recipe["rule"], rule);
        assert_eq!(recipe["place"][1], "9,2=toad");
    }
}

#[test]
fn a_later_list_replaces_an_earlier_one() {
    let sandbox = Sandbox::new();
    let manifest = "[defaults]\nframes = 1\nplace = ['0,0=block', '5,0=block']\n\
                    [[asset]]\noutput = 'both.png'\n\
                    [[asset]]\noutput = 'own.png'\nplace = '0,0=boat'\n\
                    [[asset]]\noutput = 'none.png'\nplace = []";
    sandbox.write("lifegif.toml", manifest);
    sandbox.ok("build");
    sandbox.ok("--from both.png --place 1,1=loaf replaced.png");

    let placed =
        |name: &str| sandbox.ok(&format!("info --json {name}")).json()["recipe"]["place"].clone();
    assert_eq!(placed("both.png"), json!(["0,0=block", "5,0=block"]));
    assert_eq!(placed("own.png"), json!(["0,0=boat"]));
    assert_eq!(placed("none.png"), json!(null));
    assert_eq!(placed("replaced.png"), json!(["1,1=loaf"]));
}

#[test]
fn the_builder_places_as_the_flag_does() {
    let sandbox = Sandbox::new();
    let glider = Universe::named("glider").unwrap();
    let scene = Universe::default()
        .place(4, 1, &glider, &[Transform::FlipX, Transform::Advance(2)])
        .unwrap();

    Animation::new(scene)
        .frames(3)
        .save(sandbox.path("built.gif"))
        .unwrap();
    sandbox.ok("--place 4,1,flip-x,+2=glider --frames 3 flags.gif");

    assert!(sandbox.read("built.gif") == sandbox.read("flags.gif"));
}

#[test]
fn a_pattern_may_be_its_own_rle() {
    for rle in ["bo$2bo$3o!", "bo$2bo$3o", ".A$2.A$3A!"] {
        assert_eq!(
            live_cells(&format!("'pattern={rle}'")),
            live_cells("pattern=glider"),
            "{rle}"
        );
    }
    Sandbox::new().refuses("--pattern 'cost$.rle' a.gif", &["cannot read"]);
}

#[test]
fn a_duration_sets_the_frames_the_delay_or_the_turns() {
    let sandbox = Sandbox::new();
    let runs = [
        ("--size 8 --duration 6s", 30, 6000),
        ("--size 8 --duration 1500ms --fps 10", 15, 1500),
        ("--size 8 --duration 2s --frames 3", 3, 2000),
        ("--size 8 --duration 2s --direction bounce", 10, 2000),
        (
            "--size 8 --duration 2s --frames 3 --direction bounce",
            4,
            2000,
        ),
        ("--size 8 --duration 3s --hold-last 1s", 10, 3000),
        ("pulsar --seamless --duration 2s", 9, 1800),
        ("pulsar --seamless --duration 100ms", 3, 600),
    ];

    for (arguments, frames, milliseconds) in runs {
        sandbox.ok(&format!("{arguments} a.png"));

        let times = decode(&sandbox.path("a.png")).milliseconds;
        assert_eq!(times.len(), frames, "{arguments}");
        assert_eq!(times.iter().sum::<u32>(), milliseconds, "{arguments}");
        sandbox.ok("check a.png");
    }
}

#[test]
fn a_duration_replaces_what_a_recipe_settled() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 4 --fps 10 a.png");
    let times = |changes: &str| {
        sandbox.ok(&format!("--from a.png {changes} b.png"));
        decode(&sandbox.path("b.png")).milliseconds
    };

    assert_eq!(times("--duration 600ms"), [100; 6]);
    assert_eq!(times("--duration 600ms --frames 2"), [300; 2]);
}

#[test]
fn a_duration_that_cannot_hold_is_refused() {
    let sandbox = Sandbox::new();

    sandbox.refuses("--duration 6 a.gif", &["unit", "6s"]);
    sandbox.refuses("--duration 1s --frames 5 --fps 10 a.gif", &["keep two"]);
    sandbox.refuses("--duration 1s --hold-last 1s a.gif", &["1000 ms"]);
    sandbox.refuses("--duration 1s --frames 100 a.gif", &["50 frames a second"]);
}

#[test]
fn info_prints_the_command_that_makes_a_scene_or_a_sheet_again() {
    let sandbox = Sandbox::new();
    sandbox.write("row.rle", "3o!");

    for options in ["--place 5,5=row.rle --frames 1", "glider --sheet 5"] {
        sandbox.ok(&format!("{options} out.png"));
        let first = sandbox.read("out.png");
        let printed = sandbox.ok("info out.png");
        std::fs::remove_file(sandbox.path("out.png")).unwrap();

        sandbox.ok(printed.text().trim().strip_prefix("lifegif ").unwrap());

        assert!(sandbox.read("out.png") == first, "{options}");
    }
}
