//! Finding one's way in a file of nested elements, each of which starts with its name and its length.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::input::FileReader;
use crate::limits::MAX_RECIPE_BYTES;

pub type VideoReader = BufReader<FileReader>;

/// Where the content of an element lies in the file.
pub type ByteRange = Range<u64>;

/// The start of an element.
pub struct ElementHead {
    pub name: u64,
    /// Of its content. None if that goes on to the end of what holds it.
    pub length: Option<u64>,
}

/// A file, and how its format writes the start of an element.
pub struct Elements {
    pub file: VideoReader,
    pub read_head: fn(&mut VideoReader) -> io::Result<ElementHead>,
}

/// The error for a part that is missing, or that sticks out of what holds it.
pub fn broken() -> io::Error {
    io::ErrorKind::UnexpectedEof.into()
}

/// A big-endian number of up to eight bytes.
pub fn read_number(file: &mut VideoReader, bytes: usize) -> io::Result<u64> {
    let mut number = [0; 8];
    let start = number.len().checked_sub(bytes).ok_or_else(broken)?;
    file.read_exact(&mut number[start..])?;
    Ok(u64::from_be_bytes(number))
}

impl Elements {
    /// Calls `visit` with each element of this name that lies directly in `parent`.
    pub fn for_each(
        &mut self,
        parent: &ByteRange,
        name: u64,
        mut visit: impl FnMut(&mut Self, ByteRange) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut position = parent.start;
        while position < parent.end {
            self.file.seek(SeekFrom::Start(position))?;
            let head = (self.read_head)(&mut self.file)?;
            let start = self.file.stream_position()?;

            position = head
                .length
                .map_or(parent.end, |length| start.saturating_add(length));
            if position > parent.end || start > position {
                return Err(broken());
            }
            if head.name == name {
                visit(self, start..position)?;
            }
        }
        Ok(())
    }

    /// The first element of each of these names in turn, one inside the other.
    pub fn descend(&mut self, parent: &ByteRange, path: &[u64]) -> io::Result<ByteRange> {
        let mut extent = parent.clone();
        for &name in path {
            extent = self.first_with(&extent, name, &[])?;
        }
        Ok(extent)
    }

    /// The first element of this name in `parent` that has something at the end of this `path`.
    pub fn first_with(
        &mut self,
        parent: &ByteRange,
        name: u64,
        path: &[u64],
    ) -> io::Result<ByteRange> {
        let mut first = None;
        self.for_each(parent, name, |elements, found| {
            if elements.descend(&found, path).is_ok() {
                first.get_or_insert(found);
            }
            Ok(())
        })?;
        first.ok_or_else(broken)
    }

    pub fn number_at(&mut self, position: u64, bytes: usize) -> io::Result<u64> {
        self.file.seek(SeekFrom::Start(position))?;
        read_number(&mut self.file, bytes)
    }

    /// The content of an element, as far as the longest recipe and its mark could go.
    pub fn bytes_of(&mut self, extent: &ByteRange) -> io::Result<Vec<u8>> {
        let length = (extent.end - extent.start).min(2 * MAX_RECIPE_BYTES as u64);
        let mut bytes = vec![0; length as usize];
        self.file.seek(SeekFrom::Start(extent.start))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn text_of(&mut self, extent: &ByteRange) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes_of(extent)?).into_owned())
    }
}
