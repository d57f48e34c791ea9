"""The strategies of the library."""

from ...policy import Policy, Strategy
from .player import play
from .weights import HABITS, WEIGHTS

expert = Policy(
    Strategy(
        "survive",
        "expert",
        "Weighs every choice by each explorer's value times its chance of getting out, less the rivals'.",
        play,
        scores=False,
        params=WEIGHTS,
        constants={name: param.default for name, param in WEIGHTS.items()} | HABITS,
        built_in=True,
    )
)
