"""Workload W through Tenbin, a bare SDK loop and Inspect: whole processes, against one loopback endpoint.

python -m benchmarks.speed [--inspect PYTHON] [--large 10000]

W is 100 questions x 2 prompts with four given passages each, judged for correctness and faithfulness: 600 calls.
PYTHON is the interpreter of an environment of its own with inspect-ai and openai installed.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.endpoint import Endpoint, verdict

HERE = Path(__file__).parent
LATENCY = 0.5
PROMPTS = {
    "A": "Answer from the documents.\n{{context}}\nQuestion: {{question}}",
    "B": "Quote the article first.\n{{context}}\nQuestion: {{question}}",
}


@dataclass(frozen=True)
class Timing:
    seconds: float
    calls: int
    megabytes: float


def write_workload(folder: Path, questions: int) -> None:
    generator = random.Random(0)
    words = ["".join(generator.choices("etaoinshrdlu", k=generator.randint(2, 9))) for _ in range(5000)]

    def text(length: int) -> str:
        return " ".join(generator.choices(words, k=length))

    rows = (
        {"question": f"{text(10)}?", "reference": text(5), "contexts": [text(75) for _ in range(4)]}
        for _ in range(questions)
    )
    (folder / "questions.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (folder / "prompts.json").write_text(json.dumps(PROMPTS))
    experiment = {
        "name": "w",
        "dataset": "questions.jsonl",
        "judge": {"model": "openai:gpt-4o-mini", "metrics": ["answer_correctness", "faithfulness"]},
        "defaults": {"model": "openai:gpt-4o-mini"},
        "variants": {name: {"prompt": prompt} for name, prompt in PROMPTS.items()},
    }
    (folder / "w.yaml").write_text(yaml.safe_dump(experiment))


def measure(command: list[str], folder: Path, home: str, capacity: int | None = None, port: int = 0) -> Timing:
    with Endpoint(LATENCY, port) as endpoint:
        endpoint.capacity = capacity
        endpoint.script = lambda seen: (
            verdict(5) if "response_format" in seen.body else f"Answer {len(endpoint.requests)}.\nGRADE: C"
        )
        variables = {"OPENAI_BASE_URL": endpoint.url, "OPENAI_API_KEY": "none", "TENBIN_HOME": str(folder / home)}
        with (folder / "log").open("w") as log:
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, env=os.environ | variables, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if status:
            sys.exit(f"{command} failed:\n{(folder / 'log').read_text()}")
        return Timing(seconds, len(endpoint.answered), usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--inspect", metavar="PYTHON")
    parser.add_argument("--large", type=int, metavar="QUESTIONS", help="also run Tenbin once on this many questions")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    tenbin = [sys.executable, "-m", "tenbin", "run", "w.yaml"]
    bare = [sys.executable, str(HERE / "bare_loop.py")]
    commands = {
        "bare SDK loop, 64 in flight": [*bare, "64"],
        "bare SDK loop, 256 in flight": [*bare, "256"],
        "Tenbin, defaults": tenbin,
        "Tenbin, 64 in flight": [*tenbin, "--concurrency", "64"],
    }
    if arguments.inspect:
        peer = [arguments.inspect, str(HERE / "inspect_task.py")]
        commands |= {"Inspect, defaults": peer, "Inspect, 64 in flight": [*peer, "64"]}
    with Endpoint() as probe:
        port = int(probe.origin.rpartition(":")[2])  # the cache is per address, so the warm run needs the same one

    timings: dict[str, list[Timing]] = {name: [] for name in (*commands, "Tenbin, warm rerun")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_workload(folder, 100)
        for round_number in range(arguments.rounds):
            for name, command in commands.items():
                timings[name].append(measure(command, folder, f"{name} {round_number}", port=port))
            timings["Tenbin, warm rerun"].append(measure(tenbin, folder, f"Tenbin, defaults {round_number}", port=port))
        if arguments.large:
            timings["Tenbin, 429 above 8 in flight"] = [measure(tenbin, folder, "throttled", capacity=8)]
            write_workload(folder, arguments.large)
            timings[f"Tenbin, {arguments.large:,} questions"] = [measure(tenbin, folder, "large")]

    baseline = statistics.median(timing.seconds for timing in timings["bare SDK loop, 64 in flight"])
    print("| | seconds | of the bare loop at 64 | calls | calls a second | peak MB |\n|---|---|---|---|---|---|")
    for name, rounds in timings.items():
        median = sorted(rounds, key=lambda timing: timing.seconds)[len(rounds) // 2]
        print(
            f"| {name} | {median.seconds:.1f} | {median.seconds / baseline:.2f} | {median.calls:,} "
            f"| {median.calls / median.seconds:.0f} | {median.megabytes:.0f} |"
        )


if __name__ == "__main__":
    main()
