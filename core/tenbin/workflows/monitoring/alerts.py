"""Raising each drop of a monitor once."""

from collections.abc import Sequence

from tenbin.analysis.drops import WINDOWS, find_drops
from tenbin.store import Store
from tenbin.store.monitor_counts import count_hours
from tenbin.store.monitors import WHOLE, Alert, StoredMonitor, list_alerts, save_alerts

_HOUR = 3600
_SAME_EVENT = 48 * _HOUR


def raise_alerts(store: Store, monitor: StoredMonitor) -> list[Alert]:
    """Store the drops that are not stored yet, and give those that are news. The caller holds the monitor's lock."""
    known, counts = list_alerts(store, monitor.name), count_hours(store, monitor.name)
    names = {metric.version: metric.name for metric in monitor.metrics}
    found = []
    for (version, criterion), columns in counts.items():
        if version not in names:  # a guard has just begun to log it
            continue
        # The false alarms are shared among the pass rates that were watched at the same time as this one.
        series = sum(other[0, -1] > columns[0, -1] - max(WINDOWS) for other in counts.values())
        raised = max((it.until for it in known if (it.version, it.criterion) == (version, criterion)), default=0)
        hours, passed, failed = columns[:, columns[0] * _HOUR >= raised]
        found += [
            Alert(
                metric=names[version],
                version=version,
                criterion=criterion,
                since=drop.first_hour * _HOUR,
                until=(drop.last_hour + 1) * _HOUR,
                before=drop.before,
                during=drop.during,
            )
            for drop in find_drops(hours, passed, failed, int(series))
        ]
    if found:
        save_alerts(store, monitor.name, found)
    return sorted((alert for alert in found if not _echoes(alert, known, found)), key=lambda alert: alert.until)


def _echoes(alert: Alert, known: Sequence[Alert], found: Sequence[Alert]) -> bool:
    """A checklist's total falls with its criterion, a few hours sooner or later. A second criterion is news."""
    if alert.criterion == WHOLE:
        return bool(_fallen_with(alert, [*known, *found]) - {WHOLE})
    return _fallen_with(alert, known) == {WHOLE}


def _fallen_with(alert: Alert, others: Sequence[Alert]) -> set[str]:
    return {
        other.criterion
        for other in others
        if other.version == alert.version
        and alert.since - _SAME_EVENT < other.until
        and other.since - _SAME_EVENT < alert.until
    }
