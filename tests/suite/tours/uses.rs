//! Tours with captions, sheets, other formats, manifests and recipes, and what is refused.

use lifegif::{Format, Frame};

use crate::support::decode::decode;
use crate::support::{Sandbox, animation, frames_of, rendered};

const ZOOM: &str = "glider --fps 5 --stop view=0,0,8,5 --stop 'generation=20 view=-9,-9,40,25'";

#[test]
fn each_stop_has_its_caption_in_the_same_room() {
    let picture = "pattern=block pixels=200x120 fps=1";
    let stops = "'stop=view=-1,-1,4,4 caption=First' 'stop=generation=7 move=1s hold=1s' \
                 'stop=move=1s caption=Last, at hold=9'";
    let tour = rendered(&animation(&format!(
        "{picture} 'caption=At {{generation}}' {stops}"
    )));

    let still = |caption: &str| {
        let stop = format!("'stop=view=-1,-1,4,4 caption={caption}'");
        rendered(&animation(&format!("{picture} {stop}"))).remove(0)
    };
    assert!(tour == [still("First"), still("At 7"), still("Last, at hold=9")]);
}

#[test]
fn a_sheet_has_a_panel_for_each_stop() {
    let sandbox = Sandbox::new();
    let look = "blinker --sheet 2 --counts --theme lifewiki";

    sandbox.ok(&format!("{look} --caption 'Step {{generation}}' plain.png"));
    sandbox.ok(&format!(
        "{look} --stop 'move=5s hold=9s caption=Step 0' --stop 'generation=1 caption=Step 1' a.png a.svg"
    ));
    sandbox.ok("diff plain.png a.png");
    sandbox.ok("check a.png a.svg");

    sandbox.ok(
        "acorn --sheet 3 --stop view=fit --stop generation=100 --stop generation=5000 fitted.png",
    );
    sandbox.ok("check fitted.png");
}

#[test]
fn a_recipe_makes_the_same_tour_in_every_format() {
    let sandbox = Sandbox::new();
    let pan = "glider --fps 5 --stop view=0,0,7,7 --stop 'generation=8 view=2,2,7,7'";

    for (flags, files) in [
        (ZOOM, "a.gif a.png a.webp"),
        (
            &format!("{ZOOM} --shade 1,1,3,3 --background navy --label 0,4=Here --title Hi"),
            "a.gif a.png",
        ),
        (pan, "a.gif a.png"),
        (pan, "a.svg a.png"),
        (
            "--size 20 --stop hold=0 --stop generation=3 --fps 2 --shape rounded",
            "a.svg a.png",
        ),
        ("acorn --camera glide --frames 12 --step 99", "a.gif a.png"),
    ] {
        sandbox.ok(&format!("{flags} {files}"));
        sandbox.ok(&format!("check {files}"));

        sandbox.ok(&format!("check {flags} {files}"));
        sandbox.ok("--from a.png again.png");
        sandbox.ok("diff a.png again.png");
    }
}

#[test]
fn stops_replace_the_times_and_the_view_of_a_recipe() {
    let sandbox = Sandbox::new();
    sandbox.ok("glider --frames 7 --skip 3 --view 0,0,9,9 --scale 3 --theme ember plain.gif");

    sandbox.ok("--from plain.gif --stop view=fit --stop generation=4 tour.gif");
    sandbox.ok("check glider --theme ember --stop view=fit --stop generation=4 tour.gif");

    sandbox.refuses(
        "--from tour.gif --frames 3 b.gif",
        &["--frames", "--stop ''"],
    );
    sandbox.ok("--from tour.gif --stop '' --frames 3 b.gif");
}

#[test]
fn a_manifest_takes_a_list_of_tables() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lifegif.toml",
        r#"
        [defaults]
        frames = 30
        fps = 5

        [[asset]]
        output = "a.gif"
        pattern = "glider"
        stop = [{ caption = "One hold=2", view = [0, 0, 8, 5], hold = "1s" }, {}, "view=fit"]

        [[asset]]
        output = "b.gif"
        pattern = "glider"
        [[asset.stop]]
        view = "fit"
        [[asset.stop]]
        generation = "2^4"
        move = "1s"
        "#,
    );
    sandbox.ok("build");

    sandbox.ok(
        "check glider --fps 5 --stop 'view=0,0,8,5 hold=1s caption=One hold=2' --stop hold=0 \
         --stop view=fit a.gif",
    );
    sandbox.ok("check glider --fps 5 --stop view=fit --stop 'generation=16 move=1s' b.gif");
}

#[test]
fn a_stop_is_read_as_people_type_it() {
    let with_stop = |stop: &str| {
        let tour = animation("pattern=glider pixels=90 fps=2");
        rendered(&tour.options([("stop", stop)]).unwrap())
    };
    let clean = with_stop("generation=4 view=-1,0,8,5 hold=1s caption=Hi");

    for typed in [
        "  hold=1000ms   view=-1,0,8,5\tgeneration=2^2 caption=Hi",
        "Generation=4, View=-1, 0, 8, 5, Hold=1s, Caption=Hi",
        "generation = 4; view = -1,0,8,5; hold = 1s; caption=Hi",
    ] {
        assert!(with_stop(typed) == clean, "{typed}");
    }
}

#[test]
fn what_makes_no_sense_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();

    for flag in [
        "--frames 9",
        "--skip 0",
        "--step 2",
        "--duration 1s",
        "--view 0,0,9,9",
        "--camera core",
        "--follow",
        "--seamless",
        "--auto",
        "--tween 2",
    ] {
        let name = flag.split(' ').next().unwrap();
        sandbox.refuses(&format!("{ZOOM} {flag} a.gif"), &[name, "the stops set"]);
    }

    for (arguments, phrase) in [
        (format!("{ZOOM} a.svg"), "one whole scale"),
        (format!("{ZOOM} a.npy"), "same number of cells"),
        (format!("{ZOOM} --shape circle a.gif"), "a view of one size"),
        (format!("{ZOOM} --lattice hex a.gif"), "a view of one size"),
        (
            format!("{ZOOM} --stop view=0,0,9999,9 --trail 3 a.gif"),
            "zoomed out",
        ),
        (
            format!("{ZOOM} --stop generation=19 a.gif"),
            "goes back from generation 20 to 19",
        ),
        (
            format!("{ZOOM} --stop hold=3600s --fps 1000 a.mp4"),
            "a million frames",
        ),
        (format!("{ZOOM} --stop hold=2 a.gif"), "with its unit"),
        (format!("{ZOOM} --stop veiw=fit a.gif"), "did you mean"),
        (format!("{ZOOM} --stop fit a.gif"), "KEY=VALUE"),
        (format!("{ZOOM} --stop 'hold=1s hold=2s' a.gif"), "twice"),
        (
            "acorn --camera glide --scale 1/100000000000000000 a.gif".into(),
            "furthest cell",
        ),
        (
            "acorn --camera zoom --scale 1/100000000000000000 a.gif".into(),
            "furthest cell",
        ),
        ("glider --stop move=1s a.gif".into(), "no stop to move from"),
        (
            "glider --camera glide --gap 1 a.gif".into(),
            "plain squares",
        ),
        ("glider --camera glide a.svg".into(), "one whole scale"),
    ] {
        sandbox.refuses(&arguments, &[phrase]);
    }
}

#[test]
fn a_recording_can_be_toured_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    let stops = "--fps 4 --stop view=4,4,5,5 --stop 'generation=9 view=0,0,16,16'";
    sandbox.ok("--size 16 --p 0.4 --frames 10 boards.npy");

    sandbox.ok(&format!("--replay boards.npy {stops} replayed.gif"));
    sandbox.ok(&format!("check --size 16 --p 0.4 {stops} replayed.gif"));
    sandbox.refuses(
        &format!("--replay boards.npy {stops} --stop generation=10 a.gif"),
        &["10 boards"],
    );
}

#[test]
fn a_budget_shrinks_the_picture_and_never_cuts_a_tour() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{ZOOM} --optimize whole.gif"));
    let budget = sandbox.read("whole.gif").len() / 2;

    let fitted = sandbox.ok(&format!("{ZOOM} --max-bytes {budget} a.gif"));
    fitted.expect(0, &["made the picture"]);
    assert!(sandbox.read("a.gif").len() <= budget);
    assert_eq!(
        decode(&sandbox.path("a.gif"))
            .milliseconds
            .iter()
            .sum::<u32>(),
        2000
    );
    sandbox.ok("check a.gif");

    sandbox.ok(&format!("{ZOOM} --scale 80 --max-bytes {budget} a.gif"));
    sandbox.refuses(
        &format!("{ZOOM} --max-bytes 900 b.gif"),
        &["the whole tour"],
    );
}

#[test]
fn a_preview_is_the_start_of_the_tour() {
    let tour = animation("pattern=glider stop=view=0,0,8,5 'stop=generation=20 view=-9,-9,40,25'");

    let preview = tour.first_part(Format::Gif, 20_000).unwrap().unwrap();

    let shown = rendered(&preview);
    assert!((2..frames_of(&tour).len()).contains(&shown.len()));
    assert!(rendered(&tour).starts_with(&shown));
}

#[test]
fn statistics_follow_the_pictures_generations() {
    let sandbox = Sandbox::new();

    sandbox.ok(&format!("{ZOOM} --stats alone.csv"));
    sandbox.ok(&format!("{ZOOM} --stats beside.csv a.gif"));

    assert_eq!(sandbox.text("alone.csv"), sandbox.text("beside.csv"));
    assert_eq!(sandbox.text("alone.csv").lines().count(), 11);
}

#[test]
fn a_zoom_that_cannot_start_where_it_is_told_says_so() {
    let sandbox = Sandbox::new();

    for camera in ["zoom", "glide"] {
        let run = format!("gosper-gun --camera {camera} --frames 9 a.gif");
        sandbox
            .ok(&format!("{run} --view 0,0,9,9 --scale 20"))
            .expect(0, &["does not start at --view and --scale"]);

        let roomy = sandbox.ok(&format!("{run} --view=-5,-5,50,25 --scale 4"));
        assert!(!roomy.stderr.contains("warning"), "{}", roomy.stderr);
    }
}

#[test]
fn captions_of_more_lines_take_their_room_from_every_frame() {
    let tour = "pattern=block pixels=200x120 fps=1 'stop=view=-1,-1,4,4 caption=One'";
    let lit = |second_stop: &str| {
        let frames = frames_of(&animation(&format!("{tour} 'stop={second_stop}'")));
        let column = |frame: &Frame| (0..120).filter(|&y| frame.is_alive(100, y)).count();
        (column(&frames[0]), column(&frames[1]))
    };

    let (beside_one_line, _) = lit("caption=Two");
    let (first, second) = lit(r"caption=Two\nlines");
    assert_eq!(first, second);
    assert!(first < beside_one_line);
}

#[test]
fn the_player_keeps_the_times_and_verify_refuses() {
    let sandbox = Sandbox::new();
    let stops = "--stop 'view=fit caption=A long caption' --stop 'generation=4 move=120ms'";

    let played = sandbox.ok(&format!("play glider {stops} --plays 1"));
    let generations: Vec<&str> = played
        .text()
        .lines()
        .filter(|line| line.starts_with('!'))
        .collect();
    let expected = [0, 2, 4].map(|number| format!("!Generation {number}, population 5"));
    assert_eq!(generations, expected);

    sandbox.ok(&format!("glider {stops} a.gif"));
    sandbox.refuses("verify a.gif", &["a tour"]);
}

#[test]
fn a_first_view_that_misses_the_pattern_gets_a_warning() {
    let ran = Sandbox::new().ok("gosper-gun --stop view=500,500,30,30 a.png");

    ran.expect(0, &["no live cells; they lie within 0,0,36,9"]);
}
