//! The GitHub action: `action.yml`, the script in `action/`, and their page in the docs.

mod definition;

// The stand-in for a released command is a shell script.
#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod installing;
#[cfg(unix)]
mod job;
#[cfg(unix)]
mod repository;

use std::fs;

use yaml_rust2::{Yaml, YamlLoader};

use crate::support::in_project;
use crate::support::pages::pages;

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn parse(text: &str) -> Yaml {
    YamlLoader::load_from_str(text).unwrap().remove(0)
}

fn action_text() -> String {
    fs::read_to_string(in_project("action.yml")).unwrap()
}

/// The steps of `action.yml`.
fn action_steps() -> Vec<Yaml> {
    let action = parse(&action_text());
    action["runs"]["steps"].as_vec().unwrap().clone()
}

/// The pairs of a map of texts, such as a step's `env`. A map that is absent has none.
fn pairs(map: &Yaml) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    for (name, value) in map.as_hash().into_iter().flatten() {
        pairs.push((name.as_str().unwrap(), value.as_str().unwrap()));
    }
    pairs
}

/// The workflow in the docs.
fn example_text() -> String {
    let is_ours = |path: &std::path::Path| path.ends_with("github-actions.md");
    let page = pages()
        .into_iter()
        .find(|page| is_ours(&page.path))
        .unwrap();
    page.blocks("yaml")[0].to_owned()
}

/// The steps of that workflow which use this action, at this version.
fn example_steps() -> Vec<Yaml> {
    let workflow = parse(&example_text());
    let this_action = format!("OWNER/lifegif@v{VERSION}");

    let mut steps = workflow["jobs"]["life"]["steps"].as_vec().unwrap().clone();
    steps.retain(|step| step["uses"].as_str() == Some(&this_action));
    assert_eq!(steps.len(), 3, "the docs must use {this_action}");
    steps
}
