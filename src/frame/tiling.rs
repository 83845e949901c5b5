//! The grid on which a frame's pixels repeat.

use super::PixelOffset;

/// Cuts a frame into tiles of which many are alike. Video copies them from the frame before.
///
/// It is only a hint. No pixel of a frame depends on it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "mp4"), allow(dead_code))]
pub struct Tiling {
    /// Of a tile, in pixels.
    pub width: usize,
    pub height: usize,
    /// How much of the first tile lies to the left of the frame, and above it.
    pub cut: PixelOffset,
}

impl Tiling {
    /// Tiles of which one has its corner at this pixel. None if they are too small to be worth matching.
    pub fn new(width: usize, height: usize, x: i64, y: i64) -> Option<Self> {
        if width < 2 || height < 2 {
            return None;
        }

        let cut = PixelOffset {
            x: (-x).rem_euclid(width as i64) as usize,
            y: (-y).rem_euclid(height as i64) as usize,
        };
        Some(Self { width, height, cut })
    }

    /// The same tiles in the part of the frame from row `top` down.
    #[cfg(feature = "mp4")]
    pub fn below(mut self, top: usize) -> Self {
        self.cut.y = (self.cut.y + top) % self.height;
        self
    }
}
