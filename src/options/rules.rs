//! `--rule` and `--rule-dir`. A rule's file is read when `--rule` is set.

use std::path::PathBuf;
use std::sync::Arc;

use super::row::OptionKind;
use super::table::{Opt, Options, Settings};
use super::values::{Context, List, Origin, Value};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::life::{Rule, RuleSpec};
use crate::pattern::Pattern;
use crate::rule_file::{RuleFile, RuleHome, RulePlaces, RuleSearch};

/// A folder in which rule files are looked for.
#[derive(Clone)]
pub struct RuleFolder(pub PathBuf);

impl Value for RuleFolder {
    const KIND: OptionKind = OptionKind::Folder;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        match context.origin.locate(text) {
            Some(path) => Ok(Self(path)),
            None => Err(
                Error::option("no folder can be named here; give the rule's file").at(context.opt),
            ),
        }
    }

    fn to_texts(&self) -> Vec<String> {
        vec![self.0.display().to_string()]
    }
}

impl Value for RuleSpec {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        let rule = match context.origin {
            Origin::Picture => text.parse(),
            origin => context
                .rule_search
                .named_or_path(text, |path| origin.file(path)),
        };
        rule.map_err(|error| error.at(context.opt))
    }

    fn to_texts(&self) -> Vec<String> {
        vec![self.to_string()]
    }
}

impl Options {
    /// Sets the rule from a rule string, a name or a path.
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let search = self.rule_search(None);
        self.rule = Some(search.named_or_path(text, |path| Ok(path.into()))?);
        Ok(())
    }

    /// Where the name that `--rule` gives is looked for.
    pub(super) fn rule_search(&self, inherited: Option<Rule>) -> RuleSearch {
        let pattern = self
            .pattern
            .as_ref()
            .and_then(|source| source.pattern.as_ref());
        let board = self.board.as_ref().and_then(|source| source.path.as_ref());

        let home = match pattern {
            Some(pattern) => pattern.rule_home.clone(),
            None => RuleHome {
                files: Vec::new(),
                folder: board.and_then(|path| path.parent()).map(PathBuf::from),
            },
        };
        RuleSearch {
            inherited,
            home,
            places: self.rule_places(),
        }
    }

    pub fn rule_places(&self) -> RulePlaces {
        rule_places(&self.given_files, &self.rule_dir)
    }

    /// The rule file that a recipe must hold, if the rule came from one.
    pub fn stored_rule_file(&self) -> Option<&str> {
        self.rule.as_ref()?.rule.file_text()
    }

    /// The rule that a picture's recipe held in full, which its name alone can now stand for.
    pub(super) fn rule_from_picture(&self) -> Option<Rule> {
        if !self.from_picture.contains(&Opt::Rule) || self.stored_rule_file().is_none() {
            return None;
        }
        self.rule.as_ref().map(|spec| spec.rule.clone())
    }

    /// Refuses a recipe that leaves its rule to a pattern which would have it looked up.
    pub(super) fn check_rule_needs_no_file(&self) -> Result<()> {
        if self.rule.is_some() {
            return Ok(());
        }

        let placements = self.place.iter().flat_map(|list| list.iter());
        let sources = placements.map(|placement| &placement.source);
        let patterns = sources.chain(&self.pattern);
        let mut patterns: Vec<&Pattern> = patterns.flat_map(|s| s.pattern.as_deref()).collect();
        patterns.extend(self.board.as_ref().and_then(|source| source.pattern()));

        for pattern in patterns {
            pattern.known_rule()?;
        }
        Ok(())
    }

    /// Whether the picture is left to the rule's own colours, if it has any.
    pub fn leaves_colors_to_rule(&self) -> bool {
        self.theme.is_none() && self.alive.is_none() && self.ramp.is_none()
    }
}

impl Settings {
    pub fn rule_places(&self) -> RulePlaces {
        rule_places(&self.given_files, &self.rule_dir)
    }
}

fn rule_places(given: &Option<Arc<[Input]>>, folders: &Option<List<RuleFolder>>) -> RulePlaces {
    if let Some(files) = given {
        return RulePlaces::Given(Arc::clone(files));
    }
    let folders = folders.as_deref().unwrap_or_default();
    RulePlaces::Disk(folders.iter().map(|folder| folder.0.clone()).collect())
}

/// The rule of a recipe that holds its rule file. `text` is its name and any grid.
pub(super) fn read_stored_rule(text: &str, file: &str) -> Result<RuleSpec> {
    let (name, _) = text.split_once(':').unwrap_or((text, ""));
    let file = RuleFile::new("its recipe's table".into(), name, file.as_bytes())?;
    let rule = file.rule()?;

    // Under any other name, the search would go on to the disk.
    if rule.to_string() != name.trim() {
        return Err(Error::input("its recipe's rule is not that of its table"));
    }
    let search = RuleSearch {
        inherited: Some(rule),
        ..RuleSearch::default()
    };
    search.named(text)
}
