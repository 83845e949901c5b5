//! A stand-in for a job on GitHub's runner, which follows the steps of `action.yml`.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use yaml_rust2::Yaml;

use super::repository::{self, Repository};
use super::{action_steps, pairs};
use crate::support::{Sandbox, run};

pub struct Job<'a> {
    repository: &'a Repository,
    /// The user's checkout.
    pub workspace: Sandbox,
    /// The runner's own files, and the uploaded artifacts in `artifacts/`.
    pub runner: Sandbox,
    pub environment: BTreeMap<&'static str, String>,
    /// The repository in `uses`. It is empty for a local action.
    pub uses: &'static str,
}

/// What one use of the action did.
#[derive(Default)]
pub struct Outcome {
    /// The exit code of the step that failed, or 0.
    pub code: i32,
    pub log: String,
    /// The messages of the errors for the summary page.
    pub errors: Vec<String>,
    pub artifact: Option<String>,
    /// The values that expressions can name, such as `steps.cache.outputs.cache-hit`.
    context: BTreeMap<String, String>,
}

impl<'a> Job<'a> {
    pub fn new(repository: &'a Repository) -> Self {
        let runner = Sandbox::new();
        fs::create_dir(runner.path("temp folder")).unwrap();

        let text = |path: &Path| path.to_str().unwrap().to_owned();
        let environment = BTreeMap::from([
            ("GITHUB_ACTION_PATH", text(&repository.action_path())),
            ("GITHUB_JOB", "life".into()),
            ("GITHUB_OUTPUT", text(&runner.path("output"))),
            ("GITHUB_PATH", text(&runner.path("path"))),
            ("GITHUB_SERVER_URL", repository.server_url.clone()),
            ("RUNNER_ARCH", "X64".into()),
            ("RUNNER_OS", "Linux".into()),
            ("RUNNER_TEMP", text(&runner.path("temp folder"))),
            ("no_proxy", "127.0.0.1".into()),
        ]);

        Self {
            repository,
            workspace: Sandbox::new(),
            runner,
            environment,
            uses: repository::NAME,
        }
    }

    /// Uses the action with these inputs.
    pub fn run(&self, inputs: &[(&str, &str)]) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.set("github.action_repository", self.uses);
        for (name, value) in inputs {
            outcome.set(&format!("inputs.{name}"), value);
        }

        for step in action_steps() {
            if !outcome.allows(step["if"].as_str().unwrap_or_default()) {
                continue;
            }

            match step["uses"].as_str() {
                None => self.run_script(&step, &mut outcome),
                Some(action) => match action.split_once('@').unwrap().0 {
                    "actions/cache/restore" => self.restore(&step, &mut outcome),
                    "actions/cache/save" => self.save(&step, &outcome),
                    "actions/upload-artifact" => self.upload(&step, &mut outcome),
                    other => panic!("there is no stand-in for {other}"),
                },
            }
        }
        outcome
    }

    /// The names of the files in the artifact that was uploaded.
    pub fn pictures(&self, outcome: &Outcome) -> Vec<String> {
        let artifact = outcome.artifact.as_ref().expect("no artifact");
        self.runner.names(&format!("artifacts/{artifact}"))
    }

    pub fn picture(&self, outcome: &Outcome, name: &str) -> Vec<u8> {
        let artifact = outcome.artifact.as_ref().expect("no artifact");
        self.runner.read(&format!("artifacts/{artifact}/{name}"))
    }

    fn run_script(&self, step: &Yaml, outcome: &mut Outcome) {
        let mut shell = self
            .workspace
            .program("bash", "--noprofile --norc -eo pipefail -c");
        shell.arg(step["run"].as_str().unwrap());
        shell.envs(&self.environment);
        for (name, expression) in pairs(&step["env"]) {
            shell.env(name, outcome.value_of(expression));
        }

        self.runner.write("output", "");
        let ran = run(&mut shell, b"");

        // The runner might read these lines at any time, even while it obeys commands.
        assert_eq!(ran.stderr, "");
        outcome.read_log(ran.text());
        outcome.code = ran.code;
        for line in self.runner.text("output").lines() {
            let (name, value) = line.split_once('=').unwrap();
            outcome.set_output(step, name, value);
        }
    }

    fn restore(&self, step: &Yaml, outcome: &mut Outcome) {
        let key = outcome.argument(step, "key");
        let cached = self.repository.files.path(&format!("cache/{key}"));
        if !cached.exists() {
            return;
        }

        let folder = outcome.argument(step, "path");
        self.runner.copy_in(&cached, &folder);
        let program = Path::new(&folder).join("lifegif");
        fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
        outcome.set_output(step, "cache-hit", "true");
    }

    fn save(&self, step: &Yaml, outcome: &Outcome) {
        let cached = format!("cache/{}", outcome.argument(step, "key"));
        let folder = outcome.argument(step, "path");

        assert!(!self.repository.files.path(&cached).exists(), "saved twice");
        self.repository.files.copy_in(Path::new(&folder), &cached);
    }

    fn upload(&self, step: &Yaml, outcome: &mut Outcome) {
        let name = outcome.argument(step, "name");
        let folder = outcome.argument(step, "path");

        self.runner
            .copy_in(Path::new(&folder), &format!("artifacts/{name}"));
        outcome.artifact = Some(name);
    }
}

impl Outcome {
    /// Asserts the exit code, and that the log has each of these phrases.
    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, code, "{}", self.log);
        for phrase in phrases {
            assert!(self.log.contains(phrase), "no {phrase:?} in: {}", self.log);
        }
        self
    }

    pub fn has_compiled(&self) -> bool {
        self.log.contains("Compiling")
    }

    fn set(&mut self, name: &str, value: &str) {
        self.context.insert(name.into(), value.into());
    }

    fn set_output(&mut self, step: &Yaml, name: &str, value: &str) {
        let id = step["id"].as_str().unwrap();
        self.set(&format!("steps.{id}.outputs.{name}"), value);
    }

    fn get(&self, name: &str) -> String {
        self.context.get(name).cloned().unwrap_or_default()
    }

    /// The value of `${{ name }}`.
    fn value_of(&self, expression: &str) -> String {
        let rest = expression.strip_prefix("${{ ").unwrap();
        self.get(rest.strip_suffix(" }}").unwrap())
    }

    fn argument(&self, step: &Yaml, name: &str) -> String {
        self.value_of(step["with"][name].as_str().unwrap())
    }

    /// Whether a step's `if` holds. It may join `failure()` and `name != 'text'` with `&&`.
    fn allows(&self, condition: &str) -> bool {
        let mut needs_failure = false;
        for term in condition.split_terminator(" && ") {
            if term == "failure()" {
                needs_failure = true;
                continue;
            }

            let (name, text) = term.split_once(" != ").unwrap();
            if self.get(name) == text.trim_matches('\'') {
                return false;
            }
        }
        needs_failure == (self.code != 0)
    }

    /// Reads a step's output as the runner does, and panics at any command but the action's own.
    fn read_log(&mut self, text: &str) {
        self.log.push_str(text);

        let mut resume_line = None;
        for line in text.split(['\r', '\n']) {
            if let Some(awaited) = &resume_line {
                if line == awaited {
                    resume_line = None;
                }
            } else if let Some(token) = line.strip_prefix("::stop-commands::") {
                resume_line = Some(format!("::{token}::"));
            } else if let Some(message) = line.strip_prefix("::error title=lifegif::") {
                let lines = message.replace("%0D", "\r").replace("%0A", "\n");
                self.errors.push(lines.replace("%25", "%"));
            } else {
                let is_command = line.trim_start().starts_with("::") || line.contains("##[");
                assert!(!is_command, "the runner would obey: {line}");
            }
        }
        assert_eq!(resume_line, None, "commands were left switched off");
    }
}
