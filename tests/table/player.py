"""What the process that gets killed does. It is a module of its own so that it starts quickly."""

from rulewright import Table
from rulewright.systems import load_system

load_system("plain")


def play_until_killed(save, acknowledgements):
    table = Table.open(save)
    while True:
        acknowledgements.send(table.save.head)
        table.do("auto")
