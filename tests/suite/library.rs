//! The library does what the command does.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;
use std::{env, thread};

use lifegif::{Animation, Clip, Color, Direction, Edges, ErrorKind, Shape, Style, Theme, Universe};

use crate::support::decode::decode;
use crate::support::{Ran, Sandbox, run};

#[test]
fn builders_give_the_bytes_that_flags_give() {
    let sandbox = Sandbox::new();
    let universe = Universe::random(20, 12, 0.3, 9).unwrap();
    let universe = universe.rule("highlife").unwrap().edges(Edges::Dead);
    let style = Style::default()
        .theme(Theme::Ocean)
        .alive("red".parse().unwrap())
        .dead(Color::TRANSPARENT)
        .grid(Color::rgb(1, 2, 3))
        .scale(9)
        .shape(Shape::Rounded)
        .gap(1)
        .trail(2)
        .age(true)
        .caption("hi");
    let animation = Animation::new(universe)
        .frames(5)
        .skip(2)
        .step(3)
        .direction(Direction::Bounce)
        .view(1, 1, 18, 9)
        .fps(12.5)
        .hold_first(Duration::from_millis(100))
        .hold_last(Duration::from_millis(300))
        .plays(2)
        .style(style)
        .optimize(true);

    animation.save(sandbox.path("built.png")).unwrap();
    sandbox.ok(
        "--size 20x12 --p 0.3 --seed 9 --rule highlife --edges dead --frames 5 --skip 2 --step 3 \
         --fps 12.5 --hold-first 100 --hold-last 300 --plays 2 --direction bounce --view 1,1,18,9 \
         --optimize --scale 9 --theme ocean --alive red --dead transparent --grid '#010203' \
         --shape rounded --gap 1 --trail 2 --age --caption hi flags.png",
    );

    assert!(sandbox.read("built.png") == sandbox.read("flags.png"));
}

#[test]
fn progress_counts_frames_and_can_cancel() {
    let sandbox = Sandbox::new();
    let mut seen = Vec::new();
    let export = Animation::default()
        .export()
        .file(sandbox.path("new/a.gif"))
        .on_progress(|progress| {
            seen.push((progress.done(), progress.total()));
            if progress.done() == 3 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });

    let error = export.run().unwrap_err();

    assert_eq!(error.kind(), ErrorKind::Cancelled);
    let last_reports = [(1, Some(200)), (2, Some(200)), (3, Some(200))];
    assert!(seen.ends_with(&last_reports), "{seen:?}");
    assert!(sandbox.names("").is_empty());
}

#[test]
fn a_job_can_be_cancelled_while_its_only_frame_is_optimised() {
    let sandbox = Sandbox::new();
    let mut reports = 0;
    let export = Animation::new(Universe::random(1500, 1500, 0.3, 1).unwrap())
        .frames(1)
        .optimize(true)
        .threads(1)
        .export()
        .file(sandbox.path("a.png"))
        .on_progress(|progress| {
            reports += u32::from(progress.counts_frames() && progress.done() == 0);
            if reports == 2 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });

    assert_eq!(export.run().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(sandbox.names("").is_empty());
}

#[test]
fn builders_meet_the_same_checks_as_flags() {
    let bad_animations = [
        Animation::default().frames(0),
        Animation::default().fps(f64::NAN),
        Animation::default().fps(-1.0),
        Animation::default().view(i64::MAX, 0, u64::MAX, 1),
        Animation::default().delay(Duration::MAX),
        Animation::default().style(Style::default().scale(0)),
        Animation::new(Universe::default().size(u64::MAX, 1)),
    ];

    for animation in bad_animations {
        let error = animation.render().unwrap_err();

        assert_eq!(error.kind(), ErrorKind::InvalidOption, "{animation:?}");
    }
}

#[test]
fn a_universe_that_cannot_exist_is_refused_at_once() {
    assert!(Universe::random(8, 8, 1.5, 0).is_err());
    assert!(Universe::from_cells([(i64::MIN, 0)]).is_err());
}

#[test]
fn the_public_types_can_cross_threads() {
    const DEFAULT_SOUP_POPULATION: u64 = 837;
    let animation = Animation::default().frames(1);

    let frames = thread::scope(|scope| scope.spawn(|| animation.render()).join().unwrap());

    let first = frames.unwrap().next().unwrap().unwrap();
    assert_eq!(first.population(), DEFAULT_SOUP_POPULATION);
}

/// What a user's test would do: assert goldens of an animation, and of frames of their own.
fn assert_goldens_in(folder: &Path) {
    let animation = Animation::default().frames(2);
    animation.assert_golden(folder.join("ours.gif"));

    let first = [9, 8, 7, 255, 1, 1, 1, 0];
    let second = [1, 1, 1, 0, 1, 2, 3, 255];
    let mut clip = Clip::new(2, 1).plays(2);
    clip.push(&first, Duration::from_millis(30)).unwrap();
    clip.push(&second, Duration::from_millis(70)).unwrap();

    for name in ["mine.gif", "mine.png", "mine.webp", "mine/"] {
        clip.assert_golden(folder.join(name));
    }
}

/// Runs [`assert_goldens_in`] in another process, since the assertions read the environment.
fn run_golden_test(sandbox: &Sandbox, update: &str) -> Ran {
    let this_suite = env::current_exe().unwrap();
    let arguments = "--nocapture assert_golden_fails_until_updated";

    let mut command = sandbox.program(this_suite.to_str().unwrap(), arguments);
    command.env("GOLDEN_FOLDER", sandbox.path(""));
    command.env("LIFEGIF_UPDATE", update);
    run(&mut command, b"")
}

#[test]
fn assert_golden_fails_until_updated() {
    const TEST_FAILED: i32 = 101;

    // This is set only in the process that `run_golden_test` starts.
    if let Some(folder) = env::var_os("GOLDEN_FOLDER") {
        assert_goldens_in(Path::new(&folder));
        return;
    }
    let sandbox = Sandbox::new();

    let advice = ["ours.gif: the file is missing", "LIFEGIF_UPDATE=1"];
    run_golden_test(&sandbox, "").expect(TEST_FAILED, &advice);
    assert!(sandbox.names("").is_empty());

    run_golden_test(&sandbox, "1").expect(0, &[]);
    run_golden_test(&sandbox, "0").expect(0, &[]);
    assert_eq!(decode(&sandbox.path("mine.gif")).milliseconds, [30, 70]);
}
