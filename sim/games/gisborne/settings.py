"""The settings of Gisborne, with their defaults and bounds."""

import unicodedata
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from ...engine.settings import SettingError, Settings, Table, check_seats, setting
from . import limits
from .board import LEGEND, parse_tile


def _checked_tile(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).strip()  # editors turn "..." into one character
    parse_tile(text)
    return text


Draw = Annotated[int, Field(ge=0, le=limits.MAX_DRAW)]
CardValue = Annotated[int, Field(ge=1, le=limits.MAX_CARD_VALUE)]
CardCount = Annotated[int, Field(ge=0, le=limits.MAX_CARDS)]
ChipValue = Annotated[int, Field(ge=1, le=limits.MAX_CHIP_VALUE)]
PlayerCount = Annotated[int, Field(ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS)]
TileText = Annotated[str, AfterValidator(_checked_tile)]


class Colour(Table):
    values: tuple[CardValue, ...] = setting(
        ..., "The different numbers on this colour's cards.", "reviews", max_length=limits.MAX_VALUES
    )
    counts: tuple[CardCount, ...] = setting(
        ...,
        "How many cards bear each value. Reviews give only the colour's total.",
        "assumed",
        max_length=limits.MAX_VALUES,
    )
    refill: Draw = setting(..., "Cards drawn after playing this colour.")

    @model_validator(mode="after")
    def _check_kinds(self) -> Self:
        if len(set(self.values)) < len(self.values):
            raise SettingError(f"a value may be listed only once, but got {list(self.values)}.", "values")
        if len(self.values) != len(self.counts):
            raise SettingError(
                f"each value needs one count, but the values are {list(self.values)} "
                f"and the counts {list(self.counts)}.",
                "values",
                "counts",
            )
        return self


class Cards(Table):
    bronze: Colour = setting({"values": (1, 2), "counts": (25, 25), "refill": 2}, "Walking.")
    silver: Colour = setting({"values": (2, 3), "counts": (20, 20), "refill": 1}, "Riding.")
    gold: Colour = setting({"values": (3, 4), "counts": (16, 16), "refill": 0}, "Flying by balloon.")

    def kind_counts(self) -> tuple[int, ...]:
        """How many cards there are of each kind, bronze first."""
        return self.bronze.counts + self.silver.counts + self.gold.counts

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        total = sum(self.kind_counts())
        if not 1 <= total <= limits.MAX_CARDS:
            raise SettingError(f"the deck must have 1 to {limits.MAX_CARDS:,} cards, but has {total:,}.")
        return self


class Chips(Table):
    start: ChipValue = setting(1, "Points for the chip on the start tile.")
    goal: ChipValue = setting(4, "Points for the chip on the beach.")
    stack: tuple[ChipValue, ...] = setting(
        (1, 1, 1, 2, 2, 2, 2, 3, 3, 3),
        "The shuffled chips that go on new tiles. Reviews give their number, not their points.",
        "assumed",
        max_length=limits.MAX_CHIPS,
    )


class Course(Table):
    start: TileText = setting(".....M..", "The first tile. It has exactly one map space.", "assumed")
    goal: TileText = setting("......", "The last tile before the beach.", "assumed")
    removed: int = setting(1, "Tiles put aside unseen before each game.", ge=0, le=limits.MAX_TILES)
    tiles: tuple[TileText, ...] = setting(
        (
            *(".V..M..V.", "..V...M.V"),
            *(".SS..M.S.", "S..M..SS."),
            *(".>..M..<.", "..M.>...<"),
            *("...|..M...", "..M...|..."),
            *("W..M..W..", "..W..MW.."),
        ),
        "The shuffled tiles in between. Reviews give their number and terrains, not their layouts.",
        "assumed",
        max_length=limits.MAX_TILES,
    )

    @field_validator("start")
    @classmethod
    def _check_start(cls, text: str) -> str:
        if "M" not in text:
            raise SettingError("the start tile needs a map space (M) for the start chip.")
        return text

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if self.removed > len(self.tiles):
            raise SettingError(
                f'"removed" is {self.removed}, but "tiles" lists only {len(self.tiles)}.', "removed", "tiles"
            )
        spaces = sum(len(parse_tile(text).spaces) for text in (self.start, self.goal, *self.tiles))
        if spaces > limits.MAX_SPACES:
            raise SettingError(
                f"the tiles have {spaces:,} spaces in all. The limit is {limits.MAX_SPACES:,}.",
                "tiles",
                "start",
                "goal",
            )
        return self


class GisborneSettings(Settings):
    game_title: ClassVar[str] = "Gisborne"
    min_players: ClassVar[int] = limits.MIN_PLAYERS
    max_players: ClassVar[int] = limits.MAX_PLAYERS
    added_keys: ClassVar[tuple[str, ...]] = ("jetty_order", "extra_cards")

    start_hand: Draw = setting(5, "Movement cards dealt to each player, besides the camp card.")
    max_play: int = setting(5, "The most cards in one play.", ge=1, le=limits.MAX_PLAY)
    camp_refill: Draw = setting(2, "Cards drawn after camping.")
    village_refill: Draw = setting(1, "Cards drawn after moving from a village, whatever was played.")
    swamp_divisor: int = setting(
        2,
        "A move from a swamp is divided by this and rounded down.",
        ge=1,
        le=limits.MAX_PLAY * limits.MAX_CARD_VALUE,
    )
    river_limit: int = setting(
        4, "Cards that may be carried over a river, the camp card among them.", ge=1, le=limits.MAX_CARDS + 1
    )
    wolf_takes: Literal["lowest", "highest", "latest"] = setting(
        "lowest", "Which of a player's chips a wolf takes.", "assumed"
    )
    passed_chip_settles: bool = setting(
        True, "Whether a chip that everyone has passed brings a settlement too.", "assumed"
    )
    jetty_order: Literal["seat", "random", "shortest"] = setting(
        "seat",
        "Who is ahead on the jetty: the lower seat, an order drawn at the set-up, "
        "or in each round the shorter play, with equal ones by lot.",
        "assumed",
    )
    extra_cards: tuple[Draw, ...] = setting(
        (),
        "Cards added to the starting hand of seat 1, seat 2 and so on. Seats not listed get none.",
        "house rule",
        max_length=limits.MAX_PLAYERS,
    )
    max_rounds: int = setting(
        200,
        "A game still going after this many rounds is stopped, scored and counted as truncated.",
        "house rule",
        ge=1,
        le=limits.MAX_ROUNDS,
    )
    cards: Cards = setting({}, "The deck of movement cards, by colour.")
    chips: Chips = setting({}, "The map chips.")
    bonus: dict[PlayerCount, Annotated[tuple[Draw, ...], Field(max_length=limits.MAX_PLAYERS)]] = setting(
        {3: (3, 2, 2), 4: (3, 2, 1, 2), 5: (3, 2, 1, 1, 2)},
        "For each number of players, the cards due in a settlement, from the front pawn to the last. "
        "Only the middle ranks rest on reviews.",
        "reviews",
    )
    course: Course = setting({}, f"The tiles, a character for each space: {LEGEND}.")

    def most_plays(self) -> int:
        """The distinct plays of movement cards that the whole deck allows, with colours mixed."""
        by_size = [1] + [0] * self.max_play
        for count in self.cards.kind_counts():
            by_size = [sum(by_size[max(0, size - count) : size + 1]) for size in range(len(by_size))]
        return sum(by_size[1:])

    @model_validator(mode="after")
    def _check_plays(self) -> Self:
        if self.most_plays() > limits.MAX_OPTIONS:
            raise SettingError(
                f"a hand could make {self.most_plays():,} different plays on a village, and the limit is "
                f'{limits.MAX_OPTIONS:,}. Lower "max_play", or give "cards" fewer values.',
                "max_play",
                "cards",
            )
        return self

    def check_players(self, players: int) -> None:
        super().check_players(players)
        if len(self.bonus[players]) != players:
            raise SettingError(
                f'"bonus.{players}" needs an entry for each of the {players} ranks, '
                f"but is {list(self.bonus[players])}.",
                f"bonus.{players}",
            )
        deck = sum(self.cards.kind_counts())
        if self.start_hand * players > deck:
            raise SettingError(
                f'a "start_hand" of {self.start_hand} for {players} players takes '
                f"{self.start_hand * players} cards, but the deck has {deck}.",
                "start_hand",
                "cards",
            )
        self._check_extra_cards(players, deck - self.start_hand * players)

    def _check_extra_cards(self, players: int, spare: int) -> None:
        check_seats("extra_cards", self.extra_cards, players)
        for seat, extra in enumerate(self.extra_cards, start=1):
            if self.start_hand + extra > limits.MAX_DRAW:
                raise SettingError(
                    f'"extra_cards" gives seat {seat} a starting hand of {self.start_hand + extra} cards. '
                    f"The limit is {limits.MAX_DRAW}.",
                    "extra_cards",
                    "start_hand",
                )
        if sum(self.extra_cards) > spare:
            raise SettingError(
                f'"extra_cards" adds up to {sum(self.extra_cards)}, but the deck has only {spare} left '
                f'once {players} players have their "start_hand" of {self.start_hand}.',
                "extra_cards",
                "start_hand",
                "cards",
            )


PRESETS: dict[str, dict[str, Any]] = {"default": {}}
