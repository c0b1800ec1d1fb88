"""Correctness verdicts a second, in batches as a run makes them: python -m benchmarks.builtin_judge.speed DATA"""

import random
import sys
import time
from pathlib import Path

from benchmarks.builtin_judge.public_sets import evouna, nq301
from benchmarks.builtin_judge.written_sets import constructed_answers
from tenbin.metrics.builtin import judge

if __name__ == "__main__":
    data = Path(sys.argv[1])
    sets = {"evouna-nq": evouna(data)[1], "nq301": nq301(data), "jsquad": constructed_answers(data / "jsquad")}
    for name, examples in sets.items():
        warm_up, *batches = (
            [example.case for example in random.Random(seed).sample(examples, 32)] for seed in range(9)
        )
        judge("answer_correctness", warm_up)
        started = time.perf_counter()
        count = sum(len(judge("answer_correctness", batch)) for batch in batches)
        print(f"{name}: {count / (time.perf_counter() - started):.0f} a second")
