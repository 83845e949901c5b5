//! SVG in Chromium's `<img>`, against the APNG of the same options. `support/svg.html` does the looking.

use serde_json::{Value, json};

use super::{HOSTILE, SOUP, hostile_flags};
use crate::browser::run_page;
use crate::support::Sandbox;

/// How far a channel may be from the APNG's where two renderers smooth an edge. A cell or a letter
/// that is missing is further.
const SMOOTHING: u64 = 130;

fn in_chromium(sandbox: &Sandbox, jobs: &[Value], flags: &[&str]) -> Vec<Value> {
    sandbox.write("jobs.json", json!(jobs).to_string());
    let found = run_page(sandbox, include_str!("../support/svg.html"), flags);
    serde_json::from_value(found).unwrap()
}

#[track_caller]
fn distances(found: &Value) -> Vec<u64> {
    let distances: Vec<u64> = match serde_json::from_value(found.clone()) {
        Ok(distances) => distances,
        Err(_) => panic!("the page failed: {found}"),
    };
    assert!(!distances.is_empty());
    distances
}

#[track_caller]
fn assert_within(found: &Value, tolerance: u64, what: &str) {
    let distances = distances(found);
    let is_close = distances.iter().all(|&distance| distance <= tolerance);
    assert!(is_close, "{what}: {distances:?}");
}

#[test]
#[ignore = "needs Chromium"]
fn each_frame_shows_at_its_time() {
    let sandbox = Sandbox::new();
    let glider = "glider --frames 3 --follow --tween 3 --scale 9";
    let figure = "--scale 20 --tween 1 --counts --mark 0,0,3,3 --label 0,-1=Go --padding 4";
    let looks = [
        (format!("{SOUP} --hold-first 70 --hold-last 500"), 2, 0),
        (format!("{SOUP} --fps 30 --direction bounce"), 0, 0),
        (format!("{SOUP} --trail 3 --age --gap 2"), 3, 0),
        (format!("{SOUP} --dead transparent --grid red"), 0, 0),
        (format!("{SOUP} --alive transparent --trail 2"), 2, 0),
        (
            format!("{SOUP} --background tan --gap 2 --grid red --shade 1,1,3,3"),
            2,
            0,
        ),
        ("--size 90 --frames 3 --scale 1/3".to_owned(), 0, 0),
        (
            format!("{glider} --grid gray --caption {{generation}}"),
            2,
            0,
        ),
        (
            format!("{SOUP} --crossfade 500ms --grid red --trail 2"),
            0,
            2,
        ),
        ("block --frames 4 --optimize".to_owned(), 2, 0),
        (format!("{SOUP} --shape circle --gap 1"), 2, SMOOTHING),
        (format!("{glider} --shape rounded"), 0, SMOOTHING),
        (format!("{glider} {figure}"), 2, SMOOTHING),
    ];

    let mut jobs = Vec::new();
    for (index, (look, plays, _)) in looks.iter().enumerate() {
        let svg = format!("{index}.svg");
        let png = format!("{index}.png");
        sandbox.ok(&format!("{look} --plays {plays} {svg} {png}"));
        jobs.push(json!({ "task": "frames", "svg": svg, "png": png, "plays": plays }));
    }

    let found = in_chromium(&sandbox, &jobs, &[]);

    assert_eq!(found.len(), looks.len());
    for ((look, _, tolerance), found) in looks.iter().zip(&found) {
        assert_within(found, *tolerance, look);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn it_plays_by_itself_follows_the_page_and_is_well_formed() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SOUP} --plays 1 --delay 40 once.svg once.png"));
    for output in ["auto auto.svg", "light light.png", "dark dark.png"] {
        sandbox.ok(&format!("{SOUP} --trail 2 --theme {output}"));
    }
    sandbox.ok(&format!("{} hostile.svg", hostile_flags()));

    let jobs = [
        json!({ "task": "play", "svg": "once.svg", "png": "once.png" }),
        json!({ "task": "frames", "svg": "auto.svg", "png": "light.png", "scheme": "light" }),
        json!({ "task": "frames", "svg": "auto.svg", "png": "dark.png", "scheme": "dark" }),
        json!({ "task": "parse", "svg": "hostile.svg", "png": "once.png" }),
    ];
    let found = in_chromium(&sandbox, &jobs, &[]);

    let [from_last, from_first] = distances(&found[0])[..] else {
        panic!("{}", found[0]);
    };
    assert_eq!(from_last, 0);
    assert!(from_first > SMOOTHING);

    assert_within(&found[1], 0, "on a light page");
    assert_within(&found[2], 0, "on a dark page");

    let own_elements = ["svg", "metadata", "style", "defs", "path", "g", "use"];
    for name in found[3]["names"].as_array().unwrap() {
        assert!(own_elements.contains(&name.as_str().unwrap()), "{name}");
    }
    assert_eq!(found[3]["recipe"]["caption"], HOSTILE);
}

#[test]
#[ignore = "needs Chromium"]
fn it_stays_on_its_first_frame_for_reduced_motion() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SOUP} a.svg a.png"));

    let jobs = [json!({ "task": "still", "svg": "a.svg", "png": "a.png" })];
    let found = in_chromium(&sandbox, &jobs, &["--force-prefers-reduced-motion"]);

    assert_eq!(distances(&found[0]), [0; 5]);
}
