"""A policy with values for its parameters, as a TOML file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from ...sim.engine.game import Game, all_games
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.names import printable
from .document import Document
from .header import read_header
from .validation import validate

# What each file held, so that a policy can be written as its file and what was changed since.
values_as_read: dict[str, Policy] = {}


class TunedFile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    policy: str
    label: str = ""
    params: dict[str, float] = {}


def as_read(path: Path, policy: Policy) -> Policy:
    values_as_read[str(path)] = replace(policy, written=str(path))
    return values_as_read[str(path)]


def read_tuned(game: Game, document: Document, path: Path, read_policy: Callable[[str], Policy]) -> Policy:
    """`read_policy` reads the policy that the file names, which may be another such file."""
    _, body = read_header(document, all_games(), expected=game)
    file = validate(TunedFile, body)
    where: tuple[str, ...] = ("policy",)
    try:
        policy = read_policy(file.policy)
        for name, value in file.params.items():
            where = ("params", name)
            policy = policy.with_params(**{name: value})
        where = ("label",)
        policy = policy.with_params(label=file.label or printable(path.stem)[:100])
    except InputError as error:
        raise body.error(str(error), *where) from None
    return policy
