//! Running a pattern file in bgolly, the reference engine. The tests use this too.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use lifegif::{Simulation, Universe};

/// Where Debian keeps Golly's rule files.
const RULES: &str = "/usr/share/golly/Rules/";

/// The only kind of file in which bgolly keeps a pattern's position.
const MACROCELL: &str = "mc";

/// One of bgolly's algorithms, and the kind of file to ask it for.
struct Algorithm {
    name: &'static str,
    extension: &'static str,
}

/// Tried in this order. QuickLife cannot write macrocell, but it alone runs every B0 rule.
const ALGORITHMS: [Algorithm; 6] = [
    Algorithm {
        name: "HashLife",
        extension: MACROCELL,
    },
    Algorithm {
        name: "Generations",
        extension: MACROCELL,
    },
    Algorithm {
        name: "JvN",
        extension: MACROCELL,
    },
    Algorithm {
        name: "RuleLoader",
        extension: MACROCELL,
    },
    Algorithm {
        name: "QuickLife",
        extension: "rle",
    },
    Algorithm {
        name: "Larger than Life",
        extension: "rle",
    },
];

/// Whether bgolly, run on `file` up to the generation that `ours` is at, has the same cells.
pub fn agrees(file: &Path, ours: &Simulation) -> Result<bool, Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;

    for Algorithm { name, extension } in ALGORITHMS {
        let output = scratch.path().join(format!("{name}.{extension}"));
        let run = Command::new("bgolly")
            .args(["-q", "-q", "-a", name, "-s", RULES])
            .arg("-m")
            .arg(ours.generation().to_string())
            .arg("-o")
            .arg(&output)
            .arg(file)
            .output()
            .map_err(|cause| format!("cannot run bgolly: {cause}"))?;
        if !run.status.success() || !output.exists() {
            continue;
        }

        let theirs = Universe::open(&output)?.simulate()?;
        let keeps_position = extension == MACROCELL;
        return Ok(have_same_cells(ours, &theirs, keeps_position));
    }
    Err("bgolly cannot run it".into())
}

/// Compares the cells as RLE, leaving out the generation and the rule.
fn have_same_cells(ours: &Simulation, theirs: &Simulation, compare_position: bool) -> bool {
    let our_rle = ours.to_rle();
    let their_rle = theirs.to_rle();

    if compare_position && position(&our_rle) != position(&their_rle) {
        return false;
    }
    runs(&our_rle) == runs(&their_rle)
}

/// The position from the first line, which is `#CXRLE Pos=X,Y Gen=N`.
fn position(rle: &str) -> Option<&str> {
    rle.split(' ').nth(1)
}

/// What lies between the two lines of the header and the closing `!`.
fn runs(rle: &str) -> String {
    let characters = rle.lines().skip(2).flat_map(str::chars);
    characters
        .take_while(|&character| character != '!')
        .collect()
}
