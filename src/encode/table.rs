//! The table of formats.
//!
//! A new format is a variant of [`Format`], its description here, its place in [`ALL`], and a
//! module with its compressor and container. Checks and messages follow from the description.

use super::description::{
    Availability, Backend, Clock, DelayLimits, Description, Medium, SizeLimit,
};
use super::ffmpeg::{Ffmpeg, FfmpegCodec};
use super::format::Format;
use super::gif::{GifCompressor, GifContainer};
#[cfg(feature = "mp4")]
use super::mp4::{Mp4, Uncompressed};
use super::npy::{NpyCompressor, NpyContainer};
use super::png::{self, PngCompressor, PngContainer};
use super::svg::SvgContainer;
use super::webp::{WebpCompressor, WebpContainer};
use super::y4m::{Y4m, YuvCompressor};
use crate::spelling::Opt;

/// Every format, in the order in which messages list them.
pub(super) const ALL: &[Format] = &[
    Format::Gif,
    Format::Png,
    Format::PngSequence,
    Format::Webp,
    Format::Mp4,
    Format::Webm,
    Format::Y4m,
    Format::Npy,
    Format::Svg,
];

pub(super) fn describe(format: Format) -> &'static Description {
    match format {
        Format::Gif => &GIF,
        Format::Png => &PNG,
        Format::PngSequence => &PNG_SEQUENCE,
        Format::Webp => &WEBP,
        Format::Mp4 => &MP4,
        Format::Webm => &WEBM,
        Format::Y4m => &Y4M,
        Format::Npy => &NPY,
        Format::Svg => &SVG,
    }
}

/// A GIF's delay is 16 bits of hundredths of a second, and rounding may add one.
const GIF_MAX_MILLISECONDS: u64 = 655_340;

/// A WebP's delay is 24 bits of milliseconds.
const WEBP_MAX_MILLISECONDS: u64 = (1 << 24) - 1;

const FFMPEG_MAX_SIZE: SizeLimit = SizeLimit::new(16_384, 8192);

/// One chroma sample covers two pixels each way.
const CHROMA_SIDE: usize = 2;

/// Built-in MP4 is at least one macroblock large, which no decoder is too particular for.
#[cfg(feature = "mp4")]
const MACROBLOCK_SIDE: usize = 16;

static GIF: Description = Description {
    name: "gif",
    extensions: &["gif"],
    title: "GIF",
    medium: Medium::Lossless,
    clock: Clock::Delays(DelayLimits {
        holds: |milliseconds| milliseconds <= GIF_MAX_MILLISECONDS,
        max_plays: 65_535,
        still_is_untimed: false,
    }),
    backend: Backend {
        availability: Availability::Always,
        max_size: Some(SizeLimit::new(65_535, 65_535)),
        least_padded_side: None,
        streams: true,
        compressor: Some(|settings| Box::new(GifCompressor::new(settings))),
        container: Some(|settings, _| Ok(Box::new(GifContainer::start(settings)?))),
    },
    ffmpeg_backend: None,
};

static PNG: Description = Description {
    name: "png",
    extensions: &["png", "apng"],
    title: "PNG",
    medium: Medium::Lossless,
    clock: Clock::Delays(DelayLimits {
        holds: |milliseconds| png::delay_fraction(milliseconds).is_some(),
        max_plays: u32::MAX,
        still_is_untimed: true,
    }),
    backend: Backend {
        availability: Availability::Always,
        max_size: None,
        least_padded_side: None,
        streams: false,
        compressor: Some(|settings| Box::new(PngCompressor::new(settings))),
        container: Some(|settings, out| Ok(Box::new(PngContainer::start(settings, out)?))),
    },
    ffmpeg_backend: None,
};

static PNG_SEQUENCE: Description = Description {
    name: "png-sequence",
    // A folder or a numbered name chooses it.
    extensions: &[],
    title: "a PNG sequence",
    medium: Medium::Lossless,
    clock: Clock::Untimed,
    backend: Backend {
        availability: Availability::Always,
        max_size: None,
        least_padded_side: None,
        streams: true,
        compressor: Some(|settings| Box::new(PngCompressor::new(settings))),
        container: None,
    },
    ffmpeg_backend: None,
};

static WEBP: Description = Description {
    name: "webp",
    extensions: &["webp"],
    title: "WebP",
    medium: Medium::Lossless,
    clock: Clock::Delays(DelayLimits {
        holds: |milliseconds| milliseconds <= WEBP_MAX_MILLISECONDS,
        max_plays: 65_535,
        still_is_untimed: false,
    }),
    backend: Backend {
        availability: Availability::Always,
        max_size: Some(SizeLimit::new(16_383, 16_383)),
        least_padded_side: None,
        streams: false,
        compressor: Some(|settings| Box::new(WebpCompressor::new(settings))),
        container: Some(|settings, out| Ok(Box::new(WebpContainer::start(settings, out)?))),
    },
    ffmpeg_backend: None,
};

static MP4: Description = Description {
    name: "mp4",
    extensions: &["mp4"],
    title: "MP4",
    medium: Medium::CompressedVideo,
    clock: Clock::FrameRate,
    #[cfg(feature = "mp4")]
    backend: Backend {
        availability: Availability::Always,
        max_size: Some(SizeLimit {
            longer_side: 3840,
            shorter_side: 2160,
            otherwise: Some(|| format!("use {}", Opt::VideoEncoder.with("ffmpeg"))),
        }),
        least_padded_side: Some(MACROBLOCK_SIDE),
        streams: true,
        compressor: Some(|_| Box::new(Uncompressed)),
        container: Some(|settings, _| Ok(Box::new(Mp4::new(settings)))),
    },
    #[cfg(not(feature = "mp4"))]
    backend: not_built(|| {
        format!(
            "this build has no MP4 encoder; use {}, or build with the `mp4` feature",
            Opt::VideoEncoder.with("ffmpeg")
        )
    }),
    ffmpeg_backend: Some(Backend {
        availability: Availability::NeedsFfmpeg {
            otherwise: || format!("drop {}", Opt::VideoEncoder.with("ffmpeg")),
        },
        max_size: Some(FFMPEG_MAX_SIZE),
        least_padded_side: Some(CHROMA_SIDE),
        streams: true,
        compressor: Some(|settings| Box::new(YuvCompressor::new(settings))),
        container: Some(|settings, _| Ok(Box::new(Ffmpeg::start(settings, FfmpegCodec::H264)?))),
    }),
};

static WEBM: Description = Description {
    name: "webm",
    extensions: &["webm"],
    title: "WebM",
    medium: Medium::CompressedVideo,
    clock: Clock::FrameRate,
    backend: Backend {
        availability: Availability::NeedsFfmpeg {
            otherwise: || "write .mp4".into(),
        },
        max_size: Some(FFMPEG_MAX_SIZE),
        least_padded_side: Some(CHROMA_SIDE),
        streams: true,
        compressor: Some(|settings| Box::new(YuvCompressor::new(settings))),
        container: Some(|settings, _| Ok(Box::new(Ffmpeg::start(settings, FfmpegCodec::Vp9)?))),
    },
    ffmpeg_backend: None,
};

static Y4M: Description = Description {
    name: "y4m",
    extensions: &["y4m"],
    title: "Y4M",
    medium: Medium::RawVideo,
    clock: Clock::FrameRate,
    backend: Backend {
        availability: Availability::Always,
        max_size: None,
        least_padded_side: Some(CHROMA_SIDE),
        streams: true,
        compressor: Some(|settings| Box::new(YuvCompressor::new(settings))),
        container: Some(|settings, out| Ok(Box::new(Y4m::start(settings, out)?))),
    },
    ffmpeg_backend: None,
};

static NPY: Description = Description {
    name: "npy",
    extensions: &["npy"],
    title: "a numpy array",
    medium: Medium::States,
    clock: Clock::Untimed,
    backend: Backend {
        availability: Availability::Always,
        max_size: None,
        least_padded_side: None,
        streams: true,
        compressor: Some(|_| Box::new(NpyCompressor)),
        container: Some(|settings, out| Ok(Box::new(NpyContainer::start(settings, out)?))),
    },
    ffmpeg_backend: None,
};

static SVG: Description = Description {
    name: "svg",
    extensions: &["svg"],
    title: "SVG",
    medium: Medium::Vector,
    clock: Clock::Delays(DelayLimits {
        holds: |_| true,
        max_plays: u32::MAX,
        still_is_untimed: true,
    }),
    backend: Backend {
        availability: Availability::Always,
        max_size: None,
        least_padded_side: None,
        streams: true,
        compressor: None,
        container: Some(|settings, _| Ok(Box::new(SvgContainer::new(settings)))),
    },
    ffmpeg_backend: None,
};

/// Stands in for a backend whose Cargo feature is off.
#[cfg(not(feature = "mp4"))]
const fn not_built(message: super::description::Wording) -> Backend {
    Backend {
        availability: Availability::NotBuilt { message },
        max_size: None,
        least_padded_side: None,
        streams: true,
        compressor: None,
        container: None,
    }
}
