"""What the operator decides: where state lives, and `tenbin.toml`."""

import os
import re
import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from tenbin.config.base import Config, invalid, read_text
from tenbin.errors import InputError

Role = Literal["viewer", "rater", "editor"]
ROLES: tuple[Role, ...] = ("viewer", "rater", "editor")

_ADDRESS_OR_DOMAIN = re.compile(r"[\w.!#$%&'+/=?^`{|}~-]*@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII | re.IGNORECASE)


class Pacing(Config):
    max_concurrency: int = Field(256, ge=1, le=1000)
    requests_per_minute: float | None = Field(None, gt=0)
    timeout: float = Field(120, gt=0)  # seconds
    retries: int = Field(5, ge=0)


class Endpoint(Pacing):
    """An OpenAI-compatible server. `openai` and `azure` exist already, and may be adjusted."""

    base_url: str | None = Field(None, pattern=r"^https?://")
    api_key_env: str | None = Field(None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    api_version: str | None = None  # Azure's dated API, in place of v1
    entra_id: bool = False


class Price(Config):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(0, ge=0)


class Chroma(Config):
    url: str | None = Field(None, pattern=r"^https?://")  # a server, in place of the embedded index
    token_env: str | None = None


class Dashboard(Config):
    """What people may do from a browser."""

    models: list[str] = []  # chat, embedding and rerank models to offer, besides Tenbin's own
    budget: float | None = Field(None, ge=0)  # US dollars for each job
    monthly_budget: float | None = Field(None, ge=0)  # US dollars in a calendar month, UTC


class Access(Config):
    """Who may sign in. An entry is an e-mail address, or `@DOMAIN` for everyone there."""

    viewers: list[str] = []
    raters: list[str] = []
    editors: list[str] = []
    verified_claim: str = "email_verified"  # by which the provider vouches for the address

    @model_validator(mode="after")
    def _one_role_each(self) -> Self:
        seen: dict[str, Role] = {}
        for entry, role in self._entries():
            if not _ADDRESS_OR_DOMAIN.fullmatch(entry):
                raise invalid(InputError("'{entry}' is neither name@example.com nor @example.com.", entry=entry))
            if seen.setdefault(entry, role) != role:
                raise invalid(InputError("'{entry}' is given two roles. Keep one.", entry=entry))
        return self

    def role_of(self, email: str) -> Role | None:
        """An address that is listed goes before its domain."""
        # ASCII only, since the lower case of a letter such as the Kelvin sign is someone else's "k".
        if not _ADDRESS_OR_DOMAIN.fullmatch(email):
            return None
        roles, address = dict(self._entries()), email.lower()
        return roles.get(address) or roles.get(address[address.index("@") :])

    def _entries(self) -> list[tuple[str, Role]]:
        lists = zip((self.viewers, self.raters, self.editors), ROLES, strict=True)
        return [(entry.strip().lower(), role) for entries, role in lists for entry in entries]


class Settings(Config):
    endpoints: dict[str, Endpoint] = {}
    prices: dict[str, Price] = {}  # by the model's full name, such as "azure:my-deployment"
    chroma: Chroma = Chroma()
    dashboard: Dashboard = Dashboard()
    access: Access | None = None  # if it is there at all, everyone must sign in


def home_folder() -> Path:
    return Path(os.environ.get("TENBIN_HOME") or ".tenbin").expanduser().resolve()


def load_settings() -> Settings:
    """From `$TENBIN_CONFIG`, else `tenbin.toml` in the working folder, else the one in the home folder."""
    if named := os.environ.get("TENBIN_CONFIG"):
        path = Path(named)
    else:
        candidates = [folder / "tenbin.toml" for folder in (Path.cwd(), home_folder())]
        if not (found := [path for path in candidates if path.exists()]):
            return Settings()
        path = found[0]
    try:
        return Settings.check(tomllib.loads(read_text(path)), path)
    except tomllib.TOMLDecodeError as error:
        raise InputError("{path} is not valid TOML: {problem}", path=path, problem=error) from None
