//! The size of a tour's picture, and of the window in it that shows the cells.

use crate::error::Result;
use crate::life::Rect;
use crate::math::last_where;
use crate::options::Size;
use crate::plan::framing::ViewFinder;
use crate::plan::layout::{Layout, check_frame_size, window_size};
use crate::plan::{Schedule, zoom};
use crate::render::Scale;

const ONE: Scale = Scale::enlarged(1);
const USUAL_ROOM: Size = Size::square(zoom::LONGER_SIDE);

pub struct Sizes {
    pub window: Size,
    /// The whole picture, if the window is made to fill it. Else the picture is laid out around the window.
    pub filled_picture: Option<Size>,
}

impl Sizes {
    pub fn choose(
        finder: &mut ViewFinder<'_, '_>,
        schedule: &Schedule,
        first_view: Rect,
    ) -> Result<Self> {
        let given = finder.settings;
        let shape = given.lattice.as_squares(given.lattice.extent(first_view));
        let is_sheet = given.sheet.is_some();

        if let (None, Some(scale)) = (given.pixels, given.scale) {
            let window = window_size(Size::of(shape), scale);
            check_frame_size(window)?;
            return Ok(Self::around(window));
        }

        // A grid's lines take no room here.
        let mut settings = given.clone();
        settings.grid = Some(None);
        settings.pixels = given.pixels.or(Some(USUAL_ROOM));
        let layout = Layout::new(&settings, schedule, &mut finder.snapshots, finder.poll)?;

        if is_sheet || finder.purpose.is_live() {
            let room = match given.pixels {
                Some(pixels) => layout.largest_window(pixels, ONE)?,
                None => Size::square(zoom::longer_side(layout.panels_per_row())),
            };
            return Ok(Self::around(shaped_within(shape, room)));
        }

        // A caption's size goes by the picture's, so it is laid out again once that is known.
        let picture = match given.pixels {
            Some(pixels) => pixels,
            None => usual_picture(&layout, shape)?,
        };
        settings.pixels = Some(picture);
        let layout = Layout::new(&settings, schedule, &mut finder.snapshots, finder.poll)?;
        Ok(Self {
            window: layout.largest_window(picture, ONE)?,
            filled_picture: Some(picture),
        })
    }

    fn around(window: Size) -> Self {
        Self {
            window,
            filled_picture: None,
        }
    }
}

/// The largest picture within the usual room whose window has the shape of these cells.
fn usual_picture(layout: &Layout<'_>, shape: Rect) -> Result<Size> {
    let picture_for = |side: u64| {
        let window = shaped_within(shape, Size::square(side));
        layout.parts_around(window, ONE).map(|parts| parts.total)
    };

    let side = last_where(1..=zoom::LONGER_SIDE, |side| {
        let picture = picture_for(side)?;
        Ok(picture.width.max(picture.height) <= zoom::LONGER_SIDE)
    })?;
    picture_for(side.unwrap_or(zoom::LONGER_SIDE))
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
