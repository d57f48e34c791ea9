"""Random numbers: SplitMix64 (Steele, Lea and Flood 2014), with Lemire's (2019) unbiased bounded draws."""

from __future__ import annotations

from typing import Final

from .kernel import inline, kernel, wrapping_add, wrapping_multiply
from .structs import Int, Numbers, Struct

# The published constants, as the signed numbers that have the same bits.
_GAMMA: Final = 0x9E3779B97F4A7C15 - 2**64
_MIX_1: Final = 0xBF58476D1CE4E5B9 - 2**64
_MIX_2: Final = 0x94D049BB133111EB - 2**64
_LOW_HALF: Final = 2**32 - 1


class Rng(Struct):
    """One stream of chance."""

    state = Int()


@inline
def _high_bits(bits: int, shift: int) -> int:
    """An unsigned shift to the right."""
    return (bits >> shift) & ((1 << (64 - shift)) - 1)


@inline
def _mix(bits: int) -> int:
    bits = wrapping_multiply(bits ^ _high_bits(bits, 30), _MIX_1)
    bits = wrapping_multiply(bits ^ _high_bits(bits, 27), _MIX_2)
    return bits ^ _high_bits(bits, 31)


@inline
def random_bits(rng: Rng) -> int:
    rng.state = wrapping_add(rng.state, _GAMMA)
    return _mix(rng.state)


@inline
def subkey(key: int, number: int) -> int:
    """An unrelated key for each number: a seed gives its deals' keys, and a deal its streams'."""
    return _mix(wrapping_add(_mix(wrapping_add(key, _GAMMA)), wrapping_multiply(number + 1, _GAMMA)))


@inline
def random_below(rng: Rng, bound: int) -> int:
    """A whole number from 0 to `bound` - 1, each equally likely. `bound` is from 1 to 2**31."""
    product = _high_bits(random_bits(rng), 32) * bound
    if product & _LOW_HALF < bound:
        product = _reject_bias(rng, bound, product)
    return product >> 32


@kernel
def _reject_bias(rng: Rng, bound: int, product: int) -> int:
    threshold = (_LOW_HALF + 1) % bound
    while product & _LOW_HALF < threshold:
        product = _high_bits(random_bits(rng), 32) * bound
    return product


@inline
def random_unit(rng: Rng) -> float:
    """A number from 0 up to, but not including, 1."""
    return _high_bits(random_bits(rng), 11) * 2.0**-53


@inline
def take_random(rng: Rng, pile: Numbers, size: int) -> int:
    """Take any one of a pile's first `size` entries and close the gap: a shuffle, done a card at a time."""
    index = random_below(rng, size)
    taken: int = pile[index]
    pile[index] = pile[size - 1]
    return taken
