//! Cutting a word where its script changes, since a font has rules for one script at a time.

use harfrust::{Script, unicode};
use unicode_normalization::char::is_combining_mark;

/// These neither join nor reorder their letters, so they are shaped together. That keeps the
/// kerning between them, as in `Life-Жизнь`.
const PLAIN_SCRIPTS: [Script; 10] = [
    Script::LATIN,
    Script::GREEK,
    Script::COPTIC,
    Script::CYRILLIC,
    Script::ARMENIAN,
    Script::GEORGIAN,
    Script::HAN,
    Script::HIRAGANA,
    Script::KATAKANA,
    Script::BOPOMOFO,
];

/// The parts of a word that are shaped apart, in the order in which they are read.
pub fn script_runs(word: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    let mut start = 0;
    let mut current = None;

    for (offset, character) in word.char_indices() {
        let Some(script) = script_of(character) else {
            continue;
        };
        if current.is_some_and(|current| current != script) {
            runs.push(&word[start..offset]);
            start = offset;
        }
        current = Some(script);
    }

    runs.push(&word[start..]);
    runs
}

/// All plain scripts count as Latin. None for marks and punctuation, which go with what they follow.
fn script_of(character: char) -> Option<Script> {
    if is_combining_mark(character) {
        return None;
    }

    match unicode::script(character.into()) {
        Script::COMMON | Script::INHERITED | Script::UNKNOWN => None,
        script if PLAIN_SCRIPTS.contains(&script) => Some(Script::LATIN),
        script => Some(script),
    }
}

#[cfg(test)]
mod tests {
    use super::script_runs;

    #[test]
    fn a_run_starts_at_the_first_letter_of_another_script() {
        assert_eq!(script_runs("(Life-जीवन)ไทย"), ["(Life-", "जीवन)", "ไทย"]);
        assert_eq!(
            script_runs("क्\u{200d}ष/e\u{301}"),
            ["क्\u{200d}ष/", "e\u{301}"]
        );
        assert_eq!(script_runs("חיים-حياة"), ["חיים-", "حياة"]);
    }

    #[test]
    fn plain_scripts_stay_together() {
        for word in ["Life-Жизнь-Ζωή", "Lifeライフの命", "->"] {
            assert_eq!(script_runs(word), [word]);
        }
    }
}
