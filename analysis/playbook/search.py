"""A local search over ordered lists of tips."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.words import counted
from .edits import Edit, Editor, TipList, conduct, without
from .racing import Races

_USUAL_ROUNDS: Final = 30
_FEWEST_ROUNDS: Final = 4
_CANDIDATES: Final = 64
_GAMES_A_CANDIDATE: Final = 60  # a small search has fewer candidates, and not fewer games than this for each
_RUNNERS_UP: Final = 6  # edits that nearly won are tried again in the next round of their kind
_CAUTION: Final = 1.0  # the best of many gains about so many standard errors by luck
_FINAL_SHARE: Final = 0.12
_PRUNING_SHARE: Final = 0.4  # of a round that has to make room


class Search:
    def __init__(self, game: Game, library: Sequence[Policy], races: Races, most: int, seed: int) -> None:
        self._game, self._races, self._most = game, races, most
        self._editor = Editor(game, library, seed)
        self._promising: dict[bool, list[Edit]] = {True: [], False: []}

    def _distinct(self, lists: Iterable[TipList]) -> list[TipList]:
        return list({conduct(self._game, tips): tips for tips in lists}.values())

    def _best_edit(self, name: str, tips: TipList, growing: bool, games: int) -> TipList:
        editor = self._editor
        mixed = chain.from_iterable(zip_longest(editor.adjustments(tips), editor.swaps(tips)))
        proposed = chain(
            self._promising[growing], editor.insertions(tips) if growing else filter(None, mixed)
        )
        edits = {conduct(self._game, tips): Edit()}
        for edit in proposed:
            if len(edit.of(tips)) <= self._most + growing:
                edits.setdefault(conduct(self._game, edit.of(tips)), edit)
        tried = list(islice(edits.values(), min(max(games // _GAMES_A_CANDIDATE, 2), _CANDIDATES)))
        order = self._races.rank(name, [edit.of(tips) for edit in tried], games, _CAUTION)
        self._promising[growing] = [tried[index] for index in order[1:] if index][:_RUNNERS_UP]
        return tried[order[0]].of(tips)

    def _pruned(self, name: str, tips: TipList, games: int) -> TipList:
        while len(tips) > self._most:
            shorter = [without(tips, index) for index in range(len(tips))]
            tips = shorter[self._races.rank(f"{name}-{len(tips)}", shorter, games)[0]]
        return tips

    def run(self, start: TipList, games: int, usual: int, tell: Callable[[str], None]) -> TipList:
        """More games than the `usual` go half into more rounds, and half into larger ones."""
        rounds = max(round(_USUAL_ROUNDS * math.sqrt(games / usual)), _FEWEST_ROUNDS)
        tips = self._pruned("start", start, games // rounds // max(len(start) - self._most, 1))
        met, growing = [tips], True
        for number in range(1, rounds + 1):
            tell(f"round {number} of {rounds}, {counted(len(tips), 'tip')}")
            # Later rounds are larger, since they must tell smaller gains apart.
            left = max(round((1 - _FINAL_SHARE) * games) - self._races.played, 0)
            share = left * (rounds + 2 * number) // sum(rounds + 2 * n for n in range(number, rounds + 1))
            pruning = round(_PRUNING_SHARE * share) * (growing and len(tips) == self._most)
            edited = self._best_edit(f"round-{number}", tips, growing, share - pruning)
            grew = len(tips) < len(edited) < self._most
            tips = self._pruned(f"round-{number}", edited, pruning)
            growing = grew or not growing
            met.append(tips)
        finalists = self._distinct([met[0], *met[len(met) // 2 :]])
        return finalists[self._races.rank("final", finalists, round(_FINAL_SHARE * games))[0]]
