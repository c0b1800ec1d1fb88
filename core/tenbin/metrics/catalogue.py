"""Every metric that ships with Tenbin, by name."""

from collections.abc import Mapping

from pydantic import JsonValue

from tenbin.config import Judge
from tenbin.errors import InputError, unknown_name
from tenbin.metrics.asking import require_language_model
from tenbin.metrics.base import Metric
from tenbin.metrics.library import learned, lexical, prometheus, questions, retrieval, rubrics, similarity
from tenbin.metrics.library.entry import Choice, Entry
from tenbin.records import Need

ENTRIES: dict[str, Entry] = {
    name: entry
    for module in (rubrics, questions, prometheus, retrieval, lexical, similarity, learned)
    for name, entry in module.ENTRIES.items()
}
STANDARD: dict[str, tuple[Need, ...]] = {
    name: entry.needs for name, entry in ENTRIES.items() if entry.family == "standard"
}


def find_entry(name: str, place: str = "judge.metrics") -> Entry:
    """The entry for a name as an experiment writes it, such as `bleu` or `hit@3`."""
    plain = name.partition("@")[0]
    if plain not in ENTRIES:
        raise unknown_name(place, plain, ENTRIES)
    return ENTRIES[plain]


def build(name: str, judge: Judge, options: Mapping[str, JsonValue]) -> Metric:
    """The metric of that name. Whatever would stop it from scoring is refused here, before any call."""
    entry = find_entry(name)
    _, at, k = name.partition("@")
    if at and ("k" not in entry.defaults or "k" in options):
        raise InputError("'{name}': only a retrieval metric takes k, and only once, as in hit@3.", name=name)
    if options and not entry.defaults:
        raise InputError("The metric '{name}' has no option '{option}'.", name=name, option=next(iter(options)))
    chosen = entry.options.check({**options, "k": k} if at else dict(options), f"judge.metrics.{name}")
    if entry.family == "llm":
        require_language_model(name, judge.model)
    if entry.extra and entry.extra.missing:
        raise InputError(
            "The metric '{name}' needs more libraries. Install them with: {command}",
            name=name,
            command=entry.extra.command,
        )
    return entry.make(Choice(name, entry, judge, chosen))
