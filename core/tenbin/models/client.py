"""One endpoint through the OpenAI SDK: credentials in, and errors out with no key in them."""

import asyncio
import json
import os
import re
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import httpx2
import openai

from tenbin.errors import ModelError, SetupError
from tenbin.models.address import Address
from tenbin.models.failures import Transient, classify

_ENTRA_SCOPE = "https://cognitiveservices.azure.com/.default"
_SHORTEST_SECRET = 12  # below this a key is a placeholder such as "ollama", which may be a word of a reply
_LONG_WORD = re.compile(rf"[\w-]{{{_SHORTEST_SECRET},}}", re.ASCII)


class Client:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._secret = address.key
        try:
            self._sdk = self._connect()
        except httpx2.InvalidURL:
            raise address.invalid_url() from None
        if address.name != "openai":
            # The SDK fills these from OPENAI_* variables, which are meant for OpenAI alone.
            self._sdk.organization = self._sdk.project = None
            self._sdk._custom_headers = {}

    async def post(self, path: str, body: dict[str, Any], model: str) -> dict[str, Any]:
        """Goes below the SDK's typed layer, whose import and per-call transforms are most of its CPU time."""
        try:
            response = await self._sdk.post(path, body=body, cast_to=httpx2.Response)
        except openai.APIStatusError as error:
            raise self._failure(model, error.status_code, error.response, error.body) from None
        except (openai.APIConnectionError, aiohttp.ClientError) as error:  # the SDK lets a garbled reply's through
            cause = self._scrub(str(error.__cause__ or error))
            raise Transient("The connection to {host} failed: {cause}", host=self._address.host, cause=cause) from None
        try:
            reply = dict(json.loads(self._redact(response.text, shortest=_SHORTEST_SECRET)))
        except (ValueError, TypeError):
            raise Transient("{host} sent a reply that is not JSON.", host=self._address.host) from None
        # A proxy that has sent its 200 already gives the provider's status in the body.
        if isinstance(problem := reply.get("error"), dict) and problem.get("code") in range(400, 600):
            raise self._failure(model, problem["code"], response, problem)
        return reply

    async def close(self) -> None:
        await self._sdk.close()

    def _failure(self, model: str, status: int, response: httpx2.Response, problem: object) -> ModelError:
        match problem:
            case {"message": str(detail)} | [{"error": {"message": str(detail)}}]:  # Gemini sends a list
                pass
            case _:
                detail = response.text
        setting = "Entra ID" if self._address.config.entra_id else self._address.key_variable or "api_key_env"
        return classify(model, setting, status, response.headers, self._scrub(response.text), self._scrub(detail)[:300])

    def _scrub(self, error: str) -> str:
        """On one line, without the key or a long part of it: a server may quote it cut short or escaped."""

        def hidden(word: re.Match[str]) -> str:
            ends = word[0][:_SHORTEST_SECRET], word[0][-_SHORTEST_SECRET:]
            return "[key]" if any(end in (self._secret or "") for end in ends) else word[0]

        return " ".join(_LONG_WORD.sub(hidden, self._redact(error, shortest=4)).split())

    def _redact(self, text: str, shortest: int) -> str:
        return text.replace(self._secret, "[key]") if self._secret and len(self._secret) >= shortest else text

    def _connect(self) -> openai.AsyncOpenAI:
        address = self._address
        token = self._entra_token() if address.config.entra_id else None
        options: dict[str, Any] = {
            # aiohttp keeps its pace with hundreds of connections. A redirect could carry a key elsewhere.
            "http_client": openai.DefaultAioHttpClient(follow_redirects=False),
            "max_retries": 0,
            "timeout": httpx2.Timeout(None, connect=20),
        }
        url, version = address.url, address.config.api_version
        if address.name == "azure" or address.config.entra_id or version:
            resource = url.partition("/openai/")[0].removesuffix("/openai")
            if version := version or os.environ.get("OPENAI_API_VERSION"):
                credential: dict[str, Any] = {"azure_ad_token_provider": token} if token else {"api_key": self._secret}
                return openai.AsyncAzureOpenAI(azure_endpoint=resource, api_version=version, **credential, **options)
            url = f"{resource}/openai/v1"
        return openai.AsyncOpenAI(base_url=url, api_key=token or self._secret or "none", **options)

    def _entra_token(self) -> Callable[[], Awaitable[str]]:
        try:
            from azure.core.exceptions import AzureError
            from azure.identity import DefaultAzureCredential, get_bearer_token_provider
        except ImportError:
            raise SetupError("Entra ID needs the package azure-identity: pip install azure-identity") from None
        provider = get_bearer_token_provider(DefaultAzureCredential(), _ENTRA_SCOPE)
        one_at_a_time = asyncio.Lock()

        async def token() -> str:
            try:
                async with one_at_a_time:
                    self._secret = await asyncio.to_thread(provider)
            except AzureError as error:
                raise SetupError("Signing in with Entra ID failed: {cause}", cause=error) from None
            return self._secret

        return token
