"""The weights of the evaluator, which are the parameters of `expert`."""

from typing import Final

from ....engine.policy import Param

# What only the named strategies set. `plan` is one of those in `habits.py`.
HABITS: Final = {"plan": 0, "zeal": 0, "patience": 0, "feint": 0}

WEIGHTS: Final = {
    # What explorers are worth.
    "focus": Param(0.67, -0.5, 2, "How much more the high values count while there is time."),
    "spite": Param(0.4939, 0, 1.5, "What a rival's point is worth to deny, with four players."),
    "duel": Param(1.123, 0, 2, "The same with two players; other counts follow from the two."),
    "malice": Param(1.0, 0.3, 3, "How many times more that is in moving creatures and sinking tiles."),
    "envy": Param(0.32, 0, 0.8, "How much more a rival counts for each explorer's worth of lead."),
    "order": Param(0.54, 0, 1, "Trust that rivals placed their high values first."),
    # The chance of getting out.
    "afloat": Param(0.93, 0.4, 1, "The chance from a boat in an exit."),
    "row": Param(0.3633, 0.02, 0.8, "How fast that falls with each hex to row."),
    "bend": Param(0.03, 0, 0.15, "How much faster it falls far out."),
    "swim": Param(0.7323, 0.1, 1, "The chance from the water of an exit."),
    "stroke": Param(0.2157, 0.05, 1, "How fast that falls with each hex to swim."),
    "ashore": Param(0.9753, 0, 1.3, "A swimmer's chance that is kept by staying on a tile as far out."),
    "berth": Param(0.09, 0.02, 0.8, "The chance from a tile beside a free seat, as a share of a boat's."),
    "walk": Param(0.67, 0.05, 2, "How fast that falls with each step to the seat."),
    "pickup": Param(0.7, 0, 1.0, "A swimmer's chance of a seat, against that from a tile."),
    "haste": Param(5.4, 0.05, 8, "Turns left at which waiting has lost half of its worth."),
    "margin": Param(2.4, 0, 5, "Spare moves allowed for in judging whether there is time."),
    "footing": Param(0.37, 0, 0.7, "The chance lost by standing on the terrain that sinks next."),
    "subside": Param(0.1, 0, 1, "The share of that lost on the terrain after it."),
    "shelter": Param(0.3, 0, 1, "The share of it spared on a tile that the sea has not reached."),
    "undertow": Param(0.31, 0, 1.5, "More lost there, for the chance that the tile hides a whirlpool."),
    "blocked": Param(0.11, 0, 0.5, "The chance lost by a boat with no free stroke towards an exit."),
    "tied": Param(0.004, -0.3, 0.6, "The chance lost by sharing control of a boat."),
    "outvoted": Param(0.2649, -0.3, 0.8, "The chance lost in a boat that others control."),
    # Danger.
    "serpent": Param(
        0.8885, 0, 1.5, "Fear of a serpent within reach, against the chance that a rival rolls it."
    ),
    "shark": Param(0.64, 0, 1.5, "The same for a shark."),
    "whale": Param(0.23, 0, 1.5, "The same for a whale."),
    "relay": Param(0.29, 0, 1.5, "Fear that two rivals bring a creature up in turn."),
    "drift": Param(0.059, 0, 1, "Fear of a creature two rolls away, for later turns."),
    "lurk": Param(0.15, 0, 1, "Fear of a serpent three rolls away, against two."),
    "shield": Param(0.85, 0, 1, "The fear that a repelling tile in hand takes away."),
    "company": Param(0.53, 0, 1, "Trust that rivals spare a boat that they are in."),
    "whirl": Param(1.9, 0, 4, "Fear of whirlpools beside the coast."),
    # Moves.
    "effort": Param(0.32, 0.1, 1.5, "What each further move of a plan costs, against the first."),
    "bank": Param(0.16, -0.2, 0.6, "A bonus for landing."),
    "claim": Param(0.37, -0.3, 0.6, "A bonus for taking a first seat in a boat."),
    "seat": Param(-0.067, -0.6, 0.6, "A bonus for taking a further seat."),
    "contest": Param(0.081, -0.3, 0.6, "A bonus for taking a seat that another explorer could take."),
    "fetch": Param(0.57, 0, 4, "The weight of bringing a boat nearer to a waiting explorer."),
    "queue": Param(0.25, 0, 1, "How much the others who wait add to that."),
    "lifeline": Param(0.3, 0, 3, "How much a waiting swimmer counts, against an explorer on a tile."),
    "fill": Param(1.7, 0, 3, "Reluctance to row away from a waiting explorer."),
    "approach": Param(0.61, 0, 1, "The weight of a walk and a boarding as one plan."),
    "collect": Param(0.5, 0, 1.2, "The weight of a stroke and a boarding as one plan."),
    "deny": Param(0.041, 0, 0.15, "A bonus for each explorer from whom a free seat is rowed away."),
    # Creatures and the sinking.
    "guard": Param(1.481, 0, 6, "The weight of keeping creatures out of reach of one's own."),
    "menace": Param(0.58, 0, 3, "The weight of leaving them within reach of rivals."),
    "timing": Param(0.77, 0, 4, "More of that for rivals before whose turn others will roll."),
    "stalk": Param(0.91, 0, 1.5, "How much of both remains beyond a creature's reach."),
    "block": Param(0.4, 0, 1.5, "The weight of a serpent that lies between its prey and an exit."),
    "ambush": Param(0.19, 0, 1, "The same for a shark or a whale."),
    "foresight": Param(0.26, 0, 1, "How much one's own explorers on land count as prey."),
    "capsize": Param(0.64, 0.1, 1.5, "The share of a boat's worth that a whale destroys."),
    "bite": Param(1.5, 0.2, 3, "The weight of swimmers as prey, against boats."),
    "straggler": Param(0.04, 0, 0.5, "The chance granted to any swimmer as prey, however far out."),
    "topple": Param(0.46, 0, 2, "The weight of the explorers on a tile that is sunk."),
    "ducking": Param(0.49, -0.3, 2, "The harm of being put in the water, besides the tile's back."),
    "salvage": Param(1.4, 0, 4, "The good of a tile that may turn out to be a boat."),
    "thrift": Param(0.51, 0, 3, "How much one's own explorers count there."),
    "feed": Param(0.72, 0, 3, "The harm of being put in the water within a creature's reach."),
    "spawn": Param(0.5, 0, 1, "The weight of the shark or whale that a tile may bring."),
    # Tiles in hand.
    "keep_dolphin": Param(1.3, 0, 2.5, "The gain, in mean values, for which a dolphin is played early on."),
    "keep_wind": Param(0.081, 0, 1.5, "The same for the wind."),
    "keep_serpent": Param(0.067, 0, 1.5, "The same for moving a serpent."),
    "keep_creature": Param(0.081, 0, 1.5, "The same for moving a shark or a whale."),
    "follow": Param(1.2, 0, 2, "The weight of the moves that can follow the wind."),
    # The set-up. A step nearer an exit counts 1 for a tile.
    "clear_exit": Param(1.4, -0.5, 3, "For a tile: each step nearer an exit that has no serpent."),
    "coast": Param(1.1, -1, 4, "For a tile: being beside the open sea."),
    "cape": Param(0.78, -1, 1, "For a tile: each side on the open sea."),
    "outlet": Param(1.5, -1, 3, "For a tile: open sea on the way to an exit."),
    "forest": Param(6.91, -2, 10, "For a tile: being forest, not beach."),
    "mountain": Param(7.502, -2, 10, "For a tile: being mountain, not beach."),
    "late_height": Param(-0.32, -1.5, 2, "How much more height counts for the explorers placed last."),
    "cluster": Param(-1.312, -2, 2, "For a tile: each of one's first four explorers beside it."),
    "elbow_room": Param(-0.65, -2, 1.5, "Against a tile: each explorer beside it. Below 0 it seeks company."),
    "head_start": Param(1.3, 0, 4, "For a berth: each step nearer an exit."),
    "clear_berth": Param(0.93, -0.5, 2, "For a berth: each step nearer an exit that has no serpent."),
    "grudge": Param(1.3, -1, 6, "For a berth: how much the rivals beside it count against it."),
    "precedence": Param(1.3, -1, 6, "For a berth: how much more those count who move first."),
    "second_boat": Param(0.18, 0, 1.2, "For a berth: how much an explorer counts who has a boat already."),
    "hinterland": Param(0.055, 0, 1, "For a berth: how much an explorer two steps away counts."),
}
