"""Running lifegif on the program and on each file, and drawing those that differ."""

from __future__ import annotations

import re
import secrets
import subprocess
from pathlib import Path

import runner
from inputs import Inputs
from runner import Failure

MAX_NAME_LENGTH = 80


def run_all(program: Path, inputs: Inputs) -> None:
    """Gives each file a run of its own, since a run draws at most one picture."""
    artifact = artifact_name()
    pictures = runner.scratch_folder() / artifact
    pictures.mkdir()

    command = [str(program), *inputs.command]
    subjects = [(file, file) for file in inputs.files]
    if inputs.program:
        subjects.insert(0, ("run", f"--run={inputs.program}"))

    messages = []
    exit_code = runner.DIFFERENT
    for number, (name, argument) in enumerate(subjects, start=1):
        picture = pictures / f"{number}-{plain(Path(name).name)}.png"
        ran = run([*command, "--diff-image", str(picture), *inputs.options, argument])
        print(ran.stdout, end="")
        if ran.returncode == 0:
            continue

        messages.append(ran.stdout.strip() or f"{name}: lifegif exited with {ran.returncode}")
        if ran.returncode != runner.DIFFERENT:
            exit_code = runner.BAD_INPUT

    if any(pictures.iterdir()):
        print(f"the difference pictures are in the artifact {artifact}")
        runner.set_output("artifact", artifact)
        runner.set_output("pictures", str(pictures))
    if messages:
        raise Failure(*messages, exit_code=exit_code)


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def artifact_name() -> str:
    """No two artifacts of a run may share a name, and the jobs of a matrix share theirs."""
    job = plain(runner.variable("GITHUB_JOB"))
    system = runner.variable("RUNNER_OS")
    return f"lifegif-{job}-{system}-{secrets.token_hex(4)}"


def plain(name: str) -> str:
    """A name with nothing in it that an artifact refuses, or that lifegif takes for a sequence."""
    return re.sub(r"[^A-Za-z0-9._-]", "_", name)[:MAX_NAME_LENGTH]
