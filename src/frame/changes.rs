//! Finding the part of a frame that has to be redrawn.
//!
//! Comparing the layers' cells is cheap, and rules out most of the frame. What is left is trimmed
//! to the exact pixels, since different cells can look partly or wholly alike.

use std::ops::Range;

use super::{Band, BandReader, Layer, LayeredFrame, Region};
use crate::slices::{equal_prefix, equal_suffix};

impl LayeredFrame {
    /// The smallest region that holds every pixel that differs from `previous`, of the same size.
    pub fn changes_since(&self, previous: &Self) -> Option<Region> {
        // With one layer of solid tiles, the cells tell all.
        if let ([layer], [before]) = (&self.layers[..], &previous.layers[..])
            && layer.tiles.is_solid()
            && layer.lines_up_with(before)
        {
            return layer_changes(layer, before);
        }

        let candidate = self.possible_changes(previous)?;
        let reader = BandReader::new(self, Some(previous));
        trim(reader, &candidate, |band| {
            differing_span(band.cells, band.previous)
        })
    }

    /// What a format that keeps the previous frame on screen must redraw: all of a first frame,
    /// and one pixel of a frame in which nothing changed.
    pub fn region_to_redraw(&self, previous: Option<&Self>) -> Region {
        match previous {
            Some(previous) => self.changes_since(previous).unwrap_or(Region::CORNER),
            None => self.whole(),
        }
    }

    /// The smallest region that holds every pixel whose palette index is not `index`.
    pub fn bounds_without(&self, index: u8) -> Option<Region> {
        let blank = vec![index; self.width];
        let reader = BandReader::new(self, None);
        trim(reader, &self.whole(), |band| {
            differing_span(band.cells, &blank[..band.cells.len()])
        })
    }

    /// A region outside which no pixel differs from `previous`.
    fn possible_changes(&self, previous: &Self) -> Option<Region> {
        if self.layers.len() != previous.layers.len() {
            return Some(self.whole());
        }

        let pairs = self.layers.iter().zip(&previous.layers);
        let changes = pairs.filter_map(|(layer, before)| layer_changes(layer, before));
        changes.reduce(|all, more| all.union(&more))
    }
}

/// The pixels of the cells that differ between two layers, or all of both if the layer has moved.
fn layer_changes(layer: &Layer, before: &Layer) -> Option<Region> {
    if !layer.lines_up_with(before) {
        return Some(layer.clip.union(&before.clip));
    }

    let new_cells = &layer.cells[..];
    let old_cells = &before.cells[..];
    let cells = bounding_box(&layer.visible_cells(), |row, columns| {
        let row_start = row * layer.columns;
        let part = row_start + columns.start..row_start + columns.end;
        let span = differing_span(&new_cells[part.clone()], &old_cells[part])?;
        Some(columns.start + span.start..columns.start + span.end)
    })?;
    Some(layer.pixels_of(&cells))
}

/// Shrinks `region` to the pixels of the cells that `find` picks out of each band.
fn trim(
    mut reader: BandReader<'_>,
    region: &Region,
    find: impl Fn(&Band<'_>) -> Option<Range<usize>>,
) -> Option<Region> {
    // Band `n` is the rows from `edges[n]` up to `edges[n + 1]`.
    let mut edges = vec![region.rows.start];
    let mut y = region.rows.start;
    while y < region.rows.end {
        y = reader.band_end(y).min(region.rows.end);
        edges.push(y);
    }

    let all_bands = Region {
        columns: region.columns.clone(),
        rows: 0..edges.len() - 1,
    };
    let found = bounding_box(&all_bands, |number, columns| {
        let band = reader.read(edges[number], columns);
        let cells = find(&band)?;

        let start = (cells.start * band.cell_width).saturating_sub(band.cut_left);
        let end = (cells.end * band.cell_width - band.cut_left).min(columns.len());
        Some(columns.start + start..columns.start + end)
    })?;

    Some(Region {
        columns: found.columns,
        rows: edges[found.rows.start]..edges[found.rows.end],
    })
}

/// The smallest part of `area` that holds all that `find` reports. Given a row and some columns,
/// `find` returns the columns from its first hit to its last.
///
/// The search works inwards from the edges, so most of a busy picture is never looked at.
fn bounding_box(
    area: &Region,
    mut find: impl FnMut(usize, &Range<usize>) -> Option<Range<usize>>,
) -> Option<Region> {
    let mut top = area.rows.start;
    let mut columns = loop {
        if top == area.rows.end {
            return None;
        }
        if let Some(hits) = find(top, &area.columns) {
            break hits;
        }
        top += 1;
    };

    let mut bottom = area.rows.end;
    while bottom > top + 1 && find(bottom - 1, &area.columns).is_none() {
        bottom -= 1;
    }

    for row in top + 1..bottom {
        if columns == area.columns {
            break;
        }

        let left_margin = area.columns.start..columns.start;
        if !left_margin.is_empty()
            && let Some(hits) = find(row, &left_margin)
        {
            columns.start = hits.start;
        }

        let right_margin = columns.end..area.columns.end;
        if !right_margin.is_empty()
            && let Some(hits) = find(row, &right_margin)
        {
            columns.end = hits.end;
        }
    }

    Some(Region {
        columns,
        rows: top..bottom,
    })
}

/// From the first place at which two slices of one length differ to the last.
#[inline(always)]
fn differing_span(new: &[u8], old: &[u8]) -> Option<Range<usize>> {
    // The usual case, and much faster than a search.
    if new == old {
        return None;
    }
    Some(equal_prefix(new, old)..new.len() - equal_suffix(new, old))
}
