//! A user's own `.npy` is not replaced, whichever way it is written to.

use super::likely_inputs::assert_kept;
use crate::support::{Sandbox, animation};

/// A file as numpy saves it, whose numbers are all `bytes` of 1.
fn array(kind: &str, shape: &str, bytes: usize) -> Vec<u8> {
    let header = format!("{{'descr': {kind}, 'fortran_order': False, 'shape': {shape}, }}");
    let mut file = b"\x93NUMPY\x01\x00\x76\x00".to_vec();
    file.extend(format!("{header:117}\n").bytes());
    file.extend(vec![1; bytes]);
    file
}

#[test]
fn no_way_of_writing_replaces_a_board() {
    let boards = [
        array("'<i8'", "(4, 4)", 128),
        array("'<i8'", "(2, 4, 4)", 256),
        array("'|u1'", "(4, 4)", 16),
        array("'|b1'", "(2, 4, 4)", 32),
        array("[('x', '<i4')]", "(2,)", 8),
    ];
    for board in boards {
        let sandbox = Sandbox::new();
        sandbox.write("start.npy", &board);
        sandbox.write(
            "lifegif.toml",
            "[[asset]]\noutput = 'start.npy'\nframes = 2\n",
        );

        for job in [
            "--frames 2 start.npy",
            "--frames 2 --seed 1 out.gif start.npy",
            "check --update --frames 2 start.npy",
            "build",
        ] {
            assert_kept(&sandbox, "start.npy", job, "--board start.npy");
        }

        let job = "check --update --frames 2 --diff-image d.png start.npy";
        sandbox.run(job).expect(2, &["start.npy"]);

        let animation = animation("frames=2");
        let path = sandbox.path("start.npy");
        animation.save(&path).unwrap_err();
        animation.export().golden(&path).run().unwrap_err();
        assert!(sandbox.read("start.npy") == board);
    }
}

#[test]
fn an_array_of_our_own_is_updated_even_if_it_is_broken() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 3 --seed 1 a.npy");
    sandbox.ok("--size 6 --frames 2 right.npy");
    let whole = sandbox.read("a.npy");
    let pointer = b"version https://git-lfs.github.com/spec/v1\n";

    for old in [&whole[..], &whole[..140], &whole[..40], &pointer[..]] {
        sandbox.write("a.npy", old);
        sandbox.ok("check --update --size 6 --frames 2 a.npy");
        assert!(sandbox.read("a.npy") == sandbox.read("right.npy"));
    }
}

#[test]
fn frames_are_not_replaced_by_a_soup_that_nobody_asked_for() {
    let frames = array("'|u1'", "(3, 64, 64)", 3 * 64 * 64);
    let small = array("'|u1'", "(3, 4, 4)", 48);

    for mine in [frames, small] {
        let sandbox = Sandbox::new();
        sandbox.write("mine.npy", mine);
        for rest in [
            "",
            "--theme light",
            "--fps 10",
            "--frames 5",
            "--stats s.csv",
            "--frames 3 --plot p.svg",
            "--size 4 --save-state s.rle",
        ] {
            let job = format!("mine.npy {rest}");
            assert_kept(&sandbox, "mine.npy", &job, "holds other cells");
        }
        assert_kept(
            &sandbox,
            "mine.npy",
            "out.gif mine.npy",
            "holds other cells",
        );
    }
}

#[test]
fn a_command_that_writes_an_array_can_be_run_again() {
    let sandbox = Sandbox::new();
    for job in [
        "a.npy",
        "a.npy",
        "a.npy --stats s.csv",
        "a.npy --stats s.csv --frames 3",
        "a.npy --stats s.csv --frames 5",
        "a.npy --stats s.csv --frames 5 --seed 1",
        "a.npy --stats s.csv --frames 5 --pattern glider",
        "a.npy --size 8 --seed 0",
        "a.npy --size 8",
        "a.npy --seed 0",
        "out.gif a.npy --frames 2 --stats s.csv",
    ] {
        sandbox.ok(job);
    }
}
