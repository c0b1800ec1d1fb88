"""How the Data page's work grows: a tenth of the size against the whole.

python benchmarks/data_page.py [QUESTIONS DOCUMENTS]
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

from streamlit import config
from streamlit.runtime.context import ContextProxy
from streamlit.testing.v1 import AppTest

from tenbin.records import Question
from tenbin.store import Store
from tenbin.workflows import library
from tenbin.workflows.demo import project_file

_SENTENCES = 100  # to a document, about 9,000 characters


def fill(store: Store, questions: int, documents: int) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklmnop", k=7)) for _ in range(5000)]
    texts = [[" ".join(chance.choices(words, k=11)) + "." for _ in range(_SENTENCES)] for _ in range(documents)]
    library.save_documents(store, "big", [(f"{n}.md", "\n\n".join(text).encode()) for n, text in enumerate(texts)])
    rows = [
        Question(
            id=str(n),
            question=" ".join(chance.choices(words, k=9)),
            reference=(chance.choice(words),),
            source=(str(n % documents),),
            evidence=chance.choice(texts[n % documents]),
        )
        for n in range(questions)
    ]
    library.save_questions(store, "big", rows)


def steps(app: AppTest) -> Iterator[tuple[str, Callable[[], object]]]:
    yield "first view", app.run
    app.query_params["page"] = "2"
    yield "next page", app.run
    yield "search", app.text_input("url-q").set_value("ab").run
    app.text_area[0].set_value("Edited?")
    yield "save an edit", next(button for button in app.button if button.label == "Save").click().run
    app.query_params.update(tab="documents", view="chunks")
    yield "a document's chunks", app.run


def measure(questions: int, documents: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TENBIN_HOME"] = home
        fill(Store(), questions, documents)
        app = AppTest.from_file(project_file("app.py"), default_timeout=300).switch_page("pages/data.py")
        seconds = {}
        for name, step in steps(app):
            start = time.perf_counter()
            step()
            seconds[name] = time.perf_counter() - start
            assert not (app.exception or app.error)
        return seconds


def main(questions: int = 10_000, documents: int = 1_000) -> None:
    config.set_option("server.address", "127.0.0.1")
    ContextProxy.headers = {"Host": "localhost"}  # type: ignore[assignment, method-assign]
    measure(10, 1)  # imports
    small, large = measure(questions // 10, documents // 10), measure(questions, documents)
    for name in large:
        print(f"{name:22} {small[name]:6.2f} s {large[name]:6.2f} s   x{large[name] / small[name]:.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
