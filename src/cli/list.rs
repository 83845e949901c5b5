//! `list`: the built-in patterns, rules and themes.

use clap::ArgMatches;
use crossterm::style::Stylize;
use lifegif::{Color, NamedPattern, NamedRule, Theme};
use serde_json::{Map, Value as Json, json};

use crate::console::{self, Colors, Console};
use crate::failure::Failure;

/// One thing, as a line for people and as an object for scripts.
type Entry = (String, Json);

pub fn list(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let wanted = matches.get_one::<String>("kind");
    let all: [(&str, Vec<Entry>); 3] = [
        ("patterns", NamedPattern::all().map(pattern).collect()),
        ("rules", NamedRule::all().map(rule).collect()),
        ("themes", Theme::all().map(theme).collect()),
    ];
    let (mut sections, mut report) = (Vec::new(), Map::new());
    for (kind, entries) in all
        .into_iter()
        .filter(|(kind, _)| wanted.is_none_or(|wanted| wanted == kind))
    {
        let (lines, objects): (Vec<String>, Vec<Json>) = entries.into_iter().unzip();
        let heading = if wanted.is_some() {
            String::new()
        } else {
            format!("{kind}:\n")
        };
        sections.push(format!("{heading}{}\n", lines.join("\n")));
        report.insert(kind.into(), objects.into());
    }
    Ok(if console.json {
        console.report(report.into())
    } else {
        console::print(sections.join("\n").as_bytes())
    }?)
}

fn pattern(pattern: NamedPattern) -> Entry {
    let (name, description, discoverer) =
        (pattern.name(), pattern.description(), pattern.discoverer());
    let line = format!(
        "{name:19}{description:40}{}",
        discoverer.unwrap_or("discoverer unknown")
    );
    (
        line,
        json!({ "name": name, "description": description, "discoverer": discoverer }),
    )
}

fn rule(rule: NamedRule) -> Entry {
    let (name, rule, description) = (rule.name(), rule.rule(), rule.description());
    (
        format!("{name:20}{rule:16}{description}"),
        json!({ "name": name, "rule": rule, "description": description }),
    )
}

fn theme(theme: Theme) -> Entry {
    let (name, description, colors) = (theme.name(), theme.description(), theme.colors());
    let codes: Vec<String> = colors.iter().map(Color::to_string).collect();
    let swatch = match Colors::of_stdout() {
        Colors::None => codes.join(" "),
        terminal => colors
            .iter()
            .map(|color| "███".with(terminal.nearest(color.rgba())).to_string())
            .collect(),
    };
    (
        format!("{name:12}{description:42}{swatch}"),
        json!({ "name": name, "description": description, "colors": codes }),
    )
}
