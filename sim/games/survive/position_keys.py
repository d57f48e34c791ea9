"""The keys of a position of Survive: what their words mean, and how a view is written in them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, Final, Literal

from ...engine import position as p
from ...engine.position import Count, Impossible, Path, SeatNumber, Words
from ...errors import InputError
from ...kernels.structs import Numbers
from ...names import match, quoted, suggestion
from . import state as s
from .board import Board, parse_board
from .notation import back_name
from .settings import SurviveSettings
from .state import View

LANDS: Final = (s.BEACH, s.FOREST, s.MOUNTAIN)
ANY_LAND: Final = s.SEA  # where a view keeps the tiles whose terrain is yet to be drawn
TypedTile = tuple[int, int | None, Path]
_LAND_NAMES: Final = s.TERRAINS[s.BEACH :]
SET_UP: Final = (s.PICK, s.PLACE, s.MOOR)
_PLACES: Final = {"boat": s.ABOARD, "safe": s.SAFE, "lost": s.LOST}
_COUNTS: Final = {"none": 0, "no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_FILLERS: Final = ("in", "on", "at", "a", "the", "?")
_EXAMPLE: Final = 'Write an explorer as "6 G4", "6 boat B2", "6 safe" or "6 lost", with commas between'
# The keys that belong to some decisions only.
NEEDED: Final = {
    "placing": ("place",),
    "playing": ("target",),
    "rolled": ("creature", "repel"),
    "at": ("rescue", "repel"),
}
KEYS_OF_DECISIONS: Final = NEEDED | {
    "unplaced": ("pick", "place"),
    "tiles_played": ("tile", "target"),
    "moves_left": ("move",),
    "last_turn": ("tile", "target", "move"),
    "setup_first": s.DECISIONS[s.TILE :],
}


class Player(p.Part):
    explorers: Words = ()
    tiles: Count | Words = ()
    attacks: tuple[Count, ...] = ()


class Position(p.Position):
    decision: Literal[
        "pick", "place", "moor", "tile", "target", "move", "sink", "rescue", "creature", "repel"
    ] = "tile"
    beach: Words = ()
    forest: Words = ()
    mountain: Words = ()
    boats: Words = ()
    creatures: Words | None = None
    seen: Words = ()
    unplaced: tuple[Count, ...] | None = None
    placing: Count | None = None
    playing: Literal["dolphin", "wind", "move_serpent", "move_shark", "move_whale"] | None = None
    tiles_played: Count | None = None
    moves_left: Count | None = None
    rolled: Literal["serpent", "shark", "whale"] | None = None
    at: str | None = None
    last_turn: bool = False
    setup_first: SeatNumber | None = None
    seat: Mapping[int, Player]


@dataclass(frozen=True)
class TypedExplorer:
    value: int
    place: int | None  # None: on the tile or in the water, whichever the hex is
    hex: int
    swum: bool
    path: Path

    def written(self, names: Sequence[str]) -> str:
        """`names` are the hexes', from `NOWHERE` on."""
        place = next((word for word, place in _PLACES.items() if place == self.place), "")
        parts = (str(self.value) * (self.value != s.UNKNOWN), place, names[self.hex], "swum" * self.swum)
        return " ".join(filter(None, parts))


def hex_number(board: Board, name: str, *path: str | int) -> int:
    try:
        return board.hex_named(name) + 1
    except InputError as error:
        raise Impossible(str(error), *path) from None


def read_hexes(board: Board, texts: Words, key: str) -> Iterator[tuple[int, Path]]:
    return ((hex_number(board, word, *where), where) for word, where in p.words(texts, key))


def read_creatures(board: Board, texts: Words) -> Iterator[tuple[int, int, Path]]:
    """The kind and the hex of each."""
    for kind, names, path in p.groups(texts, s.CREATURES, "shark G4", "creatures"):
        if not names:
            raise Impossible(f'name the hex after the creature, as in "{s.CREATURES[kind]} G4".', *path)
        yield from ((kind, hex_number(board, name, *path), path) for name in names)


def read_explorers(board: Board, texts: Words, number: int) -> Iterator[TypedExplorer]:
    for phrase, path in p.phrases(texts, "seat", number, "explorers"):
        values = [value for word in phrase if (value := p.number_in(word)) is not None]
        places = [_PLACES[word] for word in phrase if word in _PLACES]
        names = [w for w in phrase if p.number_in(w) is None and w not in (*_PLACES, *_FILLERS, "swum")]
        for name in names:
            if name.isalpha():
                raise Impossible(
                    f"unknown word {quoted(name)}. {suggestion(name, [*_PLACES, 'swum'])}", *path
                )
        if max(len(values), len(places), len(names)) > 1 or (not names and places in ([], [s.ABOARD])):
            raise Impossible(f"{quoted(' '.join(phrase))} is not one explorer. {_EXAMPLE}.", *path)
        at = hex_number(board, names[0], *path) if names else s.NOWHERE
        yield TypedExplorer(
            min(values, default=s.UNKNOWN), min(places, default=None), at, "swum" in phrase, path
        )


def _read_backs(words: list[str], path: Path) -> Iterator[int]:
    rest = iter(words)
    for word in rest:
        name = f"{word}_{next(rest, '')}" if word in ("move", "repel") else word
        if (back := match(name, s.BACKS)) is None:
            close = suggestion(name, [*s.BACKS, *_LAND_NAMES])
            raise Impossible(f"unknown back {quoted(name)}. {close}", *path)
        yield s.BACKS.index(back)


def read_tiles(texts: Words, *path: str | int) -> Iterator[TypedTile]:
    """Each tile's terrain, and its back if that is named."""
    for land, words, where in p.groups(texts, _LAND_NAMES, "beach dolphin", *path):
        if not words:
            yield s.BEACH + land, None, where
        yield from ((s.BEACH + land, back, where) for back in _read_backs(words, where))


def read_hand(tiles: int | Words, *path: str | int) -> Iterator[TypedTile]:
    """As `read_tiles`, but a terrain may be left out, and is then `ANY_LAND`. A comma ends a terrain."""
    texts = (str(tiles),) if isinstance(tiles, int) else tuple(text.replace("\n", " ") for text in tiles)
    phrases = list(p.phrases(texts, *path))
    if any(
        len(first) == 1 and _is_land(first[0]) and match(second[0], [*s.BACKS, "move", "repel"])
        for (first, _), (second, _) in pairwise(phrases)
    ):  # as in "beach, dolphin"
        yield from read_tiles(texts, *path)
        return
    for words, where in phrases:
        count = _COUNTS.get(words[0], p.number_in(words[0]))
        words = [_singular(word) for word in words[count is not None :] if word not in ("tile", "tiles", "?")]
        split = next((at for at, word in enumerate(words) if _is_land(word)), len(words))
        found: list[TypedTile] = [(ANY_LAND, back, where) for back in _read_backs(words[:split], where)]
        found += [(land, back, where) for land, back, _ in read_tiles((" ".join(words[split:]),), *where)]
        for _ in range(1 if count is None else count):
            yield from found or [(ANY_LAND, None, where)]


def _singular(word: str) -> str:
    """No terrain or back ends in an s."""
    return word.removesuffix("es" if word.endswith("ches") else "s")


def _is_land(word: str) -> bool:
    return _singular(word) in _LAND_NAMES


def _tiles_in_words(counts: Numbers) -> list[str]:
    named = {
        land: [back_name(back) for back, n in enumerate(counts[land]) for _ in range(n)] for land in LANDS
    }
    return [" ".join([s.TERRAINS[land], *backs]) for land, backs in named.items() if backs]


def _describe_player(view: View, names: tuple[str, ...], seat: int) -> dict[str, Any]:
    player, first = view.seats[seat], seat * view.settings.own_explorers
    explorers = []
    for own in range(player.picked):
        piece, swum = view.explorers[first + own], seat == view.seat and bool(view.swum >> own & 1)
        if piece.place != s.UNPLACED:
            explorers.append(
                TypedExplorer(view.value[first + own], piece.place, piece.hex, swum, ()).written(names)
            )
    lands = [s.TERRAINS[land] for land in LANDS for _ in range(player.held[land])]
    tiles = _tiles_in_words(view.hand) if seat == view.seat else lands
    attacks = player.attacks[: view.players].tolist()
    keys = {"explorers": explorers, "tiles": ", ".join(tiles), "attacks": attacks * any(attacks)}
    return {key: value for key, value in keys.items() if value}


def _describe_decision(view: View, names: tuple[str, ...]) -> dict[str, Any]:
    own, picked = view.settings.own_explorers, view.seats[view.seat].picked
    keys = {
        "placing": view.value[view.seat * own + picked - 1] if view.decision == s.PLACE else None,
        "unplaced": view.unplaced[: own - picked].tolist() if view.decision in (s.PICK, s.PLACE) else None,
        "playing": back_name(view.tile) if view.decision == s.TARGET else None,
        "tiles_played": view.tiles_played or None,
        "moves_left": view.moves_left if view.decision == s.MOVE else None,
        "rolled": s.CREATURES[view.rolled] if view.decision in (s.CREATURE, s.REPEL) else None,
        "at": names[view.focus] if view.decision in (s.RESCUE, s.REPEL) else None,
        "last_turn": view.ending or None,
        "setup_first": None if view.decision in SET_UP else view.setup_first + 1,
    }
    return {key: value for key, value in keys.items() if value is not None}


def describe(view: View, settings: SurviveSettings) -> dict[str, Any]:
    names = ("", *parse_board(settings.board).names)
    island = view.settings.island[: view.settings.tile_count]
    kinds = groupby(view.creatures, lambda creature: s.CREATURES[creature.kind])
    return {
        "you": view.seat + 1,
        "decision": s.DECISIONS[view.decision],
        **_describe_decision(view, names),
        **{
            s.TERRAINS[land]: " ".join(names[at] for at in island if view.hexes[at].terrain == land)
            for land in LANDS
        },
        "boats": " ".join(names[boat.hex] for boat in view.boats),
        "creatures": ", ".join(" ".join([kind, *(names[one.hex] for one in some)]) for kind, some in kinds),
        "seen": _tiles_in_words(view.seen),
        "seat": {seat + 1: _describe_player(view, names, seat) for seat in range(view.players)},
    }
