import numpy as np

from meeplecarlo.analysis.statistics.tally import BLOCKS, Tally


def tally_of_rows(deals, lineups, wins):
    """A row for each deal of each line-up: the deal's number, the policies' numbers and their win shares."""
    blocks, order = np.asarray(deals) % BLOCKS, np.argsort(lineups, axis=1, kind="stable")
    policies, shares = (np.take_along_axis(np.asarray(each), order, axis=1) for each in (lineups, wins))
    keys = np.ravel_multi_index(tuple(policies.T), (policies.max() + 1,) * policies.shape[1])
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    tally = Tally(policies[first], np.zeros((BLOCKS, len(first))), np.zeros((BLOCKS, *policies[first].shape)))
    np.add.at(tally.deals, (blocks, index), 1)
    np.add.at(tally.wins, (blocks, index), shares)
    return tally
