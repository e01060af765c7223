"""Deals made-up feats out to a segment encounter, for the shared suite and the compiler."""

LIMITS = [
    *[{}] * 3,
    {"uses": "ranks + 1"},
    {"cooldown": 15},
    {"cost": {"dodge": 1}},
    {"cost": {"grit": 1, "segments": 2}},
    {"use_when": "not foe.is_reeling or body < max_body / 2"},
    {"once_per_foe": True},
]
WHENS = [
    "true",
    "attack.is_melee and not foe.is_prone",
    "foe.armor_class >= armor_class or distance > 5",
    "sign(strength_modifier - foe.size) != 0",
    "1d4 > 1",
]
DEEDS = [
    {"to_hit": "min(foe.initiative - attack.initiative, 2)"},
    {"to_hit": -1, "damage": "1d4 + ranks", "use": "announced"},
    {"crit_range": 2, "crit_multiplier": 1},
    {"on": "roll", "reroll": "higher"},
    {"reroll_damage": "higher", "weapon_dice": 1},
    {"maximize": True, "armor_piercing": 1},
    {"roll": "1d6", "multiply": "roll / 3", "miss": "roll == 1"},
    {"check": "body", "if_failed": {"inflict": {"condition": "stunned", "segments": "1d6"}}},
    {"on": "hit", "each_foe": {"range": 10, "when": "foe.size < 3", "harm_foe": 1}},
    {"on": "miss", "each_ally": {"range": 30, "restore": {"dodge": 1}}},
    {"inflict": "smouldering", "delay_foe": 1},
    {"on": "critical", "gain": {"condition": "berserk", "segments": 9}, "bypass_dodge": True},
    {"on": "drop", "extra_attack": "another foe"},
    {"on": "attack", "extra_attack": "foe"},
    {"on": "attacked", "extra_attack": {"to_hit": -4}, "armor_class": 1},
    {"on": "missed", "extra_attack": "foe"},
    {"on": "struck", "resist": "1d2", "absorption": 1},
    {"on": "hurt", "harm_foe": "1d3", "restore": {"grit": 1}},
]
FIXED = {
    "Shove": {"on": "action", "cost": {"segments": 5}, "uses": 2, "range": 15, "inflict": "prone"},
    "Mend": {"on": "action", "uses": 1, "use_when": "is_wounded", "restore": {"body": "1d8"}},
    "Stoic": {"on": "start", "cure": "pained", "also": {"abilities": {"strength": 2}}},
}
SMOULDERING = {"segments": 12, "every": 4, "harm_self": {"amount": 1, "type": "fire"}}


def with_house_rules(encounter, random):
    feats = dict(FIXED)
    for number, deeds in enumerate(random.sample(DEEDS, 6)):
        feats[f"Knack {number}"] = {"when": random.choice(WHENS)} | random.choice(LIMITS) | deeds
    for side in encounter["side"]:
        for member in side["member"]:
            member["feats"] += random.sample(list(feats), 3)
    rules = {"feats": feats, "conditions": {"smouldering": SMOULDERING}, "pools": {"grit": 3}}
    return encounter | {"rules": rules}
