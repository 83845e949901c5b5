//! The RLE that lifegif writes reads back as the same universe.

use lifegif::Universe;
use proptest::collection::vec;
use proptest::prelude::*;

use super::start;
use crate::support::{Sandbox, cases};

#[test]
fn a_run_continues_exactly_from_its_saved_state() {
    let universes = [
        "--size 33x20",
        "--size 21 --edges dead",
        "acorn",
        "--rule star-wars",
        "--rule B017/S1",
        "--rule B3/S23:K30*,21",
        "--rule B3/S23:T0,20",
    ];

    let sandbox = Sandbox::new();
    for universe in universes {
        // 60 generations in one run, and then as 25 and 35.
        sandbox.ok(&format!(
            "{universe} --frames 61 --save-state whole.rle --stats whole.csv"
        ));
        sandbox.ok(&format!("{universe} --frames 26 --save-state half.rle"));
        sandbox.ok("half.rle --frames 36 --save-state rest.rle --stats rest.csv");

        assert_eq!(
            sandbox.text("rest.rle"),
            sandbox.text("whole.rle"),
            "{universe}"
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
        mut cells in vec((-90..90i64, -9..9i64), 0..300),
        far_shift in 0..53u32,
        states in prop_oneof![Just(2), 3..=256],
        generations in 0..40u64,
    ) {
        // Some cells lie far out, which makes long runs.
        for (x, y) in cells.iter_mut().step_by(9) {
            *x <<= far_shift;
            *y <<= far_shift;
        }
        let rule = format!("23/3/{states}");
        let universe = Universe::from_cells(cells).unwrap().rule(&rule).unwrap();
        let mut written = universe.simulate().unwrap();
        written.advance(generations).unwrap();

        let rle = written.to_rle();
        let read = start(&rle).unwrap();

        prop_assert_eq!(read.cells(), written.cells());
        prop_assert_eq!(read.generation(), generations);
        prop_assert_eq!(read.rule(), written.rule());
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
    }
}
