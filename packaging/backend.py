"""The build backend that pip calls. It is maturin's, with the `lifegif` command added to the wheel.

maturin builds either a program or an extension. So the program is built here, and handed to maturin
as one of the wheel's data files.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

# maturin takes the wheel's data files from a folder that is named after the extension.
DATA_FOLDER = Path("lifegif._native.data")

# The command needs cargo on the PATH, so a Rust that maturin fetched for itself would not do.
os.environ["MATURIN_NO_INSTALL_RUST"] = "1"
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"

build_sdist = maturin.build_sdist
prepare_metadata_for_build_wheel = maturin.prepare_metadata_for_build_wheel
prepare_metadata_for_build_editable = maturin.prepare_metadata_for_build_editable


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with command_among_data_files(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with command_among_data_files(config_settings):
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


@contextmanager
def command_among_data_files(config_settings: Mapping[str, Any] | None) -> Iterator[None]:
    set_up_environment()
    command = build_command(maturin.get_maturin_pep517_args(config_settings))

    scripts = DATA_FOLDER / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, scripts)
        yield
    finally:
        # `maturin develop` would install it, however old it had become.
        shutil.rmtree(DATA_FOLDER)


def set_up_environment() -> None:
    """Sets what both builds must agree on, or cargo would compile everything twice."""
    os.environ.setdefault("CARGO_PROFILE_RELEASE_STRIP", "symbols")

    # The wheel's name promises Rust's oldest macOS. Unless told, the C is built for the newest.
    if sys.platform == "darwin":
        setting = subprocess.check_output(["rustc", "--print=deployment-target"], text=True)
        name, version = setting.strip().split("=")
        os.environ[name] = version


def build_command(maturin_arguments: list[str]) -> Path:
    """Compiles the command for the profile and target that maturin is given, and returns its path."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    chosen, _ = parser.parse_known_args(maturin_arguments)

    # With the whole workspace, each dependency gets the features that it has in the extension.
    cargo = ["cargo", "build", "--locked", "--workspace", "--bin=lifegif"]
    cargo.append("--message-format=json-render-diagnostics")
    cargo.append(f"--profile={chosen.profile}")
    if chosen.target:
        cargo.append(f"--target={chosen.target}")

    ended = subprocess.run(cargo, stdout=subprocess.PIPE, check=False)
    if ended.returncode != 0:
        sys.exit("error: lifegif did not compile; it needs a recent Rust and a C compiler")

    for line in ended.stdout.splitlines():
        program = json.loads(line).get("executable")
        if program:
            return Path(program)
    sys.exit("error: cargo did not say where the lifegif command is")
