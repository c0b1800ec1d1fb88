"""Small experiments on the loopback endpoint, whose right scores are known."""

import json
from pathlib import Path

import yaml

MODEL = "openai:gpt-4o-mini"


def rows(count):
    """With the endpoint's plain replies, A is right on the even questions and B on all."""
    return [
        {
            "question": f"What is rule {index}?",
            "reference": f"value-{index}.",
            "contexts": [f"Rule {index} is value-{index}."],
            "guess": f"value-{index}." if index % 2 == 0 else f"unsure-{index}",
            "known": f"is value-{index}.",
        }
        for index in range(count)
    ]


def write_experiment(count=4, *, questions=None, file="experiment.yaml", **keys):
    """Write questions.jsonl and an experiment into the working folder. `keys` replace the experiment's."""
    lines = (json.dumps(row, ensure_ascii=False) for row in questions or rows(count))
    Path("questions.jsonl").write_text("\n".join(lines), encoding="utf-8")
    experiment = {
        "name": "rules",
        "dataset": "questions.jsonl",
        "judge": {"model": MODEL, "metrics": ["answer_correctness"]},
        "defaults": {"model": MODEL},
        "variants": {
            "A": {"prompt": "{{guess}}\n{{context}}\n{{question}}"},
            "B": {"prompt": "{{known}}\n{{context}}\n{{question}}"},
        },
    } | keys
    given = {key: value for key, value in experiment.items() if value is not None}
    Path(file).write_text(yaml.safe_dump(given, sort_keys=False, allow_unicode=True), encoding="utf-8")
    return Path(file)
