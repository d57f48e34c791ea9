"""The strategies of the library."""

from ...policy import Policy, Strategy
from .player import play
from .weights import WEIGHTS

expert = Policy(
    Strategy(
        "survive",
        "expert",
        "Weighs every choice by each explorer's value times its chance of getting out, less the rivals'.",
        play,
        scores=False,
        params=WEIGHTS,
        built_in=True,
    )
)
