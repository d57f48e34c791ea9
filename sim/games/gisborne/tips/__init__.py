"""The tips from which a playbook for Gisborne is chosen."""

from ....policies.tips import Tips, library_of
from . import cards, places, plays

TIPS = Tips(
    library=library_of(places, plays, cards),
    moments={"Choosing your play": ["play"], "Bonus cards": ["box"], "At a river": ["discard"]},
    terms={
        r"\bfar\b|furthest|\bgo\b": "Count the spaces that your pawn moves, with a shortcut's jump and a "
        "swamp's slowing, but no bumps. Camping moves none, and draws cards.",
        "village|chip|shortcut|swamp|wolf": "Only the space where you land counts, if you can see it.",
        "chip (point|worth|that|or)": "The beach's chip does not count as one.",
        "longest play": "Your longest play is the most that your hand can move, before any shortcut.",
        "unlaid": "The unlaid tiles are those still to come, the goal tile included.",
        "beach": "You can aim for the beach once at most the goal tile is unlaid.",
        "points? more": "Points are chips and boxed cards.",
        r"\bhold\b.*\bcards?\b|\bcards?\b.*\bhold\b": "The camp card is not counted in a hand.",
    },
    pictured=frozenset(library_of(places)),
    obvious=["go_far"],
    most=7,
    games=1_200_000,
)
