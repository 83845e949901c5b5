//! Small pieces of syntax that several formats share.

/// Larger coordinates are cut down to this. That is still out of range, so the cell is refused,
/// but sums on the way there cannot overflow.
const COORDINATE_CLAMP: i128 = 1 << 60;

/// The position of a cell in a file.
#[derive(Clone, Copy, Default)]
pub struct CellPosition {
    pub x: i64,
    pub y: i64,
}

impl CellPosition {
    /// The position, or one that is out of range if it does not fit.
    pub fn clamped(x: i128, y: i128) -> Self {
        Self {
            x: x.clamp(-COORDINATE_CLAMP, COORDINATE_CLAMP) as i64,
            y: y.clamp(-COORDINATE_CLAMP, COORDINATE_CLAMP) as i64,
        }
    }

    /// Reads two whole numbers, parted by blanks or commas, and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let is_separator = |c: char| c.is_whitespace() || c == ',';
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());

        let x = words.next()?.parse().ok()?;
        let y = words.next()?.parse().ok()?;
        if words.next().is_some() {
            return None;
        }
        Some(Self::clamped(x, y))
    }
}

/// Like `str::strip_prefix`, in any letter case.
pub fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    if start.eq_ignore_ascii_case(keyword) {
        Some(rest)
    } else {
        None
    }
}

/// Whether the text starts with `keyword`, in any letter case.
pub fn starts_with_keyword(text: &str, keyword: &str) -> bool {
    strip_keyword(text, keyword).is_some()
}

/// Whether a trimmed line is a comment in one format or another.
pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// The text up to its first blank, or nothing if it is all blank.
pub fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or("")
}
