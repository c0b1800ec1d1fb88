"""Finding the judges that an experiment only points to, and writing them into it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tenbin.config import Judge, parse_yaml, read_text
from tenbin.config.judges import (
    PINNED,
    Choice,
    Definition,
    Item,
    PairwiseJudge,
    RubricJudge,
    is_file,
    read_definition,
    source_of,
)
from tenbin.config.paths import located
from tenbin.errors import InputError, unknown_name
from tenbin.metrics import catalogue
from tenbin.metrics.rubric import shipped_rubric, shipped_rubrics
from tenbin.store import Store
from tenbin.store.judges import list_judges

_WORDING = {"criteria", "prompt"}


def load_definition(path: Path) -> Definition:
    """The one judge in a YAML file. By default it is named after the file."""
    keys = parse_yaml(read_text(path), path)
    return read_definition({"name": path.stem} | keys if isinstance(keys, dict) else keys, path)


def shipped_definition(name: str) -> RubricJudge:
    """A rubric of the catalogue, as a team would write it."""
    if name not in shipped_rubrics():
        raise unknown_name("rubric", name, shipped_rubrics())
    rubrics = shipped_rubric(name)
    skips = {"skip_unanswerable": True} if "answerable" in catalogue.ENTRIES[name].needs else {}
    keys = {"name": name, "type": "rubric", **rubrics["en"].given(), **skips, "ja": rubrics["ja"].given()}
    return RubricJudge.check(keys, name)


def find_definition(source: str, store: Store, folder: Path | None = None) -> Definition | None:
    """None for a name of the catalogue. Without a `folder`, no file is read."""
    if is_file(source):
        if folder is None:
            raise InputError("The file {path} cannot be read from here. Write the judge out in full.", path=source)
        return load_definition(located(source, folder))
    pinned = PINNED.fullmatch(source)
    if not pinned and source.partition("@")[0] in catalogue.ENTRIES:
        return None
    # Oldest first, so that a bare name ends up with its latest version.
    saved = [found.definition for found in reversed(list_judges(store))]
    known = {f"{each.name}@{each.version}" if pinned else each.name: each for each in saved}
    if source not in known:
        raise unknown_name("judge.metrics", source, known if pinned else dict.fromkeys([*catalogue.ENTRIES, *known]))
    return known[source]


def inline_judges(judge: Judge, store: Store, folder: Path | None = None) -> Judge:
    """With each file and saved judge replaced by its definition, so that a stored run needs neither."""

    def inlined(item: Item) -> Item:
        source = source_of(item)
        worded = isinstance(item, Choice) and not item.use and item.options.keys() & _WORDING
        if worded and source not in catalogue.ENTRIES:
            return read_definition({}, source)  # which says that `type` is missing
        definition = None if source is None else find_definition(source, store, folder)
        if definition is None or not isinstance(item, Choice):
            return definition or item
        changes = {key: value for key, value in item.given().items() if key not in ("use", "options")}
        return read_definition(definition.given() | item.options | changes, item.name)

    return with_items(judge, list(map(inlined, judge.metrics)))


def with_baselines(judge: Judge, variants: Sequence[str]) -> Judge:
    """With the baseline of each pairwise judge named: by default, the first variant."""

    def based(item: Item) -> Item:
        if not isinstance(item, PairwiseJudge):
            return item
        if len(variants) < 2:
            raise InputError("'{name}' is pairwise: it needs two variants to compare.", name=item.name)
        if item.baseline not in (None, *variants):
            raise unknown_name(f"judge.metrics.{item.name}.baseline", str(item.baseline), variants)
        return item.model_copy(update={"baseline": item.baseline or variants[0]})

    return with_items(judge, list(map(based, judge.metrics)))


def with_models(judge: Judge, change: Callable[[str], str]) -> Judge:
    """With `change` applied to the name of every judging model."""
    items = [
        item.model_copy(update={"model": list(dict.fromkeys(map(change, item.model)))})
        if not isinstance(item, str) and item.model
        else item
        for item in judge.metrics
    ]
    return with_items(judge.model_copy(update={"model": change(judge.model)}), items)


def with_items(judge: Judge, items: Sequence[Item]) -> Judge:
    return judge.model_copy(update={"metrics": list(items)}) if items else judge
