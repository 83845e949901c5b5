//! Rule files and zips that are broken, or that would take too much.

use lifegif::{ErrorKind, Universe};

use super::finding::zipped;
use crate::support::offset_of;

const TABLE: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
const LARGE_TABLE: &str = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8reflect\n";
const TREE: &str = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";

fn error_of(file: impl AsRef<[u8]>) -> lifegif::Error {
    let simulation = Universe::parse(file).and_then(|universe| universe.simulate());
    simulation.unwrap_err()
}

fn error_of_rule(section: &str) -> lifegif::Error {
    error_of(format!(
        "x = 1, y = 1, rule = Foo\nA!\n@RULE Foo\n{section}"
    ))
}

#[test]
fn a_broken_rule_is_refused_with_its_line() {
    let cases = [
        (
            format!("{TABLE}0,1,0,0,1"),
            "line 8: '0,1,0,0,1' is not a row of 6",
        ),
        (
            format!("{TABLE}0,1,0,0,0,3"),
            "line 8: the rule has no state 3",
        ),
        (format!("{TABLE}0,a,0,0,0,1"), "line 8: 'a' is neither"),
        (format!("{TABLE}var a={{a}}"), "line 8: 'a' is neither"),
        (
            format!("{TABLE}var a={{}}"),
            "line 8: a variable is written",
        ),
        (
            format!("{TABLE}var a={{1,2}}\n0,1,0,0,0,a"),
            "line 9: the new state 'a'",
        ),
        (format!("{TABLE}010001\nn_states:2"), "line 9: n_states"),
        (format!("{TABLE}000001"), "empty space"),
        (TABLE.replace("none", "rotate8"), "line 7: 'rotate8'"),
        (
            TABLE.replace("vonNeumann", "Margolus"),
            "line 6: unknown neighborhood",
        ),
        (
            TABLE.replace('3', "257"),
            "line 5: a rule has from 2 to 256",
        ),
        ("@TABLE\n010001".into(), "line 5: a table must start"),
        ("@COLORS\n1 2 3 4".into(), "no @TABLE or @TREE"),
        (
            format!("{TREE}1 0 1\n2 0 1"),
            "line 9: node 1 is not an earlier node",
        ),
        (
            format!("{TREE}1 0 1\n5 0 0"),
            "line 9: node 0 is not an earlier node of level 4",
        ),
        (format!("{TREE}1 0 1\n2 0 0"), "must be of level 5"),
        (format!("{TREE}1 0 2"), "line 8: the rule has no state 2"),
        (format!("{TREE}1 0"), "line 8: a node needs"),
        (format!("{TREE}1 0 1"), "num_nodes is 2"),
    ];

    for (section, phrase) in cases {
        let message = error_of_rule(&section).to_string();
        assert!(message.contains(phrase), "{section}: {message}");
    }
}

#[test]
fn a_table_that_expands_without_end_is_refused() {
    let states: Vec<String> = (0..256).map(|state: u32| state.to_string()).collect();
    let mut bound = format!("{LARGE_TABLE}var a={{{}}}\n", states.join(","));
    bound += "var b={a}\nvar c={a}\nvar d={a}\n1,a,a,b,b,c,c,d,d,2\n";

    let nested = format!("{TABLE}var a={{1,2}}\n{}", "var a={a,a}\n".repeat(99));
    let long = LARGE_TABLE.to_owned() + &"0,1,2,3,4,5,6,7,8,9\n".repeat(20_000);
    let wordy = format!("#{}", "x".repeat(17 << 20));

    for section in [bound, nested, long, wordy] {
        assert_eq!(error_of_rule(&section).kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_zip_bomb_is_refused_before_it_is_unzipped() {
    let pattern = format!("{}o!", "b".repeat(100_000));
    let zip = zipped(&[("a.rle", &pattern)]);
    let stating = |size: u32| {
        let place = offset_of(b"PK\x01\x02", &zip).unwrap() + 24;
        [&zip[..place], &size.to_le_bytes(), &zip[place + 4..]].concat()
    };

    assert_eq!(error_of(stating(1 << 30)).kind(), ErrorKind::Limit);
    assert_eq!(error_of(stating(10)).kind(), ErrorKind::InvalidInput);
    assert_eq!(error_of(&zip[..50]).kind(), ErrorKind::InvalidInput);

    let crowded = [&zip[..], &b"PK\x01\x02".repeat(10_000)].concat();
    assert_eq!(error_of(crowded).kind(), ErrorKind::Limit);
}
