"""The parameters of `expert`. docs/gisborne-strategies.md gives the command that tunes them.

A stride is the mean value of a movement card: 2.35 spaces with the standard deck.
"""

from typing import Final

from ...policy import Param

WEIGHTS: Final = {
    "pace": Param(1.392, 0, 2, "Points for moving one stride."),
    "pace_early": Param(0.6815, -1, 1.5, "More for it at the start of the game."),
    "hand": Param(2.073, 0, 3, "Points for a drawn card."),
    "hand_early": Param(1.563, -1, 2, "More for it at the start of the game."),
    "hand_fade": Param(1.718, 0.1, 12, "The strides to go at which a card has lost half its worth."),
    "hand_glut": Param(0.07735, 0, 0.12, "How fast further cards lose worth in a big hand."),
    "card": Param(-0.2612, -0.3, 1, "The worth of a held card apart from its value, in drawn cards."),
    "pip": Param(0.8768, 0, 1.6, "The worth of a stride's value in hand, in drawn cards."),
    "pip_toll": Param(
        0.1661, -0.2, 0.6, "How much less that is for each card of refill that the colour forgoes."
    ),
    "toll": Param(
        0.1493, -0.5, 1, "The cost of holding a colour at all, for each card of refill that it forgoes."
    ),
    "variety": Param(0.07229, -0.6, 1, "The worth of holding a colour at all."),
    "burst": Param(0.2019, -0.3, 0.7, "Points for each stride of the longest play left in hand."),
    "burst_late": Param(-0.1315, -0.5, 1.5, "More for it near the beach."),
    "river_loss": Param(
        0.8245, 0, 1, "The share of their worth that is lost with the cards over a river's limit."
    ),
    "river_sight": Param(9.129, 1, 10, "The strides at which a river starts to matter."),
    "river_squeeze": Param(0.499, 0, 1, "How much of a card over the limit is written off before a river."),
    "river_slack": Param(0.7469, 0, 7, "The cards over the limit that can be spent in crossing."),
    "chip": Param(1.153, 0, 2.5, "The worth of a point in a chip."),
    "chip_base": Param(-0.1181, -1.5, 3, "Points for taking any chip."),
    "gamble": Param(1.21, 0, 1.5, "Trust in the odds of a chip on a tile that is still face down."),
    "explore": Param(-0.6682, -1.5, 1.5, "Points for ending on such a tile."),
    "first_unlaid": Param(1.379, -1.5, 1.5, "More for it when that takes the lead."),
    "lure": Param(
        0.2639, 0, 1.5, "Points, for each point of the next chip, for keeping the cards that land on it."
    ),
    "lure_base": Param(0.3131, 0, 5, "Points added to that chip."),
    "lure_fade": Param(0.0273, 0, 0.5, "How fast that fades with each stride to the chip."),
    "lure_draw": Param(0.2256, 0, 0.5, "The chance that a drawn card makes up a missing distance."),
    "near_chip": Param(
        -0.371, -0.4, 0.8, "Points, for each point of the next chip, for stopping short of it."
    ),
    "contest": Param(0.454, 0, 1, "The chance of losing that chip to each rival who stops nearer to it."),
    "sweep": Param(0.8575, 0, 2, "The worth of a point in a chip that is collected by passing it last."),
    "sweep_settlement": Param(-0.09265, -0.5, 2, "The weight of the settlement that this brings."),
    "trail": Param(
        0.4335, -0.3, 0.8, "Points, for each point lying between it and the leader, for being last."
    ),
    "wolf": Param(1.441, 0, 2.5, "The cost of a point lost to a wolf."),
    "swamp": Param(1.841, 0, 2.5, "The cost of ending on a swamp that halves the next move."),
    "village": Param(1.431, -1, 1.5, "Points for ending on a village."),
    "own_settlement": Param(0.7281, 0, 2, "The weight of the settlement that its own chip brings."),
    "settlement": Param(0.9524, 0, 2, "The weight of the settlements that rivals are expected to bring."),
    "rank": Param(0.4699, -0.4, 1.2, "The weight of its place for later settlements."),
    "rank_early": Param(0.1855, -1, 1, "More for it at the start of the game."),
    "first": Param(1.093, -1.5, 2, "Points for leading."),
    "first_early": Param(-0.382, -2, 2, "More for it at the start of the game."),
    "cushion": Param(0.02242, -1.5, 3, "Points for being well ahead of the dangerous rivals."),
    "cushion_scale": Param(0.3369, 0.05, 1.5, "How much of that one stride gives."),
    "last_cards": Param(1.088, 0, 1.8, "The worth of a bonus card to the last pawn, which cannot box it."),
    "rivalry": Param(-0.1171, -0.5, 3, "The weight of taking bonus cards from the dangerous rivals."),
    "threat_focus": Param(0.06743, 0, 0.6, "How much a rival's points make it the dangerous one."),
    "threat_race": Param(0.5205, 0, 2, "How much its place and hand do."),
    "finish": Param(1.946, -5, 6, "Points for ending the game."),
    "finish_margin": Param(3.566, 0, 16, "More if that wins it, less if that loses it."),
    "rival_step": Param(1.418, 0, 2.5, "The strides that a rival is expected to move."),
    "rival_hand": Param(0.5097, 0, 0.6, "More for each card that it holds."),
    "rival_spread": Param(0.7923, 0.1, 2, "The spread of that move, in strides."),
    "rival_hand_spread": Param(0.2034, 0, 0.4, "More for each card that it holds."),
    "rival_village": Param(0.9873, 0.7, 2.5, "How much bigger its hand counts on a village."),
    "rival_camp": Param(
        0.00492, 0, 0.5, "The chance that it stays behind a pawn that has only just passed it."
    ),
    "rival_aim": Param(0.5996, 0, 1, "The chance that a rival with a big hand lands on a chip within reach."),
    "rival_reach": Param(1.86, 0, 4, "That reach, in strides."),
    "rival_hand_reach": Param(0.08872, 0, 1, "More for each card that it holds."),
    "rival_edge": Param(
        0.3379, 0.05, 1.2, "How fast the chance falls with each stride at the edge of its reach."
    ),
    "keep": Param(-3.338, -8, 10, "The hand size to fill up to in a settlement, next to the beach."),
    "keep_late": Param(7.833, -6, 8, "More with 6 strides to go."),
    "keep_middle": Param(9.846, -6, 10, "More again with 16."),
    "keep_early": Param(13.7, -4, 16, "More again with 40."),
    "keep_behind": Param(9.846, -10, 10, "More when far behind the strongest runner."),
    "keep_ahead": Param(12.66, -4, 14, "Fewer when far ahead of it."),
    "keep_rival": Param(1.779, 0, 2, "The strides that a card in hand counts for in that gap."),
    "keep_first": Param(0.09325, -4, 4, "More when leading."),
    "keep_crowd": Param(-0.8692, -3, 3, "More for each player beyond four."),
    "keep_margin": Param(2.351, -6, 6, "More when far ahead on points."),
    "keep_table": Param(-0.07788, -1, 1, "More for each card beyond five in the rivals' mean hand."),
    "keep_pending": Param(2.209, -2, 3, "Fewer for each further settlement in this round."),
    "keep_river": Param(
        0.4451, 0, 1.5, "The share of the cards over a river's limit that it does without before one."
    ),
    "keep_pips": Param(0.8619, 0, 1.5, "How far it measures its hand by value and not by number."),
}
