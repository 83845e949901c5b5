//! The cells that each stop looks at, and the size of the picture that shows them.

use crate::error::Result;
use crate::life::{Rect, World};
use crate::math::last_where;
use crate::options::{Settings, Size, StopView};
use crate::plan::annotations::Annotations;
use crate::plan::framing::{Framing, ViewFinder};
use crate::plan::layout::{Layout, check_frame_size, window_size};
use crate::plan::scaling::usual_scale;
use crate::plan::{Schedule, zoom};
use crate::render::{Lattice, Scale};

pub struct StopViews {
    /// For each stop, before it is widened.
    pub cells: Vec<Rect>,
    /// Whether no stop has a view of its own, and the one for all is fitted to the cells.
    pub is_fitted: bool,
}

impl StopViews {
    /// `only_stops` has a position for each stop.
    pub fn find(finder: &mut ViewFinder<'_, '_>, only_stops: &Schedule) -> Result<Self> {
        let stops = finder.settings.stops();
        let mut is_fitted = false;

        let mut view = match stops[0].view {
            Some(view) => view,
            None => {
                let for_all = finder.frame_all(only_stops)?;
                is_fitted = for_all.is_fitted && stops.iter().all(|stop| stop.view.is_none());
                StopView::Cells(with_annotations(finder, only_stops, &for_all)?)
            }
        };

        let mut world = finder.snapshots.world_at(only_stops.first, finder.poll)?;
        let mut cells: Vec<Rect> = Vec::new();
        for (position, stop) in (0..).zip(stops) {
            view = stop.view.unwrap_or(view);
            if let StopView::Cells(given) = view {
                cells.push(given);
                continue;
            }

            // With nothing left to fit, the camera stays where it is.
            world.advance_to(only_stops.time_at(position), finder.poll)?;
            let fitted = live_cells(&world, finder.settings).or(cells.last().copied());
            cells.push(fitted.unwrap_or(finder.start.space.area));
        }
        Ok(Self { cells, is_fitted })
    }

    /// Gives every stop the view that holds them all. False if they had the same already.
    pub fn merge(&mut self) -> bool {
        let all = self.cells.iter().copied().fold(self.cells[0], Rect::union);
        let has_others = self.cells.iter().any(|&cells| cells != all);
        self.cells.fill(all);
        has_others
    }

    /// The first view, with room for any of the others once it has moved there.
    pub fn first_at_largest_size(&self) -> Rect {
        let width = self.cells.iter().map(Rect::width).max();
        let height = self.cells.iter().map(Rect::height).max();
        self.cells[0].resized((width.unwrap_or(1), height.unwrap_or(1)))
    }
}

/// A fitted view with room for marks and labels. Hexagons get theirs once their scale is chosen.
fn with_annotations(
    finder: &ViewFinder<'_, '_>,
    only_stops: &Schedule,
    framing: &Framing,
) -> Result<Rect> {
    let settings = finder.settings;
    let area = framing.area;
    if !framing.is_fitted || settings.lattice == Lattice::Hex {
        return Ok(area);
    }
    let scale = usual_scale(settings, finder.purpose, area, true);
    Annotations::new(settings, None, only_stops).widen(area, scale)
}

/// The live cells and their margin, as far as the universe reaches.
fn live_cells(world: &World, settings: &Settings) -> Option<Rect> {
    let cells = world.bounds()?.padded(settings.margin.into());
    cells.intersection(world.extent().unwrap_or(cells))
}

/// The window of a tour that starts with this view, and the size of the picture if the window fills it.
pub fn picture_size(
    finder: &mut ViewFinder<'_, '_>,
    only_stops: &Schedule,
    first_view: Rect,
) -> Result<(Size, Option<Size>)> {
    let lattice = finder.settings.lattice;
    let shape = lattice.as_squares(lattice.extent(first_view));
    let one = Scale::enlarged(1);

    // The grid's lines take no room here, and text is sized for the largest picture.
    let mut settings = finder.settings.clone();
    settings.grid = Some(None);
    let usual = Size::square(zoom::LONGER_SIDE);
    let given = settings.pixels;
    settings.pixels.get_or_insert(usual);
    let layout = Layout::new(&settings, only_stops, &mut finder.snapshots, finder.poll)?;

    let is_sheet = settings.sheet.is_some();
    let picture = match (given, settings.scale) {
        (Some(pixels), _) if is_sheet => {
            let room = layout.largest_window(pixels, one)?;
            return Ok((shaped_within(shape, room), None));
        }
        (Some(pixels), _) => pixels,
        (None, Some(scale)) => {
            let window = window_size(Size::of(shape), scale);
            check_frame_size(window)?;
            return Ok((window, None));
        }
        (None, None) if is_sheet || finder.purpose.is_live() => {
            let room = Size::square(zoom::longer_side(layout.panels_per_row()));
            return Ok((shaped_within(shape, room), None));
        }
        (None, None) => {
            let picture_for = |side: u64| {
                let window = shaped_within(shape, Size::square(side));
                layout.parts_around(window, one).map(|parts| parts.total)
            };
            let side = last_where(1..=usual.width, |side| {
                let picture = picture_for(side)?;
                Ok(picture.width.max(picture.height) <= usual.width)
            })?;
            picture_for(side.unwrap_or(usual.width))?
        }
    };

    settings.pixels = Some(picture);
    let layout = Layout::new(&settings, only_stops, &mut finder.snapshots, finder.poll)?;
    Ok((layout.largest_window(picture, one)?, Some(picture)))
}

/// The largest size in the shape of these cells that is within `room`.
fn shaped_within(cells: Rect, room: Size) -> Size {
    let in_proportion = |length: u64, part: u64, whole: u64| {
        let exact = u128::from(length) * u128::from(part) + u128::from(whole / 2);
        u64::try_from(exact / u128::from(whole)).map_or(u64::MAX, |length| length.max(1))
    };
    Size {
        width: in_proportion(room.height, cells.width(), cells.height()).min(room.width),
        height: in_proportion(room.width, cells.height(), cells.width()).min(room.height),
    }
}
