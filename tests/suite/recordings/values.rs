//! What the numbers of an array are drawn as, and arrays that cannot be drawn.

use std::collections::BTreeSet;

use super::{array, colors, rows};
use crate::support::{Sandbox, run};

const DEAD: u32 = 0x0d1117;
const ALIVE: u32 = 0xe6edf3;

fn channels(color: u32) -> [i32; 3] {
    [16, 8, 0].map(|shift| (color >> shift & 0xff) as i32)
}

/// The largest difference in any channel.
fn distance(one: u32, other: u32) -> i32 {
    let pairs = channels(one).into_iter().zip(channels(other));
    pairs.map(|(one, other)| (one - other).abs()).max().unwrap()
}

#[test]
fn the_lower_of_two_values_is_dead() {
    for [low, high] in [
        [0.0, 1.0],
        [0.0, 255.0],
        [-1.0, 1.0],
        [-1.0, 0.0],
        [0.25, 0.5],
        [1.0, 2.0],
    ] {
        // The first frame alone would not tell.
        let frames = colors(rows(&[&[high, high], &[low, high]]), "");

        assert_eq!(frames, [[ALIVE, ALIVE], [DEAD, ALIVE]], "{low} {high}");
    }

    assert_eq!(colors(rows(&[&[0.0]]), ""), [[DEAD]]);
    assert_eq!(colors(rows(&[&[-3.5]]), ""), [[ALIVE]]);
    assert_eq!(
        colors(rows(&[&[0.0, 1.0, 2.0]]), "--live 2"),
        [[DEAD, DEAD, ALIVE]]
    );
}

#[test]
fn small_whole_numbers_are_states_that_stand_apart() {
    let states: Vec<f64> = (0..=15).map(f64::from).collect();

    for (theme, background) in [
        ("dark", DEAD),
        ("light", 0xffffff),
        ("matplotlib", 0x440154),
    ] {
        let cells = colors(rows(&[&states]), &format!("--theme {theme}")).remove(0);

        assert_eq!(cells[0], background);
        for (index, &one) in cells.iter().enumerate() {
            assert!(
                cells[..index]
                    .iter()
                    .all(|&other| distance(one, other) >= 40),
                "{theme} {index}"
            );
        }
    }

    let file = || rows(&[&[0.0, 1.0, 3.0, 2.0]]);
    assert_eq!(
        colors(file(), "--ramp red,lime,blue"),
        [[DEAD, 0xff0000, 0x0000ff, 0x00ff00]]
    );
}

#[test]
fn a_rule_says_which_numbers_are_states() {
    let all = colors(rows(&[&[0.0, 1.0, 2.0, 3.0]]), "--rule WireWorld").remove(0);
    let only_wire = colors(rows(&[&[0.0, 3.0]]), "--rule WireWorld").remove(0);
    assert_eq!(only_wire, [all[0], all[3]]);

    let dying = colors(rows(&[&[0.0, 1.0, 30.0]]), "--rule 23/3/40").remove(0);
    assert_eq!(dying[..2], [DEAD, ALIVE]);
}

#[test]
fn other_numbers_are_levels_from_the_least_to_the_greatest_of_all_frames() {
    let ramp: Vec<f64> = (0..=1000)
        .map(|step| f64::from(step) / 100.0 - 4.0)
        .collect();
    let middle = vec![1.0; ramp.len()];

    let frames = colors(rows(&[&middle, &ramp]), "--ramp black,white");

    let greys: Vec<u32> = frames[1].iter().map(|color| color & 0xff).collect();
    assert_eq!([greys[0], greys[1000]], [0, 255]);
    assert!(greys.is_sorted());
    assert!(BTreeSet::from_iter(&greys).len() >= 128);
    assert_eq!(frames[0][0], frames[1][500]);

    let widest = colors(rows(&[&[f64::MIN, 0.0, f64::MAX]]), "").remove(0);
    assert_eq!([widest[0], widest[2]], [DEAD, ALIVE]);
    assert_eq!(colors(rows(&[&[0.0, 1.0, 16.0]]), "")[0][2], ALIVE);
}

#[test]
fn levels_in_the_matplotlib_theme_are_viridis() {
    let cells = colors(rows(&[&[0.0, 0.25, 0.5, 0.75, 1.0]]), "--theme matplotlib").remove(0);

    // From matplotlib.
    for (found, viridis) in cells
        .into_iter()
        .zip([0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725])
    {
        assert!(distance(found, viridis) <= 3, "{found:x}");
    }
}

#[test]
fn levels_are_averaged_when_zoomed_out_and_take_every_shape() {
    let file = rows(&[&[0.0, 0.0, 0.0, 1.0, 0.5, 0.5, 1.0]]);
    let means = colors(file, "--ramp black,white --scale 1/2").remove(0);
    assert_eq!(means, [0, 0x808080, 0x808080, 0xffffff]);

    let sandbox = Sandbox::new();
    let ramp: Vec<f64> = (0..300).map(f64::from).collect();
    sandbox.write("a.npy", rows(&[&ramp, &ramp]));
    for look in [
        "--shape circle --grid gray",
        "--lattice hex",
        "--gap 1 --sheet 1",
    ] {
        sandbox.ok(&format!(
            "a.npy --scale 8 {look} --caption Ζωή --mark 1,0 a.gif a.svg"
        ));
    }
}

#[test]
fn every_type_and_order_of_numbers_gives_the_same_picture() {
    // Two frames of two rows and three columns.
    let values: [u8; 12] = [0, 1, 2, 3, 4, 5, 5, 0, 2, 2, 1, 0];
    let in_fortran_order = [0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11].map(|place| values[place]);
    let expected = colors(array("|u1", "(2, 2, 3)", false, values), "");

    let half_floats = [0u16, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500];
    let bytes_of = |kind: &str, value: u8| -> Vec<u8> {
        match kind {
            "<i2" => i16::from(value).to_le_bytes().into(),
            ">u4" => u32::from(value).to_be_bytes().into(),
            ">i8" => i64::from(value).to_be_bytes().into(),
            "<f2" => half_floats[usize::from(value)].to_le_bytes().into(),
            ">f4" => f32::from(value).to_be_bytes().into(),
            _ => [f64::from(value).to_be_bytes(), [0; 8]].concat(),
        }
    };

    for kind in ["<i2", ">u4", ">i8", "<f2", ">f4", ">c16"] {
        for (is_fortran, values) in [(false, values), (true, in_fortran_order)] {
            let data = values.into_iter().flat_map(|value| bytes_of(kind, value));
            assert_eq!(
                colors(array(kind, "(2, 2, 3)", is_fortran, data), ""),
                expected,
                "{kind}"
            );
        }
    }
}

#[test]
fn a_bad_array_is_refused_with_its_first_bad_board() {
    let sandbox = Sandbox::new();
    let board = |shape: &str, cells: usize| array("|u1", shape, false, vec![1; cells]);
    let mut cut_short = rows(&[&[0.0, 1.0], &[1.0, 0.0]]);
    cut_short.pop();

    for (file, cause) in [
        (
            rows(&[&[0.5], &[0.0], &[f64::NAN], &[f64::NAN]]),
            "board 2 holds NaN",
        ),
        (
            rows(&[&[f64::INFINITY], &[0.0]]),
            "board 0 holds an infinite",
        ),
        (board("(2, 2, 2, 3)", 24), "board 0 is a colour picture"),
        (
            [board("(2, 2, 2)", 8), board("(2, 3)", 6)].concat(),
            "3x2 from board 2 on",
        ),
        (board("(0, 2, 2)", 0), "no board"),
        (cut_short, "cut short"),
        (board("(9000000, 16000, 16000)", 100), "cut short"),
        (
            array("<f8", "(9000000, 16000, 16000)", true, [0; 64]),
            "cut short",
        ),
    ] {
        sandbox.write("bad.npy", &file);
        sandbox.refuses("--replay bad.npy a.gif", &["bad.npy: ", cause]);
        sandbox.refuses("bad.npy a.gif", &["bad.npy"]);
        run(&mut sandbox.command("--replay - a.gif"), &file).expect(2, &[cause]);
    }
}

#[test]
fn what_means_nothing_for_the_values_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.npy", rows(&[&[0.0, 0.5, 1.0], &[0.5, 0.5, 0.5]]));
    sandbox.write("states.npy", rows(&[&[0.0, 1.0, 2.0], &[2.0, 2.0, 0.0]]));

    for flags in [
        "--trail 2",
        "--age",
        "--changes",
        "--stats s.csv",
        "--plot p.svg",
        "--caption {population}",
        "b.npy",
    ] {
        sandbox.refuses(&format!("levels.npy a.gif {flags}"), &["has levels"]);
        sandbox.ok(&format!("states.npy a.gif {flags}"));
    }
    for flags in ["--counts", "--save-state s.rle"] {
        sandbox.refuses(
            &format!("states.npy a.gif {flags}"),
            &["the recording's states"],
        );
        sandbox.ok(&format!("states.npy a.gif --rule 23/3/3 {flags}"));
    }
    assert!(sandbox.text("s.csv").ends_with("0,2,0,0\n1,2,1,1\n"));
}

#[test]
fn an_array_that_may_be_misunderstood_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("photo.npy", array("|u1", "(5, 5, 3)", false, 0..75));
    sandbox.write("states.npy", rows(&[&[0.0, 1.0, 6.0], &[0.0, 1.0, 2.0]]));
    sandbox.write("nan.npy", rows(&[&[1.0], &[f64::NAN]]));

    sandbox
        .ok("photo.npy a.gif")
        .expect(0, &["one colour picture"]);
    sandbox
        .ok("states.npy --live 7 a.gif")
        .expect(0, &["no cell has a number"]);
    sandbox
        .ok("states.npy --rule /2/3 a.gif")
        .expect(0, &["among the 3 states"]);
    assert!(!sandbox.ok("states.npy a.gif").stderr.contains("warning"));
    sandbox.refuses("nan.npy --live 1 b.gif", &["board 1 holds NaN"]);
}
