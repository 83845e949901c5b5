//! `--font-scale`.

/// How many times its usual size text is.
#[derive(Clone, Copy, PartialEq)]
pub struct TextScale(pub f64);

impl TextScale {
    pub const USUAL: Self = Self(1.0);
    pub const LEAST: Self = Self(0.1);
    pub const MOST: Self = Self(20.0);

    /// A size in pixels, scaled. It is at least 1.
    pub fn of(self, pixels: usize) -> usize {
        ((pixels as f64 * self.0).round() as usize).max(1)
    }
}
