//! People's own boards as starting cells, and cells written as `.npy`.

mod arrays;
mod as_patterns;
mod options;
mod quirks;

use crate::support::{Sandbox, in_project, table};

/// The first frame of a command, as rows of 0 and 1.
#[track_caller]
fn cells_of(sandbox: &Sandbox, arguments: &str) -> String {
    let ran = sandbox.ok(&format!("play {arguments} --frames 1 --plays 1"));

    let mut rows = String::new();
    for line in ran.text().lines().skip(1).filter(|line| !line.is_empty()) {
        rows += &line.replace('.', "0").replace('O', "1");
        rows.push('\n');
    }
    rows
}

fn sandbox_with_cases() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/cases/boards"), ".");
    sandbox
}

const GLIDER: &str = "01000\n00100\n11100\n00000\n";

#[test]
fn every_sample_board_gives_its_cells_or_names_the_flag() {
    let sandbox = sandbox_with_cases();

    for case in table("boards.tsv") {
        let arguments = format!("--board {} {}", case[0], case[1]);
        match case[2].strip_prefix("refuse:") {
            Some(flag) => sandbox.refuses(&format!("{arguments} a.gif"), &[flag, "line"]),
            None => assert_eq!(
                cells_of(&sandbox, &arguments),
                sandbox.text(&case[2]),
                "{arguments}"
            ),
        }
    }
}

#[test]
fn less_usual_files_give_their_cells() {
    let files = [
        ("!Name: Glider\n.O...\n..O\nOOO\n.....\n", ""),
        ("x = 5, y = 4\nbo$2bo$3o!", ""),
        (
            "#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:T5,4\nbo$2bo$3o!",
            "",
        ),
        ("5 4\n X\n  X\nXXX\n\n", ""),
        ("#######\n# o   #\n#  o  #\n#ooo  #\n#     #\n#######\n", ""),
        ("-----\n o   \n  o  \nooo  \n     \n-----\n", ""),
        ("┌─────┐\n│ █   │\n│  █  │\n│███  │\n│     │\n└─────┘\n", ""),
        (
            "⬜⬛⬜⬜⬜\n⬜⬜⬛\u{fe0f}⬜⬜\n⬛⬛⬛⬜⬜\n⬜⬜⬜⬜⬜\n",
            "",
        ),
        (".A...\n..A..\nAAA..\n.....\nPopulation: 5\n", ""),
        (".o...\n..*..\no*o..\n.....\n", "--live 'o*'"),
        ("1 2 1 1 1\n1 1 2 1 1\n2 2 2 1 1\n1 1 1 1 1\n", "--live 2"),
        ("  #      \n    #    \n# # #    \n         \n", "--size 5x4"),
        ("0,0;1,0;0,0;0,0;0,0\n0;0;1;0;0\n1;1;1;0;0\n0;0;0;0;0\n", ""),
        (
            "   0  1  2  3  4\n0  0  1  0  0  0\n1  0  0  1  0  0\n2  1  1  1  0  0\n3  0  0  0  0  0\n",
            "",
        ),
        (
            r#"{"size": [5, 4], "name": "a [b]", "rows": [".#...", "..#..", "+++..", "....."]}"#,
            "--live '#+'",
        ),
        (
            "array([[0, 1, 0, 0,\n 0],\n [0, 0, 1, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 0, 0]], dtype=uint8)",
            "",
        ),
        (
            "[0, 1, 0, 0, 0]\n[0, 0, 1, 0, 0]\n[1, 1, 1, 0, 0]\n[0, 0, 0, 0, 0]\n",
            "",
        ),
        (
            "x,y\n5,4\n1,0\n2,1\n0,2\n1,2\n2,2\n",
            "--coords xy --size 5x4",
        ),
        (
            "[(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]",
            "--coords yx --size 5x4",
        ),
    ];

    let sandbox = Sandbox::new();
    for (contents, flags) in files {
        sandbox.write("in", contents);
        assert_eq!(
            cells_of(&sandbox, &format!("--board in {flags}")),
            GLIDER,
            "{contents}"
        );
    }
}

#[test]
fn what_cannot_be_accounted_for_is_refused() {
    let too_wide = "0".repeat(65_537);
    let files: &[(&str, &str, &[&str])] = &[
        ("", "", &["empty"]),
        ("Dear Bob,\nhello\n", "", &["no rows"]),
        ("0,1,0\n0,2,0\n0,0,0\n", "", &["line 2", "--live"]),
        ("0,1,NaN,0\n0,1,0,0\n0,0,0,0\n", "", &["line 1", "NaN"]),
        ("#N/A,1,0,0\n0,1,0,0\n0,0,0,0\n", "", &["line 1", "#N/A"]),
        (",,oops,1\n,1,,\n,,1,\n", "", &["line 1", "oops"]),
        ("..#..\n..#..\n..#?.\n", "", &["line 3", "'?'"]),
        (".#.\n.#.\nGeneration 1\n...\n###\n", "", &["line 3"]),
        (".#.\n.#.\n\n...\n###\n", "", &["line 3", "--size"]),
        ("# # #\n  #  \n", "", &["line 1", "--size"]),
        ("[[0 1 ... 0 0]\n [0 0 ... 1 0]]", "", &["line 1", "..."]),
        ("[[0, 1, 0],\n [0, 0", "", &["cut short"]),
        (
            r#"{"a": [[0, 1, 0]], "b": [[1, 1, 0]]}"#,
            "",
            &["second board"],
        ),
        ("[[3, 4], [5, 6]]", "", &["--coords"]),
        ("1,2\n3,4\n", "--coords xy", &["--size"]),
        ("1,2\n3,4\n", "--coords xy --size 4", &["line 2", "outside"]),
        (".#.\n.#.\n", "--live q", &["--live"]),
        (".#.\n.#.\n", "--size 2", &["3x2", "--size"]),
        ("P1\n3 2\n0 1 0 1", "", &["cut short"]),
        ("P4\n99999 99999\n", "", &["limit"]),
        (&too_wide, "", &["limit"]),
    ];

    let sandbox = Sandbox::new();
    for (contents, flags, phrases) in files {
        sandbox.write("in", contents);
        sandbox.refuses(&format!("--board in {flags} a.gif"), phrases);
    }
}

#[test]
fn a_damaged_first_cell_is_refused_as_a_later_one_is() {
    let sandbox = Sandbox::new();
    let anywhere = [
        "NaN,0",
        "0,nan",
        "NaN,NaN",
        "-inf 2",
        "NA\t1",
        "#N/A,0",
        "\"None\";1",
        "3,2x",
        "3x,2",
        ",2",
    ];
    let under_names = ["oops,0", "?,1", "-1x,2", "2,", "1,2,three", "1,two,3"];

    let mut starts = Vec::new();
    for cell in anywhere {
        starts.push((format!("{cell}\n"), "line 1"));
        starts.push((format!("1,1\n{cell}\n"), "line 2"));
    }
    for cell in anywhere.iter().chain(&under_names) {
        starts.push((format!("x,y\n{cell}\n"), "line 2"));
        starts.push((format!("Glider\r\n\"Row\",\"Col\"\r\n{cell}\r\n"), "line 3"));
    }
    starts.push(("[[null, 0], [1, 1]]\n".into(), "line 1"));

    for (start, line) in starts {
        sandbox.write("in", format!("{start}1,0\n2,1\n"));
        let ran = sandbox.run("--board in --coords xy --size 5x4 --frames 1 a.gif");
        assert_eq!(ran.code, 2, "{start}");
        ran.expect(2, &[line, "not a pair"]);
    }
}

#[test]
fn titles_above_a_list_of_cells_are_skipped() {
    let sandbox = Sandbox::new();
    let flags = "--board in --coords xy --size 5x4";

    for (start, is_doubtful) in [
        ("Generation 7", false),
        ("5 cells", false),
        ("5x4", false),
        ("5 x 4,", false),
        ("Live cells\nGeneration 7", false),
        ("name,glider\ncount,5\nx,y", false),
        ("5,\nx,y\n---,---", false),
        ("# NaN,0", false),
        ("count,5", true),
        ("across,down\noops,0", true),
        ("x y\noops 0", true),
    ] {
        sandbox.write("in", format!("{start}\n1,0\n2,1\n0,2\n1,2\n2,2\n"));

        assert_eq!(cells_of(&sandbox, flags), GLIDER, "{start}");
        let said = sandbox.ok(&format!("{flags} --frames 1 a.gif")).stderr;
        assert_eq!(
            said.contains("it is skipped"),
            is_doubtful,
            "{start}: {said}"
        );
    }
}

#[test]
fn the_rows_win_over_a_size_line() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "7 7\n.#.\n.#.\n");

    assert_eq!(cells_of(&sandbox, "--board in"), "010\n010\n");
    sandbox
        .run("--board in a.gif")
        .expect(0, &["line 1", "3x2"]);
}
