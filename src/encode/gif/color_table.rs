//! The file's one colour table, and what its transparent index stands for.

use crate::encode::EncodeSettings;

/// What the transparent index is used for.
#[derive(Clone, Copy)]
pub enum Transparency {
    /// The picture's own colour. Each frame is wiped after showing, or dead cells would linger.
    Real(u8),
    /// A spare index after the palette, for pixels that keep the colour they had.
    Unchanged(u8),
    /// The palette is full.
    None,
}

impl Transparency {
    pub fn of(settings: &EncodeSettings) -> Self {
        if let Some(index) = settings.transparent_index() {
            return Self::Real(index);
        }
        match u8::try_from(settings.palette.len()) {
            Ok(spare_index) => Self::Unchanged(spare_index),
            Err(_) => Self::None,
        }
    }
}

/// The red, green and blue of each index that the frames use.
pub fn color_table(settings: &EncodeSettings) -> Vec<[u8; 3]> {
    let mut table = Vec::new();
    for &[red, green, blue, _] in &settings.palette {
        table.push([red, green, blue]);
    }

    if let Transparency::Unchanged(_) = Transparency::of(settings) {
        table.push([0; 3]);
    }
    table
}
