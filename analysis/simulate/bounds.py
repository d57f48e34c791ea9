"""What the rules allow each figure of a game to be, so that no interval reaches further."""

from __future__ import annotations

import math

from ...sim.engine.settings import by_seat
from ..runs.manifest import Design
from ..statistics.intervals import Bounds, change_between


class FigureBounds:
    def __init__(self, design: Design) -> None:
        game, players = design.game, design.players
        known = game.bounds(design.settings, players)
        self.counters = {name: known.get(name, (0, math.inf)) for name in game.counter_docs}
        self.points = least, most = known.get("score", (-math.inf, math.inf))  # without the handicap
        handicap = by_seat(design.settings.handicap, players)
        self.seat_scores = [(least + extra, most + extra) for extra in handicap]
        score = (least + min(handicap), most + max(handicap))
        lead = (0, change_between(score, score)[1])
        self.measures: dict[str, Bounds] = {
            "score": score,
            "winning_score": (least + max(handicap), score[1]),
            "margin": lead,
            "comeback": lead,
            "length": self.counters.get(game.length_counter, (0, math.inf)),
            # A game that follows the lead does so once in each round or turn.
            "lead_changes": (
                0,
                known.get(game.length_counter, (0, math.inf))[1] if game.follows_lead else math.inf,
            ),
        }
