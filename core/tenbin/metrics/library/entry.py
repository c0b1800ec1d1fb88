"""What the catalogue knows of a metric, and the few parts from which one is made."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import JsonValue

from tenbin.config import Config, Judge
from tenbin.metrics.base import Case, Metric
from tenbin.models.gateway import Gateway
from tenbin.records import MetricInfo, Need, Score

Family = Literal["standard", "llm", "retrieval", "lexical", "model"]
Scorer = Callable[[Case, Gateway], Awaitable[Score]]
Options = TypeVar("Options", bound=Config)

FREE = "Free and instant."
LOCAL_MODEL = "Free: a local model, downloaded once."
ONE_CALL = "One judge call a row."


@dataclass(frozen=True)
class Extra:
    name: str  # as in `pip install "tenbin[NAME]"`
    module: str  # which of its libraries the metric imports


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
    def judged(self) -> bool:
        """Whether `judge.model` and its sampling settings decide the score."""
        return self.family in ("standard", "llm")

    @property
    def defaults(self) -> dict[str, JsonValue]:
        """Each option with its default."""
        return self.options().model_dump(mode="json")


@dataclass(frozen=True)
class FunctionMetric:
    info: MetricInfo
    models: tuple[str, ...]
    scorer: Scorer

    async def score(self, case: Case, gateway: Gateway) -> Score:
        return await self.scorer(case, gateway)


@dataclass(frozen=True)
class Choice(Generic[Options]):
    """An entry as an experiment asks for it."""

    name: str
    entry: Entry
    judge: Judge
    options: Options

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
