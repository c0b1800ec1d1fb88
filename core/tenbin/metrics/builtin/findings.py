"""What a rule has found, and how a finding and a probability become a score with a reason."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from tenbin.metrics.builtin.meaning import Probe, Readings
from tenbin.records import Score
from tenbin.text import language_of

# The probability at which each of the scores 2 to 5 begins.
_LEVELS = (0.1, 0.3, 0.5, 0.85)
_QUOTE_LENGTH = 120


@dataclass(frozen=True)
class Finding:
    kind: str  # the key of its wording in reasons.yaml
    values: dict[str, str] = field(default_factory=dict)
    at_most: int = 5  # the scores that it allows
    at_least: int = 1
    unless: tuple[Probe, float] | None = None  # dropped where the probe reads this much or more


def probes_of(findings: Iterable[Finding]) -> list[Probe]:
    return [finding.unless[0] for finding in findings if finding.unless]


def upheld(findings: Iterable[Finding], readings: Readings) -> list[Finding]:
    return [finding for finding in findings if not finding.unless or readings[finding.unless[0]] < finding.unless[1]]


def conclude(question: str, probability: float, findings: Sequence[Finding]) -> Score:
    """The gravest finding bounds the probability and gives the reason."""
    gravest = min(findings, key=lambda finding: finding.at_most)
    edges = (0.0, *_LEVELS, 1.01)
    probability = round(min(max(probability, edges[gravest.at_least - 1]), edges[gravest.at_most] - 0.01), 3)
    values = {key: _shortened(value) for key, value in gravest.values.items()}
    return Score(
        value=bisect_right(edges, probability),
        reason=_reasons()[gravest.kind][language_of(question)].format(**values),
        details={"probability": probability, "finding": gravest.kind},
    )


def _shortened(text: str) -> str:
    text = " ".join(text.split()).removeprefix("- ").removesuffix("。")
    text = re.sub(r"(?<=\w{3})\.$", "", text)  # the reason has its own full stop
    return text if len(text) <= _QUOTE_LENGTH else text[: _QUOTE_LENGTH - 1] + "…"


@cache
def _reasons() -> dict[str, dict[str, str]]:
    reasons: dict[str, dict[str, str]] = yaml.safe_load(Path(__file__).with_name("reasons.yaml").read_bytes())
    return reasons
