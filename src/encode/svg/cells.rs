//! A grid of cells as paths: one for each colour, and one for the grid lines.
//!
//! Cells are strokes, which take far fewer bytes than outlines. A run of squares is a line as thick
//! as a cell, `h3`, and so is each square with room around it. A circle is a line of no length, `h0`,
//! with a round cap. A square cannot be written that way: cairo, and so librsvg, would draw nothing.

use std::fmt::Write;

use super::document::{Cap, PathStyle, PathTransform, Pen, PlacedPath};
use crate::frame::{CellGrid, CellStyle, Paint};

/// The roundness of a circle.
const FULLY_ROUND: usize = 16;

/// The paths of a grid, from the bottom up.
pub fn trace(grid: &CellGrid) -> Vec<PlacedPath> {
    let brush = Brush::new(grid.style);
    let rows = grid.paints.len() / grid.columns;

    let x = grid.clip.columns.start as i64 - grid.offset.x as i64;
    let y = grid.clip.rows.start as i64 - grid.offset.y as i64;

    let scale = grid.style.scale;
    let sticks_out =
        grid.columns * scale > grid.clip.columns.len() || rows * scale > grid.clip.rows.len();
    let mut clip = None;
    if sticks_out {
        clip = Some(grid.clip.clone());
    }

    let mut paths = Vec::new();
    for (paint, strokes) in brush.strokes_by_paint(grid).into_iter().enumerate() {
        if strokes.data.is_empty() {
            continue;
        }
        paths.push(PlacedPath {
            data: strokes.data.into(),
            style: PathStyle {
                paint,
                pen: brush.pen,
            },
            placement: PathTransform {
                x,
                y,
                scale: scale / brush.cell_units,
            },
            clip: clip.clone(),
        });
    }

    if let Some(Paint(paint)) = grid.style.grid {
        paths.push(PlacedPath {
            data: grid_lines(grid.columns, rows, scale).into(),
            style: PathStyle { paint, pen: LINE },
            placement: PathTransform::at(x, y),
            clip,
        });
    }
    paths
}

/// A stroke that is one unit wide.
const LINE: Pen = Pen::Stroke {
    width: 1,
    cap: Cap::Butt,
};

/// How the cells of one style are drawn.
struct Brush {
    pen: Pen,
    /// The side of a cell's square, in the path's units.
    cell_units: usize,
    /// None if a line draws a whole run.
    dot: Option<CellStroke>,
    /// From a cell's corner to the start of its stroke, in half units.
    start_x_halves: usize,
    start_y_halves: usize,
}

/// What draws one cell.
struct CellStroke {
    commands: String,
    /// How far to the right they leave the pen.
    advance: usize,
}

impl Brush {
    fn new(style: CellStyle) -> Self {
        // Grid lines are drawn over the cells, so squares may run on beneath them.
        let room = style.scale - usize::from(style.grid.is_some());
        if style.roundness == 0 && style.side == room {
            return Self {
                pen: LINE,
                cell_units: 1,
                dot: None,
                start_x_halves: 0,
                start_y_halves: 1,
            };
        }

        if style.roundness == 0 {
            Self::for_spaced_squares(style)
        } else {
            Self::for_round_cells(style)
        }
    }

    fn for_spaced_squares(style: CellStyle) -> Self {
        let side = style.side;
        Self {
            pen: Pen::Stroke {
                width: side,
                cap: Cap::Butt,
            },
            cell_units: style.scale,
            dot: Some(CellStroke {
                commands: format!("h{side}"),
                advance: side,
            }),
            start_x_halves: 2 * style.inset,
            start_y_halves: 2 * style.inset + side,
        }
    }

    /// A rounded square is a thick stroke around a smaller one, whose side is whole pixels.
    fn for_round_cells(style: CellStyle) -> Self {
        let core = style.side * (FULLY_ROUND - style.roundness) / FULLY_ROUND;
        let commands = match core {
            0 => "h0".to_owned(),
            _ => format!("h{core}v{core}h-{core}z"),
        };

        let width = style.side - core;
        let start_halves = 2 * style.inset + width;
        Self {
            pen: Pen::Stroke {
                width,
                cap: Cap::Round,
            },
            cell_units: style.scale,
            dot: Some(CellStroke {
                commands,
                advance: 0,
            }),
            start_x_halves: start_halves,
            start_y_halves: start_halves,
        }
    }

    /// The strokes of each paint, by its number. The background has none.
    fn strokes_by_paint(&self, grid: &CellGrid) -> Vec<Strokes> {
        let mut by_paint: Vec<Strokes> = Vec::new();

        for (row, cells) in grid.paints.chunks(grid.columns).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                let paint = usize::from(run[0]);
                if Paint(paint) != Paint::BACKGROUND {
                    if by_paint.len() <= paint {
                        by_paint.resize_with(paint + 1, Strokes::default);
                    }
                    self.draw_run(&mut by_paint[paint], column, row, run.len());
                }
                column += run.len();
            }
        }
        by_paint
    }

    fn draw_run(&self, strokes: &mut Strokes, column: usize, row: usize, length: usize) {
        let Some(dot) = &self.dot else {
            self.move_to(strokes, column, row);
            let _ = write!(strokes.data, "h{length}");
            strokes.x += length;
            return;
        };

        for cell in column..column + length {
            self.move_to(strokes, cell, row);
            strokes.data.push_str(&dot.commands);
            strokes.x += dot.advance;
        }
    }

    fn move_to(&self, strokes: &mut Strokes, column: usize, row: usize) {
        let units = self.cell_units;

        if strokes.data.is_empty() {
            let x = (2 * column * units + self.start_x_halves) as f64 / 2.0;
            let y = (2 * row * units + self.start_y_halves) as f64 / 2.0;
            let _ = write!(strokes.data, "M{x} {y}");
        } else {
            let dx = (column * units) as i64 - strokes.x as i64;
            let dy = (row - strokes.row) * units;
            let _ = write!(strokes.data, "m{dx} {dy}");
        }

        strokes.x = column * units;
        strokes.row = row;
    }
}

/// The path data of one colour so far, and where its pen is.
#[derive(Default)]
struct Strokes {
    data: String,
    /// In the path's units, from where a stroke starts in the first column.
    x: usize,
    row: usize,
}

/// A line through the last pixel of every column and row of cells, in pixels.
fn grid_lines(columns: usize, rows: usize, scale: usize) -> String {
    let width = columns * scale;
    let height = rows * scale;
    let first = scale as f64 - 0.5;

    let mut data = format!("M{first} 0v{height}");
    data += &format!("m{scale}-{height}v{height}").repeat(columns - 1);
    data += &format!("M0 {first}h{width}");
    data += &format!("m-{width} {scale}h{width}").repeat(rows - 1);
    data
}
