//! Killing a program together with all that it has started.

use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal};

pub struct Descendants {
    /// Children that this process was born with, such as the `tee` of `2> >(tee log)`.
    #[cfg(target_os = "linux")]
    inherited: Vec<Pid>,
}

impl Descendants {
    /// On Linux, makes this process the parent of any orphan, so that not even a daemon gets away.
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));

        Self {
            #[cfg(target_os = "linux")]
            inherited: own_children(),
        }
    }

    /// Gives the program a process group of its own, which its children join.
    #[cfg(unix)]
    pub fn keep_together(command: &mut Command) {
        std::os::unix::process::CommandExt::process_group(command, 0);
    }

    #[cfg(not(unix))]
    pub fn keep_together(_: &mut Command) {}

    /// Each step fails only if there is nothing left for it to kill.
    pub fn kill_all(&self, child: &mut Child) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(Pid::from_child(child), Signal::KILL);
        #[cfg(windows)]
        if let Ok(None) = child.try_wait() {
            let id = child.id().to_string();
            let _ = Command::new("taskkill")
                .args(["/f", "/t", "/pid", &id])
                .output();
        }

        let _ = child.kill();
        let _ = child.wait();

        #[cfg(target_os = "linux")]
        self.kill_orphans();
    }

    /// The children of each one that dies become ours in turn.
    #[cfg(target_os = "linux")]
    fn kill_orphans(&self) {
        loop {
            let mut orphans = own_children();
            orphans.retain(|orphan| !self.inherited.contains(orphan));
            orphans.retain(|&orphan| rustix::process::kill_process(orphan, Signal::KILL).is_ok());
            if orphans.is_empty() {
                return;
            }

            for orphan in orphans {
                let _ =
                    rustix::process::waitpid(Some(orphan), rustix::process::WaitOptions::empty());
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn own_children() -> Vec<Pid> {
    let own_id = std::process::id().to_string();

    let mut children = Vec::new();
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        // It reads `id (name) state parent ...`, and the name may hold anything.
        let status = std::fs::read(entry.path().join("stat")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let parent = status
            .rsplit(')')
            .next()
            .and_then(|rest| rest.split_whitespace().nth(1));

        if parent == Some(&own_id)
            && let Ok(id) = entry.file_name().to_string_lossy().parse()
        {
            children.extend(Pid::from_raw(id));
        }
    }
    children
}
