from typing import Any

import pytest
from pydantic import BaseModel, Field

from meeplecarlo.analysis.inputs import parse_document, validate
from meeplecarlo.sim.errors import InputError


class Seat(BaseModel):
    pawn: int | None = Field(None, ge=0)
    hand: list[str] | int = 0


class Position(BaseModel):
    to_move: int
    label: str = ""
    seats: list[Seat] = []
    weights: dict[str, float] = {}
    extra: Any = None


def read(text):
    return validate(Position, parse_document(text, "p.toml"))


def test_any_model_is_read_tolerantly():
    text = """
        To-Move = "2"
        label = 1.50
        extra = [1, { a = 'b' }]
        weights = { Thrift = "0.5" }
        [[Seats]]
        PAWN = "4"
        hand = 3
        [[Seats]]
        hand = bronze 1, gold 4
    """
    assert read(text) == Position(
        to_move=2,
        label="1.50",
        extra=[1, {"a": "b"}],
        weights={"Thrift": 0.5},
        seats=[Seat(pawn=4, hand=3), Seat(hand=["bronze 1", "gold 4"])],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'p.toml: "to_move" is missing.'),
        (
            "to_move = 1\n[[seats]]\n[[seats]]\npawn = -1",
            'p.toml, line 4: "pawn" in entry 2 of "seats" must be at least 0, not -1.',
        ),
        (
            "[[seats]]\npawn = x",
            'p.toml, line 2: "pawn" in entry 1 of "seats" must be a whole number, not "x".',
        ),
        (
            "[[seats]]\npwan = 1",
            'p.toml, line 2: unknown key "pwan" in entry 1 of "seats". Did you mean "pawn"?',
        ),
    ],
)
def test_mistakes_in_a_list_of_tables_are_located(text, message):
    with pytest.raises(InputError) as error:
        read(text)
    assert str(error.value) == message
