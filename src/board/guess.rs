//! What a log leaves open, and was settled in the likeliest way.

/// A way in which a log may have been misread. Each is handed on as a warning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    /// The board may be larger.
    Size,
    /// It may be smaller.
    Margin,
    Frames,
    Colors,
    /// A line that was skipped may hold a row.
    SkippedRow,
}

impl Guess {
    const ALL: [Self; 5] = [
        Self::Size,
        Self::Margin,
        Self::Frames,
        Self::Colors,
        Self::SkippedRow,
    ];

    /// What is in doubt, and how to print so that it is not.
    pub fn warning(self) -> &'static str {
        match self {
            Self::Size => "the board may go on beyond its life; print dead cells as dots",
            Self::Margin => "the blanks around its life may be a margin; print dead cells as dots",
            Self::Frames => {
                "it redraws parts of the screen, so where a frame ends is a guess; \
                 print each board in full"
            }
            Self::Colors => {
                "every colour but the commonest is taken to be alive; give dead cells one colour"
            }
            Self::SkippedRow => {
                "a line of words starts like a row, and is skipped; put words on a line of their own"
            }
        }
    }

    /// The guess that a warning about a log tells of, if any.
    pub fn in_warning(warning: &str) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        all.find(|guess| warning.ends_with(guess.warning()))
    }
}
