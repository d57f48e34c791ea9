"""Plays a game by given choices under a referee, and shrinks one that fails."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from ...sim.engine.loop import deal_key
from ...sim.errors import GameError
from ...sim.kernels.chance import Rng, random_below, subkey
from ...sim.onefile.contract import Referee
from ...sim.onefile.slips import unexplained

_OTHER_DEALS: Final = 300
_MOVES_TO_SHRINK: Final = 40_000
_ENDLESS_MOVES: Final = 2_000  # what a call that never returns counts for


@dataclass(frozen=True)
class Trial:
    number: int  # of the deal, from 0
    choices: Sequence[int]  # among two or more options, as in a record
    moves: int
    error: GameError | None


def play(
    referee: Referee, seed: int, number: int, choose: Callable[[int, int], int | None], most: int
) -> Trial:
    """`choose` is given the count of choices so far, and of options. With None it ends the trial."""
    choices: list[int] = []
    moves = 0
    try:
        referee.deal(deal_key(seed, number))
        while not referee.state.over and moves < most:
            choice: int | None = 0
            if (count := referee.options()) > 1 and (choice := choose(len(choices), count)) is not None:
                choices.append(choice)
            if choice is None:
                break
            moves += 1
            referee.apply(choice)
    except GameError as error:
        return Trial(number, choices, moves, error)
    return Trial(number, choices, moves, None)


def at_random(referee: Referee, seed: int, number: int, most: int) -> Trial:
    rng = Rng()
    rng.state = subkey(seed, -1 - number)
    return play(referee, seed, number, lambda made, count: random_below(rng, count), most)


def by_choices(referee: Referee, seed: int, number: int, choices: Sequence[int], most: int) -> Trial:
    return play(
        referee,
        seed,
        number,
        lambda made, count: choices[made] % count if made < len(choices) else None,
        most,
    )


def shrunk(referee: Referee, seed: int, failed: Trial) -> Trial:
    """A game with a fault in fewer moves: from other deals, and then by leaving choices out."""
    best, budget = failed, _MOVES_TO_SHRINK

    def is_better(trial: Trial) -> bool:
        nonlocal best, budget
        budget -= (
            1 + trial.moves + _ENDLESS_MOVES * bool(trial.error and failed.error and failed.error.is_slow)
        )
        if not trial.error or trial.moves >= best.moves:
            return False
        best = trial
        return True

    with unexplained():
        for number in range(_OTHER_DEALS):
            if budget > _MOVES_TO_SHRINK // 2 and best.moves:
                is_better(at_random(referee, seed, number, best.moves))
                # One habit throughout often gets there soonest.
                is_better(by_choices(referee, seed, number, [-(number % 2)] * best.moves, best.moves))
        size = len(best.choices) // 2
        while size and budget > 0:
            first = 0
            while first < len(best.choices) and budget > 0:
                fewer = [*best.choices[:first], *best.choices[first + size :]]
                first += size * (not is_better(by_choices(referee, seed, best.number, fewer, best.moves)))
            size //= 2
    return failed if best is failed else by_choices(referee, seed, best.number, best.choices, best.moves + 1)
