//! Putting stored frames together into what a browser shows.

use super::image::{Image, ImageBuilder};
use super::memory::MemoryCap;
use super::patch::{Disposal, Patch, PixelFormat, RowSource};
use crate::error::Result;
use crate::frame::{Region, Rgba};

/// What the frames so far have left on screen.
pub struct Compositor {
    width: usize,
    height: usize,
    cap: MemoryCap,
    /// None before the first frame.
    image: Option<Image>,
    /// What the latest frame wants cleared before the next is drawn.
    to_clear: Option<Region>,
}

impl Compositor {
    pub fn new(width: usize, height: usize, cap: &MemoryCap) -> Self {
        Self {
            width,
            height,
            cap: cap.clone(),
            image: None,
            to_clear: None,
        }
    }

    /// Draws the next frame, and returns what is then on screen.
    pub fn show(&mut self, patch: &Patch, rows: &mut dyn RowSource) -> Result<Image> {
        let mut background = match self.image.take() {
            Some(image) => image,
            None => Image::transparent(self.width, self.height, &self.cap)?,
        };
        if let Some(area) = self.to_clear.take() {
            background = self.clear(&background, area)?;
        }

        let shown = self.draw(&background, patch, rows)?;

        self.image = match patch.disposal {
            Disposal::Keep | Disposal::Clear => Some(shown.clone()),
            Disposal::Restore => Some(background),
        };
        if patch.disposal == Disposal::Clear {
            self.to_clear = Some(patch.area.clone());
        }
        Ok(shown)
    }

    /// Makes an area transparent, by drawing a patch of one transparent colour.
    fn clear(&self, background: &Image, area: Region) -> Result<Image> {
        let format = PixelFormat::Indexed {
            bits: 1,
            palette: Box::new([[0; 4]; 256]),
        };
        let patch = Patch {
            area,
            format,
            blends: false,
            disposal: Disposal::Keep,
            nanoseconds: 0,
        };
        let mut zeros = SameRow(vec![0; patch.area.width().div_ceil(8)]);
        self.draw(background, &patch, &mut zeros)
    }

    /// The background with the patch on top. Rows that the patch leaves alone are shared, not copied.
    fn draw(&self, background: &Image, patch: &Patch, rows: &mut dyn RowSource) -> Result<Image> {
        let area = &patch.area;
        let columns = area.columns.start.min(self.width)..area.columns.end.min(self.width);
        let hides_background = columns.len() == self.width && !patch.blends;

        let mut builder = ImageBuilder::new(self.width, self.height, &self.cap)?;
        let mut bytes_above = Vec::new();
        let mut patch_pixels = vec![[0; 4]; columns.len()];

        for y in 0..self.height {
            if columns.is_empty() || !area.rows.contains(&y) {
                builder.share_row(background, y);
                continue;
            }

            // Enlarged cells make most rows repeat, and those need no work.
            let bytes = rows.next_row()?;
            if bytes != bytes_above {
                patch.format.to_rgba(bytes, &mut patch_pixels);
                bytes.clone_into(&mut bytes_above);
            } else if hides_background || background.repeats_row_above(y) {
                builder.repeat_row();
                continue;
            }

            if hides_background {
                builder.push(&patch_pixels)?;
                continue;
            }

            let mut pixels = background.row(y).into_owned();
            let covered = &mut pixels[columns.clone()];
            if patch.blends {
                for (under, &top) in covered.iter_mut().zip(&patch_pixels) {
                    *under = blend(top, *under);
                }
            } else {
                covered.copy_from_slice(&patch_pixels);
            }
            builder.push(&pixels)?;
        }
        Ok(builder.finish())
    }
}

/// The rows of a patch in which they are all alike.
struct SameRow(Vec<u8>);

impl RowSource for SameRow {
    fn next_row(&mut self) -> Result<&[u8]> {
        Ok(&self.0)
    }
}

/// Lays one colour over another. Alpha is not premultiplied.
#[inline]
fn blend(top: Rgba, under: Rgba) -> Rgba {
    match top[3] {
        255 => top,
        0 => under,
        alpha => {
            let top_weight = u32::from(alpha) * 255;
            let under_weight = u32::from(under[3]) * u32::from(255 - alpha);
            let total = top_weight + under_weight;

            let mix = |channel: usize| {
                let sum =
                    u32::from(top[channel]) * top_weight + u32::from(under[channel]) * under_weight;
                ((sum + total / 2) / total) as u8
            };
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}
