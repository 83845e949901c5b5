//! What a picture shows beside its cells, and the paints which that takes.

use super::inks::{TextPaint, UsedPaints};
use super::labels::PlacedLabel;
use super::page::Edge;
use super::paints::PaintNumbers;
use super::{Caption, Color, Look, Title};
use crate::font::Typeface;
use crate::frame::Paint;
use crate::life::Rect;

pub struct Figure {
    pub marks: Vec<(Rect, Color)>,
    pub labels: Vec<PlacedLabel>,
    /// Of labels and counts.
    pub typeface: Typeface,
    /// How many neighbours a cell has, for counts. `None` if they do not all count alike.
    pub neighbours: Option<usize>,
    pub caption: Option<CaptionStrip>,
    pub title: Option<Title>,
    /// The grid of a picture at any scale. At a whole scale it is part of the look.
    pub fading_grid: Option<Color>,
}

/// The caption, which lies right below each panel.
pub struct CaptionStrip {
    pub caption: Caption,
    /// The column at which it starts, under the first panel.
    pub left: usize,
}

/// The paints of all but the cells.
pub fn used_paints(look: &Look, edge: Edge, figure: &Figure, mark_colors: usize) -> UsedPaints {
    let numbers = PaintNumbers::new(look.shades);
    let mut used = UsedPaints::default();

    used.solid.extend(edge_paint(edge, numbers));
    if look.geometry().grid && !look.options.grounds.is_bare() {
        used.solid.push(numbers.grid());
        for place in 0..look.shades.tints {
            used.solid.push(numbers.tinted_grid(place));
        }
    }
    for place in 0..mark_colors {
        used.solid.push(numbers.mark(place));
    }

    let is_smooth = !figure.typeface.is_pixel();
    if !figure.labels.is_empty() || figure.title.is_some() {
        used.solid.push(numbers.label_backing());
        used.text.push(TextPaint {
            paint: numbers.label(),
            ground: numbers.label_backing(),
            is_smooth,
        });
    }
    if look.options.counts.are_drawn() {
        for face in 0..look.shades.faces() {
            used.text.push(TextPaint {
                paint: numbers.count_on(face as u8),
                ground: Paint(face),
                is_smooth,
            });
        }
    }

    if let Some(strip) = &figure.caption {
        used.text.push(TextPaint {
            paint: numbers.caption(),
            ground: Paint::BACKGROUND,
            is_smooth: strip.caption.is_smooth(),
        });
    }
    used
}

pub fn edge_paint(edge: Edge, numbers: PaintNumbers) -> Option<Paint> {
    match edge {
        Edge::None => None,
        Edge::ClosedGrid => Some(numbers.grid()),
        Edge::Outline => Some(numbers.outline()),
    }
}
