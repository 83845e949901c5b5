//! How finely a macroblock is coded, and whether a residual is worth its bits.

use fearless_simd::{Level, dispatch};

use super::planes::{CHROMA_SIDE, SIDE, SampleSquare, squared_error};
use super::residual::{DcCoding, Residual};
use super::transform::Quantiser;

/// About what it takes to give a macroblock any levels of luma, or of chroma.
const RESIDUAL_BITS: u32 = 3;

/// No residual takes fewer bits than this, so an error that is worth less needs no transform.
const LEAST_ERROR_BITS: u32 = 10;

/// The quantisers of luma and chroma, at one price of a bit.
#[derive(Clone, Copy)]
pub struct Fineness {
    pub luma: Quantiser,
    pub chroma: Quantiser,
    pub simd: Level,
}

/// What is done about the error of a prediction.
pub struct Correction {
    /// None if the error is left as it is.
    pub residual: Option<Box<Residual>>,
    /// The error that is left, and the bits.
    pub cost: u32,
}

impl Fineness {
    /// For the standard's QP, and the cost of a bit.
    pub fn new(qp: u8, price: u16, simd: Level) -> Self {
        Self {
            luma: Quantiser::new(qp, price),
            chroma: Quantiser::new(chroma_qp(qp), price),
            simd,
        }
    }

    pub fn cost_of_bits(&self, bits: u32) -> u32 {
        bits * u32::from(self.luma.price)
    }

    /// The sum of absolute differences that is worth about one bit.
    pub fn distance_of_bit(&self) -> u32 {
        self.luma.squared_error_of_bit().isqrt()
    }

    /// The correction for luma that is predicted from the picture before.
    pub fn luma_correction(&self, source: &SampleSquare, prediction: &SampleSquare) -> Correction {
        self.correction::<SIDE>(source, prediction, DcCoding::WithBlock, &self.luma)
    }

    /// Turns a prediction of chroma into what a decoder gets.
    pub fn correct_chroma(&self, source: &SampleSquare, samples: &mut SampleSquare) -> Correction {
        let correction =
            self.correction::<CHROMA_SIDE>(source, samples, DcCoding::OfChroma, &self.chroma);
        if let Some(residual) = &correction.residual {
            residual.correct(self.simd, samples, &self.chroma);
        }
        correction
    }

    #[inline(always)]
    fn correction<const ROWS: usize>(
        &self,
        source: &SampleSquare,
        prediction: &SampleSquare,
        dc_coding: DcCoding,
        quantiser: &Quantiser,
    ) -> Correction {
        let wanted = source[..ROWS].as_flattened();
        let predicted = prediction[..ROWS].as_flattened();
        let error = dispatch!(self.simd, _ => squared_error(&wanted[..ROWS * SIDE], &predicted[..ROWS * SIDE]));

        let uncorrected = Correction {
            residual: None,
            cost: quantiser.cost_of_squared_error(error),
        };
        if uncorrected.cost <= self.cost_of_bits(LEAST_ERROR_BITS) {
            return uncorrected;
        }

        let residual = Residual::new(self.simd, source, prediction, dc_coding, quantiser);
        let cost = residual.cost + self.cost_of_bits(RESIDUAL_BITS);
        if residual.is_empty() || cost >= uncorrected.cost {
            return uncorrected;
        }
        Correction {
            residual: Some(residual),
            cost,
        }
    }
}

/// From the standard's table 8-15: at coarse quantisers, chroma's is finer than luma's.
fn chroma_qp(luma: u8) -> u8 {
    const FIRST: u8 = 30;
    const FROM_FIRST: [u8; 22] = [
        29, 30, 31, 32, 32, 33, 34, 34, 35, 35, 36, 36, 37, 37, 37, 38, 38, 38, 39, 39, 39, 39,
    ];

    match luma.checked_sub(FIRST) {
        Some(place) => FROM_FIRST[usize::from(place)],
        None => luma,
    }
}
