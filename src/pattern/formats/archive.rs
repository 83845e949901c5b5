//! Zip files that hold a pattern, and perhaps its rule. They are read in memory: nothing is
//! installed, and no script is run.

use std::io::{Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use crate::error::{Error, Result};
use crate::limits::{MAX_PATTERN_BYTES, MAX_ZIP_ENTRIES};
use crate::messages::{binary_size, quoted};
use crate::pattern::Pattern;
use crate::rule_file::{self, RuleFile};

/// How each entry of a zip's directory begins.
const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";

const PATTERN_EXTENSIONS: [&str; 8] = ["rle", "cells", "lif", "life", "l", "mc", "mcl", "gz"];

/// Scripts, text, pictures and other zips.
const OTHER_EXTENSIONS: [&str; 15] = [
    "lua", "py", "pl", "htm", "html", "txt", "doc", "md", "colors", "icons", "png", "gif", "jpg",
    "bmp", "zip",
];

/// With more files than this that may be patterns, none is read to find out.
const MAX_TRIED: usize = 4;
/// Names in a message.
const MAX_LISTED: usize = 12;

/// Reads the bytes of one pattern file, which messages call by the label.
pub type MemberReader<'a> = dyn Fn(Vec<u8>, &str) -> Result<Pattern> + 'a;

/// Reads the pattern named `member`, or else the only one, with the rules of the zip.
pub fn read(
    bytes: &[u8],
    label: &str,
    member: Option<&str>,
    read_member: &MemberReader<'_>,
) -> Result<Pattern> {
    let mut archive = Archive::open(bytes, label)?;
    let entries = archive.entries()?;

    let mut pattern = match member {
        Some(name) => {
            let Some(entry) = entries.iter().find(|entry| entry.name == name) else {
                return Err(Error::input(format!("{label} holds no {}", quoted(name))));
            };
            archive.pattern(entry, read_member)?
        }
        None => archive.only_pattern(&entries, read_member)?,
    };

    for entry in &entries {
        if let Some(name) = rule_file::rule_stem(entry.file_name()) {
            let label = archive.label_of(entry);
            rule_file::check_size(entry.size, &label)?;

            let file = RuleFile::new(label, name, &archive.contents(entry)?)?;
            pattern.rule_home.files.push(Arc::new(file));
        }
    }
    Ok(pattern)
}

/// A file in the zip.
struct ZipEntry {
    index: usize,
    /// With its folders.
    name: String,
    /// As the zip states it.
    size: u64,
}

impl ZipEntry {
    fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    fn has_extension_among(&self, extensions: &[&str]) -> bool {
        let Some((_, extension)) = self.file_name().rsplit_once('.') else {
            return false;
        };
        extensions.contains(&extension.to_ascii_lowercase().as_str())
    }

    /// Whether it is a folder, or something that a file manager left.
    fn is_clutter(&self) -> bool {
        let file_name = self.file_name();
        let is_from_macos = self.name.split('/').any(|part| part == "__MACOSX");
        file_name.is_empty() || file_name.starts_with('.') || is_from_macos
    }

    /// As in Golly, that is any file that is not known to be something else.
    fn may_be_pattern(&self) -> bool {
        let is_readme = self.file_name().to_ascii_lowercase().contains("readme");
        let is_rule = rule_file::rule_stem(self.file_name()).is_some();
        !is_readme && !is_rule && !self.has_extension_among(&OTHER_EXTENSIONS)
    }
}

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    label: &'a str,
    /// The bytes that may still be unzipped.
    allowance: u64,
}

impl<'a> Archive<'a> {
    fn open(bytes: &'a [u8], label: &'a str) -> Result<Self> {
        // The directory takes memory for each entry, so they are counted before it is read.
        let mut entries = bytes.windows(4).filter(|&word| word == DIRECTORY_SIGNATURE);
        if entries.nth(MAX_ZIP_ENTRIES).is_some() {
            let cause = format!("a zip may hold at most {MAX_ZIP_ENTRIES} files");
            return Err(Error::limit(cause).at(label));
        }

        Ok(Self {
            zip: ZipArchive::new(Cursor::new(bytes)).map_err(|cause| broken(label, cause))?,
            label,
            allowance: MAX_PATTERN_BYTES,
        })
    }

    /// The files, without the clutter.
    fn entries(&mut self) -> Result<Vec<ZipEntry>> {
        let mut entries = Vec::new();
        for index in 0..self.zip.len() {
            let file = self.zip.by_index_raw(index);
            let file = file.map_err(|cause| broken(self.label, cause))?;

            let entry = ZipEntry {
                index,
                name: String::from_utf8_lossy(file.name_raw()).replace('\\', "/"),
                size: file.size(),
            };
            if !entry.is_clutter() {
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    fn label_of(&self, entry: &ZipEntry) -> String {
        format!("{}/{}", self.label, entry.name)
    }

    fn contents(&mut self, entry: &ZipEntry) -> Result<Vec<u8>> {
        let label = self.label_of(entry);
        let Some(allowance) = self.allowance.checked_sub(entry.size) else {
            let limit = binary_size(MAX_PATTERN_BYTES);
            let cause = format!("a zip's pattern and rules may hold at most {limit}, unzipped");
            return Err(Error::limit(cause).at(label));
        };
        self.allowance = allowance;

        let file = self.zip.by_index(entry.index);
        let file = file.map_err(|cause| broken(&label, cause))?;

        // The stated size may be a lie, so no more than that is unzipped.
        let mut bytes = Vec::new();
        file.take(entry.size + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| broken(&label, cause))?;
        if bytes.len() as u64 > entry.size {
            return Err(broken(&label, "it is larger than it says"));
        }
        Ok(bytes)
    }

    fn pattern(&mut self, entry: &ZipEntry, read_member: &MemberReader<'_>) -> Result<Pattern> {
        read_member(self.contents(entry)?, &self.label_of(entry))
    }

    fn only_pattern(
        &mut self,
        entries: &[ZipEntry],
        read_member: &MemberReader<'_>,
    ) -> Result<Pattern> {
        let mut candidates: Vec<&ZipEntry> =
            entries.iter().filter(|e| e.may_be_pattern()).collect();

        // A file with an unusual name, such as a licence, is a rival only if it does hold cells.
        if (2..=MAX_TRIED).contains(&candidates.len()) {
            candidates.retain(|entry| {
                entry.has_extension_among(&PATTERN_EXTENSIONS)
                    || self.pattern(entry, read_member).is_ok()
            });
        }

        match candidates[..] {
            [only] => self.pattern(only, read_member),
            [] => Err(Error::input(format!(
                "{} holds no pattern file; lifegif runs no scripts",
                self.label
            ))),
            [first, ..] => Err(Error::input(format!(
                "{} holds several patterns: {}; name one, as in '{}'",
                self.label,
                list_of(&candidates),
                self.label_of(first)
            ))),
        }
    }
}

fn list_of(entries: &[&ZipEntry]) -> String {
    let listed = entries.iter().take(MAX_LISTED);
    let mut names: Vec<String> = listed.map(|entry| quoted(&entry.name)).collect();

    if entries.len() > MAX_LISTED {
        names.push(format!("and {} more", entries.len() - MAX_LISTED));
    }
    names.join(", ")
}

fn broken(label: &str, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{label}: the zip cannot be read ({cause})"))
}
