//! History and Super rules without `--history`: only live cells show, and walls still act.

use std::collections::BTreeSet;

use lifegif::Universe;

use super::{Cell, sandbox_with_cases, soup};
use crate::fuzz::Dice;
use crate::support::Sandbox;

fn live_cells(cells: Vec<Cell>) -> BTreeSet<Cell> {
    let odd = cells.into_iter().filter(|cell| cell.2 % 2 == 1);
    odd.map(|(x, y, _)| (x, y, 1)).collect()
}

#[test]
fn the_live_cells_and_their_counts_are_those_of_the_whole_rule() {
    let history: &[u8] = &[0, 0, 0, 1, 1, 2, 3, 4, 5, 6];
    let every: Vec<u8> = (0..26).chain([0, 0, 0, 0, 6, 6]).collect();
    let cases = [
        ("LifeHistory", history),
        ("B36/S23History:T16,16", history),
        ("LifeSuper", &every),
        ("B2/S34HSuper:K16*,16", &every),
    ];

    let sandbox = Sandbox::new();
    let mut dice = Dice::new(2);
    for (rule, states) in cases {
        sandbox.write("a.rle", soup(rule, 16, states, &mut dice));
        let universe = Universe::open(sandbox.path("a.rle")).unwrap();
        let mut plain = universe.simulate().unwrap();
        let mut whole = universe.history(true).simulate().unwrap();

        let mut stats = String::from("generation,population,births,deaths\n");
        let mut before = live_cells(whole.cells());
        for generation in 0..8 {
            let now = live_cells(whole.cells());
            assert_eq!(BTreeSet::from_iter(plain.cells()), now, "{rule}");

            let births = now.difference(&before).count();
            let deaths = before.difference(&now).count();
            stats += &format!("{generation},{},{births},{deaths}\n", now.len());

            before = now;
            plain.advance(1).unwrap();
            whole.advance(1).unwrap();
        }
        assert_eq!(
            sandbox.ok("a.rle --frames 8 --stats -").text(),
            stats,
            "{rule}"
        );
    }
}

#[test]
fn walls_are_not_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("walled.rle", "x = 9, y = 1, rule = LifeHistory\nACE2.B2.F!");
    sandbox.write("plain.rle", "3o!");

    for flags in [
        "",
        "--trail 2 --counts --changes",
        "--scale 1/2 --view 0,0,12,4",
    ] {
        sandbox.ok(&format!("walled.rle {flags} --frames 3 a.gif"));
        sandbox.ok(&format!(
            "check a.gif --pattern plain.rle {flags} --frames 3"
        ));
    }
}

#[test]
fn a_placed_wall_acts_and_is_in_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox.write("wall.rle", "x = 2, y = 1, rule = LifeHistory\n2F!");
    sandbox.ok("--place 0,0=block --place 2,0,rot90=wall.rle --frames 3 a.gif");

    let stats = sandbox.ok("--from a.gif --stats -");

    assert!(
        stats.text().contains("\n0,4,0,0\n1,2,0,2\n"),
        "{}",
        stats.text()
    );
}

#[test]
fn history_needs_a_rule_that_has_one() {
    let sandbox = sandbox_with_cases();

    sandbox
        .run("glider --history --frames 1 a.gif")
        .expect(0, &["--history has no effect"]);
    sandbox.refuses("in/history-wall.rle --rule star-wars b.gif", &["wall"]);

    let trail = sandbox.ok("blinker --rule LifeHistory --history --frames 2 --save-state -");
    assert!(
        trail.text().ends_with("rule = LifeHistory\n.A$BAB$.A!\n"),
        "{}",
        trail.text()
    );
}
