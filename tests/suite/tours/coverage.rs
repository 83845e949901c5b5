//! What a pixel shows at any scale.

use proptest::prelude::*;

use super::{PLAIN, greys, light};
use crate::support::naive::Board;
use crate::support::{Sandbox, animation, cases, frames_of, rendered};

/// How much of a pixel live cells cover, where it starts at (`x`, `y`) and is `side` cells wide.
fn coverage(board: &Board, x: f64, y: f64, side: f64) -> f64 {
    let overlap = |start: f64, cell: i64| {
        let cell = cell as f64;
        ((start + side).min(cell + 1.0) - start.max(cell)).max(0.0) / side
    };

    let mut covered = 0.0;
    for row in y.floor() as i64..=(y + side) as i64 {
        for column in x.floor() as i64..=(x + side) as i64 {
            if board.is_alive(column, row, false) {
                covered += overlap(x, column) * overlap(y, row);
            }
        }
    }
    covered
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn close_up_a_pixel_shows_how_much_live_cells_cover(
        (left, top) in (-5..20_i64, -5..20_i64),
        (columns, rows) in (1..30_u32, 1..30_u32),
        (width, height) in (30..90_u32, 30..90_u32),
        generation in 0..5_usize,
    ) {
        let stop = format!("generation={generation} view={left},{top},{columns},{rows}");
        let options = format!("{PLAIN} size=24 p=0.4 pixels={width}x{height} 'stop={stop}'");
        let ours = greys(&frames_of(&animation(&options))[0]);

        let board = Board::soup(24, 24, 0.4, 0).life().nth(generation).unwrap();
        let [columns, rows, width, height] = [columns, rows, width, height].map(f64::from);
        let side = (columns / width).max(rows / height);
        let left = left as f64 + (columns - side * width) / 2.0;
        let top = top as f64 + (rows - side * height) / 2.0;

        for (index, &grey) in ours.iter().enumerate() {
            let x = index % width as usize;
            let y = index / width as usize;
            let covered = coverage(&board, left + x as f64 * side, top + y as f64 * side, side);
            prop_assert!((f64::from(grey) - 255.0 * covered).abs() < 2.7, "({x}, {y})");
        }
    }
}

#[test]
fn at_a_whole_scale_the_pixels_are_those_of_a_fixed_view() {
    for look in [
        "theme=ember",
        "theme=lifewiki",
        "trail=4 age=true",
        "rule=345/2/4 changes=true",
        "dead=transparent",
    ] {
        let soup = format!("size=20 p=0.4 {look}");
        let fixed = animation(&format!("{soup} view=2,3,12,9 scale=14 skip=6 frames=1"));
        let tour = animation(&format!(
            "{soup} pixels=168x126 'stop=generation=6 view=2,3,12,9'"
        ));

        assert!(rendered(&tour) == rendered(&fixed), "{look}");
    }
}

#[test]
fn zoomed_out_a_block_has_the_brightness_of_the_documented_curve() {
    let board = Board::soup(64, 64, 0.1, 0);

    for level in 1..=4 {
        let side = 1 << level;
        let pixels = 64 / side;
        let options = format!("{PLAIN} size=64 p=0.1 pixels={pixels} stop=view=0,0,64,64");
        let ours = greys(&frames_of(&animation(&options))[0]);

        let power = 1.0 / (1.0 + 1.5 * f64::from(level * level)).sqrt();
        for (index, grey) in (0..).zip(ours) {
            let x = index % pixels * side;
            let y = index / pixels * side;
            let expected = 255.0 * coverage(&board, x.into(), y.into(), side.into()).powf(power);
            assert!(
                (f64::from(grey) - expected).abs() < 3.1,
                "{level}: ({x}, {y})"
            );
        }
    }
}

#[test]
fn brightness_never_jumps_in_a_long_zoom() {
    let stops = "stop=view=480,480,64,64 'stop=view=0,0,1024,1024 move=8s'";
    let tour = animation(&format!("{PLAIN} size=1024 p=0.03 pixels=96 {stops}"));

    let lights: Vec<f64> = frames_of(&tour).iter().map(light).collect();
    for three in lights.windows(3) {
        let on_course = (three[0] + three[2]) / 2.0;
        assert!((three[1] / on_course - 1.0).abs() < 0.03, "{three:?}");
    }
    assert!(
        lights[lights.len() - 1] > 5.0 * lights[0],
        "nothing was lifted"
    );
}

#[test]
fn a_lone_object_stays_visible_and_steady_however_far_out() {
    let stops = "stop=view=-37,-59,128,128 \
                 'stop=view=-30000000000000,-70000000000000,200000000000000,200000000000000 move=20s'";
    let tour = animation(&format!("{PLAIN} pattern=o! pixels=32 {stops}"));

    for frame in frames_of(&tour) {
        let light = light(&frame);
        assert!((0.2..0.55).contains(&light), "{light}");
    }
}

#[test]
fn a_pan_does_not_twinkle() {
    let stops = "stop=view=-300,-300,700,700 stop=view=-390,-340,700,700";
    let tour = animation(&format!("{PLAIN} pattern=pulsar pixels=64 {stops}"));

    let lights: Vec<f64> = frames_of(&tour).iter().map(light).collect();
    for light in &lights {
        assert!((light / lights[0] - 1.0).abs() < 0.12, "{lights:?}");
    }
}

#[test]
fn every_engine_gives_the_same_pixels() {
    // A macrocell file's tree lies one row off the blocks.
    let sandbox = Sandbox::new();
    let leaf = ".*$..*$***$$$.....**$.....**$\n";
    sandbox.write(
        "tree.mc",
        format!("[M2]\n#R B3/S23\n{leaf}4 1 0 1 1\n5 2 2 0 2\n6 3 3 3 3\n7 4 0 4 4\n8 5 5 5 0\n"),
    );
    let stops =
        "--pixels 40x30 --stop view=0,0,20,20 --stop 'generation=300 view=-9000,-7000,20000,20000'";

    for start in ["tree.mc", "acorn", "--pattern 2A$2BA! --rule 12/34/3"] {
        sandbox.ok(&format!("{start} {stops} --engine hashlife tree.png"));
        sandbox.ok(&format!("{start} {stops} --engine direct direct.png"));
        sandbox.ok("diff tree.png direct.png");
    }
}

#[test]
fn the_furthest_views_fit_in_any_picture() {
    let far = 1_i64 << 58;
    let widest = format!("view={},{},{},{}", -far, -far, 2 * far - 1, 2 * far - 1);

    for pixels in ["1", "3x2", "64"] {
        let stops = format!("stop=view={far},{far},1,1 'stop=generation=2^59 {widest} move=1s'");
        let frames = frames_of(&animation(&format!(
            "{PLAIN} pattern=glider pixels={pixels} {stops}"
        )));

        assert_eq!(frames[24].generation(), 1 << 59);
        assert!(light(&frames[24]) > 0.0, "{pixels}");
    }
}

#[test]
fn the_grid_fades_out_as_cells_get_small() {
    let stops = "stop=view=50,50,8,8 'stop=view=50,50,64,64 move=4s'";
    let tour = animation(&format!(
        "{PLAIN} pattern=block grid=white pixels=128 {stops}"
    ));

    let frames = frames_of(&tour);
    let peaks: Vec<u8> = frames
        .iter()
        .map(|frame| greys(frame).into_iter().max().unwrap())
        .collect();
    assert_eq!((peaks[0], peaks[99]), (255, 0));
    assert!(
        peaks.iter().filter(|peak| (1..100).contains(*peak)).count() > 8,
        "{peaks:?}"
    );
}

#[test]
fn a_glide_holds_its_subject_and_has_no_steps() {
    // A replicator's growth moves the camera, and the length of a mark's outline shows the scale.
    let start = "place=0,0=o! rule=B1357/S02468 edges=open";
    let glide = animation(&format!(
        "{PLAIN} {start} camera=glide margin=5 frames=120 pixels=200 mark=0,0,9,9=red"
    ));

    let mut sides = Vec::new();
    for frame in frames_of(&glide) {
        let is_lit = |x, y| frame.is_alive(x, y);
        let touches_side =
            (0..200).any(|at| is_lit(at, 0) || is_lit(0, at) || is_lit(at, 199) || is_lit(199, at));
        assert!(!touches_side, "generation {}", frame.generation());

        let red = frame
            .to_rgba()
            .chunks(4)
            .filter(|pixel| pixel[..3] == [255, 0, 0])
            .count();
        sides.push(red as f64 / 8.0);
    }

    assert!(sides[0] > 4.0 * sides[119], "{sides:?}");
    for pair in sides.windows(2) {
        assert!(
            (pair[0] - pair[1]).abs() <= 2.0 + pair[0] * 0.04,
            "{sides:?}"
        );
    }
}
