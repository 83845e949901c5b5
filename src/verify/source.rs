//! Reading another program's frames as boards, from whatever it wrote. The content tells the kind.

use std::io::BufRead;
use std::path::Path;
use std::time::Duration;

use crate::board::{self, Board, NpyReader, Numbering, Recording};
use crate::decode::{Header, sequence_of};
use crate::error::{Error, Result};
use crate::input::{FileKind, Input};
use crate::options::Size;
use crate::recognize::{BoardHints, Sighting, read_pictures};
use crate::spelling::Argument;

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
    /// What a program made of the boards that it was run on.
    Answers,
}

/// A program's frames.
pub struct ProgramFrames {
    /// What messages call them.
    pub label: String,
    pub kind: FramesKind,
    pub recording: Recording,
    /// A picture's header, which may hold a recipe.
    pub header: Option<Header>,
    /// How the board was found in a picture that has no recipe.
    pub sighting: Option<Sighting>,
    pub warnings: Vec<String>,
}

impl ProgramFrames {
    fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            kind: FramesKind::Grids,
            recording: Recording::new(),
            header: None,
            sighting: None,
            warnings: Vec::new(),
        }
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        Size::of_boards(&self.recording)
    }

    fn read_pictures(&mut self, input: &Input, is_video: bool, hints: &BoardHints) -> Result<()> {
        let recognition = read_pictures(input, is_video, hints)?;

        self.recording = recognition.recording;
        self.kind = FramesKind::Picture;
        self.header = recognition.header;
        self.sighting = recognition.sighting;
        self.warnings = recognition.warnings;
        Ok(())
    }

    fn read_array(&mut self, file: NpyReader<impl BufRead>, numbering: Numbering) -> Result<()> {
        self.kind = FramesKind::Array;
        self.recording = Recording::of_array(file, numbering)?;
        Ok(())
    }

    fn read_log(&mut self, input: impl BufRead, live: Option<&str>) -> Result<()> {
        let mut add = |board: Board| self.recording.push(board, Duration::ZERO);

        self.kind = FramesKind::Text;
        self.warnings = board::read_log(input, &self.label, live, &mut add)?;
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

/// Reads a picture, a folder of them, a video, a `.npy` or text. `live` names the live symbols
/// or numbers, and an array may have as many `states` as that.
pub fn read_file(
    input: Input,
    hints: &BoardHints,
    live: Option<&str>,
    states: u16,
) -> Result<ProgramFrames> {
    let input = input.or_stdin();
    let mut frames = ProgramFrames::new(input.to_string());

    if sequence_of(&input).is_some() {
        if is_folder_of_boards(input.name()) {
            let cause = format!("only PNG files are read from a folder; {ONE_ARRAY}");
            return Err(Error::input(cause).at(&input));
        }
        frames.read_pictures(&input, false, hints)?;
        return frames.checked();
    }

    let file = input.open()?;
    let kind = file.kind;
    if kind == FileKind::Zip {
        let cause = format!("it is an .npz or another zip file, which cannot be read; {ONE_ARRAY}");
        return Err(Error::input(cause).at(&input));
    }

    if kind.has_frames() {
        // Finding a board takes more than one look.
        frames.read_pictures(&file.into_rereadable()?, kind == FileKind::Video, hints)?;
    } else {
        if kind == FileKind::Npy {
            let array = NpyReader::new(file.into_stream(), &frames.label, input.length());
            frames.read_array(array, Numbering::of_rule(states, live))?;
        } else {
            frames.read_log(file.into_stream(), live)?;
        }

        if hints.crop.is_some() {
            let warning = format!(
                "{} has no effect on {input}, which is no picture",
                Argument::Crop
            );
            frames.warnings.push(warning);
        }
    }
    frames.checked()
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
