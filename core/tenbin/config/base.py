"""Reading YAML and TOML into validated models, with errors that name the key."""

import re
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from tenbin.errors import InputError, TenbinError, unknown_name
from tenbin.text import decode, well_formed

# One value stands for a list of one.
OneOrMany = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])

_TEXT, _FLOAT = "tag:yaml.org,2002:str", "tag:yaml.org,2002:float"
_GUESSED = {f"tag:yaml.org,2002:{kind}" for kind in ("bool", "int", "float", "timestamp", "value")}
_SPELLED_ONE_WAY = re.compile(r"true|false|-?(0|[1-9]\d*)(\.0|\.\d*[1-9])?", re.IGNORECASE)


class _Invalid(ValueError):
    """Carries our error through pydantic, which adds the key's location."""


def invalid(error: TenbinError) -> ValueError:
    """What a validator raises."""
    return _Invalid(error)


class Config(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                raise invalid(unknown_name("key", str(key), cls.model_fields))
        return data

    def given(self) -> dict[str, Any]:
        """The keys that were set, as they would be written in a file."""
        return self.model_dump(mode="json", exclude_unset=True)

    @classmethod
    def check(cls, data: object, place: object) -> Self:
        """Validate `data`; an error names `place` and the key."""
        try:
            return cls.model_validate(data)
        except ValidationError as failure:
            first = failure.errors()[0]
            cause = first.get("ctx", {}).get("error")
            problem = cause.args[0] if isinstance(cause, _Invalid) else first["msg"]
            if first["type"] in ("model_type", "dict_type"):
                problem = InputError("Write keys with values here, one to a line, as in `key: value`.")
            where = ": ".join(filter(None, [str(place), ".".join(map(str, first["loc"]))]))
            raise InputError("{place}: {problem}", place=where, problem=problem) from None


class _Loader(yaml.SafeLoader):
    """Keeps as text whatever YAML would respell (`no`, `1.10`, `0412`, `12:30`), and refuses a key given twice.

    A key that wants a number or a flag reads it from that text.
    """

    _under: tuple[object, ...] = ()  # the keys above the node that is being read

    def compose_node(self, parent: Any, index: Any) -> Any:
        outer, self._under = self._under, (*self._under, getattr(index, "value", None))
        node: Any = super().compose_node(parent, index)
        if isinstance(node, yaml.ScalarNode) and node.tag in _GUESSED and not _SPELLED_ONE_WAY.fullmatch(node.value):
            # A request's body goes to another program unchecked, so there 0.50 must stay a number.
            node.tag = _FLOAT if node.tag == _FLOAT and "body" in self._under else _TEXT
        self._under = outer
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise yaml.MarkedYAMLError(None, None, "put quotes around text that starts with {{", key.start_mark)
            if key.value in seen:
                raise yaml.MarkedYAMLError(None, None, f"the key '{key.value}' is given twice", key.start_mark)
            seen.add(key.value)
            if key.tag != "tag:yaml.org,2002:merge":
                key.tag = _TEXT
        return super().construct_mapping(node, deep)


def _as_text(loader: _Loader, node: Any) -> object:
    return well_formed(loader.construct_scalar(node))  # JSON, which is YAML too, writes an emoji as two escapes


_Loader.add_constructor(_TEXT, _as_text)


def parse_yaml(text: str, place: object) -> object:
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = ", ".join(filter(None, [error.context, error.problem]))
        refusal = InputError("{place}, line {line}: not valid YAML: {problem}", place=place, line=line, problem=problem)
        if type(error) is yaml.MarkedYAMLError:  # one of ours, which says what to do
            raise refusal from None
        raise InputError(
            "{problem}. Use spaces, not tabs, and put single quotes around a value that holds a backslash or ': ', "
            "or starts with a bracket.",
            problem=refusal,
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError("{place}: {problem}", place=place, problem=error) from None


class _Dumper(yaml.SafeDumper):
    """Writes a prompt as a block of lines."""


_Dumper.add_representer(str, lambda dumper, text: dumper.represent_scalar(_TEXT, text, "|" if "\n" in text else None))


def dump_yaml(keys: object) -> str:
    return yaml.dump(keys, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise InputError("Cannot read {path}: {cause}.", path=path, cause=error.strerror) from None
    except UnicodeError:
        raise InputError("{path} is not a text file. Save it as UTF-8.", path=path) from None
