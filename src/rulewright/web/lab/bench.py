"""The lab's page: an encounter, a question about it, and the answer."""

from functools import partial
from typing import Any

from nicegui import ui

from rulewright.errors import InputError, RulewrightError
from rulewright.web.folder import Listed, system_key
from rulewright.web.frame import EDITORS, address
from rulewright.web.lab import answers
from rulewright.web.lab.asking import Reader, Setting
from rulewright.web.lab.questions import QUESTIONS, Question
from rulewright.web.lab.runner import Runner
from rulewright.web.parts import box, button, card, link, problem, text
from rulewright.web.site import site


class Bench:
    def __init__(self, files: list[Listed], chosen: str) -> None:
        self._files = files
        self._titles = {e.name: f"{e.title} ({e.name})" for e in files if e.kind == "encounter"}
        self._setting: Setting | None = None
        self._question = QUESTIONS[0]
        self._readers: dict[str, Reader] = {}
        self._buttons = box("st-questions").props('role=group aria-label="Question"')
        with box("st-bench"):
            with card():
                value = chosen if chosen in self._titles else next(iter(self._titles))
                self._file = ui.select(self._titles, label="Encounter", value=value)
                self._file.on_value_change(self.load)
                self._fields = box("rw-stack")
                self._runner = Runner("Run", self._call)
            with card(), self._runner.results():
                text("The answer will appear here.", "rw-empty", "div")

    async def load(self) -> None:
        name, self._setting = self._file.value, None
        try:
            outline = await site().lanes.typing.run(answers.outline, site().folder.path(name))
        except RulewrightError as error:
            with self._fields.clear():
                problem(error)
                link("Mend it", address(EDITORS["encounter"], file=name))
            return
        systems = {each.name: system_key(each.name, each.detail) for each in self._files}
        alike = [e for e in self._files if systems[e.name] == systems[name]]
        others = {e.name: self._titles[e.name] for e in alike if e.kind == "encounter"}
        rules = [each.name for each in alike if each.kind == "house-rules"]
        self._setting = Setting(outline, name, systems[name], others, rules)
        self._choose(self._question)

    def _choose(self, question: Question) -> None:
        if (setting := self._setting) is None:
            return
        offered = [e for e in QUESTIONS if setting.outline.has_combos or not e.needs_combos]
        self._question = question = question if question in offered else offered[0]
        with self._buttons.clear():
            for each in offered:
                made = button(each.name, partial(self._choose, each)).classes("st-pill")
                made.props["aria-pressed"] = str(each is question).lower()
        with self._fields.clear():
            text(question.about, "rw-muted", "p")
            self._readers = {key: draw(setting) for key, draw in question.fields.items()}
        self._runner.precision.set_visibility(not question.is_exact)

    def _call(self) -> tuple[Any, ...]:
        if self._setting is None:
            raise InputError("Choose an encounter that has no problems.")
        question, path = self._question, site().folder.path(self._file.value)
        given = {key: read() for key, read in self._readers.items()}
        return answers.exactly if question.is_exact else answers.ask, question.answer, path, given
