"""Survive is played by clicking a piece, and then where it goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from ....sim.engine.settings import Settings
from ....sim.engine.witness import Witness
from ....sim.games.survive import state as s
from ....sim.games.survive.notation import back_name
from ....sim.words import counted
from ...play.controls import Controls, Offer, Spot
from . import pieces
from .picture import Island

_PROMPTS: Final = {
    s.PICK: "Pick an explorer to place, by its value.",
    s.PLACE: "Place it on a marked tile.",
    s.MOOR: "Moor a boat in a marked hex.",
    s.TILE: "Play a tile before you move?",
    s.TARGET: "Your {tile} tile: pick a piece, then where it goes.",
    s.MOVE: "{moves} left: pick a piece, then where it goes.",
    s.SINK: "Sink a marked tile.",
    s.RESCUE: "Who boards the new boat at {focus}?",
    s.CREATURE: "You rolled the {rolled}: pick one, then where it goes.",
    s.REPEL: "The {rolled} attacks at {focus}. Repel it?",
}


def _explorer(seen: s.State, option: s.Option) -> int | None:
    """The one that an option moves."""
    is_explorer = seen.decision in (s.MOVE, s.RESCUE) or seen.tile == s.DOLPHIN
    return option.piece if is_explorer and option.action not in (s.PASS, s.ROW) else None


class Pieces(Controls):
    picture: Island

    def __init__(self, settings: Settings, seen: s.State) -> None:
        self.picture = Island(settings)

    def prompt(self, seen: s.State) -> str:
        return _PROMPTS[seen.decision].format(
            tile=back_name(seen.tile),
            moves=counted(seen.moves_left, "move"),
            rolled=s.CREATURES[seen.rolled],
            focus=self.picture.board.names[seen.focus - 1],
        )

    def _offer(self, witness: Witness, seen: s.State, index: int, option: s.Option) -> Offer:
        words, explorer = witness.option(option), _explorer(seen, option)
        if seen.decision in (s.RESCUE, s.REPEL):
            return Offer(index, words)
        crew = [
            n for n, one in enumerate(seen.explorers) if (one.place, one.hex) == (s.ABOARD, option.origin)
        ]
        is_boat = option.action == s.ROW or seen.tile == s.WIND
        target = None if option.target in (s.NOWHERE, option.origin) else option.target
        return Offer(
            index, words, option.origin or None, target, crew * is_boat if explorer is None else [explorer]
        )

    def offers(self, witness: Witness, seen: s.State, options: Any) -> Iterator[Offer]:
        """Explorers who look alike may differ in value, so go by their order. Other twins are merged."""
        offers = [self._offer(witness, seen, index, option) for index, option in enumerate(options)]
        alike, distinct = Counter(offer.words for offer in offers), dict[str, Offer]()
        for offer, option in zip(offers, options, strict=True):
            if alike[offer.words] > 1 and (explorer := _explorer(seen, option)) is not None:
                order = explorer % seen.settings.own_explorers + 1
                offer = replace(offer, words=f"{offer.words} (no. {order} in the order placed)")
            distinct.setdefault(offer.words, offer)
        return iter(distinct.values())

    def spots(self, seen: s.State) -> dict[int, Spot]:
        return hex_spots(self.picture, pieces.crowds(seen, seen, []))


def hex_spots(island: Island, crowds: dict[int, pieces.Crowd]) -> dict[int, Spot]:
    spots = {}
    for at, name in enumerate(island.board.names, start=1):
        places = crowds[at].places(island.centres[at]) if at in crowds else []
        explorers = [
            (piece.number, centre, radius) for piece, centre, radius, _ in places if piece.number is not None
        ]
        spots[at] = Spot(name, island.centres[at], island.outline(at, "area"), explorers)
    return spots
