//! The boards in numpy's `.npy` files: one of two dimensions, or many of three.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use tempfile::SpooledTempFile;

use super::cells::BoardSize;
use super::npy_header::{NpyHeader, read_error};
use super::npy_numbers::NumberType;
use crate::error::{Error, Result};
use crate::input::{FileReader, Input};
use crate::limits::MAX_FRAMES;
use crate::{cancel, system};

/// How many numbers are converted at a time.
const CHUNK_ITEMS: usize = 1 << 11;
/// How many bytes of frames in Fortran order are in memory at a time, unless one frame has more.
const BATCH_BYTES: usize = 16 << 20;
const MAX_BATCH_FRAMES: usize = 1 << 14;

/// One board of an array, as it is stored.
pub struct NumberBoard {
    /// Its place among the boards of its file, from 0.
    pub number: u64,
    pub size: BoardSize,
    number_type: NumberType,
    /// Row by row.
    bytes: Vec<u8>,
}

impl NumberBoard {
    /// Its numbers, if they are bytes, and have both 0 and 1 and nothing else. Most boards are such,
    /// and need not be converted one by one.
    pub fn zeros_and_ones(&self) -> Option<&[u8]> {
        if self.number_type.size != 1 {
            return None;
        }

        let all_bits = self.bytes.iter().fold(0, |bits, byte| bits | byte);
        if all_bits != 1 || !self.bytes.contains(&0) {
            return None;
        }
        Some(&self.bytes)
    }

    /// Hands over all its numbers in reading order, a few at a time.
    pub fn visit(&self, mut visit: impl FnMut(&[f64]) -> Result<()>) -> Result<()> {
        let mut numbers = Vec::new();
        for items in self.bytes.chunks(CHUNK_ITEMS * self.number_type.size) {
            self.number_type.convert(items, &mut numbers);
            visit(&numbers)?;
            cancel::poll(numbers.len())?;
        }
        Ok(())
    }
}

/// Reads a file's boards in order. Memory does not grow with their number.
///
/// Calling `np.save` again on an open file adds another array, so this reads on to the end.
pub struct NpyReader<R> {
    input: R,
    label: String,
    /// Of the file, if that is known.
    length: Option<u64>,
    array: Option<Array>,
    boards_read: u64,
}

/// The array that is being read.
struct Array {
    number_type: NumberType,
    size: BoardSize,
    frames_left: usize,
    interleaved: Option<Interleaved>,
}

impl NpyReader<BufReader<FileReader>> {
    /// Starts at the first byte of a file.
    pub fn open(file: &Input) -> Result<Self> {
        let reader = BufReader::new(file.reader()?);
        Ok(Self::new(reader, &file.to_string(), file.length()))
    }
}

impl<R: BufRead> NpyReader<R> {
    /// Messages call the file `label`.
    pub fn new(input: R, label: &str, length: Option<u64>) -> Self {
        Self {
            input,
            label: label.into(),
            length,
            array: None,
            boards_read: 0,
        }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// None after the last board.
    pub fn next_board(&mut self) -> Result<Option<NumberBoard>> {
        self.read_board().map_err(|error| error.at(&self.label))
    }

    fn read_board(&mut self) -> Result<Option<NumberBoard>> {
        let array = loop {
            match &mut self.array {
                Some(array) if array.frames_left > 0 => break array,
                Some(_) if self.input.fill_buf().map_err(read_error)?.is_empty() => {
                    return Ok(None);
                }
                _ => self.array = Some(self.start_array()?),
            }
        };

        let board_bytes = array.size.area() * array.number_type.size;
        let bytes = match &mut array.interleaved {
            Some(frames) => frames.next_frame().map_err(temporary_error)?,
            None => read_exactly(&mut self.input, board_bytes)?,
        };
        array.frames_left -= 1;

        let board = NumberBoard {
            number: self.boards_read,
            size: array.size,
            number_type: array.number_type,
            bytes,
        };
        self.boards_read += 1;
        Ok(Some(board))
    }

    fn start_array(&mut self) -> Result<Array> {
        let number = self.boards_read;
        let header = NpyHeader::read(&mut self.input).map_err(|error| match self.array {
            None => error,
            Some(_) => error.at("after its array"),
        })?;
        let (frames, size) = frames_and_size(&header, number)?;

        if let Some(earlier) = &self.array
            && earlier.size != size
        {
            return Err(Error::input(format!(
                "its boards differ in size: {}, and then {size} from board {number} on",
                earlier.size
            )));
        }

        let number_type = header.number_type;
        let bytes = frames as u64 * size.area() as u64 * number_type.size as u64;
        if let Some(length) = self.length
            && bytes > length
        {
            return Err(Error::input(format!(
                "it is cut short: its header promises {bytes} bytes, and the file has {length}"
            )));
        }

        let mut interleaved = None;
        if header.is_fortran_order {
            let data = (&mut self.input).take(bytes);
            interleaved = Some(Interleaved::save(data, frames, size, number_type.size)?);
        }
        Ok(Array {
            number_type,
            size,
            frames_left: frames,
            interleaved,
        })
    }
}

/// Whether a plain file is a `.npy` of two boards or more.
pub fn holds_several_boards(path: &std::path::Path) -> bool {
    let file = Input::from(path);
    if !file.is_rereadable() {
        return false;
    }
    let Ok(mut array) = NpyReader::open(&file) else {
        return false;
    };

    // Only reading it as a recording says what is wrong with one.
    match array.start_array() {
        Ok(first) if first.frames_left > 1 => true,
        Ok(first) => {
            array.array = Some(first);
            array.read_board().is_ok() && !matches!(array.read_board(), Ok(None))
        }
        Err(_) => false,
    }
}

/// Takes memory only as the bytes come, since a pipe's header may promise any number.
fn read_exactly(input: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length.min(BATCH_BYTES));
    let mut data = input.take(length as u64);
    data.read_to_end(&mut bytes).map_err(read_error)?;

    if bytes.len() < length {
        return Err(read_error(io::ErrorKind::UnexpectedEof.into()));
    }
    Ok(bytes)
}

/// An array in Fortran order, which has one cell of every frame and then the next cell down. No
/// frame is whole until the end, so the array is saved, and each pass over it gathers a few frames.
struct Interleaved {
    file: BufReader<SpooledTempFile>,
    frames: usize,
    size: BoardSize,
    item_size: usize,
    frames_gathered: usize,
    gathered: VecDeque<Vec<u8>>,
}

impl Interleaved {
    fn save(
        mut data: io::Take<impl Read>,
        frames: usize,
        size: BoardSize,
        item_size: usize,
    ) -> Result<Self> {
        let mut file = system::spool(BATCH_BYTES);
        io::copy(&mut data, &mut file).map_err(read_error)?;
        if data.limit() > 0 {
            return Err(read_error(io::ErrorKind::UnexpectedEof.into()));
        }

        Ok(Self {
            file: BufReader::new(file),
            frames,
            size,
            item_size,
            frames_gathered: 0,
            gathered: VecDeque::new(),
        })
    }

    fn next_frame(&mut self) -> io::Result<Vec<u8>> {
        if self.gathered.is_empty() {
            self.gather()?;
        }
        Ok(self.gathered.pop_front().unwrap_or_default())
    }

    fn gather(&mut self) -> io::Result<()> {
        let item_size = self.item_size;
        let board_bytes = self.size.area() * item_size;
        let batch_frames = (BATCH_BYTES / board_bytes).clamp(1, MAX_BATCH_FRAMES);
        let count = batch_frames.min(self.frames - self.frames_gathered);

        let mut boards = vec![vec![0; board_bytes]; count];
        let mut items = vec![0; count * item_size];
        let other_frames = ((self.frames - count) * item_size) as i64;

        let first_item = (self.frames_gathered * item_size) as u64;
        self.file.seek(SeekFrom::Start(first_item))?;
        for x in 0..self.size.width {
            cancel::poll(self.size.height * count).map_err(io::Error::other)?;

            for y in 0..self.size.height {
                self.file.read_exact(&mut items)?;
                self.file.seek_relative(other_frames)?;

                let place = (y * self.size.width + x) * item_size;
                for (board, item) in boards.iter_mut().zip(items.chunks(item_size)) {
                    board[place..place + item_size].copy_from_slice(item);
                }
            }
        }

        self.frames_gathered += count;
        self.gathered = boards.into();
        Ok(())
    }
}

fn temporary_error(cause: io::Error) -> Error {
    Error::io("use", "a temporary file", &cause)
}

/// `first_board` is the number of the array's first board in its file.
fn frames_and_size(header: &NpyHeader, first_board: u64) -> Result<(usize, BoardSize)> {
    let (frames, rows, columns) = match header.shape[..] {
        [rows, columns] => (1, rows, columns),
        [frames, rows, columns] => (frames, rows, columns),
        [_, _, _, channels @ (3 | 4)] => {
            return Err(Error::input(format!(
                "board {first_board} is a colour picture, with {channels} numbers for each cell; \
                 save the states, or one channel such as frames[..., 0]"
            )));
        }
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
