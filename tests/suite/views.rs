//! What part of the universe a picture shows, and how large.

use lifegif::{Animation, Frame, Style, Universe};

use crate::support::naive::Board;
use crate::support::{animation, rendered};

fn frames(animation: &Animation) -> Vec<Frame> {
    animation.render().unwrap().map(Result::unwrap).collect()
}

fn live_pixels(frame: &Frame) -> Vec<(u32, u32)> {
    let all = (0..frame.height()).flat_map(|y| (0..frame.width()).map(move |x| (x, y)));
    all.filter(|&(x, y)| frame.is_alive(x, y)).collect()
}

#[test]
fn the_default_scale_aims_at_512_pixels() {
    let sizes = [
        ("size=64", (512, 512)),
        ("size=5x3", (160, 96)),
        ("size=200x100", (400, 200)),
        ("size=3000x2", (3000, 2)),
    ];
    for (options, expected) in sizes.into_iter().chain([
        ("pattern=glider", (224, 224)),
        ("pattern=glider margin=0", (96, 96)),
    ]) {
        let frame = &frames(&animation(&format!("{options} frames=1")))[0];
        assert_eq!((frame.width(), frame.height()), expected, "{options}");
    }
}

#[test]
fn a_fitted_view_holds_every_frame() {
    let frames = frames(&animation("pattern=r-pentomino frames=40 step=9 scale=1"));
    frames
        .iter()
        .for_each(|frame| assert_eq!(live_pixels(frame).len() as u64, frame.population()));
    let all: Vec<_> = frames.iter().flat_map(live_pixels).collect();
    assert_eq!(
        (
            all.iter().map(|pixel| pixel.0).min(),
            all.iter().map(|pixel| pixel.1).max()
        ),
        (Some(2), Some(frames[0].height() - 3))
    );
}

#[test]
fn a_view_crops_a_soup_by_its_array_indexes() {
    let whole = Board::soup(100, 70, 0.2, 0).life().nth(3).unwrap();
    let cell = |x: i64, y: i64| {
        (0..100).contains(&x) && (0..70).contains(&y) && whole.cells[(y * 100 + x) as usize]
    };
    for (left, top) in [(0, 0), (61, 60), (-7, -3)] {
        let cropped = Board {
            width: 70,
            height: 12,
            cells: (0..840)
                .map(|index| cell(left + index % 70, top + index / 70))
                .collect(),
        };
        let options = format!(
            "size=100x70 skip=3 frames=1 scale=1 alive=white dead=black view={left},{top},70,12"
        );
        assert!(
            rendered(&animation(&options)) == [cropped.pixels(1)],
            "{options}"
        );
    }
}

#[test]
fn zoomed_out_a_lone_cell_stays_visible_and_a_crowd_is_brighter() {
    let crowd = (0..100).map(|index| (index % 10, index / 10));
    let universe = Universe::from_cells(crowd.chain([(35, 5)])).unwrap();
    let frame = &frames(
        &Animation::new(universe)
            .frames(1)
            .view(0, 0, 45, 10)
            .style(Style::default().zoom_out(10)),
    )[0];
    let brightness: Vec<u8> = (0..frame.width())
        .map(|x| frame.pixel(x, 0).unwrap()[1])
        .collect();
    assert_eq!(brightness, [0xed, 0x11, 0x11, 0x7f, 0x11]);
}

#[test]
fn a_pattern_millions_of_cells_wide_needs_no_options() {
    let blinker = |x: i64, y: i64| [(x, y), (x + 1, y), (x + 2, y)];
    let universe =
        Universe::from_cells([blinker(0, 0), blinker(19_000_000, 9_000_000)].concat()).unwrap();
    let frame = &frames(&Animation::new(universe).frames(2))[1];
    assert_eq!(
        (frame.width(), live_pixels(frame)),
        (2048, vec![(0, 0), (2047, frame.height() - 1)])
    );
}

#[test]
fn following_a_spaceship_holds_it_still_from_period_to_period() {
    let frames = rendered(&animation("pattern=lwss follow=true frames=41 scale=5"));
    assert!(frames.windows(5).all(|five| five[0] == five[4]));
    assert!(
        rendered(&animation("pattern=pulsar follow=true frames=9"))
            == rendered(&animation("pattern=pulsar frames=9"))
    );
}

#[test]
fn a_moving_view_shows_the_true_ages_and_trails_up_to_its_edges() {
    let look = "pattern=lwss trail=8 age=true scale=1";
    let moving = rendered(&animation(&format!(
        "{look} view=0,0,6,4 follow=true frames=21"
    )));
    // At c/2 to the left, the camera has moved ten cells by then.
    assert!(
        moving[20]
            == rendered(&animation(&format!(
                "{look} view=-10,0,6,4 skip=20 frames=1"
            )))[0]
    );
}

#[test]
fn following_what_is_not_yet_periodic_never_jerks() {
    // A glider, and far ahead of it a cell that dies at once. The grid shows where the camera is.
    let universe = Universe::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (6, 6)]).unwrap();
    let options = [
        ("follow", "true"),
        ("frames", "200"),
        ("scale", "16"),
        ("grid", "red"),
    ];
    let frames = frames(&Animation::new(universe).options(options).unwrap());
    let line = |frame: &Frame| {
        (0..16)
            .find(|&x| (0..16).all(|y| frame.pixel(x, y) == Some([255, 0, 0, 255])))
            .unwrap()
    };
    let speeds: Vec<u32> = frames
        .windows(2)
        .map(|pair| (16 + line(&pair[0]) - line(&pair[1])) % 16)
        .collect();
    assert!(
        speeds.iter().all(|speed| (3..=5).contains(speed)),
        "{speeds:?}"
    );
    assert!(frames[0].width() < 16 * 16);
}
