//! `--background`, `--shade`, `--counts=marked` and `--font-color`.

use lifegif::{Animation, Color, Frame, Style, Theme};

use super::{BLACK, PLAIN, Pixel, RED, WHITE, bounds, crop, first_frame, flags};
use crate::support::naive::Board;
use crate::support::{Sandbox, animation, frames_of, in_project, rendered};

/// A soup of 6x5 cells, seen with a cell to spare on every side.
const ISLAND: &str = "size=6x5 p=0.4 view=-1,-1,8,7";

/// The name of each golden, and its options. Their pixels never change.
const FIGURES: [(&str, &str); 5] = [
    (
        "edge",
        "size=6x5 p=0.4 frames=2 view=-1,-1,8,7 scale=16 theme=lifewiki background=#eee \
         shade=-1,1,3,3 mark=0,2 counts=marked",
    ),
    (
        "tiles",
        "size=12x5 p=0.4 frames=3 scale=10 gap=2 shape=rounded trail=2 background=#345 \
         shade=1,1,4,3 caption=Tiles font=sans",
    ),
    (
        "tints",
        "pattern=glider seamless=true tween=2 scale=12 shape=circle grid=#333 \
         shade=0,0,3,3 shade=2,2,2,2=teal label=0,4=Start font-color=gold",
    ),
    (
        "hex-edge",
        "size=6x5 p=0.4 frames=2 view=-1,-1,8,7 scale=16 lattice=hex grid=#555 background=#234 \
         shade=-1,1,3,3",
    ),
    (
        "hex-tints",
        "size=6x5 p=0.4 frames=2 scale=16 lattice=hex shape=circle gap=3 theme=paper shade=1,1,3,3",
    ),
];

/// The middle of a cell of [`ISLAND`] at scale 10.
fn middle(frame: &Frame, x: i64, y: i64) -> Pixel {
    frame
        .pixel((10 * x + 15) as u32, (10 * y + 15) as u32)
        .unwrap()
}

fn distance(a: Pixel, b: Pixel) -> u8 {
    (0..3).map(|at| a[at].abs_diff(b[at])).max().unwrap()
}

#[test]
fn each_figure_matches_its_golden_in_every_format_and_from_its_recipe() {
    for (name, options) in FIGURES {
        let golden = in_project(&format!("tests/golden/figure-{name}.png"));
        animation(options).assert_golden(&golden);

        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{} a.png a.gif a.webp a.svg", flags(options)));
        sandbox.ok("--from a.svg again.png");
        for file in ["a.gif", "a.webp", "again.png"] {
            sandbox.ok(&format!("diff a.png {file}"));
        }
        sandbox.ok("check a.svg");
    }
}

#[test]
fn the_background_is_in_gaps_padding_and_beyond_the_board() {
    let look = "frames=4 scale=10 gap=2 background=red";
    let frames = frames_of(&animation(&format!("{ISLAND} {PLAIN} {look}")));

    for (frame, board) in frames.iter().zip(Board::soup(6, 5, 0.4, 0).life()) {
        for y in -1..6 {
            for x in -1..7 {
                let expected = if !(0..6).contains(&x) || !(0..5).contains(&y) {
                    RED
                } else if board.is_alive(x, y, true) {
                    WHITE
                } else {
                    BLACK
                };
                assert_eq!(middle(frame, x, y), expected, "{x},{y}");
            }
        }
        assert_eq!(crop(frame, 19, 0, 2, 70), [RED; 140]);
    }

    let padded = first_frame("size=4 scale=5 padding=3 background=red");
    assert_eq!(bounds(&padded, |pixel| pixel != RED), Some([3, 3, 20, 20]));
}

#[test]
fn tiles_and_their_grid_end_only_where_the_board_does() {
    for (options, expected) in [
        ("size=6x5 view=-2,-3,12,12 scale=4", [8, 12, 24, 20]),
        (
            "size=6x5 view=-2,-3,12,12 scale=4 grid=blue",
            [7, 11, 25, 21],
        ),
        (
            "size=6x5 view=-2,-3,12,12 scale=4 grid=blue border=true",
            [8, 12, 25, 21],
        ),
        ("size=60x40 view=-20,-8,100,60 scale=1/4", [5, 2, 15, 10]),
        ("pattern=block view=-5,-5,12,12 scale=2", [0, 0, 24, 24]),
        (
            "pattern=block rule=B3/S23:T0,6 view=-5,-5,12,12 scale=2",
            [0, 4, 24, 12],
        ),
    ] {
        let frame = first_frame(&format!("{options} background=red"));
        let tiles = bounds(&frame, |pixel| pixel != RED);
        assert_eq!(tiles, Some(expected), "{options}");
    }
}

#[test]
fn a_tint_shows_on_its_cells_alone_and_live_ones_stay_plainly_alive() {
    let board = Board::soup(6, 5, 0.4, 0);
    for theme in Theme::all() {
        let plain = first_frame(&format!("{ISLAND} scale=10 theme={theme}"));
        let tinted = first_frame(&format!("{ISLAND} scale=10 theme={theme} shade=1,1,4,3"));

        for y in 0..5 {
            for x in 0..6 {
                let change = distance(middle(&plain, x, y), middle(&tinted, x, y));
                let expected = if !(1..5).contains(&x) || !(1..4).contains(&y) {
                    0..=0
                } else if board.is_alive(x, y, true) {
                    10..=20
                } else {
                    40..=60
                };
                assert!(expected.contains(&change), "{theme} {x},{y}: {change}");
            }
        }
    }
}

#[test]
fn a_pale_tint_shows_as_it_is_and_the_last_one_counts() {
    let tints = "shade=0,0,2,1=red shade=1,0=#ffe0e0";
    let frame = first_frame(&format!("size=3x1 p=0 scale=1 theme=light {tints}"));

    let expected = [[255, 195, 195, 255], [255, 224, 224, 255], WHITE];
    assert_eq!(crop(&frame, 0, 0, 3, 1), expected);
}

#[test]
fn the_levels_of_a_recording_are_tinted() {
    let sandbox = Sandbox::new();
    let header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 1, 256), }\n";
    let mut array = b"\x93NUMPY\x01\x00".to_vec();
    array.extend((header.len() as u16).to_le_bytes());
    array.extend(header.bytes());
    array.extend((0..=255).chain(0..=255));
    sandbox.write("levels.npy", array);

    let replay = sandbox.path("levels.npy");
    let levels = format!("'replay={}' scale=1 {PLAIN}", replay.display());
    let plain = first_frame(&levels);
    let tinted = first_frame(&format!("{levels} shade=128,0,128,1=blue"));

    for x in 0..256 {
        let [red, _, blue, _] = tinted.pixel(x, 0).unwrap();
        let grey = plain.pixel(x, 0).unwrap()[0];
        if x < 128 {
            assert!(red == blue && red.abs_diff(grey) <= 3, "{x}");
        } else {
            assert!(red < blue && red.abs_diff(grey) <= 23, "{x}");
        }
    }
}

#[test]
fn a_grid_stays_visible_in_a_tint_of_its_own_colour() {
    let frame = first_frame("size=4 p=0 scale=10 theme=lifewiki shade=1,1,2,2=#c6c6c6");

    let cell = frame.pixel(15, 15).unwrap();
    for x in [9, 19, 29] {
        assert_eq!(distance(frame.pixel(x, 15).unwrap(), cell), 0xff - 0xc6);
    }
}

#[test]
fn a_tint_stays_with_its_cells_under_every_camera() {
    for camera in [
        "camera=1,1/4 tween=3 scale=6",
        "camera=1,1/4 tween=3 scale=6 lattice=hex",
        "camera=zoom pixels=60x60",
    ] {
        // The block is the only life, so it shows where the tinted cells are.
        let options = format!("pattern=block frames=9 {PLAIN} {camera}");
        let plain = frames_of(&animation(&format!("{options} shade=0,0,2,2=white")));
        let tinted = frames_of(&animation(&format!("{options} shade=0,0,2,2=red")));

        for (plain, tinted) in plain.iter().zip(&tinted) {
            let block = bounds(plain, |pixel| pixel == WHITE);
            assert!(block.is_some());
            assert_eq!(bounds(tinted, |pixel| pixel == [255, 235, 235, 255]), block);
            assert_eq!(bounds(tinted, |pixel| pixel == [60, 0, 0, 255]), None);
        }
    }
}

#[test]
fn marked_counts_are_those_of_cells_with_a_mark_of_their_own() {
    let figure = "pattern=glider view=0,0,3,3 scale=20 mark=1,1 mark=2,2 mark=0,0,3,3";
    let none = first_frame(figure);
    let all = first_frame(&format!("{figure} counts=true"));
    let marked = first_frame(&format!("{figure} counts=marked"));

    for y in 0..3 {
        for x in 0..3 {
            let cell = |frame: &Frame| crop(frame, 20 * x, 20 * y, 20, 20);
            let is_marked = x == y && x > 0;
            let expected = if is_marked { &all } else { &none };
            assert!(cell(&all) != cell(&none));
            assert!(cell(&marked) == cell(expected), "{x},{y}");
        }
    }
}

#[test]
fn text_takes_the_font_colour_or_else_one_that_can_be_read() {
    for text in [
        "caption=Hi",
        "label=0,0=Hi font=pixel",
        "title=Hi font=pixel",
    ] {
        let empty = format!("size=8 p=0 scale=8 dead=gray {text}");
        let colored = first_frame(&format!("{empty} font-color=red"));
        let on_white = first_frame(&format!("{empty} background=white"));

        let letters = bounds(&colored, |pixel| pixel == RED);
        assert!(letters.is_some());
        assert_eq!(bounds(&on_white, |pixel| pixel == BLACK), letters);
    }
}

#[test]
fn a_plot_is_drawn_on_the_background_in_a_colour_that_shows() {
    let sandbox = Sandbox::new();
    sandbox.ok("glider --frames 9 --background white --plot plot.svg");

    let plot = sandbox.text("plot.svg");
    assert!(plot.contains(".page{fill:#ffffff}.ink{fill:#0d1117}"));
}

#[test]
fn the_builders_do_what_the_flags_do() {
    let style = Style::default()
        .background(Color::rgb(255, 0, 0))
        .font_color(Color::rgb(0, 0, 255))
        .caption("Hi")
        .shade(0, 0, 3, 3, None)
        .mark(1, 1, 1, 1, None)
        .marked_counts();
    let built: Animation = animation("size=6 frames=2").style(style);

    let options = "size=6 frames=2 background=red font-color=blue caption=Hi shade=0,0,3,3 \
                   mark=1,1 counts=marked";
    assert!(rendered(&built) == rendered(&animation(options)));
}

#[test]
fn the_cells_are_read_back_and_an_svg_has_the_same_pixels() {
    let sandbox = Sandbox::new();
    let soup = "--size 12x9 --p 0.4 --frames 6 --view -1,-1,14,11 --scale 12";
    sandbox.ok(&format!("{soup} cells.npy"));

    for look in [
        "--alive white --background white --gap 2",
        "--background transparent --grid gray --border --shade -1,-1,5,5",
        "--dead transparent --background red --gap 3 --trail 3",
        "--shade 0,0,6,6 --shade 3,3,6,6=teal --gap 2 --grid gray --age",
    ] {
        sandbox.ok(&format!("{soup} {look} a.png a.svg"));
        sandbox.ok("diff a.png a.svg");
        sandbox.ok("diff --cells a.png cells.npy");
        sandbox.ok("diff --cells a.svg cells.npy");
    }

    sandbox.ok(
        "--size 12x9 --p 0.4 --frames 6 --scale 16 --shape circle --background tan \
         --shade 2,2,5,5 --mark 3,3 --counts=marked a.gif",
    );
    sandbox.ok("verify a.gif");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let sandbox = Sandbox::new();
    for (flags, phrase) in [
        ("--counts=marked --mark 0,0,3,3", "a mark of their own"),
        ("--counts marked --mark 0,0", "--counts=marked"),
        ("--counts=some", "true, false or marked"),
        ("--shade 1,2,3", "X,Y or X,Y,W,H"),
        ("--shade 1,2=transparent", "a colour that shows"),
        ("--caption Hi --font-color transparent", "that shows"),
        ("--trail 200 --shade 0,0", "room for 0"),
        ("--trail 254 --background red", "256 colours"),
    ] {
        sandbox.refuses(&format!("glider {flags} a.gif"), &[phrase]);
    }
}

#[test]
fn what_will_not_show_gets_a_warning() {
    let sandbox = Sandbox::new();
    for (flags, phrase) in [
        ("--background red", "--dead colours the dead ones"),
        ("--font-color red", "--font-color has no effect"),
        ("--shade 20,20", "--shade 20,20,1,1 lies outside"),
    ] {
        let command = format!("--size 8 --frames 2 {flags} a.gif");
        sandbox.run(&command).expect(0, &[phrase]);
    }
}
