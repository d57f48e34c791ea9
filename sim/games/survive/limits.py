"""The largest Survive that the state has room for. The settings refuse anything larger."""

from typing import Final

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
MAX_HEXES: Final = 1_500
MAX_TILES: Final = 400
MAX_SERPENTS: Final = 100
MAX_OWN_EXPLORERS: Final = 60  # one seat's explorers are a bit set in one machine word
MAX_EXPLORERS: Final = 240
MAX_VALUE: Final = 100
MAX_SETUP_BOATS: Final = 100
MAX_BOAT_SEATS: Final = 30
MAX_MOVES: Final = 30
MAX_RANGE: Final = 30
MAX_DIE_FACES: Final = 100  # for each creature
