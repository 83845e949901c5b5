//! Not blaming a program for a board that may have been misread.
//!
//! Frames that follow the rule were surely read rightly. A fault is held against each way in which
//! this reading could have gone wrong, and stands if none of them accounts for it.

use super::borders;
use super::diagnose::LEAST_EVIDENCE;
use super::judge::{Fault, FaultKind, Theory};
use super::requirements::Requirements;
use super::source::ProgramFrames;
use super::verification::Cause;
use crate::board::{Board, Recording};
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::options::{Edges, Opt, Size};
use crate::recognize::{EdgeSign, Sighting, Twins, live_area, run_instead};
use crate::spelling::Argument;

/// Fails if the fault, which may have a likely cause, could come from how the frames were read.
pub fn check(
    source: &mut ProgramFrames,
    requirements: &Requirements,
    fault: &Fault,
    cause: Option<Cause>,
) -> Result<()> {
    if let Some(hidden) = &source.recording.hidden {
        return check_is_in_sight(fault, hidden, requirements.step);
    }
    let Some(sighting) = &source.sighting else {
        return Ok(());
    };
    // No misreading gives exactly the frames of these mistakes.
    if matches!(cause, Some(Cause::Rule | Cause::InPlace)) {
        return Ok(());
    }

    let mut suspicion = Suspicion {
        recording: &mut source.recording,
        sighting,
        requirements,
        fault,
        cause,
    };
    for find_doubt in [
        Suspicion::caveat,
        Suspicion::split_cells,
        Suspicion::margin,
        Suspicion::cut_edge,
        Suspicion::ticks,
        Suspicion::trails,
    ] {
        if let Some(doubt) = find_doubt(&mut suspicion)? {
            return Err(Error::unsupported(format!(
                "frame {} cannot be judged, since the board may have been misread: {doubt}, or {}",
                fault.frame,
                run_instead()
            )));
        }
    }
    Ok(())
}

/// A fault in a board that was searched for. Each doubt about it says why, and what to do.
struct Suspicion<'a> {
    recording: &'a mut Recording,
    sighting: &'a Sighting,
    requirements: &'a Requirements,
    fault: &'a Fault,
    cause: Option<Cause>,
}

impl Suspicion<'_> {
    /// The search itself had doubts.
    fn caveat(&mut self) -> Result<Option<String>> {
        Ok(self.sighting.caveat.clone())
    }

    /// The grid may be finer than the real one.
    fn split_cells(&mut self) -> Result<Option<String>> {
        if self.sighting.is_size_known {
            return Ok(None);
        }

        let (width, height) = self.recording.size();
        let mut twins = Twins::new(width, height);
        self.recording.every_transition(|before, after| {
            twins.add(&before.board, &after.board);
            true
        })?;
        if !twins.recur() {
            return Ok(None);
        }

        Ok(Some(format!(
            "of its {} cells, many columns or rows only repeat the one beside them, so the real \
             cells are larger; leave out anything that covers them, cut off what surrounds them \
             with {} and {}",
            Size::of_boards(self.recording),
            Argument::Crop.with("X,Y,W,H"),
            Opt::Size.with("WxH")
        )))
    }

    /// The cells that are never alive may be a margin around a smaller board.
    fn margin(&mut self) -> Result<Option<String>> {
        if self.sighting.is_size_known || !self.is_of_a_step() {
            return Ok(None);
        }
        let Some(live) = live_area(self.recording)? else {
            return Ok(None);
        };
        if self.sighting.edges == EdgeSign::Drawn && self.is_known_border()? {
            return Ok(None);
        }

        let (width, height) = self.recording.size();
        let may_be_larger = matches!(self.sighting.edges, EdgeSign::Unseen | EdgeSign::Cut);

        // Life that wraps round one way need not have reached the edges the other way.
        for spare in [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2)] {
            let other = OtherBoard {
                live: live.clone(),
                spare,
            };
            let (columns, rows) = other.size();
            let is_larger = columns > width || rows > height;
            if other.size() == (width, height) || is_larger && !may_be_larger {
                continue;
            }

            for &edges in &self.requirements.edges {
                if self.is_explained_by(&other, edges)? {
                    return Ok(Some(self.describe_margin(&other)));
                }
            }
        }
        Ok(None)
    }

    fn describe_margin(&self, other: &OtherBoard) -> String {
        if other.spare != (0, 0) {
            return format!(
                "its edges cannot be seen, and it may be right with others; give {} and {}",
                Opt::Size.with("WxH"),
                Argument::Crop.with("X,Y,W,H")
            );
        }
        format!(
            "it may be right if the dead cells around its life are a margin; if they are cells, \
             give {} to have them judged, and if not, give {} {}",
            Opt::Size.with(Size::of_boards(self.recording)),
            Opt::Size.with(other.live.size()),
            Argument::Crop.with(self.sighting.crop_of(&other.live))
        )
    }

    /// Whether the fault is gone on another board.
    fn is_explained_by(&mut self, other: &OtherBoard, edges: Edges) -> Result<bool> {
        let theory = Theory::correct(self.requirements, edges);

        let mut last_right_frame = 0;
        let mut cells_explained = 0;
        self.recording.every_transition(|before, after| {
            let other_before = other.cells_in(&before.board);
            let other_after = other.cells_in(&after.board);
            if theory.count_wrong(&other_before, &other_after) > 0 {
                return false;
            }
            last_right_frame = after.frame;
            cells_explained += theory.count_wrong(&before.board, &after.board);
            true
        })?;

        // Where the board seems to have edges, one missing birth does not show others.
        let least = match self.sighting.edges {
            EdgeSign::Drawn | EdgeSign::Filling => LEAST_EVIDENCE,
            EdgeSign::Unseen | EdgeSign::Cut => 1,
        };
        Ok(last_right_frame >= self.fault.frame && cells_explained >= least)
    }

    /// The board may go on beyond the picture.
    fn cut_edge(&mut self) -> Result<Option<String>> {
        let is_cut = self.sighting.edges == EdgeSign::Cut && !self.sighting.is_size_known;
        if !is_cut
            || !self.is_within(self.requirements.reach() as usize)
            || self.is_known_border()?
        {
            return Ok(None);
        }

        Ok(Some(format!(
            "only its outermost cells are wrong, and it may go on beyond the picture; add {} to \
             judge the others",
            Opt::Edges.with("open")
        )))
    }

    /// Cells that never change may be the ticks of a plot.
    fn ticks(&mut self) -> Result<Option<String>> {
        let mut covered = self.sighting.smudged.clone();
        let Some(cells) = &self.fault.cells else {
            return Ok(None);
        };
        self.recording.every_transition(|before, after| {
            covered = covered.without(&changes(&before.board, &after.board));
            covered.population() > 0
        })?;

        let mut depth = 0;
        for cell in covered.live_cells() {
            depth = depth.max(1 + covered.depth_of(cell));
        }

        let reach = self.requirements.reach();
        let reached = within_reach(&covered, reach);
        let is_near_a_tick = cells.wrong_cells().any(|(x, y)| reached.is_alive(x, y));
        // A tick that covers a cell whole leaves no smudge.
        if !is_near_a_tick
            || !self.is_within(depth + reach as usize + 1)
            || self.is_known_border()?
        {
            return Ok(None);
        }

        Ok(Some(
            "only cells near its outline are wrong, and ticks seem to cover some of those; draw the \
             ticks outside"
                .into(),
        ))
    }

    /// Some of several colours may be those of dead cells.
    fn trails(&mut self) -> Result<Option<String>> {
        let is_plain = self.cause.is_some() || self.fault.wrong_count() < LEAST_EVIDENCE;
        if !self.sighting.has_many_colors || is_plain {
            return Ok(None);
        }

        Ok(Some(
            "its cells have more than two colours, and some may be trails of dead cells or pale \
             live ones; draw them in two"
                .into(),
        ))
    }

    fn is_of_a_step(&self) -> bool {
        matches!(self.fault.kind, FaultKind::Step { .. })
    }

    /// Whether the fault is a step that is wrong only in so many of the outermost cells.
    fn is_within(&self, depth: usize) -> bool {
        self.is_of_a_step() && self.fault.is_within(depth)
    }

    /// Whether one of the usual mistakes at the edges gives exactly these frames.
    fn is_known_border(&mut self) -> Result<bool> {
        if self.cause != Some(Cause::Edges) {
            return Ok(false);
        }
        Ok(borders::find(self.recording, self.requirements)?.is_some())
    }
}

/// A board that a picture with a margin may really show.
struct OtherBoard {
    /// The cells of the picture that are ever alive.
    live: Region,
    /// How many more columns and rows it has.
    spare: (usize, usize),
}

impl OtherBoard {
    fn size(&self) -> (usize, usize) {
        (
            self.live.width() + self.spare.0,
            self.live.height() + self.spare.1,
        )
    }

    /// Its cells in one frame.
    fn cells_in(&self, board: &Board) -> Board {
        let (width, height) = self.size();
        let mut cells = vec![0; width * height];
        for (row, y) in cells.chunks_mut(width).zip(self.live.rows.clone()) {
            row[..self.live.width()].copy_from_slice(&board.row(y)[self.live.columns.clone()]);
        }
        Board::from_cells(width, cells)
    }
}

/// A 1 for each cell that differs.
fn changes(before: &Board, after: &Board) -> Board {
    let pairs = before.cells().iter().zip(after.cells());
    Board::from_cells(
        before.width(),
        pairs.map(|(old, new)| u8::from(old != new)).collect(),
    )
}

/// Fails if life in the `hidden` cells could account for every wrong cell, `step` generations on.
fn check_is_in_sight(fault: &Fault, hidden: &Board, step: u64) -> Result<()> {
    let Some(cells) = &fault.cells else {
        return Ok(());
    };

    let reached = within_reach(hidden, step);
    if !cells.wrong_cells().all(|(x, y)| reached.is_alive(x, y)) {
        return Ok(());
    }

    Err(Error::unsupported(format!(
        "frame {} cannot be judged, since a title or a label hides cells that decide it; render it without {} or {}",
        fault.frame,
        Opt::Label,
        Opt::Title
    )))
}

/// The cells that are at most `reach` from a live one.
fn within_reach(board: &Board, reach: u64) -> Board {
    let mut reached = board.clone();
    for _ in 0..reach.min(board.width().max(board.height()) as u64) {
        reached = grown(&reached);
    }
    reached
}

/// The live cells and their neighbours, across the edges too.
fn grown(board: &Board) -> Board {
    let width = board.width();
    let height = board.height();

    let mut cells = Vec::with_capacity(width * height);
    for y in 0..height {
        let rows = [(y + height - 1) % height, y, (y + 1) % height];
        for x in 0..width {
            let columns = [(x + width - 1) % width, x, (x + 1) % width];
            let has_life = |row: usize| columns.iter().any(|&column| board.is_alive(column, row));
            cells.push(u8::from(rows.into_iter().any(has_life)));
        }
    }
    Board::from_cells(width, cells)
}
