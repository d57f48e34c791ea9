"""The tips from which a playbook for Survive is chosen."""

from ....policies.tips import Tips, library_of
from . import attacks, moves, setting_up, tiles

_LIBRARY = library_of(setting_up, tiles, moves, attacks)
_ABOUT_PLACES = {"place", "moor", "target", "move", "creature"}

TIPS = Tips(
    library=_LIBRARY,
    moments={
        "Placing an explorer": ["pick", "place"],
        "Mooring a boat": ["moor"],
        "Playing a tile": ["tile", "target"],
        "Each of your moves": ["move"],
        "Sinking a tile": ["sink", "rescue"],
        "After your roll": ["creature"],
        "When attacked": ["repel"],
    },
    terms={
        "advance": "To advance is to land, to get into any boat from land or sea, or to walk, dive, swim or "
        "row a step nearer an exit. Rowing counts only with one of yours aboard.",
        "advance|board|dolphin or wind": "Never advance, board or ride onto a creature that would attack.",
        "exit|advance": "An exit is a sea hex beside a safe island, with no serpent in it.",
        r"steps?\b|near|furthest|\bfar\b": "Steps go straight, over land and sea alike.",
        "richest|points|its value": "Points and riches are your explorers' values: for a boat, the sum of "
        "your own aboard.",
        "dolphin or wind": "Dolphin and wind are not for those already in an exit.",
        "coast|open sea": "The coast is the tiles beside the open sea, which a lake is not.",
        "nearest your|from them|from your": "A distance from your explorers is that to the nearest of them.",
        "boatless": "One of yours is boatless if no boat lies beside it.",
        "waiting": "An explorer waits if it is on land or swimming.",
        "afloat": "Afloat is swimming or in a boat.",
        "prey|catch|threat": "A shark preys on swimmers, a whale on those in boats, and a serpent on both. "
        "None preys on land.",
        "catch": "To catch is to move a creature onto its prey.",
        "reach": "A creature's reach is its range, in straight steps.",
        "threat": "A creature threatens its prey within its range, in straight steps.",
        "drive off": "To drive a creature off, put the most steps between it and the nearest such explorer.",
    },
    pictured=frozenset(
        name for name, tip in _LIBRARY.items() if _ABOUT_PLACES & {*(tip.strategy.handles or ())}
    ),
    most=12,
    games=600_000,
)
