//! What goes to and from JavaScript: JSON, and any number of files.
//!
//! As bytes, it is the number of parts and then each part behind its length. The JSON is the first
//! part. Numbers take four bytes, the lowest first.

use serde_json::Value as Json;

#[derive(Default)]
pub struct Message {
    pub json: Json,
    pub files: Vec<Vec<u8>>,
}

impl Message {
    pub fn new(json: Json) -> Self {
        Self {
            json,
            files: Vec::new(),
        }
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut parts = Vec::new();
        for _ in 0..take_number(&mut bytes)? {
            let length = take_number(&mut bytes)?;
            parts.push(bytes.split_off(..length)?);
        }

        let (json, files) = parts.split_first()?;
        Some(Self {
            json: serde_json::from_slice(json).ok()?,
            files: files.iter().map(|file| file.to_vec()).collect(),
        })
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut parts = vec![self.json.to_string().into_bytes()];
        parts.extend(self.files);

        let mut bytes = (parts.len() as u32).to_le_bytes().to_vec();
        for part in parts {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        bytes
    }
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u32::from_le_bytes(*number) as usize)
}
