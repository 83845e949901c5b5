//! Installing and releasing.

mod building;
mod releasing;

use crate::support::checkout::building_shell;
use crate::support::{Ran, Sandbox, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const THIRD_PARTY: &str = "LICENSE-THIRD-PARTY.txt";

fn run_in(project: &Sandbox, line: &str) -> Ran {
    let install_root = Sandbox::new();
    run(building_shell(project, &install_root).arg(line), b"")
}
