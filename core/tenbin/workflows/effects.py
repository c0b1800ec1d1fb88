"""What each swept setting does, with everything else held equal."""

import math
from dataclasses import dataclass

import numpy as np

from tenbin.analysis import ALPHA, Floats, Interval, paired_difference
from tenbin.analysis.ranking import matched_means
from tenbin.config import Experiment, Variant
from tenbin.workflows.sides import Positions

# The named variants that a sweep multiplies count as one more setting.
BASE = "variant"


@dataclass(frozen=True)
class Effect:
    """Changing one setting from `baseline` to `value`, averaged over the other settings and paired by question."""

    setting: str
    baseline: str  # the first value listed that has scores
    value: str
    n: int  # questions
    difference: float  # in the pass rate, or in the mean for a metric with no pass mark
    ci: Interval  # widened so that all of a run's intervals hold together
    better: bool | None  # None where the interval includes 0, and after a race


def sweep_effects(
    experiment: Experiment, outcomes: Floats, scale: Interval, *, higher_is_better: bool
) -> tuple[Effect, ...]:
    """`outcomes` is [variant, question], in the run's order of variants."""
    settings, rows = _layout(experiment)
    contrasts = []
    for axis, (setting, labels) in enumerate(settings.items()):
        by_value = {label: outcomes[rows.take(index, axis).ravel()] for index, label in enumerate(labels)}
        scored = [label for label in labels if not np.isnan(by_value[label]).all()]
        for label in scored[1:]:
            before, after = matched_means(by_value[scored[0]], by_value[label])
            if len(before):
                contrasts.append((setting, scored[0], label, before, after))
    effects = []
    for setting, baseline, value, before, after in contrasts:
        test = paired_difference(before, after, *scale, higher_is_better=higher_is_better, alpha=ALPHA / len(contrasts))
        better = None if experiment.race or test.verdict == "undecided" else test.verdict == "b"
        effects.append(Effect(setting, baseline, value, test.n, test.value, test.ci, better))
    return tuple(effects)


def _layout(experiment: Experiment) -> tuple[dict[str, list[str]], Positions]:
    """Each setting's values, and the variants' rows in an array with an axis for each setting."""
    if not experiment.sweep:
        return {}, np.empty(0, np.intp)
    swept = {key: [experiment.sweep_label(key, value) for value in values] for key, values in experiment.sweep.items()}
    shape = [len(labels) for labels in swept.values()]
    starts, row = {}, 0
    for name, base in (experiment.variants or {"": Variant()}).items():
        if not base.outside:
            starts[name] = row
        row += 1 if base.outside else math.prod(shape)
    rows = np.add.outer(np.array(list(starts.values()), np.intp), np.arange(math.prod(shape)))
    return {BASE: list(starts)} | swept, rows.reshape(len(starts), *shape)
