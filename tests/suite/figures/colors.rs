//! `--changes` and `--ramp`, and whether colours can be told apart.

use lifegif::{Frame, Theme};

use super::{Pixel, RED, WHITE, crop, first_frame};
use crate::support::naive::Board;
use crate::support::{Sandbox, animation, frames_of};

type Matrix = [[f64; 3]; 3];

/// Linear RGB as readers see it with all cones, without the red ones, and without the green ones.
const VISIONS: [Matrix; 3] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [
        [0.112, 0.888, 0.0],
        [0.112, 0.888, 0.0],
        [0.004, -0.004, 1.0],
    ],
    [
        [0.293, 0.707, 0.0],
        [0.293, 0.707, 0.0],
        [-0.022, 0.022, 1.0],
    ],
];

/// From linear RGB to CIE XYZ, relative to white.
const TO_XYZ: Matrix = [
    [0.4339, 0.3762, 0.1899],
    [0.2126, 0.7152, 0.0722],
    [0.0178, 0.1095, 0.8727],
];

/// The cells of a blinker in a view of 5x5: dead, staying alive, about to be born and about to die.
const KINDS: [(u32, u32); 4] = [(1, 1), (2, 2), (2, 1), (1, 2)];
const BLINKER: &str = "place=1,2=3o! size=5 changes=true";

fn linear(pixel: Pixel) -> [f64; 3] {
    [0, 1, 2].map(|channel| {
        let value = f64::from(pixel[channel]) / 255.0;
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).powf(2.4)
        }
    })
}

fn transform(matrix: Matrix, color: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * color[0] + row[1] * color[1] + row[2] * color[2])
}

/// The distance in CIELAB, where about 2 is just noticeable.
fn distance(a: Pixel, b: Pixel, vision: Matrix) -> f64 {
    let lab = |pixel: Pixel| {
        let [x, y, z] = transform(TO_XYZ, transform(vision, linear(pixel))).map(|value| {
            if value > 0.008_856 {
                value.cbrt()
            } else {
                7.787 * value + 16.0 / 116.0
            }
        });
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    };
    let squares = lab(a).into_iter().zip(lab(b)).map(|(a, b)| (a - b).powi(2));
    squares.sum::<f64>().sqrt()
}

/// The contrast ratio of the web's accessibility guidelines.
fn contrast(a: Pixel, b: Pixel) -> f64 {
    let light = |pixel: Pixel| transform(TO_XYZ, linear(pixel))[1] + 0.05;
    light(a).max(light(b)) / light(a).min(light(b))
}

fn colors_of_kinds(frame: &Frame, scale: u32) -> [Pixel; 4] {
    KINDS.map(|(x, y)| frame.pixel(x * scale, y * scale).unwrap())
}

/// Every theme, and some colours of a user's own that are like those of changes.
fn color_schemes() -> Vec<String> {
    let mut schemes: Vec<String> = Theme::all().map(|theme| format!("theme={theme}")).collect();
    schemes.push("alive=#d03a2b dead=white".into());
    schemes.push("alive=white dead=#1b5099".into());
    schemes
}

#[test]
fn changes_mark_exactly_the_births_and_deaths_of_the_next_generation() {
    let [dead, alive, born, dying] =
        colors_of_kinds(&first_frame(&format!("{BLINKER} scale=1")), 1);
    let frames = frames_of(&animation(
        "size=12 p=0.4 scale=1 frames=3 step=2 changes=true",
    ));
    let boards: Vec<Board> = Board::soup(12, 12, 0.4, 0).life().take(6).collect();

    for (frame, pair) in frames.iter().zip(boards.chunks(2)) {
        for (cell, pixel) in crop(frame, 0, 0, 12, 12).into_iter().enumerate() {
            let expected = match (pair[0].cells[cell], pair[1].cells[cell]) {
                (false, false) => dead,
                (false, true) => born,
                (true, false) => dying,
                (true, true) => alive,
            };
            assert_eq!(pixel, expected);

            let is_alive = frame.is_alive(cell as u32 % 12, cell as u32 / 12);
            assert_eq!(is_alive, pair[0].cells[cell]);
        }
    }
}

#[test]
fn red_green_blind_readers_can_tell_all_four_kinds_of_cell_apart() {
    for scheme in color_schemes() {
        let colors = colors_of_kinds(&first_frame(&format!("{BLINKER} scale=1 {scheme}")), 1);

        for vision in VISIONS {
            for (index, &a) in colors.iter().enumerate() {
                for &b in &colors[..index] {
                    let distance = distance(a, b, vision);
                    assert!(distance > 20.0, "{scheme}: {a:?} and {b:?}: {distance}");
                }
            }
        }

        let [dead, alive, born, _] = colors;
        assert!(contrast(born, dead) < contrast(born, alive), "{scheme}");
    }
}

#[test]
fn counts_can_be_read_on_all_four_kinds_of_cell() {
    for scheme in color_schemes() {
        let frame = first_frame(&format!(
            "{BLINKER} scale=32 counts=true grid=none {scheme}"
        ));

        for (x, y) in KINDS {
            let tile = crop(&frame, x * 32, y * 32, 32, 32);
            let is_legible = tile.iter().any(|&pixel| contrast(pixel, tile[0]) > 4.4);
            assert!(is_legible, "{scheme}: ({x}, {y})");
        }
    }
}

#[test]
fn a_ramp_colours_the_states_in_order() {
    const BLUE: Pixel = [0, 0, 255, 255];
    const PURPLE: Pixel = [128, 0, 128, 255];

    let cases = [
        ("red,white,blue", [RED, WHITE, BLUE]),
        ("red,white,blue,lime", [RED, WHITE, BLUE]),
        ("red,blue", [RED, PURPLE, BLUE]),
        ("red", [RED, RED, RED]),
    ];
    for (ramp, expected) in cases {
        // A lone cell goes through every state.
        let options = format!("pattern=o! rule=23/3/4 frames=3 scale=1 margin=0 ramp={ramp}");
        let frames = frames_of(&animation(&options));

        let colors: Vec<Pixel> = frames
            .iter()
            .map(|frame| frame.pixel(0, 0).unwrap())
            .collect();
        assert_eq!(colors, expected, "{ramp}");
    }
}

#[test]
fn with_two_states_a_ramp_colours_the_ages() {
    let options = "pattern=block frames=14 scale=1 margin=0 age=true ramp=red,navy,white";
    let frames = frames_of(&animation(options));

    assert_eq!(frames[0].pixel(0, 0), Some(RED));
    assert_eq!(frames[13].pixel(0, 0), Some(WHITE));

    let sandbox = Sandbox::new();
    sandbox
        .run("--frames 1 --ramp red,blue a.png")
        .expect(0, &["--ramp has no effect without --age"]);
    sandbox.refuses("--age --ramp red,transparent b.png", &["transparent"]);
    sandbox.refuses("--changes --scale 1/2 b.png", &["--changes", "zoomed out"]);
}
