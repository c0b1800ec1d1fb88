"""What the operator decides: where state lives, and `tenbin.toml`."""

import os
import tomllib
from pathlib import Path

from pydantic import Field

from tenbin.config.base import Config, read_text
from tenbin.errors import InputError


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


class Settings(Config):
    endpoints: dict[str, Endpoint] = {}
    prices: dict[str, Price] = {}  # by the model's full name, such as "azure:my-deployment"
    chroma: Chroma = Chroma()
    dashboard: Dashboard = Dashboard()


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
