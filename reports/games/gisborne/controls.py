"""Gisborne is played by picking cards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ....sim.engine.witness import Witness
from ....sim.games.gisborne import state as s
from ....sim.games.gisborne.board import parse_tile
from ....sim.games.gisborne.notation import cards_in_words
from ....sim.games.gisborne.settings import GisborneSettings
from ....sim.words import counted
from ...play.controls import Card, Controls, Offer
from .picture import Course


def longest_course(settings: GisborneSettings) -> int:
    """In spaces, with the jetty and the beach. The true length would tell which tile was left out."""
    course = settings.course
    start, goal, *others = (
        len(parse_tile(text).spaces) for text in (course.start, course.goal, *course.tiles)
    )
    return 2 + start + goal + sum(sorted(others)[course.removed :])


class Hand(Controls):
    picture: Course

    def __init__(self, settings: GisborneSettings, seen: s.State) -> None:
        # A position's tiles may be longer than the game's.
        self.picture = Course(max(longest_course(settings), seen.space_count))

    def prompt(self, seen: s.State) -> str:
        if seen.decision == s.BOX:
            return f"You are due {counted(seen.due, 'card')}. Each one boxed is a point."
        if seen.decision == s.DISCARD:
            over = seen.seats[seen.seat].hand_size + 1 - seen.settings.river_limit
            return f"The river takes {counted(over, 'card')}. Pick {'one' if over == 1 else 'the first'}."
        return "Pick cards to play, or camp."

    def offers(self, witness: Witness, seen: s.State, options: Any) -> Iterator[Offer]:
        for index, option in enumerate(options):
            words = witness.option(option)
            if seen.decision == s.PLAY:
                what = f"play {words}: move {option.distance}," if option.cards else f"{words}:"
                words = f"{what} draw {option.refill}"
            cards = [kind for kind, count in enumerate(option.counts.tolist()) for _ in range(count)]
            yield Offer(index, words, cards=cards, marks="".join(self.picture.plan(seen, [option], "picked")))

    def hand(self, seen: s.State) -> list[Card]:
        return [
            Card(index, str(kind.value), cards_in_words(seen, [0] * index + [1]), s.COLOURS[kind.colour])
            for index, kind in enumerate(seen.settings.kinds)
            for _ in range(seen.hand[index])
        ]
