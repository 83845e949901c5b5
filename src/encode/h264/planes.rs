//! The samples of a picture, and of one macroblock.

use std::array;

/// The side of a macroblock, in pixels.
pub const SIDE: usize = 16;
/// The same in samples of chroma.
pub const CHROMA_SIDE: usize = SIDE / 2;
/// The side of a block, which is what is transformed.
pub const BLOCK_SIDE: usize = 4;

/// The samples of a macroblock, row by row.
pub type SampleSquare = [[u8; SIDE]; SIDE];

pub const BLANK: SampleSquare = [[0; SIDE]; SIDE];

/// The sum of absolute differences, or SAD.
#[inline(always)]
pub fn distance(a: &[u8], b: &[u8]) -> u32 {
    let mut sum = 0;
    for (&a, &b) in a.iter().zip(b) {
        sum += u32::from(a.abs_diff(b));
    }
    sum
}

#[inline(always)]
pub fn squared_error(a: &[u8], b: &[u8]) -> u32 {
    let mut sum = 0;
    for (&a, &b) in a.iter().zip(b) {
        let difference = i32::from(a) - i32::from(b);
        sum += difference * difference;
    }
    sum as u32
}

/// A place in a plane, in its samples. It may be in the margin.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self {
            x: self.x + x,
            y: self.y + y,
        }
    }

    /// The place in chroma of a pixel.
    pub fn halved(self) -> Self {
        Self {
            x: self.x >> 1,
            y: self.y >> 1,
        }
    }
}

/// The rows of a plane, from some place on.
#[derive(Clone, Copy)]
pub struct SampleRows<'a> {
    samples: &'a [u8],
    /// Being short, it shows the compiler that no index overflows, which spares a check for each row.
    stride: u32,
}

impl<'a> SampleRows<'a> {
    #[inline(always)]
    pub fn new(samples: &'a [u8], stride: usize) -> Self {
        Self {
            samples,
            stride: stride as u32,
        }
    }

    /// The rows of a macroblock, from this column and row on.
    pub fn of_square(square: &'a SampleSquare, x: usize, y: usize) -> Self {
        Self::new(&square.as_flattened()[y * SIDE + x..], SIDE)
    }

    #[inline(always)]
    pub fn slice(self, y: usize, width: usize) -> &'a [u8] {
        let start = y * self.stride as usize;
        &self.samples[start..start + width]
    }

    #[inline(always)]
    pub fn row<const WIDTH: usize>(self, y: usize) -> [u8; WIDTH] {
        let mut row = [0; WIDTH];
        row.copy_from_slice(self.slice(y, WIDTH));
        row
    }
}

/// Luma or one kind of chroma, with a margin on every side.
#[derive(Clone)]
pub struct Plane {
    pub samples: Vec<u8>,
    pub width: usize,
    pub height: usize,
    margin: usize,
}

impl Plane {
    pub fn new(width: usize, height: usize, margin: usize) -> Self {
        Self {
            samples: vec![0; (width + 2 * margin) * (height + 2 * margin)],
            width,
            height,
            margin,
        }
    }

    fn stride(&self) -> usize {
        self.width + 2 * self.margin
    }

    #[inline(always)]
    fn index_of(&self, spot: Spot) -> usize {
        let margin = self.margin as i32;
        (spot.y + margin) as usize * self.stride() + (spot.x + margin) as usize
    }

    #[inline(always)]
    pub fn rows_from(&self, spot: Spot) -> SampleRows<'_> {
        SampleRows::new(&self.samples[self.index_of(spot)..], self.stride())
    }

    /// Stores a square of samples, given as the function that makes each row.
    #[inline(always)]
    pub fn store<const N: usize>(&mut self, corner: Spot, row_at: impl Fn(usize) -> [u8; N]) {
        // As in `SampleRows`, a short stride spares a check for each row.
        let stride = self.stride() as u32 as usize;
        let start = self.index_of(corner);
        let samples = &mut self.samples[start..];
        for y in 0..N {
            samples[y * stride..y * stride + N].copy_from_slice(&row_at(y));
        }
    }

    fn copy_rows_from(&mut self, other: &Self, top: usize, count: usize) {
        let start = (self.margin + top) * self.stride();
        let rows = start..start + count * self.stride();
        self.samples[rows.clone()].copy_from_slice(&other.samples[rows]);
    }

    /// Fills the margin with the nearest samples, as a decoder does for a vector that points outside.
    fn extend_edges(&mut self) {
        let stride = self.stride();
        let margin = self.margin;
        let inner_rows = margin..margin + self.height;

        for y in inner_rows.clone() {
            let row = &mut self.samples[y * stride..][..stride];
            let first = row[margin];
            let last = row[stride - margin - 1];
            row[..margin].fill(first);
            row[stride - margin..].fill(last);
        }

        for y in (0..margin).chain(inner_rows.end..inner_rows.end + margin) {
            let nearest = y.clamp(inner_rows.start, inner_rows.end - 1) * stride;
            self.samples
                .copy_within(nearest..nearest + stride, y * stride);
        }
    }
}

/// The samples of a macroblock. Blue and red lie side by side in the upper half of `chroma`, so that
/// whatever works on luma works on both at once.
#[derive(Clone, Copy)]
pub struct MacroblockSamples {
    pub luma: SampleSquare,
    pub chroma: SampleSquare,
}

impl MacroblockSamples {
    /// As an uncompressed macroblock holds them.
    pub fn to_raw(self) -> Vec<u8> {
        let mut raw = self.luma.as_flattened().to_vec();
        for left in [0, CHROMA_SIDE] {
            for row in &self.chroma[..CHROMA_SIDE] {
                raw.extend(&row[left..][..CHROMA_SIDE]);
            }
        }
        raw
    }
}

/// The three planes of a slice.
#[derive(Clone)]
pub struct Planes {
    pub luma: Plane,
    /// Blue, then red.
    pub chroma: [Plane; 2],
}

impl Planes {
    /// The sides and the margin are in pixels.
    pub fn new(width: usize, height: usize, margin: usize) -> Self {
        Self {
            luma: Plane::new(width, height, margin),
            chroma: array::from_fn(|_| Plane::new(width / 2, height / 2, margin / 2)),
        }
    }

    pub fn all_mut(&mut self) -> [&mut Plane; 3] {
        let [blue, red] = &mut self.chroma;
        [&mut self.luma, blue, red]
    }

    /// Takes one row of macroblocks from planes of the same size.
    pub fn copy_row_from(&mut self, other: &Self, row: usize) {
        self.luma.copy_rows_from(&other.luma, row * SIDE, SIDE);

        for (ours, theirs) in self.chroma.iter_mut().zip(&other.chroma) {
            ours.copy_rows_from(theirs, row * CHROMA_SIDE, CHROMA_SIDE);
        }
    }

    pub fn extend_edges(&mut self) {
        for plane in self.all_mut() {
            plane.extend_edges();
        }
    }

    pub fn macroblock(&self, corner: Spot) -> MacroblockSamples {
        let luma = self.luma.rows_from(corner);
        let mut samples = MacroblockSamples {
            luma: array::from_fn(|y| luma.row(y)),
            chroma: BLANK,
        };

        for (plane, left) in self.chroma.iter().zip([0, CHROMA_SIDE]) {
            let rows = plane.rows_from(corner.halved());
            for y in 0..CHROMA_SIDE {
                samples.chroma[y][left..][..CHROMA_SIDE]
                    .copy_from_slice(&rows.row::<CHROMA_SIDE>(y));
            }
        }
        samples
    }

    pub fn store_macroblock(&mut self, corner: Spot, samples: &MacroblockSamples) {
        self.luma.store(corner, |y| samples.luma[y]);

        for (plane, left) in self.chroma.iter_mut().zip([0, CHROMA_SIDE]) {
            let rows = SampleRows::of_square(&samples.chroma, left, 0);
            plane.store::<CHROMA_SIDE>(corner.halved(), |y| rows.row(y));
        }
    }

    /// For each macroblock of the row that starts at `top`, whether it differs from that of `other`.
    pub fn find_changes(&self, other: &Self, top: usize, has_changed: &mut [bool]) {
        has_changed.fill(false);
        mark_changes::<SIDE>(&self.luma, &other.luma, top, has_changed);

        for (ours, theirs) in self.chroma.iter().zip(&other.chroma) {
            mark_changes::<CHROMA_SIDE>(ours, theirs, top / 2, has_changed);
        }
    }
}

fn mark_changes<const N: usize>(
    ours: &Plane,
    theirs: &Plane,
    top: usize,
    has_changed: &mut [bool],
) {
    let corner = Spot {
        x: 0,
        y: top as i32,
    };
    for (column, flag) in has_changed.iter_mut().enumerate() {
        // Chroma is looked at only where luma is the same.
        if *flag {
            continue;
        }
        let spot = corner.moved((column * N) as i32, 0);
        let our_rows = ours.rows_from(spot);
        let their_rows = theirs.rows_from(spot);

        for y in 0..N {
            *flag |= our_rows.row::<N>(y) != their_rows.row::<N>(y);
        }
    }
}
