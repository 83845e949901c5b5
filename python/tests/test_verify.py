import pickle
from pathlib import Path

import numpy as np
import pytest
from oracles import history, life, life_with_dead_edges, neighbours, random_board

import lifegif

BOARD = random_board()
RUN = history(BOARD, 6)


def next_state(board, y, x):
    rows, columns = len(board), len(board[0])
    block = sum(board[(y + dy) % rows][(x + dx) % columns] for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return int(block == 3 or (block == 4 and board[y][x] == 1))


def fill(target, source):
    for y in range(len(source)):
        for x in range(len(source[0])):
            target[y][x] = next_state(source, y, x)


def in_place(board):
    fill(board, board)


def for_lists(board):
    fill(board, [row[:] for row in board])


def for_lists_only(board):
    return life(np.array(board)) if board else board


def highlife(board):
    return life(board) | ((neighbours(board) == 6) & (board == 0))


def for_squares(board):
    side = len(board)
    return np.array([[next_state(board, y, x) for x in range(side)] for y in range(side)])


def offset_twice(board):
    count = neighbours(board) + np.roll(board, (-1, 1), (0, 1)) - np.roll(board, (1, -1), (0, 1))
    return (count == 3) | ((count == 2) & (board == 1))


def test_a_recording_that_is_right():
    np.save("run.npy", RUN)
    lifegif.Animation(RUN).save("run.gif")

    for subject in [RUN, RUN.tolist(), iter(RUN), "run.npy", Path("run.gif")]:
        result = lifegif.verify(subject)
        assert result and result.ok is True
        assert (result.size, result.frames, result.edges, result.rule) == (
            (20, 12),
            6,
            "wrap",
            "B3/S23",
        )
        assert (result.frame, result.cell, result.cause, result.warnings) == (None, None, None, [])
    assert lifegif.assert_life(RUN) is None


def test_a_wrong_cell():
    wrong = RUN.copy()
    wrong[5, 2, 7] ^= 1

    result = lifegif.verify(wrong)

    assert not result
    assert (result.frame, result.cell) == (5, (7, 2))
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(AssertionError) as failure:
        lifegif.assert_life(wrong)
    assert str(failure.value) == str(result) == result.message


def test_options():
    assert lifegif.verify(RUN, edges="dead").cause == "edges"
    assert lifegif.verify(RUN[::2], step=2)
    assert lifegif.verify(RUN[2:], board=BOARD, skip=2)
    assert not lifegif.verify(RUN[2:], board=BOARD)
    assert "`seed=1`" in str(lifegif.verify(RUN, seed=1))


def test_mistakes():
    with pytest.raises(TypeError, match="did you mean 'edges'"):
        lifegif.verify(RUN, edge="wrap")
    with pytest.raises(TypeError, match="'theme'"):
        lifegif.assert_life(RUN, theme="dark")
    with pytest.raises(TypeError, match="`seed` is for a recording"):
        lifegif.verify(life, seed=1)
    with pytest.raises(lifegif.Error, match="one board"):
        lifegif.verify(BOARD)
    with pytest.raises(lifegif.Error, match="`rule`"):
        lifegif.verify(life, rule="B9")


def test_functions_that_are_right():
    assert lifegif.verify(life).edges == "wrap"
    assert lifegif.verify(life_with_dead_edges).edges == "dead"

    for function in [life, life_with_dead_edges, lifegif.step, lambda board: life(board) == 1]:
        lifegif.assert_life(function)
    lifegif.assert_life(for_lists, lists=True)
    lifegif.assert_life(highlife, rule="highlife")
    lifegif.assert_life(for_squares, size=10)


@pytest.mark.parametrize("lists, types", [(False, (np.ndarray, np.int64)), (True, (list, int))])
def test_what_a_function_gets(lists, types):
    seen = set()

    def function(board):
        seen.add((type(board[0]), type(board[0][0])))
        return lifegif.step(board)

    lifegif.assert_life(function, lists=lists)

    assert seen == {types}


@pytest.mark.parametrize(
    "function, cause, words",
    [
        (in_place, "in-place", "in place"),
        (highlife, "rule", "B36/S23"),
        (for_squares, "shape", "right on a square"),
        (lambda board: life(board)[1:], "shape", "with one of 3x2"),
        (lambda board: 1 // 0, "crash", "ZeroDivisionError"),
        (lambda board: lifegif.step(board, rule="B9"), "crash", "in <lambda>"),
        (lambda board: "text", "shape", "its result is text"),
        (offset_twice, "neighbours", "(2, 2) counts (1, 3) twice, and never (3, 1)"),
    ],
)
def test_functions_that_are_wrong(function, cause, words):
    result = lifegif.verify(function)

    assert (result.ok, result.cause) == (False, cause)
    assert words in result.message and "lists" not in result.message


def test_functions_that_do_nothing_or_kill_everything():
    for function in [lambda board: None, np.zeros_like, np.ones_like]:
        assert not lifegif.verify(function)


def test_edges_are_the_same_on_every_board():
    def function(board):
        return life(board) if len(board) == len(board[0]) else life_with_dead_edges(board)

    assert not lifegif.verify(function)


@pytest.mark.parametrize("function", [for_lists, for_lists_only])
def test_a_function_for_lists_fails_and_is_told_so(function):
    with pytest.raises(AssertionError, match="^the function passes on lists.*`lists=True`"):
        lifegif.assert_life(function)


def for_booleans(board):
    counts = neighbours(board.astype(int))
    result = np.zeros_like(board)
    result[board & ((counts == 2) | (counts == 3))] = True
    result[~board & (counts == 3)] = True
    return result


def for_brightnesses(board):
    return life(board // 255).astype(int) * 255


def test_a_function_for_other_cells_fails_and_is_told_how_to_pass():
    with pytest.raises(AssertionError, match=r"^the function passes on boolean.*step\(board == 1\)"):
        lifegif.assert_life(for_booleans)
    lifegif.assert_life(lambda board: for_booleans(board == 1))

    with pytest.raises(AssertionError, match=r"^the function passes on .* 255.*step\(board \* 255\) == 255"):
        lifegif.assert_life(for_brightnesses)
    lifegif.assert_life(lambda board: for_brightnesses(board * 255) == 255)


def life_but(births=(), survivals=()):
    def function(board):
        extra = np.isin(neighbours(board), births) & (board == 0) | np.isin(neighbours(board), survivals) & (board == 1)
        return life(board) | extra

    return function


@pytest.mark.parametrize("size", [None, 3, 4, 5, 8, 10, (7, 3), 32])
def test_rare_neighbourhoods_are_tried_at_every_size(size):
    lifegif.assert_life(life, size=size)
    lifegif.assert_life(life_with_dead_edges, size=size)

    for wrong in [life_but(births=[8]), life_but(survivals=[8]), life_but(survivals=[0]), np.zeros_like]:
        assert not lifegif.verify(wrong, size=size)


@pytest.mark.parametrize("value", [2, 255, -1, 0.5, np.nan])
def test_a_value_that_is_no_cell_is_a_verdict(value):
    def function(board):
        board = life(board == 1).astype(float)
        board[1, 2] = value
        return board

    result = lifegif.verify(function)

    assert (result.ok, result.cause) == (False, "shape")
    assert "at (2, 1), and a cell is 0 or 1" in result.message


def test_a_forgotten_return_is_named():
    assert "must return the next board" in str(lifegif.verify(lambda board: life(board).sort()))


def test_the_smallest_board_can_be_replayed():
    result = lifegif.verify(highlife, edges="wrap")
    board, expected, actual = (
        np.array([list(row) for row in rows], int) for rows in (result.board, result.expected, result.actual)
    )

    assert board.sum() == 6 and result.runs <= 400
    assert (life(board) == expected).all() and (highlife(board) == actual).all()
    assert lifegif.verify(life).runs <= 20 and lifegif.verify(RUN).runs is None


def test_an_interrupt_in_the_function_ends_the_test():
    calls = []

    def function(board):
        calls.append(board)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lifegif.verify(function)
    assert len(calls) == 1
