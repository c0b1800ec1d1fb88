"""Production logs, and a judge for them."""

import json
from datetime import UTC, datetime
from pathlib import Path

from tenbin.store import Store
from tenbin.workflows.monitoring.history import daily_history, latest_versions
from tenbin.workflows.monitoring.watch import find_monitor
from tests.endpoint import verdict

START = datetime(2026, 11, 1, tzinfo=UTC).timestamp()
HOUR, DAY = 3600, 86_400
CHECKLIST = {
    "name": "manners",
    "type": "checklist",
    "pass_mark": 100,
    "criteria": [{"name": "polite", "ask": "Is it polite?"}, {"name": "brief", "ask": "Is it brief?"}],
}


def record(seconds, good=True, **more):
    """The test endpoint's judge passes an answer that the passages hold. Equal texts share one call."""
    answer = "Ten days." if good else "Ninety days."
    return {"time": START + seconds, "question": "How long?", "answer": answer, "contexts": ["Ten days."]} | more


def distinct(count, step=60):
    return [record(index * step, question=f"Question {index}?") for index in range(count)]


def day(number, passing, count=200, **more):
    """A day on which this many in 20 pass."""
    return [record(number * DAY + index * DAY / count, index * 7 % 20 < passing, **more) for index in range(count)]


def write_log(records, name="log.jsonl"):
    Path(name).write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records), encoding="utf-8")
    return name


def judges_manners(seen):
    polite = "polite" in seen.body["messages"][0]["content"]
    return verdict(0, "It is curt.") if polite and "Ninety" in seen.part("answer") else verdict(1)


def history(zone="UTC", name="live"):
    return daily_history(Store(), name, latest_versions(find_monitor(Store(), name).metrics), zone, 365)


def totals(name="live"):
    return dict(history(name=name).trends[0].total)
