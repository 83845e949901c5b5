//! From a rule's name or path to the rule, by way of the places where its file may be.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::sections::rule_name_in;
use super::{EXTENSIONS, RuleFile, rule_stem, tidy_name};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::lines::Lines;
use crate::life::{NAMED_RULES, Rule, RuleSpec, Topology};
use crate::messages::{quoted, suggestion};
use crate::spelling::Opt;

/// The environment variable that lists folders of rules, as `PATH` lists those of programs.
const FOLDERS_VARIABLE: &str = "LIFEGIF_RULE_DIR";

/// The rules that came with a pattern, and the folder that it lies in.
#[derive(Clone, Default)]
pub struct RuleHome {
    /// Those in its own file, and then those in its zip.
    pub files: Vec<Arc<RuleFile>>,
    pub folder: Option<PathBuf>,
}

/// Where rule files may be, besides with a pattern.
#[derive(Clone)]
pub enum RulePlaces {
    /// The folders of `--rule-dir`, and then those that the environment gives.
    Disk(Vec<PathBuf>),
    /// Among these files, and nowhere on disk.
    Given(Arc<[Input]>),
}

impl Default for RulePlaces {
    fn default() -> Self {
        Self::Disk(Vec::new())
    }
}

/// Where to look for a rule.
#[derive(Clone, Default)]
pub struct RuleSearch {
    /// The rule that a picture's recipe held.
    pub inherited: Option<Rule>,
    pub home: RuleHome,
    pub places: RulePlaces,
}

impl RuleSearch {
    /// The rule that a string gives or names, with any grid after a colon.
    pub fn named(&self, text: &str) -> Result<RuleSpec> {
        let not_known = match text.parse() {
            Ok(known) => return Ok(known),
            Err(error) => error,
        };
        let (name, grid) = text.trim().split_once(':').unwrap_or((text.trim(), ""));

        // It is then the grid that is at fault.
        if name.is_empty() || name.parse::<RuleSpec>().is_ok() {
            return Err(not_known);
        }

        match self.find_rule(name)? {
            Some(rule) => with_grid(rule, grid),
            None if RuleSpec::is_unknown_name(&not_known) => Err(self.not_found(name)),
            None => Err(not_known),
        }
    }

    /// The same for text that may also be the path of a rule file, which `file_at` finds.
    pub fn named_or_path(
        &self,
        text: &str,
        file_at: impl Fn(&str) -> Result<Input>,
    ) -> Result<RuleSpec> {
        // On Windows, a path may have a colon of its own.
        let (path, grid) = match text.rsplit_once(':') {
            Some((path, grid)) if rule_stem(text).is_none() => (path, grid),
            _ => (text, ""),
        };
        if rule_stem(path).is_none() {
            return self.named(text);
        }

        let input = file_at(path)?;
        let mut file = RuleFile::open(&input)?;
        let stated_name = Lines::new(&file.text).find_map(|line| rule_name_in(line.text));
        if let Some(name) = stated_name {
            file.name = tidy_name(name);
        }

        let mut beside_file = self.clone();
        beside_file.home.folder = input.folder();
        with_grid(beside_file.rule_in(&file)?, grid)
    }

    fn find_rule(&self, name: &str) -> Result<Option<Rule>> {
        if let Some(rule) = &self.inherited
            && rule.to_string() == name
        {
            return Ok(Some(rule.clone()));
        }

        match self.find_file(name)? {
            Some(file) => self.rule_in(&file).map(Some),
            None => Ok(None),
        }
    }

    /// The rule in a file. If `Foo-bar` has no colours, it borrows those of `Foo-shared`.
    fn rule_in(&self, file: &RuleFile) -> Result<Rule> {
        if file.colors().is_none()
            && let Some((family, _)) = file.name.rsplit_once('-')
            && let Some(shared) = self.find_file(&format!("{family}-shared"))?
        {
            return file.rule_with(shared.colors());
        }
        file.rule()
    }

    fn find_file(&self, name: &str) -> Result<Option<Arc<RuleFile>>> {
        let tidy = tidy_name(name);
        if let Some(file) = self.home.files.iter().find(|file| file.name == tidy) {
            return Ok(Some(Arc::clone(file)));
        }

        let stem = file_stem(name);
        let names = EXTENSIONS.map(|extension| format!("{stem}.{extension}"));

        let mut candidates = Vec::new();
        if let RulePlaces::Given(files) = &self.places {
            for name in &names {
                let named = files.iter().filter(|file| file.name().ends_with(name));
                candidates.extend(named.cloned());
            }
        }
        for folder in self.all_folders() {
            candidates.extend(names.iter().map(|name| Input::from(folder.join(name))));
        }

        match candidates.iter().find(|file| file.length().is_some()) {
            Some(file) => Ok(Some(Arc::new(RuleFile::open(file)?))),
            None => Ok(None),
        }
    }

    fn all_folders(&self) -> Vec<PathBuf> {
        let RulePlaces::Disk(given) = &self.places else {
            return Vec::new();
        };
        let mut folders: Vec<PathBuf> = self.home.folder.iter().cloned().collect();
        folders.extend(given.iter().cloned());

        if let Some(list) = env::var_os(FOLDERS_VARIABLE) {
            folders.extend(env::split_paths(&list).filter(|folder| folder != Path::new("")));
        }
        folders.extend(golly_folders());
        folders
    }

    fn not_found(&self, name: &str) -> Error {
        let mut places = Vec::new();
        if let Some(file) = self.home.files.first() {
            places.push(format!("the pattern (which has {})", quoted(&file.name)));
        }
        if let RulePlaces::Given(_) = self.places {
            places.push("the files that were given".into());
        }
        for folder in self.all_folders() {
            if folder == Path::new("") {
                places.push(".".into());
            } else {
                places.push(folder.display().to_string());
            }
        }

        if name == "Hutton32" {
            return Error::unsupported(
                "lifegif cannot run 'Hutton32', for which Golly has no rule file",
            );
        }

        let known_names = NAMED_RULES.iter().map(|known| known.name);
        let otherwise = format!(
            "check its capitals, give its folder with {}, or see `lifegif list rules`",
            Opt::RuleDir
        );
        let cause = format!(
            "{} is not a rule that lifegif knows, and {} is in none of {}{}",
            quoted(name),
            quoted(&format!("{}.rule", file_stem(name))),
            places.join(", "),
            suggestion(name, known_names, &otherwise)
        );
        Error::unsupported(cause)
    }
}

/// The name of a rule's file, which cannot lead to another folder.
fn file_stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

fn with_grid(rule: Rule, grid: &str) -> Result<RuleSpec> {
    let topology = match grid {
        "" => None,
        _ => Topology::parse(grid)?,
    };
    Ok(RuleSpec {
        rule,
        topology,
        marked: None,
    })
}

/// Where Golly keeps the user's rules, and then where it is usually installed.
fn golly_folders() -> Vec<PathBuf> {
    let under = |variable: &str, path: &str| {
        let base = env::var_os(variable).filter(|base| !base.is_empty())?;
        Some(Path::new(&base).join(path))
    };

    let folders = if cfg!(windows) {
        vec![
            under("APPDATA", r"Golly\Rules"),
            under("ProgramFiles", r"Golly\Rules"),
        ]
    } else if cfg!(target_os = "macos") {
        vec![
            under("HOME", "Library/Application Support/Golly/Rules"),
            Some("/Applications/Golly/Rules".into()),
        ]
    } else {
        vec![
            under("HOME", ".golly/Rules"),
            Some("/usr/local/share/golly/Rules".into()),
            Some("/usr/share/golly/Rules".into()),
        ]
    };
    folders.into_iter().flatten().collect()
}
