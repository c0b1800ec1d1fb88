import json
from pathlib import Path

import pytest
import yaml

from tests.experiments import MODEL, write_experiment

METRICS = ["answer_correctness", "retrieval_correctness", "faithfulness", "exact_match", "f1"]


@pytest.mark.parametrize(("metrics", "variants", "lines"), [(1, 5, 5), (5, 2, 5), (5, 5, 25)])
def test_every_result_is_shown_within_a_terminals_width(endpoint, cli, metrics, variants, lines):
    judge = {"model": MODEL, "metrics": METRICS[:metrics]}
    file = write_experiment(2, judge=judge, variants={f"V{seed}": {"seed": seed} for seed in range(variants)})
    output = cli("run", file).stdout
    results = [line for line in output.splitlines() if "n=2" in line]
    assert (len(results), output.count("n=2")) == (lines, metrics * variants)
    assert max(map(len, results)) <= 120


def test_an_experiment_written_as_json_keeps_its_emoji(endpoint, cli):
    keys = yaml.safe_load(write_experiment(1, name="rules 😀").read_text("utf-8"))
    Path("experiment.json").write_text(json.dumps(keys))
    assert cli("run", "experiment.json").stdout.startswith("rules 😀, run ")
