//! The parts of a stream that are plain bits: the parameter sets, and the header of a slice.
//!
//! Comments give the standard's names of the fields.

use super::cabac_tables::INTER_START_NUMBER;
use super::planes::SIDE;

/// BT.709's number in the tables of colour primaries, transfer functions and matrices.
pub const BT709: u8 = 1;

/// The first byte of each kind of NAL unit. All are marked as needed for what follows.
const P_SLICE_UNIT: u8 = 0x61;
const KEY_SLICE_UNIT: u8 = 0x65;
const SEQUENCE_UNIT: u8 = 0x67;
const PICTURE_UNIT: u8 = 0x68;

const FRAME_NUMBER_BITS: u32 = 8;

/// A slice states its quantiser as a difference from this.
const BASE_QP: i32 = 26;

/// The NAL units that a decoder needs before any frame. MP4 keeps them in its index.
pub struct ParameterSets {
    pub sequence: Vec<u8>,
    pub picture: Vec<u8>,
}

impl ParameterSets {
    /// For pictures with these even sides. The level is ten times its number.
    pub fn new(width: usize, height: usize, level: u8) -> Self {
        Self {
            sequence: escaped(&sequence_set(width, height, level)),
            picture: escaped(&picture_set()),
        }
    }
}

fn sequence_set(width: usize, height: usize, level: u8) -> Vec<u8> {
    const MAIN_PROFILE: u32 = 77;
    const OBEYS_MAIN_PROFILE: u32 = 0x40;
    const SHOWN_AS_DECODED: u32 = 2;

    let mut bits = HeaderWriter::new(SEQUENCE_UNIT);
    bits.put(MAIN_PROFILE, 8);
    bits.put(OBEYS_MAIN_PROFILE, 8);
    bits.put(level.into(), 8);
    bits.number(0); // seq_parameter_set_id
    bits.number(FRAME_NUMBER_BITS - 4);
    bits.number(SHOWN_AS_DECODED); // pic_order_cnt_type
    bits.number(1); // max_num_ref_frames
    bits.flag(false); // gaps_in_frame_num_value_allowed_flag

    bits.number(width.div_ceil(SIDE) as u32 - 1);
    bits.number(height.div_ceil(SIDE) as u32 - 1);
    bits.flag(true); // frame_mbs_only_flag
    bits.flag(true); // direct_8x8_inference_flag

    // What lies beyond the sides is cropped, in pairs of pixels.
    let excess = [width, height].map(|side| (side.next_multiple_of(SIDE) - side) as u32 / 2);
    let is_cropped = excess != [0, 0];
    bits.flag(is_cropped);
    if is_cropped {
        for pairs in excess {
            bits.number(0);
            bits.number(pairs);
        }
    }

    bits.flag(true); // vui_parameters_present_flag
    put_usability(&mut bits);
    bits.end()
}

/// The colours, and that a decoder may show each picture at once.
fn put_usability(bits: &mut HeaderWriter) {
    const SQUARE_PIXELS: u32 = 1;
    const UNSPECIFIED_FORMAT: u32 = 5;
    const VECTOR_BITS: u32 = 15;

    bits.flag(true); // aspect_ratio_info_present_flag
    bits.put(SQUARE_PIXELS, 8);
    bits.flag(false); // overscan_info_present_flag

    bits.flag(true); // video_signal_type_present_flag
    bits.put(UNSPECIFIED_FORMAT, 3);
    bits.flag(false); // video_full_range_flag
    bits.flag(true); // colour_description_present_flag
    bits.put(BT709.into(), 8); // colour_primaries
    bits.put(BT709.into(), 8); // transfer_characteristics
    bits.put(BT709.into(), 8); // matrix_coefficients

    // No place of chroma, timing, models of the buffer, or structure of pictures.
    bits.put(0, 5);

    bits.flag(true); // bitstream_restriction_flag
    bits.flag(true); // motion_vectors_over_pic_boundaries_flag
    bits.number(0); // max_bytes_per_pic_denom
    bits.number(1); // max_bits_per_mb_denom
    bits.number(VECTOR_BITS); // log2_max_mv_length_horizontal
    bits.number(VECTOR_BITS); // log2_max_mv_length_vertical
    bits.number(0); // max_num_reorder_frames
    bits.number(1); // max_dec_frame_buffering
}

fn picture_set() -> Vec<u8> {
    let mut bits = HeaderWriter::new(PICTURE_UNIT);
    bits.number(0); // pic_parameter_set_id
    bits.number(0); // seq_parameter_set_id
    bits.flag(true); // entropy_coding_mode_flag, for CABAC
    bits.flag(false); // bottom_field_pic_order_in_frame_present_flag
    bits.number(0); // num_slice_groups_minus1
    bits.number(0); // num_ref_idx_l0_default_active_minus1
    bits.number(0); // num_ref_idx_l1_default_active_minus1
    bits.flag(false); // weighted_pred_flag
    bits.put(0, 2); // weighted_bipred_idc
    bits.signed(BASE_QP - 26); // pic_init_qp_minus26
    bits.signed(0); // pic_init_qs_minus26
    bits.signed(0); // chroma_qp_index_offset
    bits.flag(true); // deblocking_filter_control_present_flag
    bits.flag(false); // constrained_intra_pred_flag
    bits.flag(false); // redundant_pic_cnt_present_flag
    bits.end()
}

/// What comes before the macroblocks of a slice.
pub struct SliceHeader {
    pub first_macroblock: usize,
    /// Two key frames in a row must differ in this.
    pub key_frame_id: u8,
    /// Since the key frame, which is 0.
    pub frame_number: usize,
    pub qp: u8,
}

impl SliceHeader {
    pub fn to_bytes(&self) -> Vec<u8> {
        // These also say that all slices of the picture are of that type.
        const P_SLICE: u32 = 5;
        const I_SLICE: u32 = 7;
        const NO_DEBLOCKING: u32 = 1;

        let is_key = self.frame_number == 0;
        let mut bits = HeaderWriter::new(if is_key { KEY_SLICE_UNIT } else { P_SLICE_UNIT });
        bits.number(self.first_macroblock as u32);
        bits.number(if is_key { I_SLICE } else { P_SLICE });
        bits.number(0); // pic_parameter_set_id
        bits.put(self.frame_number as u32, FRAME_NUMBER_BITS);

        if is_key {
            bits.number(self.key_frame_id.into());
            bits.flag(false); // no_output_of_prior_pics_flag
            bits.flag(false); // long_term_reference_flag
        } else {
            bits.flag(false); // num_ref_idx_active_override_flag
            bits.flag(false); // ref_pic_list_modification_flag_l0
            bits.flag(false); // adaptive_ref_pic_marking_mode_flag
            bits.number(INTER_START_NUMBER); // cabac_init_idc
        }

        bits.signed(i32::from(self.qp) - BASE_QP);
        bits.number(NO_DEBLOCKING); // disable_deblocking_filter_idc
        bits.fill_byte(true);
        bits.bytes
    }
}

/// The bytes with a 3 after every two zeros that would otherwise look like the start of a unit.
pub fn escaped(bytes: &[u8]) -> Vec<u8> {
    const ESCAPE: u8 = 3;

    let mut unit = Vec::with_capacity(bytes.len());
    let mut zeros = 0;
    for &byte in bytes {
        if zeros == 2 && byte <= ESCAPE {
            unit.push(ESCAPE);
            zeros = 0;
        }
        unit.push(byte);
        zeros = if byte == 0 { zeros + 1 } else { 0 };
    }
    unit
}

/// Writes bits, the highest of each byte first.
struct HeaderWriter {
    bytes: Vec<u8>,
    /// In the last byte.
    free_bits: u32,
}

impl HeaderWriter {
    fn new(first_byte: u8) -> Self {
        Self {
            bytes: vec![first_byte],
            free_bits: 0,
        }
    }

    fn flag(&mut self, is_set: bool) {
        if self.free_bits == 0 {
            self.bytes.push(0);
            self.free_bits = 8;
        }
        self.free_bits -= 1;

        let last = self.bytes.len() - 1;
        self.bytes[last] |= u8::from(is_set) << self.free_bits;
    }

    /// The lowest `count` bits of a value.
    fn put(&mut self, value: u32, count: u32) {
        for place in (0..count).rev() {
            self.flag((value >> place) & 1 == 1);
        }
    }

    /// In the Exp-Golomb code: one more than the number, after a zero for each of its further bits.
    fn number(&mut self, number: u32) {
        let further_bits = (number + 1).ilog2();
        self.put(0, further_bits);
        self.put(number + 1, further_bits + 1);
    }

    /// Numbered in the order 0, 1, -1, 2, -2.
    fn signed(&mut self, number: i32) {
        self.number(2 * number.unsigned_abs() - u32::from(number > 0));
    }

    fn fill_byte(&mut self, is_set: bool) {
        while self.free_bits > 0 {
            self.flag(is_set);
        }
    }

    fn end(mut self) -> Vec<u8> {
        self.flag(true);
        self.fill_byte(false);
        self.bytes
    }
}
