"""A person's games, one after another. Each change is saved before it is made."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...sim.engine.settings import Settings
from ...sim.errors import InputError, PlayError
from ...sim.play.match import Match
from ..inputs.document import Document
from ..inputs.positions import state_in
from ..replay.records import Record
from ..replay.story import Decision
from ..result import basis_of
from ..review.play import review
from ..review.result import Review, graded
from ..runs.matches import read_seed
from .bout import Bout
from .seating import Seating
from .shelf import Shelf, Summary

log = logging.getLogger("meeplecarlo.play")


class Practice:
    """It goes on with the game that the same command last saved, unless that is over and reviewed."""

    bout: Bout
    number: int  # on the shelf

    def __init__(self, seating: Seating, shelf: Shelf, workers: int | str | None = None) -> None:
        self.seating, self.shelf, self.workers = seating, shelf, workers
        self._command = seating.command
        self._reminded: bool | None = None  # until the person says
        last = next(reversed(self.own_games()), None)
        try:
            if last is not None and not shelf.summary(last):
                self.open(last)
                return
        except PlayError:
            raise
        except InputError as error:
            log.warning("%s It is left as it is, and a new game begins.", error)
        self._begin(seating.settings, seating.players, seating.seat)

    def own_games(self) -> list[int]:
        """Those whose bots are at hand, since this command began them."""
        return [number for number, record in self.shelf.records.items() if record.command == self._command]

    def _take_up(self, number: int, record: Record) -> None:
        assert record.you is not None
        lineup = self.seating.lineup(record.you, record.match.players)
        policies = [None if seat == record.you else policy for seat, policy in enumerate(lineup)]
        # Whoever has typed their values into a position knows them.
        reminded = bool(record.position) if self._reminded is None else self._reminded
        bout = Bout(replace(record, match=replace(record.match, lineup=lineup), policies=policies), reminded)
        self.shelf.save(number, bout.as_record())
        self.number, self.bout = number, bout

    def open(self, number: int) -> None:
        if number not in self.own_games():
            raise InputError(f"game {number} was not begun with these options, so it cannot go on here.")
        self._take_up(number, self.shelf.records[number])

    def deal(self, you: int) -> None:
        self._begin(self.seating.settings, self.seating.players, you, in_place=self._is_untouched)

    def play_on(self, position: Mapping[str, Any], settings: Settings) -> None:
        """From the keys of a position that is possible."""
        self._begin(settings, len(position["seat"]), position["you"] - 1, position, self._is_untouched)

    @property
    def _is_untouched(self) -> bool:
        """Such a game is only a deal, and not worth keeping."""
        bout, record = self.bout, self.record
        return not (bout.made or bout.winners or bout.fault or record.taken_back or record.position)

    def _begin(
        self,
        settings: Settings,
        players: int,
        you: int,
        position: Mapping[str, Any] | None = None,
        in_place: bool = False,
    ) -> None:
        """Unless one is given, each game has a seed of its own: a finished game's is no secret."""
        seating, number = self.seating, self.number if in_place else self.shelf.next_number()
        earlier = [self.shelf.records[each].number for each in self.own_games() if seating.seed is not None]
        deal = self.record.number if in_place else 1 + max(earlier, default=0)
        match = Match(seating.game, settings, seating.lineup(you, players), read_seed(seating.seed), True)
        blank = Record(match, deal, deal, [], None, [], Document(str(self.shelf.path(number)), {}))
        start = position and state_in(seating.game, Document("", dict(position)), settings)
        self._take_up(number, replace(blank, you=you, command=self._command, position=position, start=start))

    @property
    def record(self) -> Record:
        return self.bout.as_record()

    def asked(self, option: int = 0) -> Decision:
        """The decision that waits, if it has this option."""
        if (decision := self.bout.asked) is None:
            raise InputError("the game is over." if self.bout.winners else "the game cannot go on.")
        if not 0 <= option < len(decision.options):
            raise InputError(f"that is not a legal move: the options are 0 to {len(decision.options) - 1}.")
        return decision

    def move(self, option: int) -> None:
        self.asked(option)
        self.shelf.save(self.number, replace(self.record, choices=[*self.record.choices, option]))
        self.bout.choose(option)
        self.shelf.save(self.number, self.record)

    def take_back(self) -> None:
        if self.bout.winners:
            raise InputError("the game is over, and all that was hidden has been shown. Begin another.")
        if not self.bout.made:
            raise InputError("you have made no move to take back.")
        record, last = self.record, self.bout.made[-1].number
        self._take_up(
            self.number,
            replace(record, choices=record.choices[: last - 1], taken_back=(*record.taken_back, last)),
        )

    def remind(self, is_wanted: bool) -> None:
        self.bout, self._reminded = Bout(self.record, is_wanted), is_wanted

    def check_finished(self, number: int) -> None:
        if number not in self.shelf.records or not self.shelf.records[number].scores:
            raise InputError(f"there is no finished game {number} to review.")

    def review(self, number: int) -> Review:
        """Of a finished game, as the command would make it. It may run beside the other methods."""
        game, file = self.seating.game, self.shelf.path(number)
        return review(file, None, None, None, None, None, None, bool(game.source), self.workers, known=game)

    def keep(self, number: int, found: Review) -> None:
        basis = basis_of(found)
        self.shelf.keep_summary(number, Summary(basis.figure("lost"), graded(basis.choices)))
