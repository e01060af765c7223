"""A dialog that lists what can be picked, with its cost, and why not if it cannot."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import isawaitable

from nicegui import ui

from rulewright.errors import RulewrightError
from rulewright.names import fold
from rulewright.web.parts import box, button, dialog, problem, text

_MOST_SHOWN = 150


@dataclass(frozen=True)
class Offer:
    name: str
    take: Callable[[], object]  # it may be async
    text: str = ""
    cost: str = ""
    why_not: Sequence[str] = ()
    group: str = ""


async def pick(
    title: str,
    offers: Awaitable[list[Offer]] | list[Offer],
    take_typed: Callable[[str], None] | None = None,
) -> None:
    """With `take_typed`, a name that is not listed can be given too."""
    with dialog(title, "st-picker") as made:
        search = ui.input("Search or type a name" if take_typed else "Search")
        search.props("autofocus maxlength=80")
        with box("st-offers") as listing:
            text("Looking…", "rw-muted")
    try:
        found = offers if isinstance(offers, list) else await offers
    except RulewrightError as error:
        with listing.clear():
            problem(error)
        return

    async def take(offer: Offer) -> None:
        if made.value:
            made.close()
            with ui.context.client.content:  # the dialog will soon be gone
                await _finished(offer.take())

    async def take_the_first() -> None:
        for offer in matching()[:1]:
            await take(offer)

    def matching() -> list[Offer]:
        typed = (search.value or "").strip()
        matches = _matching(found, typed)
        if take_typed and typed and all(fold(each.name) != fold(typed) for each in matches):
            matches.append(Offer(typed, partial(take_typed, typed), group="As you typed it"))
        return matches

    def show() -> None:
        with listing.clear():
            _list(matching(), take, "Type a name." if take_typed else "Nothing matches.")

    if not made.is_deleted:
        search.on_value_change(show)
        search.on("keydown.enter.prevent", take_the_first, args=[])
        show()


async def _finished(result: object) -> None:
    if isawaitable(result):
        await result


def _matching(offers: list[Offer], typed: str) -> list[Offer]:
    """Those that are open come first, and among them those that match by name."""
    wanted = fold(typed)
    matches = [each for each in offers if wanted in fold(f"{each.name} {each.text}")]
    return sorted(
        matches,
        key=lambda e: (fold(e.name) != wanted, wanted not in fold(e.name), bool(e.why_not)),
    )


def _list(offers: list[Offer], take: Callable[[Offer], object], if_none: str) -> None:
    group = ""
    for offer in offers[:_MOST_SHOWN]:
        if group != (group := "Not open now" if offer.why_not else offer.group):
            text(group, "rw-eyebrow", "div")
        row = box("st-offer st-barred" if offer.why_not else "st-offer", "button")
        with row.on("click", partial(take, offer), args=[]):
            text(offer.name, "st-offer-name")
            if offer.cost:
                text(offer.cost, "rw-tag")
            if offer.text:
                text(offer.text, "rw-muted rw-small")
            for reason in offer.why_not:
                text(reason, "st-why-not rw-small")
    if len(offers) > _MOST_SHOWN:
        text(f"Search to see {len(offers) - _MOST_SHOWN:,} more.", "rw-muted rw-small", "div")
    elif not offers:
        text(if_none, "rw-empty", "div")


def ask_for_a_name(title: str, take: Callable[[str], object], name: str = "") -> None:
    """`take` may refuse it, by raising."""

    async def done() -> None:
        if made.value and (typed := (field.value or "").strip()):
            await _finished(take(typed))
            made.close()

    with dialog(title) as made:
        field = ui.input("Name", value=name).props("autofocus maxlength=80")
        field.on("keydown.enter.prevent", done, args=[])
        with box("rw-row"):
            button("OK", done, "primary")
