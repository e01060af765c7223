"""Sorting a sheet's lines under headings, by their form alone, so that it suits any system."""

from dataclasses import dataclass, field, replace

from rulewright.engine.sheet_lines import SheetLine


@dataclass(frozen=True)
class Layout:
    numbers: list[SheetLine] = field(default_factory=list)
    attacks: dict[str, list[SheetLine]] = field(default_factory=dict)  # by weapon
    abilities: list[SheetLine] = field(default_factory=list)


def laid_out(lines: list[SheetLine]) -> Layout:
    """An ability has a sentence for its note, and a weapon has "NAME damage" among other lines."""
    weapons = [line.name.removesuffix("damage") for line in lines if line.name.endswith(" damage")]
    weapons = [each for each in weapons if sum(x.name.startswith(each) for x in lines) > 1]
    layout = Layout()
    for line in lines:
        if line.note.endswith("."):
            layout.abilities.append(line)
        elif weapon := max(filter(line.name.startswith, weapons), key=len, default=""):
            own = replace(line, name=line.name.removeprefix(weapon))
            layout.attacks.setdefault(weapon.strip(), []).append(own)
        else:
            layout.numbers.append(line)
    return layout


def title_of(ability: SheetLine) -> str:
    """With its ranks or its cost, unless it is simply had once."""
    return ability.name if ability.value in (1, "") else f"{ability.name} ({ability.value})"
