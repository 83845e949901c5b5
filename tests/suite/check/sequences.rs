//! Folders of numbered frames, and the command that `info` gives for them.

use std::fs;

use crate::support::Sandbox;

const JOB: &str = "--size 12 --p 0.4 --scale 1 --frames 4";

/// Writes the job to `ours/`, and copies its frames to `theirs/` under these names.
fn with_frames_named(names: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} --no-recipe ours/"));
    for (frame, name) in names.split(' ').enumerate() {
        sandbox.write(
            &format!("theirs/{name}"),
            sandbox.read(&format!("ours/frame_{:04}.png", frame % 4)),
        );
    }
    sandbox
}

#[test]
fn a_folder_is_read_whole_even_if_one_name_looks_like_ours() {
    let sandbox = with_frames_named("frame_997.png frame_998.png frame_999.png frame_1000.png");
    sandbox.ok("diff ours theirs").expect(0, &["ok, 4 frames"]);

    sandbox.write("theirs/frame_998.png", sandbox.read("ours/frame_0000.png"));
    sandbox.run("diff ours theirs").expect(1, &["frame 1"]);
}

#[test]
fn any_numbering_is_read_in_order() {
    for names in [
        "gen_8_life.png gen_9_life.png gen_10_life.png gen_11_life.png",
        "1.png 02.PNG 003.Png 4.png",
        "Frame_0.png FRAME_1.png frame_2.png frame_0003.png",
        "s0.png s50.png s100.png s150.png",
        "s0.png s10.png s20.png s24.png",
        "run2_0_64x64.png run2_1_64x64.png run2_2_64x64.png run2_3_64x64.png",
        "pop90_gen0.png pop41_gen1.png pop41_gen2.png pop7_gen3.png",
        "a0.png a1.png a2.png a3.png ._a0.png ._a7.png cover.png a4.txt a5.png/inner.png",
    ] {
        let sandbox = with_frames_named(names);
        sandbox.ok("diff ours theirs").expect(0, &["ok, 4 frames"]);
        sandbox.ok(&format!("check {JOB} theirs"));
    }
}

#[test]
fn what_is_ambiguous_or_incomplete_is_refused() {
    for (names, cause) in [
        ("a0.png a1.png a3.png a4.png", "frame 2 is missing"),
        ("a0.png a10.png a20.png a40.png", "frame 30 is missing"),
        (
            "frame_0000.png frame_0002.png frame_0003.png",
            "frame 1 is missing",
        ),
        (
            "a0.png a1.png a01.png a2.png",
            "a01.png and a1.png have the same number",
        ),
        ("a0.png a1.png b0.png b1.png", "more than one series"),
        (
            "run1_0.png run1_1.png run2_0.png run2_1.png",
            "more than one series",
        ),
    ] {
        let sandbox = with_frames_named(names);
        for command in [
            "diff ours theirs",
            "diff theirs ours",
            "info theirs",
            "check --size 12 theirs",
        ] {
            sandbox.refuses(command, &["theirs", cause]);
        }
    }
}

#[test]
fn a_gap_in_a_golden_is_reported_and_mended() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} a/ n%d.png"));
    fs::remove_file(sandbox.path("a/frame_0001.png")).unwrap();
    fs::remove_file(sandbox.path("n1.png")).unwrap();

    for golden in ["a/", "n%d.png"] {
        sandbox.refuses(&format!("check {golden}"), &["frame 1 is missing"]);
        sandbox.ok(&format!("check --update {JOB} {golden}"));
        sandbox.ok(&format!("check {golden}"));
    }
}

#[test]
fn our_own_folder_checks_whatever_lies_beside_its_frames() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} a/ a.gif"));
    sandbox.ok(&format!("{JOB} --no-recipe bare/"));
    sandbox.ok("--size 9 --frames 2 a/other%d.png a/frame_%d.png bare/other%d.png");

    sandbox.ok("check a");
    sandbox.ok("diff a.gif a/frame_%04d.png");
    sandbox.ok(&format!("check {JOB} a bare"));
}

#[test]
fn diff_refuses_a_second_series_beside_our_frames() {
    for (series, first) in [("frame_%d.png", "frame_0.png"), ("gen_%d.png", "gen_0.png")] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{JOB} ours/ mixed/"));
        sandbox.ok(&format!("{JOB} --seed 3 mixed/{series}"));

        for command in ["diff ours mixed", "diff mixed ours"] {
            sandbox.refuses(command, &["frame_0000.png", first, "name_%04d.png"]);
        }
        sandbox.ok("diff ours mixed/frame_%04d.png");
        sandbox
            .run(&format!("diff ours mixed/{series}"))
            .expect(1, &["differ"]);
        sandbox.ok("check mixed");
    }
}

#[test]
fn even_gaps_in_our_own_frames_are_not_a_stride() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 5 whole/ thin/ n%d.png");
    for name in [
        "thin/frame_0001.png",
        "thin/frame_0003.png",
        "n1.png",
        "n3.png",
    ] {
        fs::remove_file(sandbox.path(name)).unwrap();
    }

    for command in ["check", "check --size 8 --frames 5", "info", "diff whole"] {
        for sequence in ["thin", "n%d.png"] {
            sandbox.refuses(&format!("{command} {sequence}"), &["frame 1 is missing"]);
        }
    }
}

#[test]
fn a_folder_without_numbered_frames_is_said_to_have_none() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 1 still.png folder/only.png");

    let cause = "the folder has no numbered PNG frames";
    sandbox.refuses("diff still.png folder", &[cause]);
    sandbox.refuses("info folder/frame_%d.png", &["no such picture"]);
    sandbox.run("diff folder still.png").expect(1, &[cause]);
}

/// Runs the command that `info` prints, and asserts its output and that `file` is as it was.
#[track_caller]
fn assert_remade_as(sandbox: &Sandbox, described: &str, file: &str, output: &str) {
    let before = sandbox.read(file);
    let info = sandbox.ok(&format!("info {described}"));
    let command = info.text().trim().strip_prefix("lifegif ").unwrap();
    let named = shlex::split(command).unwrap().pop().unwrap();
    assert_eq!(named.replace(std::path::MAIN_SEPARATOR, "/"), output);

    sandbox.ok(command);
    assert!(sandbox.read(file) == before, "{command}");
}

#[test]
fn info_on_a_first_frame_names_its_sequence() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} s/ ./ p/v0_%03d.png n%d.png"));
    sandbox.ok("blinker --seamless loop/");

    assert_remade_as(&sandbox, "s", "s/frame_0000.png", "s");
    assert_remade_as(&sandbox, "p", "p/v0_000.png", "p/v0_%03d.png");
    for (file, output) in [
        ("s/frame_0000.png", "s/"),
        ("frame_0000.png", "./"),
        ("p/v0_000.png", "p/v0_%03d.png"),
        ("n0.png", "n%d.png"),
        ("loop/frame_0000.png", "loop/"),
    ] {
        assert_remade_as(&sandbox, file, file, output);
    }
}

#[test]
fn info_on_a_copied_first_frame_names_a_new_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} s/"));
    sandbox.write("cover.png", sandbox.read("s/frame_0000.png"));

    assert_remade_as(&sandbox, "cover.png", "cover.png", "cover-frames/");
    assert_remade_as(&sandbox, "cover.png", "cover.png", "cover-frames-2/");
    sandbox.ok("diff s cover-frames");
}

#[test]
fn info_on_a_true_still_names_the_still() {
    let sandbox = Sandbox::new();
    sandbox.ok("glider --frames 1 one0.png");
    sandbox.ok("block --seamless block.png");

    assert_remade_as(&sandbox, "one0.png", "one0.png", "one0.png");
    assert_remade_as(&sandbox, "block.png", "block.png", "block.png");
}

#[test]
fn an_update_removes_only_the_frames_that_are_numbered_on_and_says_so() {
    for command in ["check --update --size 8 --frames 2 figs/fig%d.png", "build"] {
        let sandbox = Sandbox::new();
        let asset = "[[asset]]\noutput = 'figs/fig%d.png'\nsize = 8\nframes = 2\n";
        sandbox.write("lifegif.toml", asset);
        sandbox.ok("--size 8 --frames 11 figs/fig%d.png");
        sandbox.write("figs/fig12.png", "theirs");
        sandbox.write("figs/fig2023.png", "theirs");

        let phrases = ["removed 9 frames", "fig2.png to ", "fig10.png", "kept 2"];
        sandbox.ok(command).expect(0, &phrases);

        let names = ["fig0.png", "fig1.png", "fig12.png", "fig2023.png"];
        assert_eq!(sandbox.names("figs"), names);
        sandbox.ok(command).expect(0, &["up to date"]);
        sandbox.ok("build --check");
        sandbox.ok("check figs/fig%d.png");
    }
}

#[test]
fn an_update_removes_earlier_frames_whose_numbers_have_another_width() {
    let sandbox = Sandbox::new();
    for frames in [3, 10_001, 10_000] {
        let job = format!("--size 1 --scale 1 --frames {frames} a/");
        sandbox.ok(&format!("check --update {job}"));
        assert_eq!(sandbox.names("a").len(), frames);
    }

    // So few frames would not have had five digits, had lifegif written them.
    sandbox.write("b/frame_00000.png", "theirs");
    sandbox.ok(&format!("check --update {JOB} b/"));
    assert_eq!(sandbox.text("b/frame_00000.png"), "theirs");
    sandbox.ok("check b/");
}
