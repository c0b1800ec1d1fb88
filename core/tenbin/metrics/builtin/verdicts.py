"""Judges a batch: every case is read first, then the models take all that is left open in one pass."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from tenbin.config import DEFAULT_EMBEDDING, DEFAULT_RERANKER
from tenbin.digest import digest
from tenbin.metrics.base import Case
from tenbin.metrics.builtin.correctness import Correctness
from tenbin.metrics.builtin.faithfulness import Faithfulness
from tenbin.metrics.builtin.meaning import Probe, Readings, measure
from tenbin.metrics.builtin.retrieval import Retrieval
from tenbin.records import Score


class Assessment(Protocol):
    def probes(self) -> list[Probe]:
        """What the models must read before the case can be scored."""

    def score(self, readings: Readings) -> Score: ...


ASSESSMENTS: dict[str, Callable[[Case], Assessment]] = {
    "answer_correctness": Correctness,
    "retrieval_correctness": Retrieval,
    "faithfulness": Faithfulness,
}


def _version() -> str:
    """A digest of the rules, weights and models, so that no change to them can go unmarked."""
    here = Path(__file__).parent
    files = sorted(path for path in here.iterdir() if path.suffix in (".py", ".json", ".yaml"))
    files += [here.parents[1] / name for name in ("text.py", "rag/sentences.py", "rag/tokenize.py")]
    return digest(DEFAULT_EMBEDDING, DEFAULT_RERANKER, [path.read_text(encoding="utf-8") for path in files])[:12]


VERSION = _version()


def judge(metric: str, cases: Sequence[Case]) -> list[Score]:
    """Score each case from 1 to 5, where 4 and 5 pass."""
    assessments = [ASSESSMENTS[metric](case) for case in cases]
    readings = measure(probe for assessment in assessments for probe in assessment.probes())
    return [assessment.score(readings) for assessment in assessments]
