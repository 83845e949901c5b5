//! Reading pictures with the `image` crate, which shares no code with lifegif's encoders or canvas.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::LoopCount;

#[derive(Debug, Default, PartialEq)]
pub struct Decoded {
    pub size: (u32, u32),
    /// RGBA, with transparent pixels all zeros.
    pub frames: Vec<Vec<u8>>,
    pub milliseconds: Vec<u32>,
    /// The number that the file holds, if it does not say for ever.
    pub loop_count: Option<u32>,
}

impl Decoded {
    fn add(&mut self, mut picture: image::RgbaImage) {
        picture
            .pixels_mut()
            .filter(|pixel| pixel[3] == 0)
            .for_each(|pixel| pixel.0 = [0; 4]);
        self.size = picture.dimensions();
        self.frames.push(picture.into_raw());
    }

    fn of<'a>(decoder: impl AnimationDecoder<'a>) -> Self {
        let loop_count = match decoder.loop_count() {
            LoopCount::Infinite => None,
            LoopCount::Finite(count) => Some(count.get()),
        };
        let mut decoded = Self {
            loop_count,
            ..Self::default()
        };
        for frame in decoder.into_frames().map(Result::unwrap) {
            let (numerator, denominator) = frame.delay().numer_denom_ms();
            decoded.milliseconds.push(numerator / denominator);
            decoded.add(frame.into_buffer());
        }
        decoded
    }
}

/// Decodes a GIF, APNG, PNG, WebP or a folder of PNG files.
pub fn decode(path: &Path) -> Decoded {
    let open = || BufReader::new(File::open(path).unwrap());
    let mut stills = match path.extension().and_then(|extension| extension.to_str()) {
        Some("gif") => return Decoded::of(GifDecoder::new(open()).unwrap()),
        Some("webp") => return Decoded::of(WebPDecoder::new(open()).unwrap()),
        Some(_) if PngDecoder::new(open()).unwrap().is_apng().unwrap() => {
            return Decoded::of(PngDecoder::new(open()).unwrap().apng().unwrap());
        }
        Some(_) => vec![path.to_owned()],
        None => fs::read_dir(path)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect(),
    };
    stills.sort();
    let mut decoded = Decoded::default();
    stills
        .iter()
        .for_each(|still| decoded.add(image::open(still).unwrap().into_rgba8()));
    decoded
}
