"""Each feature through the command line and through Python, on a small input and on one ten times larger.

    python -m benchmarks.features [QUESTIONS]

The text is random, and the endpoint replies at once, so the times are Tenbin's own. A command's time is that of its
whole process. Python's is that of the call, with its modules already imported.
"""

import contextlib
import csv
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tenbin
from tests.drafting import writer
from tests.endpoint import Endpoint
from tests.experiments import MODEL, write_experiment


def features(size):
    """Each as a command and as a call, in an order in which each finds what it needs."""
    drafts, labels = size // 10, "labels.csv"
    return {
        "--help": None,
        "inspect questions.jsonl": lambda: tenbin.inspect("questions.jsonl"),
        "run experiment.yaml --estimate": lambda: tenbin.estimate("experiment.yaml"),
        "run experiment.yaml": lambda: tenbin.run("experiment.yaml"),
        "run experiment.yaml  # warm": lambda: tenbin.run("experiment.yaml"),
        "compare rules A B": lambda: tenbin.compare("rules", "A", "B").to_dict(),
        "export rules -o out.jsonl": lambda: tenbin.export("rules", "out.jsonl"),
        "export rules -o out.xlsx": lambda: tenbin.export("rules", "out.xlsx"),
        "report rules A B": lambda: tenbin.write_report(tenbin.compare("rules", "A", "B"), "out.html"),
        "leaderboard rules": lambda: tenbin.leaderboard("rules"),
        "diagnose rules": lambda: tenbin.diagnose("rules"),
        "gate rules A B": lambda: tenbin.gate_summary(tenbin.gate("rules", "A", "B")),
        "review create rules": lambda: tenbin.create_review("rules"),
        f"labels import {labels} rules": lambda: tenbin.import_labels(labels, "rules"),
        "agreement rules": lambda: tenbin.agreement("rules"),
        "bakeoff bakeoff.yaml": lambda: tenbin.bake_off("bakeoff.yaml"),
        "tune rules A --proposals 1": lambda: tenbin.tune("rules", "A", proposals=1),
        "rejudge rules --metric rouge_l": lambda: tenbin.rejudge("rules", metrics=["rouge_l"]),
        f"generate documents --model {MODEL} -n {drafts} -o drafts.jsonl": lambda: tenbin.generate(
            "documents", model=MODEL, count=drafts
        ),
        f"monitor log.jsonl --name live --judge {MODEL}": lambda: tenbin.monitor("log.jsonl", name="live", judge=MODEL),
        "backup backup.zip": lambda: tenbin.backup("backup.zip"),
    }


def write_inputs(size):
    generator = random.Random(size)

    def text(words):
        return " ".join("".join(generator.choices("etaoinshrdlu", k=6)) for _ in range(words))

    facts = [(text(6), text(2)) for _ in range(size)]
    Path("documents").mkdir()
    for start in range(0, size, 20):
        articles = (f"## {text(2)}\n\n{topic} is {value}. {text(40)}." for topic, value in facts[start : start + 20])
        Path(f"documents/{start}.md").write_text("\n\n".join(articles))
    rows = [
        {"question": f"{topic}?", "reference": value, "guess": generator.choice([value, text(2)]), "known": value}
        for topic, value in facts
    ]
    defaults = {"model": MODEL, "retriever": "bm25"}
    write_experiment(questions=rows, documents="documents", defaults=defaults, judge={"model": MODEL})
    with Path("labels.csv").open("w", newline="") as file:
        grades = ([number + 1, "A", "rater", generator.randint(1, 5)] for number in range(size // 2))
        csv.writer(file).writerows([["id", "variant", "rater", "label"], *grades])
    Path("bakeoff.yaml").write_text(f"experiment: rules\nmodels: ['{MODEL}', 'openai:gpt-4o']\nrepeats: 1")
    log = (
        {"time": 1_800_000_000 + 60 * number, "question": topic, "answer": value, "contexts": [f"{topic} is {value}."]}
        for number, (topic, value) in enumerate(facts)
    )
    Path("log.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in log))


def script(seen):
    if "<focus>" in seen.text or "<evidence>" in seen.text:
        return writer(seen)
    if "response_format" in seen.body and not seen.is_judge:
        return json.dumps(
            {"idea": "Think first.", "system": "", "prompt": "{{guess}}\nThink.\n{{context}}\n{{question}}"}
        )
    return None


def measure(size, *, as_command):
    times = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Endpoint() as endpoint:
        endpoint.script = script
        os.environ.update(OPENAI_BASE_URL=endpoint.url, OPENAI_API_KEY="none", TENBIN_HOME=f"{folder}/home")
        write_inputs(size)
        for command, call in features(size).items():
            started = time.perf_counter()
            if as_command:
                arguments = [sys.executable, "-m", "tenbin", *shlex.split(command, comments=True)]
                if (ended := subprocess.run(arguments, capture_output=True, text=True)).returncode:
                    sys.exit(f"tenbin {command} failed:\n{ended.stdout}{ended.stderr}")
            elif call:
                call()
            times[command] = f"{time.perf_counter() - started:.2f}" if as_command or call else ""
    return times


def main():
    small = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    measure(60, as_command=False)  # pays for the imports
    columns = [measure(size, as_command=as_command) for as_command in (True, False) for size in (small, 10 * small)]
    print(f"| Seconds | CLI, {small:,} | CLI, {10 * small:,} | Python, {small:,} | Python, {10 * small:,} |")
    print("|---|---|---|---|---|")
    for command, *cells in zip(columns[0], *(column.values() for column in columns), strict=True):
        print(f"| `{command}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
