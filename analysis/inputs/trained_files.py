"""A policy that `train` wrote."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.learning.learned import TRAINED, trained_policy
from ...sim.learning.trained import MAX_BYTES, read_trained
from ...sim.names import match, printable
from ...sim.reading import read_bytes


def label_of(game: Game, path: Path, kind: str = TRAINED) -> str:
    """Every result's file has the same name, so its folder tells more. It never passes for a built-in."""
    folder = path.parent.name.strip(". ") if path.stem == kind else ""
    label = printable(folder or path.stem)[:100]
    return f"{label} ({kind if kind == TRAINED else 'file'})" if match(label, game.policies) else label


@lru_cache(maxsize=32)
def _policy(game: Game, file: Path, data: bytes) -> Policy:
    """So that a file which is named for two seats is one entrant."""
    return trained_policy(game, read_trained(game, data), file)


def load_trained(game: Game, path: Path) -> Policy:
    data = read_bytes(path, MAX_BYTES)
    try:
        policy = _policy(game, path.resolve(), data)
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None
    return replace(policy, written=str(path), given_label=label_of(game, path))
