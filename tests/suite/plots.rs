//! `--plot`: the chart of the population.

use image::RgbaImage;

use crate::support::{Sandbox, animation, in_project};

fn pixels_of(sandbox: &Sandbox, name: &str) -> RgbaImage {
    image::open(sandbox.path(name)).unwrap().into_rgba8()
}

/// The corners of an SVG plot's curve, in pixels.
fn curve_of(svg: &str) -> Vec<(f64, f64)> {
    let line = svg.lines().find(|line| line.contains("\"curve\"")).unwrap();
    let data = line.split(" d=\"").nth(1).unwrap();
    let data = data.trim_end_matches("h0\"/>");

    let mut corners = Vec::new();
    let mut x = 0.0;
    let mut y = 0.0;
    let commands = data.split(char::is_alphabetic).skip(1);
    for (letter, numbers) in data.matches(char::is_alphabetic).zip(commands) {
        let numbers: Vec<f64> = numbers
            .replace('-', " -")
            .split_whitespace()
            .map(|number| number.parse().unwrap())
            .collect();
        if letter != "v" {
            x += numbers[0];
        }
        if letter != "h" {
            y += numbers[numbers.len() - 1];
        }
        corners.push((x, y));
    }
    corners
}

#[test]
fn a_plot_matches_its_golden() {
    let sandbox = Sandbox::new();

    let export = animation("pattern=diehard frames=141").export();
    export.plot(sandbox.path("plot.png")).run().unwrap();

    let golden = image::open(in_project("tests/golden/plot.png")).unwrap();
    assert!(pixels_of(&sandbox, "plot.png") == golden.into_rgba8());
}

#[test]
fn the_curve_follows_the_statistics_in_both_formats() {
    let sandbox = Sandbox::new();
    sandbox.ok("r-pentomino --frames 41 --plot a.svg --stats a.csv");
    sandbox.ok("r-pentomino --frames 41 --plot a.png --alive red --dead black");

    let mut populations: Vec<f64> = Vec::new();
    for row in sandbox.text("a.csv").lines().skip(1) {
        populations.push(row.split(',').nth(1).unwrap().parse().unwrap());
    }
    let curve = curve_of(&sandbox.text("a.svg"));
    let pixels = pixels_of(&sandbox, "a.png");

    assert_eq!(curve.len(), 41);
    let (left, first_y) = curve[0];
    let (right, last_y) = curve[40];
    let rise_per_cell = (first_y - last_y) / (populations[40] - populations[0]);
    assert!(right - left > 500.0 && rise_per_cell > 3.0);

    for (generation, &(x, y)) in curve.iter().enumerate() {
        let expected_x = left + (right - left) * generation as f64 / 40.0;
        let expected_y = first_y - rise_per_cell * (populations[generation] - populations[0]);
        assert!((x - expected_x).abs() < 0.1 && (y - expected_y).abs() < 0.1);
        assert!(pixels.get_pixel(x as u32, y as u32)[0] > 180);
    }
}

#[test]
fn the_order_of_frames_and_playing_make_no_difference() {
    let sandbox = Sandbox::new();

    sandbox.ok("acorn --frames 30 --plot forward.svg");
    sandbox.ok("acorn --frames 30 --direction bounce --plot bounce.svg a.gif");
    sandbox.ok("play acorn --frames 30 --plot played.svg");

    assert_eq!(sandbox.text("forward.svg"), sandbox.text("bounce.svg"));
    assert_eq!(sandbox.text("forward.svg"), sandbox.text("played.svg"));
}

#[test]
fn a_long_run_gives_a_small_file_that_names_its_peak() {
    let sandbox = Sandbox::new();

    sandbox.ok("pulsar --size 20 --edges dead --frames 50000 --plot a.svg");

    let svg = sandbox.text("a.svg");
    assert!(svg.len() < 64_000, "{}", svg.len());
    assert!(svg.contains("a peak of 72 in generation 2"));
    assert!(!svg.contains("<text"));
}

#[test]
fn a_plot_takes_the_themes_colours_without_a_warning() {
    let sandbox = Sandbox::new();

    let ran = sandbox.ok("--p 0 --frames 1 --theme light --font pixel --plot light.png");
    sandbox.ok("--frames 2 --dead transparent --plot clear.png");

    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    assert_eq!(pixels_of(&sandbox, "light.png").get_pixel(0, 0).0, [255; 4]);
    assert_eq!(pixels_of(&sandbox, "clear.png").get_pixel(0, 0)[3], 0);
}

#[test]
fn a_plot_replaces_only_an_earlier_plot() {
    let sandbox = Sandbox::new();
    RgbaImage::new(2, 2).save(sandbox.path("logo.png")).unwrap();
    sandbox.write("logo.svg", "<svg/>");

    for extension in ["png", "svg"] {
        let logo = format!("logo.{extension}");
        let before = sandbox.read(&logo);
        sandbox.refuses(&format!("--plot {logo} out.gif"), &["not an earlier plot"]);
        sandbox.refuses(&format!("play --plot {logo}"), &["not an earlier plot"]);
        assert_eq!(sandbox.read(&logo), before);

        for frames in [2, 3] {
            let outputs = format!("a.gif --plot plot.{extension}");
            sandbox.ok(&format!("--size 8 --frames {frames} --no-recipe {outputs}"));
        }
    }
}

#[test]
fn a_job_that_fails_writes_no_plot() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "not a folder");

    sandbox.refuses("--plot a.pdf a.gif", &[".svg or .png"]);
    sandbox.refuses("--plot a.png a.png", &["twice"]);
    sandbox.refuses("--plot a.png --max-bytes 10 a.gif", &["--max-bytes"]);
    sandbox.refuses("--plot file/a.png a.gif", &["cannot write"]);
}
