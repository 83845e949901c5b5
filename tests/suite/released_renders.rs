//! Hundreds of option combinations still give what each release gave.

use damascene_fonts_inter::INTER_VARIABLE_ITALIC as FONT;
use sha2::{Digest, Sha256};

use crate::support::decode::decode;
use crate::support::{Sandbox, hex, in_project};

/// Adds a picture as it plays to a hash.
fn hash_picture(hash: &mut Sha256, sandbox: &Sandbox, picture: &str) {
    let decoded = decode(&sandbox.path(picture));
    hash.update(format!("{:?} {:?}", decoded.size, decoded.loop_count));

    // Hashing the time at which the pixels change lets an encoder merge equal frames.
    let mut elapsed = 0;
    let mut on_screen = None;
    for (index, pixels) in decoded.frames.iter().enumerate() {
        if on_screen != Some(pixels) {
            hash.update(u32::to_le_bytes(elapsed));
            hash.update(pixels);
            on_screen = Some(pixels);
        }
        elapsed += decoded.milliseconds.get(index).copied().unwrap_or(0);
    }
    hash.update(elapsed.to_le_bytes());
}

/// A short hash of an output, of the cells behind it, and of any plot.
fn fingerprint(sandbox: &Sandbox, output: &str) -> String {
    let mut hash = Sha256::new();
    if output.ends_with(".npy") {
        hash.update(sandbox.read(output));
    } else {
        hash_picture(&mut hash, sandbox, output);
    }

    hash.update(sandbox.read("stats.csv"));
    hash.update(sandbox.read("last.rle"));
    if sandbox.path("plot.png").exists() {
        hash_picture(&mut hash, sandbox, "plot.png");
    }
    hex(&hash.finalize()[..6])
}

/// Runs each row of a release's table beside these inputs of that release.
fn assert_as_released(release: &str, inputs: &[&str], row_count: usize) {
    let folder = in_project("tests/compatibility").join(release);
    let table = std::fs::read_to_string(folder.join("renders.tsv")).unwrap();
    let mut changed = Vec::new();

    for row in table.lines() {
        let (released, arguments) = row.split_once('\t').unwrap();
        let sandbox = Sandbox::new();
        for input in inputs {
            sandbox.copy_in(&folder.join(input), input);
        }
        if arguments.contains("italic.ttf") {
            sandbox.write("italic.ttf", FONT);
        }

        sandbox.ok(&format!(
            "--stats stats.csv --save-state last.rle {arguments}"
        ));
        let output = arguments.rsplit(' ').next().unwrap();
        if fingerprint(&sandbox, output) != released {
            changed.push(arguments);
        }
    }

    assert_eq!(table.lines().count(), row_count);
    assert!(
        changed.is_empty(),
        "these have changed:\n{}",
        changed.join("\n")
    );
}

#[test]
fn pixels_timing_and_cells_are_those_of_the_first_release() {
    assert_as_released("v1", &["seed.png", "state.rle"], 400);
}

#[test]
fn pixels_timing_and_cells_are_those_of_the_second_release() {
    assert_as_released("2f62ccf", &["inputs"], 300);
}
