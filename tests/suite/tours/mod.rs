//! `--stop` and `--camera glide`.

mod coverage;
mod pace;
mod uses;

use lifegif::Frame;

/// White on black, so that a pixel's red is its coverage.
const PLAIN: &str = "alive=white dead=black";

/// The brightness of each pixel, row by row.
fn greys(frame: &Frame) -> Vec<u8> {
    frame.to_rgba().into_iter().step_by(4).collect()
}

/// The light of all pixels together, in pixels that are fully lit.
fn light(frame: &Frame) -> f64 {
    greys(frame).into_iter().map(f64::from).sum::<f64>() / 255.0
}
