"""How long the dashboard takes on large stores.

    python -m benchmarks.dashboard [--scores 20000 200000] [--pages NAME ...] [--profile] [--no-browser]

Each size is built in three shapes: two variants with many questions, a sweep of 500 variants, and 100 runs. Server
times are those of the page's script, with its modules already imported. The cold start includes Python and every
import.
"""

import argparse
import cProfile
import itertools
import logging
import os
import pstats
import shutil
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest

from tenbin import ui
from tenbin.config import Experiment
from tenbin.digest import digest
from tenbin.records import Answer, Cell, MetricInfo, Passage, Question, Score, Usage
from tenbin.report.columns import text_table
from tenbin.store import RunSpec, Store
from tenbin.store.journal import Call, Entries, commit
from tenbin.store.runs import create_run, new_run_id, set_state
from tenbin.ui import shell
from tenbin.ui.registry import pages
from tenbin.workflows.demo import project_file

BUDGET = 0.5  # seconds
METRICS = ["answer_correctness", "retrieval_correctness", "faithfulness"]
_PAIR = {"variants": {"A": {}, "B": {"temperature": 0.5}}}
_SWEEP = {"sweep": {"chunk_size": list(range(100, 1100, 100)), "top_k": list(range(1, 11)), "seed": list(range(5))}}
SHAPES = {"2 variants": (1, _PAIR), "500 variants": (1, _SWEEP), "100 runs": (100, _PAIR)}
# The URL parameters of each page's main filters.
FILTERS = {
    "compare": [
        {"metric": "faithfulness"},
        {"by": "category", "group": "is:topic 3"},
        {"tab": "breakdown"},
        {"tab": "questions"},
        {"tab": "questions", "show": "fails_both", "page": "2"},
        {"tab": "questions", "q": "leave"},
    ],
    "experiments": [{"page": "2"}, {"q": "bench"}, {"tab": "history"}],
    "leaderboard": [{"metric": "faithfulness"}, {"q": "top_k=3", "page": "2"}, {"tab": "effects"}, {"tab": "cost"}],
    "diagnosis": [{"tab": "questions"}, {"tab": "questions", "side": "b", "show": "5-5"}, {"tab": "suspects"}],
}
_BATCH = 2000


class Prose:
    """Stretches of the demo handbooks, English and Japanese, so that the store compresses as a real one does."""

    def __init__(self, rng):
        files = sorted(project_file("data").glob("*/handbook/*.md"))
        self._text, self._rng = "\n".join(path.read_text(encoding="utf-8") for path in files), rng

    def __call__(self, length):
        start = self._rng.integers(len(self._text) - length)
        return self._text[start : start + length]


def build_run(home, scores, shape):
    """One finished run with at least this many scores."""
    rng = np.random.default_rng(0)
    prose, store, run_id = Prose(rng), Store(home), new_run_id()
    keys = {"name": "benchmark", "dataset": "questions.csv", "documents": "handbook", "target": {METRICS[0]: 4}}
    experiment = Experiment.check(keys | {"judge": {"model": "openai:judge", "metrics": METRICS}} | shape, "benchmark")
    variants = experiment.resolve_variants()
    questions = [
        Question(
            id=f"q{i}", question=prose(80), reference=(prose(120),), category=f"topic {i % 12}", answerable=i % 20 > 0
        )
        for i in range(-(-scores // (len(variants) * len(METRICS))))
    ]
    infos = tuple(MetricInfo(name=name, needs=(), low=1, high=5, pass_mark=4, judge="openai:judge") for name in METRICS)
    spec = RunSpec(
        experiment=experiment,
        variants=variants,
        metrics=infos,
        dataset=digest(questions),
        size=len(questions),
        corpora={},
    )
    create_run(store, run_id, run_id, spec, questions, {})
    ease, skill = rng.normal(size=len(questions)), dict(zip(variants, rng.normal(0, 0.4, len(variants)), strict=True))

    def cell(position, variant):
        grades = np.clip(np.round(3.8 + ease[position] + skill[variant] + rng.normal(size=len(METRICS))), 1, 5)
        usage = Usage(input_tokens=900, output_tokens=90, latency=rng.gamma(4, 0.3), cost=2e-4 * np.exp(skill[variant]))
        passages = tuple(Passage(text=prose(500), source="handbook.md") for _ in range(4))
        return Cell(
            variant=variant,
            position=position,
            repeat=0,
            answer=Answer(text=prose(300), contexts=passages, usage=usage),
            scores={name: Score(value=grade, reason=prose(200)) for name, grade in zip(METRICS, grades, strict=True)},
        )

    cells = itertools.starmap(cell, itertools.product(range(len(questions)), variants))
    while batch := list(itertools.islice(cells, _BATCH)):
        calls = [Call("openai:model", step, it.answer.usage) for it in batch for step in ("answer", *METRICS)]
        commit(store, run_id, Entries(cells=batch, calls=calls))
    set_state(store, run_id, "finished")


@dataclass
class Timing:
    wall: float = 0
    cpu: float = 0

    def __str__(self):
        return f"{self.wall:.3f} ({self.cpu:.3f})"


def visit(page, parameters, profile=None):
    """Run a page's script once, as a new session from this machine would."""
    timing, navigate = Timing(), shell.navigate

    def timed():
        wall, cpu = time.perf_counter(), time.process_time()
        try:
            profile.runcall(navigate) if profile else navigate()
        finally:
            timing.wall += time.perf_counter() - wall
            timing.cpu += time.process_time() - cpu

    app = AppTest.from_file(project_file("app.py"), default_timeout=300).switch_page(f"pages/{page}.py")
    app.query_params.update(parameters)
    # A session comes in through app.py or, on a deep link, through the page's own script.
    with (
        patch.object(ui, "navigate", timed),
        patch.object(shell, "navigate", timed),
        patch.object(type(st.context), "headers", {"Host": "localhost"}),
    ):
        app.run()
    if failures := [element.value for element in (*app.exception, *app.error)]:
        raise RuntimeError(f"{page} {parameters} failed, so its time means nothing: {failures}")
    if not timing.wall:
        raise RuntimeError(f"{page} ran outside `navigate`, so it was not timed.")
    return timing


def time_pages(names, profiled):
    """A page is first timed with empty caches, and a filter just after its page."""
    rows = [["view", "first, s (CPU)", "rerun, s (CPU)", ""]]
    for page in names:
        views = [{}, *FILTERS.get(page, [])]
        for parameters in views:
            visit(page, parameters)
        st.cache_resource.clear()
        st.cache_data.clear()
        profile = cProfile.Profile(time.thread_time) if profiled else None
        for parameters in views:
            first = visit(page, parameters, profile)
            reruns = [visit(page, parameters) for _ in range(3)]
            rerun = Timing(statistics.median(it.wall for it in reruns), statistics.median(it.cpu for it in reruns))
            view = " ".join([page, *(f"{key}={value}" for key, value in parameters.items())])
            rows.append([view, str(first), str(rerun), "over budget" if max(first.wall, rerun.wall) > BUDGET else ""])
        if profile:
            pstats.Stats(profile).sort_stats("cumulative").print_stats("tenbin", 30)
    return text_table(rows)


def time_cold_start():
    """From starting `tenbin ui`, with Chromium already open."""
    from playwright.sync_api import sync_playwright

    from tests.browser.server import serve, settle

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        start = time.perf_counter()
        with serve() as url:
            marks = {"listening": time.perf_counter()}
            page.goto(url, wait_until="commit")
            page.locator('[data-testid="stMain"] h1').first.wait_for()
            marks["first paint (the page's title)"] = time.perf_counter()
            settle(page)
            marks["all drawn"] = time.perf_counter()
    return "Cold start: " + ", ".join(f"{name} {moment - start:.2f} s" for name, moment in marks.items())


def main():
    names = [page.name for page in pages()]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scores", type=int, nargs="+", default=[20_000, 200_000])
    parser.add_argument("--pages", nargs="+", choices=names, default=names)
    parser.add_argument("--profile", action="store_true", help="print where first visits spend CPU; this slows them")
    parser.add_argument("--no-browser", action="store_true", help="leave out the cold start")
    options = parser.parse_args()
    config.set_option("server.address", "127.0.0.1")
    logging.disable(logging.WARNING)  # Streamlit warns of every call made outside a server
    for scores, (title, (runs, shape)) in itertools.product(options.scores, SHAPES.items()):
        with tempfile.TemporaryDirectory() as home:
            os.environ["TENBIN_HOME"] = home
            for _ in range(runs):
                build_run(Path(home), scores // runs, shape)
            print(f"\n{scores:,} scores, {title}, {Store().path.stat().st_size / 1e6:,.0f} MB", flush=True)
            print(time_pages(options.pages, options.profile), flush=True)
            if not options.no_browser:
                print(time_cold_start(), flush=True)


if __name__ == "__main__":
    main()
