"""What the catalogue knows of a metric, and the few parts from which one is made."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import JsonValue

from tenbin.config import Config, Judge
from tenbin.metrics.asking import sampling
from tenbin.metrics.base import Case, FunctionMetric, Metric, Scorer
from tenbin.models.gateway import Gateway
from tenbin.records import MetricInfo, Need, Score
from tenbin.text import Language

Family = Literal["standard", "llm", "retrieval", "lexical", "model"]
Options = TypeVar("Options", bound=Config)

FREE = "Free and instant."
LOCAL_MODEL = "Free: a local model, downloaded once."
ONE_CALL = "One judge call a row."
NO_CLAIM = "The answer makes no claim to check."


@dataclass(frozen=True)
class Extra:
    name: str  # as in `pip install "tenbin[NAME]"`
    module: str  # which of its libraries the metric imports

    @property
    def missing(self) -> bool:
        return find_spec(self.module) is None

    @property
    def command(self) -> str:
        return f'pip install "tenbin[{self.name}]"'


@dataclass(frozen=True)
class Entry:
    """`summary` and `cost` are English, and keys for translation."""

    summary: str
    family: Family
    needs: tuple[Need, ...]
    make: Callable[["Choice[Any]"], Metric]
    pass_mark: float | None
    low: float = 0
    high: float = 1
    higher_is_better: bool = True
    cost: str = FREE
    options: type[Config] = Config
    extra: Extra | None = None

    @property
    def defaults(self) -> dict[str, JsonValue]:
        """Each option with its default."""
        return self.options().model_dump(mode="json")


@dataclass(frozen=True)
class Choice(Generic[Options]):
    """An entry as an experiment asks for it."""

    name: str
    entry: Entry
    judge: Judge
    options: Options

    def changed(self, **fields: Any) -> Self:
        """For an option that changes what the entry needs, or its scale."""
        return replace(self, entry=replace(self.entry, **fields))

    def judged_metric(
        self, scorer: Scorer, shows: list[str], guideline: Mapping[Language, str], **facts: Any
    ) -> Metric:
        """A metric that asks the judge. `guideline` is for people who grade in its place."""
        facts |= {"guideline": dict(guideline), **sampling(self.judge)}
        return self.metric(scorer, shows, models=(self.judge.model,), judge=self.judge.model, **facts)

    def metric(
        self, scorer: Scorer, shows: list[str], *, models: tuple[str, ...] = (), judge: str | None = None, **facts: Any
    ) -> Metric:
        """`facts` is whatever decides the score besides the options."""
        entry = self.entry
        info = MetricInfo(
            name=self.name,
            needs=entry.needs,
            low=entry.low,
            high=entry.high,
            pass_mark=entry.pass_mark,
            higher_is_better=entry.higher_is_better,
            judge=judge,
            definition={"shows": shows, **self.options.model_dump(mode="json"), **facts},
        )
        return FunctionMetric(info, models, scorer)

    def formula(self, score: Callable[[Case], Score], shows: list[str], **facts: Any) -> Metric:
        """A metric that is cheaper to compute than to look up."""

        async def scorer(case: Case, gateway: Gateway) -> Score:
            return score(case)

        return self.metric(scorer, shows, **facts)


def not_applicable(reason: str) -> Score:
    return Score(status="not_applicable", reason=reason)


def best_reference(case: Case, values: Iterable[float]) -> Score:
    """The highest of the values, of which there is one for each reference."""
    value, reference = max(zip(values, case.question.reference, strict=True), key=lambda pair: pair[0])
    return Score(value=value, details={"reference": reference} if len(case.question.reference) > 1 else {})
