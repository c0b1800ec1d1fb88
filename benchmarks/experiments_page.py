"""Server time for the Experiments page, with the scores spread over many runs and over few, and at a tenth of them.

python -m benchmarks.experiments_page [SCORES]
"""

import os
import random
import sys
import tempfile
from unittest.mock import patch

import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest

from benchmarks.compare_page import seconds
from tenbin.store import Store
from tenbin.workflows.demo import project_file
from tests.stored import CORRECTNESS, stored_run

METRICS = [CORRECTNESS.model_copy(update={"name": name}) for name in ("first", "second")]
VIEWS = {"runs": {}, "second page": {"page": "2"}, "search": {"q": "demo"}, "history": {"tab": "history"}}


def measure(scores, runs):
    """Each view's time. Every run is of one experiment, with a target on each metric: the most for the page to read."""
    draw = random.Random(0)
    size = scores // (runs * 2 * len(METRICS))
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, TENBIN_HOME=home):
        store = Store()
        for _ in range(runs):
            rows = {name: [draw.randint(1, 5) for _ in range(size)] for name in "AB"}
            stored_run(store, rows, metrics=METRICS, target={metric.name: 3 for metric in METRICS})
        app = AppTest.from_file(project_file("app.py"), default_timeout=120).switch_page("pages/experiments.py")
        seconds(app, VIEWS["history"])  # pays for the imports
        return [seconds(app, view) for view in VIEWS.values()]


if __name__ == "__main__":
    most = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
    config.set_option("server.address", "127.0.0.1")
    print(f"| scores | runs | {' | '.join(VIEWS)} |\n|{'---|' * (2 + len(VIEWS))}")
    with patch.object(type(st.context), "headers", {"Host": "localhost"}):
        for scores, runs in ((most // 10, max(1, most // 10_000)), (most, max(1, most // 1000)), (most, 5)):
            print(f"| {scores:,} | {runs} | " + " | ".join(f"{value:.2f} s" for value in measure(scores, runs)) + " |")
