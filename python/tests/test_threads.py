"""The interpreter while Rust works. Each job here would take hours if nothing stopped it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from oracles import assert_same, history, life, random_board

from lifegif import Animation

# The timer's thread can send the signal only if the interpreter is free.
INTERRUPTED = """
import signal, threading, lifegif

signal.signal(signal.SIGINT, signal.default_int_handler)
board = lifegif.soup(1024, 0.5)
# Life would settle, and lifegif would then jump to the end.
rule = "B34/S34"
long = lifegif.Animation(board, rule=rule, frames=10**7)
late = lifegif.Animation(board, rule=rule, skip=10**12, frames=1)
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.parametrize(
    "call",
    [
        "lifegif.step(board, 10**12, rule=rule)",
        "long.save('a.gif')",
        "long.save('a.mp4')",
        "long.to_bytes('webp')",
        "late.cells()",
        "list(late.images())",
        "late.assert_golden('a.gif')",
        "late._repr_mimebundle_()",
        "lifegif.verify([board, board.T], rule=rule, board=board, skip=10**12)",
    ],
)
def test_ctrl_c_stops_any_call(call):
    Animation(size=1024, frames=1).save("a.gif")
    before = Path("a.gif").read_bytes()

    script = INTERRUPTED.format(call=call)
    ran = subprocess.run([sys.executable, "-c", script], check=False, capture_output=True, text=True, timeout=60)

    assert (ran.stdout, ran.stderr) == ("interrupted\n", "")
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_threads_may_share_an_animation():
    board = random_board()
    animation = Animation(board, rule=life, frames=2)
    counts = range(10, 400, 30)

    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda frames: animation.replace(frames=frames).cells(), counts))

    for frames, run in zip(counts, runs):
        assert_same(run, history(board, frames))
