"""The settings of Survive, with their defaults and bounds."""

from typing import Annotated, Any, ClassVar, Final, Literal, Self

from pydantic import Field, field_validator, model_validator

from ...engine.settings import SettingError, Settings, Table, check_seats, setting
from . import limits
from .board import LEGEND, TILE, parse_board, tidy_board

_BOARD: Final = """
     . . . . . . .
  X . . . . . . . . x
 x . . . . . . . . . X
  . . . # # # # . . .
 . . . # # # # # . . .
. . # # # # # # # # . .
 . . # # # S # # # . .
. . # # # # # # # # . .
 . . . # # # # # . . .
  . . . # # # # . . .
 X . . . . . . . . . x
  x . . . . . . . . X
     . . . . . . .
"""

Value = Annotated[int, Field(ge=0, le=limits.MAX_VALUE)]
Values = Annotated[tuple[Value, ...], Field(max_length=limits.MAX_OWN_EXPLORERS)]
Steps = Annotated[int, Field(ge=0, le=limits.MAX_RANGE)]
Moves = Annotated[int, Field(ge=0, le=limits.MAX_MOVES)]
Faces = Annotated[int, Field(ge=0, le=limits.MAX_DIE_FACES)]
TileCount = Annotated[int, Field(ge=0, le=limits.MAX_TILES)]
BoatCount = Annotated[int, Field(ge=0, le=limits.MAX_SETUP_BOATS)]
PlayerCount = Annotated[int, Field(ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS)]


class Range(Table):
    serpent: Steps = setting(1, "A serpent, when the die shows it.")
    shark: Steps = setting(2, "A shark, when the die shows it.")
    whale: Steps = setting(3, "A whale, when the die shows it.")
    dolphin: Steps = setting(3, "A swimmer, helped by a dolphin tile.", "reviews")
    wind: Steps = setting(3, "A boat, helped by a wind tile.", "reviews")


class Die(Table):
    serpent: Faces = setting(2, "Faces that show a serpent.")
    shark: Faces = setting(2, "Faces that show a shark.")
    whale: Faces = setting(2, "Faces that show a whale.")

    @model_validator(mode="after")
    def _check_faces(self) -> Self:
        if self.serpent + self.shark + self.whale == 0:
            raise SettingError('the die needs at least one face. To keep creatures still, set their "range".')
        return self


class TerrainBacks(Table):
    added_keys: ClassVar[tuple[str, ...]] = ("blank",)

    shark: TileCount = setting(0, "A shark appears.")
    whale: TileCount = setting(0, "A whale appears.")
    boat: TileCount = setting(0, "A boat appears, and swimmers board it.")
    whirlpool: TileCount = setting(0, "Clears this hex and the sea around it.")
    volcano: TileCount = setting(0, "Ends the game, or counts towards its end.")
    dolphin: TileCount = setting(0, "Kept: moves a swimmer.")
    wind: TileCount = setting(0, "Kept: moves a boat.")
    move_serpent: TileCount = setting(0, "Kept: sends a serpent to any empty sea hex.")
    move_shark: TileCount = setting(0, "Kept: sends a shark to any empty sea hex.")
    move_whale: TileCount = setting(0, "Kept: sends a whale to any empty sea hex.")
    repel_shark: TileCount = setting(0, "Kept: removes an attacking shark.")
    repel_whale: TileCount = setting(0, "Kept: removes an attacking whale.")
    blank: TileCount = setting(0, "Has no effect, and is seen by all.", "house rule")

    def total(self) -> int:
        return sum(count for _, count in self)


_SEA_MOVES: Final = {"move_serpent": 1, "move_shark": 1, "move_whale": 1}


class Backs(Table):
    beach: TerrainBacks = setting(
        {"shark": 3, "whale": 3, "boat": 1, "dolphin": 3, "wind": 2, **_SEA_MOVES, "repel_shark": 1},
        "Beaches sink first.",
    )
    forest: TerrainBacks = setting(
        {"shark": 2, "whale": 2, "boat": 3, "whirlpool": 2, "dolphin": 1}
        | {**_SEA_MOVES, "repel_shark": 1, "repel_whale": 2},
        "Forests sink next.",
    )
    mountain: TerrainBacks = setting(
        {"shark": 1, "whirlpool": 4, "volcano": 1, "repel_shark": 1, "repel_whale": 1}, "Mountains sink last."
    )


class SurviveSettings(Settings):
    game_title: ClassVar[str] = "Survive"
    min_players: ClassVar[int] = limits.MIN_PLAYERS
    max_players: ClassVar[int] = limits.MAX_PLAYERS
    added_keys: ClassVar[tuple[str, ...]] = (
        *("ties", "first_turn_moves", "turn_order", "tiles_per_turn", "open_values", "volcanoes"),
    )

    values: Values = setting(
        (1, 1, 1, 2, 2, 3, 3, 4, 5, 6), "The points of each explorer of one colour.", "reviews", min_length=1
    )
    two_player_colours: int = setting(
        2, "Sets of explorers for each player when two play.", ge=1, le=limits.MAX_OWN_EXPLORERS
    )
    moves: Moves = setting(3, "Moves of explorers and boats in a turn.")
    boat_seats: int = setting(3, "Explorers that one boat holds.", "reviews", ge=1, le=limits.MAX_BOAT_SEATS)
    setup_start: Literal["random", "first", "last"] = setting(
        "random",
        "Who begins the set-up: a seat drawn at random, seat 1, or the last seat, "
        "from which it runs backwards.",
    )
    boat_order: Literal["snake", "clockwise"] = setting(
        "snake", "Whether every second pass of placing boats runs backwards, or all run the same way."
    )
    climb_back: bool = setting(True, "Whether a swimmer in an inland sea may climb onto a tile.")
    land_to_boat: bool = setting(True, "Whether an explorer may step from a tile into a boat.", "reviews")
    boat_to_boat: bool = setting(False, "Whether an explorer may step from a boat into the next one.")
    landing_is_swim: bool = setting(True, "Whether reaching safety uses an explorer's one swim of the turn.")
    finish_round: bool = setting(
        False, "Whether seats that are a turn short at the end get a last turn to move.", "house rule"
    )
    ties: Literal["shared", "later_seat", "earlier_seat", "most_saved"] = setting(
        "shared",
        "Who wins with equal scores: all of them, the later or the earlier seat, "
        "or those of them who saved the most explorers.",
        "house rule",
    )
    first_turn_moves: tuple[Moves, ...] = setting(
        (),
        "Moves in the first turn of seat 1, seat 2 and so on. Seats not listed have the usual number.",
        "house rule",
        max_length=limits.MAX_PLAYERS,
    )
    turn_order: Literal["clockwise", "snake"] = setting(
        "clockwise", "Whether all rounds run the same way, or every second one backwards.", "house rule"
    )
    tiles_per_turn: int = setting(
        1, "The most tiles that a player may play before moving.", "reviews", ge=1, le=limits.MAX_TILES
    )
    open_values: bool = setting(
        False, "Whether everyone sees an explorer's value from the moment it is placed.", "house rule"
    )
    volcanoes: int = setting(
        1,
        "How many volcanoes must sink to end the game. The earlier ones have no effect.",
        "house rule",
        ge=1,
        le=limits.MAX_TILES,
    )
    board: str = setting(
        _BOARD,
        f"The hexes, a space apart, each row shifted by one column: {LEGEND}.",
        "reviews",
    )
    drop: dict[PlayerCount, Values] = setting(
        {5: (1, 3), 6: (1, 2, 3)}, "For each number of players, the values that each colour leaves out."
    )
    boats: dict[PlayerCount, Annotated[tuple[BoatCount, ...], Field(max_length=limits.MAX_PLAYERS)]] = (
        setting(
            {2: (4, 4), 3: (2, 2, 2), 4: (2, 2, 2, 2), 5: (1, 1, 2, 2, 2), 6: (1, 1, 1, 1, 2, 2)},
            "For each number of players, the boats that each places, in set-up order.",
        )
    )
    range: Range = setting({}, "The most hexes that a piece travels at once.")
    die: Die = setting({}, "The die that says which creature may move.", "reviews")
    backs: Backs = setting(
        {},
        "How many tiles of each terrain have each back. There is one tile for each # of the board.",
        "reviews",
    )

    @field_validator("board")
    @classmethod
    def _check_board(cls, text: str) -> str:
        parse_board(text)
        return tidy_board(text)

    @model_validator(mode="after")
    def _check_backs(self) -> Self:
        tiles = parse_board(self.board).letters.count(TILE)
        beach, forest, mountain = (terrain.total() for _, terrain in self.backs)
        if beach + forest + mountain != tiles:
            raise SettingError(
                f'"board" has {tiles} island tiles (#), but "backs" has {beach + forest + mountain}: '
                f"{beach} beach, {forest} forest and {mountain} mountain. The two must be equal. "
                "A back that is not set keeps its count, so write 0 to remove one.",
                "backs",
                "board",
            )
        return self

    @model_validator(mode="after")
    def _check_volcanoes(self) -> Self:
        """An island without any is played to its last tile, so 1 is always allowed."""
        backs = sum(terrain.volcano for _, terrain in self.backs)
        if self.volcanoes > max(backs, 1):
            raise SettingError(
                f'"volcanoes" is {self.volcanoes}, but "backs" has only {backs}. '
                'Raise "backs.mountain.volcano", and lower another back by as many.',
                "volcanoes",
                "backs",
            )
        return self

    def own_values(self, players: int) -> list[int]:
        """S2: the values of one seat's explorers."""
        values = list(self.values)
        for value in self.drop.get(players, ()):
            if value not in values:
                raise SettingError(
                    f'"drop.{players}" leaves out {list(self.drop[players])}, '
                    f'but "values" has no {value} to leave out.',
                    f"drop.{players}",
                    "values",
                )
            values.remove(value)
        return values * (self.two_player_colours if players == 2 else 1)

    def check_players(self, players: int) -> None:
        super().check_players(players)
        check_seats("first_turn_moves", self.first_turn_moves, players, usual=self.moves)
        self._check_explorers(players)
        self._check_boats(players)

    def _check_explorers(self, players: int) -> None:
        own = len(self.own_values(players))
        if own == 0:
            raise SettingError(
                f'"drop.{players}" leaves each player without an explorer.', f"drop.{players}", "values"
            )
        if own > limits.MAX_OWN_EXPLORERS or own * players > limits.MAX_EXPLORERS:
            raise SettingError(
                f"{players} players would have {own} explorers each. The limits are "
                f"{limits.MAX_OWN_EXPLORERS} each and {limits.MAX_EXPLORERS} in all.",
                "values",
                "two_player_colours",
            )
        tiles = parse_board(self.board).letters.count(TILE)
        room = explorer_room(tiles, players)
        if own * players > room:
            raise SettingError(
                f"{players} players have {own * players} explorers, but {tiles} island tiles are sure to "
                f'have a place for only {room}. Add tiles to "board", or shorten "values".',
                "values",
                "two_player_colours",
                "board",
            )

    def _check_boats(self, players: int) -> None:
        boats = self.boats[players]
        if len(boats) != players:
            raise SettingError(
                f'"boats.{players}" needs an entry for each of the {players} players, but is {list(boats)}.',
                f"boats.{players}",
            )
        if sum(boats) > limits.MAX_SETUP_BOATS:
            raise SettingError(
                f'"boats.{players}" has {sum(boats)} boats. The limit is {limits.MAX_SETUP_BOATS}.',
                f"boats.{players}",
            )
        berths = len(parse_board(self.board).berths())
        if sum(boats) > berths:
            raise SettingError(
                f'"boats.{players}" has {sum(boats)} boats, but the board has room for {berths}: '
                "each needs a sea hex beside a tile, without a serpent.",
                f"boats.{players}",
                "board",
            )


def explorer_room(tiles: int, players: int) -> int:
    """S4: how many explorers are sure to find a place, whatever the players choose."""
    if players == 2:
        return 2 * tiles  # only the opponent can take a place beside one's own explorer
    # The last to place must find more tiles with one explorer than their own colour can stand on.
    most_of_one_colour = -(-tiles // players)
    return 2 * tiles - most_of_one_colour


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "rulebook": {
        "setup_start": "first",
        "boat_order": "clockwise",
        "climb_back": False,
        "boat_to_boat": True,
        "two_player_colours": 1,
        "boats": {2: (2, 2)},
    },
    "as_written": {"tiles_per_turn": 40, "land_to_boat": False},
}
