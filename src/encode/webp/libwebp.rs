//! A safe wrapper around libwebp's lossless encoder.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;

use libwebp_sys::{WebPConfig, WebPEncode, WebPPicture, WebPPictureFree};

/// Higher methods take up to a hundred times as long, and are no smaller on pictures of cells.
const METHOD: c_int = 4;

/// True, to libwebp.
const YES: c_int = 1;

/// How hard libwebp searches.
#[derive(Clone, Copy)]
pub enum Effort {
    Usual,
    Thorough,
}

impl Effort {
    /// libwebp's quality, which stands for effort in lossless mode.
    fn quality(self) -> f32 {
        match self {
            Self::Usual => 75.0,
            Self::Thorough => 100.0,
        }
    }
}

/// A whole lossless WebP file of these rows of ARGB pixels, which libwebp may overwrite.
pub fn encode_still(pixels: &mut [u32], width: usize, effort: Effort) -> io::Result<Vec<u8>> {
    let wrong_version = |()| io::Error::other("libwebp is of the wrong version");

    let config = WebPConfig {
        lossless: YES,
        exact: YES,
        method: METHOD,
        quality: effort.quality(),
        ..WebPConfig::new().map_err(wrong_version)?
    };

    let mut file: Vec<u8> = Vec::new();
    let mut picture = WebPPicture {
        use_argb: YES,
        width: width as c_int,
        height: (pixels.len() / width) as c_int,
        argb: pixels.as_mut_ptr(),
        argb_stride: width as c_int,
        writer: Some(append),
        custom_ptr: (&raw mut file).cast(),
        ..WebPPicture::new().map_err(wrong_version)?
    };

    // SAFETY: libwebp initialised both structs. `argb` points at `width` × `height` pixels that
    // outlive the calls, and `WebPPictureFree` frees only what libwebp allocated itself.
    let succeeded = unsafe {
        let status = WebPEncode(&config, &mut picture);
        WebPPictureFree(&mut picture);
        status != 0
    };

    if !succeeded {
        let code = picture.error_code;
        return Err(io::Error::other(format!("libwebp failed with {code:?}")));
    }
    Ok(file)
}

/// What libwebp calls with each piece of the file.
unsafe extern "C" fn append(data: *const u8, length: usize, picture: *const WebPPicture) -> c_int {
    if length == 0 {
        return YES;
    }

    // SAFETY: libwebp passes `length` readable bytes, and the picture from `encode_still`, whose
    // `custom_ptr` is a vector that nothing else touches until `WebPEncode` returns.
    unsafe {
        let file = &mut *(*picture).custom_ptr.cast::<Vec<u8>>();
        file.extend_from_slice(std::slice::from_raw_parts(data, length));
    }
    YES
}
