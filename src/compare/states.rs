//! Comparing the states of cells with those in a `.npy`.

use std::io::{self, Read};

use super::Comparison;
use super::difference::{Difference, DifferenceKind, Spots};
use crate::board::NpyHeader;
use crate::error::{Error, Result};
use crate::messages::counted;
use crate::plan::Plan;

/// Compares a golden with the frames of a plan, whose states `next_frame` gives in turn.
pub fn compare_states(
    mut golden: impl Read,
    label: &str,
    plan: &Plan,
    next_frame: &mut dyn FnMut() -> Result<Vec<u8>>,
) -> Result<Comparison> {
    let header = NpyHeader::read(&mut golden).map_err(|error| error.at(label))?;
    let [golden_frames, golden_rows, golden_columns] = header.shape[..] else {
        return Err(Error::input("its shape is not (frames, rows, columns)").at(label));
    };
    if header.is_fortran_order {
        let cause = "it is in Fortran order; save it with np.ascontiguousarray";
        return Err(Error::input(cause).at(label));
    }

    let frames = plan.schedule.frames();
    let columns = plan.painter.columns() as u64;
    let rows = plan.painter.rows() as u64;
    if golden_columns != columns || golden_rows != rows {
        let message =
            format!("the size is {columns}x{rows} cells, expected {golden_columns}x{golden_rows}");
        let difference = Difference::new(DifferenceKind::Size, message);
        return Ok(Comparison::of_differences(vec![difference], frames));
    }

    let mut differences = Vec::new();
    let mut row = vec![0; columns as usize * header.number_type.size];
    let mut expected = Vec::new();
    for frame in 0..frames.min(golden_frames) {
        let states = next_frame()?;
        let mut spots = Spots::default();

        for (y, actual) in states.chunks(columns as usize).enumerate() {
            golden
                .read_exact(&mut row)
                .map_err(|cause| unreadable(&cause, label))?;
            header.number_type.convert(&row, &mut expected);

            for (x, (&expected, &actual)) in expected.iter().zip(actual).enumerate() {
                if expected == f64::from(actual) {
                    continue;
                }
                if spots.count == 0 {
                    spots.x = x as i64;
                    spots.y = y as i64;
                }
                spots.count += 1;
            }
        }

        if spots.count > 0 {
            differences.push(cells_differ(plan, frame, spots));
            break;
        }
    }

    if golden_frames != frames {
        let found = counted(frames, "frame");
        let message = format!("it has {found}, expected {golden_frames}");
        differences.push(Difference::new(DifferenceKind::Length, message));
    }
    if differences.is_empty() && golden.read_exact(&mut [0]).is_ok() {
        return Err(Error::input("more follows its array").at(label));
    }
    Ok(Comparison::of_differences(differences, frames))
}

fn unreadable(cause: &io::Error, label: &str) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::input("it is cut short").at(label),
        _ => Error::io("read", label, cause),
    }
}

/// `spots` counts from the view's corner, and the difference from the universe's origin.
fn cells_differ(plan: &Plan, frame: u64, mut spots: Spots) -> Difference {
    let view = plan.viewpoint_at(plan.schedule.position_of(frame)).area;
    spots.x += view.left;
    spots.y += view.top;

    let generation = plan.generation_of(frame);
    let verb = if spots.count == 1 {
        "differs"
    } else {
        "differ"
    };
    let message = format!(
        "{} {verb}, first at ({}, {})",
        counted(spots.count, "cell"),
        spots.x,
        spots.y
    );

    let mut difference = Difference::new(DifferenceKind::Cells, message);
    difference.frame = Some(frame);
    difference.generation = Some(generation);
    difference.spots = Some(spots);
    difference
}
