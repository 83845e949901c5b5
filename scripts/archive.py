"""Makes the release archive from the wheel, so that both hold the same program and licences."""

import shutil
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

from project import ROOT, run

# Each shell, and the name under which it looks for its script.
COMPLETIONS = {
    "bash": "lifegif.bash",
    "elvish": "lifegif.elv",
    "fish": "lifegif.fish",
    "powershell": "_lifegif.ps1",
    "zsh": "_lifegif",
}


def program_name(target: str) -> str:
    return "lifegif.exe" if "windows" in target else "lifegif"


def make_archive(wheel: Path, version: str, target: str) -> Path:
    """Writes the archive beside the wheel, and returns its path."""
    folder = wheel.parent / f"lifegif-{version}-{target}"
    folder.mkdir()

    copy_program_and_licences(wheel, folder)
    program = folder / program_name(target)
    program.chmod(0o755)

    add_help(program, folder)

    if "windows" in target:
        return Path(shutil.make_archive(str(folder), "zip", folder.parent, folder.name))

    archive = folder.with_name(f"{folder.name}.tar.gz")
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(folder, folder.name, filter=for_any_user)
    return archive


def copy_program_and_licences(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as contents:
        for name in contents.namelist():
            path = PurePosixPath(name)
            if path.parent.name in ("scripts", "licenses"):
                (folder / path.name).write_bytes(contents.read(name))


def add_help(program: Path, folder: Path) -> None:
    shutil.copyfile(ROOT / "packaging" / "about.md", folder / "README.md")

    (folder / "man").mkdir()
    (folder / "man" / "lifegif.1").write_bytes(run(program, "man"))

    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(run(program, "completions", shell))


def for_any_user(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Drops the builder's account and umask, which tar would restore when root unpacks."""
    is_executable = entry.mode & 0o100
    entry.mode = 0o755 if is_executable else 0o644

    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry
