"""The house rules that `balance` may try in Survive."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from ....sim.engine.levers import Lever
from ....sim.games.survive.settings import SurviveSettings
from ....sim.words import counted, listed
from ...balance.levers import handicap, player_names, seats_by_value


def _first_turn(more: Sequence[int], usual: int) -> Lever:
    changed = [seat for seat, extra in enumerate(more) if extra]
    moves = [usual + extra for extra in more[: changed[-1] + 1]]
    said = [
        f"{player_names(seats)} {'has' if len(seats) == 1 else 'have'} {counted(usual + extra, 'move')}"
        for extra, seats in seats_by_value(more).items()
    ]
    text = f"In the first round {listed(said)}, in place of {usual}."
    steps = ((seat, step) for seat in changed for step in range(min(more[seat], 0), max(more[seat], 0)))
    parts = tuple(f"move {usual + step + 1} of seat {seat + 1}" for seat, step in steps)
    return Lever({"first_turn_moves": moves}, text, 0.75 + len(said) / 4, parts)


def _staircases(players: int) -> Iterator[tuple[int, ...]]:
    """The early seats lose a move and the late ones gain one. The first and the last may differ by two."""
    for more in combinations_with_replacement(range(-2, 3), players):
        centred = more[players // 2 - 1] <= 0 <= more[(players + 1) // 2]
        if centred and any(more) and all(abs(extra) < 2 for extra in more[1:-1]):
            yield more


def for_seats(settings: SurviveSettings, players: int) -> Iterator[Lever]:
    """The early seats get more turns, and are first to the boats."""
    yield Lever(
        {"finish_round": True},
        "When the volcano erupts, finish the round: "
        "each player who is a turn short takes a last turn to move.",
        1,
    )
    for way, end in (("later", "last"), ("earlier", "first")):
        text = f"Of players who tie for the most points, the one who is {end} in the order of play wins."
        yield Lever({"ties": f"{way}_seat"}, text, 0.5)
    if settings.ties != "shared":
        yield Lever({"ties": "shared"}, "Players who tie for the most points share the win.", 0.5)
    yield Lever({"setup_start": "last"}, "The last player begins the set-up, which runs anticlockwise.", 0.5)
    yield Lever({"turn_order": "snake"}, "Play every second round in reverse order.", 3)
    yield Lever({"first_turn_moves": []}, "Everyone has the usual moves in the first round.", 0.5)
    for more in _staircases(players):
        if settings.moves + more[0] >= 0:
            yield _first_turn(more, settings.moves)
    # A point is worth so much here that an optimiser would have nothing to choose.
    for seats in range(1, min(players, 4)):
        yield handicap([-1] * seats)


def for_the_rest(settings: SurviveSettings, players: int) -> Iterator[Lever]:
    for step in (-1, 1):
        moves, seats, shark = settings.moves + step, settings.boat_seats + step, settings.range.shark + step
        yield Lever({"moves": moves}, f"A turn has {counted(moves, 'move')}.", 3)
        yield Lever({"boat_seats": seats}, f"A boat holds {counted(seats, 'explorer')}.", 2)
        yield Lever({"range.shark": shark}, f"A shark that the die shows moves up to {shark} at a time.", 1.5)
    for key, what, cost in (
        ("land_to_boat", "step from a tile into a boat", 2),
        ("boat_to_boat", "step from one boat into the next", 1),
        ("climb_back", "climb from an inland sea onto a tile", 0.5),
    ):
        yield Lever({key: True}, f"An explorer may {what}.", cost)
        yield Lever({key: False}, f"An explorer may not {what}.", cost)
    yield Lever({"landing_is_swim": False}, "A swimmer may swim and then land in the same turn.", 1)
    yield Lever({"tiles_per_turn": 2}, "You may play up to two tiles at the start of your turn.", 1.5)
    yield Lever({"open_values": True}, "Explorers stand with their values showing.", 3)
    yield Lever({"ties": "most_saved"}, "A tie goes to the player who saved more explorers.", 0.5)
