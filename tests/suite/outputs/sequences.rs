//! PNG sequences, and runs that share a folder.

use std::fs::File;
use std::ops::ControlFlow;

use lifegif::{ErrorKind, Progress};

use crate::support::waiting::Running;
use crate::support::{Sandbox, animation};

#[test]
fn a_shorter_sequence_deletes_nothing_and_warns() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 5 a/");
    sandbox.run("--size 8 --frames 3 a/").expect(
        0,
        &[
            "2 frames of an earlier, longer run remain",
            "frame_0003.png",
        ],
    );
    sandbox.run("--size 8 --frames 4 a/").expect(
        0,
        &[
            "1 frame of an earlier, longer run remains: ",
            "frame_0004.png",
        ],
    );
    assert_eq!(sandbox.names("a").len(), 5);
}

#[test]
fn a_long_sequence_gets_more_digits() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 1 --scale 1 --frames 10001 a/");
    let names = sandbox.names("a");
    assert_eq!(
        [&names[0], &names[10_000]],
        ["frame_00000.png", "frame_10000.png"]
    );
}

#[test]
fn no_frame_is_put_in_place_while_another_run_holds_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a/.lifegif-lock", "");
    let lock = File::open(sandbox.path("a/.lifegif-lock")).unwrap();
    lock.lock().unwrap();

    // A run that does not wait reports its last frame twice at most.
    let mut reports_at_the_end = 0;
    let give_up = |progress: Progress| {
        if progress.counts_frames() && progress.done() == 2 {
            reports_at_the_end += 1;
        }
        if reports_at_the_end > 4 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let outcome = animation("size=8 frames=2")
        .export()
        .file(sandbox.path("a"))
        .on_progress(give_up)
        .run();
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(sandbox.names("a"), [".lifegif-lock"]);

    // The file that a killed run leaves behind is in nobody's way.
    drop(lock);
    sandbox.ok("--size 8 --frames 2 a/");
    assert_eq!(sandbox.names("a"), ["frame_0000.png", "frame_0001.png"]);
}

#[test]
fn runs_at_the_same_time_leave_the_frames_of_one() {
    let sandbox = Sandbox::new();
    let mut runs = Vec::new();
    for seed in 0..4 {
        // Half of them name the folders in the other order.
        let folders = if seed % 2 == 0 { "a/ b/" } else { "b/ a/" };
        let arguments = format!("--quiet --size 16 --scale 1 --frames 300 --seed {seed} {folders}");
        runs.push(Running::start(&mut sandbox.command(&arguments)));
    }
    for run in &mut runs {
        assert_eq!(run.exit_code(), Some(0));
    }

    sandbox.ok("check a/ b/");
    sandbox.ok("diff a/ b/");
    assert_eq!(sandbox.names("a").len(), 300);
}

#[test]
#[cfg(unix)]
fn only_the_frames_that_differ_are_replaced() {
    use std::os::unix::fs::MetadataExt;

    // The larger job has more frames to hold back than fit in memory.
    for job in ["--size 8 --frames 4", "--size 600 --scale 1 --frames 12"] {
        let sandbox = Sandbox::new();
        let inode = |name: &str| sandbox.path(name).metadata().unwrap().ino();
        sandbox.ok(&format!("{job} --seed 1 a/ right/"));
        let untouched = inode("a/frame_0003.png");

        let length = sandbox.read("a/frame_0001.png").len();
        sandbox.write("a/frame_0001.png", vec![0; length]);
        sandbox.write("a/frame_0002.png", "short");
        sandbox.ok(&format!("{job} --seed 1 a/"));

        assert_eq!(inode("a/frame_0003.png"), untouched);
        assert_eq!(sandbox.names("a"), sandbox.names("right"));
        for name in sandbox.names("right") {
            assert!(sandbox.read(&format!("a/{name}")) == sandbox.read(&format!("right/{name}")));
        }
    }
}

#[test]
fn a_frame_that_was_right_and_changes_during_the_run_is_replaced() {
    let sandbox = Sandbox::new();
    let animation = animation("size=8 frames=3 seed=1");
    animation.save(sandbox.path("a/")).unwrap();
    let right = sandbox.read("a/frame_0000.png");

    let spoil = |progress: Progress| {
        if progress.counts_frames() && progress.done() == 3 {
            sandbox.write("a/frame_0000.png", "another run's");
        }
        ControlFlow::Continue(())
    };
    let export = animation.export().file(sandbox.path("a/"));
    export.on_progress(spoil).run().unwrap();

    assert!(sandbox.read("a/frame_0000.png") == right);
}

#[test]
fn a_new_folder_appears_only_when_it_is_complete() {
    let sandbox = Sandbox::new();
    let cancel_at_the_end = |progress: Progress| {
        assert!(!sandbox.path("new/a").exists());
        if progress.counts_frames() && progress.done() == 3 {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let export = animation("size=8 frames=3").export();
    let export = export.file(sandbox.path("new/a/"));
    export.on_progress(cancel_at_the_end).run().unwrap_err();
    assert!(sandbox.names("").is_empty());

    sandbox.ok("--size 8 --frames 2 new/a/");
    assert_eq!(sandbox.names("new"), ["a"]);
    assert_eq!(sandbox.names("new/a"), ["frame_0000.png", "frame_0001.png"]);
}

#[test]
fn a_folder_that_appears_during_the_run_keeps_what_it_holds() {
    let sandbox = Sandbox::new();
    let make_the_folder = |progress: Progress| {
        if progress.counts_frames() {
            sandbox.write("a/notes.txt", "precious");
        }
        ControlFlow::Continue(())
    };
    let export = animation("size=8 frames=1").export();
    let export = export.file(sandbox.path("a/"));
    export.on_progress(make_the_folder).run().unwrap();

    assert_eq!(sandbox.names(""), ["a"]);
    assert_eq!(sandbox.names("a"), ["frame_0000.png", "notes.txt"]);
}

#[test]
#[cfg(unix)]
fn a_replaced_frame_keeps_its_permissions() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    for command in ["", "check --update"] {
        let sandbox = Sandbox::new();
        sandbox.ok("--size 8 --frames 2 --seed 1 a/");
        let modes = [("a/frame_0000.png", 0o600), ("a/frame_0001.png", 0o666)];
        for (name, mode) in modes {
            fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
        }

        sandbox.ok(&format!("{command} --size 9 --frames 2 --seed 1 a/"));

        for (name, mode) in modes {
            let permissions = sandbox.path(name).metadata().unwrap().permissions();
            assert_eq!(permissions.mode() & 0o777, mode);
        }
    }
}
