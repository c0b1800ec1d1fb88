"""Every metric that ships with Tenbin, by name."""

from collections.abc import Mapping
from importlib.util import find_spec

from pydantic import JsonValue

from tenbin.config import BUILTIN, Judge
from tenbin.errors import InputError, unknown_name
from tenbin.metrics.base import Metric
from tenbin.metrics.library import retrieval, standard
from tenbin.metrics.library.entry import Choice, Entry
from tenbin.records import Need

ENTRIES: dict[str, Entry] = standard.ENTRIES | retrieval.ENTRIES
STANDARD: dict[str, tuple[Need, ...]] = {name: entry.needs for name, entry in standard.ENTRIES.items()}


def find_entry(name: str) -> Entry:
    """The entry for a name as an experiment writes it, such as `bleu` or `hit@3`."""
    plain = name.partition("@")[0]
    if plain not in ENTRIES:
        raise unknown_name("judge.metrics", plain, ENTRIES)
    return ENTRIES[plain]


def build(name: str, judge: Judge, options: Mapping[str, JsonValue]) -> Metric:
    """The metric of that name. Whatever would stop it from scoring is refused here, before any call."""
    entry = find_entry(name)
    plain, at, k = name.partition("@")
    if at and ("k" not in entry.defaults or "k" in options):
        raise InputError("'{name}': only a retrieval metric takes k, and only once, as in hit@3.", name=name)
    if options and not entry.defaults:
        raise InputError("The metric '{name}' has no option '{option}'.", name=name, option=next(iter(options)))
    chosen = entry.options.check({**options, "k": k} if at else dict(options), f"judge.metrics.{name}")
    if entry.family == "llm" and judge.model == BUILTIN:
        raise InputError(
            "The metric '{name}' needs a language model, and the judge is `builtin`. "
            "Set `judge.model`, or this metric's own `model`, to one such as openai:gpt-4o-mini.",
            name=name,
        )
    if entry.extra and not find_spec(entry.extra.module):
        raise InputError(
            "The metric '{name}' needs more libraries. Install them with: {command}",
            name=plain,
            command=f'pip install "tenbin[{entry.extra.name}]"',
        )
    return entry.make(Choice(name, entry, judge, chosen))


def build_metrics(judge: Judge) -> list[Metric]:
    names = judge.metrics or list(STANDARD)
    for name in names:
        if names.count(name) > 1:
            raise InputError("judge.metrics lists '{name}' twice.", name=name)
    return [build(name, judge, {}) for name in names]
