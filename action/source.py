"""The source that came with the action: its version, where its command goes, and compiling it."""

from __future__ import annotations

import functools
import hashlib
import os
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import runner
from runner import Failure

ROOT = Path(__file__).resolve().parent.parent

# A job sets these for its own code. They could make a build fail, or tie it to one processor.
JOB_SETTINGS = [
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
]


def version() -> str:
    # Python reads TOML only from 3.11 on. The package's version is the first in the file.
    manifest = (ROOT / "Cargo.toml").read_text(encoding="utf-8")
    found = re.search(r'^version = "(.+)"$', manifest, re.MULTILINE)
    if found is None:
        raise Failure("the action's Cargo.toml has no version")
    return found[1]


@functools.cache
def cache_key() -> str:
    """A name that changes with the source, and with what a build needs of the system."""
    digest = hashlib.sha256()
    digest.update(repr([platform.libc_ver(), platform.mac_ver()[0]]).encode())

    for path in [ROOT / "Cargo.toml", ROOT / "Cargo.lock", *sorted(ROOT.glob("src/**/*"))]:
        if path.is_file():
            digest.update(path.relative_to(ROOT).as_posix().encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())

    system = runner.variable("RUNNER_OS")
    processor = runner.variable("RUNNER_ARCH")
    return f"lifegif-{system}-{processor}-{digest.hexdigest()[:16]}"


def program() -> Path:
    """Where the command goes, whether it is downloaded, restored or compiled."""
    name = "lifegif.exe" if runner.variable("RUNNER_OS") == "Windows" else "lifegif"
    return runner.scratch_folder() / cache_key() / "bin" / name


def compile_program() -> None:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise Failure(
            "there is no release for this runner, and no cargo to build one; install Rust"
        )

    environment = dict(os.environ)
    for name in JOB_SETTINGS:
        environment.pop(name, None)

    install_root = program().parent.parent
    with tempfile.TemporaryDirectory(dir=runner.scratch_folder()) as target_folder:
        command = [cargo, "install", "--locked", "--no-track", "--path", "."]
        command += ["--root", str(install_root), "--target-dir", target_folder]
        # In the user's checkout, their rust-toolchain.toml would choose the compiler.
        ran = subprocess.run(
            command, cwd=ROOT, env=environment, stderr=subprocess.STDOUT, check=False
        )

    if ran.returncode != 0:
        raise Failure("lifegif did not compile; it needs a recent Rust and a C compiler")
