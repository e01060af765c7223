"""The combo builder's view of a character that has not been saved."""

from dataclasses import dataclass

from rulewright.editing.reviews import Unsaved, workshop_of
from rulewright.engine.composing import Appraisal, Fault, Piece
from rulewright.errors import InputError
from rulewright.files.combos import composer_of


@dataclass(frozen=True)
class Bench:
    combos: dict[str, Appraisal]
    pieces: list[Piece]
    why_not: dict[str, dict[str, list[str]]]  # by combo and piece: what adding it would break


def bench_of(unsaved: Unsaved, combos: dict[str, list[str]]) -> Bench | None:
    """None while the character, apart from its combos, cannot be built."""
    if (found := workshop_of(unsaved)) is None:
        return None
    workshop, keys = found
    composer = composer_of(workshop.system)
    character = workshop.judge(keys | {composer.key: {}}).draft.character
    if character is None:
        return None

    def appraised(steps: list[str]) -> Appraisal:
        try:
            return composer.appraise(character, steps)
        except InputError as error:
            return Appraisal(tuple(steps), (), (Fault("", str(error)),))

    def why_not(name: str, piece: Piece) -> list[str]:
        after = appraised([*combos[name], piece.name])
        return [each.reason for each in after.faults if each not in appraisals[name].faults]

    pieces = composer.pieces(character)
    appraisals = {name: appraised(steps) for name, steps in combos.items()}
    refusals = {name: {each.name: why_not(name, each) for each in pieces} for name in combos}
    return Bench(appraisals, pieces, refusals)
