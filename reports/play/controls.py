"""How a game's options are clicked. The page knows no rule: it only narrows down those that it is sent."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from ...sim.engine.settings import Settings
from ...sim.engine.witness import Witness
from ..replay.picture import Picture
from ..replay.svg import Point


@dataclass(frozen=True)
class Spot:
    """A place on the board that can be clicked."""

    name: str
    at: Point
    shape: Markup
    pieces: list[tuple[int, Point, float]] = field(default_factory=list)  # a number, a centre and a radius


@dataclass(frozen=True)
class Offer:
    """One option. With no spot and no cards it is a button."""

    option: int
    words: str
    origin: int | None = None  # the spot to click first
    target: int | None = None
    pieces: list[int] = field(default_factory=list)  # a click on any of them, in the origin, may mean it
    cards: list[int] = field(default_factory=list)  # the kind of each that is to be picked
    marks: str = ""  # drawn while it is picked


@dataclass(frozen=True)
class Card:
    kind: int
    face: str
    words: str
    colour: str


class Controls:
    """These show the game as text, with a button for each option. Every state is as the seat sees it."""

    picture: Picture | None = None

    def __init__(self, settings: Settings, seen: Any) -> None:
        pass

    def prompt(self, seen: Any) -> str:
        return "Your move."

    def offers(self, witness: Witness, seen: Any, options: Any) -> Iterator[Offer]:
        return (Offer(index, witness.option(option)) for index, option in enumerate(options))

    def spots(self, seen: Any) -> dict[int, Spot]:
        return {}

    def hand(self, seen: Any) -> list[Card]:
        return []


@dataclass(frozen=True)
class GameControls:
    controls: type[Controls] = Controls
