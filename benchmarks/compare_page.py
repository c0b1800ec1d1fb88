"""Server time for each view of the Compare page, on a large store and on a tenth of it.

python -m benchmarks.compare_page [SCORES]
"""

import os
import random
import sys
import tempfile
import time
from unittest.mock import patch

import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest

from tenbin.store import Store
from tenbin.workflows.demo import project_file
from tests.stored import CORRECTNESS, stored_run

METRICS = [CORRECTNESS.model_copy(update={"name": name}) for name in ("first", "second", "third")]
VIEWS = {
    "overview": {},
    "another metric": {"metric": "second"},
    "one group": {"group": "is:table"},
    "what differs": {"tab": "differences"},
    "breakdown": {"tab": "breakdown"},
    "questions": {"tab": "questions"},
    "filter and page": {"tab": "questions", "show": "better", "page": "9"},
    "search": {"tab": "questions", "q": "reference 12"},
}


def seconds(app, view):
    app.query_params = dict(view)
    start = time.perf_counter()
    app.run()
    elapsed = time.perf_counter() - start
    assert not app.error and not app.exception and app.tabs
    return elapsed


def measure(scores):
    """Each view's first and second time. All scores are in one run of two variants: the hardest shape for the page."""
    draw = random.Random(0)
    size = scores // (2 * len(METRICS))
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, TENBIN_HOME=home):
        stored_run(Store(), {name: [draw.randint(1, 5) for _ in range(size)] for name in "AB"}, metrics=METRICS)
        app = AppTest.from_file(project_file("app.py"), default_timeout=120).run()  # pays for the imports
        st.cache_resource.clear()
        return {name: (seconds(app, view), seconds(app, view)) for name, view in VIEWS.items()}


if __name__ == "__main__":
    most = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
    config.set_option("server.address", "127.0.0.1")
    with patch.object(type(st.context), "headers", {"Host": "localhost"}):
        small, large = measure(most // 10), measure(most)
    print(f"| view | {most // 10:,} scores: first | again | {most:,} scores: first | again |\n|---|---|---|---|---|")
    for name in VIEWS:
        print(f"| {name} | " + " | ".join(f"{value:.2f} s" for value in (*small[name], *large[name])) + " |")
