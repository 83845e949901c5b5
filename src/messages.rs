//! Helpers for the wording of errors and warnings.

/// Quoted text is cut short after this many characters.
const MAX_QUOTED: usize = 60;
/// Only this many characters of a name are compared, so that a huge one costs nothing.
const MAX_COMPARED: usize = 40;
/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_SIMILARITY: f64 = 0.82;

/// Escapes whatever a terminal would act on instead of showing.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders_text = matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');

        if character.is_control() || reorders_text || breaks_line {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}

/// A name reduced to what tells it from others: `Gosper Gun` and `gosper-gun` are the same.
pub fn name_key(name: &str) -> String {
    let mut key = String::new();
    for character in name.replace('&', "and").chars() {
        if !" -_'".contains(character) {
            key.extend(character.to_lowercase());
        }
    }
    key
}

/// `; did you mean 'x'?` for the nearest known name, or `; {otherwise}` if none is near.
pub fn suggestion<'a>(
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let given: String = name_key(given).chars().take(MAX_COMPARED).collect();

    let mut nearest = None;
    let mut best_similarity = LEAST_SIMILARITY;
    for name in known {
        let similarity = strsim::jaro_winkler(&given, &name_key(name));
        if similarity >= best_similarity {
            nearest = Some(name);
            best_similarity = similarity;
        }
    }

    match nearest {
        Some(name) => format!("; did you mean '{name}'?"),
        None => format!("; {otherwise}"),
    }
}

/// `1 frame`, `2 frames`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A size in the largest binary unit that divides it.
pub fn binary_size(bytes: u64) -> String {
    for (unit, name) in [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")] {
        if bytes > 0 && bytes.is_multiple_of(unit) {
            return format!("{} {name}", bytes / unit);
        }
    }
    counted(bytes, "byte")
}
