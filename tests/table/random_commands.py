"""Commands made up by dice, most of which make sense for the fight as it stands."""

from rulewright.table.sitting import RollRequest

ROLLS = ["hit", "miss", "critical", "hit 7", "14 3", "=17 =6", "1", "20", "pass", "99"]


def any_answer(table, random):
    play, prompt = table.play, table.view().waiting_for
    if prompt is None:
        return "auto"
    if isinstance(play.request, RollRequest):
        roll = play.request.roll
        return random.choice([str(random.randint(roll.low, roll.high)), random.choice(ROLLS)])
    if prompt.kind == "turn":
        return any_action(table, random, play.request.who)
    return random.choice([*prompt.options, *prompt.options, "always", "never"])


def any_action(table, random, who):
    play = table.play
    verbs = play.steward.verbs(who)
    if not verbs:
        return "nothing"
    verb = random.choice([verbs[0], random.choice(verbs)])
    everyone = play.fight.combatants
    words = [verb.name]
    if verb.takes == "place" and random.random() < 0.5:
        words.append(f"{random.randint(-2, 9)} {random.randint(-2, 4)}")
    elif verb.targets and (verb.needs_a_target or random.random() < 0.5):
        ids = random.choice([verb.targets, verb.targets, range(len(everyone))])
        words.append(everyone[random.choice(ids)].name)
    words += random.sample(verb.details, min(len(verb.details), random.choice([0, 0, 1, 2])))
    if verb.is_attack:
        words.append(random.choice(["", "", "after 2", random.choice(ROLLS)]))
    elif verb.takes == "number":
        words.append(random.choice(["", "3", "15"]))
    return " ".join(words)


def forms(table, random, folder):
    """For each command by name, a function that gives what might follow it."""
    play, pick, number = table.play, random.choice, random.randint
    game, steward = play.fight.game, play.steward
    one = pick(play.combatants or play.fight.combatants)
    name, other = one.name, pick(play.fight.combatants).name
    who = pick([name, name, name, "all", pick(play.fight.sides), f"{name}, {other}", "fi*"])
    duration = pick(["", "for 1", "for 12", f"until {other}", f"until {play.fight.now + 2}"])
    place = f"{number(-2, 9)} {number(-2, 4)}"

    def any_of(names):
        return pick([*names] or ["nothing"])

    def setting():
        pool = pick(one.pools()).name
        slot = pick(one.layout.slots).name
        key = any_of(key for key, value in play.setup.roles[one.id].keys.items() if value)
        return pick(
            [
                f"{pool} {number(-8, 12)}",
                f"max {pool} {number(1, 30)}",
                f"{slot} {number(0, 3)}",
                f"{key} {pick(['7', '[]', 'dagger'])}",
                f"due {play.fight.now + number(0, 9)}",
                f"side {pick(play.fight.sides)}",
            ]
        )

    def ruling():
        if not (rulings := [each for each in game.book.rulings.values() if not each.is_switch]):
            return "nothing"
        chosen = pick(rulings)
        return f"{chosen.id} {number(*chosen.bounds) if chosen.bounds else any_of(chosen.choices)}"

    def question():
        return f"{who} {any_of(each.name for each in steward.questions(game))}"

    skill = pick(["", any_of(steward.skills(game))])
    keys = pick(["", "to_hit 2", "damage 1d4", "armor_class -1", "max_body -5", "bars acting"])
    return {
        "add": lambda: (
            f"{pick(['', '2'])} {play.setup.roles[one.id].keys['name']}"
            + pick(["", f" at {place}", " new side Wolves", " hidden"])
        ),
        "always": question,
        "ask": lambda: pick([who, question()]),
        "auto": lambda: pick(["", "", "3", "15"]),
        "award": lambda: f"{who} 100 {pick(['', 'gold'])}",
        "check": lambda: f"{who} {skill} +1 12",
        "conceal": lambda: f"{who} {pick(['', 'as Shade', 'none'])}",
        "condition": lambda: f"{who} {any_of(steward.condition_names(game))} {duration}",
        "control": lambda: (
            f"{who} {pick(['person', 'tactic', play.setup.system.tactics[-1].name])}"
        ),
        "correct": lambda: f"{pick([name, number(1, play.lines + 1)])} {number(0, 15)}",
        "cure": lambda: f"{name} {any_of(each.name for each in steward.ailments(one))}",
        "damage": lambda: (
            f"{who} {pick([3, 12, 60, '2d6'])} {pick(['', *steward.damage_traits(game)])}"
        ),
        "dice": lambda: f"{who} {pick(['typed', 'program'])}",
        "end": lambda: pick(["", pick(play.fight.sides)]),
        "export": lambda: f"{pick(['', 'players'])} {folder}/{number(0, 10**9)}.md",
        "force": lambda: f"{pick(['', name])} {any_action(table, random, one)}",
        "forecast": lambda: "2",
        "heal": lambda: f"{who} {pick([2, 30, '1d8'])}",
        "help": lambda: pick(["", "add"]),
        "hide": lambda: who,
        "initiative": lambda: f"{who} {pick(['', number(-2, 25)])}",
        "jot": lambda: f"{name} owes money",
        "keep": lambda: f"{who} {any_action(table, random, one)}",
        "log": lambda: "3",
        "map": str,
        "modify": lambda: f"{who} {pick(['Blessed', 'Hexed'])} {keys} {duration}",
        "never": question,
        "note": lambda: "something",
        "odds": lambda: pick(["", other, f"{name} {other}"]),
        "opposed": lambda: f"{name} {skill} {other} +2",
        "options": lambda: pick(["", name]),
        "order": lambda: f"{who} {pick(['none', any_action(table, random, one)])}",
        "pass": lambda: pick(["3", "2 minutes"]),
        "place": lambda: f"{name} {pick([place, place, ''])}",
        "record": str,
        "redo": lambda: pick(["", "3"]),
        "reload": str,
        "remove": lambda: name,
        "rename": lambda: f"{name} to {pick(['Ann', 'Bo 2', 'Éowyn {x}'])}",
        "rest": lambda: pick(["1 hour", f"{who} 8 hours -1"]),
        "resume": str,
        "reveal": lambda: who,
        "roll": lambda: "2d6+1",
        "rule": lambda: any_of(game.rules),
        "ruling": ruling,
        "say": lambda: "something",
        "set": lambda: f"{who} {setting()}",
        "sheet": lambda: name,
        "show": str,
        "state": str,
        "undo": lambda: pick(["", "3"]),
        "why": lambda: pick(["", number(1, play.lines + 1), f"{name} {pick(one.pools()).name}"]),
    }
