//! Finding the board in anybody's pictures, and reading its cells.
//!
//! A picture's own [`recipe`] says where its cells are. For any other, [`search`] looks at a few
//! frames and proposes a [`grid`]. Every frame is then read through that grid and must fit it.
//! Frames that do not fit join the sample, and the search runs again. The rule plays no part.

mod clues;
mod colors;
mod fitting;
mod frames;
mod grid;
mod lattice;
mod levels;
mod outline;
mod picture;
mod recipe;
mod refusal;
mod region;
mod sample;
mod search;
mod sighting;
mod smudges;
mod stray;
mod tiles;
mod twins;
mod video;

pub use refusal::run_instead;
pub use sighting::{EdgeSign, Sighting};
pub use twins::Twins;

use self::frames::{PictureSource, SourceFrame};
use self::grid::{Misfit, PixelGrid};
use self::sample::FrameSample;
use self::search::Found;
use self::smudges::Smudges;
use crate::board::{Board, Recording};
use crate::decode::Header;
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::input::Input;
use crate::life::Rect;
use crate::options::{Opt, Size};
use crate::spelling::Argument;

/// How often the search runs before a frame that does not fit is an error.
const MAX_SEARCHES: usize = 6;

/// What the user knows about the board.
#[derive(Clone, Copy, Default)]
pub struct BoardHints {
    /// `--size`: the columns and rows. It is binding.
    pub size: Option<Size>,
    /// `--crop`: the board's pixels. It is binding.
    pub crop: Option<Rect>,
    /// The size of a start or of another file. It only settles what the picture leaves open.
    pub likely_size: Option<Size>,
}

/// What was read from a file.
pub struct Recognition {
    /// Unless a recipe told which colour is alive, 1 is just one of the two, the same in all frames.
    pub recording: Recording,
    /// A video has none.
    pub header: Option<Header>,
    /// None if a recipe told where the cells are.
    pub sighting: Option<Sighting>,
    pub warnings: Vec<String>,
}

/// Reads the board in each frame of a sequence, or of a file that can be read several times.
pub fn read_pictures(input: &Input, is_video: bool, hints: &BoardHints) -> Result<Recognition> {
    let source = PictureSource::find(input, is_video, hints.crop)?;
    let header = source.header()?;

    if let Some(recording) = recipe::read(&source, hints)? {
        return Ok(Recognition {
            recording,
            header,
            sighting: None,
            warnings: Vec::new(),
        });
    }

    let (found, mut recording, smudged) = read_by_search(&source, hints)?;
    recording.knows_live_cells = false;

    let mut warnings = found.warnings.clone();
    let all_cells = Region::of_size(found.grid.columns.len(), found.grid.rows.len());
    let mut cells = all_cells.clone();
    let mut edges = found.edges;
    if edges == EdgeSign::Unseen {
        let live = live_area(&mut recording)?;
        if live
            .as_ref()
            .is_some_and(|live| live.touches_side_of(&all_cells))
        {
            edges = EdgeSign::Cut;
        }

        cells = found.grid.cells_in_use(live);
        check_unseen_size(cells.size(), hints).map_err(|error| error.at(input))?;
        if hints.size.is_none() && hints.likely_size != Some(cells.size()) {
            warnings.push(format!(
                "the board's edges cannot be seen, so it is taken to be the {}x{} cells where there \
                 is life; if that is wrong, give {} and {}", cells.width(), cells.height(), Opt::Size.with("WxH"), Argument::Crop.with("X,Y,W,H")));
        }
        recording =
            recording.mapped(|board| board.cropped(cells.columns.clone(), cells.rows.clone()))?;
    }

    Ok(Recognition {
        recording,
        header,
        sighting: Some(Sighting::new(&found, &cells, edges, &smudged, hints)),
        warnings,
    })
}

/// The smallest rectangle around the cells that are 1 in some frame.
pub fn live_area(recording: &mut Recording) -> Result<Option<Region>> {
    let mut area: Option<Region> = None;

    for index in 0..recording.keyframes() {
        let board = recording.keyframe(index)?.board;
        for y in 0..board.height() {
            let first = board.row(y).iter().position(|&cell| cell != 0);
            let last = board.row(y).iter().rposition(|&cell| cell != 0);
            let (Some(first), Some(last)) = (first, last) else {
                continue;
            };

            let in_row = Region {
                columns: first..last + 1,
                rows: y..y + 1,
            };
            area = match area {
                Some(so_far) => Some(so_far.union(&in_row)),
                None => Some(in_row),
            };
        }
    }
    Ok(area)
}

fn check_unseen_size(size: Size, hints: &BoardHints) -> Result<()> {
    match hints.size {
        Some(wanted) if wanted != size => Err(Error::input(format!(
            "the board's edges cannot be seen, and its life covers {size} cells, not the {wanted} \
             of {}; give its pixels with {}",
            Opt::Size,
            Argument::Crop.with("X,Y,W,H")
        ))),
        _ => Ok(()),
    }
}

/// Searches until a grid fits every frame. The last value has the cells that ticks may lie on.
fn read_by_search(source: &PictureSource, hints: &BoardHints) -> Result<(Found, Recording, Board)> {
    let mut sample = FrameSample::of_first_frames(source)?;
    let mut found = search::find(sample.pictures(), hints, source.is_video());
    if found.is_none() && sample.add_later_frames(source)? {
        found = search::find(sample.pictures(), hints, source.is_video());
    }
    let Some(mut found) = found else {
        let message = refusal::no_board(sample.pictures(), hints, source.is_video());
        return Err(source.error(message));
    };

    let mut searches = 1;
    loop {
        let problem = match read_all(source, &found.grid, &mut sample)? {
            Reading::Whole { recording, smudged } => return Ok((found, *recording, smudged)),
            Reading::Stopped { frame, misfit } => {
                source.error(refusal::misfit(frame, &misfit, hints))
            }
        };
        if searches == MAX_SEARCHES {
            return Err(problem);
        }
        searches += 1;
        found = search::find(sample.pictures(), hints, source.is_video()).ok_or(problem)?;
    }
}

enum Reading {
    Whole {
        recording: Box<Recording>,
        smudged: Board,
    },
    /// At the first frame that does not fit.
    Stopped { frame: u64, misfit: Misfit },
}

/// Reads every frame. If one does not fit, it and a few after it join the sample.
fn read_all(source: &PictureSource, grid: &PixelGrid, sample: &mut FrameSample) -> Result<Reading> {
    let mut frames = source.frames()?;
    let mut recording = Recording::new();
    let mut smudges = Smudges::new(grid);
    let mut previous: Option<(SourceFrame, Vec<u8>)> = None;

    while let Some(frame) = frames.next_frame()? {
        let before = previous
            .as_ref()
            .map(|(frame, cells)| (&frame.picture, cells.as_slice()));

        match grid.read_after(before, &frame.picture) {
            Ok(cells) => {
                let board = Board::from_cells(grid.columns.len(), cells.clone());
                recording.push(board, frame.duration)?;
                smudges.add(&frame.picture, &cells);
                previous = Some((frame, cells));
            }
            Err(misfit) => {
                let number = frame.number;
                if let Some((before, _)) = previous {
                    sample.add(before.picture);
                }
                sample.add(frame.picture);
                sample.add_spread(&mut frames)?;
                return Ok(Reading::Stopped {
                    frame: number,
                    misfit,
                });
            }
        }
    }
    Ok(Reading::Whole {
        recording: Box::new(recording),
        smudged: smudges.board(),
    })
}
