"""The tips from which a playbook for Gisborne is chosen."""

from ....policies.tips import Tips, library_of
from . import cards, places, plays

TIPS = Tips(
    library=library_of(places, plays, cards),
    moments={"Choosing your play": ["play"], "Bonus cards": ["box"], "At a river": ["discard"]},
    terms={
        r"\bfar\b|furthest|\bgo\b": "Count the spaces that your pawn moves, with a shortcut's jump and a "
        "swamp's slowing. Camping moves none.",
        r"\bfar\b|furthest|\b(go|land|end)\b": "Ignore bumps: judge a play as if you were alone.",
        "draw": "The cards drawn are those that you take after playing or camping.",
        "village|chip|shortcut|swamp|wolf": "A space counts only if you move and land on it. "
        "Unlaid ones are plain.",
        "chip (point|worth|that|or)": "Count no chip for the beach.",
        "longest play": "Your longest play is the most that your hand can move, before any shortcut.",
        "unlaid": "The unlaid tiles are those still to come: the goal tile too, but none left in the box.",
        "beach": "You can aim for the beach once every tile before the goal tile is laid.",
        "held card": "Held cards count for each player, you and your rivals alike, before the bonus.",
        "points? more": "Points are chips and boxed cards.",
        r"\bhold\b.*\bcards?\b|\bcards?\b.*\b(hold|hand)\b": "The camp card is not counted in a hand.",
    },
    pictured=frozenset(library_of(places)),
    obvious=["go_far"],
    most=7,
    games=700_000,
)
