"""The weights of the evaluator, which are the parameters of `expert`."""

from typing import Final

from ...policy import Param

# What only the named strategies set. `plan` is one of those in `habits.py`.
HABITS: Final = {"plan": 0, "zeal": 0, "patience": 0, "feint": 0}

WEIGHTS: Final = {
    # What explorers are worth.
    "focus": Param(0.361, -0.5, 2, "How much more the high values count while there is time."),
    "spite": Param(0.664, 0, 1.5, "What a rival's point is worth to deny, with four players."),
    "duel": Param(1.232, 0, 2, "The same with two players; other counts follow from the two."),
    "malice": Param(1.0, 0.3, 3, "How many times more that is in moving creatures and sinking tiles."),
    "envy": Param(0.24, 0, 0.8, "How much more a rival counts for each explorer's worth of lead."),
    "order": Param(0.527, 0, 1, "Trust that rivals placed their high values first."),
    # The chance of getting out.
    "afloat": Param(0.869, 0.4, 1, "The chance from a boat in an exit."),
    "row": Param(0.352, 0.02, 0.8, "How fast that falls with each hex to row."),
    "bend": Param(0.027, 0, 0.15, "How much faster it falls far out."),
    "swim": Param(0.574, 0.1, 1, "The chance from the water of an exit."),
    "stroke": Param(0.267, 0.05, 1, "How fast that falls with each hex to swim."),
    "ashore": Param(1.017, 0, 1.3, "A swimmer's chance that is kept by staying on a tile as far out."),
    "berth": Param(0.19, 0.02, 0.8, "The chance from a tile beside a free seat, as a share of a boat's."),
    "walk": Param(0.683, 0.05, 2, "How fast that falls with each step to the seat."),
    "pickup": Param(0.728, 0, 1.0, "A swimmer's chance of a seat, against that from a tile."),
    "haste": Param(4.38, 0.05, 8, "Turns left at which waiting has lost half of its worth."),
    "margin": Param(2.302, 0, 5, "Spare moves allowed for in judging whether there is time."),
    "footing": Param(0.366, 0, 0.7, "The chance lost by standing on the terrain that sinks next."),
    "subside": Param(0.149, 0, 1, "The share of that lost on the terrain after it."),
    "shelter": Param(0.29, 0, 1, "The share of it spared on a tile that the sea has not reached."),
    "undertow": Param(0.184, 0, 1.5, "More lost there, for the chance that the tile hides a whirlpool."),
    "blocked": Param(0.117, 0, 0.5, "The chance lost by a boat with no free stroke towards an exit."),
    "tied": Param(0.016, -0.3, 0.6, "The chance lost by sharing control of a boat."),
    "outvoted": Param(0.257, -0.3, 0.8, "The chance lost in a boat that others control."),
    # Danger.
    "serpent": Param(
        0.798, 0, 1.5, "Fear of a serpent within reach, against the chance that a rival rolls it."
    ),
    "shark": Param(0.643, 0, 1.5, "The same for a shark."),
    "whale": Param(0.185, 0, 1.5, "The same for a whale."),
    "relay": Param(0.451, 0, 1.5, "Fear that two rivals bring a creature up in turn."),
    "drift": Param(0.062, 0, 1, "Fear of a creature two rolls away, for later turns."),
    "lurk": Param(0.138, 0, 1, "Fear of a serpent three rolls away, against two."),
    "shield": Param(0.863, 0, 1, "The fear that a repelling tile in hand takes away."),
    "company": Param(0.568, 0, 1, "Trust that rivals spare a boat that they are in."),
    "whirl": Param(1.815, 0, 4, "Fear of whirlpools beside the coast."),
    # Moves.
    "effort": Param(0.507, 0.1, 1.5, "What each further move of a plan costs, against the first."),
    "bank": Param(0.164, -0.2, 0.6, "A bonus for landing."),
    "claim": Param(0.212, -0.3, 0.6, "A bonus for taking a first seat in a boat."),
    "seat": Param(-0.166, -0.6, 0.6, "A bonus for taking a further seat."),
    "contest": Param(0.05, -0.3, 0.6, "A bonus for taking a seat that another explorer could take."),
    "fetch": Param(0.891, 0, 4, "The weight of bringing a boat nearer to a waiting explorer."),
    "queue": Param(0.239, 0, 1, "How much the others who wait add to that."),
    "lifeline": Param(0.396, 0, 3, "How much a waiting swimmer counts, against an explorer on a tile."),
    "fill": Param(1.559, 0, 3, "Reluctance to row away from a waiting explorer."),
    "approach": Param(0.589, 0, 1, "The weight of a walk and a boarding as one plan."),
    "collect": Param(0.649, 0, 1.2, "The weight of a stroke and a boarding as one plan."),
    "deny": Param(0.047, 0, 0.15, "A bonus for each explorer from whom a free seat is rowed away."),
    # Creatures and the sinking.
    "guard": Param(2.639, 0, 6, "The weight of keeping creatures out of reach of one's own."),
    "menace": Param(0.598, 0, 3, "The weight of leaving them within reach of rivals."),
    "timing": Param(0.697, 0, 4, "More of that for rivals before whose turn others will roll."),
    "stalk": Param(0.913, 0, 1.5, "How much of both remains beyond a creature's reach."),
    "block": Param(0.469, 0, 1.5, "The weight of a serpent that lies between its prey and an exit."),
    "ambush": Param(0.187, 0, 1, "The same for a shark or a whale."),
    "foresight": Param(0.209, 0, 1, "How much one's own explorers on land count as prey."),
    "capsize": Param(0.641, 0.1, 1.5, "The share of a boat's worth that a whale destroys."),
    "bite": Param(1.42, 0.2, 3, "The weight of swimmers as prey, against boats."),
    "straggler": Param(0.04, 0, 0.5, "The chance granted to any swimmer as prey, however far out."),
    "topple": Param(0.47, 0, 2, "The weight of the explorers on a tile that is sunk."),
    "ducking": Param(0.532, -0.3, 2, "The harm of being put in the water, besides the tile's back."),
    "salvage": Param(1.349, 0, 4, "The good of a tile that may turn out to be a boat."),
    "thrift": Param(0.518, 0, 3, "How much one's own explorers count there."),
    "feed": Param(0.784, 0, 3, "The harm of being put in the water within a creature's reach."),
    "spawn": Param(0.489, 0, 1, "The weight of the shark or whale that a tile may bring."),
    # Tiles in hand.
    "keep_dolphin": Param(1.27, 0, 2.5, "The gain, in mean values, for which a dolphin is played early on."),
    "keep_wind": Param(0.016, 0, 1.5, "The same for the wind."),
    "keep_serpent": Param(0.067, 0, 1.5, "The same for moving a serpent."),
    "keep_creature": Param(0.142, 0, 1.5, "The same for moving a shark or a whale."),
    "follow": Param(1.193, 0, 2, "The weight of the moves that can follow the wind."),
    # The set-up. A step nearer an exit counts 1 for a tile.
    "clear_exit": Param(1.315, -0.5, 3, "For a tile: each step nearer an exit that has no serpent."),
    "coast": Param(1.117, -1, 4, "For a tile: being beside the open sea."),
    "cape": Param(0.527, -1, 1, "For a tile: each side on the open sea."),
    "outlet": Param(1.171, -1, 3, "For a tile: open sea on the way to an exit."),
    "forest": Param(5.113, -2, 10, "For a tile: being forest, not beach."),
    "mountain": Param(5.066, -2, 10, "For a tile: being mountain, not beach."),
    "late_height": Param(-0.32, -1.5, 2, "How much more height counts for the explorers placed last."),
    "cluster": Param(-0.582, -2, 2, "For a tile: each of one's first four explorers beside it."),
    "elbow_room": Param(
        -0.523, -2, 1.5, "Against a tile: each explorer beside it. Below 0 it seeks company."
    ),
    "head_start": Param(1.323, 0, 4, "For a berth: each step nearer an exit."),
    "clear_berth": Param(0.951, -0.5, 2, "For a berth: each step nearer an exit that has no serpent."),
    "grudge": Param(1.592, -1, 6, "For a berth: how much the rivals beside it count against it."),
    "precedence": Param(1.133, -1, 6, "For a berth: how much more those count who move first."),
    "second_boat": Param(0.081, 0, 1.2, "For a berth: how much an explorer counts who has a boat already."),
    "hinterland": Param(0.066, 0, 1, "For a berth: how much an explorer two steps away counts."),
}
