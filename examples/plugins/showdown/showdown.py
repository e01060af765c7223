"""A whole system in one file: everyone shoots at once, and hits on 3d6 under their aim."""

from random import Random

from rulewright.dice.pool import Dice
from rulewright.engine.combatant import DOWN, Combatant, Pool
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Tactic
from rulewright.engine.options import Blow, Option
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.schema import CharacterFile, Positive
from rulewright.engine.system import SheetLine, System

BOOK = Rulebook(__name__)
SHOOTING = BOOK.rule("core.shooting", "A shot wounds if 3d6 is no more than the shooter's aim.")
FALLING = BOOK.rule("core.falling", "At the end of a round, whoever has no grit left falls.")
GRIT = BOOK.state.value("grit")
SHOT = BOOK.purpose("shot")
THREE_DICE = Dice(3, 6)


class GunslingerFile(CharacterFile):
    aim: Positive
    grit: Positive


class Gunslinger(Combatant):
    def __init__(self, fight, entrant):
        super().__init__(fight, entrant)
        self.file = entrant.character
        self[GRIT] = self.file.grit

    def pools(self):
        return [Pool("grit", self[GRIT], self.file.grit, lowest=0)]

    def shoot(self, foe):
        self.fight.attacks += 1
        hits = not self.roll(SHOT, THREE_DICE).at_least(self.file.aim + 1)
        self.tell(SHOOTING, "wounds {other}" if hits else "misses {other}", foe)
        if hits and foe[GRIT]:
            foe[GRIT] -= 1
            foe.taken += 1
            self.dealt += 1
        return hits

    def fall_if_spent(self):
        if self.is_standing and self[GRIT] == 0:
            self.tell(FALLING, "falls")
            self.fight.set_fate(self, DOWN)


class Showdown(Fight):
    def __init__(self, lineup):
        super().__init__(lineup)
        for entrant in lineup.entrants:
            self.join(Gunslinger(self, entrant))

    def step(self):
        self.now += 1
        standing = [each for each in self.combatants if each.is_standing]
        for shooter in standing:
            foes = [each for each in standing if each.side != shooter.side]
            shooter.shoot(foes[shooter.draw_lot(len(foes))])
        for each in standing:
            each.fall_if_spent()
        self.end_if_decided()


def options(actor, target):
    def play():
        hits = actor.shoot(target)
        target.fall_if_spent()
        return Blow(hits, damage=int(hits))

    return [Option("shoot", play)]


def sample(random: Random):
    return {"aim": random.randint(8, 14), "grit": random.randint(1, 3)}


SHOWDOWN = System(
    name="showdown",
    book=BOOK,
    character_file=GunslingerFile,
    build=lambda file, game: file,
    sheet=lambda file: [SheetLine("aim", file.aim), SheetLine("grit", file.grit)],
    start=Showdown,
    tactics=[Tactic("any", "Shoots at a foe who is drawn by lot.")],
    time_unit="round",
    time_limit=1_000,
    sample=sample,
    options=options,
)
