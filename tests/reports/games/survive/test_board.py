import io
import math

import pytest
from matplotlib.figure import Figure

from meeplecarlo import InputError
from meeplecarlo.reports.games.survive.board import centres, draw_board
from meeplecarlo.sim.games.survive.board import parse_board
from meeplecarlo.sim.games.survive.settings import SurviveSettings

SMALL = parse_board("x . .\n # # S\n")


def drawn(*arguments, **options):
    figure = Figure()
    draw_board(figure.add_subplot(), *arguments, **options)
    figure.savefig(io.BytesIO(), format="png")
    return figure


def test_neighbours_and_only_neighbours_touch():
    board = parse_board(SurviveSettings().board)
    points = centres(board)
    for here, neighbours in zip(points, board.neighbours, strict=True):
        assert neighbours == tuple(n for n, there in enumerate(points) if 0 < math.dist(here, there) < 1.8)


def test_only_hexes_with_a_value_are_shaded_on_a_scale_that_is_even_about_its_centre():
    plain = drawn(SMALL, centre=0.25)
    shaded = drawn(
        SMALL, {"B1": 0.4, "b2": 0.2, "A2": math.nan}, centre=0.25, label="$x^", notes={"B1": "$^$"}
    )
    before, after = (figure.axes[0].collections[0].get_facecolor() for figure in (plain, shaded))
    assert (before != after).any(axis=1).tolist() == [False, False, False, True, True, False]
    assert len(plain.axes) == 1
    assert shaded.axes[1].get_xlim() == pytest.approx((0.1, 0.4))


def test_an_unknown_hex_is_named():
    with pytest.raises(InputError, match='no hex "B9"'):
        drawn(SMALL, {"B9": 1})
