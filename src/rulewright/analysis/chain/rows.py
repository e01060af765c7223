"""Numbering rows of integers, at a fraction of the time and memory that a dict of tuples takes."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

MISSING: Final[i64] = -1

_ODD_MULTIPLIER: Final = 0x2545_F491_4F6C_DD1D
_LOW_63_BITS: Final = 0x7FFF_FFFF_FFFF_FFFF


@final
class Rows:
    """Distinct rows of one width, numbered from 0 as they come, in an open-addressed table."""

    def __init__(self, width: i64) -> None:
        self._width: Final = width
        self.count: i64 = 0
        self._cells = vec[i64](capacity=16 * width)
        self._buckets = vec[i64]([MISSING] * 64)

    @property
    def words(self) -> i64:
        """How much memory it holds."""
        return len(self._cells) + len(self._buckets)

    def row(self, number: i64) -> vec[i64]:
        return self._cells[number * self._width : (number + 1) * self._width]

    def find(self, row: vec[i64]) -> i64:
        """Its number, or MISSING."""
        buckets, cells, width = self._buckets, self._cells, self._width
        bucket = self._first_bucket(row, 0)
        while True:
            number = buckets[bucket]
            if number == MISSING:
                return number
            column: i64 = 0
            while column < width and cells[number * width + column] == row[column]:
                column += 1
            if column == width:
                return number
            bucket = (bucket + 1) & (len(buckets) - 1)

    def add(self, row: vec[i64]) -> i64:
        """Numbers a row that is missing."""
        self._cells = extend(self._cells, row)
        if 2 * self.count == len(self._buckets):
            self._buckets = vec[i64]([MISSING] * (4 * self.count))
            for number in range(self.count):
                self._file(number)
        self._file(self.count)
        self.count += 1
        return self.count - 1

    def _file(self, number: i64) -> None:
        bucket = self._first_bucket(self._cells, number * self._width)
        while self._buckets[bucket] != MISSING:
            bucket = (bucket + 1) & (len(self._buckets) - 1)
        self._buckets[bucket] = number

    def _first_bucket(self, cells: vec[i64], start: i64) -> i64:
        digest: i64 = 0
        for place in range(start, start + self._width):
            digest = (digest + cells[place]) * _ODD_MULTIPLIER & _LOW_63_BITS
        return digest >> 32 & (len(self._buckets) - 1)
