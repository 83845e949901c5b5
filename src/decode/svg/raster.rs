//! Drawing lifegif's paths as pixels, one for each unit of the picture.
//!
//! Squares come out exactly as in the raster formats. Curved edges are smoothed well enough to
//! tell any two shapes or letters apart, but not as a browser or the painter smooths them.

use std::ops::Range;

use super::shapes::{Bounds, FillArea, RoundedBox, ShapeOutline, ShapeSpan};
use super::xml::altered;
use crate::decode::memory::Reservation;
use crate::decode::{Image, ImageBuilder, MemoryCap};
use crate::encode::svg::{Pen, PlacedPath, is_transparent, parse_contours};
use crate::error::Result;
use crate::frame::{FULL_WEIGHT, Region, Rgba};
use crate::messages::quoted;

/// Samples along each side of a pixel.
const SAMPLES: usize = 4;

/// The coverage of a pixel that lies wholly inside a shape.
const FULL: usize = SAMPLES * SAMPLES;

const TRANSPARENT: Rgba = [0; 4];

/// The pixels of one frame, row by row.
pub struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<Rgba>,
    has_smooth_edges: bool,
    _memory: Reservation,
}

impl Raster {
    pub fn new(width: usize, height: usize, cap: &MemoryCap) -> Result<Self> {
        let memory = cap.reserve(width * height * size_of::<Rgba>())?;
        Ok(Self {
            width,
            height,
            pixels: vec![TRANSPARENT; width * height],
            has_smooth_edges: false,
            _memory: memory,
        })
    }

    pub fn clear(&mut self) {
        self.pixels.fill(TRANSPARENT);
    }

    /// Whether any pixel has been covered in part.
    pub fn has_smooth_edges(&self) -> bool {
        self.has_smooth_edges
    }

    pub fn to_image(&self, cap: &MemoryCap) -> Result<Image> {
        let mut builder = ImageBuilder::new(self.width, self.height, cap)?;
        let mut row_above = None;

        for row in self.pixels.chunks(self.width) {
            if row_above == Some(row) {
                builder.repeat_row();
            } else {
                builder.push(row)?;
            }
            row_above = Some(row);
        }
        Ok(builder.finish())
    }

    /// Mixes in `weight` parts of another picture of the same size.
    pub fn fade_into(&mut self, other: &Self, weight: u8) {
        for (pixel, &theirs) in self.pixels.iter_mut().zip(&other.pixels) {
            if *pixel != theirs {
                *pixel = faded(*pixel, theirs, weight);
            }
        }
        self.has_smooth_edges |= other.has_smooth_edges;
    }

    /// Draws paths in order, each in the colour of its paint.
    pub fn draw_all(&mut self, paths: &[PlacedPath], colors: &[Rgba]) -> Result<()> {
        for path in paths {
            self.draw(path, colors[path.style.paint])?;
        }
        Ok(())
    }

    /// Draws a path over what is there. A transparent colour erases it.
    fn draw(&mut self, path: &PlacedPath, color: Rgba) -> Result<()> {
        let broken = || altered(format!("unexpected path {}", quoted(&path.data)));
        let mut contours = parse_contours(&path.data).ok_or_else(broken)?;

        let scale = path.placement.scale as f64;
        for contour in &mut contours {
            for point in &mut contour.points {
                point.x = point.x * scale + path.placement.x as f64;
                point.y = point.y * scale + path.placement.y as f64;
            }
        }

        let mut clip = Region::of_size(self.width, self.height);
        if let Some(own) = &path.clip {
            clip.columns = own.columns.start.min(self.width)..own.columns.end.min(self.width);
            clip.rows = own.rows.start.min(self.height)..own.rows.end.min(self.height);
        }

        let Pen::Stroke { width, cap } = path.style.pen else {
            // The background is a rectangle, which is far quicker to fill as one.
            match RoundedBox::of_fill(&contours) {
                Some(rectangle) => self.fill_box(&rectangle, &clip, color),
                None => self.fill(&ShapeOutline::new(&contours), &clip, color),
            }
            return Ok(());
        };
        for contour in &contours {
            let stroke = RoundedBox::of_stroke(contour, width as f64 * scale, cap);
            self.fill_box(&stroke.ok_or_else(broken)?, &clip, color);
        }
        Ok(())
    }

    fn fill_box(&mut self, shape: &RoundedBox, clip: &Region, color: Rgba) {
        if !shape.is_whole_pixels() {
            self.fill(shape, clip, color);
            return;
        }

        let Region { columns, rows } = pixels_within(shape.bounds(), clip);
        for y in rows {
            self.row_mut(y)[columns.clone()].fill(color);
        }
    }

    fn fill(&mut self, shape: &impl FillArea, clip: &Region, color: Rgba) {
        let Region { columns, rows } = pixels_within(shape.bounds(), clip);
        let mut coverage = vec![0; columns.len()];
        let mut spans = Vec::new();

        for y in rows {
            coverage.fill(0);
            for sample in 0..SAMPLES {
                spans.clear();
                let sample_y = y as f64 + (sample as f64 + 0.5) / SAMPLES as f64;
                shape.add_spans(sample_y, &mut spans);

                for span in &spans {
                    add_coverage(&mut coverage, span, &columns);
                }
            }
            self.blend_row(y, columns.clone(), &coverage, color);
        }
    }

    fn blend_row(&mut self, y: usize, columns: Range<usize>, coverage: &[usize], color: Rgba) {
        let mut is_smooth = false;

        for (pixel, &covered) in self.row_mut(y)[columns].iter_mut().zip(coverage) {
            if covered == FULL {
                *pixel = color;
            } else if covered > 0 {
                *pixel = blend(*pixel, color, covered);
                is_smooth = true;
            }
        }
        self.has_smooth_edges |= is_smooth;
    }

    fn row_mut(&mut self, y: usize) -> &mut [Rgba] {
        &mut self.pixels[y * self.width..(y + 1) * self.width]
    }
}

/// The pixels of `clip` that touch these bounds.
fn pixels_within(bounds: Bounds, clip: &Region) -> Region {
    Region {
        columns: clamped(bounds.left.floor(), bounds.right.ceil(), &clip.columns),
        rows: clamped(bounds.top.floor(), bounds.bottom.ceil(), &clip.rows),
    }
}

/// The part of `limits` from `start` to `end`, which are whole numbers of any size.
fn clamped(start: f64, end: f64, limits: &Range<usize>) -> Range<usize> {
    let start = (start as usize).clamp(limits.start, limits.end);
    let end = (end as usize).clamp(start, limits.end);
    start..end
}

/// Counts the samples of one row that lie within `span`, for each pixel of `columns`.
fn add_coverage(coverage: &mut [usize], span: &ShapeSpan, columns: &Range<usize>) {
    let all_samples = columns.start * SAMPLES..columns.end * SAMPLES;
    let first = (span.left * SAMPLES as f64).round();
    let end = (span.right * SAMPLES as f64).round();

    for sample in clamped(first, end, &all_samples) {
        coverage[sample / SAMPLES - columns.start] += 1;
    }
}

/// The mix of two different colours. With a transparent one, the other is partly transparent.
fn faded(from: Rgba, to: Rgba, weight: u8) -> Rgba {
    let whole = usize::from(FULL_WEIGHT);
    let part = usize::from(weight);
    let mut mixed: Rgba = std::array::from_fn(|channel| {
        let from_share = usize::from(from[channel]) * (whole - part);
        let to_share = usize::from(to[channel]) * part;
        ((from_share + to_share + whole / 2) / whole) as u8
    });

    if is_transparent(from) {
        mixed[..3].copy_from_slice(&to[..3]);
    } else if is_transparent(to) {
        mixed[..3].copy_from_slice(&from[..3]);
    }
    mixed
}

/// The colour of a pixel that `color` covers in part.
fn blend(under: Rgba, color: Rgba, covered: usize) -> Rgba {
    // As in the raster formats there is no partial alpha, and the larger part decides.
    if is_transparent(under) || is_transparent(color) {
        return if covered * 2 >= FULL { color } else { under };
    }

    std::array::from_fn(|channel| {
        let under_share = usize::from(under[channel]) * (FULL - covered);
        let own_share = usize::from(color[channel]) * covered;
        ((under_share + own_share + FULL / 2) / FULL) as u8
    })
}
