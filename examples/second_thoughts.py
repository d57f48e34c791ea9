"""Look ahead: play a bot's two favourite options out, in the same imagined games.

meeplecarlo simulate gisborne --policies examples/second_thoughts.py,expert --games 2000
"""

import numpy as np

import meeplecarlo as mc

GAMES = mc.Param(24, low=1, high=1000, whole=True, doc="Imagined games for each option.")


@mc.policy(
    "gisborne", params={"games": GAMES}, uses={"base": "expert"}, futures=1, handles=["play"], fallback="base"
)
def second_thoughts(view, options, params, rng):
    """Takes its base's second choice where that ends clearly further ahead of the best rival."""
    scores = params.base.scores()
    first = np.argmax(scores)
    scores[first] = -np.inf
    second, gains = np.argmax(scores), np.zeros(params.games)
    for game in range(params.games):
        key = mc.random_below(rng, 2**31)
        gains[game] = margin(view, options[second], params, key) - margin(view, options[first], params, key)
    return second if gains.sum() > np.sqrt(np.sum(gains**2)) else first  # by a standard error


def margin(view, option, params, key):
    future = params.futures[0]
    future.imagine(key)
    future.apply(option)
    future.play(params.base)
    rivals = [future.score(seat) for seat in range(view.players) if seat != view.seat]
    return future.score(view.seat) - max(rivals)
