"""Bringing edited files into a live fight."""

from dataclasses import replace
from pathlib import Path

from rulewright.errors import InputError, Problems, about
from rulewright.files.bestiary import Bestiary
from rulewright.files.characters import character_keys
from rulewright.files.confinement import is_within_reach
from rulewright.files.documents import Document, checked, find, read
from rulewright.files.house_rules import Shelf
from rulewright.files.kinds import kind_of
from rulewright.names import fold
from rulewright.table.opening import load_source
from rulewright.table.setups import Role, Setup, setup_for


def with_character(setup: Setup, path: Path) -> tuple[Setup, Document]:
    """The keys of the character in a file, and the setup with any house rules that it names."""
    system, document = setup.system, read(path)
    with about(str(path)), Problems() as problems:
        if (kind := _kind(document, setup)) != "character":
            raise InputError(f"this is no character, but a file of the kind {kind}")
        shelf = Shelf(system, problems)
        shelf.add(setup.rules, Path())
        shelf.add(find(document, "rules"), path.parent)
        bestiary = Bestiary(system, shelf.game(), shelf.sources, problems)
        for creature in setup.creatures.values():
            bestiary.remember(creature)
        keys = bestiary.resolve(character_keys(document, system, path.parent))
        file = checked(system.character_file, keys, problems) or problems.give_up()
    rules = [*setup.rules, *(each for each in shelf.documents if each not in setup.rules)]
    return replace(setup, rules=rules), keys | {"name": file.name}


def reloaded(setup: Setup, path: Path | None) -> Setup:
    """With every file read again, and the one at `path` among them from now on."""
    if path is not None:
        document = read(path)
        with about(str(path)):
            kind = _kind(document, setup)
        if kind == "character":
            return _with_character_reloaded(setup, path)
        if kind == "house-rules":
            files = dict.fromkeys([*setup.rule_files, str(path.resolve())])
            setup = replace(setup, rule_files=tuple(files))
        elif kind != "system" and str(path.resolve()) != setup.campaign:
            setup = replace(setup, source=str(path.resolve()))  # it has moved
    return _with_all_reloaded(setup)


def _kind(document: Document, setup: Setup) -> str:
    return kind_of({"system": setup.system.reference} | document)


def _has_its_source(setup: Setup) -> bool:
    return is_within_reach(Path(setup.source)) and Path(setup.source).is_file()


def _with_all_reloaded(setup: Setup) -> Setup:
    if not _has_its_source(setup):
        where = f" at {setup.source}" if setup.source else ""
        raise InputError(f"there is no encounter file{where}; `reload` it from where it is now")
    rule_files = [Path(each) for each in setup.rule_files]
    fresh = setup_for(load_source(Path(setup.source), rule_files))
    if not fresh.system.is_same_game_as(setup.system):
        raise InputError(f"{setup.source} is now for {fresh.system.name}")
    layout = setup.layout | {"system": fresh.system.reference}
    setup = replace(setup, layout=layout, rules=fresh.rules, creatures=fresh.creatures)
    listed = {each.name: each.keys for each in fresh.roles}
    roles = []
    for role in setup.roles:
        keys = listed.get(role.listed_as) or fresh.creatures.get(role.creature) or role.keys
        if role.file:
            setup, keys = with_character(setup, Path(role.file))
        roles.append(_with_keys(role, keys))
    return replace(setup, roles=tuple(roles))


def _with_character_reloaded(setup: Setup, path: Path) -> Setup:
    if _has_its_source(setup):
        source = load_source(Path(setup.source), [Path(each) for each in setup.rule_files])
        if path.resolve() in map(Path.resolve, source.character_files):
            return _with_all_reloaded(setup)  # the encounter may add to what the file says
    setup, keys = with_character(setup, path)
    name, file = fold(keys["name"]), str(path.resolve())
    roles = [
        replace(_with_keys(role, keys), file=file)
        if role.file == file or name in (fold(role.name), fold(role.keys["name"]))
        else role
        for role in setup.roles
    ]
    if not any(role.file == file for role in roles):
        raise InputError(f"{path}: nobody here is named {keys['name']!r}; `add` brings one in")
    return replace(setup, roles=tuple(roles))


def _with_keys(role: Role, keys: Document) -> Role:
    """What the game master has set stays, unless the file has since changed that key."""
    edits = {key: each for key, each in role.edits.items() if keys.get(key) == role.keys.get(key)}
    return replace(role, keys=keys, edits=edits)
