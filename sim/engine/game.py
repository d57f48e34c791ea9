"""What a game supplies to the engine."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from ..errors import InputError
from ..kernels.chance import Rng
from ..kernels.kernel import assign, inline
from ..kernels.structs import Numbers, Records, Struct, fields_of
from ..names import quoted
from ..reading import PathLike, from_here
from .belief import Believing
from .features import Features
from .journal import Recorder
from .levers import Lever
from .notation import Notation
from .policy import Param, Policy
from .registry import ALIASES, GAME_NAMES, game_named, made_games
from .settings import Settings, by_seat
from .state import BaseView, Outcome

_COLUMNS: Final = frozenset(("game", "deal", "seat", "policy", "win"))  # of the table that counters join


@inline
def _no_secrets(state: Any) -> None:
    pass


@inline
def _no_tie_break(state: Any, seat: int) -> int:
    return 0


@inline
def _no_traits(state: Any, seat: int, traits: Numbers) -> None:
    pass


@inline
def _no_gifts(state: Any, seat: int, gift: int, value: int) -> None:
    pass


@dataclass(frozen=True)
class Source:
    """The file that holds a game's rules."""

    path: Path
    declared: Mapping[str, Any]  # all but its code, as JSON: enough to open its runs
    signature: str  # of its code


@dataclass(frozen=True, eq=False)
class Game:
    """A state machine over one struct. Batches, search and replay all call these same functions."""

    name: str
    title: str
    settings_type: type[Settings]
    presets: Mapping[str, Mapping[str, Any]]
    decisions: tuple[str, ...]  # indexed by `view.decision`

    view: type[BaseView]
    state: type[BaseView]  # a subclass of the view
    option: type[Struct]
    counters: type[Outcome]  # the state's `tally`, or a base of it

    # Plain Python, once for many games.
    prepare: Callable[[Any, Any, int], None]  # (state, settings, players): write the settings' tables
    most_options: Callable[[Any, int], int]  # (settings, players): the room that `list_options` needs

    # Kernels.
    set_up: Callable[[Any, int], None]  # (state, key): start a game whose chance is drawn from the key
    list_options: Callable[[Any, Records[Any]], int]  # (state, options): after `show`; returns the count
    apply: Callable[[Any, Any], None]  # (state, option): play on to the next choice, or set `over`
    sample: Callable[[Any, Any, Rng], None]  # (view, state, rng): fill a state to agree with the view
    score: Callable[[Any, int], int]  # (state, seat): its points so far, without the handicap

    policies: Mapping[str, Policy]  # with "random" among them
    default_policy: str

    # (state): write what only the seat to act knows into the view
    show: Callable[[Any], None] = _no_secrets
    tie_break: Callable[[Any, int], int] = _no_tie_break  # (state, seat): of equal scores the greatest wins
    most_moves: int = 100_000  # then the game is stopped, scored and counted as truncated
    usual_games: int = 200_000  # experiments take their default sizes from it, so it never changes
    # (settings, players): the least and most of any counters, and of "score" without the handicap
    bounds: Callable[[Any, int], Mapping[str, tuple[float, float]]] = lambda settings, players: {}
    # Counters that the rules also add to a seat's entry in the state's `tally_by_seat`, a list of `counters`.
    seat_counters: tuple[str, ...] = ()
    notation: type[Notation] = Notation
    # By default the scores are recorded. The rules of a game with its own also call `note_standings`.
    recorder: Recorder | None = None
    believing: Believing | None = None  # by default hidden things are drawn evenly, by `sample`
    features: Features | None = None  # for `train`; by default the view's numbers, and what an option changes
    # Then a network draws its choices by their odds, since a fixed one is outguessed.
    is_simultaneous: bool = False

    extras: tuple[Any, ...] = ()  # of any kind that `extra` is asked for
    levers: tuple[Lever, ...] = ()  # tried for any goal, at any table
    takes_handicap: bool = True  # whether a search for a fix may try one
    source: Source | None = None
    # A function and its arguments, by which another process gets the game without being sent its kernels.
    recipe: tuple[Callable[..., Game], tuple[Any, ...]] | None = None
    # (state): make good the addresses in a state that was kept as bytes, perhaps by another process
    relink: Callable[[Any], None] = lambda state: None

    # Parameters that every policy of this game takes, but that act on its seat and not on its choices.
    traits: Mapping[str, Param] = field(default_factory=dict)
    equip: Callable[[Any, int, Numbers], None] = _no_traits  # (state, seat, traits): after `set_up`

    # Kernels for restricted play. By default a ban is of one kind of move.
    allows: Callable[[Any, Any, int, int], bool] | None = None  # (view, option, ban, its number)
    give: Callable[[Any, int, int, int], None] = _no_gifts  # (state, seat, gift, its number): after `equip`

    def __post_init__(self) -> None:
        """So that stored runs, positions and policies can name it."""
        if clashes := [*{self.name} & ALIASES.keys(), *self.counter_docs.keys() & _COLUMNS]:
            raise InputError(f"{self.title} needs another name for {quoted(clashes[0])}, which is taken.")
        if self.policies:  # one that only stands for a stored run's game has none
            made_games[self.name] = self

    @property
    def written(self) -> str:
        """How a command line names it."""
        return self.name if self.source is None else str(from_here(self.source.path))

    @property
    def tally(self) -> type[Outcome]:
        layout: type[Outcome] = vars(fields_of(self.state)["tally"])["layout"]
        return layout

    @property
    def follows_lead(self) -> bool:
        """Whether each tally has `lead_changes` and `comeback`. Else only recorded games have them."""
        return self.recorder is not None

    @property
    def counter_docs(self) -> dict[str, str]:
        """Each counter's name and what it counts."""
        return {name: field.doc for name, field in fields_of(self.counters).items() if field.doc}

    @property
    def length_counter(self) -> str:
        """The counter that says how long a game was: always the first."""
        return next(iter(self.counter_docs), "decisions")

    def new_state(self, settings: Settings, players: int) -> Any:
        """A state with the settings written into it, ready for `set_up` or `sample`."""
        state = self.state()
        assign(state, _prepared(self, settings.model_dump_json(), players))
        return state

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.recipe or super().__reduce_ex__(protocol)


@lru_cache(maxsize=32)
def _prepared(game: Game, settings_json: str, players: int) -> Any:
    """Writing the tables takes milliseconds in Python, and an experiment may want thousands of states."""
    settings = game.settings_type.model_validate_json(settings_json)
    settings.check_players(players)
    state: Any = game.state()
    state.players = players
    state.lead.handicap[:players] = by_seat(settings.handicap, players)
    game.prepare(state, settings, players)
    return state


def find_game(game: PathLike | Game) -> Game:
    """By its name, or the path of its file."""
    found: Game = game_named(os.fspath(game)) if isinstance(game, str | os.PathLike) else game
    return found


def all_games() -> list[Game]:
    """Those that are shipped."""
    return [find_game(name) for name in GAME_NAMES]
