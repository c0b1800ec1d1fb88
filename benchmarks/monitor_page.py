"""The Monitor page on 200,000 scores: python benchmarks/monitor_page.py

The scores are simulated. They go into a scratch store, unless --home names a folder to keep for a look in a browser.
"""

import argparse
import os
import random
import tempfile
import time
from statistics import median

import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest

from tenbin.config import Judge
from tenbin.metrics import build_metrics
from tenbin.records import Exchange, Passage, Score
from tenbin.store import Store
from tenbin.store.monitors import Judged, save_judged
from tenbin.workflows.demo import project_file
from tenbin.workflows.monitoring.alerts import raise_alerts
from tenbin.workflows.monitoring.watch import find_monitor

DAYS = 90
TABS = ("days", "changes", "failed", "unscored", "alerts")


def fill(store, scores, metric_count):
    names = ["faithfulness", "answer_relevance", "coherence", "context_relevance"][:metric_count]
    metrics = {it.info.version: it.info for it in build_metrics(Judge(model="openai:gpt-4o-mini", metrics=names))}
    chance, count, now = random.Random(0), scores // metric_count, time.time()
    passages = (Passage(text="Employees get ten days of paid leave. " * 12),)
    verdicts = {"passed": Score(value=5, reason="Supported."), "failed": Score(value=2, reason="Not in the passages.")}
    judged = []
    for index in range(count):
        age = DAYS * (1 - index / count)
        exchange = Exchange(
            time=now - age * 86_400,
            question=f"How many days of leave does employee {index} get?",
            answer="Twenty days.",
            contexts=passages,
            prompt_version="v3" if age < 4 else "v2" if age < 20 else "v1",
        )
        for place, version in enumerate(metrics):
            outcome = "passed" if chance.random() < (0.75 if age < 4 and not place else 0.9) else "failed"
            judged.append(Judged(exchange, version, verdicts[outcome], outcome))
    for start in range(0, len(judged), 20_000):
        save_judged(store, "support", list(metrics.values()), judged[start : start + 20_000])
    raise_alerts(store, find_monitor(store, "support"))


def seconds(tab, cached):
    app = AppTest.from_file(project_file("app.py"), default_timeout=120)
    app.switch_page("pages/monitor.py")
    app.query_params.update(tab=tab, days=str(DAYS))
    app.run()
    times = []
    for _ in range(3):
        if not cached:
            st.cache_resource.clear()
        started = time.perf_counter()
        app.run()
        times.append(time.perf_counter() - started)
    assert not app.exception and all("beyond chance" in error.value for error in app.error)
    return median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scores", type=int, default=200_000)
    parser.add_argument("--metrics", type=int, choices=range(1, 5), default=1)
    parser.add_argument("--home")
    options = parser.parse_args()
    config.set_option("server.address", "127.0.0.1")
    type(st.context).headers = {"Host": "localhost:8501"}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TENBIN_HOME"] = options.home or scratch
        if not Store().path.exists():
            fill(Store(), options.scores, options.metrics)
        print("| Tab | After new records | Again |\n|---|---|---|")
        for tab in TABS:
            print(f"| {tab} | {seconds(tab, cached=False):.2f} s | {seconds(tab, cached=True):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
