//! The encoder's streams, as ffmpeg decodes them and as a parser of our own measures them.

mod arithmetic;
mod clips;
mod parser;

use std::process::Command;

use fearless_simd::Level;

use self::clips::{ClipKind, KINDS, TestClip};
use self::parser::{SliceFacts, parse_slice};
use super::planes::{SIDE, Spot};
use super::{ParameterSets, SliceEncoder, SliceLayout, SliceSettings};
use crate::simd;

/// A clip as it was encoded.
struct Encoded {
    /// The NAL units of each frame.
    frames: Vec<Vec<Vec<u8>>>,
    /// What the encoder takes a decoder to show, as raw video.
    decoded: Vec<u8>,
}

fn settings(qp: u8) -> SliceSettings {
    SliceSettings {
        qp,
        most_frame_bytes: usize::MAX,
        simd: simd::level(),
    }
}

fn encode(clip: &TestClip, settings: SliceSettings) -> Encoded {
    let layouts = SliceLayout::of_picture(clip.width, clip.height, true);
    let new_encoder = |layout: &SliceLayout| SliceEncoder::new(layout.clone(), settings, 0);
    let mut encoders: Vec<SliceEncoder> = layouts.iter().map(new_encoder).collect();
    let mut encoded = Encoded {
        frames: Vec::new(),
        decoded: Vec::new(),
    };

    for frame in 0..clip.frames {
        let mut units = Vec::new();
        for (encoder, layout) in encoders.iter_mut().zip(&layouts) {
            clip.draw(frame, layout, encoder.source());
            units.push(encoder.encode(clip.tiling(frame)));
        }
        encoded.frames.push(units);

        for (number, shrink) in [1, 2, 2].into_iter().enumerate() {
            for (encoder, layout) in encoders.iter().zip(&layouts) {
                let planes = encoder.decoded();
                let plane = [&planes.luma, &planes.chroma[0], &planes.chroma[1]][number];
                let rows = plane.rows_from(Spot { x: 0, y: 0 });

                let shown = layout.pixel_rows().end.min(clip.height) - layout.pixel_rows().start;
                for y in 0..shown / shrink {
                    encoded.decoded.extend(rows.slice(y, clip.width / shrink));
                }
            }
        }
    }
    encoded
}

/// Seeded clips of every kind, with their quantisers.
fn random_clips(count: u32) -> impl Iterator<Item = (TestClip, u8)> {
    (0..count).map(|seed| {
        let kind = KINDS[seed as usize % KINDS.len()];
        let qp = [14, 26, 44, 14 + (seed % 31) as u8, 20][seed as usize % 5];
        (TestClip::random(kind, seed), qp)
    })
}

fn decoded_by_ffmpeg(clip: &TestClip, encoded: &Encoded) -> Vec<u8> {
    const START_CODE: [u8; 4] = [0, 0, 0, 1];

    let sets = ParameterSets::new(clip.width, clip.height, 51);
    let mut stream = Vec::new();
    for unit in [&sets.sequence, &sets.picture]
        .into_iter()
        .chain(encoded.frames.iter().flatten())
    {
        stream.extend(START_CODE);
        stream.extend(unit);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, stream).unwrap();

    let output = Command::new("ffmpeg")
        .args("-v error -err_detect +explode+aggressive -f h264 -i".split(' '))
        .arg(file.path())
        .args("-fps_mode passthrough -f rawvideo -".split(' '))
        .output()
        .expect("cannot run ffmpeg");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{clip:?}");
    output.stdout
}

fn facts_of(clip: &TestClip, encoded: &Encoded) -> Vec<SliceFacts> {
    let units = encoded.frames.iter().flatten();
    units
        .map(|unit| parse_slice(unit, clip.width.div_ceil(SIDE)))
        .collect()
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_decodes_exactly_what_the_encoder_reconstructs() {
    for (clip, qp) in random_clips(120) {
        // A tight budget sends some frames round again.
        let mut settings = settings(qp);
        if clip.seed % 7 == 0 {
            settings.most_frame_bytes = clip.width * clip.height / 16;
        }

        let encoded = encode(&clip, settings);
        assert!(
            decoded_by_ffmpeg(&clip, &encoded) == encoded.decoded,
            "{clip:?} at {qp}"
        );
    }
}

#[test]
fn streams_keep_the_limits_of_the_standard() {
    let mut raw_macroblocks = 0;
    let mut padded_units = 0;
    let mut most_vectors = 0;
    let mut longest_vector = 0;

    for (clip, qp) in random_clips(60) {
        let encoded = encode(&clip, settings(qp));
        let slices = facts_of(&clip, &encoded);

        // The limit on vectors also holds from one slice to the next, and from one picture to the next.
        let mut last_vectors = 0;
        for macroblock in slices.iter().flat_map(|slice| &slice.macroblocks) {
            assert!(macroblock.bits <= 3200, "{clip:?}");
            assert!(last_vectors + macroblock.vectors.len() <= 16, "{clip:?}");
            most_vectors = most_vectors.max(last_vectors + macroblock.vectors.len());
            last_vectors = macroblock.vectors.len();

            // In quarters of a pixel, as level 2.1 allows them.
            for &[x, y] in &macroblock.vectors {
                assert!(
                    (-8192..8192).contains(&x) && (-1024..1024).contains(&y),
                    "{clip:?}"
                );
                longest_vector = longest_vector.max(y.abs());
            }
            raw_macroblocks += usize::from(macroblock.is_raw);
        }

        for (slice, unit) in slices.iter().zip(encoded.frames.iter().flatten()) {
            assert!(
                3 * slice.bins <= 32 * unit.len() + 3 * 96 * slice.macroblocks.len(),
                "{clip:?}"
            );
            padded_units += usize::from(unit.ends_with(&[0, 0, 3]));
        }

        let macroblocks: usize = slices.iter().map(|slice| slice.macroblocks.len()).sum();
        assert_eq!(
            macroblocks,
            clip.frames * clip.width.div_ceil(SIDE) * clip.height.div_ceil(SIDE)
        );
    }

    // The clips press against every limit.
    assert!(raw_macroblocks > 0 && padded_units > 0);
    assert_eq!(most_vectors, 16);
    assert!(longest_vector > 900, "{longest_vector}");
}

#[test]
fn a_frame_that_is_too_large_is_coded_more_coarsely() {
    let clip = TestClip::random(ClipKind::Noise, 1);
    let bytes_of = |units: &Vec<Vec<u8>>| units.iter().map(Vec::len).sum::<usize>();
    let most_frame_bytes = bytes_of(&encode(&clip, settings(14)).frames[0]) / 2;

    let limited = SliceSettings {
        most_frame_bytes,
        ..settings(14)
    };

    let frames = encode(&clip, limited).frames;
    assert!(
        frames
            .iter()
            .all(|units| bytes_of(units) <= most_frame_bytes)
    );
}

#[test]
fn bytes_do_not_depend_on_the_processor() {
    for (clip, qp) in random_clips(12) {
        let with = |simd: Level| {
            encode(
                &clip,
                SliceSettings {
                    simd,
                    ..settings(qp)
                },
            )
            .frames
        };

        let plain = with(Level::baseline());
        for (name, level) in simd::levels() {
            assert!(with(level) == plain, "{name}, {clip:?}");
        }
    }
}
