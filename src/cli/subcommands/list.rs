//! `list`: the built-in patterns, rules and themes.

use clap::{Arg, Command};
use crossterm::style::Stylize;
use lifegif::{Color, NamedPattern, NamedRule, Theme};
use serde_json::{Map, Value as Json, json};

use crate::colors::ColorSupport;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::{console, flags, options};

/// One kind of thing that can be listed.
struct Listing {
    kind: &'static str,
    entries: fn() -> Vec<ListEntry>,
}

const LISTINGS: [Listing; 3] = [
    Listing {
        kind: "patterns",
        entries: patterns,
    },
    Listing {
        kind: "rules",
        entries: rules,
    },
    Listing {
        kind: "themes",
        entries: themes,
    },
];

/// One thing, as a row for people and as an object for scripts.
struct ListEntry {
    columns: [String; 3],
    json: Json,
}

const EXAMPLES: &str = "\
Examples:
  lifegif list patterns";

pub fn define(command: Command) -> Command {
    let kind = Arg::new("kind")
        .value_name("KIND")
        .help("List only patterns, rules or themes.")
        .hide_possible_values(true)
        .value_parser(LISTINGS.map(|listing| listing.kind));

    command
        .about("List the built-in patterns, rules or themes")
        .after_help(EXAMPLES)
        .arg(kind)
        .arg(flags::json())
        .arg(flags::quiet_without_effect())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let mut listings = Vec::from(LISTINGS);
    if let Some(kind) = options::text(invocation.matches, "kind") {
        listings.retain(|listing| listing.kind == kind);
    }

    if invocation.console.wants_json() {
        invocation.console.print_json(to_json(&listings))?;
    } else {
        console::print(to_text(&listings).as_bytes())?;
    }
    Ok(Verdict::Done)
}

fn to_json(listings: &[Listing]) -> Json {
    let mut object = Map::new();
    for listing in listings {
        let entries = (listing.entries)().into_iter().map(|entry| entry.json);
        object.insert(listing.kind.into(), entries.collect());
    }
    object.into()
}

fn to_text(listings: &[Listing]) -> String {
    let mut sections = Vec::new();
    for listing in listings {
        let mut section = String::new();
        if listings.len() > 1 {
            section += &format!("{}:\n", listing.kind);
        }
        section += &aligned(&(listing.entries)());
        sections.push(section);
    }
    sections.join("\n")
}

/// A line for each entry, with at least two spaces between its columns.
fn aligned(entries: &[ListEntry]) -> String {
    let mut first_width = 0;
    let mut second_width = 0;
    for entry in entries {
        let [first, second, _] = &entry.columns;
        first_width = first_width.max(first.chars().count());
        second_width = second_width.max(second.chars().count());
    }

    let mut lines = String::new();
    for entry in entries {
        let [first, second, third] = &entry.columns;
        lines += &format!("{first:first_width$}  {second:second_width$}  {third}\n");
    }
    lines
}

fn patterns() -> Vec<ListEntry> {
    let mut entries = Vec::new();
    for pattern in NamedPattern::all() {
        let name = pattern.name();
        let description = pattern.description();
        let discoverer = pattern.discoverer();
        let credit = discoverer.unwrap_or("discoverer unknown");

        entries.push(ListEntry {
            columns: [name, description, credit].map(String::from),
            json: json!({ "name": name, "description": description, "discoverer": discoverer }),
        });
    }
    entries
}

fn rules() -> Vec<ListEntry> {
    let mut entries = Vec::new();
    for named in NamedRule::all() {
        let name = named.name();
        let rule = named.rule();
        let description = named.description();

        entries.push(ListEntry {
            columns: [name, rule, description].map(String::from),
            json: json!({ "name": name, "rule": rule, "description": description }),
        });
    }
    entries
}

fn themes() -> Vec<ListEntry> {
    let support = ColorSupport::of_stdout();

    let mut entries = Vec::new();
    for theme in Theme::all() {
        let name = theme.name();
        let description = theme.description();
        let colors = theme.colors();

        let codes: Vec<String> = colors.iter().map(Color::to_string).collect();
        let sample = if support == ColorSupport::None {
            codes.join(" ")
        } else {
            colored_blocks(&colors, support)
        };

        entries.push(ListEntry {
            columns: [name.into(), description.into(), sample],
            json: json!({ "name": name, "description": description, "colors": codes }),
        });
    }
    entries
}

fn colored_blocks(colors: &[Color], support: ColorSupport) -> String {
    let mut blocks = String::new();
    for color in colors {
        let block = "███".with(support.nearest(color.rgba()));
        blocks += &block.to_string();
    }
    blocks
}
