//! A Rust program's own grids of numbers, saved as the `.npy` that numpy would write.

use std::io::{BufWriter, Seek, Write};

use super::{BoardSize, NpyHeader};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::limits::MAX_FRAMES;
use crate::{cancel, system};

const LABEL: &str = "the grids";
const BYTES_IN_MEMORY: usize = 4 << 20;

/// A file with an array for each grid. Memory does not grow with their number.
pub fn save_grids<Grid, Row, Cell>(grids: impl IntoIterator<Item = Grid>) -> Result<Input>
where
    Grid: AsRef<[Row]>,
    Row: AsRef<[Cell]>,
    Cell: Copy + Into<f64>,
{
    let unwritable = |cause| Error::io("write", "a temporary file for the grids", &cause);
    let mut file = BufWriter::new(system::spool(BYTES_IN_MEMORY));

    for (number, grid) in (0..).zip(grids) {
        if number == MAX_FRAMES {
            return Err(Error::limit("there are more than 10 million").at(LABEL));
        }
        let bytes = array_of(grid.as_ref()).map_err(|error| error.at(format!("board {number}")))?;
        file.write_all(&bytes).map_err(unwritable)?;
        cancel::poll(bytes.len())?;
    }

    let length = file.stream_position().map_err(unwritable)?;
    let file = file
        .into_inner()
        .map_err(|error| unwritable(error.into_error()))?;
    Ok(Input::held(LABEL.into(), file, length))
}

fn array_of<Cell: Copy + Into<f64>>(rows: &[impl AsRef<[Cell]>]) -> Result<Vec<u8>> {
    let size = BoardSize::of_rows(rows)?;

    let mut bytes = NpyHeader::of_one_array("<f8", [1, size.height as u64, size.width as u64]);
    for row in rows {
        for &cell in row.as_ref() {
            bytes.extend(cell.into().to_le_bytes());
        }
    }
    Ok(bytes)
}
