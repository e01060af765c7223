"""Turning a checked file into a character, and refusing what the rules do not allow."""

from dataclasses import replace
from functools import cache

from rulewright.dice.pool import dice_and_bonus
from rulewright.engine.effects import Effect
from rulewright.engine.game import Game
from rulewright.engine.rulings import Rulings
from rulewright.errors import FieldError, InputError, about
from rulewright.names import fold, look_up, unknown
from rulewright.systems.segment.aims import AIMS
from rulewright.systems.segment.book import ABILITIES, BOOK, SIZES
from rulewright.systems.segment.character import Bonus, Character, Learned, Start, WeakSpot
from rulewright.systems.segment.condition import Condition
from rulewright.systems.segment.equipment import ARMORS, SHIELDS, WEAPONS, Contact, Weapon
from rulewright.systems.segment.feat import ANY_NUMBER, FEATS, HAND, Feat
from rulewright.systems.segment.hazards import FALLING
from rulewright.systems.segment.schema import (
    ContactEntry,
    FeatEntry,
    SegmentFile,
    WeakSpotEntry,
    WeaponEntry,
)
from rulewright.systems.segment.sheet import EMPTY, FIRST_WEAPON, HAND_ITEM
from rulewright.systems.segment.skills import SKILLS

_FREE_RANKS = {"body": 1, "dodge": 1}


def build(file: SegmentFile, game: Game) -> Character:
    rulings = game.rulings
    weapons, main_hand, off_hand = _weapons(file)
    in_hand = weapons[next(item for item in (main_hand, off_hand, HAND_ITEM) if item != EMPTY)]
    final = {
        "armor class": file.armor_class,
        "body": file.body,
        "dodge": file.dodge,
        "absorption": file.absorption,
        "move": file.move,
    }
    if file.skills.get("body") == 0 and file.body is None:
        raise FieldError("skills > body", "needs at least 1 rank, or there are no hit points")
    return Character(
        rulings=rulings,
        size=SIZES.index(file.size),
        scores=dict.fromkeys(ABILITIES, 10) | file.abilities,
        bonuses=tuple(
            Bonus(each.name, each.ability, each.amount, each.max) for each in file.bonuses
        ),
        skills={skill: (_FREE_RANKS | file.skills).get(name, 0) for name, skill in SKILLS.items()},
        attack_ranks=_attack_ranks(file, weapons),
        weapons=weapons,
        armor=ARMORS[file.armor] if file.armor else None,
        shield=SHIELDS[file.shield] if file.shield else None,
        feats=_feats(file, weapons, in_hand, rulings),
        final={name: number for name, number in final.items() if number is not None},
        absorbs=frozenset(file.absorbs),
        regeneration=file.regeneration,
        weak_spot=WeakSpot(**dict(file.weak_spot or WeakSpotEntry())),
        aim=AIMS[file.aim] if file.aim else None,
        start=Start(
            main_hand, off_hand, _effects(file), file.body_lost, file.dodge_lost, file.holding
        ),
    )


def _weapons(file: SegmentFile) -> tuple[tuple[Weapon, ...], int, int]:
    """All of the character's weapons, and which of them its main and off hands hold."""
    size = SIZES.index(file.size)
    weapons = [WEAPONS["hand"], WEAPONS["foot"]]
    entries = [("weapon", file.weapon), ("off_hand", file.off_hand)]
    entries += [(f"carries {number}", each) for number, each in enumerate(file.carries, start=1)]
    items = {}
    for field, entry in entries:
        if entry is None:
            continue
        with about(field):
            weapon = _weapon(entry, file.size)
            if weapon.hands(size) > 2:
                raise InputError(f"a {file.size} creature cannot wield a {weapon.size} weapon")
        if weapon.name == "hand" and field == "weapon":
            weapons[HAND_ITEM] = weapon  # an empty hand, with whatever numbers were given for it
        else:
            items[field] = len(weapons)
            weapons.append(weapon)
    main_hand, off_hand = items.get("weapon", EMPTY), items.get("off_hand", EMPTY)
    held = [weapons[item] for item in (main_hand, off_hand) if item >= FIRST_WEAPON]
    if sum(weapon.hands(size) for weapon in held) + bool(file.shield) > 2:
        names = [weapon.name for weapon in held] + ([file.shield] if file.shield else [])
        field = "shield" if file.shield else "off_hand"
        raise FieldError(field, f"two hands are not enough for {' and '.join(names)}")
    return tuple(weapons), main_hand, off_hand


def _weapon(entry: WeaponEntry, owner_size: str) -> Weapon:
    base = next((each for each in WEAPONS.values() if fold(each.name) == fold(entry.name)), None)
    if base is None:
        if entry.damage is None or entry.initiative is None:
            hint = "a weapon of your own needs a damage and an initiative"
            raise InputError(f"{unknown('weapon', entry.name, WEAPONS)} ({hint})")
        size = min(owner_size, "large", key=SIZES.index)
        base = Weapon(entry.name, entry.name, size, entry.initiative, damage_class=0)
    changes = entry.model_dump(exclude={"name", "accuracy", "damage", "on_hit"}, exclude_none=True)
    with about("on_hit"):
        on_hit = tuple(_contact(each) for each in entry.on_hit)
    weapon = replace(
        base,
        **changes,
        on_hit=on_hit,
        final_accuracy=entry.accuracy,
        final_damage=None if entry.damage is None else dice_and_bonus(entry.damage),
        final_initiative=entry.initiative is not None,
        final_reach=entry.reach is not None,
    )
    if not weapon.is_melee and not weapon.range:
        raise FieldError("range", f"a {weapon.category} weapon needs one, in feet")
    return weapon


def _contact(entry: ContactEntry) -> Contact:
    if entry.condition is None and entry.poison is None:
        raise InputError("needs a condition or a poison")
    return Contact(
        condition=None if entry.condition is None else _condition(entry.condition, entry.segments),
        value=entry.value,
        segments=entry.segments,
        poison=None if entry.poison is None else dice_and_bonus(entry.poison),
        needs_blood=entry.needs_blood or entry.poison is not None,
        check=SKILLS[entry.check] if entry.check else None,
        dc=entry.dc,
    )


def _condition(name: str, segments: int | None) -> Condition:
    _refuse_if_missing("condition", name)
    known = {rule.name: rule for rule in BOOK.rules.values() if isinstance(rule, Condition)}
    condition = look_up("condition", name, known)
    if condition.needs_another:
        raise InputError(f"{condition.name} can come only from a foe's grab, in play")
    if segments is not None and not condition.takes_a_duration:
        raise InputError(f"{condition.name} keeps its own time, so it takes no segments")
    return condition


def _refuse_if_missing(kind: str, name: str) -> None:
    if fold(f"{kind}.{name}") in _missing_ids():
        raise InputError(
            f"the {kind} {name!r} is in the rules, but rulewright does not play it yet"
        )


@cache
def _missing_ids() -> set[str]:
    return {fold(id) for id in BOOK.table("inventory") if id not in BOOK.rules}


def _effects(file: SegmentFile) -> tuple[Effect, ...]:
    effects = [Effect(FALLING, value=file.falls, expires=0)] if file.falls else []
    with about("conditions"):
        for entry in file.conditions:
            condition = _condition(entry.name, entry.segments)
            effects.append(
                Effect(condition, value=entry.value, expires=entry.segments or condition.segments)
            )
    return tuple(effects)


def _known_weapons(weapons: tuple[Weapon, ...]) -> dict[str, Weapon]:
    return WEAPONS | {weapon.name: weapon for weapon in reversed(weapons)}


def _attack_ranks(file: SegmentFile, weapons: tuple[Weapon, ...]) -> dict[str, int]:
    known = _known_weapons(weapons)
    with about("attack"):
        return {look_up("weapon", name, known).name: ranks for name, ranks in file.attack.items()}


def _feats(
    file: SegmentFile, weapons: tuple[Weapon, ...], in_hand: Weapon, rulings: Rulings
) -> tuple[Learned, ...]:
    learnable = {feat.name: feat for feat in FEATS if not feat.innate}
    learned: dict[tuple[Feat, str | None], Learned] = {}
    with about("feats"):
        for entry in file.feats:
            _refuse_if_missing("feat", entry.name)
            feat = look_up("feat", entry.name, learnable)
            each = _learn(feat, entry, _known_weapons(weapons), in_hand, rulings)
            if learned.setdefault((feat, each.weapon), each) is not each:
                raise InputError(f"{feat.name} is listed twice; give it ranks instead")
        for feat, weapon in learned:
            if feat.needs and not {(feat.needs, weapon), (feat.needs, None)} & learned.keys():
                with_weapon = f" with the {weapon}" if weapon else ""
                raise InputError(f"{feat.name} needs {feat.needs.name}{with_weapon}")
    return (*learned.values(), *(Learned(feat, 1, None) for feat in FEATS if feat.innate))


def _learn(
    feat: Feat, entry: FeatEntry, known: dict[str, Weapon], in_hand: Weapon, rulings: Rulings
) -> Learned:
    most = ANY_NUMBER if feat.ranked_if and feat.ranked_if in rulings else feat.max_ranks
    if entry.ranks > most:
        raise InputError(f"{feat.name} has {'no' if most == 1 else f'at most {most}'} ranks")
    if feat.weapons is None:
        if entry.weapon is not None:
            raise InputError(f"{feat.name} is not learned with one weapon")
        return Learned(feat, entry.ranks, None)
    usual = known["hand"] if feat.weapons is HAND else in_hand
    weapon = usual if entry.weapon is None else look_up("weapon", entry.weapon, known)
    if not feat.weapons.fits(weapon):
        raise InputError(f"{feat.name} needs {feat.weapons.text}, not the {weapon.name}")
    return Learned(feat, entry.ranks, weapon.type if feat.weapons.by_type else weapon.name)
