"""A monitor's pass rates by day, and before and after each change of prompt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tenbin.analysis import Estimate
from tenbin.analysis.drops import Tally, rate_change
from tenbin.records import MetricInfo
from tenbin.store import Store
from tenbin.store.monitor_counts import count_periods, prompt_stretches, time_span
from tenbin.store.monitors import WHOLE, Outcome

_MOST_CHANGES = 20


@dataclass(frozen=True)
class Series:
    """One pass rate: a version of a metric, or one criterion of it."""

    metric: MetricInfo
    version: str
    criterion: str

    @property
    def key(self) -> tuple[str, str]:
        return self.version, self.criterion


@dataclass(frozen=True)
class Trend:
    series: Series
    days: list[Counter[Outcome]]

    @property
    def total(self) -> Counter[Outcome]:
        return sum(self.days, Counter())


@dataclass(frozen=True)
class History:
    zone: ZoneInfo
    days: list[date]
    starts: list[float]  # of each day, and of the one after the last
    trends: list[Trend]


@dataclass(frozen=True)
class PromptChange:
    time: float
    old: str
    new: str


@dataclass(frozen=True)
class Effect:
    series: Series
    before: Tally
    after: Tally

    @property
    def change(self) -> Estimate | None:
        return rate_change(self.before, self.after) if self.before.judged and self.after.judged else None


def tally(outcomes: Counter[Outcome]) -> Tally:
    return Tally(outcomes["passed"], outcomes["failed"])


def latest_versions(metrics: Sequence[MetricInfo]) -> list[MetricInfo]:
    """Of a stored monitor's metrics, the version of each that was last used."""
    latest: dict[str, MetricInfo] = {}
    for metric in metrics:
        latest.setdefault(metric.name, metric)
    return list(latest.values())


def daily_history(store: Store, monitor: str, metrics: Sequence[MetricInfo], zone: str, length: int) -> History | None:
    """Up to `length` calendar days, ending on that of these metrics' latest record. None where there is no record."""
    versions = [metric.version for metric in metrics]
    if not (span := time_span(store, monitor, versions)):
        return None
    clock = ZoneInfo(zone)
    first, last = (datetime.fromtimestamp(moment, clock).date() for moment in span)
    days = [last - timedelta(back) for back in reversed(range(min(length, (last - first).days + 1)))]
    starts = [datetime.combine(day, time(), clock).timestamp() for day in (*days, last + timedelta(1))]
    trends = {series.key: Trend(series, [Counter() for _ in days]) for series in _series(metrics)}
    for count in count_periods(store, monitor, versions, starts):
        if count.period < len(days):  # later ones came in just now
            trends[count.version, count.criterion].days[count.period][count.outcome] += count.records
    return History(clock, days, starts, list(trends.values()))


def prompt_changes(store: Store, monitor: str) -> list[PromptChange]:
    """The latest changes, in order: a version's first record, or its return after another had all the traffic.

    Two versions that share the traffic therefore make one change, and not one at every record.
    """
    changes: list[PromptChange] = []
    current = sole = None
    for moment, prompt, is_sole in prompt_stretches(store, monitor):
        if prompt != current and not (is_sole and sole in (None, prompt)):
            if current is not None:
                changes.append(PromptChange(moment, current, prompt))
            current = prompt
        if is_sole:
            sole = prompt
    return changes[-_MOST_CHANGES:]


def change_effects(
    store: Store, monitor: str, metrics: Sequence[MetricInfo], changes: Sequence[PromptChange], index: int
) -> list[Effect]:
    """The old version's records since the change before against the new version's, both up to the change after."""
    change = changes[index]
    starts = [changes[index - 1].time if index else 0, *(later.time for later in changes[index + 1 : index + 2])]
    tallies: dict[tuple[str, str, str | None], Counter[Outcome]] = {}
    for count in count_periods(store, monitor, [it.version for it in metrics], starts, [change.old, change.new]):
        if count.period == 0:
            tallies.setdefault((count.version, count.criterion, count.prompt), Counter())[count.outcome] += (
                count.records
            )
    return [
        Effect(series, *(tally(tallies.get((*series.key, prompt), Counter())) for prompt in (change.old, change.new)))
        for series in _series(metrics)
    ]


def _series(metrics: Iterable[MetricInfo]) -> list[Series]:
    return [Series(metric, metric.version, name) for metric in metrics for name in (WHOLE, *metric.criteria)]
