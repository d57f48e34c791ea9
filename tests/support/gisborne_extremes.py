"""The largest and smallest games of Gisborne that the settings accept."""

from meeplecarlo.sim.games.gisborne import limits
from meeplecarlo.sim.games.gisborne.state import COLOURS


def cards(values, count, refill, colours=COLOURS):
    some = {"values": values, "counts": [count] * len(values), "refill": refill}
    return {colour: some if colour in colours else {"values": [], "counts": []} for colour in COLOURS}


LONGEST_COURSE = {
    "start": "|.|.|M" + "|." * 27 + "|",
    "tiles": ["|M|.>..<.....|"] * limits.MAX_TILES,
    "removed": 0,
    "goal": "." * 30,
}
EXTREMES = {
    "big hands on villages": {
        "max_play": 8,
        "start_hand": 22,
        "max_rounds": 2,
        "course": {"start": "V" * 40 + "M"},
    },
    "the most kinds": {"cards": cards([1, 2, 3, 4, 5], 6, 2), "max_play": 4, "start_hand": 15},
    "more holdings than menus": {
        "cards": cards([1, 2, 3], 40, 9),
        "max_play": 7,
        "start_hand": 24,
        "max_rounds": 5,
    },
    "the most cards, in the longest plays": {
        "cards": cards([1, limits.MAX_CARD_VALUE], limits.MAX_CARDS // 2, limits.MAX_DRAW, ["gold"]),
        "max_play": limits.MAX_PLAY,
        "start_hand": limits.MAX_DRAW,
        "camp_refill": limits.MAX_DRAW,
        "river_limit": limits.MAX_CARDS + 1,
        "bonus": {5: [limits.MAX_DRAW] * 5},
        "course": LONGEST_COURSE,
    },
    "the most tiles, spaces and chips": {
        "cards": cards([limits.MAX_CARD_VALUE], 100, 3, ["gold"]),
        "chips": {"start": 100, "goal": 100, "stack": [limits.MAX_CHIP_VALUE] * limits.MAX_CHIPS},
        "passed_chip_settles": False,
        "course": LONGEST_COURSE,
    },
    "one card": {"cards": cards([1], 1, 0, ["silver"]), "start_hand": 0, "max_rounds": 30},
    "no card is ever drawn": {"start_hand": 0, "camp_refill": 0, "max_rounds": 30},
}
