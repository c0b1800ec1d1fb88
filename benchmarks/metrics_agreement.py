"""How well each lexical metric agrees with people, on the rows that the builtin judge reports on. Prints Markdown.

python -m benchmarks.metrics_agreement DATA
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score, roc_auc_score

from benchmarks.builtin_judge import public_sets
from tenbin.config import Judge
from tenbin.metrics.catalogue import ENTRIES, build
from tenbin.sync import run_sync


async def values_of(metric, examples) -> np.ndarray:
    # A lexical metric reaches no model, and so needs no gateway.
    return np.array([(await metric.score(example.case, None)).value for example in examples])


def labels_of(examples) -> np.ndarray:
    return np.array([bool(example.label) for example in examples])


def main(data: Path) -> None:
    fitting, held_out = public_sets.evouna(data)
    sets = {"evouna-nq": held_out, "nq301": public_sets.nq301(data)}
    labels = labels_of(fitting)
    choices = [(name, {}) for name, entry in ENTRIES.items() if entry.family == "lexical"]
    choices += [(name, {"measure": "recall"}) for name in ("f1", "rouge_1", "rouge_l")]

    print(", ".join(f"{name}: {len(examples)} answers" for name, examples in sets.items()))
    columns = [f"{name} {statistic}" for name in sets for statistic in ("κ", "κ, fitted", "AUROC")]
    print("\n| Metric | pass mark | fitted mark |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 3) + "|")
    for name, options in choices:
        metric = build(name, Judge(), options)
        known = run_sync(values_of(metric, fitting))
        fitted = max(np.arange(1, 101) / 100, key=lambda mark: cohen_kappa_score(labels, known >= mark))
        marks, cells = (metric.info.pass_mark, fitted), []
        for examples in sets.values():
            values = run_sync(values_of(metric, examples))
            cells += [cohen_kappa_score(labels_of(examples), values >= mark) for mark in marks]
            cells.append(roc_auc_score(labels_of(examples), values))
        texts = [*(f"{mark:g}" for mark in marks), *(f"{cell:.3f}" for cell in cells)]
        print("|", ", ".join([f"`{name}`", *options.values()]), "|", " | ".join(texts), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds evouna-nq and nq301")
    main(parser.parse_args().data)
