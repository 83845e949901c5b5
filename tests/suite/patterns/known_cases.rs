//! The files in `tests/cases/patterns`, each of which shows a fault to avoid.

use std::fs;

use lifegif::Universe;

use super::{shape, start};
use crate::support::decode::{Decoded, decode};
use crate::support::{Sandbox, in_project, table};

#[test]
fn every_case_gives_gollys_cells() {
    let rows = table("patterns.tsv");
    assert_eq!(rows.len(), 27);

    for row in rows {
        let [name, generation, population, ..] = &row[..] else {
            panic!("too few columns in {row:?}");
        };
        let file = in_project("tests/cases/patterns").join(name);
        let expected_rle = fs::read_to_string(file.with_extension("expected.rle")).unwrap();
        let expected = start(&expected_rle).unwrap();

        let mut ours = Universe::open(&file).unwrap().simulate().unwrap();
        ours.advance(generation.parse().unwrap()).unwrap();

        assert_eq!(&ours.population().to_string(), population, "{name}");
        assert_eq!(shape(&ours), shape(&expected), "{name}");
        let states_position = expected_rle.starts_with("#CXRLE");
        if states_position {
            assert_eq!(ours.cells(), expected.cells(), "{name}");
        }
    }
}

/// How many pixels of each frame are white.
fn white_pixels(animation: &Decoded) -> Vec<usize> {
    let mut counts = Vec::new();
    for frame in &animation.frames {
        counts.push(frame.chunks(4).filter(|pixel| pixel[0] == 255).count());
    }
    counts
}

#[test]
fn the_cases_about_pictures_come_out_right() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/cases/patterns"), "in");
    let render = |arguments: &str| {
        sandbox.ok(&format!("in/{arguments} --alive white --dead black a.gif"));
        decode(&sandbox.path("a.gif"))
    };

    sandbox.refuses("in/min-delay.rle --fps 100 a.gif", &["50 frames a second"]);

    let slow = render("last-frame-delay.rle --fps 1 --frames 2");
    assert_eq!(slow.milliseconds, [1000, 1000]);

    let dying = render("first-last-frame.rle --frames 3 --scale 1");
    assert_eq!(white_pixels(&dying), [4, 2, 0]);

    let b0 = render("b0.rle --frames 3 --scale 1");
    assert_eq!(white_pixels(&b0), [1, 9, 5]);

    let endless = render("loop-flag.rle");
    assert_eq!(endless.loop_count, None);

    let seamless = render("seamless-loop.rle --seamless");
    assert_eq!(seamless.frames.len(), 15);

    let enlarged = render("blur.rle --frames 1");
    assert_eq!(white_pixels(&enlarged)[0], 5 * 32 * 32);

    let wide = render("wide-pattern.rle --frames 2");
    assert_eq!(white_pixels(&wide)[1], 6);

    let leaving = render("view-edge.rle --size 8 --frames 101 --scale 1");
    assert_eq!(white_pixels(&leaving)[100], 0);
}
