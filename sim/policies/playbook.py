"""A decision list (de Mesentier Silva et al. 2016): each tip narrows the options, and chance ends it."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final

from ..engine.game import Game
from ..engine.loop import Bot, Mark, Mind, Opaque
from ..engine.policy import Policy, Strategy
from ..engine.registry import extra
from ..kernels.chance import Rng, random_below
from ..kernels.kernel import address_of, assign, kernel, leading, records_at, struct_at
from ..kernels.structs import Int, List, Nested, Records, Struct, new_records
from ..native.calls import call
from .tips import Tips, kinds_of

PLAYBOOK: Final = "playbook"
MAX_TIPS: Final = 100
_DOC: Final = "Follows a few tips that a person can, and knows nothing else."


@dataclass(frozen=True, eq=False, kw_only=True)
class Book(Strategy):
    rules: Game
    tips: tuple[Policy, ...]
    file: Path | None = None

    @property
    def is_shipped(self) -> bool:
        return PLAYBOOK in self.rules.policies and self.rules.policies[PLAYBOOK].strategy is self

    def __reduce__(self) -> tuple[Any, ...]:
        if self.is_shipped:
            return super().__reduce__()
        # The library's tips go by name, as built-in policies do.
        tips = [(tip.name, tip.changes) if tip.strategy.built_in else tip for tip in self.tips]
        return _received_book, (self.rules, tips, self.file)


class _Step(Struct):
    code = Int()
    params = Int()
    decisions = Int()  # a bit for each kind that the tip speaks of


class Pad(Struct):
    """What one thread follows a playbook with."""

    options = Int()  # the address of room for those still allowed
    allowed = Int()
    mind = Nested(Mind)
    step_count = Int()
    steps = List(_Step, MAX_TIPS + 1, length="step_count")  # a search tries one too many


def new_pad(game: Game, room: int, tips: Sequence[tuple[Policy, int, int]]) -> Pad:
    """Each tip comes with the addresses of its code and its numbers."""
    pad, options, marks = Pad(), new_records(game.option, room), new_records(Mark, room)
    pad.options, pad.mind.marks, vars(pad)["kept"] = address_of(options), address_of(marks), (options, marks)
    pad.step_count = len(tips)
    for step, (tip, code, params) in zip(pad.steps, tips, strict=True):
        step.code, step.params = code, params
        step.decisions = sum(1 << game.decisions.index(kind) for kind in kinds_of(game, tip))
    return pad


@kernel
def _keep_best(left: Records[Any], marks: Records[Mark], count: int) -> int:
    best, kept = marks[0].score, 0
    for index in range(1, count):
        best = max(best, marks[index].score)
    for index in range(count):
        if marks[index].score == best:
            assign(left[kept], left[index])
            marks[kept].option = marks[index].option
            kept += 1
    return kept


@cache
def _follower(game: Game) -> Callable[..., int]:
    """The tips are data, so that it compiles once."""
    layout = game.option

    @kernel
    def follow(view: Any, options: Records[Any], params: Any, rng: Rng) -> int:
        pad, count = struct_at(params.workspace, Pad), len(options)
        left, marks = records_at(pad.options, layout, count), records_at(pad.mind.marks, Mark, count)
        assign(left, options)
        for index in range(count):
            marks[index].option = index
        for step in pad.steps:
            if count > 1 and step.decisions >> view.decision & 1:
                status = call(
                    step.code, (view, leading(left, count), struct_at(step.params, Opaque), pad.mind)
                )
                if status < 0:
                    return status
                count = _keep_best(left, marks, count)
        pad.allowed = count
        return marks[random_below(rng, count) if count > 1 else 0].option

    return follow


def _book(game: Game, tips: tuple[Policy, ...], file: Path | None) -> Book:
    return Book(
        game.name, PLAYBOOK, _DOC, _follower(game), False, built_in=True, rules=game, tips=tips, file=file
    )


def _received_book(game: Game, sent: Sequence[Policy | tuple[str, Any]], file: Path | None) -> Book:
    library = extra(game, Tips).library
    tips = (tip if isinstance(tip, Policy) else library[tip[0]].with_params(**tip[1]) for tip in sent)
    return _book(game, tuple(tips), file)


def book_of(game: Game, tips: Iterable[Policy], file: Path | None = None) -> Policy:
    return Policy(_book(game, tuple(tips), file))


def tips_of(strategy: Strategy) -> tuple[Policy, ...]:
    return strategy.tips if isinstance(strategy, Book) else ()


def shipped_book(game: Game, library: Mapping[str, Policy]) -> Policy:
    file = Path(__file__).parents[1] / "games" / game.name / "playbook.toml"
    rows = tomllib.loads(file.read_text("utf-8"))["tips"]
    return book_of(game, (library[row.pop("tip")].with_params(**row) for row in rows))


def allowed_by(bot: int, view: Any, options: Records[Any]) -> list[int]:
    """The options that chance would pick from, for the `Bot` of a playbook. None if a tip fails."""
    follower = struct_at(bot, Bot)
    params = struct_at(follower.params[view.decision], Opaque)
    if call(follower.code[view.decision], (view, options, params, Mind())) < 0:
        return []
    pad = struct_at(params.first_word, Pad)
    return [mark.option for mark in records_at(pad.mind.marks, Mark, pad.allowed)]
