from concurrent.futures import Future

import pytest
from support.pig import PIG

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.progress import Watcher
from meeplecarlo.analysis.runs.schedule import Job, Schedule
from meeplecarlo.analysis.runs.workers import Played


class Claiming:
    """Workers that say how long each chunk took."""

    count = 2

    def __init__(self, overhead, each):
        self.sizes, self.overhead, self.each = [], overhead, each

    def submit(self, match, first, deals):
        self.sizes.append(deals)
        (future := Future()).set_result(Played(match.play(first, deals), self.overhead + deals * self.each))
        return future


def chunks(deals, **costs):
    workers, job = Claiming(**costs), Job(read_match(PIG, seed=1), None, None, 0)
    assert [len(block[0]) for block in Schedule([job], deals, workers, Watcher()).blocks([deals], [])] == [
        deals
    ]
    return workers.sizes


@pytest.mark.parametrize("overhead", [0.1, 0.3, 1])
def test_a_chunks_overhead_is_not_taken_for_the_cost_of_its_games(overhead):
    assert len(chunks(400, overhead=overhead, each=1e-5)) < 40


@pytest.mark.parametrize(("each", "most"), [(0.5, 2), (8, 1)])
def test_slow_games_still_come_in_small_chunks(each, most):
    assert max(chunks(40, overhead=0.001, each=each)) <= most
