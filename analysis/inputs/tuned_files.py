"""A policy with values for its parameters, as a TOML file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import all_games
from ...sim.errors import InputError
from ...sim.names import printable
from .header import FORMAT, read_header
from .lineup import address_of, read_policy, write_policy
from .toml import read_document
from .validation import validate
from .values import format_toml

# What each file held, so that a policy can be written as its file and what was changed since.
values_as_read: dict[str, Policy] = {}


class TunedFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    policy: str
    label: str = ""
    params: dict[str, float] = {}


def read_tuned(game: Game, path: Path, depth: int = 0) -> Policy:
    _, body = read_header(read_document(path), all_games(), expected=game)
    file = validate(TunedFile, body)
    where: tuple[str, ...] = ("policy",)
    try:
        policy = read_policy(game, file.policy, path.parent, depth + 1)
        for name, value in file.params.items():
            where = ("params", name)
            policy = policy.with_params(**{name: value})
        where = ("label",)
        policy = policy.with_params(label=file.label or printable(path.stem)[:100])
    except InputError as error:
        raise body.error(str(error), *where) from None
    values_as_read[str(path)] = replace(policy, written=str(path))
    return values_as_read[str(path)]


def tuned_text(policy: Policy, folder: Path, notes: Sequence[str] = ()) -> str:
    """The file's text. Every value is written, so that it does not depend on a release's defaults."""
    others = {key: value for key, value in policy.changes.items() if key not in policy.params}
    base = replace(policy, written=address_of(policy, folder), changes=others, given_label=None)
    lines = [f"# {printable(note)}" for note in notes]
    lines += [
        f"format = {FORMAT}",
        f"game = {format_toml(policy.game)}",
        f"policy = {format_toml(write_policy(base))}",
    ]
    lines += [
        "",
        "[params]",
        *(
            f"{format_toml(key) if not key.isascii() else key} = {value!r}"
            for key, value in policy.params.items()
        ),
    ]
    return "\n".join(lines) + "\n"
