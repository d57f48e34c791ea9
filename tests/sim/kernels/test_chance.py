from collections import Counter

from scipy.stats import chisquare

from meeplecarlo.sim.kernels.chance import Rng, random_below, random_bits, random_unit, subkey


def stream(state):
    rng = Rng()
    rng.state = state
    return rng


def test_splitmix64_gives_the_published_values():
    rng = stream(1234567)
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [random_bits(rng) % 2**64 for _ in expected] == expected


def test_bounded_draws_give_the_known_values():
    rng = stream(1234567)
    assert [random_below(rng, 6) for _ in range(10)] == [2, 1, 3, 1, 5, 2, 3, 1, 2, 4]


def test_a_bound_that_plain_scaling_would_bias_is_fair():
    # Scaled without rejection, residue 2 of 3 would come up a quarter of the time.
    rng = stream(1)
    counts = Counter(random_below(rng, 3 * 2**29) % 3 for _ in range(6000))
    assert chisquare(list(counts.values())).pvalue > 1e-4


def test_neighbouring_seeds_deals_and_purposes_have_unrelated_streams():
    keys = {subkey(subkey(seed, deal), use) for seed in range(20) for deal in range(20) for use in range(8)}
    assert len(keys) == 20 * 20 * 8
    tenths = Counter(int(10 * random_unit(stream(key))) for key in keys)
    assert sorted(tenths) == list(range(10))
    assert chisquare(list(tenths.values())).pvalue > 1e-4
