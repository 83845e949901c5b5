"""Conway's Game of Life, and any other boards, as animated images and video."""

from ._native import __version__

__all__ = ["__version__"]
