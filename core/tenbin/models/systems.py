"""Asking a team's own system one question. Pacing and retries are the gateway's."""

import asyncio
import importlib
import inspect
import json
import os
import re
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import quote

import httpx2
import jmespath
from pydantic import JsonValue
from pydantic_core import to_json, to_jsonable_python

from tenbin.config import render, template_names
from tenbin.config.systems import VARIABLE, HttpSystem, PythonSystem
from tenbin.digest import digest
from tenbin.errors import ModelError, SetupError
from tenbin.models.failures import Transient, passing_failure
from tenbin.text import column_key

Inputs = Mapping[str, JsonValue]  # the question, its history and the columns that a system may see
Output = tuple[JsonValue, JsonValue, float]  # the answer, its passages and the seconds that it took

_SECRET = ("KEY", "TOKEN", "SECRET", "PASSWORD")  # how such a variable's name ends
_AFTER_SECRET = re.compile(rf'(?i)(?:{"|".join(_SECRET)})(?:=|":")([^&"]*)')  # in a query or a body


class HttpCaller:
    def __init__(self, system: HttpSystem) -> None:
        self._system = system
        names = VARIABLE.findall(system.model_dump_json())
        self._variables = {name: os.environ.get(name, "").strip() for name in names}
        if unset := [name for name, value in self._variables.items() if not value]:
            raise SetupError("The `http` variant needs the environment variable {name}.", name=unset[0])
        # An index's name may come from a variable too, and has its place in an answer or a source.
        guarded = " ".join([*system.headers.values(), *_AFTER_SECRET.findall(system.model_dump_json())])
        self._secrets = {name for name in names if name.upper().endswith(_SECRET)} | {*VARIABLE.findall(guarded)}
        self.name = system.url.partition("?")[0]
        self._client = httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=20), limits=httpx2.Limits(max_connections=None)
        )

    async def __call__(self, inputs: Inputs) -> Output:
        system, values = self._system, {column_key(name): value for name, value in inputs.items()}
        url = render(self._expand(system.url), lambda name: quote(_text(values.get(column_key(name))), safe=""))
        headers = {name: self._expand(value) for name, value in system.headers.items()}
        started = time.monotonic()
        try:
            response = await self._client.request(
                system.method, url, headers=headers, json=self._fill(system.body, values)
            )
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.LocalProtocolError, UnicodeEncodeError):
            raise SetupError("The address or a header of {name} is not valid.", name=self.name) from None
        except httpx2.HTTPError as error:
            cause = self._redact(str(error) or type(error).__name__, self._variables, shortest=4)
            raise Transient("The connection to {host} failed: {cause}", host=self.name, cause=cause) from None
        if not response.is_success:
            raise self._failure(response)
        return *self._read(self._redact(response.text, self._secrets, shortest=12)), time.monotonic() - started

    async def close(self) -> None:
        await self._client.aclose()

    def _expand(self, text: str) -> str:
        """Before the question goes in, so that a question cannot name a variable."""
        return VARIABLE.sub(lambda match: self._variables[match[1]], text)

    def _fill(self, template: JsonValue, values: Inputs) -> JsonValue:
        if isinstance(template, dict):
            return {key: self._fill(inner, values) for key, inner in template.items()}
        if isinstance(template, list):
            return [self._fill(inner, values) for inner in template]
        if not isinstance(template, str):
            return template
        # A placeholder on its own keeps its value's type, so that a history is sent as a list.
        if len(names := template_names(template)) == 1 and not render(template, lambda _: ""):
            return values.get(column_key(names[0]))
        return render(self._expand(template), lambda name: _text(values.get(column_key(name))))

    def _redact(self, text: str, names: Iterable[str], shortest: int) -> str:
        for name in names:
            value = self._variables[name]
            if len(value) >= shortest and not value.startswith(("http://", "https://")):
                text = text.replace(value, f"[{name}]")
        return text

    def _failure(self, response: httpx2.Response) -> ModelError:
        status = response.status_code
        detail = " ".join(self._redact(response.text, self._variables, shortest=4).split())[:300]
        if passing := passing_failure(self.name, status, response.headers, detail):
            return passing
        every_call = status in (401, 403, 405) or status < 400
        kind = SetupError if every_call else ModelError
        return kind("{model} answered HTTP {status}: {detail}", model=self.name, status=status, detail=detail)

    def _read(self, text: str) -> tuple[JsonValue, JsonValue]:
        if self._system.answer is None:
            return text, None
        try:
            reply = json.loads(text)
            paths = (self._system.answer, self._system.contexts)
            answer, contexts = (path and jmespath.search(path, reply) for path in paths)
        except ValueError as error:
            raise ModelError("The reply of {name} cannot be read: {cause}", name=self.name, cause=error) from None
        for path, found in zip(paths, (answer, contexts), strict=True):
            if path and found is None:
                raise ModelError("The reply has nothing at '{path}': {text}", path=path, text=text[:200])
        return answer, contexts


class PythonCaller:
    """A thread cannot be stopped. One that times out keeps its place, and the next try goes on waiting for it."""

    def __init__(self, system: PythonSystem, concurrency: int) -> None:
        self._places = threading.Semaphore(concurrency)
        self._overdue: dict[str, list[Future[tuple[Any, float]]]] = defaultdict(list)  # by their inputs
        place, _, attribute = system.function.rpartition(":")
        self.name = f"{Path(place).name}:{attribute}"
        try:
            self._function: Callable[..., Any] = getattr(_import(place), attribute)
            self._wanted = list(inspect.signature(self._function).parameters)[1:]
        except (Exception, SystemExit) as error:
            raise SetupError("Cannot load {name}: {cause}", name=self.name, cause=repr(error)) from error

    async def __call__(self, inputs: Inputs) -> Output:
        try:
            result, started = await self._call(inputs)
            result = to_jsonable_python(await result if inspect.isawaitable(result) else result)
        except (Exception, SystemExit) as error:
            kind = Transient if isinstance(error, ConnectionError | TimeoutError) else ModelError
            raise kind("{name} raised {cause}", name=self.name, cause=_without_keys(repr(error))[:300]) from None
        match result:
            case str():
                return result, None, time.monotonic() - started
            case {"answer": answer}:
                return answer, result.get("contexts"), time.monotonic() - started
        raise ModelError("{name} must return a text, or a dict with `answer` and `contexts`.", name=self.name)

    async def close(self) -> None:
        """Nothing is held open."""

    async def _call(self, inputs: Inputs) -> tuple[Any, float]:
        key = digest(inputs)
        outcome = self._overdue[key].pop() if self._overdue.get(key) else self._start(inputs)
        try:
            return await asyncio.wrap_future(outcome)
        except asyncio.CancelledError:
            if not outcome.cancel():
                self._overdue[key].append(outcome)
            raise

    def _start(self, inputs: Inputs) -> Future[tuple[Any, float]]:
        """On a daemon, so that a function that hangs cannot keep the process from ending."""
        values = {column_key(name): value for name, value in inputs.items()}
        extras = {name: values[column_key(name)] for name in self._wanted if column_key(name) in values}
        outcome: Future[tuple[Any, float]] = Future()

        def work() -> None:
            with self._places:
                if outcome.set_running_or_notify_cancel():
                    try:
                        started = time.monotonic()
                        outcome.set_result((self._function(inputs["question"], **extras), started))
                    except BaseException as error:
                        outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return outcome


def _import(place: str) -> ModuleType:
    if not place.endswith(".py"):
        return importlib.import_module(place)
    # Read anew for each run, so that a notebook does not go on testing an older version.
    module = ModuleType(f"tenbin_system_{digest(place)}")
    module.__file__ = place
    sys.modules[module.__name__] = module
    if (folder := str(Path(place).parent)) not in sys.path:
        sys.path.append(folder)
    loader = SourceFileLoader(module.__name__, place)
    exec(loader.source_to_code(loader.get_data(place), place), vars(module))
    return module


def _without_keys(text: str) -> str:
    """The function's own client may quote its key in an error."""
    for name, value in os.environ.items():
        if len(value) >= 8 and name.upper().endswith(_SECRET):
            text = text.replace(value, f"[{name}]")
    return text


def _text(value: JsonValue) -> str:
    return "" if value is None else value if isinstance(value, str) else to_json(value).decode()
