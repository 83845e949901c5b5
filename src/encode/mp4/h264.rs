//! OpenH264, set up for pictures of cells.
//!
//! This uses the C interface, because the `openh264` crate can neither turn on CABAC nor keep the
//! encoder's start-up warnings off standard error.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::ptr::{self, NonNull};

use openh264_sys2 as sys;
use sys::source::APILoader;

use crate::spelling::Opt;

/// BT.709's number in the tables of colour primaries, transfer functions and matrices.
pub const BT709: u8 = 1;

/// The NAL units that a decoder needs before any frame. MP4 keeps them in its index.
#[derive(Default)]
pub struct ParameterSets {
    pub sequence: Vec<u8>,
    pub picture: Vec<u8>,
}

/// One frame, as MP4 stores it.
#[derive(Default)]
pub struct Sample {
    /// NAL units, each behind its length.
    pub bytes: Vec<u8>,
    pub is_key: bool,
    /// Empty unless this is a key frame.
    pub parameters: ParameterSets,
}

impl Sample {
    /// Adds a NAL unit that still has its start code, which is zeros and then a 1.
    fn add(&mut self, with_start_code: &[u8]) {
        const TYPE_MASK: u8 = 0x1f;
        const SEQUENCE_PARAMETER_SET: u8 = 7;
        const PICTURE_PARAMETER_SET: u8 = 8;

        let zeros = with_start_code
            .iter()
            .take_while(|&&byte| byte == 0)
            .count();
        let unit = with_start_code.get(zeros + 1..).unwrap_or_default();
        let Some(header) = unit.first() else {
            return;
        };

        match header & TYPE_MASK {
            SEQUENCE_PARAMETER_SET => self.parameters.sequence = unit.to_vec(),
            PICTURE_PARAMETER_SET => self.parameters.picture = unit.to_vec(),
            _ => {
                let length = unit.len() as u32;
                self.bytes.extend_from_slice(&length.to_be_bytes());
                self.bytes.extend_from_slice(unit);
            }
        }
    }
}

/// What an encoder is made for. The sides must be even and at least 16.
#[derive(Clone, Copy)]
pub struct H264Settings {
    pub width: usize,
    pub height: usize,
    pub quantiser: u8,
    pub frames_per_second: u64,
}

/// An OpenH264 encoder. Its first frame is a key frame.
pub struct H264 {
    encoder: NonNull<sys::ISVCEncoder>,
    settings: H264Settings,
}

/// Calls a method from the encoder's table of functions, and turns its status into a result.
/// The caller vouches for the arguments.
macro_rules! call {
    ($h264:expr, $method:ident($($argument:expr),*)) => {{
        let encoder = $h264.encoder.as_ptr();
        match (**encoder).$method {
            Some(method) => check(method(encoder, $($argument),*)),
            None => Err(io::Error::other(concat!("OpenH264 lacks ", stringify!($method)))),
        }
    }};
}

/// Turns the status that an OpenH264 function returns into a result.
fn check(status: c_int) -> io::Result<()> {
    if status == 0 {
        return Ok(());
    }
    let message = format!(
        "the H.264 encoder failed with code {status}; use {}",
        Opt::VideoEncoder.with("ffmpeg")
    );
    Err(io::Error::other(message))
}

impl H264 {
    pub fn new(settings: H264Settings) -> io::Result<Self> {
        let mut encoder = ptr::null_mut();
        // SAFETY: the function only writes a pointer to a new encoder, which `Drop` destroys.
        let status = unsafe { APILoader::WelsCreateSVCEncoder(&mut encoder) };
        check(status)?;

        let encoder = NonNull::new(encoder).ok_or(io::ErrorKind::OutOfMemory)?;
        let h264 = Self { encoder, settings };

        let mut log_level = sys::WELS_LOG_QUIET;
        let mut parameters = sys::SEncParamExt::default();
        // SAFETY: the encoder is live. Each pointer is to a value of the type that the method takes,
        // and is not kept. Logging is the one option that may be set before initialisation.
        unsafe {
            call!(
                h264,
                SetOption(sys::ENCODER_OPTION_TRACE_LEVEL, (&raw mut log_level).cast())
            )?;
            call!(h264, GetDefaultParams(&mut parameters))?;
            configure(&mut parameters, settings);
            call!(h264, InitializeExt(&parameters))?;
        }
        Ok(h264)
    }

    /// Encodes the three planes of one 4:2:0 picture.
    pub fn encode(&mut self, planes: &[u8]) -> io::Result<Sample> {
        let picture = self.source_picture(planes);
        let mut output = sys::SFrameBSInfo::default();
        // SAFETY: the encoder is initialised for this size. The picture points into `planes`, which
        // was checked to be that large and is only read.
        unsafe { call!(self, EncodeFrame(&picture, &mut output))? };

        let is_key = output.eFrameType == sys::videoFrameTypeIDR;
        let mut sample = Sample {
            is_key,
            ..Sample::default()
        };

        for layer in output.sLayerInfo.iter().take(output.iLayerNum as usize) {
            let mut offset = 0;
            for index in 0..layer.iNalCount as usize {
                // SAFETY: a layer lists the lengths of its units, which lie end to end in its buffer.
                // Both are the encoder's, and stay as they are until the next frame.
                let unit = unsafe {
                    let length = *layer.pNalLengthInByte.add(index) as usize;
                    std::slice::from_raw_parts(layer.pBsBuf.add(offset), length)
                };
                offset += unit.len();
                sample.add(unit);
            }
        }

        if sample.bytes.is_empty() {
            return Err(io::Error::other("the H.264 encoder dropped a frame"));
        }
        Ok(sample)
    }

    /// Describes the planes to OpenH264. Slicing them checks that they are large enough.
    fn source_picture(&self, planes: &[u8]) -> sys::SSourcePicture {
        let H264Settings { width, height, .. } = self.settings;
        let luma_bytes = width * height;
        let chroma_bytes = luma_bytes / 4;

        let (luma, chroma) = planes.split_at(luma_bytes);
        let blue = &chroma[..chroma_bytes];
        let red = &chroma[chroma_bytes..2 * chroma_bytes];

        let luma_stride = width as c_int;
        let chroma_stride = luma_stride / 2;

        sys::SSourcePicture {
            iColorFormat: sys::videoFormatI420 as c_int,
            iStride: [luma_stride, chroma_stride, chroma_stride, 0],
            pData: [
                luma.as_ptr().cast_mut(),
                blue.as_ptr().cast_mut(),
                red.as_ptr().cast_mut(),
                ptr::null_mut(),
            ],
            iPicWidth: width as c_int,
            iPicHeight: height as c_int,
            ..Default::default()
        }
    }
}

impl Drop for H264 {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `WelsCreateSVCEncoder` and is not used again.
        unsafe { APILoader::WelsDestroySVCEncoder(self.encoder.as_ptr()) }
    }
}

/// Changes OpenH264's default parameters to ours.
fn configure(parameters: &mut sys::SEncParamExt, settings: H264Settings) {
    const CABAC: c_int = 1;
    const NO_DEBLOCKING: c_int = 1;

    let width = settings.width as c_int;
    let height = settings.height as c_int;
    // OpenH264 takes no other rates. The true timing and level are written with the index.
    let rate = settings.frames_per_second.clamp(1, 60) as f32;

    parameters.iUsageType = sys::SCREEN_CONTENT_REAL_TIME;
    parameters.iPicWidth = width;
    parameters.iPicHeight = height;
    parameters.fMaxFrameRate = rate;
    parameters.iComplexityMode = sys::MEDIUM_COMPLEXITY;
    parameters.iMultipleThreadIdc = 1;

    // A fixed quantiser, and no frame dropped to hold a bit rate.
    parameters.iRCMode = sys::RC_OFF_MODE;
    parameters.bEnableFrameSkip = false;
    parameters.bEnableAdaptiveQuant = false;
    parameters.bEnableBackgroundDetection = false;

    // CABAC saves a quarter of the bytes. Deblocking would blur the edges of cells.
    parameters.iEntropyCodingModeFlag = CABAC;
    parameters.iLoopFilterDisableIdc = NO_DEBLOCKING;

    // With one slice, all that this does is to double the output buffer, so that a frame may take
    // two bytes a pixel. Dense noise at the best quality takes more than one.
    parameters.bUseLoadBalancing = false;

    // The index holds one set of parameters, for all segments.
    parameters.eSpsPpsIdStrategy = sys::CONSTANT_ID;

    let layer = &mut parameters.sSpatialLayers[0];
    layer.iVideoWidth = width;
    layer.iVideoHeight = height;
    layer.fFrameRate = rate;
    layer.uiProfileIdc = sys::PRO_MAIN;
    layer.iDLayerQp = settings.quantiser.into();

    layer.bVideoSignalTypePresent = true;
    layer.bFullRange = false;
    layer.bColorDescriptionPresent = true;
    layer.uiColorPrimaries = BT709;
    layer.uiTransferCharacteristics = BT709;
    layer.uiColorMatrix = BT709;
}
