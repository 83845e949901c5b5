//! OpenH264, set up for pictures of cells.
//!
//! This uses the C interface, because the `openh264` crate can neither turn on CABAC nor keep the
//! encoder's start-up warnings off standard error.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::ptr::NonNull;

use openh264_sys2 as sys;
use sys::source::APILoader;

/// One frame, as MP4 stores it.
#[derive(Default)]
pub struct Sample {
    /// NAL units, each behind its length.
    pub bytes: Vec<u8>,
    pub is_key: bool,
    /// The sequence and picture parameter sets, which come with key frames and go in the index.
    pub parameters: [Vec<u8>; 2],
}

impl Sample {
    /// Adds a NAL unit that still has its start code: zeros and then a 1.
    fn add(&mut self, unit: &[u8]) {
        let unit = &unit[unit.iter().position(|&byte| byte == 1).map_or(0, |at| at + 1)..];
        match unit.first().map(|header| header & 0x1f) {
            Some(kind @ (7 | 8)) => self.parameters[usize::from(kind - 7)] = unit.to_vec(),
            _ => self.bytes.extend((unit.len() as u32).to_be_bytes().iter().chain(unit)),
        }
    }
}

pub struct H264 {
    encoder: NonNull<sys::ISVCEncoder>,
    width: usize,
    height: usize,
}

// SAFETY: the encoder is owned, runs no threads of its own, and keeps nothing per thread.
unsafe impl Send for H264 {}

/// Calls a method of the encoder, and turns its status into a result. The caller vouches for the arguments.
macro_rules! call {
    ($this:expr, $method:ident($($argument:expr),*)) => {
        check((**$this.encoder.as_ptr()).$method.map_or(-1, |method| method($this.encoder.as_ptr(), $($argument),*)))
    };
}

fn check(status: c_int) -> io::Result<()> {
    match status {
        0 => Ok(()),
        _ => Err(io::Error::other(format!(
            "the H.264 encoder failed with code {status}; lower --quality or use --video-encoder ffmpeg"
        ))),
    }
}

impl H264 {
    /// The sides must be even and at least 16.
    pub fn new(width: usize, height: usize, quantiser: u8, frames_a_second: u64) -> io::Result<Self> {
        let mut encoder = std::ptr::null_mut();
        // SAFETY: the function only writes a pointer to a new encoder, which `Drop` destroys.
        check(unsafe { APILoader::WelsCreateSVCEncoder(&mut encoder) })?;
        let this = Self { encoder: NonNull::new(encoder).ok_or(io::ErrorKind::OutOfMemory)?, width, height };
        let (mut log_level, mut settings) = (sys::WELS_LOG_QUIET, sys::SEncParamExt::default());
        // SAFETY: the encoder is live. Each pointer is to a value of the type that the method takes,
        // and is not kept. Logging is the one option that may be set before initialisation.
        unsafe {
            call!(this, SetOption(sys::ENCODER_OPTION_TRACE_LEVEL, (&raw mut log_level).cast()))?;
            call!(this, GetDefaultParams(&mut settings))?;
            adjust(&mut settings, width, height, quantiser, frames_a_second);
            call!(this, InitializeExt(&settings))?;
        }
        Ok(this)
    }

    /// Encodes the three planes of one 4:2:0 picture.
    pub fn encode(&mut self, planes: &[u8], as_key: bool) -> io::Result<Sample> {
        let (area, width) = (self.width * self.height, self.width as c_int);
        let plane = |start: usize, length: usize| planes[start..start + length].as_ptr().cast_mut();
        let picture = sys::SSourcePicture {
            iColorFormat: sys::videoFormatI420 as c_int,
            iStride: [width, width / 2, width / 2, 0],
            pData: [
                plane(0, area),
                plane(area, area / 4),
                plane(area * 5 / 4, area / 4),
                std::ptr::null_mut(),
            ],
            iPicWidth: width,
            iPicHeight: self.height as c_int,
            ..Default::default()
        };
        let mut output = sys::SFrameBSInfo::default();
        // SAFETY: the encoder is initialised for this size. The planes were checked above to be that
        // large, and it only reads them.
        unsafe {
            if as_key {
                call!(self, ForceIntraFrame(true))?;
            }
            call!(self, EncodeFrame(&picture, &mut output))?;
        }
        let mut sample = Sample { is_key: output.eFrameType == sys::videoFrameTypeIDR, ..Sample::default() };
        for layer in output.sLayerInfo.iter().take(output.iLayerNum as usize) {
            let mut offset = 0;
            for index in 0..layer.iNalCount as usize {
                // SAFETY: a layer lists the lengths of its units, which lie end to end in its buffer.
                // Both are the encoder's, and stay as they are until the next frame.
                let unit = unsafe {
                    std::slice::from_raw_parts(
                        layer.pBsBuf.add(offset),
                        *layer.pNalLengthInByte.add(index) as usize,
                    )
                };
                offset += unit.len();
                sample.add(unit);
            }
        }
        if sample.bytes.is_empty() {
            Err(io::Error::other("the H.264 encoder dropped a frame"))
        } else {
            Ok(sample)
        }
    }
}

impl Drop for H264 {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `WelsCreateSVCEncoder` and is not used again.
        unsafe { APILoader::WelsDestroySVCEncoder(self.encoder.as_ptr()) }
    }
}

fn adjust(
    settings: &mut sys::SEncParamExt,
    width: usize,
    height: usize,
    quantiser: u8,
    frames_a_second: u64,
) {
    const BT709: u8 = 1;
    let (width, height, rate) = (width as c_int, height as c_int, frames_a_second.clamp(1, 60) as f32);
    (settings.iPicWidth, settings.iPicHeight, settings.fMaxFrameRate) = (width, height, rate);
    settings.iUsageType = sys::SCREEN_CONTENT_REAL_TIME;
    // A fixed quantiser, and no frame dropped to hold a bit rate.
    (settings.iRCMode, settings.bEnableFrameSkip) = (sys::RC_OFF_MODE, false);
    (settings.bEnableAdaptiveQuant, settings.bEnableBackgroundDetection) = (false, false);
    // CABAC, which saves a quarter of the bytes, and no deblocking, since these edges are real.
    (settings.iEntropyCodingModeFlag, settings.iLoopFilterDisableIdc) = (1, 1);
    (settings.iComplexityMode, settings.iMultipleThreadIdc) = (sys::MEDIUM_COMPLEXITY, 1);
    // The index holds one set of parameters, for all stretches.
    settings.eSpsPpsIdStrategy = sys::CONSTANT_ID;
    let layer = &mut settings.sSpatialLayers[0];
    (layer.iVideoWidth, layer.iVideoHeight, layer.fFrameRate) = (width, height, rate);
    (layer.uiProfileIdc, layer.iDLayerQp) = (sys::PRO_MAIN, quantiser.into());
    (layer.bVideoSignalTypePresent, layer.bColorDescriptionPresent, layer.bFullRange) = (true, true, false);
    (layer.uiColorPrimaries, layer.uiTransferCharacteristics, layer.uiColorMatrix) = (BT709, BT709, BT709);
}
