//! The picture's parts and their sizes in pixels: panels of cells, their captions, and the space
//! around them.

use std::ops::Range;

use super::hex_view::Trim;
use super::snapshots::Snapshots;
use super::{Schedule, Start};
use crate::error::{Error, Result};
use crate::frame::{PixelOffset, Region};
use crate::life::Poll;
use crate::limits::{MAX_PANELS, MAX_PIXELS};
use crate::math::last_where;
use crate::options::{Opt, Scale, Settings, Size, Text};
use crate::render::{Caption, CaptionStrip, Edge, Lattice, Page};

/// An open universe has no largest population. A caption leaves room for its area this many times.
const GROWTH_ALLOWANCE: u64 = 100;

/// The scale of a soup that fills `--pixels`, unless one is given.
const FILLING_SCALE: u64 = 8;

/// A sheet's text has this size, and a pixel more for each so many of a panel's width. The space
/// between panels is the same.
const LEAST_SHEET_EM: u64 = 11;
const PANEL_WIDTH_PER_EM: u64 = 32;
const MAX_SHEET_EM: u64 = 64;

/// All that the sizes of a picture's parts depend on, but for the view.
pub struct Layout<'a> {
    pub settings: &'a Settings,
    /// 1 unless it is a sheet.
    panels: u64,
    /// The largest numbers that a caption has to hold.
    generation: u64,
    population: u64,
}

/// The parts of a picture, for one view at one scale.
pub struct Parts {
    /// The pixels that show the cells of one panel.
    window: Size,
    edge: Edge,
    caption: Option<Caption>,
    /// A panel with its edge and its caption.
    block: Size,
    /// Between the blocks of a sheet, and around them.
    gutter: u64,
    /// All of them together, with the padding.
    pub total: Size,
}

impl<'a> Layout<'a> {
    /// Refuses a sheet of too many panels. Runs the universe if their captions need that.
    pub fn new(
        settings: &'a Settings,
        schedule: &Schedule,
        snapshots: &mut Snapshots<'_>,
        poll: &mut Poll,
    ) -> Result<Self> {
        let start = snapshots.start();
        let mut layout = Self {
            settings,
            panels: panel_count(settings, schedule.frames())?,
            generation: start.generation.saturating_add(schedule.last_time()),
            population: population_estimate(start),
        };

        // An estimate would push a sheet's panels further apart than they need be.
        let lines = layout.captions().concat();
        if settings.sheet.is_some() && lines.iter().any(|line| line.contains("{population}")) {
            layout.population = largest_population(schedule, snapshots, poll)?;
        }
        Ok(layout)
    }

    pub fn panels_per_row(&self) -> u64 {
        self.panels.min(self.settings.sheet.unwrap_or(1).into())
    }

    pub fn panel_rows(&self) -> u64 {
        self.panels.div_ceil(self.panels_per_row())
    }

    /// The lattice in whose units a view is measured. One that zooms is measured in pixels.
    pub fn lattice(&self) -> Lattice {
        if self.settings.camera.zooms() && !self.settings.seamless {
            Lattice::Square
        } else {
            self.settings.lattice
        }
    }

    /// The pixels that show an extent of this size.
    pub fn window(&self, extent: Size, scale: Scale) -> Size {
        match self.lattice() {
            Lattice::Square => window_size(extent, scale),
            Lattice::Hex => Trim::new(self.settings, scale).window(extent, scale),
        }
    }

    /// The parts for a view whose extent has this size.
    pub fn parts(&self, extent: Size, scale: Scale) -> Result<Parts> {
        self.parts_around(self.window(extent, scale), scale)
    }

    /// The parts for a window of so many pixels.
    pub fn parts_around(&self, window: Size, scale: Scale) -> Result<Parts> {
        let edge = self.edge(scale);
        let edge_pixels = (edge.before() + edge.after()) as u64;
        let mut block = Size {
            width: window.width.saturating_add(edge_pixels),
            height: window.height.saturating_add(edge_pixels),
        };

        let mut gutter = 0;
        if self.settings.sheet.is_some() {
            gutter = (LEAST_SHEET_EM + window.width / PANEL_WIDTH_PER_EM).min(MAX_SHEET_EM);
        }

        let caption = self.caption(block.width, gutter)?;
        if let Some(caption) = &caption {
            block.width = block.width.max(caption.text_width() as u64);
            block.height = block.height.saturating_add(caption.height() as u64);
        }

        let around = gutter + 2 * u64::from(self.settings.padding);
        let length = |block: u64, count: u64| {
            let pitch = block.saturating_add(gutter);
            pitch.saturating_mul(count).saturating_add(around)
        };
        let total = Size {
            width: length(block.width, self.panels_per_row()),
            height: length(block.height, self.panel_rows()),
        };

        Ok(Parts {
            window,
            edge,
            caption,
            block,
            gutter,
            total,
        })
    }

    /// The largest extent for which the whole picture fits in so many pixels.
    pub fn most_cells(&self, pixels: Size, scale: Scale) -> Result<Size> {
        let units_per_cell = match self.lattice() {
            Lattice::Square => 1,
            Lattice::Hex => 2,
        };
        let most = |length: u64| (length * units_per_cell).saturating_mul(scale.cells);

        let bound = Size {
            width: most(pixels.width),
            height: most(pixels.height),
        };
        largest_within(pixels, bound, |extent| Ok(self.parts(extent, scale)?.total))
    }

    /// The largest window for which the whole picture fits in so many pixels.
    pub fn largest_window(&self, pixels: Size, scale: Scale) -> Result<Size> {
        largest_within(pixels, pixels, |window| {
            Ok(self.parts_around(window, scale)?.total)
        })
    }

    fn edge(&self, scale: Scale) -> Edge {
        let is_sheet = self.settings.sheet.is_some();
        let has_grid = has_grid(self.settings, scale);

        if has_grid && (is_sheet || self.settings.border) {
            Edge::ClosedGrid
        } else if is_sheet {
            Edge::Outline
        } else {
            Edge::None
        }
    }

    /// The lines of the caption at each stop, or else one list of them.
    fn captions(&self) -> Vec<Vec<&'a str>> {
        let settings = self.settings;
        let lines_of = |caption: Option<&'a Text>| match caption.or(settings.caption.as_ref()) {
            Some(text) if text.lines() == [""] => Vec::new(),
            Some(text) => text.lines(),
            None if settings.sheet.is_some() => vec!["{generation}"],
            None => Vec::new(),
        };

        if settings.stops().is_empty() {
            return vec![lines_of(None)];
        }
        let stops = settings.stops().iter();
        stops.map(|stop| lines_of(stop.caption.as_ref())).collect()
    }

    fn caption(&self, panel_width: u64, sheet_em: u64) -> Result<Option<Caption>> {
        let captions = self.captions();
        let lines = captions.concat();
        if lines.is_empty() {
            return Ok(None);
        }

        if self.settings.sheet.is_some() {
            let typeface = self.settings.figure_typeface();
            let em = self.settings.font_scale.of(sheet_em as usize);
            return Caption::for_sheet(&captions, &typeface, em, self.generation, self.population)
                .map(Some);
        }

        // In a picture of a given size, the caption may be wider than the cells. Below a title it has
        // the same font.
        let typeface = match self.settings.title {
            Some(_) => self.settings.figure_typeface(),
            None => self.settings.typeface_for(&lines),
        };
        let mut width = panel_width.min(MAX_PIXELS) as usize;
        if let Some(pixels) = self.settings.pixels {
            let room = pixels
                .width
                .saturating_sub(2 * u64::from(self.settings.padding));
            let least =
                Caption::least_width(&captions, &typeface, self.generation, self.population)?;
            width = least.max(room as usize);
        }
        let text_scale = self.settings.font_scale;
        Caption::new(
            &captions,
            &typeface,
            text_scale,
            width,
            self.generation,
            self.population,
        )
        .map(Some)
    }

    /// Places the parts in the middle of the picture.
    pub fn place(&self, parts: Parts) -> Result<(Page, Option<CaptionStrip>)> {
        let picture = self.settings.pixels.unwrap_or(parts.total);
        if parts.total.width > picture.width || parts.total.height > picture.height {
            return Err(Error::option(format!(
                "{} {}x{} is too small: the picture needs {}x{}; lower {}",
                Opt::Pixels,
                picture.width,
                picture.height,
                parts.total.width,
                parts.total.height,
                Opt::Scale
            )));
        }
        check_frame_size(picture)?;

        let around = parts.gutter + u64::from(self.settings.padding);
        let block_left = ((picture.width - parts.total.width) / 2 + around) as usize;
        let block_top = ((picture.height - parts.total.height) / 2 + around) as usize;
        let block_width = parts.block.width as usize;

        let edge = parts.edge;
        let panel_width = parts.window.width as usize + edge.before() + edge.after();
        let indent = (block_width - panel_width) / 2;
        let left = block_left + indent + edge.before();
        let top = block_top + edge.before();

        let page = Page {
            width: picture.width as usize,
            height: picture.height as usize,
            first_window: Region {
                columns: left..left + parts.window.width as usize,
                rows: top..top + parts.window.height as usize,
            },
            edge,
            panels: self.panels as usize,
            panels_per_row: self.panels_per_row() as usize,
            pitch: PixelOffset {
                x: block_width + parts.gutter as usize,
                y: (parts.block.height + parts.gutter) as usize,
            },
        };

        let strip = parts.caption.map(|caption| {
            self.place_caption(caption, &page, block_left..block_left + block_width)
        });
        Ok((page, strip))
    }

    /// `block` is the columns of the first panel's block.
    fn place_caption(&self, caption: Caption, page: &Page, block: Range<usize>) -> CaptionStrip {
        if self.settings.sheet.is_some() {
            return CaptionStrip {
                caption: caption.with_width(block.len()),
                left: block.start,
            };
        }

        // A caption starts where the cells do. With much background beside them, that would look
        // lopsided, so there it goes in the middle.
        let padding = self.settings.padding as usize;
        let room = page.width - 2 * padding;
        let mut left = block.start;
        if room - block.len() > room / 8 {
            left = (page.width - caption.text_width()) / 2;
        }

        // It may run on to the padding, should its numbers grow.
        CaptionStrip {
            caption: caption.with_width(page.width - padding - left),
            left,
        }
    }
}

/// The largest size up to `bound` whose `total` is within `pixels`. It is at least 1 each way.
fn largest_within(pixels: Size, bound: Size, total: impl Fn(Size) -> Result<Size>) -> Result<Size> {
    let width = last_where(1..=bound.width, |width| {
        Ok(total(Size { width, height: 1 })?.width <= pixels.width)
    })?;
    let width = width.unwrap_or(1);
    let height = last_where(1..=bound.height, |height| {
        Ok(total(Size { width, height })?.height <= pixels.height)
    })?;

    Ok(Size {
        width,
        height: height.unwrap_or(1),
    })
}

pub fn has_grid(settings: &Settings, scale: Scale) -> bool {
    settings.look().has_grid(scale.pixels as usize)
}

/// The panels of a picture that has so many frames to show.
pub fn panel_count(settings: &Settings, frames: u64) -> Result<u64> {
    if settings.sheet.is_none() {
        return Ok(1);
    }
    if frames > MAX_PANELS {
        return Err(Error::limit(format!(
            "a sheet of {frames} frames is past the limit of {MAX_PANELS}; \
             lower {} or raise {}",
            Opt::Frames,
            Opt::Step
        )));
    }
    Ok(frames)
}

fn population_estimate(start: &Start) -> u64 {
    let cells = start.space.area.area();
    if start.space.is_framed {
        cells
    } else {
        cells.saturating_mul(GROWTH_ALLOWANCE)
    }
}

fn largest_population(
    schedule: &Schedule,
    snapshots: &mut Snapshots<'_>,
    poll: &mut Poll,
) -> Result<u64> {
    let mut world = snapshots.world_at(schedule.first, poll)?;
    let mut largest = 0;
    for position in 0..schedule.positions {
        world.advance_to(schedule.time_at(position), poll)?;
        largest = largest.max(world.population());
    }
    Ok(largest)
}

/// The pixels that show so many cells.
pub fn window_size(cells: Size, scale: Scale) -> Size {
    Size {
        width: scale.pixels_for(cells.width),
        height: scale.pixels_for(cells.height),
    }
}

/// Fails if a picture of this size passes the limit on a frame.
pub fn check_frame_size(Size { width, height }: Size) -> Result<()> {
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(Error::limit(format!(
            "a frame of {width}x{height} is past the limit of 2^28 pixels; \
             lower {} (1/N zooms out), {} or {}",
            Opt::Scale,
            Opt::Size,
            Opt::View
        )));
    }
    Ok(())
}

/// The cells that it takes to cover so many pixels.
pub fn cells_to_cover(window: Size, scale: Scale) -> Size {
    let cells = |pixels: u64| pixels.div_ceil(scale.pixels).saturating_mul(scale.cells);
    Size {
        width: cells(window.width),
        height: cells(window.height),
    }
}

/// Whether a universe that is given no size takes it from `--pixels`.
pub fn takes_pictures_shape(settings: &Settings) -> bool {
    let is_drawn_to_fit = settings.text.is_some() || settings.image.is_some();
    settings.pixels.is_some()
        && (settings.soup_density().is_some() || (settings.fill && is_drawn_to_fit))
}

/// The scale of a universe that takes its shape from `--pixels`.
pub fn shaped_scale(settings: &Settings) -> Scale {
    let usual = FILLING_SCALE.max(settings.look().least_scale());
    settings.scale.unwrap_or(Scale::enlarged(usual))
}

/// The size of the universe that fills `--pixels`, if that is given.
pub fn cells_that_fit(settings: &Settings) -> Result<Option<Size>> {
    let Some((room, lattice)) = room_for_universe(settings)? else {
        return Ok(None);
    };
    if lattice == Lattice::Square {
        return Ok(Some(room));
    }

    // Hexagons fill the corners only if their parallelogram is wider than the picture.
    let rows = room.height.saturating_add(2);
    Ok(Some(Size {
        width: room.width.saturating_add(rows) / 2 + 2,
        height: rows,
    }))
}

/// The size of the extent that fills `--pixels`, if that is given, and the lattice of its units.
pub fn room_for_universe(settings: &Settings) -> Result<Option<(Size, Lattice)>> {
    let Some(pixels) = settings.pixels else {
        return Ok(None);
    };
    let scale = shaped_scale(settings);

    // The soup's numbers are not known yet, so these are the ones that take the most room. Large
    // ones widen a sheet, and small ones let a lone caption have its tallest text.
    let mut layout = Layout {
        settings,
        panels: panel_count(settings, Schedule::new(settings, false).frames())?,
        generation: 0,
        population: 0,
    };
    if settings.sheet.is_some() {
        let run = settings.frames.saturating_mul(settings.step);
        layout.generation = settings.skip.saturating_add(run);
        layout.population = (pixels.width * pixels.height / scale.pixels.pow(2))
            .saturating_mul(scale.cells.saturating_pow(2));
    }

    let room = if settings.fill && layout.lattice() == Lattice::Square {
        cells_to_cover(layout.largest_window(pixels, scale)?, scale)
    } else {
        layout.most_cells(pixels, scale)?
    };
    Ok(Some((room, layout.lattice())))
}
