"""Reports of very few games."""

import math

import meeplecarlo as mc
from meeplecarlo.analysis.report.efforts import Effort
from meeplecarlo.sim.games.survive.state import BACKS

TINY = Effort("tiny", 0.003, most_places=0, other_settings=False)
SMALL = Effort("small", 0.015, most_places=0, other_settings=False)  # enough for tips and advice to show
TINY_THOROUGH = Effort("tiny", 0.005, math.inf, other_settings=True, search_games=1, search_playouts=8)
_NONE = dict.fromkeys(BACKS, 0)
SMALL_ISLAND = {
    "board": "X . . . .\n . # # . .\n. # # # .\n . # # . x",
    "values": [1, 4],
    "drop": {5: [], 6: []},
    "boats": {players: [1] * players for players in range(2, 7)},
    "backs": {
        "beach": _NONE | {"shark": 2, "whale": 1, "boat": 1, "dolphin": 1, "wind": 1},
        "forest": _NONE,
        "mountain": _NONE | {"volcano": 1},
    },
}


def tiny_report(game, effort=TINY, **options):
    return mc.report(game, effort=effort, **{"seed": 1, "pool": "random,expert"} | options)
