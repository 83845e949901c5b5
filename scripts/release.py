"""Builds this machine's wheel and archive, tries both, and writes their checksums."""

import argparse
import shutil
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

import licences
from archive import make_archive, program_name
from checksums import write_checksums
from project import ROOT, Failure, run


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder to write to")
    parser.add_argument("--tag", help="fail unless this is v and the version in Cargo.toml")
    parser.add_argument("--compatibility", help="the oldest Linux to run on, as manylinux_2_28")
    return parser.parse_args()


def package_version(folder: Path) -> str:
    manifest = tomllib.loads((folder / "Cargo.toml").read_text(encoding="utf-8"))
    return str(manifest["package"]["version"])


def build_wheel(scratch: Path, compatibility: str | None) -> Path:
    """Builds as `pip install .` does, but with the maturin that is installed."""
    command = [sys.executable, "-m", "pip", "wheel", "--verbose", "--no-build-isolation", "--no-deps"]
    if compatibility:
        command.append(f"--config-settings=maturin.build-args=--compatibility {compatibility}")
    run(*command, f"--wheel-dir={scratch}", ".")

    [wheel] = scratch.glob("*.whl")
    return wheel


def install_wheel(wheel: Path, folder: Path) -> Path:
    """Installs into a new virtual environment, and returns the folder of its programs."""
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")

    run(programs / "python", "-m", "pip", "install", "--only-binary=:all:", wheel)
    return programs


def unpack_archive(archive: Path, folder: Path) -> Path:
    """Unpacks, and returns the one folder that was inside."""
    shutil.unpack_archive(archive, folder)

    [inner] = folder.iterdir()
    return inner


def smoke_test(program: Path, scratch: Path) -> None:
    """Runs the main job and the optional encoders, and compares pixels with the first release."""
    gif = scratch / "out.gif"
    run(program, "--size=64", "--p=0.2", "--frames=200", gif)
    run(program, "check", gif)

    run(program, "--frames=5", scratch / "out.mp4")
    run(program, "--frames=5", "--optimize", scratch / "out.png")

    run(program, "build", "--check", "--quiet", ROOT / "tests" / "compatibility" / "v1")


def main() -> None:
    arguments = parse_arguments()

    version = package_version(ROOT)
    if package_version(ROOT / "python") != version:
        raise Failure(f"python/Cargo.toml must have the version in Cargo.toml, which is {version}")
    if arguments.tag is not None and arguments.tag != f"v{version}":
        raise Failure(f"the tag is {arguments.tag!r}, but Cargo.toml calls for 'v{version}'")

    licences.check()
    target = run("rustc", "--print=host-tuple").decode().strip()

    # Nothing reaches the output folder until it has been tried.
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheel = build_wheel(scratch, arguments.compatibility)
        archive = make_archive(wheel, version, target)

        installed = install_wheel(wheel, scratch / "installed")
        unpacked = unpack_archive(archive, scratch / "unpacked")
        for folder in (installed, unpacked):
            smoke_test(folder / program_name(target), scratch)
        run(installed / "python", ROOT / "scripts" / "try_module.py", installed / program_name(target))

        arguments.out.mkdir(parents=True, exist_ok=True)
        for path in (wheel, archive):
            print(shutil.move(path, arguments.out / path.name))

    write_checksums(arguments.out)


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")
