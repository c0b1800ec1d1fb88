import contextvars
import re

import pytest

from tenbin.report.i18n import language
from tenbin.report.names import format_cost
from tenbin.report.verdict import verdict_sentence, verdict_text
from tenbin.workflows.compare import compare
from tests.stored import CORRECTNESS, PENDING, UNSCORED, stored_run

WIN = {"A": [1] * 10 + [5] * 10, "B": [5] * 20}


def test_the_sentence_names_the_winner_on_whichever_side(store):
    stored_run(store, WIN)
    for sides in ("AB", "BA"):
        assert verdict_sentence(compare("demo", *sides)).startswith(
            "B is better than A: its pass rate is 100.0% against 50.0% on 20 questions"
        )


def test_undecided_says_how_many_questions_it_takes(store):
    stored_run(store, {"A": [5] * 20, "B": [5] * 20})
    text = verdict_text(compare("demo", "A", "B"))
    assert text.startswith("Undecided")
    assert "5 points takes about 157 questions" in text


def test_a_race_never_reads_like_a_planned_comparison(store):
    stored_run(store, WIN, race=True, dropped={"A": 20})
    text = verdict_text(compare("demo", "A", "B"))
    assert text.startswith("No verdict from a race")
    assert "A is partial" in text
    assert not re.search(r"better than|p [=<]", text)


@pytest.mark.parametrize(
    ("scores", "options"),
    [
        (WIN, {"target": {"answer_correctness": 4}, "defaults": {"model": "openai:judge"}}),
        (WIN, {"race": True, "dropped": {"A": 20}}),
        (WIN, {"metrics": (CORRECTNESS.model_copy(update={"judge": "builtin", "pass_mark": None}),)}),
        ({"A": [[1, 5]] + [[UNSCORED, PENDING]] * 9, "B": [[5, 5]] * 10}, {"state": "stopped"}),
    ],
)
def test_japanese_leaves_no_english_phrase(store, scores, options):
    stored_run(store, scores, **options)
    context = contextvars.copy_context()
    context.run(language.set, "ja")
    assert not re.search(r"[a-z]{2,} [a-z]{2,}", context.run(verdict_text, compare("demo", "A", "B")))


def test_a_small_or_unknown_cost_never_reads_as_free():
    assert [format_cost(cost) for cost in (None, 0, 0.0000042, 12.345678)] == [
        "unknown",
        "$0.00",
        "$0.0000042",
        "$12.35",
    ]
