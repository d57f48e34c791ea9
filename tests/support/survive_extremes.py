"""The largest games of Survive that the settings accept."""

from meeplecarlo.sim.games.survive import limits
from meeplecarlo.sim.games.survive.state import BACKS


def largest_board(letters):
    """These hexes, then sea up to the limit."""
    letters = letters.ljust(limits.MAX_HEXES, ".")
    return "\n".join(" " * (row % 2) + " ".join(letters[row * 50 :][:50]) for row in range(30))


def beaches(**backs):
    none = dict.fromkeys(BACKS, 0)
    return {"beach": none | backs, "forest": none, "mountain": none}


CROWDED = {
    "board": largest_board("X" * limits.MAX_SERPENTS + "#." * limits.MAX_TILES),
    "range": {"serpent": 0, "shark": 0, "whale": 0},
    "boats": {4: [limits.MAX_SETUP_BOATS // 4] * 4},
    "values": [1],
    "moves": 0,
}
EXTREMES = {
    "the most creatures": (4, CROWDED | {"backs": beaches(shark=limits.MAX_TILES)}),
    "the most boats": (4, CROWDED | {"backs": beaches(boat=limits.MAX_TILES)}),
    "the most explorers": (
        4,
        {
            "board": largest_board("x" * 50 + "#" * 140),
            "values": [limits.MAX_VALUE] * limits.MAX_OWN_EXPLORERS,
            "backs": beaches(boat=120, whale=10, volcano=10),
            "boat_seats": limits.MAX_BOAT_SEATS,
        },
    ),
    "the longest travels": (
        2,
        {
            "board": largest_board("x" + "." * 720 + "S" * 10 + "####"),
            "values": [1],
            "boats": {2: [2, 2]},
            "backs": beaches(move_serpent=2, wind=2),
            "range": {"serpent": limits.MAX_RANGE, "wind": limits.MAX_RANGE},
            "die": {"shark": 0, "whale": 0},
        },
    ),
}
