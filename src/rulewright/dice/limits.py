"""Every limit on dice notation. docs/dice.md lists them for users."""

from typing import Final

MAX_LENGTH: Final = 1_000  # characters in an expression
MAX_NESTING: Final = 32  # brackets, signs and powers inside one another
MAX_DICE: Final = 10_000  # in one roll, rerolled and extra dice included
MAX_SIDES: Final = 1_000_000
MAX_EXPLODING_RANKS: Final = 100  # the N of `ehN`, which sorts the dice again after each explosion
MAX_NUMBER: Final = 10**15  # so that a reader of JSON gets every whole number exactly
MAX_FRACTION_BITS: Final = 2_000  # in a denominator
MAX_SEED: Final = (1 << 63) - 1

MAX_TIMES: Final = 1_000_000  # rolls of one expression
MAX_STEPS_IN_ALL: Final = 20_000_000  # dice and terms, over all those rolls

MAX_RULE_TOTAL: Final = 100_000  # of dice or a bonus that a rule system uses

MAX_WORK: Final = 700_000  # for one expression's odds, in steps of about a microsecond
MAX_EFFORT: Final = 100  # by which a user may multiply that
CUT_OFF: Final = 1e-12  # open-ended dice leave out less than this, unless told otherwise
MIN_CUT_OFF: Final = 1e-100
MAX_CUT_OFF: Final = 0.1
MAX_SIDE_BY_SIDE: Final = 8  # expressions

MAX_TABLE_DIGITS: Final = 12  # in the denominator of a fraction that a table prints
MAX_EXPORT_DIGITS: Final = 1_000  # and of one in JSON or CSV
