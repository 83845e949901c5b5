//! `--mark` and `--label`.

use super::{BLACK, ORANGE, PLAIN, RED, WHITE, bounds, crop, first_frame};
use crate::support::{Sandbox, animation, frames_of};

#[test]
fn a_mark_is_a_closed_outline_that_leaves_its_cells_visible() {
    // In the middle, and in two corners of the picture.
    for (x, y) in [(2, 1), (0, 0), (4, 3)] {
        for scale in [3, 8, 32, 70] {
            let frame = first_frame(&format!(
                "{PLAIN} size=6x5 p=1 scale={scale} mark={x},{y},2,2"
            ));

            let [left, top, width, height] = bounds(&frame, |pixel| pixel == ORANGE).unwrap();
            let reach = scale / 16 + 1;
            assert!(left.abs_diff(x * scale) <= reach && top.abs_diff(y * scale) <= reach);
            assert!(width.abs_diff(2 * scale) <= 2 * reach && width.abs_diff(height) <= reach);

            let sides = [
                crop(&frame, left, top, width, 1),
                crop(&frame, left, top + height - 1, width, 1),
                crop(&frame, left, top, 1, height),
                crop(&frame, left + width - 1, top, 1, height),
            ];
            assert!(sides.concat().iter().all(|&pixel| pixel == ORANGE));

            for cell in 0..30 {
                let centre_x = cell % 6 * scale + scale / 2;
                let centre_y = cell / 6 * scale + scale / 2;
                assert_eq!(frame.pixel(centre_x, centre_y), Some(WHITE));
            }
        }
    }
}

#[test]
fn at_small_scales_a_mark_passes_behind_the_cells() {
    for scale in ["1", "2", "1/2"] {
        let options = format!("{PLAIN} size=80 p=0.2 scale={scale}");
        let bare = first_frame(&options).to_rgba();
        let marked = first_frame(&format!("{options} mark=0,4,70,60=red")).to_rgba();

        assert!(bare != marked);
        for (bare, marked) in bare.chunks(4).zip(marked.chunks(4)) {
            assert!(
                marked == bare || (marked == RED && bare == BLACK),
                "{scale}"
            );
        }
    }
}

#[test]
fn a_mark_stays_with_its_cells_as_the_camera_moves() {
    let options = "pattern=glider seamless=true tween=2 scale=8 margin=3 mark=1,1";

    let mut lefts = Vec::new();
    for frame in frames_of(&animation(options)) {
        lefts.push(bounds(&frame, |pixel| pixel == ORANGE).unwrap()[0]);
    }

    // The glider moves one cell in these eight frames.
    let expected: Vec<u32> = (0..8).map(|frame| lefts[0] - frame).collect();
    assert_eq!(lefts, expected);
}

#[test]
fn a_fitted_view_makes_room_for_marks_and_labels() {
    let sandbox = Sandbox::new();
    let options = format!("{PLAIN} pattern=block");

    let marked = first_frame(&format!("{options} scale=8 mark=20,-9"));
    let [_, _, width, height] = bounds(&marked, |pixel| pixel == ORANGE).unwrap();
    assert_eq!([width, height], [10, 10]);

    for size in ["scale=1", "scale=30", "pixels=300x200", "margin=2"] {
        let frame = first_frame(&format!("{options} {size} 'label=0,3=A rather long label'"));
        let [left, top, width, height] = bounds(&frame, |pixel| pixel != BLACK).unwrap();

        assert!(width > 90, "{size}");
        assert!(left + width < frame.width() && top + height < frame.height());
    }

    let ran = sandbox.ok("--pattern glider --seamless --mark 30,0 --label=-20,0=Far a.gif");
    let mut warnings = ran.stderr.lines().filter(|line| line.contains("warning"));
    assert!(
        warnings.all(|line| line.contains("snaps back")),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_gun_still_loops_in_a_view_that_a_mark_has_widened() {
    let sandbox = Sandbox::new();
    let flags = "--pattern gosper-glider-gun --scale 1 --mark 70,60";
    let report = sandbox
        .ok(&format!("{flags} --seamless --json loop.gif"))
        .json();

    let first = report["first_generation"].as_u64().unwrap();
    let view = "--view=-2,-2,74,64 --frames 1";
    sandbox.ok(&format!("{flags} {view} --skip {first} a.png"));
    sandbox.ok(&format!("{flags} {view} --skip {} b.png", first + 30));
    sandbox.ok("diff a.png b.png");
}

#[test]
fn what_a_given_view_leaves_out_is_reported_with_the_numbers() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("--size 10 --scale 8 --frames 1 {flags} a.png"));

    run("--mark 12,3").expect(0, &["--mark 12,3,1,1 lies outside", "0,0,10,10"]);
    run("--label 3,40=Hello").expect(0, &["Hello", "3,40", "lies outside"]);
    run("--label 8,0=Hello").expect(0, &["Hello", "8,0", "cut off", "0,0,10,10"]);

    let ran = run("--p 0 --mark 9,9,5,5 --label 0,0=Hello");
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

#[test]
fn a_label_starts_at_its_cell_and_looks_the_same_on_any_cells() {
    let label = |p: u32, text: &str| {
        first_frame(&format!("{PLAIN} size=12 scale=10 p={p} label=2,3={text}"))
    };
    let on_live = label(1, "Life");

    let [left, top, width, height] = bounds(&on_live, |pixel| pixel != WHITE).unwrap();
    assert_eq!([left, top], [20, 30]);

    let letters = crop(&on_live, left, top, width, height);
    assert!(letters.contains(&WHITE));
    assert!(letters == crop(&label(0, "Life"), left, top, width, height));

    let two_lines = bounds(&label(1, "'Life\\nLife'"), |pixel| pixel != WHITE);
    assert_eq!(two_lines, Some([left, top, width, 2 * height]));
}

#[test]
fn a_label_that_covers_another_is_reported() {
    let sandbox = Sandbox::new();
    let warnings = |second: &str| {
        let labels = format!("--label 0,4=Block --label {second}=Beehive");
        let command = format!("block --scale 8 --frames 1 {labels} out.png");
        sandbox.ok(&command).stderr
    };

    assert!(warnings("2,4").contains("covers the label at 0,4,"));
    assert!(!warnings("0,9").contains("covers"));
}

#[test]
fn a_label_that_hides_a_live_cell_gets_a_warning() {
    let sandbox = Sandbox::new();
    let blinker = "--place 0,0=3o! --frames 2 --scale 20";

    for (arguments, generation) in [
        ("--label 2,0=a a.gif", Some(0)),
        ("--label 1,1=a a.svg", Some(1)),
        ("--label 1,1=a --sheet 2 a.png", Some(1)),
        ("--label 1,1=a --camera 1,0/1 a.gif", Some(1)),
        ("--label 1,1=a --max-bytes 1MB a.gif", Some(1)),
        ("--label 2,0=a --lattice hex a.gif", Some(0)),
        ("--label 3,0=a a.gif", None),
        ("--label 0,2=a a.gif", None),
        ("--label 2,0=a a.npy", None),
    ] {
        let said = sandbox.ok(&format!("{blinker} {arguments}")).stderr;
        let warning = said.split_once("hides a live cell in generation ");
        let named = warning.map(|(_, rest)| rest[..1].parse().unwrap());

        assert_eq!(named, generation, "{arguments}: {said}");
    }
}
