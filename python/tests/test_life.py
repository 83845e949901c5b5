import numpy as np
import pytest
from oracles import assert_same, history, life, life_with_dead_edges, neighbours, random_board

import lifegif


@pytest.mark.parametrize("p", [0.2, 0.73, np.float32(0.2)])
def test_a_soup_is_numpys(p):
    exact = float(str(p))
    np.random.seed(7)
    expected = np.random.choice([0, 1], (30, 70), p=[1 - exact, exact])

    board = lifegif.soup((70, 30), p, seed=7)

    assert_same(board, expected)
    assert board.dtype == np.uint8 and board.flags.writeable


def test_a_soups_defaults():
    assert_same(lifegif.soup(9), lifegif.soup((9, 9), 0.2, 0))


@pytest.mark.parametrize("shape", [(3, 3), (5, 130), (67, 4)])
@pytest.mark.parametrize("generations", [0, 1, 70])
@pytest.mark.parametrize("edges, oracle", [("wrap", life), ("dead", life_with_dead_edges)])
def test_stepping(shape, generations, edges, oracle):
    board = random_board(*shape)

    stepped = lifegif.step(board, generations, edges=edges)

    assert_same(stepped, history(board, generations + 1, oracle)[-1])
    assert stepped.dtype == np.uint8
    assert_same(board, random_board(*shape))


def test_open_edges_are_a_window():
    board = random_board()
    expected = history(np.pad(board, 12), 11)[-1][12:-12, 12:-12]

    assert_same(lifegif.step(board, 10, edges="open"), expected)


def test_a_rule_of_three_states():
    board = np.random.default_rng(1).integers(0, 3, (9, 14))
    is_born = (board == 0) & (neighbours(board == 1) == 2)

    assert_same(lifegif.step(board, rule="B2/S/3"), is_born + 2 * (board == 1))


def test_an_empty_board_and_a_list():
    assert_same(lifegif.step(np.zeros((4, 6))), np.zeros((4, 6)))
    assert_same(lifegif.step(random_board().tolist()), life(random_board()))


def test_mistakes():
    with pytest.raises(lifegif.Error, match="`generations` must be from 0"):
        lifegif.step(random_board(), -1)
    with pytest.raises(TypeError):
        lifegif.step(random_board(), 1.5)
    with pytest.raises(lifegif.Error, match="`edges`"):
        lifegif.step(random_board(), edges="torus")
    with pytest.raises(lifegif.Error, match=r"shape \(2, 12, 20\)"):
        lifegif.step(history(random_board(), 2))
