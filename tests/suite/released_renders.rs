//! Hundreds of option combinations still give what the first release gave.

use sha2::{Digest, Sha256};

use crate::support::decode::decode;
use crate::support::{Sandbox, hex, in_project};

/// A short hash of a picture as it plays, and of the cells behind it.
fn fingerprint(sandbox: &Sandbox, picture: &str) -> String {
    let decoded = decode(&sandbox.path(picture));
    let mut hash = Sha256::new();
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

    hash.update(sandbox.read("stats.csv"));
    hash.update(sandbox.read("last.rle"));
    hex(&hash.finalize()[..6])
}

#[test]
fn pixels_timing_and_cells_are_as_released() {
    let table = std::fs::read_to_string(in_project("tests/compatibility/v1/renders.tsv")).unwrap();
    let mut changed = Vec::new();

    for row in table.lines() {
        let (released, arguments) = row.split_once('\t').unwrap();
        let sandbox = Sandbox::new();
        for input in ["seed.png", "state.rle"] {
            sandbox.copy_in(&in_project("tests/compatibility/v1").join(input), input);
        }

        sandbox.ok(&format!(
            "--stats stats.csv --save-state last.rle {arguments}"
        ));
        let picture = arguments.rsplit(' ').next().unwrap();
        if fingerprint(&sandbox, picture) != released {
            changed.push(arguments);
        }
    }

    assert_eq!(table.lines().count(), 400);
    assert!(
        changed.is_empty(),
        "these have changed:\n{}",
        changed.join("\n")
    );
}
