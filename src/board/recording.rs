//! A run of boards, kept so that it can be gone through several times.
//!
//! The boards are packed into a temporary file, so memory does not grow with their number. A board
//! that repeats the one before is stored once.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::time::Duration;

use tempfile::SpooledTempFile;

use super::{Board, NpyReader, Numbering};
use crate::cancel;
use crate::error::{Error, Result};
use crate::life::{live_words, unpack_word};
use crate::limits::MAX_FRAMES;
use crate::system;

/// The boards move from memory to disk once they take this many bytes.
const BYTES_IN_MEMORY: usize = 4 << 20;
/// Each stored board starts with the number of its first frame.
const NUMBER_BYTES: usize = size_of::<u64>();

/// A board, and the first of the frames in a row that show it.
pub struct Keyframe {
    pub frame: u64,
    pub board: Board,
}

/// How long one board stayed.
#[derive(Clone, Copy, Default)]
pub struct Hold {
    pub frames: u64,
    /// Zero if the frames have no times.
    pub duration: Duration,
}

/// All the boards of one file or program.
pub struct Recording {
    file: SpooledTempFile,
    /// If so, a cell is stored as a bit, and otherwise as a byte.
    has_two_states: bool,
    latest: Option<Board>,
    keyframes: u64,
    frames: u64,
    /// Live cells, summed over the keyframes.
    population: u64,
    is_inverted: bool,
    /// False for a picture whose two colours have yet to be told apart.
    pub knows_live_cells: bool,
    /// A 1 for each cell that the picture hides. The boards have 0 there.
    pub hidden: Option<Board>,
    /// The hold of the last board.
    pub last_hold: Hold,
    /// The most frames, and the longest time, that any earlier board stayed.
    pub longest_earlier_hold: Hold,
    /// The time of the shortest frame.
    pub shortest_frame: Duration,
}

impl Recording {
    /// For boards of any states.
    pub fn of_states() -> Self {
        Self {
            has_two_states: false,
            ..Self::new()
        }
    }

    /// For boards of live and dead cells.
    pub fn new() -> Self {
        Self {
            has_two_states: true,
            file: system::spool(BYTES_IN_MEMORY),
            latest: None,
            keyframes: 0,
            frames: 0,
            population: 0,
            is_inverted: false,
            knows_live_cells: true,
            hidden: None,
            last_hold: Hold::default(),
            longest_earlier_hold: Hold::default(),
            shortest_frame: Duration::MAX,
        }
    }

    /// All the boards of a `.npy`.
    pub fn of_array(mut file: NpyReader<impl BufRead>, mut numbering: Numbering) -> Result<Self> {
        let mut recording = Self::new();
        recording.has_two_states = numbering.has_two_states();

        while let Some(numbers) = file.next_board()? {
            let board = numbering.cells_of(&numbers);
            let added = board.and_then(|board| recording.push(board, Duration::ZERO));
            added.map_err(|error| error.at(file.label()))?;
        }
        Ok(recording)
    }

    /// Adds the next frame. All must be added before any is read.
    pub fn push(&mut self, board: Board, duration: Duration) -> Result<()> {
        cancel::check()?;
        self.check_fits(&board)?;

        if self.latest.as_ref() != Some(&board) {
            self.store(&board).map_err(unwritable)?;
            self.keyframes += 1;
            self.population += board.population();
            self.latest = Some(board);

            let ended = std::mem::take(&mut self.last_hold);
            let longest = &mut self.longest_earlier_hold;
            longest.frames = longest.frames.max(ended.frames);
            longest.duration = longest.duration.max(ended.duration);
        }

        self.frames += 1;
        self.last_hold.frames += 1;
        self.last_hold.duration = self.last_hold.duration.saturating_add(duration);
        self.shortest_frame = self.shortest_frame.min(duration);
        Ok(())
    }

    fn check_fits(&self, board: &Board) -> Result<()> {
        if self.frames == MAX_FRAMES {
            return Err(Error::limit("it has more than 10 million frames"));
        }

        let size = (board.width(), board.height());
        if self.frames > 0 && size != self.size() {
            let (width, height) = self.size();
            return Err(Error::input(format!(
                "frame {} has {}x{} cells, and the frames before it {width}x{height}",
                self.frames, size.0, size.1
            )));
        }
        Ok(())
    }

    fn store(&mut self, board: &Board) -> io::Result<()> {
        let mut bytes = self.frames.to_le_bytes().to_vec();
        if !self.has_two_states {
            bytes.extend_from_slice(board.cells());
            return self.file.write_all(&bytes);
        }

        for word in live_words(board.cells()) {
            bytes.extend(word.to_le_bytes());
        }
        self.file.write_all(&bytes)
    }

    /// The width and height of every board. Both are 0 until there is one.
    pub fn size(&self) -> (usize, usize) {
        match &self.latest {
            Some(board) => (board.width(), board.height()),
            None => (0, 0),
        }
    }

    /// The number of frames, repeats included.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The number of frames that differ from the one before, the first included.
    pub fn keyframes(&self) -> u64 {
        self.keyframes
    }

    /// Live cells, summed over the keyframes.
    pub fn population(&self) -> u64 {
        if self.is_inverted {
            self.cell_count() - self.population
        } else {
            self.population
        }
    }

    fn cell_count(&self) -> u64 {
        let (width, height) = self.size();
        self.keyframes * (width * height) as u64
    }

    /// Swaps alive and dead in all that is read from here on.
    pub fn invert(&mut self) {
        self.is_inverted = !self.is_inverted;
    }

    /// Takes the rarer of two colours to be alive, unless the live cells are known.
    pub fn guess_live_cells(&mut self) {
        if !self.knows_live_cells && 2 * self.population() > self.cell_count() {
            self.invert();
        }
    }

    /// Reads one of the [`Self::keyframes`].
    pub fn keyframe(&mut self, index: u64) -> Result<Keyframe> {
        cancel::check()?;

        let frame = self.first_frame_of(index)?;
        let mut cells = vec![0; self.stored_bytes()];
        self.file.read_exact(&mut cells).map_err(unreadable)?;
        if self.has_two_states {
            cells = self.unpacked(&cells);
        }

        let (width, _) = self.size();
        Ok(Keyframe {
            frame,
            board: Board::from_cells(width, cells),
        })
    }

    /// The index of the keyframe that a frame shows.
    pub fn keyframe_of(&mut self, frame: u64) -> Result<u64> {
        // Each repeat puts it at most one earlier, so with none there is nothing to search.
        let repeats = self.frames - self.keyframes;
        let mut earliest = frame.saturating_sub(repeats);
        let mut latest = frame.min(self.keyframes - 1);

        while earliest < latest {
            let middle = (earliest + latest).div_ceil(2);
            if self.first_frame_of(middle)? <= frame {
                earliest = middle;
            } else {
                latest = middle - 1;
            }
        }
        Ok(earliest)
    }

    /// Reads the number before a keyframe's cells, and leaves the file at those.
    fn first_frame_of(&mut self, index: u64) -> Result<u64> {
        let offset = index * (NUMBER_BYTES + self.stored_bytes()) as u64;
        self.file
            .seek(SeekFrom::Start(offset))
            .map_err(unreadable)?;

        let mut number = [0; NUMBER_BYTES];
        self.file.read_exact(&mut number).map_err(unreadable)?;
        Ok(u64::from_le_bytes(number))
    }

    /// Of one board's cells.
    fn stored_bytes(&self) -> usize {
        let (width, height) = self.size();
        if self.has_two_states {
            (width * height).div_ceil(64) * size_of::<u64>()
        } else {
            width * height
        }
    }

    fn unpacked(&self, packed: &[u8]) -> Vec<u8> {
        let (words, _) = packed.as_chunks::<8>();
        let mut cells = vec![0; 64 * words.len()];

        let (groups, _) = cells.as_chunks_mut::<64>();
        for (group, &bytes) in groups.iter_mut().zip(words) {
            let word = u64::from_le_bytes(bytes);
            unpack_word(if self.is_inverted { !word } else { word }, group);
        }

        let (width, height) = self.size();
        cells.truncate(width * height);
        cells
    }

    /// The same frames with each board changed. Neighbours that become equal count as repeats.
    pub fn mapped(&mut self, change: impl Fn(&Board) -> Board) -> Result<Self> {
        let mut result = Self::new();
        result.has_two_states = self.has_two_states;
        for index in 0..self.keyframes {
            let keyframe = self.keyframe(index)?;

            // Repeats are not stored, but frames keep their numbers.
            result.frames = keyframe.frame;
            result.push(change(&keyframe.board), Duration::ZERO)?;
        }

        Ok(Self {
            frames: self.frames,
            knows_live_cells: self.knows_live_cells,
            last_hold: self.last_hold,
            longest_earlier_hold: self.longest_earlier_hold,
            shortest_frame: self.shortest_frame,
            ..result
        })
    }

    /// Whether `holds` is true of every keyframe with the one after it. It stops at the first no.
    pub fn every_transition(
        &mut self,
        mut holds: impl FnMut(&Keyframe, &Keyframe) -> bool,
    ) -> Result<bool> {
        let mut before = self.keyframe(0)?;
        for index in 1..self.keyframes {
            let after = self.keyframe(index)?;
            if !holds(&before, &after) {
                return Ok(false);
            }
            before = after;
        }
        Ok(true)
    }
}

fn unwritable(cause: io::Error) -> Error {
    Error::io("write", "a temporary file for the boards", &cause)
}

fn unreadable(cause: io::Error) -> Error {
    Error::io("read", "the temporary file of the boards", &cause)
}
