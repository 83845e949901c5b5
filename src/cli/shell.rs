//! Command lines for people to paste into a POSIX shell.

use std::ffi::{OsStr, OsString};

use lifegif::cli_support::printable;

/// A `lifegif` command that a shell takes as these very arguments, on one printable line.
pub fn command_line(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> String {
    let mut line = String::from("lifegif");
    for argument in arguments {
        line.push(' ');
        line.push_str(&quote(&argument.into()));
    }
    line
}

pub fn quote(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=./,:+%".contains(c);

    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) if printable(text) == text => shlex::try_quote(text).unwrap_or_default().into(),
        _ => quote_unprintable(word.as_encoded_bytes()),
    }
}

/// Has `printf` make the bytes, since `$'...'` is missing from shells such as dash.
fn quote_unprintable(word: &[u8]) -> String {
    let final_breaks = word.iter().rev().take_while(|&&byte| byte == b'\n').count();

    let mut format = String::new();
    for &byte in &word[..word.len() - final_breaks] {
        // printf would take a leading dash for an option.
        let is_plain = byte.is_ascii_alphanumeric()
            || b"_=./,:+ ".contains(&byte)
            || (byte == b'-' && !format.is_empty());

        match byte {
            b'\t' => format.push_str("\\t"),
            b'\n' => format.push_str("\\n"),
            _ if is_plain => format.push(byte.into()),
            _ => format.push_str(&format!("\\{byte:03o}")),
        }
    }

    // A substitution drops line breaks at its end, so those have no other spelling.
    format!("\"$(printf '{format}')\"{}", "$'\\n'".repeat(final_breaks))
}
