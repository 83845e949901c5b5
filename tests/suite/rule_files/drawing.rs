//! The colours of rules whose states each have a meaning.

use std::collections::BTreeSet;

use lifegif::Frame;

use crate::support::decode::decode;
use crate::support::{Sandbox, animation, frames_of};

const GREY: [u8; 4] = [9, 9, 9, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// State 1 stays, 2 vanishes and 3 stays. The colours are a gradient and two exceptions.
const ROW: &str = "x = 7, y = 1, rule = Foo\nA.B.C!\n@RULE Foo\n@TABLE\nn_states:4\n\
    neighborhood:vonNeumann\nsymmetries:none\n200000\n\
    @COLORS\n255 0 0 0 0 255\n0 9 9 9 dark\n2 0 255 0\n";

fn frames(options: &str) -> Vec<Frame> {
    let view = "view=0,0,6,1 scale=1 frames=3";
    frames_of(&animation(&format!("pattern='{ROW}!' {view} {options}")))
}

/// The colours of the three cells, and of the background.
fn colors(frame: &Frame) -> [[u8; 4]; 4] {
    [0, 2, 4, 5].map(|x| frame.pixel(x, 0).unwrap())
}

#[test]
fn states_have_the_files_colours_unless_others_are_given() {
    assert_eq!(colors(&frames("")[0]), [RED, GREEN, BLUE, GREY]);
    assert_eq!(
        colors(&frames("dead=transparent")[0]),
        [RED, GREEN, BLUE, [0; 4]]
    );
    assert_eq!(
        colors(&frames("ramp=blue,red,lime")[0])[..3],
        [BLUE, RED, GREEN]
    );

    for options in ["theme=dark", "theme=paper", "alive=orange"] {
        let distinct = BTreeSet::from(colors(&frames(options)[0]));
        assert_eq!(distinct.len(), 4, "{options}");
        assert!(
            distinct.is_disjoint(&[RED, GREEN, BLUE, GREY].into()),
            "{options}"
        );
    }
}

#[test]
fn a_cell_that_is_gone_does_not_pass_through_the_later_states() {
    let aging = frames("age=true");
    assert_eq!(colors(&aging[1])[1..], [GREY, BLUE, GREY]);

    let trailing = frames("trail=1");
    assert!(![GREY, GREEN, BLUE].contains(&colors(&trailing[1])[1]));
    assert_eq!(colors(&trailing[2]), [RED, GREY, BLUE, GREY]);
}

#[test]
fn every_state_but_the_first_is_alive() {
    let [one, two, three, _] = colors(&frames("changes=true")[0]);
    assert_eq!([one, three], [RED, BLUE]);
    assert_ne!(two, GREEN);

    let first = &frames("")[0];
    assert_eq!(
        [0, 1, 2, 4].map(|x| first.is_alive(x, 0)),
        [true, false, true, true]
    );
}

#[test]
fn every_output_and_look_takes_a_rule_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", ROW);

    sandbox.ok("a.rle --frames 2 --view 0,0,6,1 a.npy a.svg a.png");
    assert!(
        sandbox
            .read("a.npy")
            .ends_with(&[1, 0, 2, 0, 3, 0, 1, 0, 0, 0, 3, 0])
    );
    sandbox.ok("diff a.svg a.png");

    for flags in [
        "--shape circle --grid gray --caption {population} --counts",
        "--scale 1/2",
        "--camera zoom",
        "--auto",
        "--sheet 2 --changes",
    ] {
        sandbox.ok(&format!("a.rle --frames 2 {flags} b.gif"));
        sandbox.ok("check b.gif");
        assert!(
            decode(&sandbox.path("b.gif")).frames[0]
                .chunks(4)
                .any(|pixel| pixel == GREY)
        );
    }

    let played = sandbox.ok("play a.rle --frames 1 --view 0,0,6,1");
    assert!(played.text().contains("O.O.O."));
}

#[test]
fn colours_are_borrowed_from_a_shared_file_and_kept_in_the_recipe() {
    let sandbox = Sandbox::new();
    let renamed = ROW.replace("Foo", "Foo-bar");
    let (pattern, colors) = renamed.split_once("@COLORS").unwrap();
    sandbox.write("in/a.rle", pattern);
    sandbox.write(
        "in/Foo-shared.rule",
        format!("@RULE Foo-shared\n@COLORS{colors}"),
    );
    let corner = |name: &str| decode(&sandbox.path(name)).frames[0][..4].to_vec();

    sandbox.ok("in/a.rle --frames 1 a.png");
    sandbox.ok("--from a.png --scale 3 b.png");
    assert_eq!(corner("b.png"), GREY);

    // The theme that a recipe names only by default is not one that was given.
    sandbox.ok("glider --frames 1 life.png");
    sandbox.ok("--from life.png in/a.rle c.png");
    assert_eq!(corner("c.png"), GREY);
}
