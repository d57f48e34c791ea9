"""The strategies of the library: `expert`, and the named plans that a person could follow at the table.

All play with `player.play`, and so share one compiled function. A plan starts from the weights of `expert`,
fixes some of them, and offers a few as parameters, within bounds that keep it to its name.
"""

from __future__ import annotations

from dataclasses import replace

from ....engine.policy import Param, Policy, Strategy
from .habits import CAPTAIN, DECOY, FERRY, HIGHLANDER, PASSENGER, SWIMMER
from .player import play
from .weights import HABITS, WEIGHTS


def _strategy(name: str, doc: str, params: dict[str, Param], **fixed: float) -> Policy:
    constants = {name: param.default for name, param in WEIGHTS.items()} | HABITS | fixed
    return Policy(Strategy("survive", name, doc, play, False, params, built_in=True, constants=constants))


def _weights(**chosen: float | tuple[float, float, float]) -> dict[str, Param]:
    """Weights of `expert` with other defaults, or with other defaults and bounds."""
    params = {}
    for name, given in chosen.items():
        usual = WEIGHTS[name]
        default, low, high = given if isinstance(given, tuple) else (given, usual.low, usual.high)
        params[name] = replace(usual, default=default, low=low, high=high)
    return params


expert = _strategy(
    "expert",
    "Weighs every choice by each explorer's value times its chance of getting out, less the same for its "
    "rivals. The strongest of the hand-written strategies, and a yardstick: its play is fixed.",
    WEIGHTS,
)

captain = _strategy(
    "captain",
    "Fills boats of its own, high values first, and rows them home. It never boards beside a rival.",
    {"zeal": Param(0.7, 0.6, 2, "A bonus for joining one of its own in a boat.")}
    | _weights(fill=(2, 1.5, 5), claim=0.3, cluster=(1.2, 1, 4), fetch=0.6, berth=0.1),
    plan=CAPTAIN,
)

passenger = _strategy(
    "passenger",
    "Rides in other players' boats without ever taking the majority, and lets them do the rowing. "
    "It is slow to take an empty boat, and puts one explorer in it at most.",
    {"zeal": Param(0.7, 0.6, 2, "A bonus for boarding beside a rival, and the cost of rowing one.")}
    | _weights(
        outvoted=(0.0, -0.3, 0.1), claim=(-0.4, -1, -0.3), grudge=(0.0, -1, 0.5), fetch=0.5, berth=0.1
    ),
    plan=PASSENGER,
)

swimmer = _strategy(
    "swimmer",
    "Swims for it, high values first, steering clear of sharks and serpents. It never boards a boat, and "
    "rows only one that has picked it up or that others want.",
    _weights(swim=0.7, stroke=0.25, ashore=0.9, shark=0.5, serpent=0.6, keep_dolphin=0.5, deny=0.01),
    plan=SWIMMER,
)

highlander = _strategy(
    "highlander",
    "Waits on high ground while the others draw the attacks, and sets out only when much of the island "
    "has sunk.",
    {"patience": Param(0.3, 0.3, 0.8, "The share of the island that sinks before anyone leaves it.")}
    | _weights(mountain=(9, 8, 14), forest=(6, 0, 8), footing=(0.5, 0.3, 0.7), fetch=0.6, deny=0.03),
    plan=HIGHLANDER,
)

ferry = _strategy(
    "ferry",
    "Runs one boat at a time: loads it, lands its explorers, and rows it back for more.",
    {"zeal": Param(0.8, 0.5, 3, "A bonus for each stroke back to those who wait, and for loading again.")}
    | _weights(cluster=(2, 1.5, 5), fill=1.4, seat=0.0, fetch=(1.0, 0.8, 4), serpent=0.5),
    plan=FERRY,
)

hunter = _strategy(
    "hunter",
    "Hunts its rivals with the creatures, its tiles and the sinking, even at a cost to its own explorers.",
    _weights(
        malice=(4, 3, 8),
        straggler=(0.4, 0.3, 1),
        menace=(0.8, 0.5, 2),
        guard=(1, 0, 2),
        capsize=(1, 0.9, 1.5),
        topple=(0.8, 0.5, 2),
    ),
    keep_serpent=0,
    keep_creature=0,
)

decoy = _strategy(
    "decoy",
    "Sends its cheap explorers out first, to take the boats and draw the attacks. The valuable ones follow "
    "later.",
    {
        "patience": Param(0.2, 0.2, 0.7, "The share of the island that sinks before a valuable one leaves."),
        "zeal": Param(0.3, 0.2, 1.5, "A bonus for each cheap explorer that sets out before then."),
        "feint": Param(1, 1, 5, "How many of its cheapest it places first, where rivals expect the best."),
    }
    | _weights(forest=7, mountain=7, fill=1.4),
    plan=DECOY,
)

PLANS = (captain, passenger, swimmer, highlander, ferry, hunter, decoy)
