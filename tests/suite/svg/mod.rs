//! Writing SVG.

mod chromium;
mod reading;

use lifegif::{Clip, ErrorKind, Format, Theme};

use crate::support::{Sandbox, animation};

/// Five small frames that all differ.
const SOUP: &str = "--size 14 --p 0.4 --seed 2 --frames 5 --scale 8";

/// Text that would end the recipe's element, start others, or break the XML.
const HOSTILE: &str = r#"</metadata><script>a</script>&x;]]><!--"\"#;

fn hostile_flags() -> String {
    format!("--size 100x8 --frames 2 --scale 8 --caption '{HOSTILE}' --label '0,0={HOSTILE}'")
}

#[test]
fn square_cells_have_the_pixels_and_times_of_the_apng() {
    let looks = [
        "",
        "--frames 1",
        "--fps 30 --hold-first 1000 --hold-last 7 --plays 3",
        "--fps 16 --direction bounce",
        "--trail 4 --age --theme ember",
        "--gap 3 --grid teal",
        "--theme lifewiki",
        "--dead transparent --trail 2",
        "--alive transparent --grid red",
        "--rule B2/S/C5",
        "--scale 1/2",
        "--grid gray --border --padding 5 --mark 0,12,3,2 --mark 5,5=teal",
        "--changes --pixels 150x141",
        "--sheet 2 --font pixel --label 1,1=a",
        "--counts --scale 16 --font pixel",
        "--caption 'generation {generation}'",
    ];

    for look in looks {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{SOUP} {look} a.svg a.png"));

        let compared = sandbox.run("diff a.png a.svg");
        assert_eq!(compared.code, 0, "{look}: {}", compared.stderr);
    }
}

#[test]
fn a_pan_is_clipped_to_the_view() {
    let sandbox = Sandbox::new();

    sandbox.ok("lwss --frames 4 --follow --tween 3 --scale 7 --grid gray --caption a a.svg a.png");

    sandbox.ok("diff a.png a.svg");
}

#[test]
fn files_are_small() {
    let sandbox = Sandbox::new();

    let gun = sandbox.ok("gosper-gun --seamless gun.svg");
    let default = sandbox.ok("--seed 1 default.svg");

    assert!(sandbox.read("gun.svg").len() < 12_000);
    assert!(sandbox.read("default.svg").len() < 350_000);
    assert!(!gun.stderr.contains("warning") && !default.stderr.contains("warning"));
}

#[test]
fn what_recurs_is_written_once() {
    let sandbox = Sandbox::new();
    let look = "--direction bounce --grid gray --caption 'a long caption at {generation}'";

    sandbox.ok(&format!("--size 30 --frames 25 --scale 8 {look} a.svg"));

    let svg = sandbox.text("a.svg");
    let mut paths = Vec::new();
    for rest in svg.split(" d=\"").skip(1) {
        let data = rest.split('"').next().unwrap();
        assert!(data.len() < 20 || !paths.contains(&data), "{data}");
        paths.push(data);
    }

    // A frame has only its cells and its two digits.
    let frames: Vec<&str> = svg.lines().filter(|l| l.starts_with("<svg y=")).collect();
    assert_eq!(frames.len(), 48);
    for frame in frames {
        assert!(frame.matches("class=").count() <= 3, "{frame}");
    }
}

#[test]
fn one_frame_is_a_still() {
    let sandbox = Sandbox::new();

    sandbox.ok("glider --frames 1 a.svg");

    assert!(!sandbox.text("a.svg").contains("animation"));
    assert!(sandbox.ok("info --json a.svg").json()["plays"].is_null());
}

#[test]
fn bytes_depend_on_neither_threads_nor_other_outputs() {
    let sandbox = Sandbox::new();
    let job = "--size 20 --frames 150 --trail 2 --optimize --caption {population}";

    sandbox.ok(&format!("{job} --threads 1 one.svg"));
    sandbox.ok(&format!("{job} --threads 5 five.svg also.gif"));
    let piped = sandbox.ok(&format!("{job} --format svg -"));

    assert!(sandbox.read("one.svg") == sandbox.read("five.svg"));
    assert!(sandbox.read("one.svg") == piped.stdout);
}

#[test]
fn optimize_merges_equal_frames() {
    let sandbox = Sandbox::new();
    let settles = "--pattern '2o$o!' --frames 30";

    sandbox.ok(&format!("{settles} plain.svg"));
    sandbox.ok(&format!("{settles} --optimize merged.svg"));

    let info = sandbox.ok("info --json merged.svg").json();
    assert_eq!(info["frames"], 2);
    assert_eq!(info["duration_ms"], 6000);
    sandbox.ok("diff plain.svg merged.svg");
    sandbox.ok("check merged.svg");
}

#[test]
fn a_budget_cuts_frames_and_keeps_the_scale() {
    let sandbox = Sandbox::new();

    sandbox
        .run("--size 32 --scale 8 --frames 60 --max-bytes 9k a.svg")
        .expect(0, &["256x256", "to fit 9000 bytes, kept"]);

    assert!((8000..=9000).contains(&sandbox.read("a.svg").len()));
    sandbox.ok("check a.svg");
    sandbox.refuses("--max-bytes 100 b.svg", &["cannot be met"]);
}

#[test]
fn a_heavy_file_gets_a_warning_that_points_to_webp() {
    let sandbox = Sandbox::new();
    let job = "--size 256 --frames 3";

    let slow = sandbox.ok(&format!("{job} --fps 5 slow.svg"));
    let fast = sandbox.ok(&format!("{job} --fps 50 fast.svg"));
    let large = sandbox.ok("--size 1000 --p 0.9 --scale 16 --shape rounded --frames 1 large.svg");

    assert!(!slow.stderr.contains("warning"), "{}", slow.stderr);
    fast.expect(0, &["warning: fast.svg", "each second", ".webp"]);
    large.expect(0, &["warning: large.svg is over 10 MB", ".webp"]);
}

#[test]
fn limits_are_refused_and_leave_no_file() {
    let sandbox = Sandbox::new();

    sandbox.refuses("--frames 40000 a.svg", &["at most 32768 frames", ".webp"]);
    sandbox.refuses("--fps 60 a.svg", &["50 frames a second"]);

    let noise = animation("size=1024 p=0.5 scale=16 shape=rounded frames=9 rule=B1357/S1357");
    let error = noise.save(sandbox.path("a.svg")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("50 MB"), "{error}");
    assert!(sandbox.names("").is_empty());
}

#[test]
fn a_partly_transparent_colour_is_refused_without_blaming_a_format() {
    let ran = Sandbox::new().run("--grid '#8888' a.svg");

    let message = ran.expect(2, &["--grid", "give a solid colour"]).stderr;
    assert!(!message.contains("GIF"), "{message}");
}

#[test]
fn text_stays_text() {
    let sandbox = Sandbox::new();

    sandbox.ok(&format!("{} a.svg", hostile_flags()));

    let svg = sandbox.text("a.svg");
    assert_eq!(svg.matches("</metadata>").count(), 1);
    for markup in ["<script", "&", "]]>", "<!--"] {
        assert!(!svg.contains(markup), "{markup}");
    }

    let info = sandbox.ok("info --json a.svg").json();
    assert_eq!(info["recipe"]["caption"], HOSTILE);
    sandbox.ok("check a.svg");
}

#[test]
fn the_auto_theme_is_for_svg_only() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SOUP} --theme auto a.svg"));

    for output in ["b.gif", "b.png", "b.webp", "b.mp4", "b/", "b.svg b.gif"] {
        sandbox.refuses(&format!("--theme auto {output}"), &["for SVG only"]);
    }
    sandbox.refuses("--from a.svg b.gif", &["--theme light or --theme dark"]);

    sandbox.ok("--from a.svg --theme light b.png");
    sandbox.ok("diff a.svg b.png");
}

#[test]
fn a_plot_follows_the_page_too() {
    let sandbox = Sandbox::new();

    sandbox.ok(&format!("{SOUP} --theme auto --plot a.svg"));

    let svg = sandbox.text("a.svg");
    let (light, dark) = svg.split_once("prefers-color-scheme:dark").unwrap();
    assert!(light.contains("#ffffff") && dark.contains("#0d1117"));
    sandbox.refuses("--theme auto --plot a.png", &["for SVG only"]);
}

#[test]
fn the_auto_theme_is_not_listed_with_those_for_every_format() {
    let listed = Sandbox::new().ok("list themes --json");

    assert!(!listed.text().contains("auto"));
    assert!(Theme::all().all(|theme| theme != Theme::Auto));
    assert_eq!("auto".parse::<Theme>().unwrap(), Theme::Auto);
    assert_eq!("svg".parse::<Format>().unwrap(), Format::Svg);
}

#[test]
fn a_clip_of_pixels_compares_with_an_svg() {
    let sandbox = Sandbox::new();
    sandbox.ok("--pattern o! --view 0,0,2,1 --scale 1 --frames 1 --alive red --dead blue a.svg");

    let mut clip = Clip::new(2, 1);
    let red_and_blue = [255, 0, 0, 255, 0, 0, 255, 255];
    clip.push(&red_and_blue, std::time::Duration::ZERO).unwrap();

    assert!(clip.compare(sandbox.path("a.svg")).unwrap().is_match());
}
