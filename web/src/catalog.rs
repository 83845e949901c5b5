//! The options and patterns, from which the page makes its controls.

use lifegif::{NamedPattern, NamedRule, OptionInfo};
use serde_json::{Value as Json, json};

pub fn catalog() -> Json {
    let patterns = NamedPattern::all().map(|pattern| {
        json!({
            "name": pattern.name(),
            "description": pattern.description(),
            "discoverer": pattern.discoverer(),
        })
    });

    json!({
        "options": OptionInfo::all().map(describe).collect::<Json>(),
        "patterns": patterns.collect::<Json>(),
    })
}

fn describe(option: OptionInfo) -> Json {
    let rivals = OptionInfo::all().filter(|&other| option.excludes(other));

    let mut choices = json!(option.choices());
    if option.name() == "rule" {
        choices = NamedRule::all().map(NamedRule::name).collect();
    }

    json!({
        "name": option.name(),
        "group": option.group().title(),
        "kind": format!("{:?}", option.kind()),
        "valueName": option.value_name(),
        "help": option.help(),
        "choices": choices,
        "default": option.default_text(),
        "isRepeatable": option.is_repeatable(),
        "isCommon": option.is_common(),
        "rivals": rivals.map(OptionInfo::name).collect::<Json>(),
    })
}
