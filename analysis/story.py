"""One game, told turn by turn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..sim.match import Match
from ..sim.playthrough import Rerun
from ..sim.words import counted, listed, seat_name


def story(match: Match, number: int) -> Iterator[str]:
    """The lines of game `number`, from 1. They come as it is played, so a fault is seen where it happens."""
    game = Rerun(match, number - 1)
    notation, lines = match.game.notation(game.state, match.settings), []

    def hear(event: Any, *details: int) -> None:
        line = notation.hear(event, *details)
        lines.extend(["", line.removeprefix("# "), notation.draw(), ""] if line.startswith("# ") else [line])

    game.hear = hear
    game.begin()
    seats = range(match.players)
    yield f"{match.game.title}, game {number:,} of seed {match.seed}"
    yield from (f"{seat_name(seat)}: {game.label(seat)}" for seat in seats)
    while not game.state.over:
        yield from lines
        lines.clear()
        options = game.options()
        game.apply(options[game.choose(options)])
    yield from lines
    tally = game.state.tally
    yield from (
        f"{seat_name(seat)} ({game.label(seat)}): {counted(tally.score[seat], 'point')}" for seat in seats
    )
    winners = [seat_name(seat) for seat in seats if tally.won[seat]]
    yield f"{listed(winners)} {'share the win' if len(winners) > 1 else 'wins'}."
