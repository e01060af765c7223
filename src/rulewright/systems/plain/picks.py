"""What a character picks."""

from collections.abc import Iterator

from rulewright.engine.picks import Draft, Number, Pick, SomeOf, of_kind


def picks(draft: Draft) -> Iterator[Pick]:
    for key in ("hit_points", "armor_class", "to_hit", "initiative"):
        yield Number(key, "number", is_given=True)
    yield SomeOf("feats", "feat", of_kind("feat", draft.game))
