//! Frames as limited-range BT.709 video, with 4:2:0 chroma.

use super::EncodeSettings;
use crate::frame::LayeredFrame;

#[derive(Clone)]
pub struct Converter {
    /// Even, and padded with the background where the picture is smaller.
    pub width: usize,
    pub height: usize,
    /// Luma and both chromas of each palette entry.
    colors: Box<[[u8; 3]; 256]>,
}

impl Converter {
    pub fn new(spec: &EncodeSettings, least_side: usize) -> Self {
        let side = |pixels: usize| pixels.next_multiple_of(2).max(least_side);
        let mut colors = Box::new([[0; 3]; 256]);
        for (yuv, rgba) in colors.iter_mut().zip(&spec.palette) {
            let [red, green, blue, _] = rgba.map(i64::from);
            // In ten-thousandths of a level.
            let luma = 2126 * red + 7152 * green + 722 * blue;
            let level = |floor: i64, value: i64, span: i64| {
                ((floor * span + value) * 2 + span) / (2 * span)
            };
            let y = level(16, 219 * luma, 255 * 10_000);
            let u = level(128, 224 * (10_000 * blue - luma), 255 * 18_556);
            let v = level(128, 224 * (10_000 * red - luma), 255 * 15_748);
            *yuv = [y as u8, u as u8, v as u8];
        }
        Self {
            width: side(spec.width),
            height: side(spec.height),
            colors,
        }
    }

    /// The three planes, one after another.
    pub fn planes(&self, frame: &LayeredFrame) -> Vec<u8> {
        let Self {
            width,
            height,
            ref colors,
        } = *self;
        let mut planes = vec![0; width * height * 3 / 2];
        let (luma, chroma) = planes.split_at_mut(width * height);
        let (blue, red) = chroma.split_at_mut(width * height / 4);
        // The entries' row behind a row of pixels; none in the padding.
        let source = |y: usize| (y < frame.height()).then(|| y / frame.block);
        let mut lines = [vec![0u8; width], vec![0u8; width]];
        for pair in 0..height / 2 {
            let (y, half) = (pair * 2, width / 2);
            if pair > 0 && source(y - 2) == source(y + 1) {
                luma.copy_within((y - 2) * width..y * width, y * width);
                [&mut *blue, &mut *red].into_iter().for_each(|plane| {
                    plane.copy_within((pair - 1) * half..pair * half, pair * half)
                });
                continue;
            }
            for (y, line) in (y..).zip(&mut lines) {
                match source(y) {
                    Some(row) if frame.block == 1 => {
                        line[..frame.columns].copy_from_slice(frame.row(row))
                    }
                    Some(row) => line
                        .chunks_mut(frame.block)
                        .zip(frame.row(row))
                        .for_each(|(cell, &index)| cell.fill(index)),
                    None => line.fill(0),
                }
                luma[y * width..]
                    .iter_mut()
                    .zip(line)
                    .for_each(|(luma, index)| *luma = colors[usize::from(*index)][0]);
            }
            for x in 0..half {
                let square = [
                    lines[0][2 * x],
                    lines[0][2 * x + 1],
                    lines[1][2 * x],
                    lines[1][2 * x + 1],
                ];
                let mean = |part: usize| {
                    (square
                        .iter()
                        .map(|&index| u16::from(colors[usize::from(index)][part]))
                        .sum::<u16>()
                        + 2)
                        / 4
                };
                (blue[pair * half + x], red[pair * half + x]) = (mean(1) as u8, mean(2) as u8);
            }
        }
        planes
    }
}
