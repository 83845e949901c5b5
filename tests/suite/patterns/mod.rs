//! Pattern files as people save them, and rule strings as people write them.

mod broken_files;
mod known_cases;
mod names;
mod quirks;
mod saved_states;
mod warnings;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use lifegif::{Simulation, Universe};

/// A cell as the library gives it: x, y and state.
type Cell = (i64, i64, u8);

const GLIDER: [Cell; 5] = [(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)];

/// The same glider in every format.
const GLIDER_FILES: [&str; 9] = [
    "#N Glider\n#C Café\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "!Name: Café\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Café\n#N\n#P 0 0\n.*\n\n..*\n#P 0 2\n***\n",
    "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n1 2\n",
    "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Café\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
];

/// Generation 0 of a file with these contents.
fn start(contents: impl AsRef<[u8]>) -> lifegif::Result<Simulation> {
    Universe::parse(contents)?.simulate()
}

/// The cells, moved to the origin.
fn shape(simulation: &Simulation) -> Vec<Cell> {
    let mut cells = simulation.cells();
    if let Some(bounds) = simulation.bounds() {
        for (x, y, _) in &mut cells {
            *x -= bounds.x();
            *y -= bounds.y();
        }
    }
    cells
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
