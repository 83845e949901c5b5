//! Text boards that are given to `--pattern`.

use lifegif::Universe;

use super::sandbox_with_cases;
use crate::support::{Sandbox, table};

#[test]
fn a_pattern_takes_the_live_cells_of_a_text_board() {
    let sandbox = sandbox_with_cases();

    for case in table("boards.tsv") {
        let is_text = case[0].ends_with(".txt") || case[0].ends_with("sv");
        if !is_text || case[0].starts_with("coords") || case[2].starts_with("refuse") {
            continue;
        }

        let arguments = format!("--pattern {} {} --frames 1", case[0], case[1]);
        sandbox.ok(&format!("{arguments} --stats stats.csv"));
        let population = sandbox.text(&case[2]).matches('1').count();
        let stats = sandbox.text("stats.csv");
        assert!(
            stats.contains(&format!("\n0,{population},")),
            "{arguments}: {stats}"
        );
    }
    sandbox.run("hash-dot.txt a.gif").expect(0, &["--board"]);
}

#[test]
fn nothing_is_misread_in_silence() {
    let population = |text: &str| {
        Universe::parse(text)
            .unwrap()
            .simulate()
            .unwrap()
            .population()
    };
    assert_eq!(population("##.\n#..\n...\n"), 3);
    assert_eq!(population("#####\n# A note\n.O.\nOO.\n"), 3);
    assert_eq!(population("20 10\n1 0\n2 1\n0 2\n1 2\n2 2\n"), 5);
    assert_eq!(
        population("#Life 1.06\n20 10\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        6
    );

    let sandbox = Sandbox::new();
    sandbox.write("stars.txt", "oooo\no**o\noooo\n");
    sandbox.refuses("stars.txt a.gif", &["line 2", "--live"]);
    sandbox.write("pairs.txt", "3 3\n1 0\n2 1\n0 2\n1 2\n2 2\n");
    sandbox.refuses("pairs.txt a.gif", &["line 1", "--coords"]);
}
