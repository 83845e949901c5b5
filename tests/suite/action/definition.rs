//! `action.yml`, the script and the docs agree, and pass actionlint.

use std::collections::BTreeSet;
use std::fs;

use super::{action_steps, action_text, example_steps, example_text, pairs, parse};
use crate::support::{Sandbox, in_project, run};

/// Users' workflows name these, so none may ever be renamed or removed.
const INPUTS: [&str; 4] = ["command", "run", "files", "options"];

fn variable_for(input: &str) -> String {
    format!("INPUT_{}", input.to_uppercase())
}

#[test]
fn the_action_declares_its_inputs_and_the_docs_describe_them() {
    let action = parse(&action_text());
    let page = fs::read_to_string(in_project("docs/github-actions.md")).unwrap();

    let names = action["inputs"].as_hash().unwrap().keys();
    let declared: Vec<&str> = names.map(|name| name.as_str().unwrap()).collect();

    assert_eq!(declared, INPUTS);
    for input in INPUTS {
        assert!(page.contains(&format!("\n| `{input}` |")), "{input}");
    }
}

#[test]
fn the_script_reads_the_inputs_that_the_action_passes() {
    let script = fs::read_to_string(in_project("action/inputs.py")).unwrap();
    let mut read = BTreeSet::new();
    for text in script.split('"') {
        if text.starts_with("INPUT_") {
            read.insert(text.to_owned());
        }
    }
    assert_eq!(read, BTreeSet::from(INPUTS.map(variable_for)));

    let steps = action_steps();
    for id in ["install", "test"] {
        let step = steps.iter().find(|step| step["id"].as_str() == Some(id));
        let variables = &step.unwrap()["env"];

        for input in INPUTS {
            let passed = variables[variable_for(input).as_str()].as_str();
            assert_eq!(passed.unwrap(), format!("${{{{ inputs.{input} }}}}"));
        }
    }
}

#[test]
fn nothing_is_pasted_into_shell_text() {
    let steps = action_steps();
    let lines: Vec<&str> = steps
        .iter()
        .filter_map(|step| step["run"].as_str())
        .collect();

    assert!(!lines.is_empty());
    for line in lines {
        assert!(!line.contains("${{"), "{line}");
    }
}

#[test]
fn the_example_uses_every_input_and_no_other() {
    let mut used = BTreeSet::new();
    let steps = example_steps();
    for step in &steps {
        for (name, _) in pairs(&step["with"]) {
            used.insert(name);
        }
    }

    assert_eq!(used, BTreeSet::from(INPUTS));
}

#[track_caller]
fn assert_passes_actionlint(workflow: &str) {
    let sandbox = Sandbox::new();

    let ran = run(&mut sandbox.program("actionlint", "-"), workflow.as_bytes());

    assert_eq!(ran.code, 0, "{}{}", ran.text(), ran.stderr);
}

#[test]
#[ignore = "needs actionlint"]
fn the_example_passes_actionlint() {
    assert_passes_actionlint(&example_text());
}

#[test]
#[ignore = "needs actionlint"]
fn the_steps_of_the_action_pass_actionlint() {
    let action = action_text().replace("\r\n", "\n");
    let (_, steps) = action.split_once("  steps:\n").unwrap();

    // actionlint reads only workflows, so the steps become one with the same inputs.
    let mut workflow = String::from("on:\n  workflow_call:\n    inputs:\n");
    for input in INPUTS {
        workflow += &format!("      {input}: {{type: string}}\n");
    }
    workflow += "jobs:\n  action:\n    runs-on: ubuntu-latest\n    steps:\n";

    assert_passes_actionlint(&(workflow + steps));
}
