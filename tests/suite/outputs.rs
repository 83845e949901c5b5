//! Where outputs go, and that a failure harms nothing.

use std::io::Read;
use std::process::Stdio;

use crate::support::Sandbox;
use crate::support::decode::decode;

#[test]
fn names_choose_formats_in_any_letter_case() {
    let sandbox = Sandbox::new();
    sandbox.write("existing/keep.txt", "mine");
    let report = sandbox
        .ok("--size 8 --frames 2 --json deep/er/A.GIF b.Apng c.WEBP existing new/ n_%02d.PNG d.y4m e.MP4")
        .json();
    let formats: Vec<_> = report["outputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|output| output["format"].as_str().unwrap())
        .collect();
    assert_eq!(formats, ["gif", "png", "webp", "png-sequence", "png-sequence", "png-sequence", "y4m", "mp4"]);
    assert_eq!(report["outputs"][0]["bytes"], sandbox.read("deep/er/A.GIF").len());
    assert_eq!(sandbox.names("existing"), ["frame_0000.png", "frame_0001.png", "keep.txt"]);
    assert_eq!(
        sandbox.names(""),
        ["b.Apng", "c.WEBP", "d.y4m", "deep", "e.MP4", "existing", "n_00.PNG", "n_01.PNG", "new"]
    );
}

#[test]
fn one_frame_is_a_plain_png() {
    let sandbox = Sandbox::new();
    sandbox.ok("--frames 1 --fps 100 a.png");
    let decoded = decode(&sandbox.path("a.png"));
    assert_eq!((decoded.frames.len(), decoded.milliseconds.len()), (1, 0));
}

#[test]
fn standard_output_gets_the_same_bytes_as_a_file() {
    let sandbox = Sandbox::new();
    for format in ["gif", "png", "webp", "mp4", "y4m"] {
        let piped = sandbox.ok(&format!("--size 8 --frames 3 --format {format} - a.{format}")).stdout;
        assert!(piped == sandbox.read(&format!("a.{format}")), "{format}");
    }
}

#[test]
fn a_shorter_sequence_deletes_nothing_and_warns() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 5 a/");
    sandbox
        .run("--size 8 --frames 3 a/")
        .expect(0, &["2 frames of an earlier, longer run remain", "frame_0003.png"]);
    assert_eq!(sandbox.names("a").len(), 5);
}

#[test]
fn a_long_sequence_gets_more_digits() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 1 --scale 1 --frames 10001 a/");
    let names = sandbox.names("a");
    assert_eq!([&names[0], &names[10_000]], ["frame_00000.png", "frame_10000.png"]);
}

#[test]
fn one_bad_output_leaves_the_others_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "precious");
    sandbox
        .refuses("old.gif new/deep/a.gif frames/ old.gif/inside.gif", &["old.gif/inside.gif", "directory"]);
    sandbox.refuses(
        "--size 200 --p 0.5 --rule seeds --edges open --max-memory 64k old.gif new/a.png frames/",
        &["--max-memory"],
    );
    assert_eq!(sandbox.text("old.gif"), "precious");
}

#[test]
fn an_input_is_never_written_to() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "3o!");
    sandbox.ok("--frames 1 in.png");
    sandbox.refuses("in.rle --save-state ./in.rle", &["never written"]);
    sandbox.refuses("--image in.png in.png", &["never written"]);
    sandbox.refuses("in.rle", &["no output"]);
    sandbox.refuses("--pattern in.png a.gif", &["is a picture", "--from"]);
    sandbox.ok("pulsar --frames 1 pulsar/");
    sandbox.ok("--size 8 --frames 3 run/");
    sandbox.refuses("--image run/frame_0002.png run/", &["never written"]);
    sandbox.refuses("check --seed 2 --diff-image run/frame_0001.png run/", &["--diff-image"]);
    sandbox.refuses("check --image in.png --diff-image in.png run/", &["--diff-image"]);
    sandbox.refuses("pulsar a.gif", &["both a pattern and a folder"]);
    assert_eq!(sandbox.text("in.rle"), "3o!");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    for arguments in ["--frames 100000 --format gif - also.gif", "play --delay 0"] {
        let mut child =
            sandbox.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.len(), sandbox.names("").len()),
            (Some(0), 0, 0),
            "{arguments}"
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::time::Duration;

    use crate::support::{LIFEGIF, Sandbox, run};

    #[test]
    fn a_failed_write_leaves_the_old_file() {
        let sandbox = Sandbox::new();
        for name in ["a.gif", "a.png", "a.webp", "a.mp4", "a.y4m"] {
            sandbox.write(name, "precious");
            let mut limited = sandbox.program("sh", "-c 'ulimit -f 4; exec \"$0\" --frames 30 \"$1\"'");
            run(limited.args([LIFEGIF, name]), b"").expect(2, &["cannot write", name]);
            assert_eq!((sandbox.text(name), sandbox.names("").len()), ("precious".into(), 1));
            fs::remove_file(sandbox.path(name)).unwrap();
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_named() {
        let sandbox = Sandbox::new();
        symlink("/dev/full", sandbox.path("full.gif")).unwrap();
        sandbox.refuses("--frames 1 --size 1 full.gif", &["full.gif", "No space left"]);
    }

    #[test]
    fn an_interrupt_exits_130_and_leaves_nothing() {
        for arguments in
            ["--frames 9000000 a.gif new/", "--skip 900000000000 a.gif", "--frames 9000000 a.gif b.mp4"]
        {
            let sandbox = Sandbox::new();
            sandbox.write("a.gif", "precious");
            let mut child = sandbox.command(arguments).spawn().unwrap();
            while sandbox.names("").len() == 1 {
                assert!(child.try_wait().unwrap().is_none());
                std::thread::sleep(Duration::from_millis(5));
            }
            sandbox.outside("sh", &format!("-c 'kill -INT {}'", child.id()));
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert_eq!((sandbox.text("a.gif"), sandbox.names("").len()), ("precious".into(), 1));
        }
    }

    #[test]
    fn a_redirected_standard_output_is_added_to_and_not_replaced() {
        let sandbox = Sandbox::new();
        let script = "-c 'echo mine > log; for name in - /dev/stdout; do \"$0\" block --frames 1 --stats $name >> log; done'";
        run(sandbox.program("sh", script).arg(LIFEGIF), b"").expect(0, &[]);
        assert_eq!(
            sandbox.text("log"),
            format!("mine\n{}", "generation,population,births,deaths\n0,4,0,0\n".repeat(2))
        );
    }

    #[test]
    fn links_and_permissions_survive() {
        let sandbox = Sandbox::new();
        let mode = |name: &str| fs::metadata(sandbox.path(name)).unwrap().permissions().mode();
        sandbox.write("plain", "");
        sandbox.write("real.gif", "");
        fs::set_permissions(sandbox.path("real.gif"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.gif", sandbox.path("link.gif")).unwrap();
        sandbox.ok("--frames 1 link.gif new.gif");
        assert!(sandbox.path("link.gif").is_symlink() && sandbox.read("real.gif") == sandbox.read("new.gif"));
        assert_eq!((mode("real.gif") & 0o777, mode("new.gif")), (0o640, mode("plain")));
    }
}
