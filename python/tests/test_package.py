import re

import lifegif


def test_the_version_is_the_crates():
    assert re.fullmatch(r"\d+\.\d+\.\d+", lifegif.__version__)
