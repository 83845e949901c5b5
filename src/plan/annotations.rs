//! Marks, tints and labels: making room for them in a fitted view, and warning of those that miss out.
//!
//! Views and places are [extents](Lattice::extent) here, which for squares are just cells.

use super::camera_path::CameraPath;
use super::hex_reach::relative_extent;
use super::{Schedule, Start};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::{MAX_COORDINATE, MAX_LABEL_PIXELS};
use crate::math::strided;
use crate::messages::quoted;
use crate::options::{Label, Mark, Opt, Scale, Settings};
use crate::render::{Grounds, LabelText, Lattice, PlacedLabel, Shades, row_pitch};
use crate::vector::PIXEL;

/// A moving camera's path is looked at in no more places than this.
const PATH_SAMPLES: u64 = 1024;

/// Warnings about one option stop after this many.
const MAX_WARNINGS: usize = 3;

pub struct Annotations<'a> {
    settings: &'a Settings,
    /// For each sampled stretch of the run, the bounding box of the camera's offsets. Just (0, 0)
    /// if it is still.
    path: Vec<Rect>,
}

impl<'a> Annotations<'a> {
    pub fn new(settings: &'a Settings, camera: Option<&CameraPath>, schedule: &Schedule) -> Self {
        let has_any = areas(settings).next().is_some() || settings.label.is_some();
        let path = match camera {
            Some(camera) if has_any => sample_path(camera, schedule, settings.lattice),
            _ => vec![Rect::new(0, 0, 1, 1)],
        };
        Self { settings, path }
    }

    pub fn marks(&self) -> &'a [Mark] {
        self.settings.mark.as_deref().unwrap_or_default()
    }

    fn labels(&self) -> &'a [Label] {
        self.settings.label.as_deref().unwrap_or_default()
    }

    /// The view, made large enough for each mark, tint and label to show whole in some frame.
    pub fn widen(&self, view: Rect, scale: Scale) -> Result<Rect> {
        let marked = areas(self.settings);
        let lattice = self.settings.lattice;
        let mut wanted: Vec<Rect> = marked.map(|(_, area)| lattice.extent(area)).collect();
        for label in self.labels() {
            wanted.push(self.cells_under(label, scale)?);
        }

        let mut widened = view;
        for cells in wanted {
            // A margin is added only around what the view does not hold already.
            let nearest = self.nearest_to(view, cells);
            if !view.holds(nearest) {
                widened = widened.union(nearest.padded(self.settings.margin.min(1).into()));
            }
        }
        Ok(widened)
    }

    /// Where in the view's own coordinates these cells are when they stick out of it least.
    fn nearest_to(&self, view: Rect, cells: Rect) -> Rect {
        let places = self.path.iter().map(|&moves| swept(cells, moves));
        let nearest = places.min_by_key(|&place| {
            let both = view.union(place);
            both.width().saturating_add(both.height())
        });
        nearest.unwrap_or(cells)
    }

    /// A line for each mark or tint that no frame shows, and each label that no frame shows whole.
    pub fn warnings(&self, view: Rect, scale: Scale) -> Result<Vec<String>> {
        // No flag takes an extent of hexagons, so its numbers would only mislead.
        let lattice = self.settings.lattice;
        let mut shown = String::from("the view");
        if lattice == Lattice::Square {
            shown += &format!(", which is {}", rect_text(view));
            if self.path.len() > 1 {
                shown += " and then moves";
            }
        }

        let mut about_marks = Vec::new();
        let mut about_tints = Vec::new();
        for (opt, area) in areas(self.settings) {
            if self.ever_touches(view, lattice.extent(area)) {
                continue;
            }

            let warning = format!("{} lies outside {shown}", opt.with(rect_text(area)));
            match opt {
                Opt::Mark => about_marks.push(warning),
                _ => about_tints.push(warning),
            }
        }

        let mut about_labels = Vec::new();
        let mut earlier_labels: Vec<Rect> = Vec::new();
        for label in self.labels() {
            let cells = self.cells_under(label, scale)?;
            let name = Opt::Label.with(quoted(&label.text.lines().join(" ")));
            let place = self.label_place(cells);
            let overlaps = |other: &&Rect| other.intersection(cells).is_some();

            if !self.ever_touches(view, cells) {
                about_labels.push(format!("{name} at {place} lies outside {shown}"));
            } else if !self.ever_holds(view, cells) {
                about_labels.push(format!("{name} needs {place} and is cut off by {shown}"));
            } else if let Some(&other) = earlier_labels.iter().find(overlaps) {
                let other = self.label_place(other);
                about_labels.push(format!(
                    "{name} needs {place} and covers the label at {other}"
                ));
            }
            if label.text.lines() != [""] {
                earlier_labels.push(cells);
            }
        }

        let mut warnings = shortened(about_marks, "marks");
        warnings.extend(shortened(about_tints, "shaded areas"));
        warnings.extend(shortened(about_labels, "labels"));
        Ok(warnings)
    }

    /// Where a label that has this extent is, in cells.
    fn label_place(&self, extent: Rect) -> String {
        if self.settings.lattice == Lattice::Square {
            return rect_text(extent);
        }

        let x = (extent.left + extent.top) / 2;
        let width = extent.width().div_ceil(2);
        rect_text(Rect::new(x, extent.top, width, extent.height()))
    }

    fn ever_touches(&self, view: Rect, cells: Rect) -> bool {
        let mut places = self.path.iter().map(|&moves| swept(cells, moves));
        places.any(|place| place.intersection(view).is_some())
    }

    fn ever_holds(&self, view: Rect, cells: Rect) -> bool {
        view.holds(self.nearest_to(view, cells))
    }

    /// The cells that a label covers, wholly or in part.
    fn cells_under(&self, label: &Label, scale: Scale) -> Result<Rect> {
        let text = self.set(label, scale)?;

        // Zoomed out, a label starts at the pixel that its cell is in, so it may need one more.
        let spare = u64::from(scale.is_zoomed_out());
        let length = |pixels: usize| {
            let cells = (pixels as u64).div_ceil(scale.pixels).max(1) + spare;
            cells.saturating_mul(scale.cells).min(MAX_COORDINATE as u64)
        };
        if self.settings.lattice == Lattice::Square {
            let width = length(text.width);
            return Ok(Rect::new(label.x, label.y, width, length(text.height)));
        }

        // Rows are closer together than cells are wide, so the text takes more of them.
        let pitch = row_pitch(scale.pixels) as u64;
        let stretched = (text.height as u64 * scale.pixels * PIXEL as u64).div_ceil(pitch);
        let corner = Lattice::Hex.extent(Rect::new(label.x, label.y, 1, 1));
        Ok(Rect::new(
            corner.left,
            corner.top,
            length(2 * text.width),
            length(stretched as usize),
        ))
    }

    fn set(&self, label: &Label, scale: Scale) -> Result<LabelText> {
        LabelText::new(
            &self.settings.figure_typeface(),
            &label.text.lines(),
            scale.pixels as usize,
            &self.settings.look(),
            self.settings.font_scale,
        )
    }

    /// The labels, ready to draw.
    pub fn placed_labels(&self, scale: Scale, shades: Shades) -> Result<Vec<PlacedLabel>> {
        let mut placed = Vec::new();
        let mut pixels = 0;

        for label in self.labels() {
            if label.text.lines() == [""] {
                continue;
            }

            let text = self.set(label, scale)?;
            pixels += text.width as u64 * text.height as u64;
            if pixels > MAX_LABEL_PIXELS {
                return Err(Error::limit(format!(
                    "the labels together are past the limit of 2^26 pixels; \
                     shorten them or lower {}",
                    Opt::Scale
                )));
            }
            placed.push(PlacedLabel::new(label.x, label.y, text, shades));
        }
        Ok(placed)
    }
}

/// The cells of each mark and each tint, with the option that gave them.
pub fn areas(settings: &Settings) -> impl Iterator<Item = (Opt, Rect)> {
    let marks = settings.mark.as_deref().unwrap_or_default().iter();
    let tints = settings.shade.as_deref().unwrap_or_default().iter();

    let marked = marks.map(|mark| (Opt::Mark, mark.area));
    marked.chain(tints.map(|tint| (Opt::Shade, tint.area)))
}

/// Where dead cells have tiles, and where cells are tinted.
pub fn grounds(settings: &Settings, start: &Start) -> Grounds {
    let mut grounds = Grounds::default();
    if settings.background.flatten().is_some() {
        grounds.board = Some(board(start));
    }
    for tint in settings.shade.as_deref().unwrap_or_default() {
        grounds.add_tint(tint.area, tint.color);
    }
    grounds
}

/// All the cells that there are. An endless side reaches past any view.
fn board(start: &Start) -> Rect {
    let area = start.space.area;
    if start.replay.is_some() {
        return area;
    }

    let mut board = Rect::new(-i64::MAX, -i64::MAX, u64::MAX, u64::MAX);
    let Some(grid) = start.space.topology else {
        return board;
    };
    if grid.width != 0 {
        board.left = area.left;
        board.right = area.right;
    }
    if grid.height != 0 {
        board.top = area.top;
        board.bottom = area.bottom;
    }
    board
}

/// The camera's path, as [`Annotations::path`] has it.
fn sample_path(camera: &CameraPath, schedule: &Schedule, lattice: Lattice) -> Vec<Rect> {
    let place_at = |position: u64| {
        let fine_time = schedule.fine_time_at(position);
        let origin = Rect::new(0, 0, 1, 1);
        match lattice {
            Lattice::Square => camera.relative_area(origin, fine_time, schedule.tween),
            Lattice::Hex => relative_extent(origin, camera, fine_time, schedule.tween),
        }
    };
    let stride = schedule.positions.div_ceil(PATH_SAMPLES);

    let mut path = Vec::new();
    for first in strided(0..schedule.positions, stride) {
        let last = (first + stride).min(schedule.positions) - 1;
        path.push(place_at(first).union(place_at(last)));
    }
    path
}

/// All that `cells` covers as its top left cell takes each of the `moves`.
fn swept(cells: Rect, moves: Rect) -> Rect {
    let first = cells.shifted((moves.left, moves.top));
    let last = cells.shifted((moves.right - 1, moves.bottom - 1));
    first.union(last)
}

/// As `--mark` and `--view` take it.
pub fn rect_text(rect: Rect) -> String {
    format!(
        "{},{},{},{}",
        rect.left,
        rect.top,
        rect.width(),
        rect.height()
    )
}

fn shortened(mut warnings: Vec<String>, what: &str) -> Vec<String> {
    if warnings.len() > MAX_WARNINGS + 1 {
        let more = warnings.len() - MAX_WARNINGS;
        warnings.truncate(MAX_WARNINGS);
        warnings.push(format!("{more} more {what} do not show either"));
    }
    warnings
}
