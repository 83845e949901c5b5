//! The library does what the command does.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use lifegif::{Animation, Clip, Color, Direction, Edges, ErrorKind, Shape, Style, Theme, Universe};

use crate::support::{Sandbox, run};

#[test]
fn builders_give_the_bytes_that_flags_give() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "--size 20x12 --p 0.3 --seed 9 --rule highlife --edges dead --frames 5 --skip 2 --step 3 --fps 12.5 --hold-first 100 \
         --hold-last 300 --plays 2 --direction bounce --view 1,1,18,9 --optimize --scale 9 --theme ocean --alive red \
         --dead transparent --grid '#010203' --shape rounded --gap 1 --trail 2 --age --caption hi flags.png",
    );
    let universe = Universe::random(20, 12, 0.3, 9)
        .unwrap()
        .rule("highlife")
        .unwrap()
        .edges(Edges::Dead);
    let colors = Style::default()
        .theme(Theme::Ocean)
        .alive("red".parse().unwrap())
        .dead(Color::TRANSPARENT)
        .grid(Color::rgb(1, 2, 3));
    let style = colors
        .scale(9)
        .shape(Shape::Rounded)
        .gap(1)
        .trail(2)
        .age(true)
        .caption("hi");
    let frames = Animation::new(universe)
        .frames(5)
        .skip(2)
        .step(3)
        .direction(Direction::Bounce)
        .view(1, 1, 18, 9);
    let timed = frames
        .fps(12.5)
        .hold_first(Duration::from_millis(100))
        .hold_last(Duration::from_millis(300))
        .plays(2);
    timed
        .style(style)
        .optimize(true)
        .save(sandbox.path("built.png"))
        .unwrap();
    assert!(sandbox.read("built.png") == sandbox.read("flags.png"));
}

#[test]
fn progress_counts_frames_and_can_cancel() {
    let sandbox = Sandbox::new();
    let mut seen = Vec::new();
    let cancelled = Animation::default()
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
    assert_eq!(cancelled.run().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(
        seen.ends_with(&[(1, Some(200)), (2, Some(200)), (3, Some(200))])
            && sandbox.names("").is_empty()
    );
}

#[test]
fn builders_meet_the_same_checks_as_flags() {
    let plain = Animation::default;
    let bad = [
        plain().frames(0),
        plain().fps(f64::NAN),
        plain().fps(-1.0),
        plain().view(i64::MAX, 0, u64::MAX, 1),
        plain().delay(Duration::MAX),
    ];
    for animation in bad.into_iter().chain([
        plain().style(Style::default().scale(0)),
        Animation::new(Universe::default().size(u64::MAX, 1)),
    ]) {
        assert_eq!(
            animation.render().unwrap_err().kind(),
            ErrorKind::InvalidOption,
            "{animation:?}"
        );
    }
    assert!(
        Universe::random(8, 8, 1.5, 0).is_err() && Universe::from_cells([(i64::MIN, 0)]).is_err()
    );
}

#[test]
fn the_public_types_can_cross_threads() {
    let animation = Animation::default().frames(1);
    let frames = std::thread::scope(|scope| scope.spawn(|| animation.render()).join().unwrap());
    assert_eq!(frames.unwrap().next().unwrap().unwrap().population(), 837);
}

fn assert_goldens_in(folder: &Path) {
    Animation::default()
        .frames(2)
        .assert_golden(folder.join("ours.gif"));
    let mut clip = Clip::new(2, 1).plays(2);
    clip.push(&[9, 8, 7, 255, 1, 1, 1, 0], Duration::from_millis(30))
        .unwrap();
    clip.push(&[1, 1, 1, 0, 1, 2, 3, 255], Duration::from_millis(70))
        .unwrap();
    ["mine.gif", "mine.png", "mine.webp", "mine/"]
        .iter()
        .for_each(|name| clip.assert_golden(folder.join(name)));
}

#[test]
fn assert_golden_fails_until_updated() {
    // The assertions read the environment, so this test runs itself again in other processes.
    if let Some(folder) = std::env::var_os("GOLDEN_FOLDER") {
        return assert_goldens_in(Path::new(&folder));
    }
    let sandbox = Sandbox::new();
    let test = |update: &str| {
        let mut command = sandbox.program(
            std::env::current_exe().unwrap().to_str().unwrap(),
            "--nocapture assert_golden_fails_until_updated",
        );
        run(
            command
                .env("GOLDEN_FOLDER", sandbox.path(""))
                .env("LIFEGIF_UPDATE", update),
            b"",
        )
    };
    test("").expect(101, &["ours.gif: the file is missing", "LIFEGIF_UPDATE=1"]);
    assert_eq!(sandbox.names("").len(), 0);
    test("1").expect(0, &[]);
    test("0").expect(0, &[]);
    assert_eq!(
        crate::support::decode::decode(&sandbox.path("mine.gif")).milliseconds,
        [30, 70]
    );
}
