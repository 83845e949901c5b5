//! Reading pictures with the `image` crate, which shares no code with lifegif's encoders or canvas.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::LoopCount;
use image::{AnimationDecoder, RgbaImage};

/// What a file shows when it plays.
#[derive(Debug, Default, PartialEq)]
pub struct Decoded {
    /// The width and height in pixels.
    pub size: (u32, u32),
    /// RGBA, with transparent pixels all zeros.
    pub frames: Vec<Vec<u8>>,
    /// How long each frame shows. Still pictures have no times.
    pub milliseconds: Vec<u32>,
    /// The number that the file holds, if it does not say for ever.
    pub loop_count: Option<u32>,
}

impl Decoded {
    fn add(&mut self, picture: RgbaImage) {
        self.size = picture.dimensions();
        self.frames.push(without_hidden_colors(picture.into_raw()));
    }
}

/// Decodes a GIF, APNG, PNG, WebP or a folder of PNG files.
pub fn decode(path: &Path) -> Decoded {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        let mut stills: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        stills.sort();
        return decode_stills(&stills);
    }

    let file = BufReader::new(File::open(path).unwrap());
    match path.extension().and_then(OsStr::to_str) {
        Some("gif") => decode_animation(GifDecoder::new(file).unwrap()),
        Some("webp") => decode_animation(WebPDecoder::new(file).unwrap()),
        _ => {
            let png = PngDecoder::new(file).unwrap();
            if png.is_apng().unwrap() {
                decode_animation(png.apng().unwrap())
            } else {
                decode_stills(&[path.to_owned()])
            }
        }
    }
}

/// Sets transparent RGBA pixels to all zeros. Decoders differ in the colour that they leave there.
pub fn without_hidden_colors(mut pixels: Vec<u8>) -> Vec<u8> {
    for pixel in pixels.chunks_mut(4) {
        if pixel[3] == 0 {
            pixel.fill(0);
        }
    }
    pixels
}

fn decode_animation<'a>(decoder: impl AnimationDecoder<'a>) -> Decoded {
    let mut decoded = Decoded::default();
    if let LoopCount::Finite(count) = decoder.loop_count() {
        decoded.loop_count = Some(count.get());
    }

    for frame in decoder.into_frames() {
        let frame = frame.unwrap();
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        decoded.milliseconds.push(numerator / denominator);
        decoded.add(frame.into_buffer());
    }
    decoded
}

fn decode_stills(paths: &[PathBuf]) -> Decoded {
    let mut decoded = Decoded::default();
    for path in paths {
        decoded.add(image::open(path).unwrap().into_rgba8());
    }
    decoded
}
