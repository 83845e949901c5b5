//! Pieces of messages.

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
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}

/// A name reduced to what tells it from others: `Gosper Gun` and `gosper-gun` are the same.
pub fn name_key(name: &str) -> String {
    let name = name.replace('&', "and");
    name.chars()
        .filter(|c| !" -_'".contains(*c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// `; did you mean 'x'?` for the nearest known name, or `; {otherwise}` if none is near.
pub fn suggestion<'a>(
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let given: String = name_key(given).chars().take(40).collect();
    let scored = known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&given, &name_key(name)), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, name)) if score > 0.82 => format!("; did you mean '{name}'?"),
        _ => format!("; {otherwise}"),
    }
}

/// `1 frame`, `2 frames`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A size in the largest binary unit that divides it.
pub fn binary_size(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units
        .into_iter()
        .find(|&(bits, _)| bytes != 0 && bytes.trailing_zeros() >= bits)
    {
        Some((bits, unit)) => format!("{} {unit}", bytes >> bits),
        None => counted(bytes, "byte"),
    }
}
