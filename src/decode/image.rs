//! The pixels of one frame, in little memory.
//!
//! A frame of 2^28 pixels would take 1 GiB as RGBA, and a comparison holds several. So a row that
//! repeats the one above, or that has not changed since the frame before, is shared with it. The
//! first few megabytes of the other rows are plain RGBA, which is quickest. The rest are packed.

use std::borrow::Cow;
use std::sync::Arc;

use super::memory::{MemoryCap, Reservation};
use super::row::{ImageRow, PackedRow};
use crate::error::Result;
use crate::frame::Rgba;

/// Once an image takes this much, its further rows are packed.
const MAX_PLAIN_BYTES: usize = 4 << 20;

/// A row that images can share. Its memory counts against the cap once, until the last is dropped.
struct StoredRow {
    row: ImageRow,
    _memory: Reservation,
}

/// The rows of an image, from the top down.
struct RowList {
    rows: Vec<Arc<StoredRow>>,
    _memory: Reservation,
}

/// A picture that is cheap to clone. Every fully transparent pixel is all zeros.
#[derive(Clone)]
pub struct Image {
    width: usize,
    list: Arc<RowList>,
}

impl Image {
    pub fn transparent(width: usize, height: usize, cap: &MemoryCap) -> Result<Self> {
        let mut builder = ImageBuilder::new(width, height, cap)?;
        builder.push(&vec![[0; 4]; width])?;
        for _ in 1..height {
            builder.repeat_row();
        }
        Ok(builder.finish())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.list.rows.len()
    }

    /// The pixels of a row. In an image of up to a million pixels, this copies nothing.
    pub fn row(&self, y: usize) -> Cow<'_, [Rgba]> {
        self.stored_row(y).pixels()
    }

    /// Whether a row is known to equal the one above, so that work on it can be skipped.
    pub fn repeats_row_above(&self, y: usize) -> bool {
        y > 0 && Arc::ptr_eq(&self.list.rows[y], &self.list.rows[y - 1])
    }

    pub fn stored_row(&self, y: usize) -> &ImageRow {
        &self.list.rows[y].row
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        if self.height() != other.height() {
            return false;
        }
        (0..self.height()).all(|y| {
            let both_repeat = self.repeats_row_above(y) && other.repeats_row_above(y);
            both_repeat || self.stored_row(y) == other.stored_row(y)
        })
    }
}

/// Makes an [`Image`] from the top down.
pub struct ImageBuilder {
    width: usize,
    list: RowList,
    cap: MemoryCap,
    /// What the rows so far take, each repeated row counted once.
    bytes: usize,
    /// For the rows that are being worked on, here and in the caller.
    _scratch_memory: Reservation,
}

impl ImageBuilder {
    pub fn new(width: usize, height: usize, cap: &MemoryCap) -> Result<Self> {
        const SCRATCH_ROWS: usize = 3;
        let scratch_memory = cap.reserve(SCRATCH_ROWS * width * size_of::<Rgba>())?;
        let list_memory = cap.reserve(height * size_of::<Arc<StoredRow>>())?;

        let list = RowList {
            rows: Vec::with_capacity(height),
            _memory: list_memory,
        };
        Ok(Self {
            width,
            list,
            cap: cap.clone(),
            bytes: 0,
            _scratch_memory: scratch_memory,
        })
    }

    /// Adds a row, which must be as wide as the image.
    pub fn push(&mut self, pixels: &[Rgba]) -> Result<()> {
        let mut packed = None;
        if self.bytes + size_of_val(pixels) > MAX_PLAIN_BYTES {
            packed = PackedRow::new(pixels);
        }
        let row = match packed {
            Some(packed) => ImageRow::Packed(packed),
            None => ImageRow::Plain(pixels.to_vec()),
        };

        if self.list.rows.last().is_some_and(|above| above.row == row) {
            self.repeat_row();
            return Ok(());
        }

        let memory = self
            .cap
            .reserve(size_of::<StoredRow>() + row.heap_bytes())?;
        self.bytes += row.heap_bytes();
        self.list.rows.push(Arc::new(StoredRow {
            row,
            _memory: memory,
        }));
        Ok(())
    }

    /// Adds the latest row again.
    pub fn repeat_row(&mut self) {
        if let Some(above) = self.list.rows.last() {
            self.list.rows.push(above.clone());
        }
    }

    /// Adds a row of another image of the same width, without copying it.
    pub fn share_row(&mut self, other: &Image, y: usize) {
        if !other.repeats_row_above(y) {
            self.bytes += other.stored_row(y).heap_bytes();
        }
        self.list.rows.push(other.list.rows[y].clone());
    }

    pub fn finish(self) -> Image {
        Image {
            width: self.width,
            list: Arc::new(self.list),
        }
    }
}
