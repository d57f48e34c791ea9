"""What an option of Gisborne does, as far as its player can tell before the others have moved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy

from ...engine.guide import Reason
from ...words import counted
from . import state as s
from .helpers import UNLAID, chip_at, crosses_river, landing, next_chip, terrain_at
from .notation import cards_in_words
from .rules import chip_for_wolf
from .state import Option, View


def reasons(before: View, taken: Sequence[Option], after: View) -> Iterator[Reason]:
    you = before.seats[before.seat]
    if before.decision == s.PLAY:
        yield from _of_play(before, taken[0])
    elif before.decision == s.BOX:
        boxed, drawn = taken[0].cards, before.due - taken[0].cards
        if boxed:
            yield 2, f"banks {counted(boxed, 'point')}"
        if drawn:
            yield 1, f"draws {counted(drawn, 'card')} for a hand of {you.hand_size + drawn}"
    else:
        kept = (before.hand - sum(option.counts for option in taken)).tolist()
        spaces = sum(kind.value * count for kind, count in zip(before.settings.kinds, kept, strict=False))
        yield 1, f"keeps {cards_in_words(before, kept)} for {spaces} spaces" if spaces else "keeps no card"


def _of_play(view: View, play: Option) -> Iterator[Reason]:
    you, end = view.seats[view.seat], landing(view, play)
    hand = you.hand_size - play.cards
    if end != you.space:
        yield from _of_arrival(view, play, end)
        if crosses_river(view, end) and (over := hand + 1 - view.settings.river_limit) > 0:
            hand -= over
            yield 2 + over, f"gives up {counted(over, 'card')} at the river"
        elif crosses_river(view, end):
            yield 2, "crosses the river with no card lost"
    if terrain_at(view, end) != s.BEACH:
        yield 1, f"draws {play.refill or 'none'} for a hand of {hand + play.refill}"


def _of_arrival(view: View, play: Option, end: int) -> Iterator[Reason]:
    start, terrain = view.seats[view.seat].space, terrain_at(view, end)
    rivals = [player.space for seat, player in enumerate(view.seats) if seat != view.seat]
    if terrain == s.BEACH:
        yield 12, "ends the game on the beach"
    elif chip := chip_at(view, end):
        yield 8 + chip, f"lands on the {chip} chip"
    elif terrain == UNLAID:
        yield 1.5, "ends on a tile not yet laid"
    you = copy(view.seats[view.seat])  # with the chips that it takes before any wolf
    for at in range(min(end, view.space_count)):
        if (chip := view.spaces[at].chip) and start <= at < min(rivals):
            you.chips[you.chip_count] = chip
            you.chip_count += 1
            yield 7 + chip, f"is last past the {chip} chip and so takes it"
        elif chip and at > start:
            yield 2 + chip / 2, f"passes the {chip} chip"
    ahead = next_chip(view, end)
    if terrain != s.BEACH and ahead > 0 and terrain_at(view, ahead) != s.BEACH:
        yield 1.2, f"stops {ahead - end} short of the {chip_at(view, ahead)} chip"
    if end > start + play.distance:
        yield 4, f"takes the shortcut for {counted(end - start - play.distance, 'space')} more"
    if terrain == s.WOLF and you.chip_count:
        loss = you.chips[chip_for_wolf(view, you)]
        yield 8 + loss, f"loses your {loss} chip to the wolf"
    elif terrain in (s.VILLAGE, s.SWAMP):
        yield 3, "ends in a village" if terrain == s.VILLAGE else "ends in a swamp"
    if start <= max(rivals) < end and terrain != s.BEACH:
        yield 1.4, f"ends {end - max(rivals)} ahead of where the leader is now"
