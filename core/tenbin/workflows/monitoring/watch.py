"""One pass of a monitor: read its logs, judge what is new, and look for drops."""

import glob
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from filelock import FileLock

from tenbin.config import load_settings
from tenbin.config.judges import is_file
from tenbin.config.monitor import Monitor, load_monitor
from tenbin.digest import digest
from tenbin.errors import InputError, RunStopped, SetupError, unknown_name
from tenbin.ingest.logs import read_log
from tenbin.metrics import build_metrics, with_steps
from tenbin.models.budget import BudgetSpent
from tenbin.models.gateway import Gateway, Limits
from tenbin.records import Exchange, MetricInfo, Progress, no_progress
from tenbin.store import Store
from tenbin.store.journal import cost_of_job
from tenbin.store.monitors import Alert, StoredMonitor, delete_monitor, enqueue, list_monitors
from tenbin.sync import run_sync
from tenbin.workflows.monitoring.alerts import raise_alerts
from tenbin.workflows.monitoring.backlog import Backlog
from tenbin.workflows.monitoring.judging import MetricChoice, judge_keys, production_judge

_TELLING = 20  # so many records without passages mean that the log has changed, and are no quiet hour


@dataclass(frozen=True)
class Watch:
    """What one pass did. Every count is of records."""

    monitor: StoredMonitor
    read: int
    sampled: int
    new: int
    judged: int
    unscored: Mapping[str, int]  # by cause
    waiting: int
    cost: float  # US dollars, of the calls with a known price
    stopped: RunStopped | None  # why some still wait
    unfinished: Sequence[Path]  # logs whose half-written last line waits
    alerts: Sequence[Alert]  # those that no earlier pass has raised

    @property
    def ok(self) -> bool:
        """A budget that runs out is no trouble: it only makes the sample smaller."""
        return not (self.alerts or self.unscored) and isinstance(self.stopped, BudgetSpent | None)


def monitor(
    *files: str | Path,
    name: str | None = None,
    metrics: MetricChoice | Sequence[MetricChoice] = (),
    judge: str | None = None,
    sample: float | None = None,
    timezone: str | None = None,
    columns: Mapping[str, str] | None = None,
    budget: float | None = None,
    concurrency: int | None = None,
    progress: Progress = no_progress,
) -> Watch:
    """Judge the new records of some logs. One of the `files` may be a monitor's YAML file, which arguments override."""
    described = [Path(file) for file in files if is_file(str(file))]
    if len(described) > 1 or not (described or name):
        raise InputError("Name the monitor with --name, or give one YAML file that describes it.")
    keys = load_monitor(described[0]).given() if described else {}
    given = {"name": name, "sample": sample, "timezone": timezone, "budget": budget}
    keys |= {key: value for key, value in given.items() if value is not None}
    keys["judge"] = keys.get("judge", {}) | judge_keys(metrics, judge)
    keys["columns"] = keys.get("columns", {}) | dict(columns or {})
    config = Monitor.check(keys, "monitor")
    folder = described[0].parent if described else Path()
    logs = [*_paths(folder, config.logs), *_paths(Path(), [str(file) for file in files if not is_file(str(file))])]
    store = Store()
    with _lock(store, config.name):
        return _watch(store, config, logs, folder, Limits(config.budget, concurrency), progress)


def find_monitor(store: Store, name: str) -> StoredMonitor:
    known = {each.name: each for each in list_monitors(store)}
    if name not in known:
        raise unknown_name("monitor", name, known)
    return known[name]


def remove_monitor(store: Store, name: str) -> None:
    """Its records, scores and alerts."""
    with _lock(store, name):
        delete_monitor(store, find_monitor(store, name).name)


def _lock(store: Store, name: str) -> FileLock:
    """A second pass waits for the first, and then finds the work done."""
    return store.lock(f"monitor-{digest(name)}")


def _paths(folder: Path, patterns: Sequence[str]) -> Iterator[Path]:
    """A pattern that matches nothing stays, to be reported as missing."""
    for pattern in (str(Path(pattern).expanduser()) for pattern in patterns):
        matches = [] if (folder / pattern).exists() else sorted(glob.glob(pattern, root_dir=folder))  # noqa: PTH207
        yield from (folder / match for match in matches or [pattern])


def _watch(store: Store, config: Monitor, logs: list[Path], folder: Path, limits: Limits, progress: Progress) -> Watch:
    settings, job = load_settings(), f"monitor-{uuid.uuid4().hex[:12]}"
    stored = next((each for each in list_monitors(store) if each.name == config.name), None)
    if not (logs or stored):
        raise InputError("There is no monitor named '{name}' yet. Give it a log file.", name=config.name)
    zone = _zone(config, stored)
    judge = production_judge(config.judge, store, settings, limits, folder)
    read, sample, unfinished = _read(logs, config, zone)
    if not stored or len(sample) >= _TELLING:
        _check_passages([metric.info for metric in build_metrics(judge)], sample)

    async def work() -> tuple[int, Backlog, RunStopped | None]:
        async with Gateway(store, settings, job, limits) as gateway:
            metrics = build_metrics(await with_steps(judge, gateway))
            infos = [metric.info for metric in metrics] if logs else []
            new = enqueue(store, config.name, zone, infos, sample)
            backlog = Backlog(config.name, metrics, gateway, progress)
            await backlog.work_off()
            return new, backlog, gateway.stop.reason

    new, backlog, stopped = run_sync(work())
    if isinstance(stopped, SetupError):
        raise stopped
    stored = find_monitor(store, config.name)
    return Watch(
        monitor=stored,
        read=read,
        sampled=len(sample),
        new=new,
        judged=backlog.judged,
        unscored=backlog.unscored,
        waiting=backlog.waiting,
        cost=cost_of_job(store, job),
        stopped=stopped,
        unfinished=unfinished,
        alerts=raise_alerts(store, stored),
    )


def _zone(config: Monitor, stored: StoredMonitor | None) -> str | None:
    kept = stored.zone if stored else None
    if kept and config.timezone not in (None, kept):
        raise InputError(
            "The monitor '{name}' reads times in {zone}, and in another zone would count records twice. "
            "Keep the zone, or use a new name. The Monitor page can show any zone.",
            name=config.name,
            zone=kept,
        )
    return kept or config.timezone


def _read(logs: Sequence[Path], config: Monitor, zone: str | None) -> tuple[int, dict[str, Exchange], list[Path]]:
    """The number of distinct records, the sample by key, and the logs with a half-written line."""
    keys: set[str] = set()
    sample: dict[str, Exchange] = {}
    unfinished = []
    for path in dict.fromkeys(logs):
        log = read_log(path, ZoneInfo(zone) if zone else None, config.columns)
        by_key = {exchange.key(): exchange for exchange in log.exchanges}
        keys.update(by_key)
        sample |= {key: exchange for key, exchange in by_key.items() if int(key[:8], 16) < config.sample * 16**8}
        if log.unfinished:
            unfinished.append(path)
    return len(keys), sample, unfinished


def _check_passages(metrics: Sequence[MetricInfo], sample: Mapping[str, Exchange]) -> None:
    if sample and all(exchange.contexts is None for exchange in sample.values()):
        for metric in metrics:
            if "contexts" in metric.needs:
                raise InputError(
                    "The metric '{name}' needs the retrieved passages, and no record has any. "
                    "Name their column with --column contexts=NAME, or choose another metric.",
                    name=metric.name,
                )
