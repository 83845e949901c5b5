//! `--camera zoom`: a picture of one size, whose scale falls in steps as the core grows.
//!
//! Every scale is a whole number or one over it, so cells stay sharp. The painter draws such a
//! picture at scale 1, from scenes that have a shade for each pixel.

use super::Schedule;
use crate::life::{CoreGrowth, Rect};
use crate::options::{Scale, Size};

/// The longer side of the picture, unless the options give a size.
pub const LONGER_SIDE: u64 = 640;
/// Its shorter side is at least this many sixteenths of that.
const LEAST_SIXTEENTHS: u64 = 9;

/// The scale that it starts at, unless one is given.
pub const CLOSEST_SCALE: Scale = Scale::enlarged(8);

/// From one position on, the view stays the same.
#[derive(Clone, Copy)]
pub struct Stage {
    first_position: u64,
    /// The cells in the picture, those that its right and bottom edges cut included.
    pub area: Rect,
    pub scale: Scale,
    /// The extent that it is centred on.
    pub subject: Rect,
}

#[derive(Clone)]
pub struct Zoom {
    /// There is at least one.
    stages: Vec<Stage>,
}

/// What has to be in the picture at each time.
pub struct Subject {
    pub core: CoreGrowth,
    /// Always in the picture: a view that was given, and any marks.
    pub always: Option<Rect>,
    /// Stands in while there is no core.
    pub fallback: Rect,
    pub margin: i64,
}

impl Subject {
    pub fn at(&self, time: u64) -> Rect {
        let core = self.core.reached_by(time);
        let core = core.map(|core| core.padded(self.margin));

        match (self.always, core) {
            // What stays in a given view needs no margin.
            (Some(always), Some(core)) if always.holds(core.padded(-self.margin)) => always,
            (None, None) => self.fallback.padded(self.margin),
            (always, core) => Rect::around([always, core]).unwrap_or(self.fallback),
        }
    }
}

impl Zoom {
    /// The stages of a picture of `window` pixels, which is never closer than `closest`.
    ///
    /// `subject_at` gives the extent to show at a time, and `pixels_for` the room that one takes.
    pub fn new(
        subject_at: impl Fn(u64) -> Rect,
        pixels_for: impl Fn(Size, Scale) -> Size,
        schedule: &Schedule,
        window: Size,
        closest: Scale,
    ) -> Self {
        let fits = |scale: Scale, extent: Rect| {
            let needed = pixels_for(Size::of(extent), scale);
            needed.width <= window.width && needed.height <= window.height
        };

        let mut stages = Vec::new();
        let mut scale = closest;
        let mut position = 0;
        while position < schedule.positions {
            let cells_at = |position: u64| subject_at(schedule.time_at(position));
            while !fits(scale, cells_at(position)) {
                scale = further(scale);
            }

            let first_position = position;
            while position < schedule.positions && fits(scale, cells_at(position)) {
                position += 1;
            }

            // The stage is centred on all that it will come to show.
            let size = (
                scale.cells_for(window.width),
                scale.cells_for(window.height),
            );
            let whole_cells = (
                size.0 - u64::from(!window.width.is_multiple_of(scale.pixels)),
                size.1 - u64::from(!window.height.is_multiple_of(scale.pixels)),
            );
            let centred = cells_at(position - 1).resized(whole_cells);
            stages.push(Stage {
                first_position,
                area: Rect::new(centred.left, centred.top, size.0, size.1),
                scale,
                subject: cells_at(position - 1),
            });
        }
        Self { stages }
    }

    pub fn stage_at(&self, position: u64) -> Stage {
        let begun = |stage: &Stage| stage.first_position <= position;
        self.stages[self.stages.partition_point(begun) - 1]
    }

    /// The stage that is furthest out.
    pub fn last_stage(&self) -> Stage {
        self.stage_at(u64::MAX)
    }
}

/// The next scale out. It differs by a quarter or more, so that the view does not keep jumping.
fn further(scale: Scale) -> Scale {
    if scale.pixels > 1 {
        Scale::enlarged(scale.pixels * 3 / 4)
    } else {
        Scale::zoomed_out(scale.cells.saturating_add(scale.cells.div_ceil(3)))
    }
}

/// The longer side of a panel, of which so many share a row.
pub fn longer_side(panels_per_row: u64) -> u64 {
    (2 * LONGER_SIDE / panels_per_row).clamp(64, LONGER_SIDE)
}

/// A picture of about the shape of these cells. On a sheet, so many share a row.
pub fn window_for(cells: Rect, panels_per_row: u64) -> Size {
    let longer_side = longer_side(panels_per_row);
    let length = |side: u64| {
        let sixteenths = (u128::from(side) * 16).div_ceil(cells.longer_side().into()) as u64;
        longer_side * sixteenths.max(LEAST_SIXTEENTHS) / 16
    };
    Size {
        width: length(cells.width()),
        height: length(cells.height()),
    }
}
