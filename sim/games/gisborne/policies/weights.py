"""The parameters of `expert`. docs/gisborne-strategies.md says where they come from.

A stride is the mean value of a movement card: 2.35 spaces with the standard deck.
"""

from typing import Final

from ....engine.policy import Param

WEIGHTS: Final = {
    "pace": Param(1.83, 0.3, 4, "Points for moving one stride."),
    "pace_early": Param(2.148, -1, 4, "More for it at the start of the game."),
    "pace_crowd": Param(0.09455, -0.5, 0.5, "More for each player beyond four."),
    "hand": Param(2.609, 0.5, 6, "Points for a drawn card."),
    "hand_early": Param(2.521, -1, 4, "More for it at the start of the game."),
    "hand_fade": Param(4.423, 0.1, 12, "The strides to go at which a card has lost half its worth."),
    "hand_glut": Param(0.01841, 0, 0.15, "How fast further cards lose worth in a big hand."),
    "hand_glut_wet": Param(0.02399, 0, 0.1, "More if every tile still face down has a river."),
    "pip": Param(0.9264, 0.2, 1.8, "The worth of a stride's value in hand, in drawn cards."),
    "pip_toll": Param(
        0.07624, -0.2, 0.6, "How much less that is for each card of refill that the colour forgoes."
    ),
    "toll": Param(
        0.21, -0.5, 1, "The cost of holding a colour at all, for each card of refill that it forgoes."
    ),
    "overflow": Param(0.2235, -0.3, 0.6, "The cost of each card of a colour beyond what one play can use."),
    "burst": Param(0.3178, -0.3, 0.7, "Points for each stride of the longest play left in hand."),
    "village_burst": Param(1.319, 0, 2, "How far mixing colours on a village counts towards that play."),
    "sprint": Param(2.755, -2, 8, "Points for being able to reach the beach in the next round."),
    "sprint_margin": Param(2.701, -3, 6, "More if that would win the game."),
    "sprint_sure": Param(0.8352, 0, 1.6, "The share of that earned by a longest play that just reaches it."),
    "sprint_edge": Param(0.3726, 0.05, 1.2, "How fast the share falls with each stride that is missing."),
    "sprint_draw": Param(0.3725, 0, 1.2, "The strides that a drawn card adds to that play."),
    "river_loss": Param(
        0.665, 0, 1, "The share of their worth that is lost with the cards over a river's limit."
    ),
    "river_sight": Param(18.14, 2, 24, "The strides at which a river starts to matter."),
    "river_squeeze": Param(0.3091, 0, 1, "How much of a card over the limit is written off before a river."),
    "river_slack": Param(0.3572, -2, 5, "The cards over the limit that can be spent in crossing it."),
    "discard_burst": Param(
        0.3148, -0.3, 1, "At a river, the worth of a stride in the longest play, in drawn cards."
    ),
    "discard_aim": Param(
        0.4325, 0, 2, "At a river, the worth of keeping the cards that land on the next chip."
    ),
    "chip": Param(1.304, 0, 2.5, "Points for each point in a chip."),
    "chip_base": Param(0.1736, -1.5, 3, "Points for taking any chip."),
    "gamble": Param(0.9003, 0, 2, "Trust in the odds of a chip on a tile that is still face down."),
    "explore": Param(-0.5558, -2.5, 1, "Points for ending on such a tile."),
    "guess": Param(1.087, 0, 2, "Trust in the odds of that tile's terrain."),
    "first_unlaid": Param(1.752, -1, 3, "Points for taking the lead on such a tile."),
    "sweep": Param(0.8095, 0, 2, "The worth of a point in a chip that is collected by passing it last."),
    "trail": Param(0.7784, -0.3, 1.6, "Points for being last, for each point in the chips ahead."),
    "near": Param(0.2049, -0.5, 1, "Points, for each point in a chip, for stopping just short of it."),
    "near_first": Param(-0.2297, -0.8, 1.5, "More when leading, and so moving first."),
    "near_shortcut": Param(
        0.324, -0.3, 0.8, "The share of a shortcut's gain that stopping just short of it is worth."
    ),
    "near_fade": Param(0.05432, 0, 0.5, "How fast those fade with each stride."),
    "wolf": Param(1.166, 0, 3, "The cost of a point lost to a wolf."),
    "swamp": Param(3.7, 0, 6, "The cost of ending on a swamp that halves the next move."),
    "village": Param(1.436, -1, 4, "Points for ending on a village."),
    "village_hand": Param(0.1182, -0.6, 0.8, "More for each card that it could mix there."),
    "own_settlement": Param(0.5038, 0, 2, "The weight of the settlement that its own chip brings."),
    "settlement": Param(1.073, 0, 3, "The weight of the settlements that rivals are expected to bring."),
    "rank": Param(-0.09577, -0.4, 1.2, "The weight of its place for later settlements."),
    "rank_chips": Param(0.79, -0.2, 1.2, "More for each chip on the course, up to four."),
    "rank_crowd": Param(0.2698, -0.5, 0.5, "More for each player beyond four."),
    "first": Param(0.8616, -1.5, 2, "Points for leading."),
    "last_cards": Param(1.143, 0, 2.2, "The worth of a bonus card to the last pawn, which cannot box it."),
    "bonus_early": Param(0.3798, -0.6, 3, "How much more a bonus card is worth at the start of the game."),
    "rivalry": Param(2.106, -1, 5, "The weight of taking bonus cards from the dangerous rivals."),
    "threat_focus": Param(0.1423, 0, 0.6, "How much a rival's points make it the dangerous one."),
    "threat_race": Param(1.057, 0, 2, "How much its place and hand do."),
    "threat_late": Param(0.5719, 0, 1.5, "How much they still do at the end."),
    "finish": Param(2.411, -5, 6, "Points for ending the game."),
    "finish_won": Param(8.668, 0, 16, "More if that wins it by far."),
    "finish_lost": Param(7.422, 0, 24, "Less if that loses it by far."),
    "finish_scale": Param(0.7326, 0.1, 2, "How much of a wide margin one point is."),
    "finish_hand": Param(0.3388, 0, 2, "The share of its worth that the hand counts for on ending the game."),
    "finish_settlements": Param(
        0.5294, 0, 2, "Trust, in counting that margin, in the settlements that rivals may bring."
    ),
    "rival_step": Param(0.5124, 0, 2.5, "The strides that a rival with any card is expected to move."),
    "rival_hand": Param(0.4761, 0, 0.9, "More for each card that it holds."),
    "rival_first": Param(-0.131, -0.3, 0.3, "More if it leads."),
    "rival_spread": Param(0.9515, 0.1, 2, "The spread of that move, in strides."),
    "rival_hand_spread": Param(0.07144, 0, 0.4, "More for each card that it holds."),
    "rival_village": Param(1.823, 0.7, 2.5, "How much bigger its hand counts on a village."),
    "rival_most": Param(2.472, 1, 4, "The most cards that count, in full plays."),
    "rival_river": Param(0.5693, -1, 3, "The strides that it adds when a river would take its cards."),
    "rival_shortcut": Param(0.4701, -0.3, 1.2, "The share that it gains of a shortcut within reach."),
    "rival_aim": Param(0.1567, 0, 0.9, "The chance that a rival lands on a chip within reach."),
    "rival_greed": Param(0.05683, 0, 0.25, "More for each point in the chip, up to four."),
    "rival_reach": Param(2.238, 0, 5, "The strides at which that chance is halved."),
    "rival_edge": Param(
        0.2218, 0.05, 1.2, "How fast the chance falls with each stride at the edge of its reach."
    ),
    "rival_sprint": Param(-1.827, -4, 3, "The strides from which a rival reaches the beach half the time."),
    "rival_hand_sprint": Param(0.5011, 0, 1, "More for each card that it holds."),
    "rival_sprint_edge": Param(0.208, 0.05, 0.8, "How fast that chance falls with each further stride."),
    "keep": Param(5.204, -10, 12, "The hand size to fill up to in a settlement, next to the beach."),
    "keep_late": Param(4.776, -2, 16, "More with 6 strides to go."),
    "keep_middle": Param(5.756, -2, 20, "More again with 16."),
    "keep_early": Param(11.61, -4, 30, "More again with 40."),
    "keep_behind": Param(4.511, -6, 20, "More when far behind the strongest runner."),
    "keep_ahead": Param(26.38, 0, 45, "Fewer when far ahead of it."),
    "chase_hand": Param(
        0.6686, 0, 2.5, "The strides that a card in hand counts for in the gap to that runner."
    ),
    "chase_scale": Param(0.1092, 0.03, 0.6, "How much of a long gap one stride is."),
    "keep_first": Param(2.881, -4, 4, "More when leading."),
    "keep_crowd": Param(-0.7775, -3, 3, "More for each player beyond four."),
    "keep_margin": Param(9.303, -4, 16, "More when far ahead on points."),
    "keep_pending": Param(1.623, -1, 5, "Fewer for each further settlement in this round."),
    "keep_home": Param(12.17, -2, 20, "Fewer when one play would reach the beach."),
    "keep_river": Param(
        0.3161, 0, 1.5, "The share of the cards over a river's limit that it does without before one."
    ),
    "keep_wet": Param(1.48, -10, 16, "Fewer if every tile still face down has a river."),
    "keep_pips": Param(1.161, 0, 2, "How far it measures its hand by value and not by number."),
}
