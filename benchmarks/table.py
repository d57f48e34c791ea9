"""How long a person waits in `play`. Their seat is played at random, through the server, against `expert`.

python benchmarks/table.py
"""

import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from urllib.request import ProxyHandler, build_opener

from meeplecarlo.analysis.play.seating import read_seating
from meeplecarlo.server.serving import serving

HELP_EVERY = 6  # moves


def waits(game):
    seconds, chance, opener = defaultdict(list), random.Random(1), build_opener(ProxyHandler({}))
    with tempfile.TemporaryDirectory() as folder, serving(read_seating(game, seed=1), out=folder) as served:

        def ask(action, **body):
            start = time.perf_counter()
            with opener.open(
                f"{served.address}game/{action}", json.dumps(body).encode() if body else None
            ) as answer:
                found = json.load(answer)
            seconds[action].append(time.perf_counter() - start)
            return found

        screen = ask("screen")
        ask("hint", at=0)  # it may compile
        seconds.clear()
        while question := screen["question"]:
            at, option = screen["at"], chance.choice(question["offers"])["option"]
            if at % HELP_EVERY == HELP_EVERY - 1:
                ask("hint", at=at)
                ask("coach", at=at, option=option)
            screen = ask("move", at=at, option=option)
        ask("review", number=screen["number"])
    return seconds


if __name__ == "__main__":
    print("| Game | Waiting for | Times | Median, seconds | Longest |\n|---|---|---|---|---|")
    for game in ("gisborne", "survive"):
        for action, times in waits(game).items():
            print(f"| {game} | {action} | {len(times)} | {statistics.median(times):.2f} | {max(times):.2f} |")
