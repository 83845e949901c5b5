//! The table of options.

use std::path::PathBuf;

use lifegif::OptionInfo;
use pyo3::prelude::*;

use crate::boundary::call;

/// One option. Python sees a dictionary.
#[derive(IntoPyObject)]
pub struct Row {
    name: &'static str,
    alias: Option<&'static str>,
    group: &'static str,
    kind: String,
    help: &'static str,
    choices: Vec<&'static str>,
    default: Option<String>,
    is_repeatable: bool,
}

#[pyfunction]
pub fn options() -> Vec<Row> {
    let mut rows = Vec::new();
    for option in OptionInfo::all() {
        rows.push(Row {
            name: option.name(),
            alias: option.alias(),
            group: option.group().title(),
            kind: format!("{:?}", option.kind()),
            help: option.help(),
            choices: option.choices(),
            default: option.default_text(),
            is_repeatable: option.is_repeatable(),
        });
    }
    rows
}

#[pyfunction]
pub fn option_for_start(py: Python<'_>, name: PathBuf) -> PyResult<&'static str> {
    call(py, || Ok(OptionInfo::for_start(name).name()))
}

/// Names and values, as the library takes them.
pub fn borrowed(options: &[(String, String)]) -> impl Iterator<Item = (&str, &str)> {
    options
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
}
