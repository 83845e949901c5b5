//! Choosing the scale: the one given, the largest that fits `--pixels`, or one that suits the view.
//!
//! Labels are sized in pixels, so how many cells a fitted view needs for them depends on the scale.

use super::annotations::Annotations;
use super::layout::{self, Layout};
use super::{Purpose, Start};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::MAX_COORDINATE;
use crate::math::last_where;
use crate::options::{Opt, Scale, Settings, Size};
use crate::render::{Lattice, least_scale_for_counts};

/// The default scale aims at this many pixels on the longer side.
const TARGET_SIDE: u64 = 512;
const MAX_DEFAULT_SCALE: u64 = 32;
/// A fitted view zooms out to stay within this many pixels.
const MAX_FITTED_SIDE: u64 = 2048;

/// The default scale of a sheet also keeps the cells of all panels within this many pixels.
const TARGET_SHEET: Size = Size {
    width: 1024,
    height: 1536,
};
/// A sheet of fitted views zooms out to stay within this many times that.
const MAX_FITTED_SHEET_FACTOR: u64 = 2;

/// Chooses the scale for one view.
pub struct Scaler<'a> {
    pub layout: &'a Layout<'a>,
    pub annotations: &'a Annotations<'a>,
    pub start: &'a Start,
    pub purpose: Purpose,
    /// The extent in view, before any room is made for marks and labels.
    pub area: Rect,
    pub is_fitted: bool,
}

impl Scaler<'_> {
    pub fn choose(&self) -> Result<Scale> {
        let settings = self.layout.settings;
        let Some(pixels) = settings.pixels else {
            // Labels may enlarge the view, which then suits a smaller scale.
            let first_guess = self.usual_scale(self.area);
            let scale = self.usual_scale(self.area_at(first_guess)?);
            return Ok(self.with_room_for_counts(scale));
        };

        if let Some(scale) = settings.scale {
            if !self.fits_when_cut(scale, pixels)? {
                self.check_fits(scale, pixels, &format!("lower {}", Opt::Scale))?;
            }
            return Ok(scale);
        }

        let filling = layout::shaped_scale(settings);
        if self.has_pictures_shape()? && self.fits_when_cut(filling, pixels)? {
            return Ok(filling);
        }
        self.largest_that_fits(pixels)
    }

    /// The extent in view at a scale.
    pub fn area_at(&self, scale: Scale) -> Result<Rect> {
        if self.is_fitted {
            self.annotations.widen(self.area, scale)
        } else {
            Ok(self.area)
        }
    }

    fn usual_scale(&self, extent: Rect) -> Scale {
        let settings = self.layout.settings;
        let area = settings.lattice.as_squares(extent);
        let scale = usual_scale(settings, self.purpose, area, self.is_fitted);
        if settings.sheet.is_none() || settings.scale.is_some() {
            return scale;
        }

        let across = area.width().saturating_mul(self.layout.panels_per_row());
        let down = area.height().saturating_mul(self.layout.panel_rows());
        let least = settings.look().least_scale();

        if self.is_fitted && settings.can_zoom_out() {
            let zoom_across = across.div_ceil(MAX_FITTED_SHEET_FACTOR * TARGET_SHEET.width);
            let zoom_down = down.div_ceil(MAX_FITTED_SHEET_FACTOR * TARGET_SHEET.height);
            let zoom_out = zoom_across.max(zoom_down);
            if zoom_out > 1 {
                return Scale::zoomed_out(zoom_out);
            }
        }

        let most = (TARGET_SHEET.width / across).min(TARGET_SHEET.height / down);
        Scale::enlarged(scale.pixels.min(most).max(least))
    }

    /// Raises a default scale for counts of more than one digit.
    fn with_room_for_counts(&self, scale: Scale) -> Scale {
        let settings = self.layout.settings;
        if !settings.counts.are_drawn() || settings.scale.is_some() {
            return scale;
        }

        let neighbours = self.start.rule.rule.neighbour_count();
        let least = least_scale_for_counts(settings.look().least_scale(), neighbours);
        Scale::enlarged(scale.pixels.max(least))
    }

    fn largest_that_fits(&self, pixels: Size) -> Result<Scale> {
        let settings = self.layout.settings;
        let look = settings.look();
        let least = look.least_scale();

        let mut most = look.most_scale();
        if self.has_pictures_shape()? {
            most = layout::shaped_scale(settings).pixels;
        }
        let enlarged = last_where(least..=most, |scale| {
            self.fits(Scale::enlarged(scale), pixels)
        })?;
        if let Some(scale) = enlarged {
            return Ok(Scale::enlarged(scale));
        }

        if !settings.can_zoom_out() {
            let advice = "this look needs that scale, so show fewer cells";
            self.check_fits(Scale::enlarged(least), pixels, advice)?;
            return Ok(Scale::enlarged(least));
        }

        let (width, height) = self.area_at(Scale::enlarged(1))?.size();
        let furthest = width.max(height).min(MAX_COORDINATE as u64);
        let too_large = last_where(1..=furthest, |cells| {
            Ok(!self.fits(Scale::zoomed_out(cells), pixels)?)
        })?;

        // The search ends on the furthest zoom if even that leaves too little room for the rest.
        let scale = Scale::zoomed_out((too_large.unwrap_or(0) + 1).min(furthest));
        if !self.fits(scale, pixels)? {
            let needed = self.size_needed(scale)?;
            return Err(Error::option(format!(
                "{} {}x{} is too small: the text and spacing alone need {}x{}",
                Opt::Pixels,
                pixels.width,
                pixels.height,
                needed.width,
                needed.height
            )));
        }
        Ok(scale)
    }

    /// Whether `--fill` shows all of the view at this scale, though it may cut the outermost cells.
    fn fits_when_cut(&self, scale: Scale, pixels: Size) -> Result<bool> {
        if !self.layout.settings.fill || self.layout.lattice() == Lattice::Hex {
            return Ok(false);
        }
        let room = layout::cells_to_cover(self.layout.largest_window(pixels, scale)?, scale);
        let area = self.area_at(scale)?;
        Ok(area.width() <= room.width && area.height() <= room.height)
    }

    /// Whether the view is a universe that took its size from `--pixels`.
    fn has_pictures_shape(&self) -> Result<bool> {
        let settings = self.layout.settings;
        if !layout::takes_pictures_shape(settings)
            || settings.size.is_some()
            || settings.view.is_some()
        {
            return Ok(false);
        }
        Ok(layout::cells_that_fit(settings)? == Some(Size::of(self.area)))
    }

    fn size_needed(&self, scale: Scale) -> Result<Size> {
        let cells = Size::of(self.area_at(scale)?);
        Ok(self.layout.parts(cells, scale)?.total)
    }

    fn fits(&self, scale: Scale, pixels: Size) -> Result<bool> {
        // Text need not be set at a scale that the cells alone rule out.
        let window = self.layout.window(Size::of(self.area), scale);
        if window.width > pixels.width || window.height > pixels.height {
            return Ok(false);
        }

        let needed = self.size_needed(scale)?;
        Ok(needed.width <= pixels.width && needed.height <= pixels.height)
    }

    fn check_fits(&self, scale: Scale, pixels: Size, advice: &str) -> Result<()> {
        if self.fits(scale, pixels)? {
            return Ok(());
        }

        let extent = self.area_at(scale)?;
        let columns = self.layout.lattice().as_squares(extent).width();
        let rows = extent.height();
        let needed = self.size_needed(scale)?;
        Err(Error::option(format!(
            "{} {}x{} is too small: with {columns}x{rows} cells at scale {scale} \
             the picture needs {}x{}; {advice}, or raise {}",
            Opt::Pixels,
            pixels.width,
            pixels.height,
            needed.width,
            needed.height,
            Opt::Pixels
        )))
    }
}

/// The scale that was given, or one that suits the area. Only a fitted view zooms out unasked.
pub fn usual_scale(settings: &Settings, purpose: Purpose, area: Rect, is_fitted: bool) -> Scale {
    if let Some(scale) = settings.scale {
        return if purpose.is_live() {
            Scale::zoomed_out(scale.cells)
        } else {
            scale
        };
    }

    let longer_side = area.longer_side();
    let mut enlarged = (TARGET_SIDE / longer_side).min(MAX_DEFAULT_SCALE);
    if settings.lattice == Lattice::Hex {
        // Then the half cell from row to row is whole pixels.
        enlarged = enlarged.next_multiple_of(2);
    }
    if settings.counts.are_drawn() {
        return Scale::enlarged(enlarged.max(settings.look().least_scale()));
    }
    if !purpose.is_live() && longer_side <= TARGET_SIDE {
        return Scale::enlarged(enlarged);
    }
    if !is_fitted {
        return Scale::enlarged(1);
    }

    match purpose.window() {
        // A window is measured in half blocks, and braille has twice their dots each way.
        Some(window) => {
            let across = area.width().div_ceil(2 * window.width);
            let down = area.height().div_ceil(2 * window.height);
            Scale::zoomed_out(across.max(down))
        }
        None => Scale::zoomed_out(longer_side.div_ceil(MAX_FITTED_SIDE)),
    }
}
