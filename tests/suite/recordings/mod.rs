//! Drawing other programs' boards, and judging arrays of more than two values.

mod frames;
mod judging;
mod values;

use crate::support::Sandbox;
use crate::support::decode::decode;

/// A `.npy` as numpy saves it. `shape` is its tuple, and `kind` its dtype.
fn array(kind: &str, shape: &str, is_fortran: bool, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}");

    let mut file = b"\x93NUMPY\x01\x00\x76\x00".to_vec();
    file.extend(format!("{header:117}\n").bytes());
    file.extend(data);
    file
}

/// An array of `float64` with one row in each frame.
fn rows(frames: &[&[f64]]) -> Vec<u8> {
    let shape = format!("({}, 1, {})", frames.len(), frames[0].len());
    let numbers = frames.concat().into_iter();
    array("<f8", &shape, false, numbers.flat_map(f64::to_le_bytes))
}

/// The colour of each cell of each frame, as `0xRRGGBB`, when these boards are drawn with these flags.
fn colors(file: Vec<u8>, flags: &str) -> Vec<Vec<u32>> {
    let sandbox = Sandbox::new();
    sandbox.write("boards.npy", file);
    sandbox.ok(&format!("--replay boards.npy --scale 1 {flags} out/"));

    let hex = |pixel: &[u8]| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
    let frames = decode(&sandbox.path("out")).frames;
    frames
        .iter()
        .map(|frame| frame.chunks(4).map(hex).collect())
        .collect()
}
