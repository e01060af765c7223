"""A system names the stages of its play. Rules hook onto them, so no stage names a rule."""

from collections.abc import Callable, Iterable
from typing import Any, Final, Generic, TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64

T = TypeVar("T")

MAX_STAGES: Final = 63


@final
class Stage(Generic[T]):
    """A point in play at which hooks may change a `T`."""

    def __init__(self, name: str, index: i64) -> None:
        if index >= MAX_STAGES:
            raise ValueError(f"a system can have at most {MAX_STAGES} stages")
        self.name: Final = name
        self.index: Final = index
        self.bit: Final = i64(1) << index


class Hook:
    def __init__(self, rule_id: str, stage: Stage[Any], priority: int = 0) -> None:
        self.rule_id: Final = rule_id
        self.stage: Final = stage
        self.priority: Final = priority

    def run(self, subject: object) -> None:
        raise NotImplementedError


@final
class FunctionHook(Hook):
    def __init__(
        self, rule_id: str, stage: Stage[Any], priority: int, function: Callable[[Any], None]
    ) -> None:
        super().__init__(rule_id, stage, priority)
        self._function: Final = function

    def run(self, subject: object) -> None:
        self._function(subject)


@final
class Hooks:
    """Some rules' hooks, sorted by stage so that a stage with none costs next to nothing."""

    def __init__(self, hooks: Iterable[Hook]) -> None:
        self.all: Final = sorted(hooks, key=lambda hook: (hook.priority, hook.rule_id))
        self._stages_used: i64 = 0
        stages = 1 + max([int(hook.stage.index) for hook in self.all], default=-1)
        self._by_stage: Final = vec[vec[Hook]]([vec[Hook]() for _ in range(stages)])
        for hook in self.all:
            self._by_stage[hook.stage.index] = append(self._by_stage[hook.stage.index], hook)
            self._stages_used |= hook.stage.bit

    def has(self, stage: Stage[T]) -> bool:
        """For a caller that would have to build the subject first."""
        return self._stages_used & stage.bit != 0

    def run(self, stage: Stage[T], subject: T) -> None:
        if self._stages_used & stage.bit:
            self._run_each(stage, subject)

    def _run_each(self, stage: Stage[T], subject: T) -> None:
        for hook in self._by_stage[stage.index]:
            hook.run(subject)
