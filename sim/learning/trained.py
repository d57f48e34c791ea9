"""`trained.npz`: a network, with the game, settings and features that it was made for. It holds no code."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from ..engine.features import feature_names
from ..engine.game import Game
from ..engine.settings import Settings
from ..errors import InputError
from ..kernels.vectors import LANES
from ..names import quoted
from .generic_features import features_of
from .network import Matrix, Network, shapes_of

FORMAT: Final = 1
MAX_BYTES: Final = 16_000_000  # packed or unpacked
_WIDEST: Final = 512
# What NumPy and zipfile raise for bytes that are not theirs.
UNREADABLE: Final = (
    OSError,
    ValueError,
    KeyError,
    EOFError,
    MemoryError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


@dataclass(frozen=True, eq=False)
class Trained:
    network: Network
    settings: Settings
    players: tuple[int, ...]

    def other_settings(self, settings: Settings) -> list[str]:
        """The names of those that differ from its own."""
        return [key for key, value in settings if getattr(self.settings, key) != value]


class _About(BaseModel):
    model_config = ConfigDict(defer_build=True)

    game: str
    settings: dict[str, Any]
    players: tuple[int, ...]
    situation: list[str]  # the name of each row of `first`
    candidate: list[str]  # and of `option`


def trained_bytes(game: Game, trained: Trained) -> bytes:
    features, file = features_of(game), io.BytesIO()
    about = _About(
        game=game.name,
        settings=trained.settings.model_dump(mode="json"),
        players=trained.players,
        situation=feature_names(features.situation),
        candidate=feature_names(features.candidate),
    )
    text = json.dumps({"format": FORMAT, **about.model_dump()})
    arrays: dict[str, Any] = {name: each.astype("<f4") for name, each in trained.network.matrices.items()}
    np.savez_compressed(file, about=np.bytes_(text), **arrays)
    return file.getvalue()


def _damaged(why: str) -> InputError:
    return InputError(f"this is not a whole file of train's: {why}. Copy it again, or train anew.")


def _unpacked(data: bytes) -> tuple[Any, dict[str, Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(f"it unpacks to more than the limit of {MAX_BYTES:,} bytes.")
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            arrays = {name: np.asarray(file[name]) for name in file.files}
        return json.loads(arrays.pop("about").item()), arrays
    except InputError:
        raise
    except (*UNREADABLE, TypeError):
        raise _damaged("it cannot be unpacked") from None


def _read_about(game: Game, raw: Any) -> tuple[_About, Settings]:
    version = raw.get("format") if isinstance(raw, dict) else None
    if type(version) is not int or version < 1:
        raise _damaged("it names no format")
    if version > FORMAT:
        raise InputError(
            f"this file has format {version}, but this release reads up to format {FORMAT}. "
            "Upgrade meeplecarlo to open it."
        )
    try:
        about = _About.model_validate(raw)
        if about.game != game.name:
            raise InputError(f"it was trained for {quoted(about.game)}, not {game.name}.")
        return about, game.settings_type.model_validate(about.settings)
    except ValidationError as error:
        raise _damaged(f"its {quoted('.'.join(map(str, error.errors()[0]['loc'])))} is not valid") from None


def _checked(about: _About, arrays: dict[str, Any]) -> dict[str, Matrix]:
    def is_layer(name: str) -> bool:
        return (
            name in arrays
            and arrays[name].ndim == 2
            and arrays[name].shape[1] in range(LANES, _WIDEST + 1, LANES)
        )

    if not all(map(is_layer, ("first", "second", "option"))):
        raise _damaged(f"a layer is missing, or its width is not a multiple of {LANES} up to {_WIDEST}")
    shapes = shapes_of(len(about.situation), len(about.candidate), Network(arrays).widths)
    for name, shape in shapes.items():
        matrix = arrays.get(name, np.empty(0))
        if matrix.shape != shape or matrix.dtype != "<f4" or not np.isfinite(matrix).all():
            raise _damaged(f"{quoted(name)} is not {shape[0]} by {shape[1]} finite numbers")
    return {name: arrays[name] for name in shapes}


def _in_order(game: Game, matrix: Matrix, stored: list[str], wanted: list[str]) -> Matrix:
    """A feature that the game has gained since has no weight."""
    rows = dict(zip(stored, matrix, strict=True))
    if lost := [name for name in stored if name and name not in wanted]:
        raise InputError(
            f"it needs the feature {quoted(lost[0])}, which this {game.title} lacks. Train anew."
        )
    return np.array([rows.get(name, np.zeros(matrix.shape[1])) for name in wanted], np.float32)


def read_trained(game: Game, data: bytes) -> Trained:
    raw, arrays = _unpacked(data)
    about, settings = _read_about(game, raw)
    matrices, features = _checked(about, arrays), features_of(game)
    matrices["first"] = _in_order(game, matrices["first"], about.situation, feature_names(features.situation))
    matrices["option"] = _in_order(
        game, matrices["option"], about.candidate, feature_names(features.candidate)
    )
    return Trained(Network(matrices), settings, about.players)
