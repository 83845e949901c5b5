//! Golly's rule files: finding the one that a name stands for, and reading it.
//!
//! ```text
//! @RULE Name      prose may follow
//! @TABLE          or @TREE; the first of them counts
//! @COLORS         optional
//! @ICONS          passed over, as every other section is
//! ```
//!
//! A `.table` or `.tree` file is one bare section.

mod colors;
mod search;
mod sections;
mod table;
mod tree;
mod variables;

use std::sync::Arc;

pub use search::{RuleHome, RulePlaces, RuleSearch};

use self::sections::{Section, SectionKind};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::contents::decode;
use crate::input::lines::Lines;
use crate::life::{Lookup, Multistate, Rule, RuleSpec};
use crate::limits::MAX_RULE_BYTES;
use crate::messages::binary_size;

/// The endings of rule files, in the order in which they are tried.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// Longer names are cut.
const MAX_NAME_CHARACTERS: usize = 200;

/// Rules inside a pattern file after so many are passed over.
const MAX_EMBEDDED_RULES: usize = 64;

/// The text of a rule file, not yet parsed.
pub struct RuleFile {
    /// What messages call the file.
    label: String,
    /// The name that it is found by.
    name: String,
    text: String,
    /// The lines above it, where it is part of a larger file.
    lines_before: usize,
}

impl RuleFile {
    /// A file with these contents. Fails if they are past the limit.
    pub fn new(label: String, name: &str, bytes: &[u8]) -> Result<Self> {
        check_size(bytes.len() as u64, &label)?;
        Ok(Self {
            label,
            name: tidy_name(name),
            text: decode(bytes).into_owned(),
            lines_before: 0,
        })
    }

    fn open(input: &Input) -> Result<Self> {
        let label = input.to_string();
        let Some(bytes) = input.read_within(MAX_RULE_BYTES)? else {
            return Err(too_large(&label));
        };

        let name = input
            .name()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        Self::new(label, &name, &bytes)
    }

    /// Each rule inside the text of a pattern file. One starts at a line `@RULE name`.
    pub fn embedded_in(text: &str, label: &str) -> Result<Vec<Self>> {
        let mut files: Vec<Self> = Vec::new();
        if !text.contains("@RULE") {
            return Ok(files);
        }

        for line in Lines::new(text) {
            if let Some(name) = sections::rule_name_in(line.text) {
                if files.len() == MAX_EMBEDDED_RULES {
                    break;
                }
                files.push(Self {
                    label: label.into(),
                    name: tidy_name(name),
                    text: String::new(),
                    lines_before: line.number - 1,
                });
            }
            if let Some(file) = files.last_mut() {
                check_size((file.text.len() + line.text.len()) as u64, label)?;
                file.text.push_str(line.text);
                file.text.push('\n');
            }
        }
        Ok(files)
    }

    /// The name that it is found by.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn section(&self, is_wanted: fn(SectionKind) -> bool) -> Option<Section<'_>> {
        sections::find(self, is_wanted)
    }

    fn colors(&self) -> Option<Section<'_>> {
        self.section(|kind| kind == SectionKind::Colors)
    }

    /// The rule in the file, under the file's name.
    pub fn rule(&self) -> Result<Rule> {
        self.rule_with(self.colors())
    }

    fn rule_with(&self, colors: Option<Section<'_>>) -> Result<Rule> {
        let Some(section) = self.section(|kind| kind != SectionKind::Colors) else {
            return Err(Error::input("the rule has no @TABLE or @TREE").at(&self.label));
        };
        let lookup = match section.kind {
            SectionKind::Tree => Lookup::Tree(tree::read(&section)?),
            _ => Lookup::Table(table::read(&section)?),
        };
        if lookup.next_state([0; 9]) != 0 {
            let cause = "the rule gives birth in empty space, which would fill the endless plane";
            return Err(Error::unsupported(cause).at(&self.label));
        }

        // A known name is never looked up, so a saved state that bore it would run another rule.
        let mut name = self.name.clone();
        if name.is_empty() || name.parse::<RuleSpec>().is_ok() {
            name = format!("File_{name}");
        }

        let colors = colors::read(colors, lookup.states());
        let text = format!(
            "@RULE {name}\n{}{}",
            section.without_comments(),
            colors::write(&colors)
        );
        let rule = Multistate::from_file(name, lookup, colors, text);
        Ok(Rule::Multistate(Arc::new(rule)))
    }
}

/// A file's name without its ending, if it has that of a rule file.
pub fn rule_stem(file_name: &str) -> Option<&str> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    let is_known = |known: &&str| extension.eq_ignore_ascii_case(known);
    EXTENSIONS.iter().any(is_known).then_some(stem)
}

/// Refuses a rule file of this size if that is past the limit.
pub fn check_size(bytes: u64, label: &str) -> Result<()> {
    if bytes > MAX_RULE_BYTES {
        return Err(too_large(label));
    }
    Ok(())
}

fn too_large(label: &str) -> Error {
    let limit = binary_size(MAX_RULE_BYTES);
    Error::limit(format!("a rule may hold at most {limit}")).at(label)
}

/// The name in a form that an RLE header can hold, and that leads to no other folder.
fn tidy_name(name: &str) -> String {
    let mut tidy = String::new();
    for character in name.trim().chars().take(MAX_NAME_CHARACTERS) {
        let is_safe = character.is_alphanumeric() || "-+.'()&".contains(character);
        tidy.push(if is_safe { character } else { '_' });
    }
    tidy
}
