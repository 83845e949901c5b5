"""The steps of action.yml: `main.py install`, `main.py compile` and `main.py test`.

These files need Python 3.9 and nothing beyond its standard library.
"""

from __future__ import annotations

import sys

import checks
import download
import inputs
import runner
import source


def install() -> None:
    """Installs a release. If there is none, asks the next steps for a build."""
    # A mistake in the inputs should not wait for a build of some minutes.
    inputs.read()

    program = source.program()
    if program.exists():
        print("lifegif was installed earlier in this job")
        return
    if download.install_release(source.version(), program):
        return

    runner.set_output("cache-key", source.cache_key())
    runner.set_output("folder", str(program.parent))


def test() -> None:
    program = source.program()
    runner.add_to_path(program.parent)
    checks.run_all(program, inputs.read())


STEPS = {"install": install, "compile": source.compile_program, "test": test}


def main() -> int:
    if len(sys.argv) != 2 or sys.argv[1] not in STEPS:
        sys.exit("usage: main.py install|compile|test")
    return runner.run_step(STEPS[sys.argv[1]])


if __name__ == "__main__":
    sys.exit(main())
