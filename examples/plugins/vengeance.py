"""A segment feat in Python. Try it with: rulewright rules segment vengeance --plugin THIS_FILE"""

from rulewright.systems.segment.toolkit import BOOK, Feat, Hit, stages

VENGEANCE = BOOK.add(Feat("feat.vengeance", "Vengeance", "+2 damage for each fallen ally."))


@VENGEANCE.on(stages.ROLLED)
def vengeance(hit: Hit) -> None:
    who = hit.attacker
    allies = [each for each in who.fight.combatants if each.side == who.side]
    hit.add(2 * sum(each.has_dropped for each in allies), VENGEANCE)
