"""The judges of a bake-off: models, times wordings, times a checklist's forms and votes."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tenbin.config import BUILTIN, Judge
from tenbin.config.bakeoff import BakeOff
from tenbin.config.judges import Choice, Definition, read_definition
from tenbin.errors import InputError
from tenbin.metrics import Metric, build_metrics
from tenbin.records import MetricInfo
from tenbin.store import Run
from tenbin.text import language_of
from tenbin.workflows.judges import definition_of

CURRENT = "current"
MOST_CONTESTANTS = 60
# What a judge of another type takes over from the metric's own.
_INHERITED = ("name", "shows", "temperature", "seed", "max_tokens")


@dataclass(frozen=True)
class Contestant:
    name: str
    judge: Judge  # with its one metric
    metric: Metric

    @property
    def definition(self) -> Definition | None:
        """None for the builtin judge."""
        (item,) = self.judge.metrics
        return None if isinstance(item, str | Choice) else item


def line_up(run: Run, info: MetricInfo, bake_off: BakeOff) -> list[Contestant]:
    own = definition_of(run, info.name)
    if own is None or own.type == "pairwise":
        raise InputError(
            "A bake-off needs a rubric, a checklist or G-Eval, and {metric} is none of these.", metric=info.name
        )
    if CURRENT in bake_off.wordings:
        raise InputError("The wording '{name}' is the metric's own, and always takes part. Rename yours.", name=CURRENT)
    wordings = {CURRENT: own} | {name: _reworded(own, name, keys) for name, keys in bake_off.wordings.items()}
    if (bake_off.forms or bake_off.votes) and all(each.type != "checklist" for each in wordings.values()):
        raise InputError("`forms` and `votes` are for checklists. Add a wording with `type: checklist`.")
    shapes = [shape for name, definition in wordings.items() for shape in _shapes(name, definition, bake_off)]
    items: dict[str, Choice | Definition] = {}
    models = bake_off.models or info.judges
    benches = [[model] for model in models]
    if len(info.judges) > 1 and set(info.judges) <= set(models):
        benches.append(list(info.judges))  # the panel in use is the judge to beat
    for bench in benches:
        title = " + ".join(bench)
        if BUILTIN in bench:
            use = str(info.definition.get("use", info.name))
            items[title] = Choice(name=info.name, use=use, model=bench, pass_mark=info.pass_mark)
        else:
            items |= {f"{title} · {name}": _changed(shape, name, model=bench) for name, shape in shapes}
    if len(items) > MOST_CONTESTANTS:
        raise InputError("{count} judges are too many: the limit is {limit}.", count=len(items), limit=MOST_CONTESTANTS)
    judges = {name: run.spec.experiment.judge.model_copy(update={"metrics": [item]}) for name, item in items.items()}
    return [Contestant(name, judge, *build_metrics(judge)) for name, judge in judges.items()]


def _reworded(own: Definition, name: str, wording: str | dict[str, Any]) -> Definition:
    if isinstance(wording, str):
        wording = {"background" if own.type == "checklist" else "criteria": wording}
    keys: dict[str, Any] = own.given() | {"shows": list(own.shows)}
    if wording.get("type", own.type) != own.type:
        keys = {key: keys[key] for key in _INHERITED if key in keys}
    elif wording.keys() & {"criteria", "prompt"}:
        if keys.get("ja") and language_of(str(wording.get("criteria") or wording.get("prompt"))) == "ja":
            keys = {key: keys[key] for key in keys if key not in ("levels", "examples")} | keys["ja"]
        # A translation or steps of the old wording would be used in place of the new one.
        keys = {key: value for key, value in keys.items() if key not in ("criteria", "prompt", "ja", "steps")}
    if wording.keys() & {"shows", "scale", "levels", "examples"}:
        keys.pop("ja", None)
    if wording.get("scale", keys.get("scale")) != keys.get("scale"):
        keys = {key: value for key, value in keys.items() if key not in ("levels", "examples", "pass_mark")}
    definition = read_definition(keys | wording | {"name": own.name}, f"wordings.{name}")
    if definition.type == "pairwise" or not set(definition.shows) <= set(own.shows):
        raise InputError("The wording '{name}' may show the judge only what the raters saw.", name=name)
    return definition


def _shapes(name: str, definition: Definition, bake_off: BakeOff) -> Iterator[tuple[str, Definition]]:
    if definition.type != "checklist":
        yield name, definition
        return
    forms = bake_off.forms or ["combined" if definition.combined else "split"]
    for form, votes in itertools.product(forms, bake_off.votes or [definition.votes]):
        yield f"{name} · {form} ×{votes}", _changed(definition, name, combined=form == "combined", votes=votes)


def _changed(definition: Definition, place: str, **keys: Any) -> Definition:
    return read_definition(definition.given() | keys, place)
