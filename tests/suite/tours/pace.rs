//! The frames, generations and views between stops.

use std::time::Duration;

use lifegif::{Animation, Frame, Stop, Universe};

use super::{PLAIN, greys, light};
use crate::support::{animation, frames_of, rendered};

fn generations(tour: &Animation) -> Vec<u64> {
    frames_of(tour).iter().map(Frame::generation).collect()
}

fn smoothstep(progress: f64) -> f64 {
    progress * progress * (3.0 - 2.0 * progress)
}

#[test]
fn a_tour_lasts_as_long_as_its_moves_and_holds() {
    let stops = "'stop=generation=2 hold=300ms' 'stop=generation=10 move=400ms hold=0.2s' \
                 'stop=generation=50 move=0' 'stop=move=0 hold=300ms'";
    let tour = animation(&format!("pattern=glider fps=10 pixels=32 {stops}"));

    assert_eq!(
        generations(&tour),
        [2, 2, 2, 4, 6, 8, 10, 10, 10, 50, 50, 50, 50]
    );
}

#[test]
fn by_default_a_move_takes_two_seconds_at_25_frames_a_second() {
    let frames = frames_of(&animation("pattern=glider stop=hold=0 stop=generation=49"));

    let shown: Vec<u64> = frames.iter().map(Frame::generation).collect();
    assert_eq!(shown, (0..50).collect::<Vec<u64>>());
    assert_eq!(frames[7].duration(), Duration::from_millis(40));
}

#[test]
fn the_picture_is_640_on_its_longer_side_in_the_first_views_shape() {
    for (options, size) in [
        ("stop=view=0,0,36,9 stop=view=0,0,5,50", (640, 160)),
        ("stop=view=0,0,3,4", (480, 640)),
        ("stop=view=0,0,3,4 shape=circle", (480, 640)),
        ("stop=view=0,0,30,20 scale=5", (150, 100)),
        ("stop=view=0,0,30,20 stop=view=fit pixels=99x77", (99, 77)),
    ] {
        let tour = animation(&format!("pattern=glider {options}"));
        let frame = tour.render().unwrap().next().unwrap().unwrap();
        assert_eq!((frame.width(), frame.height()), size, "{options}");
    }

    let captioned = frames_of(&animation(
        "pattern=block 'stop=view=0,0,9,9 caption=Still'",
    ));
    assert_eq!(captioned[0].height(), 640);
}

#[test]
fn a_zoom_goes_by_equal_ratios_and_generations_by_its_width() {
    let stops =
        "'stop=view=-1,-1,4,4 hold=100ms' 'stop=generation=100000 view=-31,-31,64,64 move=4s'";
    let frames = frames_of(&animation(&format!(
        "{PLAIN} pattern=block fps=10 pixels=256 {stops}"
    )));

    let width_at = |progress: f64| 4.0 * 16_f64.powf(smoothstep(progress));
    let area_until = |progress: f64| {
        (0..1000)
            .map(|part| width_at(progress * (f64::from(part) + 0.5) / 1000.0))
            .sum::<f64>()
            * progress
    };

    assert_eq!(frames.len(), 41);
    for (index, frame) in frames.iter().enumerate() {
        let progress = index as f64 / 40.0;

        // The block is two cells wide.
        let width = 2.0 * 256.0 / light(frame).sqrt();
        assert!(
            (width / width_at(progress) - 1.0).abs() < 0.005,
            "frame {index}"
        );

        let expected = 100_000.0 * area_until(progress) / area_until(1.0);
        assert!(
            (frame.generation() as f64 - expected).abs() < 60.0,
            "frame {index}"
        );
    }
}

#[test]
fn a_pan_eases_in_and_out_in_any_look() {
    for (look, tolerance) in [("", 0.05), ("shape=circle", 1.0), ("lattice=hex", 1.0)] {
        let stops = "'stop=view=-2,-4,30,9 hold=100ms' stop=view=-22,-4,30,9";
        let tour = animation(&format!(
            "{PLAIN} pattern=block fps=10 scale=10 {look} {stops}"
        ));
        let tour = match look {
            "" => tour
                .without("scale")
                .unwrap()
                .options([("pixels", "300x90")])
                .unwrap(),
            _ => tour,
        };

        let middle_of = |frame: &Frame| {
            let weighted = (0..frame.width()).cycle().zip(greys(frame));
            let moment: f64 = weighted
                .map(|(x, grey)| f64::from(x) * f64::from(grey))
                .sum();
            moment / 255.0 / light(frame)
        };
        let middles: Vec<f64> = frames_of(&tour).iter().map(middle_of).collect();
        for (index, middle) in middles.iter().enumerate() {
            let expected = 200.0 * smoothstep(index as f64 / 20.0);
            assert!(
                (middle - middles[0] - expected).abs() <= tolerance,
                "{look}: {middles:?}"
            );
        }
    }
}

#[test]
fn an_inherited_fit_fits_again_and_no_view_fits_every_stop() {
    let glider = format!("{PLAIN} pattern=glider pixels=70 fps=1");

    let fitted = frames_of(&animation(&format!(
        "{glider} stop=view=fit stop=generation=400"
    )));
    assert_eq!(greys(&fitted[0]), greys(&fitted[1]));
    assert_eq!(light(&fitted[0]), 500.0);

    // After 28 generations the glider has gone 7 cells, so with its margins the view has 14.
    let common = frames_of(&animation(&format!(
        "{glider} stop=hold=0 stop=generation=28"
    )));
    assert_eq!((light(&common[0]), light(&common[1])), (125.0, 125.0));
    assert_ne!(greys(&common[0]), greys(&common[1]));
}

#[test]
fn a_tour_plays_backwards_bounces_and_fades() {
    let tour = "pattern=glider fps=2 pixels=40 stop=view=fit 'stop=generation=9 view=0,0,9,9'";
    let shown = |options: &str| generations(&animation(&format!("{tour} {options}")));

    let forwards = shown("");
    let backwards: Vec<u64> = forwards.iter().rev().copied().collect();
    assert_eq!(shown("direction=reverse"), backwards);
    assert_eq!(
        shown("direction=bounce"),
        [&forwards[..], &backwards[1..3]].concat()
    );
    assert_eq!(shown("crossfade=1s"), forwards);
    assert_eq!(shown("crossfade=1s direction=reverse"), backwards);

    // Half a second is one frame, which is half its own and half the first.
    let plain = frames_of(&animation(&format!("{PLAIN} {tour}")));
    let faded = frames_of(&animation(&format!("{PLAIN} {tour} crossfade=500ms")));
    let halves = (light(&plain[0]) + light(&plain[3])) / 2.0;
    assert!((light(&faded[3]) / halves - 1.0).abs() < 0.02);
}

#[test]
fn the_builder_makes_the_stops_of_the_flag() {
    let second = Duration::from_secs(1);
    let built = Animation::new(Universe::named("glider").unwrap())
        .stop(Stop::new().view(0, 0, 9, 6).hold_for(second).caption("Go"))
        .stop(Stop::new().generation(8).fit().move_for(second))
        .stop(Stop::new())
        .fps(3.0);
    let typed = animation(
        "pattern=glider 'stop=view=0,0,9,6 hold=1s caption=Go' \
         'stop=generation=8 view=fit move=1s' stop=hold=0 fps=3",
    );

    assert!(rendered(&built) == rendered(&typed));
}

#[test]
fn a_whole_scale_puts_each_view_where_any_scale_does() {
    let tour = "pattern=o34bo! pixels=360x90 stop=view=0,0,9,9 'stop=view=0,0,36,9 move=0'";

    let whole = rendered(&animation(&format!("{tour} scale=10")));
    assert!(whole == rendered(&animation(tour)));
}

#[test]
fn the_view_for_all_stops_holds_what_happens_between_them() {
    let tour = animation("pattern=pentadecathlon fps=15 stop=hold=0 stop=generation=15");

    for frame in frames_of(&tour) {
        let is_at_side = |y| frame.is_alive(0, y) || frame.is_alive(frame.width() - 1, y);
        let is_at_top = |x| frame.is_alive(x, 0);
        assert!(!(0..frame.height()).any(is_at_side) && !(0..frame.width()).any(is_at_top));
    }
}
