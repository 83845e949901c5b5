//! Holding boards, a bit for each cell, until every frame is known to fit the grid.

use std::io::{self, BufReader, Read, Seek, Write};
use std::time::Duration;

use tempfile::SpooledTempFile;

use super::picture::PixelArea;
use crate::board::Board;
use crate::error::{Error, Result};

/// Past this, the boards go to a temporary file.
const MAX_MEMORY: usize = 4 << 20;

pub struct Spool {
    columns: usize,
    rows: usize,
    frames: u64,
    /// For each frame, its nanoseconds and then its cells.
    file: SpooledTempFile,
    ever_alive: Vec<u8>,
}

impl Spool {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns,
            rows,
            frames: 0,
            file: SpooledTempFile::new(MAX_MEMORY),
            ever_alive: vec![0; columns * rows],
        }
    }

    pub fn push(&mut self, cells: &[u8], duration: Duration) -> Result<()> {
        for (ever, cell) in self.ever_alive.iter_mut().zip(cells) {
            *ever |= cell;
        }

        let nanoseconds = u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX);
        let mut record = nanoseconds.to_le_bytes().to_vec();
        for group in cells.chunks(8) {
            record.push(group.iter().rev().fold(0, |byte, cell| byte << 1 | cell));
        }
        self.frames += 1;
        self.file.write_all(&record).map_err(failed)
    }

    /// The smallest rectangle around the cells that are 1 in some frame.
    pub fn live_area(&self) -> Option<PixelArea> {
        let mut area: Option<PixelArea> = None;
        for (y, row) in self.ever_alive.chunks(self.columns).enumerate() {
            let first = row.iter().position(|&cell| cell != 0);
            let last = row.iter().rposition(|&cell| cell != 0);
            let (Some(first), Some(last)) = (first, last) else {
                continue;
            };

            let area = area.get_or_insert(PixelArea {
                x: first..last + 1,
                y: y..y + 1,
            });
            area.x = area.x.start.min(first)..area.x.end.max(last + 1);
            area.y.end = y + 1;
        }
        area
    }

    /// Hands out the boards, or the part of each that is in `window`.
    pub fn replay(
        mut self,
        window: Option<PixelArea>,
        sink: &mut dyn FnMut(Board, Duration) -> Result<()>,
    ) -> Result<()> {
        let window = window.unwrap_or(PixelArea {
            x: 0..self.columns,
            y: 0..self.rows,
        });
        self.file.rewind().map_err(failed)?;
        let mut input = BufReader::new(self.file);

        let mut nanoseconds = [0; 8];
        let mut bits = vec![0; (self.columns * self.rows).div_ceil(8)];
        for _ in 0..self.frames {
            input.read_exact(&mut nanoseconds).map_err(failed)?;
            input.read_exact(&mut bits).map_err(failed)?;

            let mut cells = Vec::with_capacity(window.x.len() * window.y.len());
            for y in window.y.clone() {
                for x in window.x.clone() {
                    let index = y * self.columns + x;
                    cells.push((bits[index / 8] >> (index % 8)) & 1);
                }
            }
            let duration = Duration::from_nanos(u64::from_le_bytes(nanoseconds));
            sink(Board::from_cells(window.x.len(), cells), duration)?;
        }
        Ok(())
    }
}

fn failed(cause: io::Error) -> Error {
    Error::io("use", "a temporary file", &cause)
}
