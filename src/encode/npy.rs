//! numpy's `.npy`: a header, and then a byte for each cell of each frame.
//!
//! Its frames are not painted. Each of their pixels is a cell, and its index is the cell's state.

use std::io;
use std::ops::Range;

use super::{Compressor, Container, EncodeSettings, Packet, Sink};
use crate::board::NpyHeader;
use crate::frame::LayeredFrame;

pub struct NpyCompressor;

impl Compressor for NpyCompressor {
    fn compress(&mut self, _: Option<&LayeredFrame>, frame: &LayeredFrame) -> io::Result<Packet> {
        Ok(Packet::whole(frame, frame.clone().into_buffer()))
    }
}

pub struct NpyContainer;

impl NpyContainer {
    /// Writes the header.
    pub fn start(settings: &EncodeSettings, out: &mut dyn Sink) -> io::Result<Self> {
        let frames = settings.timing.frames();
        let header = NpyHeader::of_bytes(frames, settings.height as u64, settings.width as u64);
        out.write_all(&header)?;
        Ok(Self)
    }
}

impl Container for NpyContainer {
    fn add(&mut self, out: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        for _ in frames {
            out.write_all(&packet.bytes)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &mut dyn Sink) -> io::Result<()> {
        Ok(())
    }
}
