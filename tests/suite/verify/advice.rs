//! What a learner is told to do next.

use serde_json::json;

use super::programs::{Grid, Outside, Program, RIGHT, as_gif, as_log, as_rows, soup};
use crate::support::Sandbox;

/// The grids as `np.save` writes them.
fn as_npy(grids: &[Grid]) -> Vec<u8> {
    let shape = (grids.len(), grids[0].len(), grids[0][0].len());
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}\n");

    let mut file = b"\x93NUMPY\x01\x00".to_vec();
    file.extend((header.len() as u16).to_le_bytes());
    file.extend(header.bytes());
    file.extend(grids.iter().flatten().flatten().map(|&cell| u8::from(cell)));
    file
}

/// What `np.dstack` makes of the grids.
fn dstack(grids: &[Grid]) -> Vec<Grid> {
    let mut stacked = vec![vec![Vec::new(); grids[0][0].len()]; grids[0].len()];
    for grid in grids {
        for (y, row) in grid.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                stacked[y][x].push(cell);
            }
        }
    }
    stacked
}

/// A run with dead edges, in which `spoil` changes each new board.
fn spoiled_run(spoil: impl Fn(&mut Grid)) -> Vec<Grid> {
    let program = Program {
        outside: Outside::IsDead,
        ..RIGHT
    };

    let mut grids = vec![soup(24, 17, 1)];
    for frame in 0..7 {
        let mut next = program.run(grids[frame].clone(), 2).remove(1);
        spoil(&mut next);
        grids.push(next);
    }
    grids
}

#[track_caller]
fn assert_lacks(message: &str, phrase: &str) {
    assert!(!message.contains(phrase), "{message}");
}

#[test]
fn another_random_start_is_told_what_the_seed_means() {
    let sandbox = Sandbox::new();
    sandbox.write("life.npy", as_npy(&RIGHT.run(soup(15, 10, 7), 6)));
    sandbox.write("start.txt", as_rows(&soup(15, 10, 8)));
    let call = "np.random.seed(7); np.random.choice([0, 1], size=(10, 15), p=[1 - 0.2, 0.2])";

    sandbox
        .run("verify --seed 7 life.npy")
        .expect(1, &[call, "--board", "only the start differs"]);
    sandbox
        .run("check --cells --seed 7 --size 15x10 --frames 6 life.npy")
        .expect(1, &[call, "--board", "`lifegif verify`"]);

    for command in ["verify", "check --cells --frames 6"] {
        let ran = sandbox.run(&format!("{command} --board start.txt life.npy"));
        assert_lacks(&ran.expect(1, &["frame 0"]).stderr, "np.random");
    }
}

#[test]
fn a_slice_that_starts_at_minus_one_is_named() {
    let sandbox = Sandbox::new();
    let grids = spoiled_run(|grid| {
        grid[0].fill(false);
        for row in grid {
            row[0] = false;
        }
    });
    sandbox.write("life.npy", as_npy(&grids));

    let ran = sandbox
        .run("verify --json life.npy")
        .expect(1, &["g[y-1:y+2, x-1:x+2]"]);

    assert_eq!(ran.json()["cause"], "edges");
    assert_lacks(&ran.stderr, "--edges open");
}

#[test]
fn open_edges_are_offered_only_for_a_picture() {
    let sandbox = Sandbox::new();
    let grids = spoiled_run(|grid| grid[16].fill(true));
    sandbox.write("life.gif", as_gif(&grids, |_| 100));
    sandbox.write("life.npy", as_npy(&grids));

    sandbox.run("verify life.gif").expect(1, &["--edges open"]);
    let ran = sandbox.run("verify life.npy").expect(1, &["outermost"]);
    assert_lacks(&ran.stderr, "--edges open");
}

#[test]
fn a_rule_with_no_name_is_explained_and_not_offered() {
    let sandbox = Sandbox::new();
    let mistakes: [(&[usize], &[usize], &str); 3] = [
        (&[], &[2, 3], "no cell is ever born"),
        (&[3], &[], "no cell ever survives"),
        (
            &[3],
            &[3, 4],
            "born with 3 live neighbours, and survive with 3 or 4",
        ),
    ];

    for (birth, survival, words) in mistakes {
        let program = Program {
            birth,
            survival,
            ..RIGHT
        };
        sandbox.write("life.npy", as_npy(&program.run(soup(24, 17, 1), 4)));

        let ran = sandbox.run("verify life.npy").expect(1, &[words]);
        assert_lacks(&ran.stderr, "--rule");
    }
}

#[test]
fn check_warns_that_an_update_would_replace_an_array() {
    let sandbox = Sandbox::new();
    let mut grids = RIGHT.run(soup(15, 10, 7), 3);
    grids[1][2][3] ^= true;
    sandbox.write("mine.npy", as_npy(&grids));
    let check = "check --size 15x10 --seed 7 --p 0.33 --frames 3";

    let difference = "mine.npy: frame 1 (generation 1): 1 cell differs, first at (3, 2)";
    sandbox
        .run(&format!("{check} mine.npy"))
        .expect(1, &[difference, "`lifegif verify`", "would replace it"]);

    let missing = sandbox.run(&format!("{check} missing.npy"));
    assert_lacks(&missing.expect(1, &["to update"]).stderr, "verify");
}

#[test]
fn a_pass_names_the_rules_that_it_did_not_test() {
    let sandbox = Sandbox::new();
    let runs = [
        (&[(1, 2), (2, 2), (3, 2)][..], "not tested: overpopulation;"),
        (
            &[(1, 1), (2, 1), (1, 2), (2, 2)][..],
            "not tested: birth, underpopulation, overpopulation;",
        ),
    ];

    for (cells, words) in runs {
        let mut start = vec![vec![false; 6]; 6];
        for &(x, y) in cells {
            start[y][x] = true;
        }
        sandbox.write("life.npy", as_npy(&RIGHT.run(start, 4)));
        sandbox.run("verify life.npy").expect(0, &[words]);
    }

    sandbox.write("life.npy", as_npy(&RIGHT.run(soup(15, 10, 7), 4)));
    assert_lacks(&sandbox.ok("verify life.npy").stderr, "not tested");
}

#[test]
fn other_ways_to_save_frames_are_refused_with_a_way_forward() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(15, 10, 7), 3);
    sandbox.write("life.npz", b"PK\x03\x04\x2d\0\0\0");
    sandbox.write("arrays/0.npy", as_npy(&grids[..1]));
    sandbox.write("tables/0.csv", "0,1\n1,0\n");
    sandbox.write("stacked.csv", "0,1,0\n".repeat(8));

    for file in ["life.npz", "arrays", "tables", "arrays/0.npy"] {
        let advice = "use np.save, with all frames in one array";
        sandbox.refuses(&format!("verify {file}"), &[file, advice]);
    }
    sandbox.refuses(
        "verify stacked.csv",
        &["8 rows and 3 columns", "put a blank line between boards"],
    );

    // Other files among the pictures do no harm.
    sandbox.ok("--size 16 --frames 3 tables/");
    sandbox.ok("verify tables");
}

#[test]
fn frames_on_the_last_axis_are_noticed() {
    let sandbox = Sandbox::new();
    let in_place = Program {
        updates_in_place: true,
        ..RIGHT
    };

    for grids in [
        RIGHT.run(soup(15, 10, 7), 6),
        in_place.run(soup(12, 12, 7), 6),
    ] {
        sandbox.write("life.npy", as_npy(&dstack(&grids)));

        let ran = sandbox
            .run("verify --json life.npy")
            .expect(1, &["frames must be the first axis"]);
        assert_eq!(ran.json()["cause"], json!(null));
        assert_lacks(&ran.stderr, "the rule of");
    }

    // As many frames as rows is no reason by itself.
    let mut grids = RIGHT.run(soup(15, 10, 7), 10);
    grids[3][4][5] ^= true;
    sandbox.write("life.npy", as_npy(&grids));
    sandbox.run("verify life.npy").expect(1, &["cell (5, 4)"]);
}

#[test]
fn diff_points_to_cells_and_names_both_files() {
    let sandbox = Sandbox::new();
    sandbox.write("one.npy", as_npy(&RIGHT.run(soup(15, 10, 7), 3)));
    sandbox.write("other.npy", as_npy(&RIGHT.run(soup(15, 10, 8), 3)));

    sandbox.refuses("diff one.npy other.npy", &["to compare cells, add --cells"]);
    sandbox
        .run("diff --cells one.npy other.npy")
        .expect(1, &["one.npy", "other.npy"]);
}

#[test]
fn a_size_typed_as_a_shape_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.write("life.txt", as_log(&RIGHT.run(soup(15, 10, 7), 3)));
    let order = "--size is columns x rows";

    for (command, code) in [("verify", 2), ("verify --seed 7", 1), ("check --cells", 1)] {
        sandbox
            .run(&format!("{command} --size 10x15 life.txt"))
            .expect(code, &[order]);

        let ran = sandbox.run(&format!("{command} --size 10x16 life.txt"));
        assert_lacks(&ran.expect(code, &[]).stderr, order);
    }
}

#[test]
fn the_help_says_that_quiet_hides_the_reason() {
    let help = Sandbox::new().ok("verify --help");
    let words: Vec<&str> = help.text().split_whitespace().collect();

    assert!(words.join(" ").contains("hides why a test failed"));
}
