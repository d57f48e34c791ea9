"""A policy: a function that chooses, with its parameters' values. The decorators make one."""

from __future__ import annotations

import inspect
import keyword
import math
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any, Final, Protocol

from ..errors import InputError
from ..kernels.kernel import kernel
from ..names import choose, printable, quoted
from ..native.fingerprint import is_kernel
from ..usercode.freezing import restore_files, settled
from .registry import game_name, game_named


@dataclass(frozen=True)
class Param:
    """A number that a policy reads as `params.NAME`, with the bounds that `tune` keeps to."""

    default: float
    low: float
    high: float
    doc: str = ""
    whole: bool = False

    def __post_init__(self) -> None:
        numbers = (self.low, self.default, self.high)
        if not all(isinstance(number, Real) and math.isfinite(number) for number in numbers):
            raise InputError(f"a Param's default, low and high must be finite numbers, not {numbers}.")
        self.checked("default", self.default)

    def checked(self, name: str, value: Any) -> float:
        if not isinstance(value, Real) or not self.low <= float(value) <= self.high:
            shown = quoted(value) if isinstance(value, str) else value
            raise InputError(
                f'"{name}" must be a number from {self.low:.12g} to {self.high:.12g}, not {shown}.'
            )
        if self.whole and not float(value).is_integer():
            raise InputError(f'"{name}" must be a whole number, not {value}.')
        return int(float(value)) if self.whole else float(value)


NOISE: Final = Param(0.0, 0.0, 1.0, "The chance of choosing at random instead.")
USUAL_MEMORY: Final = 64  # floats, for a user's policy that names no size


@dataclass(frozen=True)
class Tool:
    """A struct with methods, which a user's policy finds in its `params`. Its one field is an address."""

    layout: Callable[[Any], Any]  # of a game
    make: Callable[..., Any]  # (game, settings, players, case) -> what lies at that address
    count: int | None = None  # if there is a list of them


@dataclass(frozen=True, eq=False)
class Strategy:
    """A policy's code and what it declares. All its parameter settings share one, and so compile once."""

    game: str
    name: str
    doc: str
    function: Callable[..., Any]
    scores: bool  # the easy form, which scores one option
    params: Mapping[str, Param] = field(default_factory=dict)
    handles: tuple[str, ...] | None = None
    fallback: str | Policy | None = None
    compiled: bool = True
    built_in: bool = False  # it comes with its game
    slow: bool = False  # it plays games out
    # Numbers that the code reads like parameters, but that nobody may set. Strategies with the same function
    # and the same names here share their machine code. A parameter of the same name takes a constant's place.
    constants: Mapping[str, float] = field(default_factory=dict)
    # Parameters that are themselves policies, with their defaults. Our code reads each as a `Bot`'s address.
    uses: Mapping[str, str | Policy] = field(default_factory=dict)
    # Parameters that stored runs may lack. At its lowest each gives the play that such a run has.
    added: tuple[str, ...] = ()
    # (game, state, settings) -> memory for one thread, whose address the code reads as `params.workspace`.
    workspace: Callable[[Any, Any, Any], Any] | None = None
    memory: int = 0  # this and the next are sizes of arrays that a user's function takes last
    scratch: int = 0
    tools: Mapping[str, Tool] = field(default_factory=dict)
    _token: str = field(default_factory=lambda: uuid.uuid4().hex, init=False, repr=False)

    @property
    def is_equipped(self) -> bool:
        return self.is_users and bool(self.memory or self.scratch or self.uses or self.tools)

    @property
    def is_users(self) -> bool:
        """Whether its code must be checked."""
        return not (self.built_in and is_kernel(self.function))

    def __reduce__(self) -> tuple[Any, ...]:
        game = game_named(self.game) if game_name(self.game) else None
        if game and game.recipe and (listed := game.policies.get(self.name)) and listed.strategy is self:
            return _listed_strategy, (game, self.name)
        settled(self.function)
        declared = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        return _received_strategy, (self._token, declared)


_KEPT_STRATEGIES: Final = 256
_received: dict[str, Strategy] = {}


def _listed_strategy(game: str | Library, name: str) -> Strategy:
    return built_in_policy(game, name).strategy


def _received_strategy(token: str, declared: dict[str, Any]) -> Strategy:
    """A worker is sent the same strategy with every chunk, and must compile it only once."""
    strategy = Strategy(**declared)
    restore_files(strategy.function)
    object.__setattr__(strategy, "_token", token)
    if not strategy.compiled:
        return strategy
    for oldest in list(_received)[:-_KEPT_STRATEGIES]:
        _received.pop(oldest, None)
    return _received.setdefault(token, strategy)


@dataclass(frozen=True, eq=False, repr=False)
class Policy:
    """A way of playing one game. Make one with `heuristic` or `policy`.

    Calling it, `name`, `game`, `label`, `params` and `with_params` are public. The rest is internal.
    """

    strategy: Strategy
    changes: Mapping[str, Any] = field(default_factory=dict)  # values that were set, as against defaults
    written: str | None = None  # how a command line names it, before any ":key=value"
    given_label: str | None = None

    @property
    def name(self) -> str:
        return self.strategy.name

    @property
    def game(self) -> str:
        return self.strategy.game

    @property
    def label(self) -> str:
        """Its name in results."""
        return self.given_label or self.name + self._suffix()

    @property
    def params(self) -> dict[str, float]:
        """The values of its own numeric parameters."""
        return {name: self.changes.get(name, param.default) for name, param in self.strategy.params.items()}

    def _suffix(self) -> str:
        shown = {
            name: value.label if isinstance(value, Policy) else value for name, value in self.changes.items()
        }
        return "".join(f":{name}={_written(value)}" for name, value in sorted(shown.items()))

    def accepted(self) -> dict[str, Param]:
        """Its own numeric parameters, and those that every policy of its game takes."""
        traits = game_named(self.game).traits if game_name(self.game) else {}
        return {**self.strategy.params, "noise": NOISE, **traits}

    def with_params(self, **values: Any) -> Policy:
        """A copy with these parameters changed. `label` renames it in results."""
        accepted, changes, label = self.accepted(), dict(self.changes), self.given_label
        try:
            for key, value in values.items():
                name = choose(key, [*accepted, *self.strategy.uses, "label"], "parameter")
                if name == "label":
                    label = _checked_label(value)
                elif name in accepted:
                    changes[name] = accepted[name].checked(name, value)
                else:
                    changes[name] = (
                        value if isinstance(value, Policy) else built_in_policy(self.game, str(value))
                    )
        except InputError as error:
            raise InputError(f"policy {quoted(self.given_label or self.name)}: {error}") from None
        return replace(self, changes=changes, given_label=label)

    def __call__(self, decision: Any, *more: Any, seed: int = 0, memory: Any = None) -> int:
        """The index of the option that it takes at a `Decision` of a replay.

        `memory` is an array of floats, which it reads and changes as its own. By default that is zeros.
        """
        if more or not hasattr(decision, "_put_to"):
            raise InputError(
                f"{quoted(self.name)} is a policy, which is called with one decision of a replay. "
                "For another policy to ask it, name it in that one's uses."
            )
        choice: int = decision._put_to(self, seed, memory)
        return choice

    def __repr__(self) -> str:
        return f"<{self.game} policy {self.label}>"


def _written(value: Any) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _checked_label(value: Any) -> str:
    label = str(value)
    if re.fullmatch(r"[\s\u200c\u200d]*", label) or len(label) > 100 or printable(label) != label:
        raise InputError(f"a label is 1 to 100 printable characters, not {quoted(label)}.")
    return label


class Library(Protocol):
    """All that a policy knows of its game."""

    @property
    def title(self) -> str: ...

    @property
    def policies(self) -> Mapping[str, Policy]: ...


def built_in_policy(game: str | Library, policy: str | Policy) -> Policy:
    if isinstance(policy, Policy):
        return policy
    found: Library = game_named(game) if isinstance(game, str) else game
    return found.policies[choose(policy, found.policies, f"{found.title} policy")]


def declare(game: str, function: Callable[..., Any], **declared: Any) -> Policy:
    """The policy that a decorated function makes."""
    params, tools = declared.get("params", {}), declared.get("tools", {})
    names = [*params, *declared.get("uses", ()), *tools]
    for name in names:
        if name in ("label", "noise", "recall", "workspace"):
            raise InputError(
                f"{function.__name__}: every policy has {quoted(name)} already. Rename the parameter."
            )
        if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
            raise InputError(f"{function.__name__}: {quoted(name)} cannot be read as params.NAME. Rename it.")
        if names.count(name) > 1:
            raise InputError(f"{function.__name__}: params.{name} is declared twice. Rename one.")
    for name, param in params.items():
        if not isinstance(param, Param):
            raise InputError(
                f"{function.__name__}: declare {quoted(name)} as Param(default, low=..., high=...)."
            )
    doc = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
    name = game_name(game) or game
    return Policy(Strategy(name, declared.pop("name", function.__name__), doc, function, **declared))


def built_in(
    game: str, *, scores: bool = False, handles: Sequence[str] | None = None, **declared: Any
) -> Callable[[Callable[..., Any]], Policy]:
    """Declare a policy of the library: compiled without checks, and kept in the compile cache.

    It takes `(view, options, params, rng)`, or with `scores`, `(view, option, params)`.
    """
    kinds = None if handles is None else tuple(handles)
    return lambda function: declare(
        game, kernel(function), scores=scores, handles=kinds, built_in=True, **declared
    )
