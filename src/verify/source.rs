//! Reading another program's frames as boards, from whatever it wrote. The content tells the kind.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use crate::board::{self, Board, Recording};
use crate::decode::{Header, looks_like_picture};
use crate::descriptors::is_descriptor;
use crate::error::{Error, Result};
use crate::options::Size;
use crate::output::Sequence;
use crate::recognize::{BoardHints, looks_like_video, read_pictures};
use crate::spelling::Argument;

/// The name that stands for standard input.
const STDIN: &str = "-";
/// The most of a piped picture or video that is read.
const MAX_PIPED_BYTES: u64 = 2 << 30;
/// Enough of a file's start to tell its kind.
const SIGNATURE_BYTES: u64 = 512;
/// How a zip file starts, and so an `.npz`.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// The way forward from any other way of saving arrays.
pub const ONE_ARRAY: &str =
    "use np.save, with all frames in one array of shape (frames, rows, columns)";

/// What a program's frames were read from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FramesKind {
    /// Also a video, or a folder of pictures.
    Picture,
    Array,
    Text,
    /// A Rust program's own grids.
    Grids,
}

/// A program's frames.
pub struct ProgramFrames {
    /// What messages call them.
    pub label: String,
    pub kind: FramesKind,
    pub recording: Recording,
    /// A picture's header, which may hold a recipe.
    pub header: Option<Header>,
    pub warnings: Vec<String>,
}

impl ProgramFrames {
    fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            kind: FramesKind::Grids,
            recording: Recording::new(),
            header: None,
            warnings: Vec::new(),
        }
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        let (width, height) = self.recording.size();
        Size {
            width: width as u64,
            height: height as u64,
        }
    }

    fn read_pictures(&mut self, path: &Path, hints: &BoardHints) -> Result<()> {
        let recognition = read_pictures(path, hints, &mut |board, duration| {
            self.recording.push(board, duration)
        })?;

        self.recording.knows_live_cells = recognition.knows_live_color;
        self.recording.hidden = recognition.hidden;
        self.kind = FramesKind::Picture;
        self.header = recognition.header;
        self.warnings = recognition.warnings;
        Ok(())
    }

    /// A pipe can be read only once, and finding a board takes more than one look.
    fn read_piped_pictures(&mut self, input: impl Read, hints: &BoardHints) -> Result<()> {
        let unreadable = |cause: io::Error| Error::io("read", &self.label, &cause);

        let mut copy = tempfile::NamedTempFile::new().map_err(unreadable)?;
        let length = io::copy(&mut input.take(MAX_PIPED_BYTES), &mut copy).map_err(unreadable)?;
        if length == MAX_PIPED_BYTES {
            return Err(Error::limit("a piped picture must be under 2 GiB").at(&self.label));
        }

        let result = self.read_pictures(copy.path(), hints);
        result.map_err(|error| {
            error.with_name_replaced(&copy.path().display().to_string(), &self.label)
        })
    }

    fn read_cells(&mut self, input: impl BufRead, is_npy: bool, live: Option<&str>) -> Result<()> {
        let mut add = |board: Board| self.recording.push(board, Duration::ZERO);

        if is_npy {
            self.kind = FramesKind::Array;
            board::read_npy_frames(input, &self.label, live, &mut add)?;
        } else {
            self.kind = FramesKind::Text;
            self.warnings = board::read_log(input, &self.label, live, &mut add)?;
        }
        Ok(())
    }

    fn checked(self) -> Result<Self> {
        if self.recording.frames() == 0 {
            return Err(
                Error::input("no board was found; save one for each generation").at(&self.label),
            );
        }
        Ok(self)
    }
}

/// Reads a picture, a folder of them, a video, a `.npy` or text. `live` names the live symbols of text.
pub fn read_file(path: &Path, hints: &BoardHints, live: Option<&str>) -> Result<ProgramFrames> {
    let is_stdin = path == Path::new(STDIN);
    let mut source = ProgramFrames::new(if is_stdin {
        "standard input".into()
    } else {
        path.display().to_string()
    });
    if Sequence::named_by(path).is_some() {
        if is_folder_of_boards(path) {
            let cause = format!("only PNG files are read from a folder; {ONE_ARRAY}");
            return Err(Error::input(cause).at(&source.label));
        }
        source.read_pictures(path, hints)?;
        return source.checked();
    }

    let unreadable = |cause: io::Error| Error::io("read", &source.label, &cause);
    let mut input: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut start = Vec::new();
    input
        .by_ref()
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut start)
        .map_err(unreadable)?;
    if start.starts_with(ZIP_SIGNATURE) {
        let cause = format!("it is an .npz or another zip file, which cannot be read; {ONE_ARRAY}");
        return Err(Error::input(cause).at(&source.label));
    }
    let whole_input = BufReader::new(start.as_slice().chain(input));

    if !looks_like_picture(&start) && !looks_like_video(&start) {
        source.read_cells(whole_input, board::looks_like_npy(&start), live)?;
        if hints.crop.is_some() {
            source.warnings.push(format!(
                "{} has no effect on {}, which is no picture",
                Argument::Crop,
                source.label
            ));
        }
    } else if !is_stdin && path.is_file() && !is_descriptor(path) {
        source.read_pictures(path, hints)?;
    } else {
        source.read_piped_pictures(whole_input, hints)?;
    }
    source.checked()
}

/// Whether a folder has files of cells, presumably one for each generation, and no PNG file.
fn is_folder_of_boards(path: &Path) -> bool {
    let Ok(entries) = path.read_dir() else {
        return false;
    };

    let mut has_boards = false;
    for entry in entries.flatten() {
        let name = entry.path();
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("png") => return false,
            Some("npy" | "csv" | "txt") => has_boards = true,
            _ => {}
        }
    }
    has_boards
}

/// Reads a Rust program's own grids, each a list of rows. A cell is alive unless it is the default.
pub fn read_grids<Grid, Row, Cell>(grids: impl IntoIterator<Item = Grid>) -> Result<ProgramFrames>
where
    Grid: AsRef<[Row]>,
    Row: AsRef<[Cell]>,
    Cell: Default + PartialEq,
{
    let mut source = ProgramFrames::new("the grids");

    for (frame, grid) in grids.into_iter().enumerate() {
        let board =
            Board::from_grid(grid.as_ref()).map_err(|error| error.at(format!("frame {frame}")))?;
        source.recording.push(board, Duration::ZERO)?;
    }
    source.checked()
}
