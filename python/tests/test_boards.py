"""What the first argument may be."""

import itertools
from collections import deque
from pathlib import Path

import numpy as np
import pytest
from oracles import assert_same, history, life, random_board

import lifegif
from lifegif import Animation

BOARD = random_board()
RUN = history(BOARD, 6)
# No rule gives these, so they show that nothing was stepped.
NOISE = np.array([random_board(seed=seed) for seed in range(6)])

TYPES = ["?", "i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">i8", "u8", "f2", ">f2", "<f4", ">f4", "<f8", ">f8", "g"]
VIEWS = {
    "fortran": np.asfortranarray,
    "backwards": lambda array: array[..., ::-1].copy()[..., ::-1],
    "strided": lambda array: array.repeat(2, -1)[..., ::2],
    "lists": lambda array: array.tolist(),
    "list of arrays": list,
    "tuple of arrays": tuple,
    "deque": deque,
    "objects": lambda array: array.astype(object),
}


@pytest.mark.parametrize("dtype", TYPES)
def test_any_type(dtype):
    assert_same(Animation(BOARD.astype(dtype), frames=6).cells(), RUN)
    assert_same(Animation(NOISE.astype(dtype)).cells(), NOISE)


@pytest.mark.parametrize("view", VIEWS)
def test_any_layout(view):
    assert_same(Animation(VIEWS[view](BOARD), frames=6).cells(), RUN)
    assert_same(Animation(VIEWS[view](NOISE)).cells(), NOISE)


def test_boards_of_differing_types():
    boards = [NOISE[0].astype(bool), NOISE[1].astype(">f4"), NOISE[2].tolist()]

    assert_same(Animation(boards).cells(), NOISE[:3])


def test_one_frame_is_a_board():
    assert_same(Animation(RUN[:1], frames=6).cells(), RUN)
    assert_same(Animation([BOARD], frames=6).cells(), RUN)


def test_a_recording_of_life_has_the_pixels_of_that_run():
    look = {"theme": "ember", "trail": 3, "scale": 3}

    assert_same(list(Animation(RUN, **look).images()), list(Animation(BOARD, frames=6, **look).images()))


def test_files():
    np.save("board.npy", BOARD)
    np.save("one.npy", RUN[:1])
    np.save("noise.npy", NOISE)
    np.savetxt("board.csv", BOARD, "%d", ",")
    with open("appended.npy", "wb") as file:
        for board in NOISE:
            np.save(file, board)

    for name in ["board.npy", "one.npy", Path("board.csv")]:
        assert_same(Animation(name, frames=6).cells(), RUN)
    for name in ["noise.npy", Path("appended.npy")]:
        assert_same(Animation(name).cells(), NOISE)
    assert_same(Animation(replay=Path("appended.npy")).cells(), NOISE)


def test_patterns():
    Path("ship.rle").write_text("x = 3, y = 3\nbo$2bo$3o!")

    for start in ["glider", "bo$2bo$3o!", "ship.rle", Path("ship.rle")]:
        assert_same(Animation(start, frames=1, margin=0).cells(), [[[0, 1, 0], [0, 0, 1], [1, 1, 1]]])


def test_states_and_two_values():
    states = np.random.default_rng(1).integers(0, 4, (5, 6, 7))

    assert_same(Animation(states).cells(), states)
    assert_same(Animation(NOISE * 2 - 1).cells(), NOISE)


@pytest.mark.parametrize("dtype", ["f4", "f8", "i8"])
def test_levels_come_back_as_they_were_given(dtype):
    levels = (np.random.default_rng(1).random((9, 6, 7)) * 100).astype(dtype)
    np.save("levels.npy", levels)

    with open("appended.npy", "wb") as file:
        np.save(file, levels[0])
        np.save(file, np.asfortranarray(levels[1:]))

    for start in [levels, "levels.npy", "appended.npy"]:
        assert Animation(start).cells().dtype == dtype
        assert_same(Animation(start).cells(), levels)
        assert_same(Animation(start, skip=1, step=3, direction="reverse").cells(), levels[[7, 4, 1]])
        assert_same(Animation(start, view=(2, 1, 4, 3)).cells(), levels[:, 1:4, 2:6])
        assert_same(Animation(start, view=(-2, -1, 11, 8)).cells(), np.pad(levels, [(0, 0), (1, 1), (2, 2)]))


def test_later_changes_to_an_array_change_nothing():
    noise, board = NOISE.astype(np.uint8), BOARD.astype(np.uint8)
    recording, run = Animation(noise), Animation(board, frames=6)

    noise[:] = board[:] = 0

    assert_same(recording.replace(fps=3).cells(), NOISE)
    assert_same(run.replace(rule=life).cells(), RUN)


def test_a_generator_may_yield_one_array_again_and_again():
    def boards():
        board = np.empty(BOARD.shape, np.uint8)
        for board[:] in NOISE:
            yield board

    animation = Animation(boards())

    assert_same(animation.cells(), NOISE)
    assert_same(animation.cells(), NOISE)


def counted_boards(taken):
    for number in itertools.count():
        taken.append(number)
        yield random_board(seed=number)


@pytest.mark.parametrize(
    "options, numbers",
    [
        ({"frames": 1}, [0]),
        ({"frames": 3}, [0, 1, 2]),
        ({"frames": 3, "skip": "2^2", "step": 5}, [4, 9, 14]),
        ({"duration": "1s", "fps": 4}, [0, 1, 2, 3]),
    ],
)
def test_an_iterator_is_run_no_further_than_need_be(options, numbers):
    taken = []

    cells = Animation(counted_boards(taken), **options).cells()

    assert_same(cells, [random_board(seed=number) for number in numbers])
    assert taken[-1] == numbers[-1]


def test_a_progress_bar_around_an_iterator_has_no_length():
    class Bar:
        def __iter__(self):
            return iter(NOISE)

        def __len__(self):
            raise TypeError

    assert_same(Animation(Bar()).cells(), NOISE)


def test_a_duration_alone_is_spread_over_all_the_boards():
    assert_same(Animation(iter(NOISE), duration="200ms").cells(), NOISE)


def test_copies_share_what_an_iterator_gave():
    taken = []
    short = Animation(counted_boards(taken), frames=2)

    assert_same(short.replace(frames=6).cells(), NOISE)
    assert_same(short.replace(frames=4).cells(), NOISE[:4])
    assert_same(short.cells(), NOISE[:2])
    assert len(taken) == 6


def test_what_a_copy_took_changes_no_colours():
    short = Animation((BOARD * number + 0.5 for number in itertools.count(1)), frames=3)
    before = short.replace(fps=1).to_bytes("gif")

    short.replace(frames=30)

    assert short.replace(fps=1).to_bytes("gif") == before


def test_an_endless_iterator_meets_a_limit(monkeypatch):
    with pytest.raises(lifegif.Error, match="100,000 boards.*`frames`"):
        Animation(itertools.repeat(np.eye(3, dtype=bool)))

    monkeypatch.setattr("lifegif._recorder.MAX_UNCOUNTED_BYTES", 10_000)
    taken = []
    with pytest.raises(lifegif.Error, match="has not ended"):
        Animation(counted_boards(taken))
    assert len(taken) == 10_000 // BOARD.size + 1


def test_too_many_boards_are_refused_before_any_is_taken():
    taken = []
    with pytest.raises(lifegif.Error, match="at most 10,000,000"):
        Animation(counted_boards(taken), frames=2, skip="2^40")
    assert not taken


@pytest.mark.parametrize(
    "start, message",
    [
        ([], "no boards"),
        (iter([]), "no boards"),
        ([[]], "no cells"),
        (np.zeros(5), r"shape \(5,\)"),
        (np.zeros((2, 8, 8, 3)), "board 0 .* colour"),
        ([[0, 1], [1]], "rows that differ"),
        ([BOARD, BOARD, BOARD.T], r"board 2 has the shape \(20, 12\)"),
        ([BOARD, None], "board 1 is None"),
        ([BOARD, BOARD * 1.0, BOARD * np.nan], "board 2"),
        ([["#", "."]], "booleans or real numbers"),
        (BOARD * 1j, "complex"),
    ],
)
def test_bad_boards(start, message):
    with pytest.raises(lifegif.Error, match=message):
        Animation(start).cells()


def test_more_frames_than_there_are():
    for start in [NOISE, iter(NOISE)]:
        with pytest.raises(lifegif.Error, match="`frames"):
            Animation(start, frames=7).cells()


@pytest.mark.parametrize("start", [64, b"bo$", {(1, 2)}, life])
def test_what_is_no_start(start):
    with pytest.raises(TypeError, match="expected a board"):
        Animation(start)


def test_two_starts():
    with pytest.raises(lifegif.Error, match="first argument and `pattern`"):
        Animation(BOARD, pattern="glider")


def test_a_generator_that_raised_has_not_ended():
    def boards():
        yield from [random_board(), random_board()]
        raise ValueError

    short = lifegif.Animation(boards(), frames=2)

    with pytest.raises(ValueError):
        short.replace(frames=5)
    with pytest.raises(lifegif.Error, match="board 2 could not be taken"):
        short.replace(frames=None)
