//! What a killed run leaves behind, and what a later run does with it.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::Sandbox;
use crate::support::waiting::{Running, wait_until};

fn hidden_names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let mut names = sandbox.names(folder);
    names.retain(|name| name.starts_with(".lifegif-"));
    names
}

#[test]
fn hidden_files_are_removed_once_their_run_is_dead_and_not_before() {
    let sandbox = Sandbox::new();
    let short_job = "--size 8 --frames 2 --seed 1 b.gif old/";
    sandbox.ok(short_job);

    // Under this rule a soup never settles, so none of its generations can be skipped.
    let long_job = "--rule B2/S --skip 900000000000 a.gif new/ old/ --stats s.csv";
    let mut running = Running::start(&mut sandbox.command(long_job));
    wait_until("all the outputs are open", || {
        hidden_names(&sandbox, "").len() == 3 && hidden_names(&sandbox, "old").len() == 1
    });

    sandbox.ok(short_job);
    assert_eq!(hidden_names(&sandbox, "").len(), 3);
    assert_eq!(hidden_names(&sandbox, "old").len(), 1);

    running.0.kill().unwrap();
    assert_eq!(running.exit_code(), None);
    sandbox.ok(short_job);
    assert_eq!(sandbox.names(""), ["b.gif", "old"]);
    assert_eq!(sandbox.names("old"), ["frame_0000.png", "frame_0001.png"]);
}

#[test]
fn the_old_frames_of_a_run_killed_while_it_replaced_them_are_kept() {
    let sandbox = Sandbox::new();
    let job = "--quiet --size 8 --scale 1 --frames 3000 a/";

    // The run may end before the kill arrives.
    for attempt in 0..50 {
        for frame in 0..3000 {
            sandbox.write(&format!("a/frame_{frame:04}.png"), "old");
        }
        let mut running = Running::start(&mut sandbox.command(job));
        wait_until("a frame is replaced", || {
            sandbox.read("a/frame_0000.png") != b"old"
        });
        running.0.kill().unwrap();
        running.exit_code();

        if sandbox.read("a/frame_2999.png") == b"old" {
            break;
        }
        assert!(attempt < 49, "no run was killed in time");
        fs::remove_dir_all(sandbox.path("a")).unwrap();
    }

    let leftover = hidden_names(&sandbox, "a").pop().unwrap();
    let before = sandbox.names(&format!("a/{leftover}"));
    sandbox
        .ok("--size 8 --frames 1 a/x.gif")
        .expect(0, &["may hold the old ones"]);
    assert_eq!(sandbox.names(&format!("a/{leftover}")), before);
}

#[test]
fn nothing_else_is_taken_for_a_leftover() {
    let sandbox = Sandbox::new();
    // An earlier release took no locks, so its run may still be using the first.
    sandbox.write(".lifegif-a1B2c3", "");
    sandbox.write(".lifegif-tmp-notes.txt", "");
    sandbox.write("mine/notes.txt", "");
    symlink("mine", sandbox.path(".lifegif-tmp-a1B2c3")).unwrap();

    sandbox.ok("--size 8 --frames 1 a.gif");

    assert_eq!(hidden_names(&sandbox, "").len(), 3);
    assert_eq!(sandbox.names("mine"), ["notes.txt"]);
}
