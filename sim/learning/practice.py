"""Practice games, in which a network draws its choices, and learns from each game as it ends."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Any, Final, NamedTuple, NoReturn

from ..engine.game import Game
from ..engine.loop import Batch, Bot, Control
from ..engine.policy import Policy, Strategy
from ..engine.settings import Settings
from ..errors import PolicyError
from ..kernels.kernel import address_of, kernel, scratch, struct_at
from ..kernels.structs import Int, Records, Struct, as_array, new_records
from ..names import quoted
from ..native.cache import entry_point
from ..native.calls import Argument, Entry, call
from ..play.match import Match, Room, engine_entry
from .generic_features import features_of
from .gradient import Study, student_for
from .network import Matrix, Widths, layouts_for
from .thinking import Desk, chooser_for, new_desk

_DECISIONS: Final = 4_096  # kept from one game; later ones are played, but teach nothing
_GAMES_TO_FIND_A_FAULT: Final = 100


class _Round(Struct):
    engine = Int()  # the address of the game's loop
    games = Int()


@cache
def _entry(game: Game, widths: Widths) -> Entry:
    study_game = student_for(layouts_for(features_of(game), widths))

    @kernel
    def practise(
        state: Any,
        batch: Batch,
        options: Records[Any],
        result: Records[Any],
        desk: Desk,
        study: Study,
        plan: _Round,
    ) -> int:
        """Returns how many games were finished before any fault."""
        for index in range(plan.games):
            desk.decision_count = desk.candidate_count = 0
            if call(plan.engine, (state, batch, options, result, scratch(Control))) != 1:
                return index
            study_game(desk, study, result[0], state.players)
            batch.first_game += 1
        return plan.games

    rows = Argument(game.option, many=True), Argument(game.tally, many=True)
    arguments = (Argument(game.state), Argument(Batch), *rows, *map(Argument, (Desk, Study, _Round)))
    return entry_point(practise, arguments, f"the training of {game.title}")


class Table(NamedTuple):
    learners: int
    rivals: tuple[Policy, ...] = ()
    teacher: Policy | None = None  # who makes the learners' choices

    @property
    def players(self) -> int:
        return self.learners + len(self.rivals)


class Practice:
    """For one thread."""

    def __init__(self, game: Game, settings: Settings, widths: Widths, seed: int) -> None:
        self._game, self._settings, self._widths, self._seed = game, settings, widths, seed
        self._rooms: dict[Table, tuple[Match, Room, int]] = {}
        self._desks: dict[int, Desk] = {}

    def _desk(self, players: int) -> Desk:
        if players not in self._desks:
            self._desks[players] = new_desk(self._game, self._widths, self._settings, players, _DECISIONS)
        return self._desks[players]

    def _room(self, table: Table, desk: Desk) -> tuple[Match, Room, int]:
        if table not in self._rooms:
            game, choose = self._game, chooser_for(self._game, self._widths)
            strategy = Strategy(
                game.name, "learner", "", choose, False, built_in=True, workspace=lambda *_: desk
            )
            rivals = [replace(rival, given_label="rival") for rival in table.rivals]
            match = Match(game, self._settings, (*[Policy(strategy)] * table.learners, *rivals), self._seed)
            room = match.new_room()
            if teacher := room.bots.address(table.teacher) if table.teacher else 0:
                room.bots.give_memory(struct_at(room.batch.bots[0], Bot), struct_at(teacher, Bot).memory_size)
            self._rooms[table] = match, room, teacher
        return self._rooms[table]

    def play(self, weights: Any, study: Study, table: Table, first_game: int, games: int) -> None:
        """Add what the games teach to the study."""
        desk, plan = self._desk(table.players), _Round()
        match, room, desk.teacher = self._room(table, desk)
        desk.weights, plan.engine, plan.games = address_of(weights), engine_entry(self._game).address, games
        # So that no two rounds share a deal, whatever their rotations.
        room.batch.first_game = first_game * match.rotations
        arguments = (
            room.state,
            room.batch,
            room.options,
            new_records(self._game.tally, 1),
            desk,
            study,
            plan,
        )
        if call(_entry(self._game, self._widths).address, arguments) < games:
            _blame(match, table, room.batch.first_game)

    def last_inputs(self, players: int) -> dict[str, Matrix]:
        """What the matrices `first` and `option` were given in the latest game, a row at a time."""
        desk = self._desk(players)
        thoughts, candidates = (as_array(vars(desk)["rows"][name]) for name in ("thoughts", "candidates"))
        return {
            "first": thoughts["situation"][: desk.decision_count].copy(),
            "option": candidates["features"][: desk.candidate_count].copy(),
        }


def _blame(match: Match, table: Table, number: int) -> NoReturn:
    """A network never makes an illegal choice. Playing again raises what a rival or the teacher did wrong."""
    culprit = table.teacher or table.rivals[0]
    if table.teacher:
        match = replace(match, lineup=(table.teacher,) * match.players)
    match.play(number, _GAMES_TO_FIND_A_FAULT)
    raise PolicyError(f"the policy {quoted(culprit.name)} failed in a practice game. Try check-policy on it.")
