//! Boards in arguments, recipes, manifests and the library.

use lifegif::{Coords, Universe};

use super::{cells_of, sandbox_with_cases};
use crate::support::{Sandbox, run};

#[test]
fn a_board_wraps_and_a_larger_size_adds_to_the_right_and_below() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "1,0,0,0\n1,0,0,0\n1,0,0,0\n0,0,0,0\n");

    assert_eq!(
        cells_of(&sandbox, "in.csv --skip 1"),
        "0000\n1101\n0000\n0000\n"
    );
    assert_eq!(
        cells_of(&sandbox, "in.csv --skip 1 --edges dead"),
        "0000\n1100\n0000\n0000\n"
    );

    let larger = "10000\n10000\n10000\n00000\n00000\n";
    assert_eq!(cells_of(&sandbox, "in.csv --size 5"), larger);
    assert_eq!(cells_of(&sandbox, "in.csv --rule B3/S23:K5*,5"), larger);
}

#[test]
fn a_first_argument_is_a_board_by_its_extension() {
    let sandbox = sandbox_with_cases();

    for name in [
        "pandas.csv",
        "trailing-tabs.tsv",
        "nested.json",
        "raw.pbm",
        "bool.npy",
    ] {
        let before = sandbox.read(name);
        sandbox.ok(&format!("{name} --frames 2 a.gif"));
        sandbox.ok(&format!("check --board {name} --frames 2 a.gif"));
        sandbox.ok(&format!("check {name} --frames 2 a.gif"));
        sandbox.ok(&format!("info {name}"));

        sandbox.refuses(name, &[]);
        sandbox.refuses(&format!("--board {name} --stats {name}"), &[]);
        assert_eq!(sandbox.read(name), before, "{name}");
    }
}

#[test]
fn a_board_comes_from_standard_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play --board - --frames 1");
    let ran = run(&mut command, b"0 1 0\n1 1 0\n").expect(0, &[]);
    assert!(ran.text().contains("\n.O.\nOO.\n"), "{}", ran.text());
}

#[test]
fn invert_swaps_the_colours_of_a_picture() {
    let sandbox = sandbox_with_cases();
    let expected = sandbox.text("pixels.expected");
    let swapped = expected
        .replace('0', "x")
        .replace('1', "0")
        .replace('x', "1");
    assert_eq!(cells_of(&sandbox, "--board pixels.png --invert"), swapped);
}

#[test]
fn a_recipe_holds_the_board_without_its_file() {
    let sandbox = Sandbox::new();

    for flags in [
        "",
        "--size 9x7",
        "--rule B3/S23:P9,7",
        "--edges open",
        "--p 0.5 --size 20",
    ] {
        sandbox.write("in.txt", "oooooo\nooxxoo\noooxoo\noooooo\noooooo\n");
        let arguments = format!("--board in.txt --live x {flags}");
        let expected = cells_of(&sandbox, &arguments);
        sandbox.ok(&format!("{arguments} --frames 3 a.gif"));
        std::fs::remove_file(sandbox.path("in.txt")).unwrap();

        assert_eq!(cells_of(&sandbox, "--from a.gif"), expected, "{flags}");
        sandbox.ok("--from a.gif b.gif");
        assert_eq!(sandbox.read("a.gif"), sandbox.read("b.gif"), "{flags}");
    }

    sandbox.write("new.csv", "0,1,0\n0,0,0\n");
    assert_eq!(
        cells_of(&sandbox, "--from a.gif new.csv --p 0"),
        "010\n000\n"
    );
}

#[test]
fn a_manifest_and_the_library_take_the_same_options() {
    let sandbox = sandbox_with_cases();
    let manifest = "[[asset]]\noutput = 'a.gif'\nboard = 'coords-xy.txt'\ncoords = 'xy'\nsize = [14, 9]\n\
                    [[asset]]\noutput = 'b.gif'\nboard = 'zero-is-alive.txt'\nlive = 0\n";
    sandbox.write("lifegif.toml", manifest);
    sandbox.ok("build");
    assert_eq!(
        cells_of(&sandbox, "--from a.gif"),
        sandbox.text("coords-xy.expected")
    );
    assert_eq!(
        cells_of(&sandbox, "--from b.gif"),
        sandbox.text("zero-is-alive.expected")
    );

    sandbox.write("list", "1 2\n");
    sandbox.write("rows", "ooo\noox\n");
    let universes = [
        Universe::board(sandbox.path("list"))
            .unwrap()
            .coords(Coords::Yx)
            .size(3, 2),
        Universe::board(sandbox.path("rows")).unwrap().live("x"),
        Universe::from_grid(&[vec![false; 3], vec![false, false, true]]).unwrap(),
    ];
    for universe in universes {
        assert_eq!(universe.simulate().unwrap().cells(), [(2, 1, 1)]);
    }
    assert!(Universe::from_grid(&[vec![0], vec![0, 1]]).is_err());
}
