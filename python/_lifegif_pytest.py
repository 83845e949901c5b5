"""The pytest plugin, which adds `--lifegif-update`.

pytest loads it in every project of an environment. It lies outside the package so that this imports
neither numpy nor the extension.
"""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("lifegif").addoption(
        "--lifegif-update",
        action="store_true",
        help="Write the goldens of assert_golden that differ or are missing.",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("lifegif_update"):
        # The environment also reaches the processes that a test starts.
        patch = pytest.MonkeyPatch()
        patch.setenv("LIFEGIF_UPDATE", "1")
        config.add_cleanup(patch.undo)
