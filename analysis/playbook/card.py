"""A list of tips as a reader gets it: under headings, each with its worth, and with its words explained."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.policies.tips import Tips, headings_of, sentence
from .. import phrases
from ..result import as_json
from ..statistics.estimate import Estimate
from .edits import TipList

HOW_TO_READ: Final = (
    "At each decision, go down its tips in order. Each keeps the choices that follow it best, and is skipped "
    "if none does. Of those left at the end, take any."
)


def terms_in(game: Game, tips: Sequence[Policy]) -> list[str]:
    """What the words of the library's tips mean. A user's tip may mean them otherwise."""
    words = " ".join(sentence(tip) for tip in tips if tip.strategy.built_in)
    terms = extra(game, Tips).terms
    return [meaning for pattern, meaning in terms.items() if re.search(pattern, words, re.IGNORECASE)]


@dataclass(frozen=True)
class Card:
    game: Game
    tips: TipList
    worths: Sequence[Estimate]

    @property
    def groups(self) -> dict[str, list[int]]:
        """Under each heading, the indices of the tips that apply there."""
        groups = {
            heading: [index for index, tip in enumerate(self.tips) if heading in headings_of(self.game, tip)]
            for heading in extra(self.game, Tips).headings(self.game)
        }
        return {heading: indices for heading, indices in groups.items() if indices}

    def worth(self, index: int) -> str:
        return f"Worth {phrases.wins(self.worths[index])}"

    @property
    def terms(self) -> list[str]:
        return terms_in(self.game, self.tips)

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "number": index + 1,
                "when": "; ".join(headings_of(self.game, tip)),
                "text": sentence(tip),
                "tip": tip.name,
                "worth": worth,
            }
            for index, (tip, worth) in enumerate(zip(self.tips, self.worths, strict=True))
        ]

    def as_json(self) -> list[dict[str, Any]]:
        return [row | {"numbers": tip.params} for row, tip in zip(as_json(self.rows), self.tips, strict=True)]
