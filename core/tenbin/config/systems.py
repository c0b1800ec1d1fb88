"""A team's own system as a variant: an HTTP endpoint or a Python function."""

import re
from collections.abc import Iterator
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field, JsonValue, field_validator, model_validator

from tenbin.config.base import invalid
from tenbin.config.settings import Pacing
from tenbin.errors import InputError

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
_CREDENTIAL = re.compile(r"authorization|cookie|password|secret|(^|[-_]|api|access|auth)(key|token)$", re.IGNORECASE)


class HttpSystem(Pacing):
    url: str = Field(pattern=r"^(https?://[^/{]+([/?]|$)|\$\{\w+\})")  # a question cannot choose the host
    method: Literal["POST", "GET"] = "POST"
    headers: dict[str, str] = {}
    body: JsonValue = None
    answer: str | None = None  # a JMESPath into the reply; by default the reply's whole text
    contexts: str | None = None

    @field_validator("answer", "contexts")
    @classmethod
    def _is_a_path(cls, path: str | None) -> str | None:
        import jmespath

        if path is not None:
            try:
                jmespath.compile(path)
            except jmespath.exceptions.JMESPathError:
                raise invalid(InputError("'{path}' is not a JMESPath, such as data.answer.", path=path)) from None
        return path

    @model_validator(mode="after")
    def _holds_no_credential(self) -> Self:
        """The experiment is stored, shown and shared."""
        url = urlsplit(self.url)
        fields = [*self.headers.items(), *parse_qsl(url.query), *_texts(self.body), ("password", url.password)]
        for name, value in fields:
            if value and _CREDENTIAL.search(name) and not VARIABLE.search(value) and "{{" not in value:
                raise invalid(
                    InputError(
                        "'{name}' looks like a credential, which would be stored with the run. "
                        "Put it in an environment variable, and write {example} here.",
                        name=name,
                        example="${RAG_TOKEN}",
                    )
                )
        return self

    @property
    def templates(self) -> list[str]:
        return [self.url, *(text for _, text in _texts(self.body))]


class PythonSystem(Pacing):
    function: str = Field(pattern=r"^.+:\w+$")  # FILE.py:NAME or MODULE:NAME
    max_concurrency: int = Field(8, ge=1, le=1000)

    @model_validator(mode="before")
    @classmethod
    def _from_its_name(cls, data: Any) -> Any:
        return {"function": data} if isinstance(data, str) else data


def _texts(value: JsonValue, key: str = "") -> Iterator[tuple[str, str]]:
    """Every string in a JSON value, with the key that holds it."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list | dict):
        for inner_key, inner in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _texts(inner, inner_key)
