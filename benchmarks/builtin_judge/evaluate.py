"""Set the builtin judge beside lexical baselines, on data that it was not fitted to. Prints Markdown.

python -m benchmarks.builtin_judge.evaluate DATA --cache readings.jsonl
"""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import cohen_kappa_score, roc_auc_score

from benchmarks.builtin_judge import public_sets, written_sets
from benchmarks.builtin_judge.baselines import context_recall, correctness_baselines
from benchmarks.builtin_judge.fit import arguments
from benchmarks.builtin_judge.public_sets import Example
from benchmarks.builtin_judge.readings import measure_once
from tenbin.metrics.builtin.correctness import Correctness
from tenbin.metrics.builtin.verdicts import ASSESSMENTS, VERSION
from tenbin.records import Score

Statistic = Callable[[np.ndarray, np.ndarray], float]
SQUADS = ("xquad-en", "jsquad")


class WithoutModels(Correctness):
    def meaning(self) -> dict:
        return {}


def judged(metric: str, examples: list[Example], cache: Path) -> list[Score]:
    assessments = [ASSESSMENTS[metric](example.case) for example in examples]
    readings = measure_once((probe for assessment in assessments for probe in assessment.probes()), cache)
    return [assessment.score(readings) for assessment in assessments]


def passes(scores: list[Score]) -> np.ndarray:
    return np.array([score.value >= 4 for score in scores])


def figure(statistic: Statistic, examples: list[Example], values, *, interval: bool = False) -> str:
    """The statistic, with a 95% interval from resampling whole groups."""
    labels, values = np.array([float(example.label) for example in examples]), np.array(values, float)
    text = f"{statistic(labels, values):.3f}"
    if not interval:
        return text
    members = defaultdict(list)
    for index, example in enumerate(examples):
        members[example.group].append(index)
    groups, random = list(members.values()), np.random.default_rng(0)
    draws = (np.concatenate([groups[i] for i in random.integers(len(groups), size=len(groups))]) for _ in range(300))
    low, high = np.percentile([statistic(labels[draw], values[draw]) for draw in draws], [2.5, 97.5])
    return f"**{text}** ({low:.2f} to {high:.2f})"


def row(*cells: object, header: bool = False) -> None:
    print(
        "\n" * header + "|", " | ".join(map(str, cells)), "|" + ("\n" + "|---" * len(cells) + "|") * header, flush=True
    )


def correctness(data: Path, cache: Path) -> None:
    fitting, reporting = public_sets.evouna(data)
    baselines = correctness_baselines(fitting)
    sets = {"evouna-nq, held out (people)": reporting, "nq301 (people)": public_sets.nq301(data)}
    sets |= {f"{name} (by construction)": written_sets.constructed_answers(data / name) for name in SQUADS}
    for name in ("ja-fresh", "en-fresh", "ja-development", "en-development"):
        sets[f"{name} (model-labelled)"] = written_sets.model_labelled(name)
    row("Correctness, Cohen's κ", "answers", *baselines, "builtin, no models", "builtin", "accuracy", header=True)
    for name, examples in sets.items():
        cases = [example.case for example in examples]
        plain = [baseline(cases) for baseline in baselines.values()]
        plain.append(passes([WithoutModels(case).score(defaultdict(float)) for case in cases]))
        verdicts = passes(judged("answer_correctness", examples, cache))
        row(
            name,
            len(examples),
            *(figure(cohen_kappa_score, examples, values) for values in plain),
            figure(cohen_kappa_score, examples, verdicts, interval=True),
            figure(lambda labels, values: np.mean(labels == values), examples, verdicts),
        )


def faithfulness(data: Path, cache: Path) -> None:
    row("Faithfulness", "answers", "token recall", "Ragas", "builtin, 1-5", "builtin, probability", header=True)
    for name, examples, statistic in (
        ("mtrag, held out (people), Spearman", public_sets.mtrag(data)[1], lambda a, b: spearmanr(a, b).statistic),
        ("jhars, held out (people), AUROC", public_sets.jhars(data)[1], roc_auc_score),
    ):
        scores = judged("faithfulness", examples, cache)
        rivals = [example.rival for example in examples]
        row(
            name,
            len(examples),
            figure(statistic, examples, [context_recall(example.case.answer, example.case) for example in examples]),
            "" if None in rivals else figure(statistic, examples, rivals),
            figure(statistic, examples, [score.value for score in scores]),
            figure(statistic, examples, [score.details["probability"] for score in scores], interval=True),
        )


def retrieval(data: Path, cache: Path) -> None:
    row("Retrieval correctness, Cohen's κ", "cases", "has every token", "builtin", header=True)
    for name in SQUADS:
        examples = written_sets.constructed_retrievals(data / name)
        recall = [max(context_recall(text, e.case) for text in e.case.question.reference) == 1 for e in examples]
        verdicts = passes(judged("retrieval_correctness", examples, cache))
        figures = (
            figure(cohen_kappa_score, examples, recall),
            figure(cohen_kappa_score, examples, verdicts, interval=True),
        )
        row(f"{name} (by construction)", len(examples), *figures)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (correctness, faithfulness, retrieval)}
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=tables)
    options = parser.parse_args()
    print(f"builtin judge {VERSION}")
    for table in [tables[options.only]] if options.only else tables.values():
        table(options.data, options.cache)
