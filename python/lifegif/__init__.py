"""Conway's Game of Life, and any other boards, as animated images and video.

    import lifegif

    lifegif.Animation(size=64, p=0.2, frames=200).save("soup.gif")
    lifegif.Animation(boards, fps=10, theme="ember").save("mine.mp4")
    lifegif.Animation(board, rule=step, frames=200)  # shows itself in a notebook

    def test_step():
        lifegif.assert_life(step)

`help(lifegif.Animation)` lists the options.
"""

from ._animation import Animation
from ._life import soup, step
from ._native import Error, __version__
from ._verification import Verification
from ._verify import assert_life, verify

__all__ = ["Animation", "Error", "Verification", "__version__", "assert_life", "soup", "step", "verify"]

# Tracebacks and `help` then show the names that users know.
for _public in (Animation, Verification, assert_life, soup, step, verify):
    _public.__module__ = __name__
del _public
