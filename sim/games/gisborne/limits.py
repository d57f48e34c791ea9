"""The largest Gisborne that the state has room for. The settings refuse anything larger."""

from typing import Final

MIN_PLAYERS: Final = 3
MAX_PLAYERS: Final = 5
MAX_VALUES: Final = 5  # different values in one colour
MAX_KINDS: Final = 16  # room for three colours of MAX_VALUES, rounded up to whole machine words
MAX_CARD_VALUE: Final = 100
MAX_CARDS: Final = 2_000
MAX_PLAY: Final = 20
MAX_OPTIONS: Final = 100_000  # distinct plays that any hand could make on a village
MAX_DRAW: Final = 100  # cards in a starting hand, a refill or a bonus
MAX_TILES: Final = 120  # besides the start and goal tiles
MAX_SPACES: Final = 1_500  # on all tiles together
MAX_CHIPS: Final = 120  # in the stack
MAX_CHIP_VALUE: Final = 100
MAX_ROUNDS: Final = 10_000


# More than `max_rounds` (G21) lets any game take, even if each pawn gives up the whole deck at every space.
MAX_MOVES: Final = MAX_PLAYERS * (MAX_ROUNDS + MAX_CHIPS + MAX_SPACES * (MAX_CARDS + 1))
