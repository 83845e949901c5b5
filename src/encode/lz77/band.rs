//! The row that is being searched, with the lines that repeat it.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::compare::Likeness;
use super::prices::{Price, Prices};
use super::rows::Rows;
use crate::slices::equal_prefix;

/// A point between two bytes of the picture.
#[derive(Clone, Copy, Default)]
pub struct BytePosition {
    /// How many bytes come before it.
    pub offset: usize,
    /// What those would cost as literals.
    pub literal_price: Price,
}

/// A row and its lines. It moves through the picture from the top down.
pub struct CurrentBand<'a> {
    pub rows: &'a Rows,
    pub number: usize,
    pub row: &'a [u8],
    pub lines: Range<usize>,
    /// Compares each byte of the row with the next.
    pub runs: Likeness,
    pub run_count: usize,
    pub start: BytePosition,
    pub end: BytePosition,
    /// For each column, and the row's end, what the row before it costs as literals.
    literal_prices: Vec<Price>,
}

impl<'a> CurrentBand<'a> {
    /// Just above the first row.
    pub fn new(rows: &'a Rows) -> Self {
        Self {
            rows,
            number: 0,
            row: &[],
            lines: 0..0,
            runs: Likeness::default(),
            run_count: 0,
            start: BytePosition::default(),
            end: BytePosition::default(),
            literal_prices: vec![0; rows.width() + 1],
        }
    }

    /// Goes on to the next row, which has this number.
    pub fn move_to<D: Alphabet>(&mut self, number: usize, prices: &Prices<'_, D>) {
        let row = self.rows.row(number);
        self.number = number;
        self.row = row;
        self.lines = self.rows.lines(number);
        self.runs.compare(&row[..row.len() - 1], &row[1..]);
        self.run_count = 1 + self.runs.difference_count();

        let mut total = 0;
        for (sum, &byte) in self.literal_prices[1..].iter_mut().zip(row) {
            total += prices.of_literal(byte);
            *sum = total;
        }

        self.start = self.end;
        self.end = self.boundary(self.lines.len(), 0);
    }

    /// The boundary before a column, this many lines below the band's first.
    #[inline(always)]
    pub fn boundary(&self, down: usize, column: usize) -> BytePosition {
        let width = self.row.len();
        let lines_price = down as Price * self.literal_prices[width];

        BytePosition {
            offset: self.start.offset + down * width + column,
            literal_price: self.start.literal_price + lines_price + self.literal_prices[column],
        }
    }

    /// How far into the band a copy can go on, once it has reached the start of the line `down`.
    pub fn reach(&self, mut down: usize, distance: usize) -> BytePosition {
        let width = self.row.len();
        if down == self.lines.len() || (down > 0 && distance == width) {
            return self.end;
        }
        let lines_up = distance / width;

        // A line's head comes from the end of one line, and its tail from the start of the next.
        let (head, tail) = self.row.split_at(distance % width);

        while down < self.lines.len() {
            let source_line = self.lines.start + down - lines_up;
            let source = self.number_at(source_line);
            let mut head_source = source;

            if !head.is_empty() {
                head_source = self.number_at(source_line - 1);
                let equal = equal_prefix(head, &self.rows.row(head_source)[tail.len()..]);
                if equal < head.len() {
                    return self.boundary(down, equal);
                }
            }

            let equal = equal_prefix(tail, self.rows.row(source));
            if equal < tail.len() {
                return self.boundary(down, head.len() + equal);
            }

            // The next lines match too, for as long as their source is the same row.
            if head_source == source {
                down += self.rows.lines(source).end - source_line;
            } else {
                down += 1;
            }
        }
        self.end
    }

    /// The number of the row for a line. It is seldom further up than the row before.
    #[inline(always)]
    fn number_at(&self, line: usize) -> usize {
        match self.lines.start.saturating_sub(line) {
            0 => self.number,
            1 => self.number - 1,
            _ => self.rows.number_at(line),
        }
    }
}
