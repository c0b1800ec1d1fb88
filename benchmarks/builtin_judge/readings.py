"""Model readings kept in a file, so that fitting again after a change of rules takes no model time."""

import json
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from tenbin.metrics.builtin.meaning import Probe, Readings, measure

_STEP = 256


def measure_once(probes: Iterable[Probe], cache: Path) -> Readings:
    cache.touch()
    known = {Probe(*row[:3]): row[3] for row in map(json.loads, cache.read_bytes().splitlines())}
    new = sorted(set(probes) - set(known))
    for start in tqdm(range(0, len(new), _STEP), "models", disable=None, leave=False):
        readings = measure(new[start : start + _STEP])
        with cache.open("a", encoding="utf-8") as file:
            file.write("".join(json.dumps([*probe, value]) + "\n" for probe, value in readings.items()))
        known |= readings
    return known
