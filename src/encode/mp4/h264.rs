//! OpenH264, set up for pictures of cells.

use std::io;

use openh264::OpenH264API;
use openh264::encoder::{
    BitRate, Encoder, EncoderConfig, FrameRate, FrameType, QpRange, RateControlMode, UsageType, VuiConfig,
};
use openh264::formats::YUVSlices;

use crate::encode::Ratio;

/// One frame, as MP4 stores it.
#[derive(Default)]
pub struct Sample {
    /// NAL units, each behind its length.
    pub bytes: Vec<u8>,
    pub is_key: bool,
    /// The sequence and picture parameter sets, which come with key frames and go in the index.
    pub parameters: [Vec<u8>; 2],
}

pub struct H264 {
    encoder: Encoder,
    has_started: bool,
}

impl H264 {
    pub fn new(quantiser: u8, rate: Ratio) -> io::Result<Self> {
        // Left alone, it would drop frames to hold 120 kbit/s. Pinning the quantiser sets the quality.
        let config = EncoderConfig::new()
            .usage_type(UsageType::ScreenContentRealTime)
            .rate_control_mode(RateControlMode::Quality)
            .bitrate(BitRate::from_bps(10_000_000))
            .skip_frames(false)
            .qp(QpRange::new(quantiser, quantiser))
            .adaptive_quantization(false)
            .background_detection(false)
            .max_frame_rate(FrameRate::from_hz((rate.numerator / rate.denominator).clamp(1, 60) as f32))
            .num_threads(1)
            .vui(VuiConfig::bt709());
        let mut encoder =
            Encoder::with_api_config(OpenH264API::from_source(), config).map_err(io::Error::other)?;
        silence(&mut encoder);
        Ok(Self { encoder, has_started: false })
    }

    /// Makes the next frame a key frame, as the very first is anyway.
    pub fn begin_stretch(&mut self) {
        if std::mem::replace(&mut self.has_started, true) {
            self.encoder.force_intra_frame();
        }
    }

    pub fn encode(&mut self, planes: &[u8], width: usize, height: usize) -> io::Result<Sample> {
        let (luma, chroma) = planes.split_at(width * height);
        let (blue, red) = chroma.split_at(chroma.len() / 2);
        let picture = YUVSlices::new((luma, blue, red), (width, height), (width, width / 2, width / 2));
        let failed = |cause: &dyn std::fmt::Display| {
            io::Error::other(format!(
                "the H.264 encoder failed ({cause}); lower --quality or use --video-encoder ffmpeg"
            ))
        };
        let stream = self
            .encoder
            .encode(&picture)
            .map_err(|error| failed(&format!("code {}", error.native_code())))?;
        let mut sample = Sample { is_key: stream.frame_type() == FrameType::IDR, ..Sample::default() };
        for layer in (0..stream.num_layers()).filter_map(|index| stream.layer(index)) {
            for unit in (0..layer.nal_count()).filter_map(|index| layer.nal_unit(index)) {
                // A start code is zeros and then a 1.
                let unit = &unit[unit.iter().position(|&byte| byte == 1).map_or(0, |at| at + 1)..];
                match unit.first().map(|header| header & 0x1f) {
                    Some(kind @ (7 | 8)) => sample.parameters[usize::from(kind - 7)] = unit.to_vec(),
                    _ => sample.bytes.extend((unit.len() as u32).to_be_bytes().iter().chain(unit)),
                }
            }
        }
        if sample.bytes.is_empty() { Err(failed(&"it dropped a frame")) } else { Ok(sample) }
    }
}

/// The crate turns logging off only after setting the encoder up, which is when it warns.
#[allow(unsafe_code)]
fn silence(encoder: &mut Encoder) {
    let mut level = openh264_sys2::WELS_LOG_QUIET;
    // SAFETY: this option reads one C int through the pointer during the call, and may be set
    // before initialisation. It changes nothing that the safe wrapper relies on.
    unsafe {
        encoder.raw_api().set_option(openh264_sys2::ENCODER_OPTION_TRACE_LEVEL, (&raw mut level).cast())
    };
}
