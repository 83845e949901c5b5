//! The quick way to pass a golden: encoding the animation again, and finding the very same bytes.
//!
//! Encoding is many times faster than decoding. Other bytes may still show the same pixels, though,
//! so a difference here proves nothing.

use std::path::PathBuf;
use std::slice;

use super::pipeline::{Outlet, Pipeline};
use super::scenes::Scenes;
use crate::decode::PictureFiles;
use crate::encode::{EncodeSettings, Encoder, Format, Packet};
use crate::error::{Error, ErrorKind, Result};
use crate::output::{ExpectedFile, Records};
use crate::progress::Monitor;

/// Whether these scenes, so encoded, give exactly the bytes of the files. Nothing is written.
pub fn has_same_bytes(
    monitor: &mut Monitor<'_>,
    mut scenes: Scenes,
    encoding: EncodeSettings,
    files: &PictureFiles,
) -> Result<bool> {
    let Some(mut golden) = Golden::open(encoding, files) else {
        return Ok(false);
    };

    let pipeline = Pipeline {
        scenes: &mut scenes,
        outputs: slice::from_mut(&mut golden),
        monitor,
        records: &mut Records::default(),
    };
    match pipeline.run() {
        Ok(()) => Ok(golden.finish()),
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        // If it is more than a difference, comparing the pixels will meet it too.
        Err(_) => Ok(false),
    }
}

/// Takes packets as an output does, and fails once they differ from what is on disk.
struct Golden<'a> {
    encoding: EncodeSettings,
    body: GoldenBody<'a>,
}

enum GoldenBody<'a> {
    File {
        file: ExpectedFile,
        encoder: Box<Encoder>,
    },
    /// The files of the frames that are still to come.
    Sequence(slice::Iter<'a, PathBuf>),
}

impl<'a> Golden<'a> {
    /// None if it is clear already that the bytes differ.
    fn open(encoding: EncodeSettings, files: &'a PictureFiles) -> Option<Self> {
        let body = match files {
            PictureFiles::Single(input) => {
                let mut file = ExpectedFile::open(input).ok()?;
                let encoder = Box::new(encoding.encoder(&mut file).ok()?);
                GoldenBody::File { file, encoder }
            }
            PictureFiles::Sequence(paths) => {
                let has_same_length = paths.len() as u64 == encoding.timing.frames();
                if encoding.format != Format::PngSequence || !has_same_length {
                    return None;
                }
                GoldenBody::Sequence(paths.iter())
            }
        };
        Some(Self { encoding, body })
    }

    /// After the last frame, says whether all the bytes were the same.
    fn finish(self) -> bool {
        match self.body {
            GoldenBody::File { mut file, encoder } => {
                encoder.finish(&mut file).is_ok() && file.is_matched()
            }
            GoldenBody::Sequence(paths) => paths.len() == 0,
        }
    }
}

impl Outlet for Golden<'_> {
    const MAY_FAIL_AT_ONCE: bool = true;

    fn encoding(&self) -> &EncodeSettings {
        &self.encoding
    }

    fn take(&mut self, packet: Packet, same_as_before: bool, _: &mut Monitor<'_>) -> Result<()> {
        let is_same = match &mut self.body {
            GoldenBody::File { file, encoder } => encoder.add(file, packet, same_as_before).is_ok(),
            GoldenBody::Sequence(paths) => match paths.next() {
                Some(path) => ExpectedFile::holds(path, &packet.bytes),
                None => false,
            },
        };

        if !is_same {
            return Err(Error::input("its bytes differ"));
        }
        Ok(())
    }

    fn is_closed(&self) -> bool {
        false
    }
}
