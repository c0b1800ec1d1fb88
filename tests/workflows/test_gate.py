import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt

import tenbin
from tenbin.analysis import paired_difference
from tenbin.analysis.power import questions_to_rule_out
from tenbin.records import MetricInfo, Score
from tenbin.store import list_runs
from tests.endpoint import Endpoint, failure
from tests.experiments import write_experiment
from tests.stored import PENDING, stored_run

UNSCORED = Score(status="unscored", reason="No verdict.")
HOSTILE = "<!channel> [x](http://a.example) *b* _c_ | `d` \x07"


@pytest.mark.parametrize(
    ("baseline", "candidate", "keys", "outcome"),
    [
        ([5] * 100, [5] * 100, {}, "passed"),
        ([5] * 30, [5] * 30, {}, "not shown safe"),
        ([5] * 100, [1] * 20 + [5] * 80, {}, "worse"),
        ([5] * 1000, [1] * 20 + [5] * 980, {}, "passed"),
        ([5] * 100, [UNSCORED] * 8 + [5] * 92, {}, "not shown safe"),
        ([5] * 100, [5] * 92 + [PENDING] * 8, {"state": "stopped"}, "not shown safe"),
        ([1] * 100, [UNSCORED] * 8 + [5] * 92, {}, "passed"),
        ([4] * 100, [4] * 100, {"target": {"answer_correctness": 4.5}}, "target missed"),
        ([1] * 100, [UNSCORED] + [4] * 99, {"target": {"answer_correctness": 4}}, "not shown safe"),
        ([1] * 100, [5] * 100, {"race": True}, "not shown safe"),
    ],
)
def test_it_passes_only_what_is_shown_safe(store, cli, baseline, candidate, keys, outcome):
    stored_run(store, {"A": baseline, "B": candidate}, **keys)
    result = cli("gate", "demo", "A", "B", "--junit", "gate.xml")
    assert tenbin.gate("demo", "A", "B").outcome == outcome
    assert result.exit_code == (outcome != "passed")
    assert outcome.replace("target missed", "misses the target") in result.stdout.splitlines()[0]
    assert bool(ElementTree.parse("gate.xml").findall(".//failure")) == (outcome != "passed")


def test_the_number_of_questions_that_it_names_is_just_enough(store):
    stored_run(store, {"A": [5] * 30, "B": [5] * 30})
    needed = tenbin.gate("demo", "A", "B").questions_needed
    for size, passed in ((needed, True), (needed - 1, False)):
        stored_run(store, {"A": [5] * size, "B": [5] * size})
        assert tenbin.gate("demo", "A", "B").passed == passed


def test_that_many_questions_pass_two_equal_variants_four_times_in_five():
    generator = np.random.default_rng(0)
    a = np.array([1.0] * 5 + [0.0] * 95)
    needed = questions_to_rule_out(paired_difference(a, a[::-1]), 0.05)
    draws = generator.choice([-1, 0, 1], (150, needed), p=[0.05, 0.9, 0.05])
    passes = [paired_difference((draw < 0) * 1.0, (draw > 0) * 1.0).ci[0] >= -0.05 for draw in draws]
    assert 0.7 <= np.mean(passes) <= 0.9


def test_where_lower_is_better_a_rise_is_the_drop(store):
    distance = MetricInfo(name="distance", needs=(), low=0, high=1, higher_is_better=False)
    stored_run(store, {"near": [0.1, 0.2] * 50, "far": [0.5, 0.7] * 50}, metrics=(distance,))
    assert tenbin.gate("demo", "near", "far").outcome == "worse"
    assert tenbin.gate("demo", "far", "near").passed


def test_the_baseline_may_come_from_an_earlier_run(store, cli):
    earlier = stored_run(store, {"main": [5] * 100})
    stored_run(store, {"main": [1] * 30 + [5] * 70})
    assert "is worse" in cli("gate", "demo", "main", "main", "--baseline-run", earlier.id).stdout
    assert cli("gate", "demo", "main", "main").exit_code == 2


def test_names_stay_text_in_markdown_xml_and_slack(store, cli, monkeypatch):
    stored_run(store, {"A": [5] * 10, HOSTILE: [5] * 10})
    with Endpoint() as slack:
        slack.script = lambda seen: "ok"
        monkeypatch.setenv("SLACK_WEBHOOK_URL", f"{slack.origin}/services/secret")
        cli("gate", "demo", "A", HOSTILE, "--markdown", "gate.md", "--junit", "gate.xml", "--slack")
    page = MarkdownIt().enable("table").render(Path("gate.md").read_text("utf-8"))
    assert "&lt;!channel&gt; [x](http://a.example) *b* _c_ | `d`" in page
    assert not re.search("<(a|em|code)[ >]", page)
    assert "<!channel>" in ElementTree.parse("gate.xml").find(".//failure").text
    assert "not shown safe" in slack.requests[0].body["text"]
    assert "<" not in json.dumps(slack.requests[0].body)


def test_a_failed_post_loses_no_result_and_shows_no_address(endpoint, store, cli, monkeypatch):
    assert cli("run", write_experiment(2), "--slack").exit_code == 2
    with Endpoint() as slack:
        slack.script = lambda seen: failure(500)
        monkeypatch.setenv("SLACK_WEBHOOK_URL", f"{slack.origin}/services/secret")
        result = cli("run", write_experiment(2), "--slack")
    assert (result.exit_code, list_runs(store)[0].complete) == (0, True)
    assert "could not be posted to Slack: HTTP 500" in result.stderr
    assert "secret" not in result.output


def test_the_manuals_pytest_example(endpoint):
    manual = (Path(__file__).parents[2] / "docs" / "gate.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], example := {})
    write_experiment(20)
    example["test_the_new_prompt_is_safe"]()
    write_experiment(2)
    with pytest.raises(AssertionError, match="not shown safe"):
        example["test_the_new_prompt_is_safe"]()
