//! Boards in numpy's `.npy` files: one of two dimensions, or many of three.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use super::cells::{Board, BoardSize};
use super::npy_header::{NpyHeader, read_error};
use super::symbols::Symbol;
use crate::error::{Error, Result};
use crate::limits::MAX_FRAMES;
use crate::spelling::Opt;

/// How many numbers are read at a time.
const CHUNK_ITEMS: usize = 1 << 14;
/// How many cells are gathered at a time from frames in Fortran order.
const BATCH_CELLS: usize = 16 << 20;

/// Reads a file of one board. `live` is the text of `--live`.
pub fn read_npy(input: impl Read, label: &str, live: Option<&str>) -> Result<Board> {
    let mut found = None;
    let mut keep = |board: Board| match found.replace(board) {
        None => Ok(()),
        Some(_) => Err(Error::input(format!(
            "{label} holds several boards; save one of them, such as frames[0]"
        ))),
    };

    NpyReader::new(input, label, live).read(&mut keep)?;
    found.ok_or_else(|| Error::input(format!("{label} holds no board")))
}

/// Hands each board in a file to `sink`. Memory does not grow with their number.
pub fn read_npy_frames(
    input: impl Read,
    label: &str,
    live: Option<&str>,
    sink: &mut dyn FnMut(Board) -> Result<()>,
) -> Result<()> {
    NpyReader::new(input, label, live).read(sink)
}

struct NpyReader<'a, R> {
    input: BufReader<R>,
    label: &'a str,
    /// The numbers that `--live` names.
    named: Option<Vec<Symbol>>,
    /// The one number other than 0, once it has appeared.
    live_number: Option<f64>,
}

impl<'a, R: Read> NpyReader<'a, R> {
    fn new(input: R, label: &'a str, live: Option<&str>) -> Self {
        let parse = |text: &str| text.split([',', ' ']).filter_map(Symbol::parse).collect();
        Self {
            input: BufReader::new(input),
            label,
            named: live.map(parse),
            live_number: None,
        }
    }

    /// Calling `np.save` again on an open file adds another array, so this reads on to the end.
    fn read(&mut self, sink: &mut dyn FnMut(Board) -> Result<()>) -> Result<()> {
        let label = self.label;
        let mut first_size = None;

        loop {
            let header = NpyHeader::read(&mut self.input).map_err(|error| match first_size {
                None => error.at(label),
                Some(_) => error.at(format!("{label}, after its array")),
            })?;
            let (frames, size) = frames_and_size(&header).map_err(|error| error.at(label))?;
            let expected = *first_size.get_or_insert(size);
            if size != expected {
                let cause = format!("its boards differ in size: {expected}, and then {size}");
                return Err(Error::input(cause).at(label));
            }

            if header.is_fortran_order {
                self.read_interleaved(&header, frames, size, sink)?;
            } else {
                for _ in 0..frames {
                    let cells = self.read_cells(&header, size.area())?;
                    sink(Board::from_cells(size.width, cells))?;
                }
            }

            let rest = self.input.fill_buf();
            if rest
                .map_err(|cause| read_error(cause).at(label))?
                .is_empty()
            {
                return Ok(());
            }
        }
    }

    fn read_cells(&mut self, header: &NpyHeader, count: usize) -> Result<Vec<u8>> {
        let mut cells = Vec::new();
        let mut bytes = Vec::new();

        while cells.len() < count {
            let items = CHUNK_ITEMS.min(count - cells.len());
            bytes.resize(items * header.item_size, 0);
            let filled = self.input.read_exact(&mut bytes);
            filled.map_err(|cause| read_error(cause).at(self.label))?;

            for item in bytes.chunks_exact(header.item_size) {
                cells.push(self.is_alive(header.number(item))?.into());
            }
        }
        Ok(cells)
    }

    fn is_alive(&mut self, number: f64) -> Result<bool> {
        if let Some(named) = &self.named {
            let truth = Symbol::Truth(number != 0.0);
            return Ok(named.contains(&Symbol::Number(number)) || named.contains(&truth));
        }
        if number == 0.0 {
            return Ok(false);
        }

        let live = *self.live_number.get_or_insert(number);
        if number == live {
            return Ok(true);
        }
        let cause = if number.is_nan() {
            "it holds a value that is not a real number".into()
        } else {
            format!("it holds both {live} and {number}, and a board has 0 and one other number")
        };
        let fix = format!(
            "save it as board == 1, or name the live number with {}",
            Opt::Live
        );
        Err(Error::input(format!("{cause}; {fix}")).at(self.label))
    }

    /// In Fortran order the file gives one cell of every frame, and then the next cell down. No
    /// frame is whole until the end, so the cells wait in a temporary file if they are many.
    fn read_interleaved(
        &mut self,
        header: &NpyHeader,
        frames: usize,
        size: BoardSize,
        sink: &mut dyn FnMut(Board) -> Result<()>,
    ) -> Result<()> {
        let total = frames as u64 * size.area() as u64;
        if frames == 1 || total <= BATCH_CELLS as u64 {
            let cells = self.read_cells(header, total as usize)?;
            return gather_frames(io::Cursor::new(cells), frames, size, sink);
        }

        let mut file = BufWriter::new(tempfile::tempfile().map_err(temporary_error)?);
        let mut left = total;
        while left > 0 {
            let cells = self.read_cells(header, left.min(CHUNK_ITEMS as u64) as usize)?;
            file.write_all(&cells).map_err(temporary_error)?;
            left -= cells.len() as u64;
        }

        file.flush().map_err(temporary_error)?;
        gather_frames(BufReader::new(file.get_ref()), frames, size, sink)
    }
}

/// Makes boards of cells in Fortran order, a batch of frames to each pass over them.
fn gather_frames(
    mut cells: impl Read + Seek,
    frames: usize,
    size: BoardSize,
    sink: &mut dyn FnMut(Board) -> Result<()>,
) -> Result<()> {
    let batch_frames = (BATCH_CELLS / size.area()).clamp(1, CHUNK_ITEMS);

    for first in (0..frames).step_by(batch_frames) {
        let count = batch_frames.min(frames - first);
        let mut boards = vec![vec![0; size.area()]; count];
        let mut states = vec![0; count];

        let start = io::SeekFrom::Start(first as u64);
        cells.seek(start).map_err(temporary_error)?;
        for x in 0..size.width {
            for y in 0..size.height {
                cells.read_exact(&mut states).map_err(temporary_error)?;
                let other_frames = (frames - count) as i64;
                cells.seek_relative(other_frames).map_err(temporary_error)?;

                for (board, &state) in boards.iter_mut().zip(&states) {
                    board[y * size.width + x] = state;
                }
            }
        }

        for board in boards {
            sink(Board::from_cells(size.width, board))?;
        }
    }
    Ok(())
}

fn temporary_error(cause: io::Error) -> Error {
    Error::io("use", "a temporary file", &cause)
}

fn frames_and_size(header: &NpyHeader) -> Result<(usize, BoardSize)> {
    let (frames, rows, columns) = match header.shape[..] {
        [rows, columns] => (1, rows, columns),
        [frames, rows, columns] => (frames, rows, columns),
        _ => {
            return Err(Error::input(format!(
                "its shape is {:?}, and not (rows, columns) or (frames, rows, columns)",
                header.shape
            )));
        }
    };

    if frames > MAX_FRAMES {
        return Err(Error::limit(format!(
            "it has {frames} frames, and the limit is {MAX_FRAMES}"
        )));
    }
    Ok((frames as usize, BoardSize::checked(columns, rows)?))
}
