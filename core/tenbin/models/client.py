"""One endpoint through the OpenAI SDK: credentials in, and errors out with no key in them."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable
from typing import Any

import httpx2
import openai

from tenbin.errors import SetupError
from tenbin.models.address import Address
from tenbin.models.failures import Transient, classify

_ENTRA_SCOPE = "https://cognitiveservices.azure.com/.default"
_SHORTEST_SECRET = 12  # below this a key is a placeholder such as "ollama", which may be a word of a reply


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
            text = self._redact(error.response.text, shortest=4)
            detail = error.body.get("message") if isinstance(error.body, dict) else None
            detail = " ".join((self._redact(str(detail), shortest=4) if detail else text).split())[:300]
            setting = "Entra ID" if self._address.config.entra_id else self._address.key_variable or "api_key_env"
            raise classify(model, setting, error.status_code, error.response.headers, text, detail) from None
        except openai.APIConnectionError as error:
            cause = self._redact(str(error.__cause__ or error), shortest=4)
            raise Transient("The connection to {host} failed: {cause}", host=self._address.host, cause=cause) from None
        try:
            return dict(json.loads(self._redact(response.text, shortest=_SHORTEST_SECRET)))
        except (ValueError, TypeError):
            raise Transient("{host} sent a reply that is not JSON.", host=self._address.host) from None

    async def close(self) -> None:
        await self._sdk.close()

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
