//! From the drawing of a frame to its paths. This half of the format runs on any thread.

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cells;
use super::document::{Fade, PathStyle, PathTransform, Pen, PlacedPath};
use super::glyphs::{self, ContourGroup};
use crate::encode::Packet;
use crate::frame::{CellGrid, Drawing, Fill, FilledPath, Item, PlacedText, Region};

/// Lines of text whose glyphs are remembered. Labels and counts recur, but captions may never.
const MAX_CACHED_LINES: usize = 4096;

/// Makes the packets of an SVG. It holds only a cache, so a packet does not depend on the thread.
#[derive(Default)]
pub struct Tracer {
    glyphs_of_line: FxHashMap<Arc<str>, Vec<ContourGroup>>,
}

impl Tracer {
    pub fn trace(&mut self, drawing: &Drawing) -> io::Result<Packet> {
        let whole = Region::of_size(drawing.width, drawing.height);
        let mut packet = Packet::of_paths(whole, self.paths_of(drawing)?);

        if let Some((lead_in, weight)) = &drawing.lead_in {
            packet.fade = Some(Fade {
                paths: self.paths_of(lead_in)?,
                weight: *weight,
                covers: false,
            });
        }
        Ok(packet)
    }

    fn paths_of(&mut self, drawing: &Drawing) -> io::Result<Vec<PlacedPath>> {
        let items = captions_first(drawing);
        let mut paths = Vec::new();

        for group in items.chunk_by(|a, b| are_fills_of_one_paint(a, b)) {
            match group[0] {
                Item::Cells(grid) => paths.extend(cells::trace(grid)),
                Item::Path(shapes) => paths.push(place_shapes(shapes)),
                Item::Text(text) => self.add_text(&mut paths, text)?,
                Item::Fill(first) => paths.push(join_fills(first, group)),
            }
        }

        let whole = Region::of_size(drawing.width, drawing.height);
        for path in &mut paths {
            if path.clip.as_ref() == Some(&whole) {
                path.clip = None;
            }
        }
        Ok(paths)
    }

    fn add_text(&mut self, paths: &mut Vec<PlacedPath>, text: &PlacedText) -> io::Result<()> {
        if !self.glyphs_of_line.contains_key(&text.path) {
            // Only what was read as path data is written, so no text can pass for markup.
            let Some(glyphs) = glyphs::split(&text.path) else {
                return Err(io::Error::other("the outline of a text is broken"));
            };
            if self.glyphs_of_line.len() == MAX_CACHED_LINES {
                self.glyphs_of_line.clear();
            }
            self.glyphs_of_line.insert(Arc::clone(&text.path), glyphs);
        }

        for glyph in &self.glyphs_of_line[&text.path] {
            paths.push(PlacedPath {
                data: Arc::clone(&glyph.data),
                style: PathStyle {
                    paint: text.paint.0,
                    pen: Pen::Fill,
                },
                placement: PathTransform::at(text.x + glyph.x, text.y),
                clip: text.clip.clone(),
            });
        }
        Ok(())
    }
}

/// The items, with the text below the cells moved to the front. Nothing overlaps it.
///
/// The container writes just once the paths that all frames start with, or end with. In this order
/// they are a caption's first words, and the grid, marks and labels.
fn captions_first(drawing: &Drawing) -> Vec<&Item> {
    let mut bottom = 0;
    for item in &drawing.items {
        if let Item::Cells(CellGrid { clip, .. }) | Item::Path(FilledPath { clip, .. }) = item {
            bottom = bottom.max(clip.rows.end);
        }
    }

    // Hexagons that are all dead leave no item to tell where the cells end.
    if bottom == 0 {
        return drawing.items.iter().collect();
    }

    let is_caption = |item: &&Item| matches!(item, Item::Text(text) if text.y >= bottom as i64);
    let (mut items, others): (Vec<&Item>, Vec<&Item>) = drawing.items.iter().partition(is_caption);
    items.extend(others);
    items
}

fn place_shapes(shapes: &FilledPath) -> PlacedPath {
    PlacedPath {
        data: Arc::clone(&shapes.data),
        style: PathStyle {
            paint: shapes.paint.0,
            pen: Pen::Fill,
        },
        placement: PathTransform::at(shapes.x, shapes.y),
        clip: Some(shapes.clip.clone()),
    }
}

fn are_fills_of_one_paint(a: &Item, b: &Item) -> bool {
    matches!((a, b), (Item::Fill(a), Item::Fill(b)) if a.paint == b.paint)
}

/// One path for a group of rectangles, so that no seam shows between them at any zoom.
fn join_fills(first: &Fill, group: &[&Item]) -> PlacedPath {
    let mut data = String::new();
    for item in group {
        if let Item::Fill(fill) = item {
            data += &rectangle(&fill.region);
        }
    }

    filled(data, first.paint.0)
}

/// The path that covers a whole picture with this paint.
pub(super) fn page(width: usize, height: usize, paint: usize) -> PlacedPath {
    filled(rectangle(&Region::of_size(width, height)), paint)
}

fn filled(data: String, paint: usize) -> PlacedPath {
    PlacedPath {
        data: data.into(),
        style: PathStyle {
            paint,
            pen: Pen::Fill,
        },
        placement: PathTransform::at(0, 0),
        clip: None,
    }
}

fn rectangle(region: &Region) -> String {
    let x = region.columns.start;
    let y = region.rows.start;
    let width = region.columns.len();
    let height = region.rows.len();
    format!("M{x} {y}h{width}v{height}h-{width}z")
}
