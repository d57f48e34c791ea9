"""The house rules that `balance` may try in Gisborne."""

from __future__ import annotations

from collections.abc import Iterator

from ....sim.engine.levers import Lever
from ....sim.games.gisborne.settings import GisborneSettings
from ....sim.words import counted
from ...balance.levers import player_names


def _cards(count: int) -> str:
    return counted(count, "card") if count else "no card"


def for_seats(settings: GisborneSettings, players: int) -> Iterator[Lever]:
    """The seats differ only in their order on the jetty."""
    yield Lever({"jetty_order": "random"}, "Draw lots for the order of the pawns on the jetty.", 0.5)
    yield Lever(
        {"jetty_order": "shortest"},
        "Of the pawns on the jetty, the one with the shortest play counts as ahead; "
        "draw lots between equal ones.",
        1,
    )
    yield Lever({"extra_cards": []}, "Everyone starts with the same number of cards.", 0.5)
    for seats in range(1, players):
        text = f"Deal one more card at the start to {player_names(range(seats))}."
        yield Lever({"extra_cards": [1] * seats}, text, 1.5)


def for_the_rest(settings: GisborneSettings, players: int) -> Iterator[Lever]:
    for step in (-1, 1):
        for name, colour in settings.cards:
            text = f"After playing {name}, draw {_cards(colour.refill + step)}."
            yield Lever({f"cards.{name}.refill": colour.refill + step}, text, 2)
        camp, hand, most = (
            each + step for each in (settings.camp_refill, settings.start_hand, settings.max_play)
        )
        yield Lever({"camp_refill": camp}, f"After camping, draw {_cards(camp)}.", 1.5)
        yield Lever({"start_hand": hand}, f"Deal {_cards(hand)} to each player at the start.", 0.5)
        yield Lever({"max_play": most}, f"Play at most {_cards(most)} at once.", 1.5)
        river = settings.river_limit + step
        yield Lever({"river_limit": river}, f"Carry at most {_cards(river)} over a river, camp included.", 1)
    for step in (-1, 1, 2, 3, 4):
        removed = settings.course.removed + step
        text = f"Before the game, put {counted(removed, 'tile')} aside unseen."
        text = text if removed else "Play with all the tiles of the course."
        yield Lever({"course.removed": removed}, text, 0.5 + abs(step) / 4)
