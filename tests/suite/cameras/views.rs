//! `--camera`, and loops of puffers and rakes.

use std::collections::BTreeSet;

use lifegif::{Animation, Camera, Frame};

use super::{FILLER, PUFFER, RAKE, SWITCH_ENGINE};
use crate::support::{Sandbox, animation, frames_of, rendered};

fn live_pixels(frame: &Frame) -> BTreeSet<(u32, u32)> {
    let pixels = (0..frame.height()).flat_map(|y| (0..frame.width()).map(move |x| (x, y)));
    pixels.filter(|&(x, y)| frame.is_alive(x, y)).collect()
}

fn last_frame(animation: &Animation) -> Frame {
    animation.render().unwrap().last().unwrap().unwrap()
}

#[test]
fn the_core_keeps_all_the_ash_and_lets_the_gliders_go() {
    let run = animation("pattern=r-pentomino frames=301 step=4 scale=1");

    let whole = last_frame(&run);
    let core = last_frame(&run.camera(Camera::Core));

    // It ends as 116 cells, of which six gliders are 30.
    assert_eq!(live_pixels(&whole).len(), 116);
    assert_eq!(live_pixels(&core).len(), 86);
    assert!(core.width() < 150 && whole.width() > 500);
}

#[test]
fn the_core_includes_ships_that_will_crash() {
    let collision = animation("place=0,0=glider place=30,30=block frames=200 scale=1 camera=core");

    assert_eq!(live_pixels(&frames_of(&collision)[0]).len(), 9);
}

#[test]
fn a_puffer_or_rake_loops_exactly() {
    for (pattern, period) in [(PUFFER, 128), (RAKE, 20), (SWITCH_ENGINE, 288)] {
        let start = format!("'pattern={pattern}' seamless=true scale=2 trail=3 delay=100");

        let turn = rendered(&animation(&start));
        let two_turns = rendered(&animation(&format!("{start} duration={}ms", 200 * period)));

        assert_eq!(turn.len(), period);
        assert!(two_turns == [turn.clone(), turn].concat(), "{pattern}");
    }
}

#[test]
fn tracking_keeps_the_engine_in_its_place() {
    let frames = frames_of(&animation(&format!(
        "'pattern={RAKE}' camera=track frames=11 step=100 scale=1"
    )));

    let engine = live_pixels(&frames[0]);
    assert_eq!(engine.len() as u64, frames[0].population());
    assert!(engine.is_subset(&live_pixels(&frames[10])));
    assert!(frames[0].width() < 120);
}

#[test]
fn a_camera_moves_at_the_speed_that_is_given() {
    let frames = rendered(&animation(
        "pattern=glider camera=1,1/4 view=-2,-2,8,8 frames=9",
    ));

    assert!(frames[0] == frames[8] && frames[0] != frames[1]);
}

#[test]
fn a_zoom_keeps_its_size_and_only_zooms_out() {
    let frames = frames_of(&animation(&format!(
        "'pattern={PUFFER}' camera=zoom frames=30 step=128"
    )));

    let mut closest = f64::INFINITY;
    for frame in &frames {
        assert_eq!((frame.width(), frame.height()), (360, 640));

        // While a cell has whole pixels, every cell is in the picture.
        let area_of_cell = live_pixels(frame).len() as f64 / frame.population() as f64;
        if area_of_cell >= 1.0 {
            assert_eq!(area_of_cell.sqrt().fract(), 0.0);
            assert!(area_of_cell <= closest);
        }
        closest = area_of_cell;
    }
    assert!(closest < 1.0);
}

#[test]
fn each_camera_is_kept_in_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox.write("it.rle", PUFFER);

    for (camera, file) in [
        ("core", "a.gif"),
        ("track", "b.png"),
        ("zoom --caption {generation} --mark 0,0", "c.gif"),
        ("zoom --pixels 200x100", "d.svg"),
        ("0,-1/2", "e.webp"),
    ] {
        sandbox.ok(&format!(
            "it.rle --frames 6 --step 200 {file} --camera {camera}"
        ));

        sandbox.ok(&format!("check {file}"));
    }
}

#[test]
fn what_a_camera_cannot_do_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("filler.rle", FILLER);

    for (arguments, words) in [
        ("glider --camera trak", "track"),
        ("glider --camera 1,1/0", "period"),
        ("glider --camera core --follow", "keep one"),
        ("glider --camera 1,0/4 --seamless", "1,1/4"),
        ("glider --camera zoom --grid red", "plain squares"),
        ("--size 16 --camera track", "--edges open"),
        ("filler.rle --camera track", "no single"),
        ("r-pentomino --seamless", "--camera core"),
    ] {
        sandbox.refuses(&format!("{arguments} out.gif"), &[words]);
    }
}

#[test]
fn a_small_window_keeps_the_engine_and_gives_up_the_wake() {
    let start = format!("'pattern={PUFFER}' camera=track size=60 frames=1 scale=1");

    let first = &frames_of(&animation(&start))[0];

    assert_eq!(live_pixels(first).len() as u64, first.population());
}

#[test]
fn a_core_loops_only_once_it_has_been_made() {
    // One glider takes some 790 generations to reach the block, and the other flies off.
    let collision = "place=0,0=glider place=230,200=pulsar place=-50,0,rot180=glider";
    let crash = animation(&format!(
        "{collision} place=200,200=block camera=core seamless=true"
    ));

    let first = &frames_of(&crash)[0];

    assert!(first.generation() > 780, "{}", first.generation());
}
