//! A picture as bytes, with each band of equal rows stored once.

use std::ops::Range;

/// Rows of bytes, each of which stands for one or more equal *lines* of the picture.
///
/// An *offset* counts the bytes of every line. A *position* counts only those that are stored.
#[derive(PartialEq, Eq)]
pub struct Rows {
    width: usize,
    bytes: Vec<u8>,
    /// The line at which each row starts, and last the number of lines.
    tops: Vec<usize>,
}

impl Rows {
    /// No rows yet. Each will have `width` bytes, which must be at least one.
    pub fn new(width: usize) -> Self {
        Self {
            width,
            bytes: Vec::new(),
            tops: vec![0],
        }
    }

    /// Adds `height` equal lines at the bottom.
    pub fn push(&mut self, row: &[u8], height: usize) {
        if height == 0 {
            return;
        }
        let bottom = self.line_count() + height;

        if self.bytes.ends_with(row) {
            self.tops.pop();
        } else {
            self.bytes.extend_from_slice(row);
        }
        self.tops.push(bottom);
    }

    /// The bytes in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height of the picture.
    pub fn line_count(&self) -> usize {
        self.tops[self.count()]
    }

    /// How many rows are stored.
    pub fn count(&self) -> usize {
        self.tops.len() - 1
    }

    /// The stored rows, one after another.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn row(&self, number: usize) -> &[u8] {
        &self.bytes[number * self.width..][..self.width]
    }

    /// Whether its bytes take at most two values, as when each is a cell in one of two colours.
    pub fn has_two_values(&self) -> bool {
        let first = self.bytes.first();
        let second = self.bytes.iter().find(|&byte| Some(byte) != first);
        let (Some(&first), Some(&second)) = (first, second) else {
            return true;
        };

        // With no way out of the inner loop, the compiler can use vector instructions for it.
        for row in self.bytes.chunks(self.width) {
            let mut has_another = false;
            for &byte in row {
                has_another |= (byte != first) & (byte != second);
            }
            if has_another {
                return false;
            }
        }
        true
    }

    /// The lines that a row stands for.
    pub fn lines(&self, number: usize) -> Range<usize> {
        self.tops[number]..self.tops[number + 1]
    }

    /// The number of the row that stands for a line.
    pub fn number_at(&self, line: usize) -> usize {
        self.tops.partition_point(|&top| top <= line) - 1
    }

    /// Each row, with how many lines it stands for.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], usize)> {
        (0..self.count()).map(|number| (self.row(number), self.lines(number).len()))
    }

    /// Hands over the picture's bytes at these offsets, a line at a time.
    ///
    /// `number` spares a search: it is a row at or above the first offset, and is left at the last.
    #[inline(always)]
    pub fn read(&self, offsets: Range<usize>, number: &mut usize, mut visit: impl FnMut(&[u8])) {
        let mut offset = offsets.start;
        while offset < offsets.end {
            while self.tops[*number + 1] * self.width <= offset {
                *number += 1;
            }

            // Dividing is slow, and nearly always needless.
            let mut column = offset - self.tops[*number] * self.width;
            if column >= self.width {
                column %= self.width;
            }

            let length = (offsets.end - offset).min(self.width - column);
            visit(&self.row(*number)[column..][..length]);
            offset += length;
        }
    }

    /// How many bytes of the picture lie from the position `source` to a column in the first line
    /// of the row `number`.
    ///
    /// A source in an earlier row is taken from that row's last line. There it is followed by the
    /// next row, as it is in [`Self::bytes`], so a copy of up to a row's width gives the same bytes.
    pub fn distance(&self, source: usize, number: usize, column: usize) -> usize {
        let stored_distance = number * self.width + column - source;

        let first_row_between = number.min(source / self.width + 1);
        let rows_between = number - first_row_between;
        let lines_between = self.tops[number] - self.tops[first_row_between];
        stored_distance + (lines_between - rows_between) * self.width
    }
}
