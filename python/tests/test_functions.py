"""A step function as `rule`."""

import numpy as np
import pytest
from oracles import assert_same, history, life, random_board

import lifegif
from lifegif import Animation

BOARD = random_board()


def shift(board):
    return np.roll(board, 1, axis=1)


def test_it_is_called_once_for_each_generation():
    calls = []

    def rule(board):
        calls.append(board)
        return shift(board)

    animation = Animation(BOARD, rule=rule)
    animation.save("a.gif")
    assert_same(animation.replace(theme="ember").cells(), history(BOARD, 200, shift))
    assert len(calls) == 199

    assert_same(animation.replace(frames=203).cells(), history(BOARD, 203, shift))
    assert len(calls) == 202


def test_skip_and_step():
    cells = Animation(BOARD, rule=shift, skip=300, step=3).cells()

    assert_same(cells, history(BOARD, 900, shift)[300::3])


def test_it_may_change_its_argument():
    def rule(board):
        board[:] = shift(board)

    start = BOARD.copy()

    assert_same(Animation(start, rule=rule, frames=5).cells(), history(BOARD, 5, shift))
    assert_same(start, BOARD)


@pytest.mark.parametrize(
    "start",
    [
        BOARD,
        BOARD.astype(bool),
        BOARD.astype("f4"),
        BOARD.tolist(),
        tuple(map(tuple, BOARD.tolist())),
    ],
)
def test_it_gets_the_type_of_the_start(start):
    def types(board):
        return type(board), type(board[0]), type(board[0][0])

    seen = set()

    def rule(board):
        seen.add(types(board))
        return shift(board).astype(np.uint8)

    Animation(start, rule=rule, frames=4)

    assert seen == {types(start)}


def test_fractions_are_not_rounded_to_the_type_of_the_start():
    def cool(board):
        return board / 2

    assert_same(Animation(BOARD, rule=cool, frames=4).cells(), history(BOARD, 4, cool))


@pytest.mark.parametrize("exception", [ValueError("mine"), StopIteration(), KeyboardInterrupt()])
def test_its_exception_comes_through(exception):
    def rule(board):
        raise exception

    with pytest.raises(type(exception)) as raised:
        Animation(BOARD, rule=rule)

    assert raised.value is exception


def test_replacing_the_rule():
    shifted = Animation(BOARD, rule=shift, frames=5)

    for rule in [life, "B3/S23", None]:
        assert_same(shifted.replace(rule=rule).cells(), history(BOARD, 5))
    assert_same(shifted.cells(), history(BOARD, 5, shift))


def test_mistakes():
    with pytest.raises(lifegif.Error, match=r"board 1 has the shape \(11, 20\)"):
        Animation(BOARD, rule=lambda board: board[1:])
    with pytest.raises(TypeError, match="lifegif.soup"):
        Animation(rule=life)
    with pytest.raises(TypeError, match="not from a recording"):
        Animation(history(BOARD, 3), rule=life)


def test_a_copy_with_a_recipe_does_not_run_the_function_again():
    lifegif.Animation(size=8, frames=5, theme="ember").save("look.gif")
    calls = []

    lifegif.Animation(random_board(), rule=calls.append, frames=5).replace(from_="look.gif")

    assert len(calls) == 4
