"""Installing a release from the repository that the action came from."""

from __future__ import annotations

import hashlib
import http.client
import io
import os
import subprocess
import tarfile
import time
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import runner
from runner import Failure

# The runner's names, and Rust's. Python's own processor may be an emulated one.
PROCESSORS = {"X64": "x86_64", "ARM64": "aarch64"}
SYSTEMS = {"Linux": "unknown-linux-gnu", "macOS": "apple-darwin", "Windows": "pc-windows-msvc"}

ATTEMPTS = 3
PAUSE_SECONDS = 1
TIMEOUT_SECONDS = 60


def install_release(version: str, program: Path) -> bool:
    """Puts the released command at `program`. Returns false if there is none for this runner."""
    repository = os.environ.get("ACTION_REPOSITORY")
    if not repository:
        print("no release: the action is run from a local folder")
        return False

    system = runner.variable("RUNNER_OS")
    processor = runner.variable("RUNNER_ARCH")
    if system not in SYSTEMS or processor not in PROCESSORS:
        print(f"no release: none is made for {system} on {processor}")
        return False

    folder = f"lifegif-{version}-{PROCESSORS[processor]}-{SYSTEMS[system]}"
    name = f"{folder}.zip" if system == "Windows" else f"{folder}.tar.gz"
    server = runner.variable("GITHUB_SERVER_URL")
    release = f"{server}/{repository}/releases/download/v{version}"

    archive = fetch(f"{release}/{name}")
    if archive is None:
        print(f"no release: {release}/{name} does not exist")
        return False
    check_sum(name, archive, fetch(f"{release}/SHA256SUMS"))

    contents = unpack(name, archive, f"{folder}/{program.name}")
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_bytes(contents)
    program.chmod(0o755)

    if not starts(program):
        program.unlink()
        print(f"no release: {name} does not run on this system")
        return False
    print(f"installed {name}")
    return True


def fetch(url: str) -> bytes | None:
    """The file at an address, or None if the server says that there is none."""
    for attempt in range(ATTEMPTS):
        time.sleep(attempt * PAUSE_SECONDS)
        try:
            with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
                return bytes(response.read())
        except urllib.error.HTTPError as error:
            if error.code == http.client.NOT_FOUND:
                return None
            cause = str(error)
        except (OSError, http.client.HTTPException) as error:
            cause = str(error)
    raise Failure(f"cannot download {url}: {cause}")


def check_sum(name: str, archive: bytes, sums: bytes | None) -> None:
    if sums is None:
        raise Failure(f"the release has no SHA256SUMS, so {name} cannot be checked")

    listed = {}
    for line in sums.decode(errors="replace").splitlines():
        checksum, _, rest = line.partition(" ")
        # sha256sum puts a space or a star before the name.
        listed[rest.lstrip(" *")] = checksum.lower()
    if name not in listed:
        raise Failure(f"SHA256SUMS does not list {name}, so it cannot be checked")

    actual = hashlib.sha256(archive).hexdigest()
    if actual != listed[name]:
        raise Failure(f"{name} has the checksum {actual}, but SHA256SUMS says {listed[name]}")


def unpack(name: str, archive: bytes, member: str) -> bytes:
    """Reads one file of an archive. The archive has no say in where anything is written."""
    try:
        if name.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(archive)) as zip_file:
                return zip_file.read(member)

        with tarfile.open(fileobj=io.BytesIO(archive)) as tar_file:
            file = tar_file.extractfile(member)
            if file is None:
                raise KeyError(member)
            return file.read()
    except (KeyError, EOFError, tarfile.TarError, zipfile.BadZipFile):
        raise Failure(f"{name} is not an archive with {member} in it") from None


def starts(program: Path) -> bool:
    """False where the C library is too old for the release, or is not glibc."""
    try:
        ran = subprocess.run([str(program), "--version"], stderr=subprocess.STDOUT, check=False)
    except OSError as error:
        print(error)
        return False
    return ran.returncode == 0
