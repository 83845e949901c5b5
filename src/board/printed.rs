//! A log without its control codes.

pub enum Printed {
    Line {
        number: usize,
        text: String,
    },
    /// The lines that follow are drawn in place of those before.
    NewScreen,
}

impl Printed {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Line { text, .. } => Some(text),
            Self::NewScreen => None,
        }
    }
}
