"""From a model's name to the server that runs it, and the key that it takes."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from tenbin.config import Endpoint, Settings
from tenbin.errors import InputError, SetupError, unknown_name

LOCAL = "local"
OPENAI_URL = "https://api.openai.com/v1"

_STANDARD = {"openai": "OPENAI", "azure": "AZURE_OPENAI"}
_URL_VARIABLES = {"openai": "OPENAI_BASE_URL", "azure": "AZURE_OPENAI_ENDPOINT"}


def is_remote(model: str) -> bool:
    """Whether an endpoint serves it. A Windows path's drive letter is no endpoint."""
    endpoint, colon, rest = model.partition(":")
    return bool(colon) and endpoint != LOCAL and not (len(endpoint) == 1 and rest.startswith(("\\", "/")))


def check_chat_model(model: str) -> None:
    """A paid model is never implied, so a bare name is refused."""
    if not all(model.partition(":")):
        raise InputError(
            "'{model}' is not a model. Write openai:NAME, azure:DEPLOYMENT, local:NAME or ENDPOINT:NAME.", model=model
        )


@dataclass(frozen=True)
class Address:
    name: str
    config: Endpoint

    @property
    def url(self) -> str:
        url = self.config.base_url or os.environ.get(_URL_VARIABLES.get(self.name, ""), "").strip()
        if not url and self.name == "openai":
            return OPENAI_URL
        if not url.startswith(("http://", "https://")):
            raise self.invalid_url()
        return url.rstrip("/")

    def invalid_url(self) -> SetupError:
        variable = None if self.config.base_url else _URL_VARIABLES.get(self.name)
        return SetupError(
            "The endpoint '{name}' has no valid address. Set {setting} to a URL that starts with https://.",
            name=self.name,
            setting=variable or f"endpoints.{self.name}.base_url",
        )

    @property
    def host(self) -> str:
        """The part of the URL that is safe to show."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def key_variable(self) -> str | None:
        standard = _STANDARD.get(self.name)
        return self.config.api_key_env or (standard and f"{standard}_API_KEY")

    @property
    def key(self) -> str | None:
        """None for a server that needs none, and where Entra ID stands in for it."""
        if self.config.entra_id or not self.key_variable:
            return None
        key = os.environ.get(self.key_variable, "").strip()
        own_server = self.name == "openai" and self.url != OPENAI_URL and not self.config.api_key_env
        if not key and not own_server:
            raise SetupError(
                "The endpoint '{name}' needs a key. Set {variable}.", name=self.name, variable=self.key_variable
            )
        if not (key.isascii() and key.isprintable()):
            raise SetupError("{variable} holds characters that no key has. Copy it again.", variable=self.key_variable)
        return key or None


def is_configured(endpoint: str, settings: Settings) -> bool:
    """Whether the operator has defined it, or has set a standard one's address or OpenAI's key."""
    variables = [_URL_VARIABLES.get(endpoint, ""), "OPENAI_API_KEY" if endpoint == "openai" else ""]
    return endpoint in settings.endpoints or any(os.environ.get(name, "").strip() for name in variables)


def locate(model: str, settings: Settings) -> Address:
    """The endpoint of a remote model."""
    check_chat_model(model)
    name = model.partition(":")[0]
    if name not in settings.endpoints and name not in _STANDARD:
        known = dict.fromkeys([*_STANDARD, LOCAL, *settings.endpoints])
        raise unknown_name(f"{model}: endpoint (tenbin.toml)", name, known)
    return Address(name, settings.endpoints.get(name, Endpoint()))
