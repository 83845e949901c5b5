//! Building the boxes that an MP4 file is made of.
//!
//! A box is its length, a four-letter name, and then big-endian fields and other boxes.

/// A box that is being filled, field by field.
pub struct Mp4Box {
    name: &'static [u8; 4],
    content: Vec<u8>,
}

impl Mp4Box {
    pub fn new(name: &'static [u8; 4]) -> Self {
        Self {
            name,
            content: Vec::new(),
        }
    }

    /// A "full box", which starts with a version and 24 bits of flags.
    pub fn full(name: &'static [u8; 4], version: u8, flags: u32) -> Self {
        let mut full_box = Self::new(name);
        full_box.u32((u32::from(version) << 24) | flags);
        full_box
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.content.extend_from_slice(bytes);
    }

    pub fn zeros(&mut self, count: usize) {
        self.content.resize(self.content.len() + count, 0);
    }

    pub fn u8(&mut self, value: u8) {
        self.content.push(value);
    }

    pub fn u16(&mut self, value: u16) {
        self.bytes(&value.to_be_bytes());
    }

    pub fn u32(&mut self, value: u32) {
        self.bytes(&value.to_be_bytes());
    }

    pub fn u64(&mut self, value: u64) {
        self.bytes(&value.to_be_bytes());
    }

    /// A whole number in 16.16 fixed point.
    pub fn fixed_point(&mut self, value: u16) {
        self.u16(value);
        self.u16(0);
    }

    /// A count, and then that many values.
    pub fn list(&mut self, values: &[u32]) {
        self.u32(values.len() as u32);
        for &value in values {
            self.u32(value);
        }
    }

    pub fn child(&mut self, child: Self) {
        self.bytes(&child.into_bytes());
    }

    pub fn into_bytes(self) -> Vec<u8> {
        const HEADER_BYTES: usize = 8;
        let length = HEADER_BYTES + self.content.len();

        let mut bytes = Vec::with_capacity(length);
        bytes.extend_from_slice(&(length as u32).to_be_bytes());
        bytes.extend_from_slice(self.name);
        bytes.extend_from_slice(&self.content);
        bytes
    }
}

/// The header of a box with a 64-bit length, whose content is written separately.
pub fn large_box_header(name: &[u8; 4], content_length: u64) -> Vec<u8> {
    const HEADER_BYTES: u64 = 16;
    const LENGTH_FOLLOWS_NAME: u32 = 1;

    let mut bytes = Vec::new();
    bytes.extend_from_slice(&LENGTH_FOLLOWS_NAME.to_be_bytes());
    bytes.extend_from_slice(name);
    bytes.extend_from_slice(&(HEADER_BYTES + content_length).to_be_bytes());
    bytes
}
