//! Telling what a file is from its first bytes, whatever its name says.

use encoding_rs::UTF_8;

/// No more of a file than this is looked at. Only an SVG's prolog comes near it.
pub const START_BYTES: usize = 8192;

/// The kinds of file that have a signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Gif,
    Png,
    Webp,
    Jpeg,
    /// From any producer.
    Svg,
    /// In any container that ffmpeg is allowed to read.
    Video,
    /// What Git LFS leaves in place of a file that it has not fetched.
    LfsPointer,
    Npy,
    /// Also its grey and coloured relatives.
    Pbm,
    /// Also an `.npz`.
    Zip,
    Gzip,
    Empty,
    /// Text, as far as can be told.
    Other,
}

/// The bytes that each kind has at some offset.
const SIGNATURES: [(usize, &[u8], FileKind); 17] = [
    (0, b"GIF8", FileKind::Gif),
    (0, b"\x89PNG", FileKind::Png),
    (0, b"\xff\xd8", FileKind::Jpeg),
    (0, b"version https://git-lfs", FileKind::LfsPointer),
    (0, b"\x93NUMPY", FileKind::Npy),
    // A zip begins with its first entry or, if it has none, with its end.
    (0, b"PK\x03\x04", FileKind::Zip),
    (0, b"PK\x05\x06", FileKind::Zip),
    (0, b"\x1f\x8b", FileKind::Gzip),
    // MP4, QuickTime, Matroska, Y4M, Ogg, FLV, ASF, IVF and MPEG.
    (4, b"ftyp", FileKind::Video),
    (4, b"moov", FileKind::Video),
    (0, b"\x1a\x45\xdf\xa3", FileKind::Video),
    (0, b"YUV4MPEG", FileKind::Video),
    (0, b"OggS", FileKind::Video),
    (0, b"FLV\x01", FileKind::Video),
    (0, b"\x30\x26\xb2\x75", FileKind::Video),
    (0, b"DKIF", FileKind::Video),
    (0, b"\0\0\x01\xba", FileKind::Video),
];

impl FileKind {
    /// The kind of a file that begins with these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let start = &bytes[..bytes.len().min(START_BYTES)];
        let has = |offset: usize, signature: &[u8]| {
            start.get(offset..offset + signature.len()) == Some(signature)
        };

        for (offset, signature, kind) in SIGNATURES {
            if has(offset, signature) {
                return kind;
            }
        }

        match start {
            [] => Self::Empty,
            [
                b'P',
                b'1'..=b'6',
                b'#' | b' ' | b'\t' | b'\n' | b'\x0c' | b'\r',
                ..,
            ] => Self::Pbm,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::Webp,
            _ if has(0, b"RIFF") && has(8, b"AVI ") => Self::Video,
            _ if starts_like_svg(start) => Self::Svg,
            _ => Self::Other,
        }
    }

    /// Whether it is, or stands for, frames that can be compared or searched for a board.
    pub fn has_frames(self) -> bool {
        matches!(
            self,
            Self::Gif | Self::Png | Self::Webp | Self::Svg | Self::Video | Self::LfsPointer
        )
    }

    /// Whether `--image` reads it.
    pub fn is_image(self) -> bool {
        matches!(self, Self::Gif | Self::Png | Self::Webp | Self::Jpeg)
    }
}

fn starts_like_svg(start: &[u8]) -> bool {
    const PROLOGS: [&str; 3] = ["<?xml", "<!--", "<!DOCTYPE svg"];

    let (text, ..) = UTF_8.decode(start);
    let text = text.trim_start();

    let has_prolog = PROLOGS.iter().any(|prolog| text.starts_with(prolog));
    text.starts_with("<svg") || (has_prolog && text.contains("<svg"))
}
