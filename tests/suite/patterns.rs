//! Pattern files as people save them, and rule strings as people write them.

use std::io::Write;

use lifegif::{Animation, Edges, ErrorKind, NamedPattern, NamedRule, Simulation, Universe};
use proptest::prelude::*;

use crate::support::decode::decode;
use crate::support::{Sandbox, cases, in_project, run, table};

const GLIDER: [(i64, i64, u8); 5] = [(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)];

const GLIDERS: [&str; 9] = [
    "#N Glider\n#C Café\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "!Name: Café\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Café\n#N\n#P 0 0\n.*\n\n..*\n#P 0 2\n***\n",
    "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n1 2\n",
    "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Café\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
];

fn start(contents: impl AsRef<[u8]>) -> lifegif::Result<Simulation> {
    Universe::parse(contents)?.simulate()
}

/// The cells, moved to the origin.
fn shape(simulation: &Simulation) -> Vec<(i64, i64, u8)> {
    let (left, top) = simulation
        .bounds()
        .map_or((0, 0), |bounds| (bounds.x(), bounds.y()));
    simulation
        .cells()
        .into_iter()
        .map(|(x, y, state)| (x - left, y - top, state))
        .collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_case_gives_gollys_cells() {
    let rows = table("patterns.tsv");
    assert_eq!(rows.len(), 27);
    for row in rows {
        let file = in_project("tests/cases/patterns").join(&row[0]);
        let mut ours = Universe::open(&file).unwrap().simulate().unwrap();
        ours.advance(row[1].parse().unwrap()).unwrap();
        let text = std::fs::read_to_string(file.with_extension("expected.rle")).unwrap();
        let expected = start(&text).unwrap();
        assert_eq!(
            (ours.population().to_string(), shape(&ours)),
            (row[2].clone(), shape(&expected)),
            "{}",
            row[0]
        );
        if text.starts_with("#CXRLE") {
            assert_eq!(ours.cells(), expected.cells(), "{}", row[0]);
        }
    }
}

#[test]
fn the_cases_about_pictures_come_out_right() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/cases/patterns"), "in");
    let render = |arguments: &str| {
        sandbox.ok(&format!("in/{arguments} --alive white --dead black a.gif"));
        decode(&sandbox.path("a.gif"))
    };
    let white = |frame: &Vec<u8>| frame.chunks(4).filter(|pixel| pixel[0] == 255).count();
    sandbox.refuses("in/min-delay.rle --fps 100 a.gif", &["50 frames a second"]);
    assert_eq!(
        render("last-frame-delay.rle --fps 1 --frames 2").milliseconds,
        [1000, 1000]
    );
    assert_eq!(
        render("first-last-frame.rle --frames 3 --scale 1")
            .frames
            .iter()
            .map(white)
            .collect::<Vec<_>>(),
        [4, 2, 0]
    );
    assert_eq!(
        render("b0.rle --frames 3 --scale 1")
            .frames
            .iter()
            .map(white)
            .collect::<Vec<_>>(),
        [1, 9, 5]
    );
    assert_eq!(render("loop-flag.rle").loop_count, None);
    assert_eq!(render("seamless-loop.rle --seamless").frames.len(), 15);
    assert_eq!(white(&render("blur.rle --frames 1").frames[0]), 5 * 32 * 32);
    assert_eq!(white(&render("wide-pattern.rle --frames 2").frames[1]), 6);
    assert_eq!(
        white(&render("view-edge.rle --size 8 --frames 101 --scale 1").frames[100]),
        0
    );
}

#[test]
fn every_format_survives_however_it_was_saved() {
    for clean in GLIDERS {
        let utf16 = |text: String, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let each_line = |before: &str, after: &str| {
            clean
                .lines()
                .map(|line| format!("{before}{line}{after}"))
                .collect::<String>()
        };
        let variants: Vec<Vec<u8>> = vec![
            clean.into(),
            clean.trim_end().into(),
            each_line("", "\r\n").into(),
            each_line("", "\r").into(),
            each_line("    ", " \t\n").into(),
            each_line("\u{a0}", "\n").into(),
            format!("\u{feff}{clean}").into(),
            format!("\n\n{clean}\n\n\u{1a}").into(),
            format!("Look:\n[code]{clean}[/code]\nNice, eh?").into(),
            format!("Run\n```sh\nlifegif --help\n```\non\n```rle\n{clean}```\nBye!").into(),
            format!("Code: Select all\n{clean}").into(),
            clean.chars().map(|character| character as u8).collect(),
            utf16(
                format!("\u{feff}{}", each_line("", "\r\n")),
                u16::to_le_bytes,
            ),
            utf16(format!("\u{feff}{clean}"), u16::to_be_bytes),
            gzipped(clean.as_bytes()),
        ];
        for variant in variants {
            let cells = start(&variant)
                .map(|simulation| shape(&simulation))
                .map_err(|error| error.to_string());
            assert_eq!(
                cells,
                Ok(GLIDER.into()),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn rle_is_read_through_its_quirks() {
    let quirks = [
        "Bob wrote:\nWOW!\nbob!\nx=3,y=3\nbo$2bo$3o!\nx = 1, y = 1\no!",
        "X = 99999999999999999999, Y = 0, Rule = life\nbo$2\nbo$03o",
        "#P 4 4\n#R -1 -1\nx = 3, y = 3\nbo$\n#C midway\n2bo$3o2!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3 / S23,\nbx$2by$3A!",
        "#r 23/36\nx = 3, y = 3, h = 1, rule = 23/3, v = 2\nb o $ 2b o $ 3o !",
        "#Life 1.06\n.*\n..*\n***",
        "x = 3, y = 3, rule = B3/S23 bo\n$2bo$3o!",
        "x = 3, y = 3bo$2bo$\n3o!",
        "x = 3, y = 3, rule = B3 S23, z = 1\nbo$2bo$3o!",
        "```\n...\n```\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.05\n#P\n.*\n#P\n..*\n***",
        "1 0\n2 1\n0 2\n1 2\n2 2",
    ];
    for text in quirks {
        let simulation = start(text).unwrap();
        assert_eq!(
            (simulation.cells(), simulation.rule()),
            (GLIDER.into(), "B3/S23".into()),
            "{text}"
        );
    }
    for text in [
        "x = 1, y = 1, rule: B36/S23\no!",
        "x=1,y=1,rule=High Life,z=1\no!",
        "[M2]\n#R\t23/36\n*$",
        "#Life 1.05\n#R23/36\n*",
    ] {
        assert_eq!(start(text).unwrap().rule(), "B36/S23", "{text}");
    }
    assert_eq!(start("x = 0, y = 0\n!").unwrap().population(), 0);
    assert_eq!(
        start("x = 2, y = 1, rule = /2/256\npAyO!").unwrap().cells(),
        [(0, 0, 25), (1, 0, 255)]
    );
}

#[test]
fn what_is_not_clearly_cells_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let trillions = (4..40).fold("[M2]\n*$\n".to_owned(), |text, level| {
        format!("{text}{level} {0} {0} {0} {0}\n", level - 3)
    });
    let broken: &[(&str, &[&str])] = &[
        ("", &["empty"]),
        ("#C only talk\n", &["no pattern"]),
        ("Dear Bob,\nhello\n", &["line 1", "Dear Bob"]),
        ("<!DOCTYPE html>\n<p>404</p>", &["line 1"]),
        ("x = 3, y = 3\n", &["cut short"]),
        ("x = 3, y = 3\nbo$2bo$3", &["line 2", "cut short"]),
        ("x = 3, y = 3\nbo$2bo$3o\nfound by Bob", &["line 3", "'f'"]),
        ("x = 3, y = 3\nbo$2 bo$3o!", &["line 2", "space"]),
        ("x = 3, y = 3\n\nbO$2bO$3O!", &["line 3", "state 15"]),
        (
            ".O.\n..O\nOOO\nrule = B36/S23\n",
            &["line 4", "no cells follow"],
        ),
        ("x = 3, y = 3\n.o.\n..o\nooo\n", &["no row ends in $"]),
        ("x = 3, y = 3, B36/S23\no!", &["line 1"]),
        (".O\n..O\nOOO\nThanks", &["line 4", "'T'"]),
        (" O\n  O\nOOO", &["line 2", "indented"]),
        ("#Life 1.06\n1 2\n3\n", &["line 3"]),
        ("[M2]\n*$\n5 1 0 0 0\n", &["line 3", "level 4"]),
        ("xs5_33", &["4 cells"]),
        (
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            &["holds no cells"],
        ),
        ("x = 1, y = 1, rule = LifeHistory\nAF!", &["line 2", "wall"]),
        (
            "x = 1, y = 1, rule = WireWorld\nABC!",
            &["line 1", "WireWorld", "rule tables"],
        ),
        (
            "x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\no!",
            &["Larger than Life"],
        ),
        (
            "x = 1, y = 1, rule = 5,34,45,34,58\no!",
            &["Larger than Life"],
        ),
        ("x = 1, y = 1, rule = W30\no!", &["Wolfram"]),
        (
            "#MCell 4\n#GAME Vote for Life\n#RULE 46789\n#L A",
            &["line 2", "Vote for Life"],
        ),
        ("99999999999999999999o!", &["run count"]),
        ("999999999999o!", &["--max-memory"]),
        ("4000000000o!", &["--max-memory"]),
        (&trillions, &["--max-memory"]),
    ];
    for (contents, phrases) in broken {
        sandbox.write("in.RLE", contents);
        sandbox.refuses("in.RLE a.gif", phrases);
    }
    let bomb = gzipped(&vec![b' '; 1 << 20]).repeat(257);
    assert_eq!(start(bomb).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_files_text_never_reaches_the_terminal_as_control_codes() {
    let sandbox = Sandbox::new();
    for contents in [
        "#N \x1b[2Jevil\u{9b}\n#O \x07\nx = 1, y = 1\no!",
        "x = 1, y = 1, rule = \x1b]0;x\x07\no!",
        "\x1b[31mhello",
    ] {
        sandbox.write("in.rle", contents);
        for ran in [
            sandbox.run("info in.rle"),
            sandbox.run("info --json in.rle"),
            sandbox.run("in.rle a.gif"),
        ] {
            let printed = format!("{}{}", ran.text(), ran.stderr);
            assert!(
                !printed.is_empty() && !printed.contains(|c: char| c.is_control() && c != '\n'),
                "{printed:?}"
            );
        }
    }
}

#[test]
fn rules_are_read_in_every_spelling() {
    let spellings = [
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
            ][..],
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
    let read = |text: &str| {
        Universe::from_cells([(0, 0)])
            .unwrap()
            .rule(text)
            .and_then(|universe| universe.simulate())
    };
    for (canonical, others) in spellings {
        others
            .iter()
            .for_each(|text| assert_eq!(read(text).unwrap().rule(), canonical, "{text}"));
    }
    for text in [
        "",
        "3",
        "B3/S23/1",
        "B3/S23/257",
        "B03/S23/3",
        "B2z/S",
        "B7/SH",
        "B5/SV",
        "B2o/S2mH",
        "B3/B3",
        "MAPabc",
        "life:K0,4",
        "life:S3,4",
    ] {
        assert!(read(text).is_err(), "{text}");
    }
    NamedRule::all().for_each(|rule| assert_eq!(read(rule.name()).unwrap().rule(), rule.rule()));
}

#[test]
fn built_in_patterns_do_what_the_list_says() {
    for pattern in NamedPattern::all() {
        let mut simulation = Universe::named(pattern.name()).unwrap().simulate().unwrap();
        let Some((_, generation)) = pattern.description().split_once(" at generation ") else {
            assert_eq!(
                simulation.behavior().unwrap().unwrap().to_string(),
                pattern.description()
            );
            continue;
        };
        // From then on, and no sooner, the population has period 2.
        simulation
            .advance(generation.parse::<u64>().unwrap() - 1)
            .unwrap();
        let populations: Vec<u64> = (0..20)
            .map(|_| (simulation.population(), simulation.advance(1).unwrap()).0)
            .collect();
        let repeats: Vec<bool> = populations
            .windows(3)
            .map(|three| three[0] == three[2])
            .collect();
        assert!(
            !repeats[0] && !repeats[1..].contains(&false),
            "{}: {populations:?}",
            pattern.name()
        );
    }
}

#[test]
fn info_describes_a_pattern_from_standard_input() {
    let ran = run(
        &mut Sandbox::new().command("info --json -"),
        GLIDERS[0].as_bytes(),
    )
    .expect(0, &[]);
    let expected = serde_json::json!({
        "name": "Glider", "discoverer": null, "rule": "B3/S23", "x": 0, "y": 0, "width": 3, "height": 3, "population": 5,
        "generation": 0, "kind": "spaceship", "period": 4, "speed": "c/4 diagonal", "displacement": [1, 1], "settles_after": 0,
    });
    assert_eq!(ran.json(), expected);
}

#[test]
fn a_run_continues_exactly_from_its_saved_state() {
    let sandbox = Sandbox::new();
    let starts = [
        "--size 33x20",
        "--size 21 --edges dead",
        "acorn",
        "--rule star-wars",
        "--rule B017/S1",
        "--rule B3/S23:K30*,21",
        "--rule B3/S23:T0,20",
    ];
    for start in starts {
        sandbox.ok(&format!(
            "{start} --frames 61 --save-state whole.rle --stats whole.csv"
        ));
        sandbox.ok(&format!("{start} --frames 26 --save-state half.rle"));
        sandbox.ok("half.rle --frames 36 --save-state rest.rle --stats rest.csv");
        assert_eq!(
            sandbox.text("rest.rle"),
            sandbox.text("whole.rle"),
            "{start}"
        );
        assert_eq!(
            sandbox.text("rest.csv").lines().last(),
            sandbox.text("whole.csv").lines().last()
        );
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn written_cells_read_back_the_same(
        cells in prop::collection::vec((-90..90i64, -9..9i64), 0..300),
        (far, states, generations) in (0..53u32, prop_oneof![Just(2), 3..=256], 0..40u64),
    ) {
        let cells = cells.iter().enumerate().map(|(index, &(x, y))| if index % 9 == 0 { (x << far, y << far) } else { (x, y) });
        let mut written = Universe::from_cells(cells).unwrap().rule(&format!("23/3/{states}")).unwrap().simulate().unwrap();
        written.advance(generations).unwrap();
        let read = start(written.to_rle()).unwrap();
        prop_assert_eq!((read.cells(), read.generation(), read.rule()), (written.cells(), generations, written.rule()));
        prop_assert!(written.to_rle().lines().all(|line| line.len() <= 70));
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn any_bytes_give_cells_or_a_message(
        base in prop::sample::select(&GLIDERS[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789$!#\n -:/T"[..])]), 0..8),
        noise in prop::collection::vec(any::<u8>(), 0..40),
    ) {
        let mut bytes = base.as_bytes().to_vec();
        edits.iter().for_each(|(place, byte)| bytes.insert(place.index(bytes.len()), *byte));
        for bytes in [bytes, noise] {
            let animation = Universe::parse(bytes).map(|universe| Animation::new(universe.edges(Edges::Open)).view(0, 0, 4, 4).frames(2));
            match animation.and_then(|animation| animation.max_memory(1 << 20).render()?.collect::<Result<Vec<_>, _>>()) {
                Ok(frames) => prop_assert_eq!(frames.len(), 2),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
