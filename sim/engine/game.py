"""What a game supplies to the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final, Protocol

from ..kernels.chance import Rng
from ..kernels.kernel import assign, inline
from ..kernels.structs import Array, Bool, Int, Int8, Int16, Int32, Numbers, Records, Struct, fields_of
from .journal import Recorder
from .registry import GAME_NAMES, find_game
from .settings import Settings

if TYPE_CHECKING:
    from .policy import Param, Policy

MAX_SEATS: Final = 6
MAX_DECISIONS: Final = 16  # kinds of decision in one game


class BaseView(Struct):
    """How every view, and so every state, begins."""

    players = Int("How many play.")
    seat = Int("The seat that decides, from 0.")
    decision = Int("The kind of decision.")
    over = Bool()


class Outcome(Struct):
    """How a game ended. Each game appends its counters, and its state holds the whole as `tally`."""

    decisions = Int32()
    truncated = Bool()
    entrant = Array(Int8, MAX_SEATS)  # which of the line-up's policies held each seat
    won = Array(Int8, MAX_SEATS)
    score = Array(Int32, MAX_SEATS)
    lead_changes = Int16()
    comeback = Int16()  # the most points by which a winner was ever behind


class Notation(Protocol):
    """A game in its own words, for one state as it changes."""

    def hear(self, event: Any, first: int, second: int, third: int) -> str:
        """The sentence for an event of `kernel.tell`. One that starts with "# " is a heading."""

    def option(self, option: Any) -> str:
        """An option of the seat to act."""

    def draw(self) -> str:
        """The course or board as text."""


@inline
def _no_traits(state: Any, seat: int, traits: Numbers) -> None:
    pass


@inline
def _no_gifts(state: Any, seat: int, gift: int, value: int) -> None:
    pass


@inline
def _no_bans(view: Any, option: Any, ban: int, value: int) -> bool:
    return True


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
    prepare: Callable[
        [Any, Any, int], None
    ]  # (state, settings, players): write the settings and their tables
    most_options: Callable[[Any, int], int]  # (settings, players): the room that `list_options` needs
    notation: Callable[[Any, Any], Notation]  # (state, settings)

    # Kernels.
    set_up: Callable[[Any, int], None]  # (state, key): start a game whose chance is drawn from the key
    show: Callable[[Any], None]  # (state): write what only the seat to act knows into the view
    list_options: Callable[[Any, Records[Any]], int]  # (state, options): after `show`; returns the count
    apply: Callable[[Any, Any], None]  # (state, option): play on to the next choice, or the end
    sample: Callable[
        [Any, Any, Rng], None
    ]  # (view, state, rng): fill a state of the same settings to agree with it

    policies: Mapping[str, Policy]
    default_policy: str
    games_in_a_minute: int = 200_000  # roughly, of that policy on two cores: it sizes experiments by default

    # Parameters that every policy of this game takes, but that act on its seat and not on its choices.
    traits: Mapping[str, Param] = field(default_factory=dict)
    equip: Callable[[Any, int, Numbers], None] = _no_traits  # (state, seat, traits): after `set_up`

    # Kernels for `restricted.py`.
    allows: Callable[[Any, Any, int, int], bool] = _no_bans  # (view, option, ban, its number)
    give: Callable[[Any, int, int, int], None] = _no_gifts  # (state, seat, gift, its number): after `equip`

    recorder: Recorder | None = None

    @property
    def tally(self) -> type[Outcome]:
        layout: type[Outcome] = vars(fields_of(self.state)["tally"])["layout"]
        return layout

    @property
    def counter_docs(self) -> dict[str, str]:
        """Each counter's name and what it counts."""
        return {name: field.doc for name, field in fields_of(self.counters).items() if field.doc}

    @property
    def length_counter(self) -> str:
        """The counter that says how long a game was: always the first."""
        return next(iter(self.counter_docs))

    def new_state(self, settings: Settings, players: int) -> Any:
        """A state with the settings written into it, ready for `set_up` or `sample`."""
        state = self.state()
        assign(state, _prepared(self, settings.model_dump_json(), players))
        return state

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A game of the package travels by name, so that each machine uses its own."""
        return (find_game, (self.name,)) if self.name in GAME_NAMES else super().__reduce_ex__(protocol)


@lru_cache(maxsize=32)
def _prepared(game: Game, settings_json: str, players: int) -> Any:
    """Writing the tables takes milliseconds in Python, and an experiment may want thousands of states."""
    settings = game.settings_type.model_validate_json(settings_json)
    settings.check_players(players)
    state = game.state()
    state.players = players
    game.prepare(state, settings, players)
    return state
