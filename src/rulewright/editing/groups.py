"""The order in which a form shows a table's keys, and which of them it tucks away."""

from dataclasses import dataclass, field

from rulewright.editing.fields import Field
from rulewright.engine.schema import Section

_FEW = 4  # so many keys are all shown, though no section lists them


@dataclass
class Group:
    title: str
    common: list[Field] = field(default_factory=list)
    rare: list[Field] = field(default_factory=list)


def groups_of(table: Field) -> list[Group]:
    """By the `form_sections` of its schema. Those with only rare keys come last, its own first."""
    fields = table.fields
    sections = _sections(table)
    places: dict[str, tuple[str, bool]] = {}
    for section in sections:
        for keys, is_rare in [(section.common, False), (section.rare, True)]:
            for key in keys.split():
                places.pop(key, None)
                places[key] = (section.title, is_rare)
    groups = {section.title: Group(section.title) for section in sections}
    for listed, (title, is_rare) in places.items():
        for key in [each for each in fields if each not in places] if listed == "*" else [listed]:
            if each := fields.get(key):
                is_common = each.is_required or key == table.short_key or not is_rare
                (groups[title].common if is_common else groups[title].rare).append(each)
    titles = [each.title for own in _declared(table) for each in own] + list(groups)
    rare = [groups[title] for title in dict.fromkeys(titles) if not groups[title].common]
    return [each for each in groups.values() if each.common] + [e for e in rare if e.rare]


def _sections(table: Field) -> list[Section]:
    sections = [each for own in reversed(_declared(table)) for each in own]
    if not any("*" in each.common + each.rare for each in sections):
        title = "More" if sections else ""
        is_few = not sections and len(table.fields) <= _FEW
        sections.append(Section(title, "*") if is_few else Section(title, rare="*"))
    return sections


def _declared(table: Field) -> list[tuple[Section, ...]]:
    """By its schema, and then by each base."""
    classes = table.schema.__mro__ if table.schema else ()
    return [vars(cls).get("form_sections", ()) for cls in classes]
