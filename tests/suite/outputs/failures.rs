//! A job that fails changes no file.

use std::fs;
use std::ops::ControlFlow;

use crate::support::{Sandbox, animation};

fn make_read_only(sandbox: &Sandbox, name: &str) {
    let mut permissions = fs::metadata(sandbox.path(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path(name), permissions).unwrap();
}

#[test]
fn one_bad_output_leaves_the_others_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "precious");
    sandbox.refuses(
        "old.gif new/deep/a.gif frames/ old.gif/inside.gif",
        &["old.gif/inside.gif", "directory"],
    );
    sandbox.refuses(
        "--size 200 --p 0.5 --rule seeds --edges open --max-memory 64k old.gif new/a.png frames/",
        &["--max-memory"],
    );
    assert_eq!(sandbox.text("old.gif"), "precious");
}

#[test]
fn a_read_only_output_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 3 a.gif a.mp4 run/ --stats s.csv --save-state s.rle");
    sandbox.write("other.gif", "precious");

    let cases = [
        ("a.gif", "other.gif a.gif"),
        ("a.gif", "check --update a.gif"),
        ("a.mp4", "other.gif a.mp4"),
        ("run/frame_0001.png", "other.gif run/"),
        ("s.csv", "other.gif --stats s.csv"),
        ("s.rle", "play --save-state s.rle"),
    ];
    for (name, job) in cases {
        let before = sandbox.read(name);
        make_read_only(&sandbox, name);

        sandbox
            .run(&format!("{job} --size 8 --frames 4 --seed 5"))
            .expect(2, &["read-only"]);
        assert!(sandbox.read(name) == before, "{job}");
        assert_eq!(sandbox.text("other.gif"), "precious");
    }
}

#[test]
fn a_read_only_golden_that_is_up_to_date_is_no_error() {
    let sandbox = Sandbox::new();
    let animation = animation("size=8 frames=3");
    for name in ["a.gif", "a.y4m"] {
        animation.save(sandbox.path(name)).unwrap();
        make_read_only(&sandbox, name);

        let summary = animation.export().golden(sandbox.path(name)).run().unwrap();
        assert!(summary.outputs().is_empty());
    }
}

#[test]
fn files_are_put_back_when_a_later_one_cannot_be_put_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "precious");
    sandbox.write("run/frame_0001.png", "precious too");

    let mut export = animation("size=8 frames=3").export();
    for name in ["old.gif", "new.gif", "run", "last.gif"] {
        export = export.file(sandbox.path(name));
    }
    let get_in_the_way = |progress: lifegif::Progress| {
        if progress.counts_frames() {
            fs::create_dir_all(sandbox.path("last.gif")).unwrap();
        }
        ControlFlow::Continue(())
    };
    let error = export.on_progress(get_in_the_way).run().unwrap_err();

    assert!(
        error.to_string().contains("last.gif: it is a folder"),
        "{error}"
    );
    assert_eq!(sandbox.text("old.gif"), "precious");
    assert_eq!(sandbox.text("run/frame_0001.png"), "precious too");
    assert_eq!(sandbox.names(""), ["last.gif", "old.gif", "run"]);
    assert_eq!(sandbox.names("run"), ["frame_0001.png"]);
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_file() {
    use crate::support::{LIFEGIF, run};

    for name in ["a.gif", "a.png", "a.webp", "a.mp4", "a.y4m"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "precious");

        let mut limited = sandbox.program("sh", r#"-c 'ulimit -f 4; exec "$0" --frames 30 "$1"'"#);
        run(limited.args([LIFEGIF, name]), b"").expect(2, &["cannot write", name]);

        assert_eq!(sandbox.text(name), "precious");
        assert_eq!(sandbox.names(""), [name]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_named_and_no_other_output_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "precious");
    for name in ["full.gif", "full.png", "full.webp", "full.mp4", "full.txt"] {
        std::os::unix::fs::symlink("/dev/full", sandbox.path(name)).unwrap();
    }

    let jobs = [
        "full.gif",
        "full.png",
        "full.webp",
        "full.mp4",
        "full.gif --max-bytes 1MB",
        "--stats full.txt",
        "--save-state full.txt",
    ];
    for job in jobs {
        sandbox.refuses(
            &format!("--frames 2 --size 8 old.gif {job}"),
            &["full.", "No space left"],
        );
        assert_eq!(sandbox.text("old.gif"), "precious", "{job}");
    }

    let mut play = sandbox.command("play --frames 3 --stats s.csv");
    let ran = play
        .stdout(fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(!sandbox.path("s.csv").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn the_summary_is_printed_after_the_files_are_in_place() {
    let sandbox = Sandbox::new();
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();

    let mut command = sandbox.command("--size 8 --frames 2 --json a.gif");
    let output = command.stdout(full).output().unwrap();

    assert_eq!(output.status.code(), Some(2));
    sandbox.ok("check a.gif");
}
