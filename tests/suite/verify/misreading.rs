//! Pictures that are easy to misread: a right program is read or refused, and never blamed.

use image::{Rgb, RgbImage, imageops};
use proptest::prelude::*;

use super::DEAD_EDGES;
use super::programs::{Grid, RIGHT, glider, soup};
use crate::support::{Sandbox, cases};

const WHITE: Rgb<u8> = Rgb([255, 255, 255]);
const BLACK: Rgb<u8> = Rgb([0, 0, 0]);
const RED: Rgb<u8> = Rgb([220, 0, 0]);
const BLUE: Rgb<u8> = Rgb([0, 0, 255]);

/// Squares of `side` pixels, in the colour that each column and row is given.
fn paint(grid: &Grid, side: u32, color: impl Fn(usize, usize) -> Rgb<u8>) -> RgbImage {
    let width = grid[0].len() as u32 * side;
    let height = grid.len() as u32 * side;
    RgbImage::from_fn(width, height, |x, y| {
        color((x / side) as usize, (y / side) as usize)
    })
}

fn draw(grid: &Grid, side: u32) -> RgbImage {
    paint(grid, side, |x, y| if grid[y][x] { BLACK } else { WHITE })
}

fn on_page(picture: &RgbImage, margin: u32, color: Rgb<u8>) -> RgbImage {
    let width = picture.width() + 2 * margin;
    let height = picture.height() + 2 * margin;
    let mut page = RgbImage::from_pixel(width, height, color);
    imageops::replace(&mut page, picture, margin.into(), margin.into());
    page
}

fn fill(picture: &mut RgbImage, [left, top, width, height]: [u32; 4], color: Rgb<u8>) {
    let patch = RgbImage::from_pixel(width, height, color);
    imageops::replace(picture, &patch, left.into(), top.into());
}

fn saved(pictures: impl IntoIterator<Item = RgbImage>) -> Sandbox {
    let sandbox = Sandbox::new();
    for (frame, picture) in pictures.into_iter().enumerate() {
        picture.save(sandbox.path(&format!("{frame}.png"))).unwrap();
    }
    sandbox
}

/// Each board but the first, coloured by whether a cell was alive and whether it is.
fn by_history(grids: &[Grid], color: fn(bool, bool) -> Rgb<u8>) -> Sandbox {
    let picture = |pair: &[Grid]| paint(&pair[1], 6, |x, y| color(pair[0][y][x], pair[1][y][x]));
    saved(grids.windows(2).map(picture))
}

#[test]
fn sparse_boards_of_one_pixel_a_cell_are_read() {
    let sandbox = Sandbox::new();

    for seed in 0..12 {
        let look = "--frames 4 --scale 1 --no-recipe";
        sandbox.ok(&format!(
            "--size 10 --p .15 --seed {seed} {look} {seed}.gif"
        ));

        sandbox
            .run(&format!("verify {seed}.gif"))
            .expect(0, &["10x10 cells"]);
    }
}

#[test]
fn a_margin_in_the_dead_colour_is_refused_with_the_crop_that_passes() {
    for (program, margin) in [(RIGHT, 8), (DEAD_EDGES, 8), (RIGHT, 24), (DEAD_EDGES, 16)] {
        let grids = program.run(soup(20, 14, 3), 8);
        let sandbox = saved(
            grids
                .iter()
                .map(|grid| on_page(&draw(grid, 8), margin, WHITE)),
        );
        let flags = format!("--size 20x14 --crop {margin},{margin},160,112");
        let whole = format!("--size {}x{}", 20 + margin / 4, 14 + margin / 4);

        sandbox
            .run("verify .")
            .expect(2, &["misread", &flags, &whole, "--run"]);
        sandbox.ok(&format!("verify . {flags}"));
        sandbox
            .run(&format!("verify . {whole}"))
            .expect(1, &["frame 1"]);
    }
}

#[test]
fn life_that_wraps_one_way_between_unseen_edges_is_not_blamed() {
    for seed in 0..8 {
        let mut start = vec![vec![false; 20]; 30];
        start[10..18].clone_from_slice(&soup(20, 8, seed));
        let grids = RIGHT.run(start, 6);
        let sandbox = saved(grids.iter().map(|grid| on_page(&draw(grid, 8), 13, WHITE)));

        let ran = sandbox.run("verify .");
        assert_ne!(ran.code, 1, "{}", ran.stderr);
        sandbox.ok("verify . --size 20x30 --crop 13,13,160,240");
    }
}

#[test]
fn a_wrong_cell_inside_a_margin_is_still_a_failure() {
    let mut grids = RIGHT.run(soup(20, 14, 3), 8);
    grids[1][7][9] ^= true;
    let sandbox = saved(grids.iter().map(|grid| on_page(&draw(grid, 8), 8, WHITE)));

    sandbox.run("verify .").expect(1, &["frame 1"]);
}

#[test]
fn any_wrong_cell_around_a_lone_glider_is_a_failure() {
    let right = RIGHT.run(glider(12, 12, 4, 4), 5);

    for (x, y) in (3..10).flat_map(|x| (3..10).map(move |y| (x, y))) {
        let mut grids = right.clone();
        grids[4][y][x] ^= true;
        let sandbox = saved(grids.iter().map(|grid| draw(grid, 5)));

        sandbox
            .run("verify .")
            .expect(1, &[&format!("frame 4: cell ({x}, {y})")]);
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_view_that_cuts_cells_is_read_as_a_window(
        left in 2..7u32,
        top in 2..7u32,
        seed: u32,
    ) {
        let mut grids = RIGHT.run(soup(40, 30, seed), 5);
        let view = |grid: &Grid| imageops::crop_imm(&draw(grid, 8), 32 + left, 32 + top, 192, 144).to_image();

        let sandbox = saved(grids.iter().map(view));
        sandbox.run("verify .").expect(2, &["misread", "--edges open"]);
        sandbox.ok("verify . --edges open");

        grids[2][12][15] ^= true;
        saved(grids.iter().map(view)).run("verify . --edges open").expect(1, &["frame 2"]);
    }
}

#[test]
fn a_grid_that_splits_cells_blames_nobody() {
    // The patch keeps the real grid from fitting, and one of half the size does.
    let grids = RIGHT.run(soup(24, 18, 5), 6);
    let sandbox = saved(grids.iter().map(|grid| {
        let mut picture = draw(grid, 6);
        fill(&mut picture, [60, 60, 3, 3], BLACK);
        fill(&mut picture, [63, 60, 3, 3], WHITE);
        picture
    }));

    sandbox
        .run("verify .")
        .expect(2, &["misread", "48x36", "--run"]);
}

#[test]
fn ticks_that_cover_cells_blame_nobody() {
    const GREEN: Rgb<u8> = Rgb([0, 69, 41]);
    const PAPER: Rgb<u8> = Rgb([255, 255, 229]);

    let grids = DEAD_EDGES.run(soup(100, 100, 2), 8);
    let sandbox = saved(grids.iter().map(|grid| {
        let cell_at = |pixel: u32| ((f64::from(pixel) + 0.5) / 2.4) as usize;
        let color_at = |x, y| {
            if grid[cell_at(y)][cell_at(x)] {
                GREEN
            } else {
                PAPER
            }
        };
        let mut plot = on_page(&RgbImage::from_fn(240, 240, color_at), 20, WHITE);

        for at in [20, 260] {
            fill(&mut plot, [20, at, 241, 1], BLACK);
            fill(&mut plot, [at, 20, 1, 241], BLACK);
        }
        for left in [21, 81, 141, 201] {
            fill(&mut plot, [left, 20, 1, 7], BLACK);
        }
        plot
    }));

    sandbox.run("verify .").expect(2, &["ticks", "--run"]);
}

#[test]
fn live_cells_may_have_several_colours() {
    let color = |was_alive, is_alive| match (was_alive, is_alive) {
        (_, false) => WHITE,
        (false, true) => RED,
        (true, true) => BLUE,
    };
    let mut grids = RIGHT.run(soup(24, 18, 1), 7);
    by_history(&grids, color)
        .run("verify .")
        .expect(0, &["6 frames of 24x18"]);

    grids[4][9][11] ^= true;
    by_history(&grids, color)
        .run("verify .")
        .expect(1, &["frame 3: cell (11, 9)"]);
}

#[test]
fn a_trail_is_not_blamed_for_looking_alive() {
    let color = |was_alive, is_alive| match (was_alive, is_alive) {
        (_, true) => BLUE,
        (true, false) => RED,
        (false, false) => WHITE,
    };

    by_history(&RIGHT.run(soup(24, 18, 1), 7), color)
        .run("verify .")
        .expect(2, &["trails", "--run"]);
}

#[test]
fn pale_newborn_cells_are_not_blamed_for_looking_dead() {
    let color = |was_alive, is_alive| match (was_alive, is_alive) {
        (_, false) => WHITE,
        (false, true) => Rgb([210, 210, 210]),
        (true, true) => BLACK,
    };

    let ran = by_history(&RIGHT.run(soup(24, 18, 1), 7), color).run("verify .");
    assert_ne!(ran.code, 1, "{}", ran.stderr);
}

#[test]
fn a_legend_may_change_beside_a_panel_with_room_around_its_cells() {
    const PANEL: Rgb<u8> = Rgb([235, 235, 235]);

    let grids = DEAD_EDGES.run(soup(24, 24, 6), 6);
    let sandbox = saved(grids.iter().zip(0..).map(|(grid, frame)| {
        let cells = paint(grid, 7, |x, y| if grid[y][x] { BLUE } else { PANEL });
        let mut page = on_page(&on_page(&cells, 17, PANEL), 50, WHITE);
        fill(&mut page, [275, 100 + 13 * frame, 11, 11], BLUE);
        page
    }));

    sandbox.run("verify .").expect(0, &["6 frames of 24x24"]);
}

#[test]
fn one_of_two_boards_is_not_passed_for_both() {
    let right = RIGHT.run(soup(20, 20, 1), 5);
    let sandbox = saved(right.iter().zip(10..).map(|(grid, seed)| {
        let mut page = RgbImage::from_pixel(330, 170, WHITE);
        imageops::replace(&mut page, &on_page(&draw(grid, 6), 1, BLACK), 20, 20);
        imageops::replace(
            &mut page,
            &on_page(&draw(&soup(19, 19, seed), 6), 1, BLACK),
            190,
            20,
        );
        page
    }));

    sandbox.run("verify .").expect(2, &["--crop"]);
    sandbox.ok("verify . --crop 21,21,120,120");
}

#[test]
fn a_pointer_or_letters_point_to_running_the_program() {
    let grids = RIGHT.run(soup(24, 18, 4), 12);
    let pointer_from = |first: usize| {
        saved(grids.iter().enumerate().map(|(frame, grid)| {
            let mut picture = draw(grid, 10);
            if frame >= first {
                fill(&mut picture, [83, 64, 9, 13], RED);
                fill(&mut picture, [85, 66, 5, 9], WHITE);
            }
            picture
        }))
    };
    let with_letters = saved(grids.iter().map(|grid| {
        RgbImage::from_fn(24 * 9, 18 * 15, |x, y| {
            let is_alive = grid[y as usize / 15][x as usize / 9];
            let is_stroke = x % 9 == y % 15 / 2 || x % 9 + y % 15 / 2 == 7;
            if is_alive && is_stroke { BLACK } else { WHITE }
        })
    }));

    for sandbox in [pointer_from(0), pointer_from(8), with_letters] {
        let refusal = sandbox.run("verify .").expect(2, &["--run"]);
        assert!(!refusal.stderr.contains("--size"), "{}", refusal.stderr);
        assert!(!refusal.stderr.contains("--crop"), "{}", refusal.stderr);
    }
}
