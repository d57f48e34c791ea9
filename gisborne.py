"""The constants and helpers for writing Gisborne policies. docs/views.md describes each."""

from .sim.games.gisborne.helpers import (
    UNLAID as UNLAID,
    chip_at as chip_at,
    crosses_river as crosses_river,
    landing as landing,
    mean_card as mean_card,
    next_chip as next_chip,
    spaces_to_go as spaces_to_go,
    terrain_at as terrain_at,
    unseen_cards as unseen_cards,
    wolf_loss as wolf_loss,
)
from .sim.games.gisborne.rules import points as points
from .sim.games.gisborne.state import (
    BEACH as BEACH,
    BOX as BOX,
    BRONZE as BRONZE,
    CAMP as CAMP,
    DISCARD as DISCARD,
    ENTRANCE as ENTRANCE,
    EXIT as EXIT,
    GOLD as GOLD,
    HIGHEST as HIGHEST,
    JETTY as JETTY,
    LATEST as LATEST,
    LOWEST as LOWEST,
    MAP as MAP,
    MIXED as MIXED,
    PLAIN as PLAIN,
    PLAY as PLAY,
    SILVER as SILVER,
    SWAMP as SWAMP,
    VILLAGE as VILLAGE,
    WOLF as WOLF,
)

__all__ = [name for name in dir() if not name.startswith("_")]
