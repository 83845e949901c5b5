//! Finding the board in a picture, whatever its scale, colours, lines and margins.

use image::{Rgb, RgbImage};
use lifegif::Verifier;
use proptest::prelude::*;

use super::programs::{Grid, RIGHT, as_gif, glider, soup};
use crate::support::{Sandbox, cases};

const LINE: [u8; 3] = [128, 128, 128];
const PAGE: [u8; 3] = [90, 90, 200];

/// Dead, then alive.
const COLORS: [[[u8; 3]; 2]; 4] = [
    [[0, 0, 0], [255, 255, 255]],
    [[255, 255, 255], [0, 0, 0]],
    [[68, 1, 84], [253, 231, 37]],
    [[240, 240, 230], [200, 40, 40]],
];

#[derive(Clone, Copy, Debug)]
struct Drawing {
    /// Pixels to a cell, which need not be whole.
    pitch: f64,
    has_lines: bool,
    margin: u32,
    colors: [[u8; 3]; 2],
}

impl Drawing {
    fn of(self, grid: &Grid) -> RgbImage {
        let columns = grid[0].len();
        let rows = grid.len();
        let width = (columns as f64 * self.pitch) as u32;
        let height = (rows as f64 * self.pitch) as u32;

        // The board is stretched to whole pixels, as an image library does it.
        let column_at = |x: u32| (f64::from(x) + 0.5) * columns as f64 / f64::from(width);
        let row_at = |y: u32| (f64::from(y) + 0.5) * rows as f64 / f64::from(height);
        let is_line = |place: f64, before: f64| self.has_lines && place.floor() != before.floor();

        RgbImage::from_fn(width + 2 * self.margin, height + 2 * self.margin, |x, y| {
            let x = x.wrapping_sub(self.margin);
            let y = y.wrapping_sub(self.margin);
            if x >= width || y >= height {
                return Rgb(PAGE);
            }
            let is_first = self.has_lines && (x == 0 || y == 0);
            if is_first
                || is_line(column_at(x), column_at(x.max(1) - 1))
                || is_line(row_at(y), row_at(y.max(1) - 1))
            {
                return Rgb(LINE);
            }
            let is_alive = grid[row_at(y) as usize][column_at(x) as usize];
            Rgb(self.colors[usize::from(is_alive)])
        })
    }

    fn save(self, grids: &[Grid], sandbox: &Sandbox) {
        for (frame, grid) in grids.iter().enumerate() {
            let path = sandbox.path(&format!("{frame}.png"));
            self.of(grid).save(path).unwrap();
        }
    }
}

fn drawings() -> impl Strategy<Value = Drawing> {
    let pitches = prop_oneof![(1..9u8).prop_map(f64::from), 2.0..9.0];
    let margins = prop::sample::select(&[0, 3, 11][..]);
    let colors = prop::sample::select(&COLORS[..]);

    (pitches, any::<bool>(), margins, colors).prop_map(|(pitch, has_lines, margin, colors)| {
        Drawing {
            pitch,
            has_lines: has_lines && pitch >= 4.0,
            margin,
            colors,
        }
    })
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_drawn_board_passes_until_any_cell_is_flipped(
        (width, x) in (12..30usize).prop_flat_map(|width| (Just(width), 0..width)),
        (height, y) in (12..30usize).prop_flat_map(|height| (Just(height), 0..height)),
        frame in 1..4usize,
        drawing in drawings(),
        seed: u32,
    ) {
        let sandbox = Sandbox::new();
        let verify = || Verifier::default().verify(sandbox.path("")).unwrap();
        let mut grids = RIGHT.run(soup(width, height, seed), 4);

        drawing.save(&grids, &sandbox);
        prop_assert!(verify().is_ok());

        grids[frame][y][x] ^= true;
        drawing.save(&grids, &sandbox);
        let verification = verify();
        prop_assert_eq!(verification.frame(), Some(frame as u64));
        prop_assert_eq!(verification.cell(), Some((x as u64, y as u64)));
    }
}

#[test]
fn lifegifs_own_pictures_pass_in_any_look() {
    let sandbox = Sandbox::new();

    for (look, file) in [
        ("--scale 1", "a.gif"),
        ("--trail 4 --age --grid gray", "b.png"),
        ("--shape circle --scale 9 --caption={generation}", "c.webp"),
        ("--padding 7 --changes", "d.gif"),
        ("--theme lifewiki --no-recipe", "e.gif"),
        ("--scale 4", "f.svg"),
    ] {
        sandbox.ok(&format!("--size 30x20 --frames 6 {file} {look}"));

        sandbox
            .run(&format!("verify {file}"))
            .expect(0, &["6 frames of 30x20 cells"]);
    }
}

#[test]
fn a_picture_without_a_board_says_what_to_do() {
    let sandbox = Sandbox::new();
    for frame in 0..3u8 {
        let gradient =
            RgbImage::from_fn(90, 70, |x, y| Rgb([2 * x as u8, 3 * y as u8, 80 * frame]));
        let path = sandbox.path(&format!("{frame}.png"));
        gradient.save(path).unwrap();
    }

    sandbox
        .run("verify .")
        .expect(2, &["no board", "--size", "--crop"]);
}

#[test]
fn a_picture_that_is_cut_short_is_an_error() {
    let sandbox = Sandbox::new();
    let whole = as_gif(&RIGHT.run(soup(20, 20, 1), 12), |_| 100);
    sandbox.write("life.gif", &whole[..whole.len() * 9 / 10]);

    sandbox.run("verify life.gif").expect(2, &["life.gif"]);
}

#[test]
fn a_board_that_fills_up_is_not_taken_for_a_crowd_that_dies() {
    let sandbox = Sandbox::new();
    let full = vec![vec![true; 12]; 12];
    let grids = [glider(12, 12, 4, 4), full.clone(), full];
    sandbox.write("life.gif", as_gif(&grids, |_| 100));

    sandbox.run("verify life.gif").expect(1, &["frame 1"]);
}
