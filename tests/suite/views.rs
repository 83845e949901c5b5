//! What part of the universe a picture shows, and how large.

use lifegif::{Animation, Frame, Style, Universe};

use crate::support::naive::Board;
use crate::support::{animation, first_grid_line, frames_of, rendered};

/// The x and y of each pixel that shows a live cell, row by row.
fn live_pixels(frame: &Frame) -> Vec<(u32, u32)> {
    let mut live = Vec::new();
    for y in 0..frame.height() {
        for x in 0..frame.width() {
            if frame.is_alive(x, y) {
                live.push((x, y));
            }
        }
    }
    live
}

#[test]
fn the_default_scale_aims_at_512_pixels() {
    let sizes = [
        ("size=64", (512, 512)),
        // The scale is at most 32, and at least 1.
        ("size=5x3", (160, 96)),
        ("size=200x100", (400, 200)),
        ("size=3000x2", (3000, 2)),
        ("pattern=glider", (224, 224)),
        ("pattern=glider margin=0", (96, 96)),
    ];

    for (options, expected) in sizes {
        let frame = &frames_of(&animation(&format!("{options} frames=1")))[0];

        assert_eq!((frame.width(), frame.height()), expected, "{options}");
    }
}

#[test]
fn a_fitted_view_holds_every_frame() {
    const MARGIN: u32 = 2;

    let frames = frames_of(&animation("pattern=r-pentomino frames=40 step=9 scale=1"));

    let mut leftmost = u32::MAX;
    let mut lowest = 0;
    for frame in &frames {
        let live = live_pixels(frame);
        assert_eq!(live.len() as u64, frame.population());

        for (x, y) in live {
            leftmost = leftmost.min(x);
            lowest = lowest.max(y);
        }
    }

    let last_row = frames[0].height() - 1;
    assert_eq!(leftmost, MARGIN);
    assert_eq!(lowest, last_row - MARGIN);
}

/// The 70x12 cells from a corner, which are dead where they lie outside the board.
fn crop(whole: &Board, left: i64, top: i64) -> Board {
    let mut cells = Vec::new();
    for y in top..top + 12 {
        for x in left..left + 70 {
            cells.push(whole.is_alive(x, y, false));
        }
    }
    Board {
        width: 70,
        height: 12,
        cells,
    }
}

#[test]
fn a_view_crops_a_soup_by_its_array_indexes() {
    let whole = Board::soup(100, 70, 0.2, 0).life().nth(3).unwrap();
    let soup = "size=100x70 skip=3 frames=1 scale=1 alive=white dead=black";

    for (left, top) in [(0, 0), (61, 60), (-7, -3)] {
        let frames = rendered(&animation(&format!("{soup} view={left},{top},70,12")));

        let expected = crop(&whole, left, top).pixels(1);
        assert!(frames == [expected], "from {left},{top}");
    }
}

#[test]
fn zoomed_out_a_lone_cell_stays_visible_and_a_crowd_is_brighter() {
    // A pixel is 10x10 cells. The first is full, and the fourth has one live cell.
    let mut cells = vec![(35, 5)];
    for y in 0..10 {
        for x in 0..10 {
            cells.push((x, y));
        }
    }
    let animation = Animation::new(Universe::from_cells(cells).unwrap())
        .frames(1)
        .view(0, 0, 45, 10)
        .style(Style::default().zoom_out(10));

    let frame = &frames_of(&animation)[0];

    let mut greens = Vec::new();
    for x in 0..frame.width() {
        let [_, green, _, _] = frame.pixel(x, 0).unwrap();
        greens.push(green);
    }
    assert_eq!(greens, [0xed, 0x11, 0x11, 0x7f, 0x11]);
}

#[test]
fn a_pattern_millions_of_cells_wide_needs_no_options() {
    let blinker = |x: i64, y: i64| [(x, y), (x + 1, y), (x + 2, y)];
    let cells = [blinker(0, 0), blinker(19_000_000, 9_000_000)].concat();
    let universe = Universe::from_cells(cells).unwrap();

    let frame = &frames_of(&Animation::new(universe).frames(2))[1];

    assert_eq!(frame.width(), 2048);
    assert_eq!(live_pixels(frame), [(0, 0), (2047, frame.height() - 1)]);
}

#[test]
fn following_a_spaceship_holds_it_still_from_period_to_period() {
    const PERIOD: usize = 4;

    let frames = rendered(&animation("pattern=lwss follow=true frames=41 scale=5"));

    for index in PERIOD..41 {
        assert!(frames[index] == frames[index - PERIOD], "frame {index}");
    }
}

#[test]
fn following_an_oscillator_changes_nothing() {
    let followed = rendered(&animation("pattern=pulsar follow=true frames=9"));
    let fixed = rendered(&animation("pattern=pulsar frames=9"));

    assert!(followed == fixed);
}

#[test]
fn a_moving_view_shows_the_true_ages_and_trails_up_to_its_edges() {
    let ship = "pattern=lwss trail=8 age=true scale=1";

    let moving = rendered(&animation(&format!(
        "{ship} view=0,0,6,4 follow=true frames=21"
    )));

    // At c/2 to the left, the camera has moved ten cells by generation 20.
    let fixed = rendered(&animation(&format!(
        "{ship} view=-10,0,6,4 skip=20 frames=1"
    )));
    assert!(moving[20] == fixed[0]);
}

#[test]
fn following_what_is_not_yet_periodic_never_jerks() {
    const SCALE: u32 = 16;

    // A glider, and far ahead of it a cell that dies at once. The grid shows where the camera is.
    let universe = Universe::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (6, 6)]).unwrap();
    let animation = Animation::new(universe)
        .style(Style::default().scale(SCALE))
        .options([("follow", "true"), ("frames", "200"), ("grid", "red")])
        .unwrap();

    let frames = frames_of(&animation);

    assert_eq!(frames.len(), 200);
    for index in 1..frames.len() {
        let before = first_grid_line(&frames[index - 1], SCALE);
        let after = first_grid_line(&frames[index], SCALE);
        let pixels_moved = (SCALE + before - after) % SCALE;

        // A glider moves a quarter of a cell, or four pixels, in a generation.
        assert!(
            (3..=5).contains(&pixels_moved),
            "frame {index}: {pixels_moved}"
        );
    }

    // A view that did not follow would span the glider's 50 cells of travel.
    assert!(frames[0].width() < 16 * SCALE);
}
