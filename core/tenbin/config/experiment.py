"""The experiment file."""

import itertools
import math
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from tenbin.config.base import Config, OneOrMany, invalid, parse_yaml, read_text
from tenbin.config.judges import Item
from tenbin.config.variant import NO_MODEL, OUTSIDE_KEYS, Variant, overlay
from tenbin.errors import InputError, unknown_name

BUILTIN = "builtin"
MAX_VARIANTS = 500

# A key with nothing after it, as when the lines below it are commented out, means "all defaults".
_MayBeEmpty = BeforeValidator(lambda value: {} if value is None else value)


class Judge(Config):
    model: str = BUILTIN
    # Empty: those of the three standard ones that apply.
    metrics: Annotated[list[Item], OneOrMany, BeforeValidator(lambda value: [] if value is None else value)] = []
    temperature: float | None = Field(0, ge=0, le=2)
    seed: int | None = None
    max_tokens: int | None = Field(None, ge=1)


class Experiment(Config):
    name: str = Field(min_length=1)
    description: str | None = None
    dataset: str
    columns: Annotated[dict[str, str], _MayBeEmpty] = {}  # the dataset's own name for a standard column
    documents: str | None = Field(None, min_length=1)
    judge: Annotated[Judge, _MayBeEmpty] = Judge()
    target: Annotated[dict[str, float], _MayBeEmpty] = {}
    defaults: Annotated[Variant, _MayBeEmpty] = Variant()
    variants: Annotated[dict[str, Annotated[Variant, _MayBeEmpty]], _MayBeEmpty] = {}
    sweep: Annotated[dict[str, Annotated[list[JsonValue], OneOrMany, Field(min_length=1)]], _MayBeEmpty] = {}
    limit: int | None = Field(None, ge=1)  # use only the first questions
    repeats: int = Field(1, ge=1, le=100)
    race: bool = False

    @model_validator(mode="after")
    def _has_variants(self) -> Self:
        if not self.variants and not self.sweep:
            raise invalid(InputError("Give `variants`, `sweep` or both."))
        for key in self.sweep:
            if key not in Variant.model_fields:
                raise invalid(unknown_name("sweep", key, Variant.model_fields))
        count = max(len(self.variants), 1) * math.prod(len(values) for values in self.sweep.values())
        if count > MAX_VARIANTS:
            raise invalid(
                InputError("{count} variants are too many: the limit is {limit}.", count=count, limit=MAX_VARIANTS)
            )
        return self

    def resolve_variants(self) -> dict[str, Variant]:
        """Every variant by its full name, with defaults and the sweep applied."""
        resolved: dict[str, Variant] = {}
        for base_name, base in (self.variants or {"": Variant()}).items():
            for point in [{}] if base.outside else self._sweep_points():
                label = ",".join(f"{key}={self.sweep_label(key, value)}" for key, value in point.items())
                name = f"{base_name}[{label}]" if base_name and label else base_name or label
                if name in resolved:
                    raise InputError("Two variants are named '{name}'.", name=name)
                Variant.check(point, "sweep")
                resolved[name] = self._resolve(name, base.given(), point)
        return resolved

    def _sweep_points(self) -> list[dict[str, JsonValue]]:
        return [dict(zip(self.sweep, values, strict=True)) for values in itertools.product(*self.sweep.values())]

    def sweep_label(self, key: str, value: JsonValue) -> str:
        if key in ("prompt", "system"):
            return str(self.sweep[key].index(value) + 1)
        return str(value).lower() if isinstance(value, bool | None) else str(value)

    def _resolve(self, name: str, own: dict[str, Any], point: dict[str, JsonValue]) -> Variant:
        keys = overlay({"documents": self.documents}, self.defaults.given(), own, point)
        if Variant.check(keys, name).outside:
            if unused := sorted(own.keys() - OUTSIDE_KEYS):
                raise InputError(
                    "Variant '{name}' takes its answers from outside Tenbin, so {keys} would have no effect.",
                    name=name,
                    keys=", ".join(unused),
                )
            kept = {key: value for key, value in keys.items() if key in OUTSIDE_KEYS}
            return Variant(model=NO_MODEL, retriever="none", **kept)
        searches = keys["documents"] is not None and not keys.get("contexts")
        if keys.setdefault("retriever", "hybrid" if searches else "none") == "none":
            keys["documents"] = None
        elif not searches:
            raise InputError(
                "Variant '{name}' has retriever '{retriever}', which needs `documents` and no `contexts` column.",
                name=name,
                retriever=keys["retriever"],
            )
        variant = Variant.check(keys, name)
        if not variant.top_k and not variant.context_chars:
            raise InputError("Variant '{name}' needs context_chars or top_k.", name=name)
        return variant


def load_experiment(path: Path) -> Experiment:
    return Experiment.check(parse_yaml(read_text(path), path), path)
