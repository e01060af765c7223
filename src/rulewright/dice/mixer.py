"""Random numbers as a function of a key, with no generator to save: SplitMix64.

The algorithm is from Steele, Lea and Flood, "Fast splittable pseudorandom number generators".
Compiled, `i64` wraps at 64 bits; interpreted, integers grow. Both agree on the low 64 bits,
and the masks read no others.
"""

from typing import Final

from mypy_extensions import i64

_GOLDEN_GAMMA: Final = -0x61C8864680B583EB
_LOW_63_BITS: Final = 0x7FFF_FFFF_FFFF_FFFF


def mix(key: i64, index: i64) -> i64:
    """The low 63 bits of output number `index` of the stream that `key` seeds."""
    bits = key + (index + 1) * _GOLDEN_GAMMA
    bits = (bits ^ ((bits >> 30) & 0x3_FFFF_FFFF)) * -0x40A7B892E31B1A47
    bits = (bits ^ ((bits >> 27) & 0x1F_FFFF_FFFF)) * -0x6B2FB644ECCEEE15
    return (bits ^ ((bits >> 31) & 0x1_FFFF_FFFF)) & _LOW_63_BITS


def face(key: i64, index: i64, sides: i64) -> i64:
    """What die number `index` of the roll `key` shows, from 1 to `sides`."""
    return mix(key, index) % sides + 1
