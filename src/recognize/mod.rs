//! Finding the board in anybody's pictures, and reading its cells.
//!
//! A picture's own [`recipe`] says where its cells are. For any other, [`search`] looks at a few
//! frames and proposes a [`grid`]. Every frame is then read through that grid and must fit it.
//! Frames that do not fit join the sample, and the search runs again. The rule plays no part.

mod clues;
mod colors;
mod frames;
mod grid;
mod lattice;
mod levels;
mod outline;
mod picture;
mod recipe;
mod region;
mod sample;
mod search;
mod spool;
mod stray;
mod tiles;
mod video;

use std::path::Path;
use std::time::Duration;

use self::frames::{PictureSource, SourceFrame};
use self::grid::{Misfit, PixelGrid};
use self::sample::FrameSample;
use self::search::Found;
use self::spool::Spool;
pub use self::video::looks_like_video;
use crate::board::Board;
use crate::decode::Header;
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::options::{Opt, Size};
use crate::spelling::Argument;

/// How often the search runs before a frame that does not fit is an error.
const MAX_SEARCHES: usize = 6;

/// What to do about a picture whose board is not found.
fn advice() -> String {
    format!(
        "give the board's cells with {} and its pixels with {}, \
    or draw it larger and sharper, in two colours (in matplotlib, with interpolation='nearest' \
    and a higher dpi)",
        Opt::Size.with("WxH"),
        Argument::Crop.with("X,Y,W,H")
    )
}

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

/// What was learnt about a file besides its boards.
pub struct Recognition {
    /// Whether a recipe told which colour is alive. If not, 1 is just one of the two colours, the
    /// same one in all frames.
    pub knows_live_color: bool,
    /// A 1 for each cell that a label hides. The boards have 0 there.
    pub hidden: Option<Board>,
    /// A video has none.
    pub header: Option<Header>,
    pub warnings: Vec<String>,
}

/// Hands `sink` each frame's board and duration (zero if untimed), in order.
///
/// `sink` is first called once the whole file is known to be readable.
pub fn read_pictures(
    path: &Path,
    hints: &BoardHints,
    sink: &mut dyn FnMut(Board, Duration) -> Result<()>,
) -> Result<Recognition> {
    let source = PictureSource::find(path, hints.crop)?;
    let header = source.header()?;

    if let Some(boards) = recipe::read(&source, hints)? {
        boards.spool.replay(None, sink)?;
        return Ok(Recognition {
            knows_live_color: true,
            hidden: boards.hidden,
            header,
            warnings: Vec::new(),
        });
    }

    let (found, spool) = read_by_search(&source, hints)?;
    let mut warnings = found.warnings;
    let mut window = None;
    if !found.has_edges {
        let cells = found.grid.cells_in_use(spool.live_area());
        check_unseen_size(cells.size(), hints).map_err(|error| error.at(path.display()))?;
        if hints.size.is_none() && hints.likely_size != Some(cells.size()) {
            warnings.push(format!(
                "the board's edges cannot be seen, so it is taken to be the {}x{} cells where there \
                 is life; if that is wrong, give {} and {}", cells.x.len(), cells.y.len(), Opt::Size.with("WxH"), Argument::Crop.with("X,Y,W,H")));
        }
        window = Some(cells);
    }

    spool.replay(window, sink)?;
    Ok(Recognition {
        knows_live_color: false,
        hidden: None,
        header,
        warnings,
    })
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

/// Searches until a grid fits every frame.
fn read_by_search(source: &PictureSource, hints: &BoardHints) -> Result<(Found, Spool)> {
    let mut sample = FrameSample::of_first_frames(source)?;
    let mut found = search::find(sample.pictures(), hints, source.is_video());
    if found.is_none() && sample.add_later_frames(source)? {
        found = search::find(sample.pictures(), hints, source.is_video());
    }
    let Some(mut found) = found else {
        let wanted = match hints.size {
            Some(size) => format!("no board of {size} cells"),
            None => "no board".into(),
        };
        return Err(source.error(format!("{wanted} can be made out; {}", advice())));
    };

    let mut searches = 1;
    loop {
        let problem = match read_all(source, &found.grid, &mut sample)? {
            Reading::Whole(spool) => return Ok((found, spool)),
            Reading::Stopped { frame, misfit } => {
                source.error(format!("frame {frame}: {misfit}; {}", advice()))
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
    Whole(Spool),
    /// At the first frame that does not fit.
    Stopped {
        frame: u64,
        misfit: Misfit,
    },
}

/// Reads every frame. If one does not fit, it and a few after it join the sample.
fn read_all(source: &PictureSource, grid: &PixelGrid, sample: &mut FrameSample) -> Result<Reading> {
    let mut frames = source.frames()?;
    let mut spool = Spool::new(grid.columns.len(), grid.rows.len());
    let mut previous: Option<(SourceFrame, Vec<u8>)> = None;

    while let Some(frame) = frames.next_frame()? {
        let before = previous
            .as_ref()
            .map(|(frame, cells)| (&frame.picture, cells.as_slice()));

        match grid.read_after(before, &frame.picture) {
            Ok(cells) => {
                spool.push(&cells, frame.duration)?;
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
    Ok(Reading::Whole(spool))
}
