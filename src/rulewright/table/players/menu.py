"""What a player who is being asked can do, as buttons. There are no odds on them."""

from collections.abc import Iterator

from rulewright.table.ground import Ranges
from rulewright.table.offers import Cell, Menu, Offer, menu_of
from rulewright.table.play import Play
from rulewright.table.players.asking import question_as_known
from rulewright.table.veil import Veil
from rulewright.table.view import Prompt

_FOR_PLAYERS = ("attack", "move", "action", "order", "answer", "standing", "face")
_ROLL = Offer("auto", "roll for me", "roll")


def menu_for(play: Play, veil: Veil, ranges: Ranges | None, aim: int | Cell | None) -> Menu:
    real_ids = {known: id for id, known in veil.ids.items()}
    whole = menu_of(play, real_ids.get(aim) if isinstance(aim, int) else None, veil.unseen)
    assert whole is not None
    offers = [known for each in whole.offers if (known := _as_known(each, veil))]
    kind, verbs = whole.prompt.kind, [each.verb for each in offers if each.kind != "standing"]
    options = [] if kind == "roll" else list(dict.fromkeys(verbs))
    prompt = Prompt(kind, veil.ids[whole.prompt.who], question_as_known(play, veil), options)
    if isinstance(aim, tuple) and ranges is not None:
        return Menu(prompt, [*_moves(ranges, aim)], place=aim)
    target = None if whole.target is None else veil.ids[whole.target]
    return Menu(prompt, offers + [_ROLL] * (kind == "roll"), target, takes_totals=False)


def _as_known(offer: Offer, veil: Veil) -> Offer | None:
    texts = (offer.verb, offer.command, offer.detail, offer.cost, offer.meaning)
    known = [each for each in map(veil.mask, texts) if each is not None]
    if offer.kind not in _FOR_PLAYERS or len(known) < len(texts):
        return None
    verb, command, detail, cost, meaning = known
    return Offer(offer.kind, verb, command, detail, cost, meaning, offer.takes_a_number)


def _moves(ranges: Ranges, cell: Cell) -> Iterator[Offer]:
    """By the ranges alone: to ask the rules about a cell would tell who is hidden in it."""
    for each in [each for each in ranges.strides if cell in each.cells] or ranges.strides:
        yield Offer("move", each.wish.verb, each.command(cell), " ".join(each.wish.details))
