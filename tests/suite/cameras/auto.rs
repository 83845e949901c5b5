//! `--auto`, and the hints that point to it.

use super::{FILLER, PUFFER, RAKE};
use crate::support::decode::decode;
use crate::support::{Sandbox, offset_of};

fn with_patterns() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("puffer.rle", PUFFER);
    sandbox.write("rake.rle", RAKE);
    sandbox.write("filler.rle", FILLER);
    sandbox
}

#[test]
fn each_kind_gets_its_own_treatment_within_the_limits() {
    let sandbox = with_patterns();

    for (start, flags) in [
        ("block", "--frames 1"),
        ("pulsar", "--seamless"),
        ("lwss", "--seamless"),
        ("gosper-gun", "--seamless"),
        ("puffer.rle", "--camera track"),
        ("rake.rle", "--camera track"),
        ("diehard", "--frames 131"),
        ("acorn", "--camera core"),
        ("filler.rle", "--camera zoom"),
        ("--size 24", "--hold-last"),
    ] {
        let ran = sandbox.ok(&format!("{start} --auto --json out.gif"));

        let output = &ran.json()["outputs"][0];
        let number = |key: &str| output[key].as_u64().unwrap();
        assert!(ran.stderr.contains(flags), "{start}: {}", ran.stderr);
        assert!((128..=1280).contains(&number("width").max(number("height"))));
        assert!(number("frames") <= 600 && number("bytes") < 5_000_000);
    }
}

#[test]
fn a_methuselah_runs_to_its_end_and_holds_it() {
    let sandbox = Sandbox::new();

    let summary = sandbox.ok("r-pentomino --auto --json out.gif").json();

    let times = decode(&sandbox.path("out.gif")).milliseconds;
    assert!((1103..1300).contains(&summary["last_generation"].as_u64().unwrap()));
    assert!(times[times.len() - 1] >= 1000);
}

#[test]
fn the_printed_flags_make_the_same_picture() {
    let sandbox = with_patterns();

    for start in ["pulsar", "rake.rle", "b-heptomino"] {
        let ran = sandbox.ok(&format!("{start} --auto out.gif"));
        let first_line = ran.stderr.lines().next().unwrap();
        let flags = first_line.strip_prefix("--auto chose ").unwrap();

        sandbox.ok(&format!("check {start} {flags} out.gif"));
    }
}

#[test]
fn flags_that_are_given_stand() {
    let sandbox = Sandbox::new();

    let summary = sandbox
        .ok("r-pentomino --auto --frames 12 --scale 2 --fps 4 --json out.gif")
        .json();

    let picture = decode(&sandbox.path("out.gif"));
    assert_eq!(picture.frames.len(), 12);
    assert_eq!(picture.milliseconds[5], 250);
    assert!(picture.size.0 < 300);
    assert!(summary["last_generation"].as_u64().unwrap() >= 1103);
}

/// Writes a golden as a release would have that chose another delay.
fn write_with_other_choice(sandbox: &Sandbox, name: &str) {
    sandbox.ok(&format!("pulsar --auto {name}"));
    let mut file = sandbox.read(name);

    let old = b"\"delay\":\"250\"";
    let start = offset_of(old, &file).unwrap();
    file[start..][..old.len()].copy_from_slice(b"\"delay\":\"330\"");
    sandbox.write(name, file);
    sandbox.ok(&format!("check --update {name}"));
}

#[test]
fn a_golden_keeps_its_choices_while_its_start_is_the_same() {
    let sandbox = Sandbox::new();
    write_with_other_choice(&sandbox, "golden.gif");
    let first_delay = || decode(&sandbox.path("golden.gif")).milliseconds[0];
    let asset = "[[asset]]\noutput = 'golden.gif'\nauto = true\n";

    sandbox.ok("check pulsar --auto golden.gif");

    sandbox.write(
        "lifegif.toml",
        format!("{asset}pattern = 'pulsar'\ntheme = 'light'\n"),
    );
    sandbox.ok("build");
    assert_eq!(first_delay(), 330);

    sandbox.write("lifegif.toml", format!("{asset}pattern = 'blinker'\n"));
    sandbox.run("build --check").expect(1, &[]);
    sandbox.ok("build");
    assert_eq!(first_delay(), 400);
}

#[test]
fn an_updated_golden_is_like_a_new_file_once_its_layout_changes() {
    for (before, after) in [
        ("", "--mark 60,60"),
        ("--mark 60,60", ""),
        ("", "--label 60,60=far"),
        (
            "--label 0,4=a",
            "--label '0,4=a very much longer label than that'",
        ),
        ("--pixels 140x140", "--pixels 140x140 --caption words"),
        (
            "--pixels 140x140 --grid red",
            "--pixels 140x140 --grid red --border",
        ),
        ("--edges open --size 8", "--edges open --size 100"),
    ] {
        let sandbox = Sandbox::new();

        sandbox.ok(&format!("check --update --auto blinker {before} kept.gif"));
        sandbox.ok(&format!("check --update --auto blinker {after} kept.gif"));
        sandbox.ok(&format!("--auto blinker {after} new.gif"));

        assert!(
            sandbox.read("kept.gif") == sandbox.read("new.gif"),
            "{after}"
        );
    }
}

#[test]
fn a_hint_comes_only_where_auto_would_help() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.rle", "2o$2o200b2o$202b2o!");
    sandbox.ok("block --frames 1 block.gif");

    for (arguments, hint) in [
        ("pulsar", Some("repeats every 3 frames")),
        ("block", Some("nothing changes")),
        ("r-pentomino --step 20", Some("nearly empty")),
        ("--from block.gif wide.rle", Some("--from kept --scale 32")),
        ("r-pentomino", None),
        ("pulsar --seamless", None),
        ("pulsar --auto", None),
        ("", None),
    ] {
        let ran = sandbox.ok(&format!("{arguments} out.gif"));

        let said = ran.stderr.lines().find(|line| line.starts_with("hint: "));
        match (said, hint) {
            (Some(said), Some(hint)) => assert!(said.contains(hint), "{said}"),
            _ => assert_eq!(said, hint, "{arguments}"),
        }
    }
}

#[test]
fn a_duration_is_filled_with_whole_turns() {
    let summary = Sandbox::new()
        .ok("gosper-gun --auto --duration 7s --json out.gif")
        .json();

    assert_eq!(summary["frames"], 60);
}

#[test]
fn a_new_pattern_does_not_inherit_the_choices_for_an_old_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("lwss --auto old.gif");

    let summary = sandbox
        .ok("--from old.gif r-pentomino --json new.gif")
        .json();

    assert_eq!(summary["frames"], 200);
    assert_eq!(summary["chosen"], serde_json::json!([]));
}

#[test]
fn a_soup_that_fills_the_pixels_keeps_its_earlier_choices() {
    let sandbox = Sandbox::new();
    let flags = "--auto --pixels 96x48 --seed 1";
    sandbox.ok(&format!("{flags} old.gif"));

    // With other choices in its recipe, the picture is the one that an earlier release made.
    let mut picture = sandbox.read("old.gif");
    let key = br#""delay":""#;
    let first_digit = offset_of(key, &picture).unwrap() + key.len();
    assert_ne!(picture[first_digit], b'3');
    picture[first_digit] = b'3';
    sandbox.write("old.gif", picture);
    sandbox.ok(&format!("check --update {flags} old.gif"));

    let recipe = sandbox.ok("info old.gif --json").json();
    assert!(recipe["recipe"]["delay"].as_str().unwrap().starts_with('3'));
}
